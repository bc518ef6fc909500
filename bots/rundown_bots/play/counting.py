"""Values that are counted from the cards, where the tables would only estimate them.

The tables are least sure in spots that training seldom met, and those are the largest pots. An option that leaves the
seat nothing more to decide needs no estimate: it is worth its share of the pots against those who stay.
"""

from rundown_bots.play.options import Option, favouring_the_best
from rundown_bots.play.range_odds import Hands, odds_against, rivals_ranges
from rundown_bots.strategy.history import History, Point
from rundown_bots.strategy.menu import Choice, menu_of
from rundown_bots.strategy.payouts import pots_after_rake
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


def with_counted_values(
    view: SeatView, history: History, point: Point, options: list[Option], pool_size: int
) -> list[Option]:
    """Where the call can be counted, so is an all-in raise. One that is clearly behind gives up its frequency."""
    if not view.to_call:
        return options
    fold, call, *raises = options
    call = counted(view, history, point, call, pool_size)
    if not call.is_counted:
        return options
    options = [fold, call, *[counted(view, history, point, each, pool_size) for each in raises]]
    sure = [fold, *[each for each in options if each.is_counted]]
    return favouring_the_best(options, sure, _CLOSE * point.state.winnable(view.seat))


def counted(view: SeatView, history: History, point: Point, option: Option, pool_size: int) -> Option:
    """A call or a raise. It stays as it is where the seat may have to decide again."""
    seat = view.seat
    action = Raise(seat, option.answer) if isinstance(option.answer, int) else Call(seat)
    situation = point.situation.after(point.menu.turn, action)
    after = situation.state
    is_all_in = after.most_to(seat) - after.round.bets[seat] <= _ALL_BUT_ALL_IN * after.round.pot
    if not is_all_in and (after.turn or after.street < Street.RIVER):
        return option
    pool = pool_for(history, pool_size)

    def comes_back(situation: Situation, ranges: dict[int, Hands], chance: float) -> float:
        turn = situation.state.turn
        if turn is None or turn.seat == seat:
            return _at_showdown(view, situation.state, ranges)
        reply = Point(situation, menu_of(situation.state, turn), point.boards)
        staying = ranges[turn.seat].weights * (1 - pool.likelihoods(reply)[Choice.FOLD])
        stays, total = float(staying.sum()), 0.0
        if chance * min(stays, 1 - stays) < _NEGLIGIBLE:
            stays = round(stays)
        if stays > 0:
            narrowed = {**ranges, turn.seat: Hands(pool.holes, normalised(staying))}
            total += stays * comes_back(situation.after(turn, Call(turn.seat)), narrowed, chance * stays)
        if stays < 1:
            total += (1 - stays) * comes_back(situation.after(turn, Fold(turn.seat)), ranges, chance * (1 - stays))
        return total

    paid = after.put_in[seat] - point.state.put_in[seat]
    return option._replace(
        chips=comes_back(situation, rivals_ranges(view, history, pool_size), 1) - paid, is_counted=True
    )


def _at_showdown(view: SeatView, state: BettingState, ranges: dict[int, Hands]) -> float:
    chips = 0.0
    for pot in (each for each in pots_after_rake(state) if view.seat in each.seats):
        rivals = sorted(set(pot.seats) - {view.seat}, key=lambda other: other != state.round.aggressor)
        chips += pot.amount * (odds_against(view, [ranges[other] for other in rivals]).equity if rivals else 1)
    return chips
