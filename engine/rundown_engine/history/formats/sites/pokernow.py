"""One hand of a PokerNow log. Every amount is the player's total for the street, and no rake is taken."""

import csv
import re
from dataclasses import replace
from decimal import Decimal

from rundown_engine.errors import InvalidInputError, RundownError
from rundown_engine.events import Forced, Street
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.hand_lines import Grammar, HandLines, Line, run_in
from rundown_engine.history.formats.hand_parts import NO_FIRST_LINE, Numbered, named
from rundown_engine.history.formats.site_text.money import amount
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import key_of, origin_at_site
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.seating import MOST_CHAIRS
from rundown_engine.history.recorded.transcript import ZERO, Reveal, Transcript

SITE = "PokerNow"
# Notes below a hand's own rows tell what only the rest of its log could. The library stores them with it.
NOTE = "# Rundown: "
STAKES_NOTE = f"{NOTE}the blinds before were "
CANDIDATES_NOTE = f"{NOTE}the log is of one of "
OWNER_NOTE = f"{NOTE}the log is of the player "

NEW_ID = re.compile(r"changed the ID from ([\w-]+) to ([\w-]+)")
_NUMBER = r"-- (?:start|end)ing hand #(\d+)"
_START = re.compile(
    r"-- starting hand #(?P<number>\d{1,9})(?: \(id: (?P<id>\w+)\))?(?P<game>.*?)"
    r'\((?:dealer: "(?P<dealer>.*)"|dead button)\) --'
)
_SUM = r"(?P<amount>\d(?:[\d.,]*\d)?)"
_ALL_IN = r"(?: and go(?:es)? all in)?"
_CARDS = r"(?P<cards>(?:(?:10|[2-9TJQKA])\W?[♣♦♥♠cdhs]\ufe0f?(?:, ?)?)+)"


class _PokerNowLines(HandLines):
    own_cards = ""

    def stacks(self, _: str, line: Line) -> None:
        """Logs from before July 2020 give no seats."""
        seats = re.findall(r'(?:#(\d\d?) )?"(.*? @ [\w-]+)" \(([\d.,]+)\)(?: \| |$)', line["stacks"])
        for place, (number, name, stack) in enumerate(seats, 1):
            self.add_seat(int(number or place), name, amount(stack))

    def own(self, _: str, line: Line) -> None:
        self.own_cards = line["cards"]

    def blind(self, name: str, line: Line) -> None:
        kind = {"small blind": Forced.SMALL_BLIND, "straddle": Forced.STRADDLE}.get(line["kind"], Forced.BIG_BLIND)
        chips = amount(line["amount"]) - gaps.live_posts(self.transcript, name)
        if chips > 0:
            self.add_post(name, kind, chips)

    def board(self, _: str, line: Line) -> None:
        self.add_deal(Street[line["street"].upper()], self.cards(re.sub(r"[][]", "", line["cards"])), run_in(line) or 0)

    def bounty(self, name: str, line: Line) -> None:
        self.add_side_payment(name, -amount(line["amount"]), line["reason"])
        self.add_side_payment(line["winner"], amount(line["amount"]), line["reason"])

    def old_win(self, name: str, line: Line) -> None:
        self.win(name, line)
        if line["cards"]:
            self.show(name, line)

    def show(self, name: str, line: Line) -> None:
        """A player may turn their cards up one at a time."""
        told = [step.cards for step in self.transcript.steps if isinstance(step, Reveal) and step.name == name]
        cards = dict.fromkeys((*(told[-1] if told else ()), *self.cards(line["cards"])))
        self.transcript.steps.append(Reveal(name, tuple(cards)))


def read_part(text: str) -> HandRecord:
    if not text:
        raise InvalidInputError(NO_FIRST_LINE)
    try:
        return _read(text)
    except RundownError as error:
        raise named(error, text, _NUMBER) from error


def note_in(text: str, note: str) -> str:
    return text.partition(f"\n{note}")[2].partition("\n")[0]


def _read(text: str) -> HandRecord:
    rows = _rows(_with_ids_as_seated(text.partition(f"\n{NOTE}")[0]).replace("\xa0", " ").split("\n"))
    start = _START.match(rows[0][0].text) if rows else None
    if start is None:
        raise InvalidInputError("its first line is missing, or not as PokerNow writes it")
    if _is_time_cut_off(rows):
        raise InvalidInputError("it is cut off in its first line")
    transcript = _heading(start, rows[0][1], note_in(text, STAKES_NOTE) or "0/0")
    hand = _PokerNowLines(transcript, _GRAMMAR, amount)
    hand.follow(Numbered(line.number, line.text.removeprefix('"')) for line, _ in rows[1:])
    if not transcript.wins or not any(line.text.startswith("-- ending hand") for line, _ in rows):
        raise InvalidInputError("it is cut off before its end")
    if not transcript.seats:
        raise InvalidInputError("the log is too old to give the players' stacks")
    transcript.button = next((seat.number for seat in transcript.seats if seat.name == start["dealer"]), None)
    if hand.own_cards and (owner := note_in(text, OWNER_NOTE)):
        transcript.hero = owner
        transcript.known_cards.append(Reveal(owner, hand.cards(hand.own_cards)))
    gaps.settle_blinds(transcript)
    return hand.record()


