"""A review as the library's rows, and back."""

import msgspec

from rundown_bots.coach.leaks import evidence
from rundown_bots.coach.scoring import accuracy_of, best_play
from rundown_bots.coach.verdicts import COACH_VERSION, GradedDecision, Review
from rundown_engine.library import reviews
from rundown_engine.library.records import RecordError
from rundown_engine.library.reviews import Mistake, StoredReview
from rundown_engine.library.search import Filter
from rundown_engine.library.store import Store


def keep(store: Store, hand_id: int, review: Review | None) -> None:
    """None marks a hand that cannot be graded, so that it is not tried again."""
    mistakes = [
        Mistake(hand_id, each.place, each.advice.street, each.fault, each.loss_bb, msgspec.json.encode(each).decode())
        for each in (review.decisions if review else ())
        if each.fault
    ]
    worst = None if review is None else review.worst.severity if review.worst else 0
    reviews.put(store, hand_id, COACH_VERSION, worst, mistakes, _leak_chances(store, hand_id, review), _whole(review))


def _whole(review: Review | None) -> StoredReview | None:
    if review is None:
        return None
    praise, body = best_play(review.decisions), msgspec.json.encode(review).decode()
    return StoredReview(review.is_final, *accuracy_of(review.decisions), praise.merit if praise else 0, body)


def stored_review(store: Store, hand_id: int) -> Review | None:
    """None for one that is yet to be made, or damaged: the coach can make it again."""
    body = reviews.body_of(store, hand_id, COACH_VERSION)
    try:
        return msgspec.json.decode(body, type=Review) if body else None
    except (msgspec.DecodeError, TypeError):
        return None


def _leak_chances(store: Store, hand_id: int, review: Review | None) -> list[evidence.Chance]:
    try:
        return list(evidence.chances_in(store.hand(hand_id).hand, review)) if review and review.decisions else []
    except RecordError:  # It has been damaged since it was reviewed.
        return []


def leak_findings(store: Store, wanted: Filter) -> list[evidence.Finding]:
    return evidence.findings(map(evidence.LeakTotals._make, reviews.leak_totals(store, wanted)))


def decision_of(mistake: Mistake) -> GradedDecision:
    try:
        return msgspec.json.decode(mistake.body, type=GradedDecision)
    except (msgspec.DecodeError, TypeError) as error:
        raise RecordError(f"The review of hand {mistake.hand_id} is damaged: {error}.") from error
