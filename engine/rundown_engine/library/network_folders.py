"""Whether a folder lies on another computer."""

import re
import sys
from pathlib import Path

_NETWORK_FILE_SYSTEMS = re.compile(
    r"nfs\d?|cifs|smb\w*|afs|ncpfs|9p|ceph|lustre|glusterfs|vboxsf|virtiofs|prl_fs"
    r"|fuse\.(sshfs|rclone|gvfsd-fuse|glusterfs|ceph\S*|davfs\d?|s3fs|vmhgfs-fuse)"
)
_WINDOWS_REMOTE_DRIVE = 4
_MACOS_LOCAL_FLAG = 0x1000
_MACOS_STATFS_BYTES, _MACOS_STATFS_FLAGS = 2168, slice(64, 68)  # `struct statfs` with 64-bit inodes.


def is_on_network(folder: Path) -> bool:
    folder = folder.resolve()
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.kernel32.GetDriveTypeW(folder.anchor) == _WINDOWS_REMOTE_DRIVE)
    if sys.platform == "darwin":
        import ctypes

        system, facts = ctypes.CDLL(None), ctypes.create_string_buffer(_MACOS_STATFS_BYTES)
        statfs = getattr(system, "statfs$INODE64", None) or system.statfs  # Intel has both layouts, ARM only this one.
        has_failed = statfs(bytes(folder), facts)
        return not has_failed and not int.from_bytes(facts.raw[_MACOS_STATFS_FLAGS], "little") & _MACOS_LOCAL_FLAG
    mounts = Path("/proc/self/mounts")
    return mounts.exists() and is_network_mount(folder, mounts.read_text("utf-8", "surrogateescape"))


def is_network_mount(folder: Path, mounts: str) -> bool:
    """`mounts` is Linux's table of them, in which a later line covers an earlier one."""
    kinds = {}
    for line in mounts.strip().split("\n"):
        _, place, kind, *_ = line.split(" ")
        kinds[re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), place)] = kind
    nearest = next((kinds[str(each)] for each in (folder, *folder.parents) if str(each) in kinds), "")
    return bool(_NETWORK_FILE_SYSTEMS.fullmatch(nearest))
