#!/usr/bin/env bash
# Installs a .deb in a new, minimal Debian 12, runs its selftest in a real window, and removes it.
# Only this shows that the package names every library it needs. Run it as root, with debootstrap and Xvfb installed.
set -euo pipefail

package=${1:?usage: $0 PACKAGE.deb}
[[ -f $package ]] || { echo "$package is not a file" >&2; exit 2; }
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

# /proc is mounted in a namespace of its own, so that it goes away however this ends.
inside=(unshare --mount --pid --fork --root "$root" --mount-proc env HOME=/root DEBIAN_FRONTEND=noninteractive)

debootstrap --variant=minbase bookworm "$root" >/dev/null
cp "$package" "$root/tmp/rundown.deb"
"${inside[@]}" apt-get install -qq --no-install-recommends /tmp/rundown.deb >/dev/null
if compgen -G "$root/usr/bin/python*"; then
    echo "The package brought Python with it" >&2
    exit 1
fi

# The X server stays outside, since its own dependencies would hide missing ones.
xvfb-run --auto-servernum --server-args="-screen 0 1280x800x24 -ac" \
    "${inside[@]}" QT_QPA_PLATFORM=xcb rundown selftest

"${inside[@]}" apt-get purge -qq rundown-poker >/dev/null
if find "$root/usr" "$root/etc" -iname '*rundown*' | grep .; then
    echo "Removing the package left those files" >&2
    exit 1
fi
echo "Installed, played and removed in a bare Debian 12."
