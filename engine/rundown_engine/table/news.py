"""What changed at a table between two hands."""

from typing import NamedTuple


class TableNews(NamedTuple):
    """In sentences. The player's own chips are apart, because the table tells of them in other ways."""

    others: tuple[str, ...] = ()
    own_rebuy: str = ""
    own_top_up: str = ""
