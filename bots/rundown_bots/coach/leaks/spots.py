"""Each graded decision in the terms that leaks are defined in."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from rundown_bots.coach.verdicts import GradedDecision, GradedOption, Review
from rundown_engine.betting import Round
from rundown_engine.betting_state import before_each_action
from rundown_engine.events import Street, Verb
from rundown_engine.hand import Hand

_LARGE_BET = 0.7
"""Of the pot."""


class PlayKind(Enum):
    FOLD = auto()
    STAY = auto()
    """Anything but a fold."""
    CALL = auto()
    """A call or a check."""
    BET = auto()
    """A bet or a raise."""
    LARGE_BET = auto()
    """Counted only where the player did bet, and could choose between a large size and a small one."""
    POOR_SPLIT = auto()


class LeakSpot(NamedTuple):
    decision: GradedDecision
    played: frozenset[PlayKind]
    balanced: dict[PlayKind, float]
    """How often the balanced strategy makes each play with these cards. One that was not on offer is left out."""
    street: Street | None = None
    """None for a SOHE split."""
    bets: int = 0
    """This round's bets and raises so far. A blind is neither."""
    has_entered: bool = False
    """Whether the player has called or raised before the flop."""
    had_the_lead: bool = False
    """Whether the player bet or raised last in the round before."""
    opponents: int = 0

    @property
    def equity(self) -> float:
        return self.decision.advice.equity

    @property
    def position(self) -> str:
        return self.decision.advice.position

    @property
    def is_first_in(self) -> bool:
        return self.decision.advice.is_first_in


def spots_in(hand: Hand, review: Review) -> Iterator[LeakSpot]:
    decisions = {decision.place: decision for decision in review.decisions}
    has_entered = False
    for place, state, event in before_each_action(hand.setup, hand.log):
        if decision := decisions.pop(place, None):
            yield LeakSpot(
                decision,
                *_plays(decision, state.round, review.seat),
                state.street,
                state.raises,
                has_entered,
                state.leader == review.seat,
                sum(state.round.live) - 1,
            )
        has_entered |= event.seat == review.seat and event.verb not in (Verb.FOLD, Verb.CHECK)
    for split in (each for each in decisions.values() if each.played.action == "split"):
        yield LeakSpot(split, frozenset([PlayKind.POOR_SPLIT] if split.fault else []), {PlayKind.POOR_SPLIT: 0})


def _plays(decision: GradedDecision, chips: Round, seat: int) -> tuple[frozenset[PlayKind], dict[PlayKind, float]]:
    options, pot_once_called = decision.advice.options, chips.pot + chips.price(seat)

    def plays_of(option: GradedOption) -> frozenset[PlayKind]:
        if option.action == "fold":
            return frozenset([PlayKind.FOLD])
        if option.to is None:
            return frozenset([PlayKind.STAY, PlayKind.CALL])
        is_large = option.to - chips.current_bet > _LARGE_BET * pot_once_called
        return frozenset(
            [PlayKind.STAY, PlayKind.BET, PlayKind.LARGE_BET] if is_large else [PlayKind.STAY, PlayKind.BET]
        )

    balanced: dict[PlayKind, float] = {}
    for option in options:
        for play in plays_of(option):
            balanced[play] = balanced.get(play, 0) + option.frequency
    played, large = plays_of(decision.played), balanced.pop(PlayKind.LARGE_BET, None)
    has_small_bet = any(plays_of(option) == {PlayKind.STAY, PlayKind.BET} for option in options)
    if PlayKind.BET in played and large is not None and has_small_bet and balanced[PlayKind.BET]:
        balanced[PlayKind.LARGE_BET] = large / balanced[PlayKind.BET]
    return played, balanced
