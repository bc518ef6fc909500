"""Choosing the Hold'em pair in SOHE."""

from typing import NamedTuple

import numpy as np

from rundown_bots.odds.equity import deal_opponents
from rundown_bots.odds.showdown import pot_share
from rundown_bots.odds.starting_hands import SPLITS
from rundown_bots.play import tuning
from rundown_engine.cards import Cards
from rundown_engine.games import GAMES


class RankedSplit(NamedTuple):
    holdem: Cards
    omaha: Cards
    share: float


def rank_splits(
    hole: Cards, opponents: int, rng: np.random.Generator, deals: int = tuning.SPLIT_DEALS
) -> list[RankedSplit]:
    """All 15, best first, each half simulated apart (S5) on the same deals against sensibly split opponents."""
    game = GAMES["sohe"]
    rivals, boards = deal_opponents(game, hole, (), [None] * opponents, deals, rng)
    shares = pot_share(game, np.array(hole, dtype=np.intp)[SPLITS][:, None], rivals, boards).mean(axis=1)
    orders = [tuple(hole[place] for place in order) for order in SPLITS]
    ranked = [RankedSplit(order[:2], order[2:], float(share)) for order, share in zip(orders, shares, strict=True)]
    return sorted(ranked, key=lambda split: -split.share)
