"""What three flops tell everyone: how hands compare on each run-out, and how a good player arranges on them.

A four's worth is its share of its board against the fours that opponents put there, and those depend on the worth in
turn. So it starts from a guess, and is then worked out again from hands that were arranged by that guess.
"""

from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from rundown_bots.loops import fours as fours_loop
from rundown_bots.loops.arranging import Arranger, FoursArranger
from rundown_bots.odds.arrays import DECK_SIZE, Ints, combinations_of, masks_of
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.spare_memory import mark_as_spare
from rundown_engine.cards import Cards
from rundown_engine.games import FLOP_SIZE, GAMES

GAME = GAMES["omaha3b"]
HAND_SIZE = GAME.hole_size // GAME.boards
FOURS = combinations_of(GAME.hole_size, HAND_SIZE).astype(np.uint8)
_MOST_WORTH = 85
_TWO_CARDS = replace(GAMES["omaha"], hole_size=2)
_UNSEEN = DECK_SIZE - GAME.boards * FLOP_SIZE
_PAIRS = combinations_of(_UNSEEN, 2)
_TYPICAL_HANDS = 600
_FIRST_GUESS = 3.0
"""An arranged four is first taken to be as good as the best of this many that are dealt at random."""


@cache
def ways_to_go_on() -> NDArray[np.uint16]:
    """For each of `FOURS` on the first board, the 70 that can go on the second. Reversed, they are the third's."""
    masks = masks_of(FOURS)
    return np.nonzero(masks[:, None] & masks == 0)[1].reshape(len(FOURS), -1).astype(np.uint16)


class Flops:
    def __init__(self, flops: tuple[Cards, ...]) -> None:
        self.flops = flops
        self.unseen = np.delete(np.arange(DECK_SIZE, dtype=np.uint8), sum(flops, ()))
        self.places = np.zeros(DECK_SIZE, dtype=np.uint8)
        """By card, its place among the unseen."""
        self.places[self.unseen] = np.arange(_UNSEEN)
        pairs = self.unseen[_PAIRS]
        boards = [np.column_stack([np.tile(flop, (len(pairs), 1)), pairs]) for flop in flops]
        self.ranks = [
            fours_loop.ranks_of(strength_grid(_TWO_CARDS, pairs, each)[0].astype(np.uint16)) for each in boards
        ]
        """By board, as loops/fours.py has them."""
        self._scores: dict[int, NDArray[np.uint16]] = {}

    def arranger(self, opponents: int) -> Arranger:
        """As a player with this many opponents would, but with no thought for what their own cards block."""
        return self._arranger(self.scores(opponents))

    def scores(self, opponents: int) -> NDArray[np.uint16]:
        """By four and board, in proportion to its share of that board."""
        if opponents not in self._scores:
            rng = np.random.default_rng([*sum(self.flops, ()), opponents])
            hands = self.dealt(rng, _TYPICAL_HANDS)
            scores = self._scored(hands, _FIRST_GUESS * opponents)
            hands[:, : GAME.hole_size] = self._arranger(scores).arranged(hands[:, : GAME.hole_size])
            self._scores[opponents] = self._scored(hands, opponents)
        return self._scores[opponents]

    def dealt(self, rng: np.random.Generator, count: int, gone: Cards = ()) -> NDArray[np.uint8]:
        """Shuffles of the cards that are neither on the flops nor `gone`."""
        cards = self.unseen[~np.isin(self.unseen, gone)]
        return rng.permuted(np.tile(cards, (count, 1)), axis=1)

    def best_ranks(self, board: int, deals: Ints, opponents: int) -> Ints:
        """As `loops.fours.best_ranks`, for deals that start with the opponents' arranged cards."""
        places, held = self.places[deals], opponents * GAME.hole_size
        fours = places[:, :held].reshape(len(deals), opponents, GAME.boards, HAND_SIZE)[:, :, board]
        return fours_loop.best_ranks(
            self.ranks[board], np.ascontiguousarray(fours), np.ascontiguousarray(places[:, held:])
        )

    def _scored(self, deals: Ints, power: float) -> NDArray[np.uint16]:
        """Against the best of `power` hands such as those of `deals`."""
        scores = []
        for board, ranks in enumerate(self.ranks):
            counts = self.best_ranks(board, deals, 1)[0]
            worth = np.full(counts.shape, _MOST_WORTH, dtype=np.uint8)
            used = np.flatnonzero(counts.any(axis=0))[-1] + 1
            counts = counts[:, :used].astype(np.float32)
            below = counts.cumsum(axis=1)
            worth[:, :used] = _MOST_WORTH * ((below - counts / 2) / below[:, -1:]) ** np.float32(power) + 0.5
            scores.append(fours_loop.worth_of_fours(ranks, worth))
        return np.column_stack(scores)

    def _arranger(self, scores: NDArray[np.uint16]) -> Arranger:
        return FoursArranger(scores, self.places, FOURS, ways_to_go_on())


def flops_of(boards: tuple[Cards, ...]) -> Flops:
    return _flops(tuple([tuple(sorted(board[:FLOP_SIZE])) for board in boards]))


_flops = lru_cache(maxsize=2)(Flops)
mark_as_spare(_flops.cache_clear)
