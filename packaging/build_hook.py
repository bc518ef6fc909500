"""Compiles the loops as the package is built. Run as a script, it compiles them in place, or for another system."""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent))  # Hatch loads this file by its path.

from compile_loops import IN_PLACE, CompileError, Target, build


class LoopsHook(BuildHookInterface):  # type: ignore[type-arg]  # Its parameters vary with the version.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        target = Target.of_this_python()
        if version == "editable":
            build(IN_PLACE, target)
        else:
            build(Path(self._folder.name, "built"), target)
            build_data["force_include"][str(Path(self._folder.name, "built"))] = "rundown_bots/loops/built"
            build_data["pure_python"] = False
            build_data["tag"] = target.wheel_tag

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def main() -> None:
    parser = argparse.ArgumentParser(description="Compile the loops, for this Python unless another is named.")
    parser.add_argument("--system", choices=["linux", "darwin", "win32"])
    parser.add_argument("--processor", choices=["x86_64", "aarch64"])
    parser.add_argument("--python-headers", type=Path, help="the folder of that Python's Python.h")
    parser.add_argument("--into", type=Path, default=IN_PLACE)
    options = parser.parse_args()
    here = Target.of_this_python()
    headers = options.python_headers.resolve() if options.python_headers else here.python_headers
    target = Target(options.system or here.system, options.processor or here.processor, headers)
    if target != here and options.into == IN_PLACE:
        parser.error("a build for another Python needs --into")
    build(options.into, target)


if __name__ == "__main__":
    try:
        main()
    except CompileError as error:
        sys.exit(str(error))
