"""What the replayer says beside the table."""

from datetime import datetime

from rundown_desktop import figures
from rundown_desktop.amounts import Amounts
from rundown_desktop.screens.review.hands.shares import PotShare
from rundown_engine.history.decisions import BettingDecision
from rundown_engine.history.origin import RUNDOWN
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import SECOND_PERSON, without_ids

_LONGEST_NAME = 14


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def description(record: HandRecord) -> str:
    setup, origin = record.hand.setup, record.origin
    blinds = (record.small_blind, setup.big_blind)
    stakes = "-".join(figures.purse_text(record.value(blind), origin.purse) for blind in blinds)
    where = [f"{origin.site[:24]} #{record.id[:24]}"] if origin.site not in ("", RUNDOWN) else []
    if record.played_at:
        time = int(record.played_at.timestamp())
        where.append(f"{figures.day_text(time)} {datetime.fromtimestamp(time):%H:%M}")
    return "\n".join(filter(None, [f"{setup.title} · {stakes}", setup.kind_label, *where]))


def share_text(name: str, share: PotShare | None) -> str:
    whose = "Your" if name == SECOND_PERSON else f"{_short(name)}’s"
    if share is None:
        return f"{whose} share of the pot"
    against = f" against {figures.counted(share.unseen, 'random hand')}" if share.unseen else ""
    return f"{whose} share of the pot: {share.value:.0%}{against}"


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
