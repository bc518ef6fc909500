"""A whole hand, one seat's decision after another."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from decimal import Decimal
from threading import Lock

from rundown_bots.coach.advice import advise, advise_split
from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.grading import fault_of, grade_of
from rundown_bots.coach.moments import Moment, moments
from rundown_bots.coach.verdicts import Advice, GradedDecision, Review
from rundown_bots.play.resolving import step_of
from rundown_bots.prize_pool import PrizePool
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import UNKNOWN
from rundown_engine.errors import check_whole_number
from rundown_engine.events import Arranged, Raked
from rundown_engine.hand_setup import RAKE_CAP_IN_BIG_BLINDS, Rake
from rundown_engine.history.record import HandRecord

_one_long_solve = Lock()
"""Long solves run one at a time, to limit memory: the replayer and the background review may both ask for one."""


def review(
    record: HandRecord,
    seat: int | None = None,
    seed: int = 0,
    depth: Depth = Depth.FINAL,
    *,
    grades_time_outs: bool = False,
) -> Review:
    """Grade the hero's decisions, or the given seat's. Each grade uses only what the seat could see at the time."""
    seat = record.hero if seat is None else seat
    if seat is None:
        return Review(0, message="This hand has no player of its own. Choose whose play to review.")
    hand = record.hand
    check_whole_number("a seat of this hand", seat, 0, len(hand.holes) - 1)
    if not hand.holes[seat] or UNKNOWN in hand.holes[seat] + hand.middle.chosen[seat]:
        return Review(seat, message=f"The cards of {record.names[seat]} are not known, so there is nothing to grade.")
    chosen = [moment for moment in moments_of(record, seat) if moment.was_chosen or grades_time_outs]
    found = [moment for moment in chosen if UNKNOWN not in moment.view.board and moment.view.opponents]
    prizes, left_out = prizes_of(record), left_out_of(record)
    return Review(
        seat,
        tuple(judge(moment, seed, record.habits, prizes=prizes, depth=depth, left_out=left_out) for moment in found),
        "" if found else "No decision was made in this seat.",
        is_final=bool(depth) or not found or not (prizes or found[-1].view.board),
    )


def moments_of(record: HandRecord, seat: int) -> list[Moment]:
    found = list(moments(record.hand, seat, record.as_recorded.cap if record.as_recorded else 0))
    if rake := _sites_rake(record):
        setup = replace(record.hand.setup, rake=rake)
        return [moment._replace(view=replace(moment.view, setup=setup)) for moment in found]
    return found


def _sites_rake(record: HandRecord) -> Rake | None:
    """A site gives only what it took from this pot. That share is taken for its rate, up to a usual cap."""
    hand = record.hand
    taken = sum([sum(event.by_pot) for event in hand.log if isinstance(event, Raked)])
    pot = BettingState.after_events(hand.setup, hand.log).round.pot if taken else 0
    if hand.setup.rake or not 0 < taken < pot:
        return None
    return Rake(Decimal(100 * taken) / pot, max(taken, RAKE_CAP_IN_BIG_BLINDS * hand.setup.big_blind))


def prizes_of(record: HandRecord) -> PrizePool | None:
    return PrizePool(*record.prize_pool) if record.prize_pool else None


def left_out_of(record: HandRecord) -> tuple[str, ...]:
    """What the values should count, and the record does not give."""
    if record.origin.tourney and not record.prize_pool:
        return ("Prizes are not counted: the hand does not give them.",)
    return ()


def judge(
    moment: Moment,
    seed: int = 0,
    habits: Sequence[str] = (),
    *,
    prizes: PrizePool | None = None,
    depth: Depth = Depth.FINAL,
    left_out: tuple[str, ...] = (),
) -> GradedDecision:
    place, view, event = moment
    if isinstance(event, Arranged):
        advice = advise_split(view, seed, event.cards)
    else:
        step = step_of(event)
        with _one_long_solve if depth and view.board else nullcontext():
            advice = advise(
                view, seed, "call" if step == "check" else step, habits, prizes=prizes, depth=depth, left_out=left_out
            )
    return graded(place, advice)


def graded(place: int, advice: Advice) -> GradedDecision:
    """Of the option that is marked as played."""
    played = next(option for option in advice.options if option.played)
    grade = grade_of(advice, played)
    fault = fault_of(advice, played) if grade.is_fault else None
    return GradedDecision(place, advice, advice.best.ev_bb - played.ev_bb, grade, fault)
