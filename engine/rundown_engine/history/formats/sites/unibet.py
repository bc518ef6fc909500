"""Unibet's own client, in its form of 2026 and in the earlier one, which starts `Game #`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Forced
from rundown_engine.history.currencies import currency_in
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.hand_lines import CARDS, Grammar, HandLines, Line
from rundown_engine.history.formats.hand_parts import Numbered, hand_parts, read_numbered
from rundown_engine.history.formats.site_text.money import AMOUNT, amount, total_of
from rundown_engine.history.formats.text import Part
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import Tourney, origin_at_site
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.transcript import Post, Transcript

SITE = "Unibet"
_NUMBER = r"(?:Hand|Game) #(\d+)"
_HEADER = re.compile(
    r"(?:Unibet Hand|Game) #(?P<number>\d{1,40})"
    r"(?:, Tournament #(?P<tourney>\d{1,20}), (?P<buy_in>.*?)|: Table (?P<table>.*?))?"
    rf" - (?P<small>{AMOUNT})/(?P<big>{AMOUNT}) - (?P<game>.+?) - (?P<time>.*)"
)
_ACCOUNT_ID = re.compile(r"\[Unibet_\w{1,40}\]")
_SUMMARY = re.compile(r"\*\*\* Summary \*\*\*")
_SUM = f"(?P<amount>{AMOUNT})"
_MORE = r"(?:,? and is all-in)?(?: +\(.*\))?"


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, signs.UNIBET.start, _SUMMARY)


def read_part(text: str) -> HandRecord:
    return read_numbered(text, _NUMBER, _read)


def without_account_ids(text: str) -> str:
    """The player's own name is followed by their account's id, wherever it stands."""
    return _ACCOUNT_ID.sub("", text)


class _UnibetLines(HandLines):
    def __init__(self, transcript: Transcript) -> None:
        super().__init__(transcript, _GRAMMAR, amount)
        self.entry_posts: list[Post] = []
        """They are written before the blinds, but are no part of them."""

    def table(self, _: str, line: Line) -> None:
        self.transcript.origin = replace(self.transcript.origin, table=line["table"])
        self.transcript.chair_count = int(line["chairs"])

    def has_button(self, name: str, _: Line) -> None:
        self.transcript.button = next((seat.number for seat in self.transcript.seats if seat.name == name), None)

    def entry_post(self, name: str, line: Line) -> None:
        kind = Forced.DEAD_BLIND if line["dead"] else Forced.BIG_BLIND
        self.entry_posts.append(Post(name, kind, amount(line["amount"])))

    def fold_or_check(self, name: str, line: Line) -> None:
        if "timed out" in line[0]:
            self.time_out(name, line)
        (self.fold if line["fold"] else self.check)(name, line)

    def totals(self, _: str, line: Line) -> None:
        self.transcript.total_pot, self.transcript.rake = amount(line["total"]), amount(line["amount"] or "0")


def _read(lines: list[Numbered]) -> HandRecord:
    seats = [line.text for line in lines if line.text.startswith("Seat ")]
    stacks = re.findall(rf"\(({AMOUNT})\)", seats[0]) if seats else []
    transcript = _heading(lines[0].text, currency_in(stacks[-1]) if stacks else "")
    hand = _UnibetLines(transcript)
    hand.follow(Numbered(number, without_account_ids(text)) for number, text in lines[1:])
    if transcript.total_pot is None:
        raise InvalidInputError("it is cut off before its summary")
    transcript.posts += hand.entry_posts
    # The cards of everyone who showed are listed as dealt, so only the id tells whose history it is.
    if own := next((found for seat in seats if (found := re.match(r"Seat (\d\d?): .*\[Unibet_", seat))), None):
        transcript.hero = hand.name_in_seat(int(own[1]))
    gaps.settle_blinds(transcript)
    return hand.record()


def _heading(first: str, currency: str) -> Transcript:
    header = _HEADER.fullmatch(first)
    if header is None:
        raise InvalidInputError(f"its first line is not as {SITE} writes it")
    (game, limit), played_at = game_described(header["game"]), time_in(header["time"])
    tourney = None
    if header["tourney"]:
        tourney = Tourney(header["tourney"], total_of(header["buy_in"]), currency_in(header["buy_in"]))
    elif not currency and currency_in(header["table"] or ""):  # The earlier form gives a tournament no number.
        tourney = Tourney(f"{header['table']} {header['time'].rpartition(' ')[2]}")
    origin = origin_at_site(SITE, header["number"], played_at, header["table"] or "", currency, tourney)
    stakes = amount(header["small"]), amount(header["big"])
    return Transcript(header["number"], game, limit, origin, *stakes, played_at=played_at)


_GRAMMAR = Grammar(
    " ",
    [
        (f"(?:(?P<fold>folds)|checks){_MORE}", _UnibetLines.fold_or_check),
        (f"calls {_SUM}{_MORE}", HandLines.call),
        (f"bets {_SUM}{_MORE}", HandLines.add_chips),
        (f"raises (?:{AMOUNT} )?to {_SUM}{_MORE}", HandLines.raise_to),
        (f"posts (?:the )?ante? {_SUM}{_MORE}", HandLines.ante),
        (f"posts small blind {_SUM}{_MORE}", HandLines.small_blind),
        (f"posts big blind {_SUM}{_MORE}", HandLines.big_blind),
        (f"posts (?:(?P<dead>missed small)|missed big|new player.s) blind {_SUM}{_MORE}", _UnibetLines.entry_post),
        (f"posts straddle {_SUM}{_MORE}", HandLines.straddle),
        (rf"wins (?:(?:main|side) pot(?: #\d+)?, )?{_SUM}(?: from (?:main |side )?pot.*)?", HandLines.win),
        (f"shows {CARDS}.*", HandLines.show),
        ("has the button", _UnibetLines.has_button),
        (r"is (?:re|dis)connected", None),
    ],
    [
        (rf"Seat (?P<seat>\d\d?): (?P<name>.+) \({_SUM}\)(?: \([a-z ]+\))?", HandLines.seat),
        (r"(?i)\*\*\* (?P<street>flop|turn|river) \*\*\*(?P<cards>.*)", HandLines.street),
        (r"\*\*\* .* \*\*\*|Dealt in .*|Seat \d\d?: .*: bet .*", None),
        (f"Dealt to (?P<name>.+) {CARDS}", HandLines.dealt),
        (r'Table "(?P<table>.*)" (?P<chairs>\d\d?)-max.*', _UnibetLines.table),
        (f"Uncalled bet returned to (?P<name>.+): {_SUM}", HandLines.uncalled),
        (f"Total pot (?P<total>{AMOUNT})(?: Rake {_SUM})?.*", _UnibetLines.totals),
    ],
)
