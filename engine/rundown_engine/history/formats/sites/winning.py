"""The Winning network (ACR and others), in its form from 2019 and in the one before, which starts `Game started at`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Forced
from rundown_engine.games import Limit
from rundown_engine.history.currencies import CURRENCY_SIGN, currency_in
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.hand_lines import CARDS, Grammar, HandLines, Line
from rundown_engine.history.formats.hand_parts import Numbered, hand_parts, read_numbered
from rundown_engine.history.formats.site_text.money import local_amount
from rundown_engine.history.formats.text import Part, with_plain_dashes
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import Tourney, origin_at_site
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.replay import has_worked_out_rake
from rundown_engine.history.recorded.transcript import Transcript, Win

SITE = "Winning"
_NUMBER = r"(?:Game ID: |Hand #)(\d+)"
_AMOUNT = rf"(?:[A-Z]{{0,3}}{CURRENCY_SIGN})?\d(?:[\d.,]*\d)?[KM]?"
_SUM = rf"\(?(?P<amount>{_AMOUNT})\)?(?: and is all-in)?"
_STAKES = rf"(?P<small>{_AMOUNT})/(?P<big>{_AMOUNT})"
_HEADER = re.compile(
    r"(?:Game )?Hand #(?P<number>\d{1,40}) - (?:.*Tournament #(?P<tourney>\d{1,20}) - )?(?P<game>.+?Limit\)) ?- "
    rf"(?:Level \w+ )?\(?{_STAKES}(?P<time>.*)"
)
_OLD_HEADER = re.compile(rf"Game ID: (?P<number>\d{{1,40}}) {_STAKES} (?P<table>.*)\((?P<game>[^()]+)\)(?: \d+-max)?")
_SUMMARY = re.compile(r"\*\*\* SUMMARY \*\*\*|-+ Summary -+")
_NAMELESS = "(no name)"


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, signs.WINNING.start, _SUMMARY)


def read_part(text: str) -> HandRecord:
    return read_numbered(text, _NUMBER, _read)


def check_whole(text: str, record: HandRecord) -> None:
    """An old jackpot table's fee is worked out from the wins, so all of them must be there."""
    whole_lines = text.count(" Wins:") + text.count(" Loses:")
    if has_worked_out_rake(record) and "Game ended" not in text and whole_lines < len(record.names):
        raise InvalidInputError("it is cut off in its summary")


class _WinningLines(HandLines):
    def table(self, _: str, line: Line) -> None:
        transcript, name = self.transcript, line["table"].removeprefix("Table ").strip("'")
        transcript.origin = replace(
            transcript.origin, table=name, currency="" if line["play"] else transcript.origin.currency
        )
        transcript.chair_count, transcript.button = int(line["chairs"]), int(line["seat"] or 0)

    def caps(self, name: str, line: Line) -> None:
        self.add_chips(name, line)
        self.transcript.cap = gaps.put_in(self.transcript, name)

    def protected(self, name: str, _: Line) -> None:
        """A player who lost their connection stayed in with what they had bet, as if all-in."""
        gaps.set_stack(self.transcript, name, gaps.put_in(self.transcript, name))

    def totals(self, _: str, line: Line) -> None:
        transcript = self.transcript
        taken = {
            kind.lower(): local_amount(sum_)
            for kind, sum_ in re.findall(rf"(?i)(rake|JP fee):? ({_AMOUNT})", line.string)
        }
        transcript.states_rake, transcript.rake = True, taken.get("rake", Decimal(0))
        transcript.fees = {"Jackpot": taken["jp fee"]} if "jp fee" in taken else {}

    def seat_summary(self, _: str, line: Line) -> None:
        name = self.name_in_seat(int(line["seat"]))
        told = line["told"].removeprefix(name)
        if cards := re.search(f"(showed|mucked) {CARDS}", told):
            (self.show if cards[1] == "showed" else self.known)(name, cards)
        if won := re.search(rf" and (?:won|collected) \(?({_AMOUNT})", told):
            self.summary_wins.append(Win(name, local_amount(won[1])))

    def old_summary(self, name: str, line: Line) -> None:
        if cards := re.search(CARDS, line["told"]):
            (self.show if line["told"].startswith("shows") else self.muck)(name, cards)
        self.win(name, line)

    def one_card(self, name: str, line: Line) -> None:
        known = self.transcript.known_cards
        earlier = known.pop().cards if known and known[-1].name == name else ()
        self.dealt(name, line)
        if known:
            known[-1] = known[-1]._replace(cards=earlier + known[-1].cards)


def _read(lines: list[Numbered]) -> HandRecord:
    is_old = lines[0].text.startswith("Game started")
    transcript = _old_heading(lines[0].text, lines[1].text) if is_old else _heading(lines[0].text)
    hand = _WinningLines(transcript, _GRAMMAR, local_amount)
    hand.follow(map(_without_prefix, lines[2:]) if is_old else lines[1:])
    if not transcript.states_rake:
        raise InvalidInputError("it is cut off before its summary")
    transcript.wins = transcript.wins or hand.summary_wins
    header_blind = transcript.small_blind
    gaps.settle_blinds(transcript)
    if is_old:
        posted = [post for post in transcript.posts if post.kind is Forced.BIG_BLIND]
        if posted and transcript.big_blind == header_blind != transcript.small_blind:
            transcript.limit = Limit.FIXED  # Only there are the stakes the two bets.
        gaps.seat_newcomers(transcript)

    def other_readings(reading: Transcript) -> Iterator[Transcript]:
        if hand.summary_wins:
            yield replace(reading, wins=hand.summary_wins)
        if is_old and "JP" in transcript.origin.table and not transcript.fees:  # Its fee is taken, but not written.
            yield replace(reading, states_rake=False)

    return hand.record(other_readings)