def _with_ids_as_seated(text: str) -> str:
    """A player who logs in during a hand goes on under another id."""
    for old, new in NEW_ID.findall(text)[:MOST_CHAIRS]:
        if f' @ {old}"" (' in text:
            text = text.replace(f' @ {new}""', f' @ {old}""')
    return text


def _rows(lines: list[str]) -> list[tuple[Numbered, str]]:
    """Each entry with its time, the oldest first. A spreadsheet may have sorted them, or changed the separator."""
    ends = (lines[0], lines[-1])
    first = next((line for line in ends if "-- starting hand" in line), "")
    separator = re.search(r'--"?([,;\t])', first)
    reader = csv.reader(lines, delimiter=separator[1] if separator else ",", skipinitialspace=True)
    try:
        rows = [(Numbered(reader.line_num, row[0].strip()), row[1] if len(row) > 1 else "") for row in reader if row]
    except csv.Error as error:
        raise InvalidInputError(f"this is not CSV: {error} (at line {reader.line_num})") from error
    return rows if first is lines[0] else rows[::-1]


def _is_time_cut_off(rows: list[tuple[Numbered, str]]) -> bool:
    """A download may end within the oldest row, whose time is part of an old hand's identity."""
    first, last = rows[0][1], rows[-1][1]
    return last.endswith("Z") and not first.endswith("Z")


def _heading(start: Line, time: str, stakes_before: str) -> Transcript:
    number, played_at = start["number"], time_in(time, "UTC")
    game, limit = game_described(start["game"].strip())
    # Each log counts its hands from 1.
    key = key_of(SITE, start["id"]) if start["id"] else key_of(SITE, number, str(played_at), start["dealer"] or "")
    origin = replace(origin_at_site(SITE, number, played_at), key=key)
    blinds: list[Decimal] = [amount(blind) for blind in stakes_before.split("/")] + [ZERO]
    return Transcript(number, game, limit, origin, blinds[0], blinds[1], played_at=played_at, chair_count=MOST_CHAIRS)


_GRAMMAR = Grammar(
    '" ',
    [
        ("folds", _PokerNowLines.fold),
        ("checks", _PokerNowLines.check),
        (rf"(?:posts a bet of|bets|calls) {_SUM}{_ALL_IN} \(bomb pot bet\){_ALL_IN}", _PokerNowLines.ante),
        (f"(?:calls|bets|raises)(?: and all in)?(?: to| with)? {_SUM}{_ALL_IN}", _PokerNowLines.raise_to),
        (
            f"posts a (?:missed )?(?P<kind>big blind|straddle|(?<!missed )small blind) of {_SUM}{_ALL_IN}",
            _PokerNowLines.blind,
        ),
        (f"posts an? (?:big blind )?ante of {_SUM}{_ALL_IN}", _PokerNowLines.ante),
        (f"posts a (?:missing|missed|dead) small blind of {_SUM}{_ALL_IN}", _PokerNowLines.dead_blind),
        (f"collected {_SUM} from (?:the )?pot(?:.* on the (?P<run>second|third) (?:run|board))?.*", _PokerNowLines.win),
        (rf"shows an? {_CARDS}\.?", _PokerNowLines.show),
        (rf"(?:gained|wins) {_SUM}(?: with .*?(?:\(hand: {_CARDS}\))?)?", _PokerNowLines.old_win),
        (f'paid {_SUM} for (?P<reason>the .{{1,40}}?) to "(?P<winner>.*)"', _PokerNowLines.bounty),
        (r"collected \S+ from the .*|chooses to .*", None),
    ],
    [
        (r"Players? stacks: (?P<stacks>.*)", _PokerNowLines.stacks),
        (f"Your hand is {_CARDS}", _PokerNowLines.own),
        (
            r"(?P<street>[Ff]lop|[Tt]urn|[Rr]iver)(?: \((?P<run>second|third) (?:run|board)\))?:(?P<cards>.*)",
            _PokerNowLines.board,
        ),
        (f'Uncalled bet of {_SUM} returned to "(?P<name>.*)"', _PokerNowLines.uncalled),
        (r"(?s)(?:-- ending|The (?:player|admin|game)|WARNING|Undealt|Game Config|entry).*", None),
    ],
)
