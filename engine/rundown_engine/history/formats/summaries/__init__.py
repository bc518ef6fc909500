"""Tournament summaries: the files in which a site tells what a tournament cost the player, and what it paid."""

from rundown_engine.errors import RundownError
from rundown_engine.history.formats.date_order import with_day_first
from rundown_engine.history.formats.hand_parts import named, plain_lines
from rundown_engine.history.formats.summaries import standings, winamax
from rundown_engine.history.tournament_summary import TournamentSummary

# The library stores these names.
SUMMARY_FORMATS = {"summary": standings, "winamax summary": winamax}


def read_summary(format_name: str, text: str, player: str = "") -> TournamentSummary:
    """`player` is the user's name in that tournament, for a summary that lists everyone and does not say."""
    lines = [line.text for line in plain_lines(with_day_first(text), longest=len(text))]
    reader = SUMMARY_FORMATS[format_name]
    try:
        summary: TournamentSummary = reader.read("\n".join(lines), player)
    except RundownError as error:
        raise named(error, text, reader.NUMBER, "tournament") from error
    return summary
