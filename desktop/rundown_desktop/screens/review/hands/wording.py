"""What the replayer says beside the table."""

from collections import Counter
from collections.abc import Sequence

from rundown_bots.coach.verdicts import Grade, GradedDecision, Review
from rundown_desktop import figures
from rundown_desktop.amounts import Amounts
from rundown_desktop.coach.words import action_in_past_tense, size_of
from rundown_desktop.felt.frame import Frame
from rundown_engine.cards import UNKNOWN
from rundown_engine.draws import describe
from rundown_engine.history.decisions import BettingDecision
from rundown_engine.history.origin import RUNDOWN
from rundown_engine.history.record import HandRecord
from rundown_engine.library import marks
from rundown_engine.naming import listed, without_ids

_LONGEST_NAME = 14
_OWN_TAGS = {marks.HINTED: "Played with the coach’s advice on screen", marks.CAREER: "A career hand"}
_GRADE_NAMES = {
    Grade.INACCURACY: ("inaccuracy", "inaccuracies"),
    Grade.MISTAKE: ("mistake", "mistakes"),
    Grade.BLUNDER: ("blunder", "blunders"),
}


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def description(record: HandRecord) -> str:
    setup, origin = record.hand.setup, record.origin
    blinds = (record.small_blind, setup.big_blind)
    stakes = "-".join(figures.purse_text(record.value(blind), origin.purse) for blind in blinds)
    where = [f"{origin.site[:24]} #{record.id[:24]}"] if origin.site not in ("", RUNDOWN) else []
    if record.played_at:
        where.append(figures.moment_text(int(record.played_at.timestamp())))
    return " · ".join(filter(None, [f"{setup.title} · {stakes}", setup.kind_label, *where]))


def tags_text(tags: Sequence[str]) -> list[str]:
    """The app's own tags are told in words."""
    others = [tag for tag in tags if tag not in _OWN_TAGS]
    return [*(_OWN_TAGS[tag] for tag in tags if tag in _OWN_TAGS), *([f"Tagged: {', '.join(others)}"] * bool(others))]


def summary(review: Review | None, *, is_sharpening: bool) -> tuple[str, str]:
    """A heading on the whole hand, and a line below it."""
    if review is None:
        return "Reviewing…", "The coach is looking at each decision."
    if not review.decisions:
        return "Nothing to grade", review.message
    grades = Counter(decision.grade for decision in review.decisions if decision.grade.is_fault)
    worst_first = sorted(grades, key=lambda grade: -grade.severity)
    found = listed(
        [f"{grades[grade]} {_GRADE_NAMES[grade][grades[grade] > 1]}" for grade in worst_first] or ["Well played"]
    )
    if is_sharpening:
        return found, "First look. Solving it now…"
    return found, "M goes to the next one." if grades else "The coach found no mistake in this hand."


def first_try(decision: GradedDecision, amounts: Amounts) -> str:
    cost = size_of(decision.loss_bb, amounts)
    return f"In the hand you {action_in_past_tense(decision.played, amounts)}, which cost about {cost}."


def really_held(record: HandRecord, seat: int, frame: Frame) -> list[str]:
    """Shown apart from the grade, which did not use it."""
    lines = []
    for other, name in enumerate(frame.names):
        hole = record.hand.playing_cards(other)
        if other != seat and frame.seats[frame.chairs[other]].in_hand and hole and UNKNOWN not in hole:
            lines.append(f"{name}: {describe(frame.game, hole, frame.board)}")
    return ["Really held, unknown to the grade:", *lines] if lines else []


def pot_odds_text(name: str, decision: BettingDecision, amounts: Amounts) -> str:
    call, pot = decision.call, decision.winnable
    if not call:
        return ""
    odds = f"{pot / call:.1f} to 1, or {call / (pot + call):.0%} needed"
    return f"{_short(name)}: {amounts.text(call)} to win {amounts.text(pot)} is {odds}"


def afterword(record: HandRecord) -> list[str]:
    """The site's own remarks, and where the file's result is not the one that our rules give."""
    lines = list(record.as_recorded.remarks if record.as_recorded else ())
    for name, net, computed in zip(without_ids(record.names), record.nets, record.computed_nets, strict=True):
        if net != computed:
            recorded, ours = (figures.purse_text(each, record.origin.purse, signed=True) for each in (net, computed))
            by_our_rules = f", {ours} by Rundown’s rules" if record.hand.finished else ""
            lines.append(f"{name}: {recorded} as recorded{by_our_rules}")
    return lines
