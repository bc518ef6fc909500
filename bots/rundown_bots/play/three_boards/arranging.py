"""How each level arranges its twelve cards."""

import numpy as np

from rundown_bots.odds.arrays import Ints
from rundown_bots.odds.three_boards.arrangements import Arrangements
from rundown_bots.odds.three_boards.flops import FOURS, flops_of
from rundown_bots.play.levels import ArrangingSkill
from rundown_engine.cards import DECK, Cards
from rundown_engine.ranking import best_two_and_three
from rundown_engine.view import SeatView

_DEALS = 600


def arranged(view: SeatView, skill: ArrangingSkill, seed: int) -> Cards:
    if skill is ArrangingSkill.SIMULATES:
        return Arrangements(view.hole, view.boards, view.opponents, seed, _DEALS).best()[0].cards
    hole = np.array(sorted(view.hole), dtype=np.uint8)
    if skill is ArrangingSkill.IGNORES_DRAWS:
        scores = np.array(
            [[best_two_and_three(four, flop)[0] for flop in view.boards] for four in hole[FOURS].tolist()]
        )
    else:
        scores = flops_of(view.boards).scores_of(hole[FOURS], view.opponents)
    order = hole[_one_by_one(scores, best_first=skill is ArrangingSkill.BEST_HAND_FIRST)]
    return tuple([DECK[card] for card in order.tolist()])


def _one_by_one(scores: Ints, *, best_first: bool) -> Ints:
    """Each board in turn takes the best four that are left, whatever that leaves. `scores` is by four and board."""
    left, chosen = scores.astype(np.int32), np.zeros(scores.shape[1], dtype=np.intp)
    for turn in range(len(chosen)):
        board = int(left.max(axis=0).argmax()) if best_first else turn
        chosen[board] = left[:, board].argmax()
        left[np.isin(FOURS, FOURS[chosen[board]]).any(axis=1)] = left[:, board] = -1
    return FOURS[chosen].ravel()
