"""How a level's and a style's biases bend the balanced strategy."""

import numpy as np

from rundown_bots.odds.three_boards.flops import flops_of
from rundown_bots.play.levels import Biases
from rundown_bots.play.options import BotOption
from rundown_bots.play.overrated_hands import overconfidence, preflop_appeal
from rundown_bots.strategy.history import Point
from rundown_bots.strategy.pools import one_hand
from rundown_engine.games import GAMES
from rundown_engine.view import SeatView

_BY_RAISES = (1, 0.55, 0.25, 0.12)
"""The part of a bias that applies after 0, 1, 2 and more raises: even loose players respect a re-raise."""
_INTO_THE_RAISER = 0.25
"""The part of a wish to bet that applies before the last raiser has acted, so that every level checks to them."""


def bias_values(biases: Biases, view: SeatView, point: Point, options: list[BotOption]) -> list[float]:
    """For each option, what the biases add to its worth, as a share of the pot."""
    game, state = GAMES[view.game], point.state
    restraint = _BY_RAISES[min(state.raises, len(_BY_RAISES) - 1)]
    good_looks = biases.good_looks if game.boards == 1 else 0  # Any twelve cards have some good-looking ones.
    if view.board:
        liking = biases.own_cards * (_strength(view, point) - 0.5)
        liking += good_looks and good_looks * overconfidence(game, view.hole, view.board)
        staying = (biases.calling + liking) * 3 * state.price(view.seat)
        raising = staying + (biases.betting + liking / 2) * (restraint if biases.betting + liking / 2 > 0 else 1)
        if (
            not state.raises
            and state.leader is not None
            and state.leader != view.seat
            and state.round.is_due(state.leader)
        ):
            raising = min(raising, _INTO_THE_RAISER * raising)
    else:
        liking = good_looks * preflop_appeal(view.hole) / 2
        staying = (biases.entering + liking) * restraint if view.to_call else 0
        raising = staying + biases.raising * restraint
    return [
        raising if isinstance(option.answer, int) else staying if option.answer == "call" else 0 for option in options
    ]


def _strength(view: SeatView, point: Point) -> float:
    """About the share of the pot against any one hand."""
    game = GAMES[view.game]
    if game.boards > 1:
        return float(flops_of(view.boards).standings(np.array([view.hole], dtype=np.uint8), view.boards)[0, 0])
    return float(one_hand(game, len(point.boards), view.hole).described(point.boards).strengths[0])
