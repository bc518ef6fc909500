"""The yardstick of Three-Board Omaha: the best four for each board in turn, and then bets by its equity."""

import random
from itertools import combinations

import numpy as np
from plan_parts import bet, check_or_fold, price

from rundown_bots.odds.equity import equity
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.three_boards.starting import starting_shares
from rundown_engine.cards import DECK
from rundown_engine.games import GAMES

_RUN_OUTS, _RIVALS = 120, 200


def arrange(view):
    """Each four is valued against random fours."""
    left, order = list(view.hole), []
    unseen = np.array([card for card in DECK if card not in sum(view.boards, view.hole)])
    rng = np.random.default_rng(random.getrandbits(32))
    for flop in view.boards:
        fours = list(combinations(left, 4))
        boards = np.hstack(
            [np.tile(flop, (_RUN_OUTS, 1)), rng.permuted(np.tile(unseen, (_RUN_OUTS, 1)), axis=1)[:, :2]]
        )
        rivals = rng.permuted(np.tile(unseen, (_RIVALS, 1)), axis=1)[:, :4]
        own, theirs = (strength_grid(GAMES["omaha"], hands, boards)[0] for hands in (fours, rivals))
        beaten = sum(np.searchsorted(np.sort(others), strengths) for strengths, others in zip(own, theirs, strict=True))
        order += fours[beaten.argmax()]
        left = [card for card in left if card not in order]
    return order


def act(view):
    """Its equity is against hands that are arranged well."""
    if view.board:
        spot = Spot(GAMES[view.game], (view.hole, *[None] * view.opponents)).on_boards(view.boards)
        share = equity(spot, trials=250, seed=random.getrandbits(32), threads=1).players[0].equity
    else:
        share = starting_shares([view.hole, *[()] * view.opponents])[0]
    edge = share - 1 / (view.opponents + 1)
    if edge > (0.25 if view.to_call > view.big_blind else 0.08):
        return bet(view)
    return "call" if share >= price(view) else check_or_fold(view)
