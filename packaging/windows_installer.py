"""The Windows installer, made with NSIS."""

import os
from pathlib import Path

import icons
import notices
from project import DIST, FROZEN, PACKAGING, PUBLISHER, VERSION
from tools import require, run

APP = FROZEN / "rundown"


def require_tools() -> None:
    _makensis()


def version_resource() -> object:
    """Windows names a program by this in the taskbar and under Open with."""
    from PyInstaller.utils.win32 import versioninfo as info  # It loads on Windows only.

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    texts = {"CompanyName": PUBLISHER, "FileDescription": "Rundown", "ProductName": "Rundown"}
    texts |= {"FileVersion": VERSION, "ProductVersion": VERSION}
    english_unicode = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    languages = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([english_unicode]), languages])


def finish_app() -> Path:
    notices.write_all(APP / "LICENCES.txt")
    return APP / "rundown.exe"


def pack() -> list[Path]:
    installer = DIST / f"rundown-{VERSION}-windows-x64-setup.exe"
    values = {"VERSION": VERSION, "PUBLISHER": PUBLISHER, "APP": APP, "ICON": icons.ICO, "INSTALLER": installer}
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    run(_makensis(), "-V2", "-WX", *definitions, PACKAGING / "windows" / "installer.nsi")
    return [installer]


def _makensis() -> str:
    # NSIS's own installer does not put it on the path.
    return require("makensis", "install NSIS 3", also_in=Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS"))
