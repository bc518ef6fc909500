# /// script
# requires-python = ">=3.11"
# ///
"""Builds this system's installer into dist/. Needs nothing but Python.

The app is frozen from a wheel in an environment of its own, so that it holds the locked versions and no development
tool. This file makes that environment, and release.py does the rest inside it.
"""

import argparse
import os
import runpy
import shlex
import shutil
import subprocess
import sys

from project import BUILD, DISTRIBUTION, PACKAGING, ROOT

ENVIRONMENT = BUILD / "environment"
PYTHON = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin") / "python"


def main() -> int:
    argparse.ArgumentParser(description="Build this system's installer and its checksum into dist/.").parse_args()
    if sys.platform == "linux":
        runpy.run_path(str(ROOT / "run.py"))["ensure_system_libraries"]()
    if shutil.which("uv"):
        install = ["uv", "pip", "install", "-q", "--python", ENVIRONMENT, "--reinstall-package", DISTRIBUTION]
    else:
        install = [PYTHON, "-m", "pip", "install", "-q"]
    print("Installing the locked dependencies", flush=True)
    for command in (
        [sys.executable, "-m", "venv", ENVIRONMENT],
        [*install, "-r", ROOT / "requirements" / "build.txt", ROOT],
    ):
        words = list(map(str, command))
        if subprocess.call(words):
            sys.exit(f"The build failed at: {shlex.join(words)}")
    return subprocess.call([PYTHON, PACKAGING / "release.py"])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
