"""What fails only on the oldest Python that Rundown supports, so that a newer one does not hide it."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")


def test_no_pattern_repeats_a_group_possessively():
    """Debian 12's Python 3.11.2 ends such a match in the wrong place. An atomic group, `(?>...)`, is safe."""
    sources = [path for package in ROOT.glob("*/rundown_*") for path in package.rglob("*.py")]
    assert sources
    assert [path.name for path in sources if POSSESSIVE_GROUP.search(path.read_text(encoding="utf-8"))] == []
