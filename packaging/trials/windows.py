"""Builds the Windows installer under Wine, then installs, uses, upgrades and uninstalls it there."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from build import LOCK
from checks import check_frozen_app
from project import FROZEN, PACKAGING, ROOT
from release import pack
from tools import fresh_folder, run
from trials.bench import WORK, compile_loops, conda_python, expect, open_and_quit, say, tools_python, wheel
from trials.wine import new_wine, wait_for_wine

_RELEASED = ROOT / "tests" / "data"
_SOLVE = "solve 30% 50% * --board Kh9h4c2s7d --pot 100 --stack 400 --seed 1 --threads 2 --full --json"
_EQUITY = "equity AsAhKsKh * * --trials 50000000 --seed 1 --threads 1 --json"


def try_installer() -> None:
    python = conda_python("win-64")
    with new_wine(python) as local_data:
        installer = _build(python)
        program, data = local_data / "Programs" / "Rundown", local_data / "Rundown"
        run("wine", installer, "/S")
        check_frozen_app("wine", program / "rundown.exe")
        say("Installed silently. Both builds of the loops, a bot's worker processes and the selftest work.")
        _compare_with_linux(program / "rundown.exe")
        _upgrade(installer, program, data)
        _uninstall(program, data)


def _build(python: Path) -> Path:
    """Only the freezing must be done by a Windows Python. The rest is much quicker outside Wine."""
    packages = fresh_folder(python / "Lib" / "site-packages")
    for_windows = "--python-platform", "x86_64-pc-windows-msvc", "--python", tools_python(), "--target", packages
    run(tools_python(), "-m", "uv", "pip", "install", *for_windows, "-r", LOCK)
    with zipfile.ZipFile(wheel()) as archive:
        archive.extractall(packages)
    compile_loops("win32", "x86_64", python / "include", packages / "rundown_bots" / "loops" / "built")
    fresh_folder(FROZEN)  # Wine cannot delete the links that a Linux build leaves there.
    with_libraries = os.environ | {"WINEPATH": f"Z:{python / 'Library' / 'bin'}"}
    freeze = python / "python.exe", "-c", "import release; release.freeze()"
    run("wine", *freeze, folder=PACKAGING, environment=with_libraries)
    return pack("win32")[0]


def _compare_with_linux(rundown: Path) -> None:
    on_linux = Path(sys.executable).with_name("rundown")
    for command in (_SOLVE, _EQUITY):
        there, here = (json.loads(run(*each, *command.split())) for each in (["wine", rundown], [on_linux]))
        ratio = there.pop("seconds") / here.pop("seconds")
        expect(there == here, f"`rundown {command}` gives another result than on Linux.")
        say(f"`rundown {command.split()[0]}` gives Linux's result, in {ratio:.2f} times its time.")


def _upgrade(installer: Path, program: Path, data: Path) -> None:
    shutil.copytree(_RELEASED / "0.2.0", data)
    outdated = program / "_internal" / "outdated.pyd"
    outdated.touch()
    run("wine", installer, "/S")
    expect(not outdated.exists(), "Installing again left a file of the earlier version.")
    # Under Wine, Python cannot start if its output is a file that Linux opened, as it is when a trial is logged.
    open_and_quit("windows", "wine", program / "rundownw.exe", output=subprocess.DEVNULL)
    folder = fresh_folder(WORK / "exported")
    run("wine", program / "rundown.exe", "export", "--format", "phh", "-o", "hands.phhs", folder=folder)
    replayed = run("wine", program / "rundown.exe", "replay", "--json", "*.phhs", folder=folder).splitlines()
    stored = json.loads((_RELEASED / "0.2.0.json").read_text(encoding="utf-8"))["hands"]
    expect(len(replayed) == len(stored), f"Of 0.2.0's {len(stored)} hands, {len(replayed)} came through.")
    say(f"Installed again over 0.2.0's data folder. Its {len(stored)} hands export, and replay through a wildcard.")


def _uninstall(program: Path, data: Path) -> None:
    def contents() -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}

    before = contents()
    run("wine", program / "uninstall-rundown.exe", "/S")
    wait_for_wine()  # The uninstaller starts a copy of itself, and returns at once.
    expect(not program.exists(), f"Uninstalling left {program}.")
    expect(contents() == before, "Uninstalling changed the player's data.")
    say("Uninstalled, with the data folder as it was.")
