"""How large input may be. Each limit lies far above any real file; docs/sites.md lists them."""

import re
from decimal import Decimal
from itertools import accumulate

from rundown_engine.errors import InvalidInputError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 512 * MEGABYTE
MAX_LINE_CHARACTERS = 16 * MEGABYTE
MAX_HAND_CHARACTERS = MEGABYTE
MAX_ZIP_BYTES = 2048 * MEGABYTE
"""Once unpacked, with the zips inside it."""
MAX_ZIP_ENTRIES = 100_000
MAX_ZIP_DEPTH = 3
MAX_NESTING = 32
MAX_ACTIONS = 1000
"""In one hand of a site's."""
LARGEST_AMOUNT = Decimal(10) ** 13
MOST_DECIMALS = 8
YEARS = range(1971, 2200)

_NO_BRACKET = re.compile(r""""(?>(?:[^"\\\n]++|\\.)*)"?|'[^'\n]*+'?|#[^\n]*+|[^][{}"'#]++""")
_DOTTED_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_NESTING}}}""")


def check_actions(count: int) -> None:
    if count > MAX_ACTIONS:
        raise InvalidInputError(f"it has more than {MAX_ACTIONS:,} actions")


def check_nesting(text: str) -> None:
    """For TOML and JSON, whose parsers go a call deeper with each level."""
    too_deep = text.count(".") >= MAX_NESTING and _DOTTED_KEY.search(text) is not None
    if not too_deep and text.count("[") + text.count("{") > MAX_NESTING:
        depths = accumulate(1 if bracket in "[{" else -1 for bracket in _NO_BRACKET.sub("", text))
        too_deep = max(depths, default=0) > MAX_NESTING
    if too_deep:
        raise InvalidInputError(f"it is nested more than {MAX_NESTING} levels deep")
