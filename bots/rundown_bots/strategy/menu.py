"""The actions that the strategy chooses among, and which of them a real bet counts as."""

from enum import IntEnum
from typing import NamedTuple

from rundown_engine.actions import BettingAction, Call, Fold, Raise
from rundown_engine.betting import Turn
from rundown_engine.betting_state import BettingState
from rundown_engine.games import Limit


class Choice(IntEnum):
    FOLD = 0
    CALL = 1
    """A check where that is free."""
    SMALL = 2
    MEDIUM = 3
    POT = 4
    """Or the most that can be bet, where that is less."""
    OVERBET = 5
    ALL_IN = 6
    """Only where that is more than the pot."""


POT_FRACTIONS = {Choice.SMALL: 0.3, Choice.MEDIUM: 0.6, Choice.POT: 1.0, Choice.OVERBET: 1.75}
LARGEST_FRACTIONS = {Choice.SMALL: 0.43, Choice.MEDIUM: 0.8, Choice.POT: 1.3, Choice.OVERBET: 3.0}
"""Up to which size a real bet counts as each."""
_CLEARLY_SMALLER = 0.75
_LARGEST_SHOVE = 10
"""In pots, before the flop: first in, that is 25 big blinds."""
_DEEP = 40
"""In big blinds."""


class Menu(NamedTuple):
    turn: Turn
    current_bet: int
    pot_once_called: int
    amounts: dict[Choice, int]
    """The bets and raises that are open, smallest first."""
    possible: tuple[bool, ...]
    """By choice. Each of these has a value."""
    played: tuple[bool, ...]
    """By choice. The strategy never makes the others, such as a limp first in, but it knows how to answer them."""

    def action(self, choice: int) -> BettingAction:
        seat = self.turn.seat
        return (
            Raise(seat, self.amounts[Choice(choice)]) if choice > Choice.CALL else Call(seat) if choice else Fold(seat)
        )

    def pot_fraction(self, to: int) -> float:
        return (to - self.current_bet) / self.pot_once_called

    def choice_of_raise(self, to: int) -> Choice:
        """For a raise that a site allowed and the rules would not, this is the call."""
        if not self.amounts:
            return Choice.CALL
        fraction = self.pot_fraction(to)
        sizes = {choice: max(self.pot_fraction(amount), 1e-3) for choice, amount in self.amounts.items()}
        return min(sizes, key=lambda choice: max(sizes[choice] / max(fraction, 1e-3), fraction / sizes[choice]))


def menu_of(state: BettingState, turn: Turn) -> Menu:
    chips = state.round
    current, pot = chips.current_bet, max(1, chips.pot + turn.call)
    amounts: dict[Choice, int] = {}
    if turn.min_to is not None and turn.max_to is not None:
        most = max(turn.min_to, min(turn.max_to, state.most_to(turn.seat)))
        for choice, fraction in POT_FRACTIONS.items():
            to = max(turn.min_to, current + round(fraction * pot))
            if to - current < _CLEARLY_SMALLER * (most - current) and to - current <= LARGEST_FRACTIONS[choice] * pot:
                amounts[choice] = to
        is_over_the_pot = most - current > LARGEST_FRACTIONS[Choice.POT] * pot and chips.limit is Limit.NO
        amounts[Choice.ALL_IN if is_over_the_pot else Choice.POT] = most
    possible = [turn.call > 0, True, *[choice in amounts for choice in _RAISES]]
    played = possible.copy()
    if not state.street:
        played[Choice.SMALL] = played[Choice.OVERBET] = False
        played[Choice.MEDIUM] &= chips.limit is Limit.NO
        played[Choice.ALL_IN] &= amounts.get(Choice.ALL_IN, 0) <= _LARGEST_SHOVE * pot
        if turn.call and not state.raises and _never_limps(state, turn.seat):
            played[Choice.CALL] = not amounts
    return Menu(turn, current, pot, amounts, tuple(possible), tuple(played))


_RAISES = tuple(Choice)[Choice.SMALL :]


def _never_limps(state: BettingState, seat: int) -> bool:
    chips, setup = state.round, state.setup
    if len(chips.live) == 2 and setup.game.hole_size == 2 and chips.limit is Limit.NO:
        # Self-play would limp four hands in five here, which keeps the pots small and an opponent's mistakes cheap.
        return state.most_to(seat) >= _DEEP * setup.big_blind
    has_limper = any(live and acted_at > 0 for live, acted_at in zip(chips.live, chips.acted_at, strict=True))
    return not chips.bets[seat] and not has_limper
