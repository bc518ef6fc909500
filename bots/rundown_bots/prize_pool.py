"""What a bot knows of a tournament beyond its own table."""

from collections.abc import Sequence
from typing import NamedTuple


class PrizePool(NamedTuple):
    prizes: Sequence[int]
    elsewhere: Sequence[int] = ()
    """The stacks of those who are not in this hand."""
