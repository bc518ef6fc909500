"""A frozen build can succeed and still fail to start, so the build runs the app before packing it."""

import os
import tempfile
from pathlib import Path

from project import VERSION
from tools import BuildError, run

_BOT = """
import statistics

def act(view):
    return "call"
"""


def check_frozen_app(command: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="rundown-check-") as name:
        folder = Path(name)
        environment = os.environ | {"RUNDOWN_DATA_DIR": str(folder / "data")}

        def expect(wanted: str, *arguments: str) -> None:
            printed = run(command, *arguments, folder=folder, environment=environment)
            if wanted not in printed:
                raise BuildError(f"`rundown {' '.join(arguments)}` did not say {wanted!r}:\n{printed}")

        expect(f"Rundown {VERSION}, simulating with the C kernel", "--version")
        expect('"trials": 1086008', "equity", "AsAhKsKh", "JdTd9c8c", "--exact", "--json")
        (folder / "caller.py").write_text(_BOT, encoding="utf-8")
        # Fewer hands would be played without worker processes.
        expect('"hands": 400', "arena", "caller.py", "caller.py", "--hands", "400", "--threads", "2", "--json")
        expect("Selftest passed", "selftest")
