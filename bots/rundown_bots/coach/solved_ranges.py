"""What a solve says of the opponents: their ranges at a decision, and the part of each that stays against a bet."""

import numpy as np

from rundown_bots.odds.arrays import mask_of, masks_of
from rundown_bots.solver.spot import WeightedHands
from rundown_bots.solver.street_play import StreetPlay
from rundown_bots.solver.tree import Line
from rundown_engine.cards import Cards

_TRACE = 1e-30
"""Of every holding, so that a line which the solve never takes still leaves a range."""


def rivals_after(play: StreetPlay, line: Line, hole: Cards) -> dict[int, WeightedHands]:
    """By player who has not folded, without the cards of the one to act, in the solve's suits."""
    live, hero, own = play.state_after(line).round.live, play.player_after(line), np.uint64(mask_of(hole))
    rivals = {}
    for player, reach in enumerate(play.ranges_after(line)):
        if live[play.seats[player]] and player != hero:
            holes = play.spot.ranges[player].holes
            weights = (reach.astype(np.float64) + _TRACE) * (masks_of(holes) & own == 0)
            rivals[player] = WeightedHands(holes, weights / max(_TRACE, weights.sum()))
    return rivals


def staying_after(play: StreetPlay, line: Line, rivals: dict[int, WeightedHands]) -> dict[int, WeightedHands]:
    """The part of each rival's range that does not fold to the line's last bet, where those before them have folded."""
    staying = dict(rivals)
    while play.has_decision(line):
        player, stays = play.player_after(line), 1 - play.strategy_after(line)[0]
        staying[player] = rivals[player]._replace(weights=rivals[player].weights * stays)
        line = (*line, "fold")
    return staying
