"""Winamax. Nothing is ever returned: a bet that nobody called is collected with the pot."""

import re
from collections.abc import Iterable, Iterator

from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Forced
from rundown_engine.history.currencies import currency_in
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.hand_lines import CARDS, Grammar, HandLines, Line
from rundown_engine.history.formats.hand_parts import Numbered, hand_parts, read_numbered
from rundown_engine.history.formats.site_text.money import local_amount, total_of
from rundown_engine.history.formats.text import DASHES, Part, with_plain_dashes
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import Tourney, origin_at_site
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.transcript import ZERO, Transcript

SITE = "Winamax"
_NUMBER = r"HandId: #([\d-]+)"
_HEADER = re.compile(
    r"Winamax Poker - (?P<kind>.*) - HandId: #(?P<number>[\d-]{1,60}) - "
    r"(?P<game>.+?) \((?P<stakes>[^()]+/[^()]+)\) - (?P<time>.*)"
)
_TABLE = re.compile(rf"Table:? ['‘’](?P<table>.*)['’] (?P<chairs>\d\d?)[{DASHES}]max(?P<rest>[^']*)")
_SUMMARY = re.compile(r"\*\*\* SUMMARY \*\*\*")
_TOTALS = re.compile(r"^Total pot (?P<total>[^|\n]+)\| (?:No rake|Rake (?P<rake>[^|\n]+))", re.MULTILINE)
_SUM = r"-?(?P<amount>[^\s\d]{0,4}\d[\d.,]*[^\s\d,)]{0,4})"
_ALL_IN = f"(?: and is all[{DASHES}]in)?"


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, signs.WINAMAX.start, _SUMMARY)


def read_part(text: str) -> HandRecord:
    return read_numbered(text, _NUMBER, _read)


def _read(lines: list[Numbered]) -> HandRecord:
    transcript = _heading(lines[0].text, lines[1].text)
    end = next((place for place, line in enumerate(lines) if _SUMMARY.match(line.text)), len(lines))
    totals = _TOTALS.search("\n".join(line.text for line in lines[end:]))
    if totals is None:
        raise InvalidInputError("it is cut off before its summary")
    transcript.rake = local_amount(totals["rake"] or "0")
    if not totals["total"].strip().endswith(("k", "M")):  # A tournament's may be rounded.
        transcript.total_pot = local_amount(totals["total"])
    hand = HandLines(transcript, _GRAMMAR, local_amount)
    hand.follow(lines[2:end])
    gaps.settle_blinds(transcript)
    return hand.record()


def _heading(first: str, second: str) -> Transcript:
    header, table = _HEADER.match(with_plain_dashes(first)), _TABLE.match(second)
    if header is None or table is None:
        raise InvalidInputError("its first lines are cut off, or not as Winamax writes them")
    game, limit = game_described(header["game"])
    *_, small, big = map(local_amount, header["stakes"].split("/"))
    played_at, tourney = time_in(header["time"], "UTC"), _tourney(header["kind"], table["table"])
    currency = "" if "play money" in table["rest"] else currency_in(header["stakes"])
    origin = origin_at_site(SITE, header["number"], played_at, table["table"], currency, tourney)
    transcript = Transcript(header["number"], game, limit, origin, small, big, played_at=played_at)
    transcript.chair_count, transcript.wins_hold_uncalled = int(table["chairs"]), True
    if button := re.search(r"Seat #?0*(\d\d?) is the button", table["rest"]):
        transcript.button = int(button[1])
    return transcript


def _tourney(kind: str, table: str) -> Tourney | None:
    if not kind.startswith("Tournament"):
        return None
    number = re.search(r"\((\d{1,20})\)#\d+$", table)
    buy_in = kind.rpartition("buyIn:")[2].partition("level:")[0].strip()
    cost = ZERO if buy_in.lower() in ("free", "gratuit") else total_of(buy_in)
    return Tourney(number[1] if number else table.partition("#")[0], cost, currency_in(buy_in))


def _out_of_position(hand: HandLines, name: str, line: Line) -> None:
    """A small blind is dead, but may hold both blinds, and is then followed by a big blind of 0."""
    chips = local_amount(line["amount"])
    posted = [post.amount for post in hand.transcript.posts if post.kind is Forced.BIG_BLIND]
    is_dead = line["size"] == "small" and chips < max(posted, default=hand.transcript.big_blind)
    if chips:
        hand.add_post(name, Forced.DEAD_BLIND if is_dead else Forced.BIG_BLIND, chips)


_GRAMMAR = Grammar(
    " ",
    [
        ("folds", HandLines.fold),
        ("checks", HandLines.check),
        (f"calls {_SUM}{_ALL_IN}", HandLines.call),
        (f"bets {_SUM}{_ALL_IN}", HandLines.add_chips),
        (rf"raises (?:\S+ )?to {_SUM}{_ALL_IN}", HandLines.raise_to),
        (f"posts ante {_SUM}{_ALL_IN}", HandLines.ante),
        (f"posts small blind {_SUM}{_ALL_IN}", HandLines.small_blind),
        (f"posts big blind {_SUM}{_ALL_IN}", HandLines.big_blind),
        (f"posts (?P<size>small|big) blind {_SUM}{_ALL_IN} out of position{_ALL_IN}", _out_of_position),
        (f"(?:posts straddle|straddles) {_SUM}{_ALL_IN}", HandLines.straddle),
        (f"collected {_SUM} from .*pot.*", HandLines.win),
        (f"shows {CARDS}.*", HandLines.show),
        ("denies .*", None),
    ],
    [
        (rf"Seat (?P<seat>\d\d?): (?P<name>.+) \((?:{_SUM})?(?:, [^()]* bounty)?\)", HandLines.seat),
        (r"\*\*\* (?P<street>FLOP|TURN|RIVER) \*\*\*(?P<cards>.*)", HandLines.street),
        (r"\*\*\* [A-Z /-]+ \*\*\*", None),
        (f"Dealt to (?P<name>.+) {CARDS}", HandLines.dealt),
        (rf"[{DASHES}\w ]+ to Pot ?: total {_SUM}", HandLines.drop),
    ],
)
