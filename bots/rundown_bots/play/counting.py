"""Values that are counted from the cards, where the tables would only estimate them.

The tables are least reliable in spots that training seldom met, and those are the largest pots. An option that leaves
the seat nothing more to decide needs no estimate: it is worth its share of the pots against those who stay.
"""

from functools import cached_property
from math import sqrt
from statistics import stdev

import numpy as np

from rundown_bots.play.options import BotOption, favouring_the_best, table_options
from rundown_bots.play.prize_risk import less_prize_risk, risk_premium
from rundown_bots.play.range_odds import odds_against, rivals_ranges
from rundown_bots.prize_pool import PrizePool
from rundown_bots.solver.spot import WeightedHands
from rundown_bots.strategy.history import History, Point
from rundown_bots.strategy.menu import Choice, menu_of
from rundown_bots.strategy.pools import normalised, pool_for
from rundown_bots.strategy.situation import Situation
from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.betting_state import BettingState
from rundown_engine.events import Street
from rundown_engine.view import SeatView

_CLOSE = 0.03
"""As a share of the pot. An option this near to the best keeps the tables' mix."""
_ALL_BUT_ALL_IN = 0.1
"""What is left behind, as a share of the pot."""
_NEGLIGIBLE = 0.004
"""A rarer way for the others to answer is left out."""
_PARTS = 6


class ShowdownValues:
    """The options of one decision, each valued from the cards where it leads straight to a showdown."""

    def __init__(
        self, view: SeatView, history: History, point: Point, pool_size: int, prizes: PrizePool | None
    ) -> None:
        self._view, self._history, self._point, self._pool_size = view, history, point, pool_size
        self._prizes = prizes

    @cached_property
    def ranges(self) -> dict[int, WeightedHands]:
        """By rival. They are slow to read, and most decisions have nothing to count."""
        return rivals_ranges(self._view, self._history, self._pool_size)

    @cached_property
    def _premium(self) -> float:
        return risk_premium(self._prizes, self._point.state, self._view.seat)

    def options(self) -> list[BotOption]:
        """The tables' options. Where the call can be counted, so is an all-in raise, and one far behind is dropped."""
        options = table_options(self._view, self._point)
        if not self._view.to_call:
            return options
        fold, call, *raises = options
        call = self.counted(call)
        if not call.is_counted:
            return options
        options = [fold, call, *map(self.counted, raises)]
        sure = [fold, *[each for each in options if each.is_counted]]
        return favouring_the_best(options, sure, _CLOSE * self._point.state.winnable(self._view.seat))

    def counted(self, option: BotOption) -> BotOption:
        """A call or a raise. It stays as it is where the seat may have to decide again."""
        seat, point, situation = self._view.seat, self._point, self._after(option)
        after = situation.state
        is_all_in = after.most_to(seat) - after.round.bets[seat] <= _ALL_BUT_ALL_IN * after.round.pot
        if not is_all_in and (after.turn or after.street < Street.RIVER):
            return option
        paid = after.put_in[seat] - point.state.put_in[seat]
        option = option._replace(chips=self._comes_back(situation, self.ranges, 1) - paid, is_counted=True)
        return less_prize_risk(option, self._premium, point.state, seat)

    def error_of(self, option: BotOption) -> float:
        """The standard error of a counted value, in chips, from counting it again on each part of the ranges."""
        situation, counts = self._after(option), []
        for part in range(_PARTS):
            ranges = {
                seat: each._replace(weights=normalised(each.weights * (np.arange(len(each.holes)) % _PARTS == part)))
                for seat, each in self.ranges.items()
            }
            counts.append(self._comes_back(situation, ranges, 1))
        return stdev(counts) / sqrt(_PARTS)

    def _after(self, option: BotOption) -> Situation:
        seat = self._view.seat
        action = Raise(seat, option.answer) if isinstance(option.answer, int) else Call(seat)
        return self._point.situation.after(self._point.menu.turn, action)

    def _comes_back(self, situation: Situation, ranges: dict[int, WeightedHands], chance: float) -> float:
        """The chips that the seat can expect from the pots, once those who are due have called or folded."""
        turn = situation.state.turn
        if turn is None or turn.seat == self._view.seat:
            return _at_showdown(self._view, situation.state, ranges)
        pool = pool_for(self._history, self._pool_size)
        reply = Point(situation, menu_of(situation.state, turn), self._point.boards)
        staying = ranges[turn.seat].weights * (1 - pool.likelihoods(reply)[Choice.FOLD])
        stays, total = float(staying.sum()), 0.0
        if chance * min(stays, 1 - stays) < _NEGLIGIBLE:
            stays = round(stays)
        if stays > 0:
            narrowed = {**ranges, turn.seat: WeightedHands(pool.holes, normalised(staying))}
            total += stays * self._comes_back(situation.after(turn, Call(turn.seat)), narrowed, chance * stays)
        if stays < 1:
            folded = situation.after(turn, Fold(turn.seat))
            total += (1 - stays) * self._comes_back(folded, ranges, chance * (1 - stays))
        return total


def _at_showdown(view: SeatView, state: BettingState, ranges: dict[int, WeightedHands]) -> float:
    chips = 0.0
    for pot in (each for each in state.pots_after_rake() if view.seat in each.seats):
        rivals = sorted(set(pot.seats) - {view.seat}, key=lambda other: other != state.round.aggressor)
        chips += pot.amount * (odds_against(view, [ranges[other] for other in rivals]).equity if rivals else 1)
    return chips
