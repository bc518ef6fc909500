"""A spot as the kernel deals it: a row for each player's each card, then five for each board."""

from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import BOARD_SIZE, DECK_SIZE, combinations_of, mask_of
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.spot import Spot
from rundown_engine.errors import InvalidInputError

VARIES = DECK_SIZE


class UndealableError(InvalidInputError):
    """The ranges need the same cards, or cards that are gone."""


class Ranged(NamedTuple):
    first_row: int
    holdings: Range

    @property
    def rows(self) -> range:
        return range(self.first_row, self.first_row + self.holdings.size)


class Plan:
    """With `list_all`, a player with any cards gets the range of all holdings, so that only the board is open."""

    def __init__(self, spot: Spot, *, list_all: bool = False) -> None:
        self.game, self.seat_count = spot.game, len(spot.holdings)
        self.gone = sorted(spot.known, reverse=True)
        self.layout: list[int] = []
        self.open_rows: list[int] = []
        self.ranges: list[Ranged] = []
        self.rows_to_arrange: list[int] = []
        """The first row of each SOHE hand that is split only once it is dealt."""
        for first_row, size, part in spot.parts():
            self.layout += part if isinstance(part, tuple) else [VARIES] * size
            if part is None and list_all:
                part = Range(
                    np.delete(np.arange(DECK_SIZE), self.gone)[combinations_of(DECK_SIZE - len(self.gone), size)]
                )
            if part is None:
                self.open_rows += range(first_row, first_row + size)
            elif isinstance(part, Range):
                self.ranges.append(Ranged(first_row, self._still_possible(part, first_row)))
            is_split = isinstance(part, tuple) or (part is not None and part.arranged) or size < self.game.hole_size
            if self.game.is_arranged and not is_split:
                self.rows_to_arrange.append(first_row)
        self.cards_to_come = [BOARD_SIZE - len(board) for board in spot.boards]
        """On each board."""
        for board, count in zip(spot.boards, self.cards_to_come, strict=True):
            self.open_rows += range(len(self.layout) + len(board), len(self.layout) + BOARD_SIZE)
            self.layout += [*board, *[VARIES] * count]

    @property
    def board_count(self) -> int:
        return len(self.cards_to_come)

    @property
    def cards_left(self) -> int:
        """In the deck when the open rows are dealt."""
        return DECK_SIZE - len(self.gone) - sum(ranged.holdings.size for ranged in self.ranges)

    def is_known(self, seat: int) -> bool:
        return VARIES not in self.layout[seat * self.game.hole_size : (seat + 1) * self.game.hole_size]

    def _still_possible(self, holdings: Range, first_row: int) -> Range:
        if (rest := holdings.without(mask_of(self.gone))) is None:
            number = first_row // self.game.hole_size + 1
            raise UndealableError(f"hand {number} cannot be dealt: all of its range needs cards that are in use")
        return rest
