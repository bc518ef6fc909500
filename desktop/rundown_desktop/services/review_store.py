"""A review as the library's rows, and back."""

import msgspec

from rundown_bots.coach.verdicts import COACH_VERSION, Decision, Review
from rundown_engine.library import reviews
from rundown_engine.library.reviews import Mistake
from rundown_engine.library.store import RecordError, Store


def keep(store: Store, hand_id: int, review: Review | None) -> None:
    """None marks a hand that cannot be graded, so that it is not tried again. Only faults are kept in full."""
    mistakes = [
        Mistake(hand_id, each.place, each.advice.street, each.fault, each.loss_bb, msgspec.json.encode(each).decode())
        for each in (review.decisions if review else ())
        if each.fault
    ]
    worst = None if review is None else review.worst.severity if review.worst else 0
    reviews.put(store, hand_id, COACH_VERSION, worst, mistakes)


def decision_of(mistake: Mistake) -> Decision:
    try:
        return msgspec.json.decode(mistake.body, type=Decision)
    except (msgspec.DecodeError, TypeError) as error:
        raise RecordError(f"The review of hand {mistake.hand_id} is damaged: {error}.") from error
