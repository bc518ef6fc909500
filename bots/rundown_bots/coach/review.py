"""A whole hand, one seat's decision after another."""

from collections.abc import Sequence

from rundown_bots.coach.advice import advise, advise_split
from rundown_bots.coach.grading import fault_of, grade_of
from rundown_bots.coach.moments import Moment, moments
from rundown_bots.coach.verdicts import Decision, Review
from rundown_engine.cards import UNKNOWN
from rundown_engine.events import Arranged, Verb
from rundown_engine.history.record import HandRecord
from rundown_engine.view import Answer


def review(record: HandRecord, seat: int | None = None, seed: int = 0) -> Review:
    """Of the hero, unless a seat is given. Nothing that the seat could not yet see changes a word of it."""
    seat = record.hero if seat is None else seat
    if seat is None:
        return Review(0, message="This hand has no player of its own. Choose whose play to review.")
    hand = record.hand
    if not hand.holes[seat] or UNKNOWN in hand.holes[seat] + hand.middle.pairs[seat]:
        return Review(seat, message=f"The cards of {record.names[seat]} are not known, so there is nothing to grade.")
    found = [
        moment for moment in moments_of(record, seat) if UNKNOWN not in moment.view.board and moment.view.opponents
    ]
    return Review(
        seat,
        tuple(judge(moment, seed, record.habits) for moment in found),
        "" if found else "There was no decision to make.",
    )


def moments_of(record: HandRecord, seat: int) -> list[Moment]:
    return list(moments(record.hand, seat, record.as_recorded.cap if record.as_recorded else 0))


def judge(moment: Moment, seed: int = 0, habits: Sequence[str] = ()) -> Decision:
    place, view, event = moment
    if isinstance(event, Arranged):
        advice = advise_split(view, seed, event.pair)
    else:
        answer: Answer = (
            "fold" if event.verb is Verb.FOLD else "call" if event.verb in (Verb.CHECK, Verb.CALL) else event.to
        )
        advice = advise(view, seed, answer, habits)
    played = next(option for option in advice.options if option.played)
    grade = grade_of(advice, played)
    return Decision(
        place, advice, advice.best.ev_bb - played.ev_bb, grade, fault_of(advice, played) if grade.is_fault else None
    )
