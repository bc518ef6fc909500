"""Hand histories from the sites. They belong to other projects, so they are read where they lie, or skipped."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("RUNDOWN_REAL_HANDS") or Path(__file__).parents[4] / "shared" / "hands")
needs_real_hands = pytest.mark.skipif(not FOLDER.exists(), reason="the folder of real hands is absent")


def listed(name):
    return [json.loads(line) for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()]
