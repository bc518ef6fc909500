import os
import shutil
import subprocess
import sys

import pytest

from rundown_bots import loop_builds
from rundown_bots.loop_builds import AVX2, BASELINE, BUILDS, checked_build, processor_level

WORK = """
import zlib
import numpy as np
from rundown_bots.loop_builds import processor_level
from rundown_bots.odds.equity import equity
from rundown_bots.odds.ranking.grid import percentiles, strength_grid
from rundown_bots.odds.spot_text import read_spot
from rundown_engine.games import GAMES

print(processor_level())
for game, hands in [("omaha8", "AsKs2d3d 30% *"), ("sohe", "* *"), ("omaha6", "* * *"), ("holdem", "AA@20,KK *")]:
    print(equity(read_spot(game, hands.split(), second_board=""), trials=30_000, seed=1).players)
cards = np.random.default_rng(1).random((500, 52)).argsort()
grid = strength_grid(GAMES["omaha"], cards[:, :4], cards[:40, 4:9])[0]
print(zlib.crc32(percentiles(grid, grid % 7 > 0)))
"""


@pytest.mark.skipif(processor_level() != AVX2, reason="this processor runs only one build")
def test_both_builds_give_the_same_results_to_the_bit():
    def run(**environment):
        return subprocess.check_output([sys.executable, "-c", WORK], env=os.environ | environment, text=True).split()

    (fast, *results), (slow, *same) = run(), run(NPY_DISABLE_CPU_FEATURES="X86_V3 AVX2 FMA3")
    assert (fast, slow) == (AVX2, BASELINE)
    assert results == same


@pytest.mark.skipif(not shutil.which("objdump") or not (BUILDS / AVX2).exists(), reason="needs objdump and x86-64")
def test_the_baseline_build_has_no_avx_instruction():
    def avx_instructions(level):
        libraries = [path for path in (BUILDS / level).iterdir() if path.name != loop_builds.CHECKSUM_FILE]
        listing = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", *libraries], text=True)
        return sum("\tv" in line and "mm" in line for line in listing.splitlines())

    assert avx_instructions(BASELINE) == 0 < avx_instructions(AVX2)


def test_loops_that_are_not_built_or_are_out_of_date_say_so(tmp_path, monkeypatch):
    monkeypatch.setattr(loop_builds, "SOURCES", shutil.copytree(loop_builds.SOURCES, tmp_path / "loops"))
    assert checked_build() == BUILDS / processor_level()
    with (tmp_path / "loops" / "dealing.py").open("a") as source:
        source.write("\n")
    with pytest.raises(ImportError, match="have changed since they were compiled"):
        checked_build()
    monkeypatch.setattr(loop_builds, "BUILDS", tmp_path / "built")
    with pytest.raises(ImportError, match=r"not compiled.*run\.py"):
        checked_build()
