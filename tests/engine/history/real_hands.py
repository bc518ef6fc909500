"""Hand histories from the sites. They belong to other projects, so they are read where they lie, or skipped."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("RUNDOWN_REAL_HANDS") or Path(__file__).parents[4] / "shared" / "hands")
SITES = FOLDER.with_name("sites")
needs_real_hands = pytest.mark.skipif(
    not (FOLDER.exists() and SITES.exists()), reason="the folders of real hands are absent"
)


def listed(name, folder=FOLDER):
    return [json.loads(line) for line in (folder / name).read_text(encoding="utf-8").splitlines()]
