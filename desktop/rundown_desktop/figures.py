"""The library's figures in words, for the screens and the command line alike."""

from datetime import datetime
from decimal import Decimal
from math import ceil
from typing import TYPE_CHECKING

from rundown_desktop.amounts import money_text, sign_of
from rundown_engine.games import GAMES
from rundown_engine.history.origin import PLAY_CHIPS, RUNDOWN, TOURNAMENT_CHIPS
from rundown_engine.library.stats import HandTotals, Rate, Scope
from rundown_engine.library.tournaments import TournamentEntry
from rundown_engine.naming import ordinal

if TYPE_CHECKING:
    from rundown_engine.library.exporting import ExportReport
    from rundown_engine.library.figure_counts import BesideBalanced
    from rundown_engine.library.importing import ImportReport, WhoseCards

NOTHING = "–"
BALANCED_SOURCE = (
    "Balanced is how often the coach would do it with your cards, in those of your hands that it has reviewed."
)
_BALANCED_FOR_OTHERS = (
    "Their cards are mostly hidden, so balanced is from your own reviewed hands, weighted to their spots."
)
TOURNAMENT_HEADINGS = ("Date", "Source", "Game", "Place", "Cost", "Won", "Net")


def counted(count: int, thing: str = "hand") -> str:
    return f"{count:,} {thing}" + ("" if count == 1 else "s")


def import_notes(report: "ImportReport") -> list[str]:
    """Sentences on what the counts of new, known and skipped hands do not tell."""
    notes = []
    if report.summaries:
        notes.append(f"{_summaries(report.summaries)} came in. Buy-ins and prizes count in your tournament results.")
    if report.known_summaries:
        notes.append(f"{_summaries(report.known_summaries)} told nothing new.")
    if report.repeats:
        notes.append(f"The files repeated {counted(report.repeats)}.")
    if report.rake_worked_out:
        sites = ", ".join(report.rake_worked_out)
        notes.append(f"Where the files state no rake ({sites}), it is worked out as what the wins leave of the pot.")
    return notes


def _summaries(count: int) -> str:
    return "1 tournament summary" if count == 1 else f"{count:,} tournament summaries"


def question_text(question: "WhoseCards") -> str:
    return f"{question.file} does not say whose cards it shows, so it gave {counted(question.hands)} without them."


def export_notes(report: "ExportReport") -> list[str]:
    return [
        f"The format could not hold the name {old!r}, which is written {new!r}." for old, new in report.renamed.items()
    ]


def hand_name(hand_id: int, number: str, source: str) -> str:
    """A hand that was played here has the number that the table gave it. A site's numbers are too long to read."""
    return f"Hand {number[:12] if source == RUNDOWN else hand_id}"


def game_label(name: str) -> str:
    return GAMES[name].label if name in GAMES else name


def purse_label(purse: str) -> str:
    return {PLAY_CHIPS: "Play chips", TOURNAMENT_CHIPS: "Tournament chips"}.get(purse, purse)


def currency_of(purse: str) -> str:
    return "" if purse in (PLAY_CHIPS, TOURNAMENT_CHIPS) else purse


def purse_text(value: Decimal, purse: str, *, signed: bool = False) -> str:
    return (sign_of(value) if signed else "") + money_text(abs(value), currency_of(purse))


def stakes_label(stakes: str, purse: str) -> str:
    return "-".join(purse_text(Decimal(blind), purse) for blind in stakes.split("-"))


def day_text(timestamp: int | None) -> str:
    if timestamp is None:
        return "Undated"
    try:
        day = datetime.fromtimestamp(timestamp)
    except (ValueError, OverflowError, OSError):  # Only a damaged row is so far from today.
        return "Undated"
    return f"{day.day} {day:%b %Y}"


def moment_text(timestamp: int | None) -> str:
    """The day, and the time of it."""
    day = day_text(timestamp)
    return day if timestamp is None or day == day_text(None) else f"{day} {datetime.fromtimestamp(timestamp):%H:%M}"


def signed(number: float | None) -> str:
    return NOTHING if number is None else f"{sign_of(round(number, 1))}{abs(number):,.1f}"


def win_rate_text(tally: HandTotals) -> str:
    spread = "" if tally.interval is None else f" ± {tally.interval:,.0f}"
    return signed(tally.per_100(tally.net_bb)) + spread


def percent_text(rate: Rate) -> str:
    return NOTHING if rate.percent is None else f"{rate.percent:.0f}%"


def balanced_source(scope: Scope) -> str:
    return BALANCED_SOURCE if scope.is_own else _BALANCED_FOR_OTHERS


def balanced_text(comparison: "BesideBalanced") -> str:
    return f"{comparison.balanced:.0f}%" if comparison.is_telling else NOTHING


def comparison_text(comparison: "BesideBalanced") -> str:
    if not comparison.is_telling:
        return "The coach has reviewed too few of your hands in these spots for a balanced figure."
    both = f"balanced play is {balanced_text(comparison)} and yours was {percent_text(comparison.played)}"
    return f"In your {comparison.played.could:,} chances that the coach has reviewed, {both}."


def verdict(tally: HandTotals) -> str:
    """A sentence on whether the win rate could be luck."""
    rate, spread = tally.per_100(tally.net_bb), tally.interval
    if rate is None or spread is None:
        return "Too few hands to say anything about the true win rate."
    span = f"The true win rate probably lies between {signed(rate - spread)} and {signed(rate + spread)} bb/100 (95%)"
    if abs(rate) <= spread:
        return f"{span}: so far, luck alone could explain this result."
    return f"{span}: that is {'winning' if rate > 0 else 'losing'} play, beyond the usual swings."


def place_text(entry: TournamentEntry) -> str:
    """Such as `6th of 9`. Empty where the place is not known."""
    entrants = f" of {entry.entrants}" if entry.entrants else ""
    return "" if entry.place is None else ordinal(entry.place) + entrants


def entry_cells(entry: TournamentEntry) -> tuple[str, ...]:
    return (
        day_text(entry.played_at),
        entry.source,
        game_label(entry.game),
        place_text(entry) or NOTHING,
        NOTHING if entry.cost is None else purse_text(entry.cost, entry.purse),
        purse_text(entry.won, entry.purse) if entry.won or (entry.place and entry.won is not None) else NOTHING,
        NOTHING if entry.net is None else purse_text(entry.net, entry.purse, signed=True),
    )


def tournament_totals(entries: list[TournamentEntry]) -> list[str]:
    """A line for each purse, over the tournaments whose cost and finish are known."""
    lines = []
    for purse in dict.fromkeys(entry.purse for entry in entries if entry.net is not None):
        known = [entry for entry in entries if entry.purse == purse and entry.net is not None]
        cost = sum((entry.cost for entry in known if entry.cost), Decimal(0))
        net = sum((entry.won for entry in known if entry.won), Decimal(0)) - cost
        gain = f", a return of {signed(float(100 * net / cost))}%" if cost else ""
        paid = sum(bool(entry.won) for entry in known)
        result = purse_text(net, purse, signed=True)
        lines.append(f"{purse_label(purse)}: {len(known):,} finished, {paid:,} paid, net {result}{gain}")
    return lines


def wait_text(seconds: float) -> str:
    minutes = max(1, ceil(seconds / 60))
    if minutes < 60:
        return counted(minutes, "minute")
    hours = round(minutes / 60)
    return counted(hours, "hour") if hours < 24 else counted(round(hours / 24), "day")
