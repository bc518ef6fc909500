"""How two ranges fare if the cards are dealt out. Every run-out is counted, so only the ranges can be samples."""

from math import comb
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from rundown_bots.loops.pairs import count_wins
from rundown_bots.odds.arrays import BOARD_SIZE, Floats, Ints, combinations_of
from rundown_bots.odds.ranking.comparisons import NEVER_BEATEN, NEVER_WINS, Comparison
from rundown_bots.odds.spare_memory import mark_as_spare
from rundown_bots.solver.boards import are_alive, compatible, ranks_on, unseen_cards
from rundown_engine.cards import DECK, Card, Cards
from rundown_engine.games import Game


class _Tables(NamedTuple):
    ranks: list[list[Comparison]]
    apart: Floats
    shares: Floats


# They take up to 18 MB for a street, and are made again if they have been dropped.
_TABLES: WeakKeyDictionary["Showdowns", _Tables] = WeakKeyDictionary()
mark_as_spare(_TABLES.clear)


class Showdowns:
    def __init__(self, game: Game, boards: tuple[Cards, ...], holes: tuple[Ints, Ints]) -> None:
        self._game, self._boards = game, boards
        self._holes, self._unseen, self._to_come = holes, unseen_cards(boards), BOARD_SIZE - len(boards[0])
        self._cards_left = len(self._unseen) - 2 * game.hole_size
        self._run_outs = self._unseen[combinations_of(len(self._unseen), self._to_come)]
        self._tables()

    def _tables(self) -> _Tables:
        if (tables := _TABLES.get(self)) is None:
            ranks = [self._ranks(each) for each in self._holes]
            apart = compatible(*self._holes).astype(np.float32)
            shares = _shares(ranks, apart, slice(None), comb(self._cards_left, self._to_come))
            tables = _TABLES[self] = _Tables(ranks, apart, shares)
        return tables

    def _ranks(self, holes: Ints) -> list[Comparison]:
        """A holding that has a card of the run-out neither wins nor is beaten."""
        run_outs = np.repeat(self._run_outs[:, :, None], len(self._boards), axis=2)
        alive = are_alive(run_outs, holes)
        return [
            Comparison(
                share, np.where(alive, own, np.int16(NEVER_WINS)), np.where(alive, other, np.int16(NEVER_BEATEN))
            )
            for share, own, other in ranks_on(self._game, self._boards, run_outs, holes)
        ]

    @property
    def apart(self) -> Floats:
        """By holding of the first player and of the second, 1 where they share no card."""
        return self._tables().apart

    @property
    def shares(self) -> Floats:
        """Likewise, the first player's share of the pot."""
        return self._tables().shares

    def equities(self, player: int, others: Floats) -> Floats:
        """For each of the player's holdings, against the other's holdings with these weights."""
        weights = (others / (others.sum() + 1e-30) + 1e-12).astype(np.float32)
        shares, apart = (self.shares.T, self.apart.T) if player else (self.shares, self.apart)
        first: Floats = shares @ weights / (apart @ weights + np.float32(1e-30))
        return 1 - first if player else first

    def chances(self, player: int, ranges: list[Floats]) -> Floats:
        """How often the player has each holding, allowing for the cards that the other's range uses."""
        own, others = ((each / (each.sum() + 1e-30) + 1e-12).astype(np.float32) for each in ranges[:: 1 - 2 * player])
        weights = own.astype(np.float64) * ((self.apart.T if player else self.apart) @ others)
        chances: Floats = weights / weights.sum()
        return chances

    def by_next_card(self, ranges: list[Floats]) -> dict[Card, float]:
        """The first player's equity after each card that can come."""
        found, (ranks, apart, _) = {}, self._tables()
        for card in self._unseen.tolist() if self._to_come else ():
            first, second = (
                (each / (each.sum() + 1e-30) * (holes != card).all(axis=1)).astype(np.float32)
                for each, holes in zip(ranges, self._holes, strict=True)
            )
            if (pairs := float(first @ apart @ second)) > 0:
                rows = np.flatnonzero((self._run_outs == card).any(axis=1))
                shares = _shares(ranks, apart, rows, comb(self._cards_left - 1, self._to_come - 1))
                found[DECK[card]] = float(first @ shares @ second) / pairs
        return found


def _shares(ranks: list[list[Comparison]], apart: Floats, run_outs: Ints | slice, possible: int) -> Floats:
    """`possible` is how many of these run-outs any two holdings leave."""
    shares = np.zeros_like(apart)
    for first, second in zip(*ranks, strict=True):
        shares += np.float32(first.share / 2 / possible) * count_wins(first.own[run_outs], second.other[run_outs])
    return shares * apart
