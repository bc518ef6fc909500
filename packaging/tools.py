"""Running the programs that the build needs."""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

_PATIENCE_SECONDS = 45 * 60  # Apple's notary service is the slowest.


class BuildError(Exception):
    pass


def require(program: str, remedy: str, also_in: Path | None = None) -> str:
    if found := shutil.which(program) or (also_in and shutil.which(program, path=also_in)):
        return found
    raise BuildError(f"{program} was not found: {remedy}")


def run(
    program: str | Path,
    *arguments: str | Path,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> str:
    """Returns what it printed. An error leaves out the arguments, since they may hold a password."""
    name = Path(program).name
    try:
        done = subprocess.run(
            [program, *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except OSError as error:
        raise BuildError(f"{name} could not start: {error.strerror}") from error
    except subprocess.TimeoutExpired:
        raise BuildError(f"{name} did not finish") from None
    if done.returncode:
        raise BuildError(f"{name} ended with status {done.returncode}:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout


def fresh_folder(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder
