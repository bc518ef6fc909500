"""KingsClub. A call is the player's total for the street, and the summary gives everyone's result."""

import re
from collections.abc import Iterable, Iterator

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.hand_lines import CARDS, Grammar, HandLines, Line, cards_in
from rundown_engine.history.formats.hand_parts import Numbered, hand_parts, read_numbered
from rundown_engine.history.formats.site_text.money import amount
from rundown_engine.history.formats.text import Part
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import Tourney, origin_at_site
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.boards import streets_of
from rundown_engine.history.recorded.transcript import Bet, Deal, Transcript

SITE = "KingsClub"
_NUMBER = r"#(\d+):"
_AMOUNT = r"\d(?:[\d.,]*\d)?"
_SUM = f"(?P<amount>{_AMOUNT})(?:,? and is all[ -]in)?"
_HEADER = re.compile(rf"#(?P<number>\d{{1,40}}): (?P<game>.+) - (?P<small>{_AMOUNT})/(?P<big>{_AMOUNT}).*")
_TABLE = re.compile(r"Table '(?P<table>(?:T(?P<tourney>\d{1,20}) \[)?.*)'(?: Seat (?P<button>\d\d?) is the button)?")
_SUMMARY = re.compile(r"\*\*\* SUMMARY \*")
_RESULT = re.compile(rf"^Seat (?P<seat>\d\d?): .* \((?P<stack>{_AMOUNT})\)(?: [+-]{_AMOUNT})?$", re.MULTILINE)


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, signs.KINGSCLUB.start, _SUMMARY)


def read_part(text: str) -> HandRecord:
    return read_numbered(text, _NUMBER, _read)


def _read(lines: list[Numbered]) -> HandRecord:
    end = next((place for place, line in enumerate(lines) if _SUMMARY.match(line.text)), 0)
    if end < 3:
        raise InvalidInputError("it is cut off before its summary")
    transcript = _heading(*(line.text for line in lines[:3]))
    hand = HandLines(transcript, _GRAMMAR, amount, cards_in)
    hand.follow(lines[3:end])
    first = next((step for step in transcript.steps if isinstance(step, Bet | Deal)), None)
    if isinstance(first, Deal) and transcript.bets and any(post.kind.is_live for post in transcript.posts):
        raise InvalidInputError("it is a game with the flop dealt before any betting, which Rundown does not play")
    _read_summary(hand, "\n".join(line.text for line in lines[end:]))
    gaps.settle_blinds(transcript)
    return hand.record()


def _heading(first: str, second: str, third: str) -> Transcript:
    header, table = _HEADER.fullmatch(first), _TABLE.match(third)
    if header is None or table is None:
        raise InvalidInputError(f"its first lines are not as {SITE} writes them")
    game, limit = game_described(header["game"].replace("Big O", "5 Card Omaha Hi-Lo"))
    played_at, tourney = time_in(second), Tourney(table["tourney"]) if table["tourney"] else None
    origin = origin_at_site(SITE, header["number"], played_at, table["table"], "USD", tourney)
    stakes = amount(header["small"]), amount(header["big"])
    button = int(table["button"]) if table["button"] else None
    return Transcript(header["number"], game, limit, origin, *stakes, played_at=played_at, button=button)


def _read_summary(hand: HandLines, summary: str) -> None:
    """The lines of wins can leave out a side pot, so each win is worked out from the player's last stack."""
    transcript = hand.transcript
    stacks = {int(found["seat"]): amount(found["stack"]) for found in _RESULT.finditer(summary)}
    if " wins " not in summary:
        raise InvalidInputError("it is cut off in its summary")
    for number, name, start in transcript.seats:
        if number in stacks:
            hand.add_win(name, stacks[number] - start + gaps.put_in(transcript, name))
    if rake := re.search(rf"^Rake ({_AMOUNT})$", summary, re.MULTILINE):
        transcript.rake = amount(rake[1])
    transcript.wins_hold_uncalled = True


def _board(hand: HandLines, _: str, line: Line) -> None:
    """After an all-in only the river has a line. A second board has a dash for each card that it shares."""
    words, run = re.sub(r"[][]", " ", line["cards"]).split(), int(line["run"] or 1) - 1
    shared = words.count("-")
    board = hand.first_board[:shared] + hand.cards(" ".join(words[shared:]))
    dealt = {step.street for step in hand.transcript.steps if isinstance(step, Deal) and step.run == run}
    for street, cards, _run in streets_of(board):
        if street not in dealt and street + 2 > shared:
            hand.add_deal(street, cards, run)


_GRAMMAR = Grammar(
    ":? ",
    [
        ("folds", HandLines.fold),
        ("checks", HandLines.check),
        (f"(?:calls|bets|raises to) {_SUM}", HandLines.raise_to),
        (f"posts ante {_SUM}", HandLines.ante),
        (f"posts the small blind {_SUM}", HandLines.small_blind),
        (f"posts the big blind {_SUM}", HandLines.big_blind),
        (f"posts blind {_SUM}", HandLines.extra_post),
        (f"(?:posts )?straddles? {_SUM}", HandLines.straddle),
        (f"shows {CARDS}.*", HandLines.show),
    ],
    [
        (rf"Seat (?P<seat>\d\d?): (?P<name>.+) \((?P<amount>{_AMOUNT})\)", HandLines.seat),
        (r"\*\*\* (?:BOARD (?P<run>[1-3]) - )?(?:FLOP|TURN|RIVER) \*\*\*(?P<cards>.*)", _board),
        (r"\*\*\* .* \*\*\*", None),
        (f"Dealt to (?P<name>.+): {CARDS}", HandLines.dealt),
    ],
)
