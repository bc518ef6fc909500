"""Choosing the Hold'em pair in SOHE."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from rundown_bots.odds import twin
from rundown_bots.odds.arrays import BOARD_SIZE
from rundown_bots.odds.plan import Plan
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.starting_hands import SPLITS, sensibly_arranged, top_fraction
from rundown_bots.odds.tables import tables_of
from rundown_engine.cards import Cards, sorted_for_reading
from rundown_engine.games import GAMES

SPLIT_DEALS = 2500


class RankedSplit(NamedTuple):
    holdem: Cards
    omaha: Cards
    share: float
    """Of the whole pot: the mean of the two below."""
    holdem_share: float
    omaha_share: float
    error: float
    """The standard error of `share`."""


def rank_splits(hole: Cards, opponents: int, seed: int, deals: int = SPLIT_DEALS) -> list[RankedSplit]:
    """All 15, best first, each half simulated apart (S5) on the same deals against sensibly split opponents."""
    game = GAMES["sohe"]
    plan, size = Plan(Spot(game, (hole, *[None] * opponents))), game.hole_size
    in_order = sorted_for_reading(hole)
    splits = [tuple(in_order[place] for place in order) for order in SPLITS]
    orders = np.array(splits, dtype=np.uint8)
    sums, squares = np.zeros((len(orders), len(game.halves))), np.zeros(len(orders))
    for done in range(0, deals, twin.BLOCK):
        cards = twin.laid_out(plan, min(twin.BLOCK, deals - done))
        twin.deal_open_rows(plan, seed, done, cards)
        boards = twin.Boards(tables_of(game.halves[0]), cards[-BOARD_SIZE:])
        rivals = [sensibly_arranged(game, rival.T).T for rival in cards[size:-BOARD_SIZE].reshape(opponents, size, -1)]
        by_half = []
        for half in game.halves:
            theirs = np.array([twin.rank_hands(half, rival, boards) for rival in rivals])
            best = theirs.max(axis=0)
            own = np.array([twin.rank_hands(half, order[:, None], boards) for order in orders])
            by_half.append((own > best) + (own == best) / (1 + (theirs == best).sum(axis=0)))
        sums += np.sum(by_half, axis=2).T
        squares += (np.mean(by_half, axis=0) ** 2).sum(axis=1)
    halves = sums / deals
    errors = np.sqrt((squares / deals - halves.mean(axis=1) ** 2).clip(0) / deals)
    ranked = [
        RankedSplit(split[:2], split[2:], (holdem + omaha) / 2, holdem, omaha, error)
        for split, (holdem, omaha), error in zip(splits, halves.tolist(), errors.tolist(), strict=True)
    ]
    return sorted(ranked, key=lambda split: -split.share)


def best_holdem_pair(hole: Cards) -> Cards:
    """The split that comes first to mind, and often leaves a poor Omaha hand."""
    pairs = list(combinations(hole, 2))
    return pairs[int(top_fraction(GAMES["holdem"], np.array(pairs, dtype=np.uint8)).argmin())]
