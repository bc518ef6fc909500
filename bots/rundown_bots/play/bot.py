"""The simulation bot: equity against read ranges, then pot odds and position."""

import numpy as np

from rundown_bots.odds.equity import equity
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.starting_hands import sensibly_arranged, top_fraction
from rundown_bots.play import tuning
from rundown_bots.play.ranges import calling_width, moves, opening_width, preflop_widths, read_ranges
from rundown_bots.play.splits import rank_splits
from rundown_bots.play.styles import STYLES, USUAL_STYLE
from rundown_engine.cards import Cards
from rundown_engine.games import GAMES, Limit
from rundown_engine.view import Answer, SeatView

# Most of a full table folds before the flop, so a split is chosen for a pot of three.
_LIKELY_OPPONENTS = 2


class Bot:
    """Has `act` and `split`, as a user's own bot does. It sees nothing but the view."""

    def __init__(self, style: str = USUAL_STYLE, seed: int | None = None) -> None:
        self.style = STYLES[style]
        self.rng = np.random.default_rng(seed)

    def act(self, view: SeatView) -> Answer:
        return self._after_the_flop(view) if view.board else self._before_the_flop(view)

    def split(self, view: SeatView) -> Cards:
        return rank_splits(view.hole, min(view.opponents, _LIKELY_OPPONENTS), int(self.rng.integers(1 << 63)))[0].holdem

    def _before_the_flop(self, view: SeatView) -> Answer:
        style = self.style
        top = float(top_fraction(GAMES[view.game], np.array([_playing_cards(view)], dtype=np.uint8))[0])
        widths, raised = preflop_widths(view)
        entered = [seat for seat in _opponents(view) if seat in widths]

        # 1. Nobody has raised: play by position and the hand's rank.
        if raised is None:
            width = opening_width(view, view.seat) * style.looseness
            raising = width * min(1, style.aggression) * (tuning.RAISE_OVER_LIMPERS if entered else 1)
            if top < raising and view.min_to:
                small = view.limit is Limit.NO and not entered
                return _sized(view, tuning.NO_LIMIT_OPEN_POT_FRACTION if small else 1)
            if top < width or not view.to_call:
                return "call"
            if _price(view) > tuning.CHEAP_PRICE and view.min_to:
                return "fold"

        # 2. Otherwise simulate against those who are in.
        entered = entered or _opponents(view)
        share = self._equity(view, entered)
        fair = 1 / (len(entered) + 1)
        if raised and view.min_to and top < raised * tuning.RERAISE_WIDTH * style.aggression and share > fair:
            return _sized(view, 1)
        playable = top < calling_width(view, view.seat) * style.looseness or view.seat in widths
        if not (playable or _price(view) <= tuning.CHEAP_PRICE or _is_last_decision(view)):
            return "fold"
        return self._call_or_fold(view, share, entered, behind=view.opponents - len(entered))

    def _after_the_flop(self, view: SeatView) -> Answer:
        opponents = _opponents(view)
        share = self._equity(view, opponents)
        in_position = _in_position(view, opponents)
        needed = (
            tuning.VALUE_BASE
            + tuning.VALUE_SHARE / (len(opponents) + 1)
            + tuning.RAISE_MARGIN * bool(view.to_call)
            - tuning.FIXED_LIMIT_DISCOUNT * (view.limit is Limit.FIXED)
            - tuning.POSITION_DISCOUNT * (in_position and not view.to_call)
            - tuning.BOLDNESS * (self.style.aggression - 1)
        )
        if view.min_to:
            # A check that traps needs somebody behind who could still bet.
            traps = not view.to_call and not in_position and self.rng.random() < tuning.SLOW_PLAY_CHANCE
            if (share > needed and not traps) or self.rng.random() < self._bluff_chance(view, share, needed):
                return _sized(view, 1 if view.to_call else float(self.rng.choice(tuning.BET_POT_FRACTIONS)))
        acted = {move.seat for move in moves(view) if move.board_size == len(view.board)}
        return self._call_or_fold(view, share, opponents, behind=len(set(opponents) - acted))

    def _bluff_chance(self, view: SeatView, share: float, needed: float) -> float:
        opponents = _opponents(view)
        if view.to_call or not all(view.stacks[seat] for seat in opponents):
            return 0  # An all-in player cannot be bluffed.
        if len(view.board) < 5 and share > needed * tuning.SEMI_BLUFF_EQUITY:
            chance = tuning.SEMI_BLUFF_CHANCE
        elif len(view.board) < 5 or share < tuning.HOPELESS_EQUITY:
            chance = tuning.BLUFF_CHANCE
        else:
            return 0  # On the river, a hand that may be best already takes its showdown.
        position = 1 if _in_position(view, opponents) else tuning.BLUFF_OUT_OF_POSITION
        return chance * position * self.style.bluffing / len(opponents) ** 2

    def _call_or_fold(self, view: SeatView, share: float, opponents: list[int], behind: int) -> Answer:
        realised = 1.0
        if not _is_last_decision(view):
            realised = tuning.REALISED_IN_POSITION if _in_position(view, opponents) else tuning.REALISED_OUT_OF_POSITION
        realised -= tuning.LOST_TO_EACH_PLAYER_BEHIND * behind
        return "call" if share * realised * self.style.stickiness >= _price(view) else "fold"

    def _equity(self, view: SeatView, seats: list[int]) -> float:
        ranges = read_ranges(view, seats, self.rng)
        holdings = (_playing_cards(view), *ranges[:3], *[None] * len(ranges[3:]))
        spot, seed = Spot(GAMES[view.game], holdings, view.board), int(self.rng.integers(1 << 63))
        return equity(spot, trials=tuning.EQUITY_DEALS, seed=seed, threads=1).players[0].equity


def _playing_cards(view: SeatView) -> Cards:
    """Where betting comes before arranging, the cards as the bot expects to split them."""
    if view.pair:
        return view.hole
    order = sensibly_arranged(GAMES[view.game], np.array([view.hole], dtype=np.intp))[0].tolist()
    return tuple(sorted(view.hole, key=order.index))


def _opponents(view: SeatView) -> list[int]:
    return [seat for seat, live in enumerate(view.live) if live and seat != view.seat]


def _in_position(view: SeatView, opponents: list[int]) -> bool:
    return all(seat < view.seat or not view.stacks[seat] for seat in opponents)


def _is_last_decision(view: SeatView) -> bool:
    no_chips_against = not any(view.stacks[seat] for seat in _opponents(view))
    return len(view.board) == 5 or view.to_call == view.stack or no_chips_against


def _price(view: SeatView) -> float:
    """The call as a share of the pot that it plays for: a short stack cannot win what it does not match."""
    matched = view.bets[view.seat] + view.to_call
    winnable = view.pot - sum(max(0, bet - matched) for bet in view.bets)
    return view.to_call / max(1, winnable + view.to_call)


def _sized(view: SeatView, pot_fraction: float) -> Answer:
    if view.min_to is None or view.max_to is None:
        return "call"
    to = view.pot_fraction_to(pot_fraction)
    if pot_fraction < 1:
        to -= to % max(1, view.big_blind // 2)  # People bet in round amounts.
    if to - view.bets[view.seat] > tuning.COMMITTED_STACK_FRACTION * view.stack:
        to = view.max_to
    return max(view.min_to, min(view.max_to, to))
