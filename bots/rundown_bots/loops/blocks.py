"""The two sides of the equity kernel: a `Dealer` fills a block with deals, and a `Ranker` gives the hands' strengths.

A block has a row of LANES cards for each place at the table: each seat's each card, then five for each board. A lane is
one deal. Every step is a short loop along a row, which the compiler turns into vector instructions. A card is
`rank * 4 + suit`. blocks.pxd declares the constants, the fields and the C types.
"""

from typing import TYPE_CHECKING

import cython


class Dealer:
    if TYPE_CHECKING:
        cards: cython.p_uchar

    def deal(self) -> cython.int:
        """Fills `cards` with the next deals, and returns how many. The spare lanes hold valid cards too."""
        return 0


class Ranker:
    if TYPE_CHECKING:
        seat_count: int
        half_count: int
        board_count: int

    def rank(self, cards: cython.p_uchar, strengths: cython.p_ushort) -> cython.void:
        """Writes a row of strengths for each board, half and seat, in that order. 0 is no hand."""
