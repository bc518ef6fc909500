"""The coach's look at a career hand, for the rating."""

from rundown_bots.career.progress import UnratedHand
from rundown_bots.career.rating import error_of
from rundown_engine.history.record import HandRecord
from rundown_engine.table.saved_hand import hand_from


def errors_in(unrated: UnratedHand) -> tuple[float, ...]:
    from rundown_bots.coach.balanced import Depth  # numpy loads on the thread that first needs it.
    from rundown_bots.coach.review import review

    hand = hand_from(unrated.text)
    seats = tuple(range(len(hand.holes)))
    record = HandRecord("1", hand, hand.setup.positions, seats, len(seats), unrated.seat, habits=unrated.habits)
    return tuple(map(error_of, review(record, depth=Depth.FIRST_LOOK).decisions))
