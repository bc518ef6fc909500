"""The coach's look at a career hand, for the rating, and at a duplicate match, for its verdict."""

from collections.abc import Iterable
from math import sqrt

from rundown_bots.career.matches import BIG_BLIND
from rundown_bots.career.progress import UnratedHand
from rundown_bots.coach.grading import pot_of
from rundown_bots.coach.verdicts import GradedDecision, Review
from rundown_engine.history.record import HandRecord
from rundown_engine.table.saved_hand import hand_from


def error_of(decision: GradedDecision) -> float:
    """From 0 for a sound play to 1 for one that loses the pot's worth or more.

    The square root keeps one huge pot from outweighing a hundred hands, as it does in a win rate.
    """
    return sqrt(min(1, decision.loss_bb / pot_of(decision.advice))) if decision.grade.is_fault else 0


def errors_in(unrated: UnratedHand) -> tuple[float, ...]:
    return tuple(map(error_of, _review(unrated.text, unrated.seat, unrated.habits).decisions))


def costs_of(texts: Iterable[str], seat: int) -> tuple[int, ...]:
    """In chips, what the seat's faults cost in each of these plays of a duplicate hand."""
    return tuple(round(_review(text, seat).loss_bb * BIG_BLIND) for text in texts)


def _review(text: str, seat: int, habits: tuple[str, ...] = ()) -> Review:
    from rundown_bots.coach.balanced import Depth  # numpy loads on the thread that first needs it.
    from rundown_bots.coach.review import review

    hand = hand_from(text)
    seats = tuple(range(len(hand.holes)))
    record = HandRecord("1", hand, hand.setup.positions, seats, len(seats), seat, habits=habits)
    # Else letting the clock run out would be a way around every hard decision.
    return review(record, depth=Depth.FIRST_LOOK, grades_time_outs=True)
