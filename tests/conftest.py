import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from rundown_engine.cores import keep_numpy_to_one_thread

keep_numpy_to_one_thread()

from rundown_bots.coach.balanced import Depth  # noqa: E402
from rundown_bots.coach.from_solves import PLANS  # noqa: E402
from tests.bots.coach.quick import QUICK_FINAL_PLAN  # noqa: E402

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# No test may lean on the machine's fonts. Offscreen Qt has none on Windows, and this hides them on Linux.
os.environ["FONTCONFIG_FILE"] = str(Path(__file__).with_name("no_fonts.conf"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=200, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def garbage(request):
    """The app collects only on its own thread. Tests without Qt have no event loop for that, nor any workers."""
    if "desktop" in request.path.parts:
        gc.collect(1)
        gc.disable()
    elif not gc.isenabled():
        gc.collect()
        gc.enable()


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    """The coach's real solves take seconds each. benchmarks/coach.py holds those to the cases."""
    monkeypatch.setitem(PLANS, Depth.FINAL, QUICK_FINAL_PLAN)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test can reach a real player's library."""
    folder = tmp_path / "data"
    monkeypatch.setenv("RUNDOWN_DATA_DIR", str(folder))
    return folder
