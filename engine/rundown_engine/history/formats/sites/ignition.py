"""Ignition, Bovada and Bodog. Players go by their positions, and everyone's cards are given."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Forced, Verb
from rundown_engine.history.currencies import CURRENCY_SIGN, currency_in
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.hand_lines import CARDS, Grammar, HandLines, Line
from rundown_engine.history.formats.hand_parts import Numbered, hand_parts, read_numbered
from rundown_engine.history.formats.site_text.money import local_amount
from rundown_engine.history.formats.text import Part, with_plain_dashes
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import PayoutKind, Tourney, origin_at_site
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.seating import MOST_CHAIRS
from rundown_engine.history.recorded.transcript import ZERO, Reveal, Transcript, Win

_NUMBER = r"Hand #(C?\d+)"
_AMOUNT = rf"(?:[A-Z]{{0,3}}{CURRENCY_SIGN})?\d(?:[\d.,]*\d)?"
_SUM = rf" ?(?:chip(?: info)?)? ?(?:\([\w -]+\))? ?(?P<amount>{_AMOUNT})"
_HEADER = re.compile(
    r"(?P<site>Ignition|Bovada|Bodog).*? Hand #(?P<number>C?\d{1,40}):? +(?:(?:TBL|Zone Poker ID)#(?P<table>\S+) +)?"
    r"(?P<game>.+?)(?: Tournament #(?P<tourney>[\w-]{1,40}) TBL#(?P<part>\w+),(?P<limit>.*?))?"
    rf"(?:- Level \d+ \((?P<small>{_AMOUNT})/(?P<big>{_AMOUNT})[^()]*\))?(?: \[\w+\])? - (?P<time>\d{{4}}.*)"
)
_SUMMARY = re.compile(r"\*\*\* SUMMARY \*\*\*")


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, signs.IGNITION.start, _SUMMARY)


def read_part(text: str) -> HandRecord:
    return read_numbered(text, _NUMBER, _read)


class _IgnitionLines(HandLines):
    def __init__(self, transcript: Transcript) -> None:
        super().__init__(transcript, _GRAMMAR, local_amount)
        self.place, self.prize = 0, ZERO

    def position(self, name: str, line: Line) -> None:
        self.seat(name, line)
        transcript = self.transcript
        if line["me"]:
            transcript.hero = name
        if not (transcript.origin.tourney or transcript.origin.currency):
            transcript.origin = replace(transcript.origin, currency=currency_in(line["amount"]))

    def stakes(self, _: str, line: Line) -> None:
        self.transcript.small_blind, self.transcript.big_blind = local_amount(line["small"]), local_amount(line["big"])

    def all_in(self, name: str, line: Line) -> None:
        """Before the cards it is an ante or a blind that takes the whole stack."""
        transcript = self.transcript
        if transcript.known_cards:
            self.add_chips(name, line)
            return
        chips, antes = (
            local_amount(line["amount"]),
            {post.name: post.amount for post in transcript.posts if post.kind is Forced.ANTE},
        )
        blind = {"Small Blind": Forced.SMALL_BLIND, "Big Blind": Forced.BIG_BLIND}.get(name)
        if name == "Dealer" and len(transcript.seats) == 2:
            blind = Forced.SMALL_BLIND
        owes_ante = name not in antes and chips <= max(antes.values(), default=ZERO)
        self.add_post(name, blind if blind and not owes_ante else Forced.ANTE, chips)

    def ante(self, name: str, line: Line) -> None:
        """An all-in before it, for no more than an ante, was one too."""
        super().ante(name, line)
        posts, stacks = self.transcript.posts, {seat.name: seat.stack for seat in self.transcript.seats}
        for place, post in enumerate(posts):
            if post.amount == stacks.get(post.name) and post.amount <= posts[-1].amount:
                posts[place] = post._replace(kind=Forced.ANTE)

    def lone_raise(self, name: str, line: Line) -> None:
        """In 2012 a raise has one amount, which is its total."""
        self.add_bet(name, Verb.RAISE, local_amount(line["amount"]))

    def showdown(self, name: str, _: Line) -> None:
        """The line gives the best five cards, not the private ones."""
        self.transcript.steps += [
            Reveal(name, known.cards) for known in self.transcript.known_cards if known.name == name
        ][:1]

    def fold_and_show(self, name: str, line: Line) -> None:
        self.fold(name, line)
        self.showdown(name, line)

    def fold_or_check(self, name: str, line: Line) -> None:
        if "timeout" in line.string:
            self.time_out(name, line)
        self.add_bet(name, Verb(line["verb"].lower()))

    def payout(self, name: str, line: Line) -> None:
        """Only the player's own: the others' names mean nothing beyond this hand."""
        if name != self.transcript.hero:
            return
        if "BOUNTY" in line.string:
            self.add_payout(name, PayoutKind.BOUNTY, local_amount(line["amount"]))
        else:
            self.place, self.prize = int(line["place"] or self.place), self.prize + local_amount(line["amount"] or "0")

    def totals(self, _: str, line: Line) -> None:
        self.transcript.total_pot = local_amount(line["total"])
        if line["amount"]:
            self.transcript.states_rake, self.transcript.rake = True, local_amount(line["amount"])

    def seat_summary(self, _: str, line: Line) -> None:
        name = self.name_in_seat(int(line["seat"]))
        told = re.sub(r"\[[^]]*\]|BOUNTY.*", "", line["told"].removeprefix(name))
        self.summary_wins += [Win(name, local_amount(won)) for won in re.findall(_AMOUNT, told)]


def _read(lines: list[Numbered]) -> HandRecord:
    transcript = _heading(lines[0].text)
    if not any(_SUMMARY.match(line.text) for line in lines):
        raise InvalidInputError("it is cut off before its summary")
    hand = _IgnitionLines(transcript)
    hand.follow(_without_repeats(lines[1:]))
    has_showdown = any(": Showdown [" in line.text for line in lines) and any(": Mucks" in line.text for line in lines)
    if has_showdown and not transcript.board:  # Files with no street lines tell it only in the summary.
        raise InvalidInputError("it is cut off before its board")
    seats = transcript.seats
    if seats != sorted(seats) or any(seat.number > MOST_CHAIRS for seat in seats):  # A tournament numbers its entrants.
        transcript.seats = [seat._replace(number=place) for place, seat in enumerate(transcript.seats, 1)]
        transcript.button = None
    transcript.button = next((seat.number for seat in transcript.seats if seat.name == "Dealer"), transcript.button)
    if transcript.hero and (hand.place or hand.prize):
        hand.add_payout(transcript.hero, PayoutKind.PRIZE, hand.prize, hand.place)
    gaps.settle_blinds(transcript)
    return hand.record(lambda reading: [replace(reading, wins=hand.summary_wins)])


def _without_repeats(lines: list[Numbered]) -> Iterator[Numbered]:
    """Some files write an action up to four times. With no street lines, two checks in a row can be real."""
    has_streets = any(line.text.startswith("*** FLOP") for line in lines)
    last = ""
    for line in lines:
        if line.text != last or "esult" in last or (not has_streets and "Checks" in last):
            yield line
        last = line.text


def _heading(first: str) -> Transcript:
    header = _HEADER.fullmatch(with_plain_dashes(first))
    if header is None:
        raise InvalidInputError("its first line is not as Ignition or Bovada writes it")
    game, limit = game_described(f"{header['game'].replace('ZonePoker', '')} {header['limit'] or ''}")
    number, played_at = header["number"], time_in(header["time"], "ET")
    tourney = Tourney(header["tourney"], currency="USD") if header["tourney"] else None
    origin = origin_at_site(header["site"], number, played_at, header["table"] or header["part"] or "", "", tourney)
    stakes = local_amount(header["small"] or "0"), local_amount(header["big"] or "0")
    return Transcript(number, game, limit, origin, *stakes, played_at=played_at, states_rake=False)


_GRAMMAR = Grammar(
    r" +(?:\[ME\] +)?: +",
    [
        (f"Card dealt to a spot {CARDS}", _IgnitionLines.known),
        (r"(?P<verb>Fold|Check)s? ?(?:\([\w -]+\))?", _IgnitionLines.fold_or_check),
        (f"Calls?{_SUM}", _IgnitionLines.call),
        (f"[Bb]ets?{_SUM}", _IgnitionLines.add_chips),
        (rf"(?:[Rr]aises?|All-in){_SUM} to {_AMOUNT}", _IgnitionLines.add_chips),
        (rf"(?:[Rr]aises?|All-in(?=\(raise)){_SUM}", _IgnitionLines.lone_raise),
        (f"All-in{_SUM}", _IgnitionLines.all_in),
        (f"(?:Ante/)?Small [Bb]lind{_SUM}", _IgnitionLines.small_blind),
        (f"Big [Bb]lind(?:/Bring in)?{_SUM}", _IgnitionLines.big_blind),
        (f"Ante{_SUM}", _IgnitionLines.ante),
        (f"Posts(?: dead)?{_SUM}", _IgnitionLines.extra_post),
        (f"Hand [Rr]esult(?:-Side [Pp]ot)?{_SUM}", _IgnitionLines.win),
        (f"Return uncalled portion of bet{_SUM}", _IgnitionLines.uncalled),
        (r"Showdown \[.*", _IgnitionLines.showdown),
        ("Mucks.*", _IgnitionLines.muck),
        (r"Folds? ?(?:\([\w -]+\))? & shows.*", _IgnitionLines.fold_and_show),
        (r"Set dealer.*\[(?P<seat>\d{1,7})\]", _IgnitionLines.button),
        (rf"Ranking (?P<place>\d{{1,7}})|(?:Prize Cash|BOUNTY PRIZE) \[(?P<amount>{_AMOUNT})\]", _IgnitionLines.payout),
        (
            r"(?:Does not show|Showdown|Table |Seat |Sit|Stand|Re-?join|Leave|Enter|Draw for|Prize "
            r"|Re-?buy|Add-?on).*",
            None,
        ),
    ],
    [
        (
            rf"Seat (?P<seat>\d{{1,7}}): (?P<name>.+?)(?P<me> +\[ME\])? \((?P<amount>{_AMOUNT}) in chips\)",
            _IgnitionLines.position,
        ),
        (r"Seat[+ ](?P<seat>\d{1,7}): ?(?P<told>.*)", _IgnitionLines.seat_summary),
        (r"\*\*\* (?P<street>FLOP|TURN|RIVER) \*\*\*(?P<cards>.*)", _IgnitionLines.street),
        (rf"Total Pot ?\((?P<total>{_AMOUNT})\)(?: \| Rake ?\((?P<amount>{_AMOUNT})\))?.*", _IgnitionLines.totals),
        (f"Board {CARDS}", _IgnitionLines.summary_board),
        (rf"Table Info:.*Stakes: (?P<small>{_AMOUNT})-(?P<big>{_AMOUNT}).*", _IgnitionLines.stakes),
        (
            r"\*\*\* .*|(?:Player|Table) Info:.*"
            r"|Dealer +: Set dealer.*|(?:Table|Seat) [a-z -]+|(?:Enter|Leave)\(Auto\)",
            None,
        ),
    ],
)