def _without_prefix(line: Numbered) -> Numbered:
    """The old form says `Player` before each name, and has no name for someone who has just sat down."""
    text = (
        line.text.removeprefix("*Player ").removeprefix("Player ")
        if line.text[:8].lstrip("*").startswith("Player ")
        else line.text
    )
    if text.startswith(" "):
        text = _NAMELESS + text
    return Numbered(line.number, f"{text} {_NAMELESS}" if text.endswith("returned to") else text)


def _heading(first: str) -> Transcript:
    header = _HEADER.match(with_plain_dashes(first))
    if header is None:
        raise InvalidInputError("its first line is not as the Winning network writes it")
    tourney = Tourney(header["tourney"]) if header["tourney"] else None
    return _transcript(header, header["time"], "", currency_in(header["big"]), tourney)


def _old_heading(first: str, second: str) -> Transcript:
    header = _OLD_HEADER.fullmatch(second)
    if header is None:
        raise InvalidInputError("its second line is not as the Winning network writes it")
    table, tourney = header["table"].strip(), None
    if named := re.fullmatch(r"(.+), Table \d+", table):  # Only the file's name has the tournament's number.
        tourney = Tourney(f"{named[1]} {first.split()[3]}")
    return _transcript(header, first, table, "" if table.startswith("PM ") else "USD", tourney)


def _transcript(header: Line, time: str, table: str, currency: str, tourney: Tourney | None) -> Transcript:
    (game, limit), played_at = game_described(header["game"]), time_in(time)
    origin = origin_at_site(SITE, header["number"], played_at, table, currency, tourney)
    stakes = local_amount(header["small"]), local_amount(header["big"])
    return Transcript(header["number"], game, limit, origin, *stakes, played_at=played_at, states_rake=False)


_GRAMMAR = Grammar(
    " ",
    [
        (r"received a card\.", None),
        ("folds", _WinningLines.fold),
        ("checks", _WinningLines.check),
        (f"calls {_SUM}", _WinningLines.call),
        (f"raises {_AMOUNT} to {_SUM}", _WinningLines.raise_to),
        (f"(?:bets|raises|allin) {_SUM}", _WinningLines.add_chips),
        (
            rf"(?P<told>(?:does not show|shows|mucks).*?)\. ?Bets: \S+ Collects: (?P<amount>{_AMOUNT})\..*",
            _WinningLines.old_summary,
        ),
        (f"received card: {CARDS}", _WinningLines.one_card),
        (f"(?:posts (?:the )?)?ante {_SUM}", _WinningLines.ante),
        (f"(?:posts the|has) small blind {_SUM}", _WinningLines.small_blind),
        (f"(?:posts the|has) big blind {_SUM}", _WinningLines.big_blind),
        (f"posts {_SUM} as a dead bet", _WinningLines.dead_blind),
        (f"posts (?:dead )?{_SUM}", _WinningLines.extra_post),
        (f"(?:posts (?:the )?)?straddles? {_SUM}", _WinningLines.straddle),
        (f"caps? {_SUM}", _WinningLines.caps),
        ("allin", _WinningLines.protected),
        (rf"collected {_SUM} from (?:main |side )?pot(?:[-(]\d+\)?)?(?: (?P<run>[1-3]))?", _WinningLines.win),
        (f"shows {CARDS}.*", _WinningLines.show),
        ("mucks hand", _WinningLines.muck),
        (r"is timed out\.", _WinningLines.time_out),
        ("does not show|mucks cards|sits out|sitting out|waits? .*", None),
    ],
    [
        (rf"Seat (?P<seat>\d\d?): (?P<name>.+) \((?P<amount>{_AMOUNT})\)(?:\.| is sitting out)?", _WinningLines.seat),
        (r"Seat (?P<seat>\d\d?): (?P<told>.*)", _WinningLines.seat_summary),
        (r"Seat (?P<seat>\d\d?) is the button", _WinningLines.button),
        (r"\*\*\* (?P<street>FLOP|TURN|RIVER)(?: (?P<run>[1-3]))? \*\*\*:?(?P<cards>.*\[.*)", _WinningLines.street),
        (r"(?:Main|Side) pot.*|\*\*\* .*|-+ Summary -+|Board.*|Game ended at.*", None),
        (f"Dealt to (?P<name>.+) {CARDS}", _WinningLines.dealt),
        (rf"Uncalled bet \((?P<amount>{_AMOUNT})\) returned to (?P<name>.+)", _WinningLines.uncalled),
        (r"(?:Total pot|Pot:) .*", _WinningLines.totals),
        (
            r"(?P<table>.*) (?P<chairs>\d\d?)-max(?P<play> \(Play Money\))?(?: Seat #(?P<seat>\d\d?) is the button)?",
            _WinningLines.table,
        ),
    ],
)
