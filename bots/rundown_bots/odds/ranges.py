"""A weighted set of holdings."""

from copy import copy
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from rundown_bots.odds.arrays import DECK_SIZE, Floats, Ints, masks_of
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game

MOST_HOLDINGS = 1 << 24


class Range:
    """A row of cards for each holding. Only the ratios of the weights matter.

    >>> from rundown_engine.cards import parse_cards
    >>> aces_or_kings = Range([parse_cards("AsAh"), parse_cards("KsKh")], weights=[3, 1])
    >>> len(aces_or_kings.without(1 << parse_cards("Kh")[0]))
    1
    """

    def __init__(
        self, holes: ArrayLike, weights: ArrayLike | None = None, *, arranged: bool = False, is_sample: bool = False
    ) -> None:
        self.arranged = arranged
        """Whether SOHE holdings already have their Hold'em pair first."""
        self.is_sample = is_sample
        """Whether the holdings stand for a range that is too wide to list."""
        given = np.asarray(holes)
        if not given.size:
            raise InvalidInputError("the range is empty")
        if given.ndim != 2 or given.dtype.kind not in "iu" or given.min() < 0 or given.max() >= DECK_SIZE:
            raise InvalidInputError("a range is a row of known cards for each holding")
        if len(given) > MOST_HOLDINGS:
            raise InvalidInputError(f"a range lists at most {MOST_HOLDINGS:,} holdings")
        self.holes: Ints = given.astype(np.uint8, order="C")
        self.masks = masks_of(self.holes)
        if (np.bitwise_count(self.masks) != self.size).any():
            raise InvalidInputError("a holding of the range has the same card twice")
        self.weights: Floats = np.ones(len(given)) if weights is None else np.array(weights, dtype=np.float64)
        if self.weights.shape != (len(given),) or not np.isfinite(self.weights).all() or self.weights.min() < 0:
            raise InvalidInputError("a range has one weight of zero or more for each holding")
        if not self.weights.any():
            raise InvalidInputError("the range is empty")
        self.weights /= self.weights.max()
        self._keep(self.weights > 0)

    def __len__(self) -> int:
        return len(self.holes)

    @property
    def size(self) -> int:
        """The cards in a holding."""
        return int(self.holes.shape[1])

    @cached_property
    def cumulative(self) -> Floats | None:
        """The running share of the weight, ending at 1. None where all holdings are as likely."""
        if self.weights.min() == self.weights.max():
            return None
        running = np.cumsum(self.weights)
        shares: Floats = running / running[-1]
        return shares

    def without(self, gone: int) -> "Range | None":
        """Less the holdings that need a card of this mask. None if that leaves none."""
        free = self.masks & np.uint64(gone) == 0
        if free.all():
            return self
        if not free.any():
            return None
        rest = copy(self)
        vars(rest).pop("cumulative", None)
        rest._keep(free)
        return rest

    def _keep(self, wanted: ArrayLike) -> None:
        places = np.flatnonzero(wanted)
        if len(places) < len(self):
            self.holes, self.masks = self.holes.take(places, axis=0), self.masks.take(places)
            self.weights = self.weights.take(places)
        for array in (self.holes, self.masks, self.weights):
            array.setflags(write=False)  # The compiled loops trust what was checked.


def check_hole_size(game: Game, holes: Ints) -> None:
    if np.ndim(holes) != 2 or holes.shape[1] != game.hole_size:
        raise InvalidInputError(f"the holdings of {game.label} are rows of {game.hole_size} cards")
