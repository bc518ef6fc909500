"""Many holdings as their ranks and their suits apart, highest rank first.

There are 20 million holdings of six cards, but only 18,395 sets of ranks. A test that looks at ranks and suits apart
runs once for each set of ranks and once for each way to suit it, and a matrix product joins the two.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, groupby, product

import numpy as np

from rundown_bots.odds.arrays import Bools, Floats, Ints, combinations_of
from rundown_bots.odds.ranking.tables import RANK_COUNT

_SUIT_COUNT = 4


@dataclass(frozen=True)
class Holdings:
    ranks: Ints
    suits: Ints
    crossed: bool
    """Every row of ranks goes with every row of suits. Otherwise each goes with its own."""
    wanted: Ints | None = None
    """If set, only these places of a flattened result are read, so a slow test may skip the others."""

    @classmethod
    def of(cls, holes: Ints) -> "Holdings":
        cards = np.sort(holes, axis=1)[:, ::-1]
        return cls(cards >> 2, cards & 3, crossed=False)

    @property
    def size(self) -> int:
        return int(self.ranks.shape[1])

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.ranks), len(self.suits)) if self.crossed else (len(self.ranks),)

    def rows(self, wanted: Bools) -> "Holdings":
        return Holdings(self.ranks[wanted], self.suits if self.crossed else self.suits[wanted], self.crossed)

    def products(self, of_ranks: Floats | Bools, of_suits: Floats | Bools) -> Floats:
        """For each holding, the sum of the products of its ranks' row and its suits' row."""
        left, right = of_ranks.astype(np.float32), of_suits.astype(np.float32)
        sums: Floats = left @ right.T if self.crossed else (left * right).sum(axis=1)
        return sums

    def cards(self, places: Ints) -> Ints:
        """The holdings at these places of a flattened result."""
        rank_rows, suit_rows = np.divmod(places, len(self.suits)) if self.crossed else (places, places)
        cards: Ints = self.ranks.take(rank_rows, axis=0) * 4 + self.suits.take(suit_rows, axis=0)
        return cards


@cache
def all_holdings(size: int) -> tuple[Holdings, ...]:
    """A block for each way in which the ranks repeat, such as a pair above two single cards."""
    blocks = []
    for same_as_last in product((False, True), repeat=size - 1):
        groups = np.cumsum([0, *(not same for same in same_as_last)])
        lengths = [len(list(cards)) for _, cards in groupby(groups)]
        if max(lengths) <= _SUIT_COUNT:
            ranks = combinations_of(RANK_COUNT, len(lengths))[:, ::-1][:, groups]
            suits = [sum(each, ()) for each in product(*(combinations(range(_SUIT_COUNT), n) for n in lengths))]
            blocks.append(Holdings(ranks, np.array(suits, dtype=np.uint8), crossed=True))
    return tuple(blocks)
