"""Finding the hands in a site's text, and reading each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Limit
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.hand_parts import Numbered, hand_parts, read_numbered
from rundown_engine.history.formats.site_text.body import PokerStarsLines
from rundown_engine.history.formats.site_text.header import read_header, site_in
from rundown_engine.history.formats.site_text.summary import board_line, read_summary
from rundown_engine.history.formats.text import Part
from rundown_engine.history.origin import ARENA_TABLE, COINPOKER, GGPOKER, POKERSTARS, from_arena
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.transcript import Transcript

SIGN = signs.POKERSTARS.regex
_START = re.compile(rf'said, "[^\n]{{0,1000}}"[ \t]*$|^Subject:.*|(?P<start>{SIGN.pattern})', re.MULTILINE)
_SUMMARY = re.compile(r"\*\*\* ?SUMMARY ?\*\*\*(?![^\n]*\")", re.IGNORECASE)
_NUMBER = r"(?i)\A[^\n#]*(?:Hand|Game) ?#([\w-]{1,40}):"


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, _START, _SUMMARY)


def read_part(text: str) -> HandRecord:
    try:
        return read_numbered(text, _NUMBER, read_lines)
    except InvalidInputError as error:
        site = site_in(text.lstrip("> \t\n"))
        if not text or site in (POKERSTARS, GGPOKER, COINPOKER):
            raise
        raise InvalidInputError(f"{error} (from {site}, read as PokerStars text)") from error


def read_lines(lines: list[Numbered], *, is_translated: bool = False) -> HandRecord:
    texts = [line.text for line in lines]
    end = next((place for place, text in enumerate(texts) if _SUMMARY.match(text)), None)
    transcript = read_header(texts[0])
    if any(text.strip("* ").lower() in ("hand cancelled", "hand canceled") for text in texts):
        raise InvalidInputError("it was cancelled")
    if end is None:
        raise InvalidInputError("it is cut off before its summary")
    body = PokerStarsLines(transcript)
    body.knows_its_phrases = not is_translated
    if board := board_line(texts[end + 1 :]):
        body.whole_board = body.cards(board["cards"])
    body.read(lines[1:end])
    read_summary(body, texts[end + 1 :])
    if transcript.origin.table.startswith(ARENA_TABLE):
        transcript.origin = from_arena(transcript.origin)
    transcript.hides_cash_outs = transcript.origin.site == COINPOKER and transcript.total_pot is not None
    return body.record(partial(_other_readings, body))


def _other_readings(body: PokerStarsLines, transcript: Transcript) -> Iterator[Transcript]:
    if not transcript.wins_hold_drop:
        yield replace(transcript, wins_hold_drop=True)
    for kind in filter(transcript.fees.get, transcript.fees):  # GGPoker lists a tax that does not come out of the pot.
        yield replace(transcript, fees={other: fee for other, fee in transcript.fees.items() if other != kind})
    if body.auto_blinds:
        yield gaps.with_raises_on_top_of(transcript, body.auto_blinds)
    yield gaps.with_calls_repriced(transcript)
    if transcript.origin.tourney and transcript.limit is not Limit.FIXED:  # Some skins never update the level.
        as_posted = replace(transcript)
        gaps.settle_blinds(as_posted)
        yield as_posted
    if body.all_in:
        yield gaps.with_stacks_as_played(transcript, body.all_in)
