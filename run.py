"""Sets Rundown up in .venv and starts it. Needs nothing but Python.

python run.py            opens the app
python run.py test       runs the linter, the type check, the import contracts and the tests
python run.py ARGUMENTS  runs `rundown ARGUMENTS`
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")

MANAGERS = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
    "zypper": ["zypper", "--non-interactive", "install"],
}
# What Qt loads on Linux, with its package on Debian and on Arch. Fedora and openSUSE install by the library's name.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libpulse.so.0": ("libpulse0", "libpulse"),
    "libva.so.2": ("libva2", "libva"),
    "libva-drm.so.2": ("libva-drm2", "libva"),
    "libgssapi_krb5.so.2": ("libgssapi-krb5-2", "krb5"),
}
PYTHON_HEADERS = {
    "apt-get": "libpython{}.{}-dev",
    "dnf": "pkgconfig(python-{}.{})",
    "pacman": "python",
    "zypper": "pkgconfig(python-{}.{})",
}
ONLY_FOR_SOUND = {"libpulse.so.0", "libva.so.2", "libva-drm.so.2", "libgssapi_krb5.so.2"}
CHECKS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy", "--strict"], ["lint-imports"])


def is_missing(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return True
    return False


def package_of(library: str, manager: str) -> str:
    debian, arch = LIBRARIES[library]
    return {"apt-get": debian, "pacman": arch}.get(manager, f"{library}()(64bit)")


def install_system_packages(manager: str, packages: list[str]) -> bool:
    """As root, or through a sudo that needs no password. Otherwise it prints the command."""
    commands = [MANAGERS[manager] + packages]
    if manager == "apt-get":
        commands.insert(0, ["apt-get", "update"])
    may_sudo = shutil.which("sudo") and not subprocess.call(["sudo", "-n", "true"], stderr=subprocess.DEVNULL)
    is_root = sys.platform != "win32" and os.geteuid() == 0
    prefix = [] if is_root else ["sudo", "-n"] if may_sudo else None
    if prefix is not None:
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        statuses = [subprocess.call(prefix + command, stdout=sys.stderr, env=environment) for command in commands]
        if statuses[-1] == 0:
            return True
    to_type = " && ".join(shlex.join(["sudo", *command]) for command in commands)
    print(f"Rundown needs system packages. Install them with:\n\n    {to_type}\n", file=sys.stderr)
    return False


def ensure_system_libraries() -> None:
    missing = [library for library in LIBRARIES if is_missing(library)]
    needs_venv = not Path(PYTHON).exists() and importlib.util.find_spec("ensurepip") is None
    # The loops are compiled against Python's headers. The compiler itself comes from PyPI.
    needs_headers = not Path(sysconfig.get_path("include"), "Python.h").exists()
    if not (missing or needs_venv or needs_headers):
        return
    manager = next((name for name in MANAGERS if shutil.which(name)), None)
    if manager is None:
        print(f"Rundown needs these system files: {' '.join(missing + ['Python.h'] * needs_headers)}", file=sys.stderr)
        return
    packages = sorted({package_of(library, manager) for library in missing})
    if needs_venv and manager == "apt-get":
        packages.append("python{}.{}-venv".format(*sys.version_info))
    if needs_headers:
        packages.append(PYTHON_HEADERS[manager].format(*sys.version_info))
    is_essential = needs_venv or needs_headers or set(missing) - ONLY_FOR_SOUND
    if not install_system_packages(manager, packages) and is_essential:
        sys.exit(1)


def ensure_environment(lock_name: str) -> None:
    """Install again only when the lock file, the project, a compiled loop or the folder has changed."""
    lock = ROOT / "requirements" / lock_name
    sources = (lock, ROOT / "pyproject.toml", *sorted(ROOT.glob("bots/rundown_bots/loops/[!.]*.*")))
    wanted = hashlib.sha256(b"".join(path.read_bytes() for path in sources) + bytes(ROOT)).hexdigest()
    stamp = VENV / f"{lock_name}.installed"
    if stamp.exists() and stamp.read_text() == wanted and shutil.which(PYTHON):
        return
    print("Setting up Rundown in .venv. The first time takes a minute or two.", file=sys.stderr)
    install = (
        ["uv", "pip", "install", "--compile-bytecode", "--python", str(VENV)]
        if shutil.which("uv")
        else [PYTHON, "-m", "pip", "install"]
    )
    for command in ([sys.executable, "-m", "venv", str(VENV)], [*install, "-q", "-r", str(lock), "-e", str(ROOT)]):
        if subprocess.call(command, stdout=sys.stderr):
            sys.exit(f"Set-up failed at: {shlex.join(command)}")
    # Compiled now, the first start is as quick as every later one.
    subprocess.call([PYTHON, "-m", "compileall", "-q", *(str(ROOT / layer) for layer in ("engine", "bots", "desktop"))])
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python gets to see.
        sys.exit(f"Rundown needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    if sys.platform == "linux":
        ensure_system_libraries()
    ensure_environment("dev.txt" if testing else "app.txt")
    if not testing:
        return subprocess.call([PYTHON, "-m", "rundown_desktop", *arguments])
    commands = [
        *([] if arguments[1:] else CHECKS),
        ["pytest", *(arguments[1:] or ["-n", "auto", "--dist", "worksteal"])],
    ]
    return max(abs(subprocess.call([str(PROGRAMS / program), *rest], cwd=ROOT)) for program, *rest in commands)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
