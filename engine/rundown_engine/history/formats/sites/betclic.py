"""Betclic's own client, since 2025. A bet that nobody called is inside the total pot and the win."""

import re
from collections.abc import Iterable, Iterator

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.currencies import currency_in
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.hand_lines import CARDS, Grammar, HandLines, Line
from rundown_engine.history.formats.hand_parts import Numbered, hand_parts, read_numbered
from rundown_engine.history.formats.site_text.money import AMOUNT, local_amount, total_of
from rundown_engine.history.formats.text import Part
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import PayoutKind, Tourney, origin_at_site
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.transcript import Transcript

SITE = "Betclic"
_NUMBER = r"Hand ID: (\w+)"
_SUMMARY = re.compile(r"\*\*\* SUMMARY \*\*\*")
_CLOCK = re.compile(r"\A\d\d?:\d\d:\d\d - ")
_SUM = f"(?P<amount>{AMOUNT})"
_ALL_IN = r"(?: and is all-in| \(all-in\))?"


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, signs.BETCLIC.start, _SUMMARY)


def read_part(text: str) -> HandRecord:
    return read_numbered(text, _NUMBER, _read)


def _read(lines: list[Numbered]) -> HandRecord:
    texts = [line.text for line in lines]
    if "*** PLAYERS ***" not in texts or not any(map(_SUMMARY.match, texts)):
        raise InvalidInputError("it is cut off before its summary")
    players = texts.index("*** PLAYERS ***")
    transcript = _heading({label: value for label, _, value in (text.partition(": ") for text in texts[:players])})
    hand = HandLines(transcript, _GRAMMAR, local_amount)
    hand.follow(Numbered(number, _CLOCK.sub("", text)) for number, text in lines[players:])
    gaps.settle_blinds(transcript)
    return hand.record()


def _heading(fields: dict[str, str]) -> Transcript:
    if missing := [label for label in ("Hand ID", "Game Mode", "Blinds") if not fields.get(label)]:
        raise InvalidInputError(f"its header gives no {missing[0]}")
    number, name, played_at = (
        fields["Hand ID"][:40],
        fields.get("Game Name", ""),
        time_in(fields.get("Date & Time", "")),
    )
    game, limit = game_described(fields.get("Game Type", ""))
    small, _, big = fields["Blinds"].partition("/")
    tourney = None
    if not fields["Game Mode"].startswith("Cash"):
        buy_in = fields.get("Buy In", "")
        currency = currency_in(buy_in) or currency_in(fields.get("Prize pool", ""))
        tourney = Tourney(fields.get("Game ID", name), total_of(buy_in), currency)
    origin = origin_at_site(SITE, number, played_at, name, currency_in(small), tourney)
    stakes = local_amount(small), local_amount(big.partition("/")[0])
    transcript = Transcript(number, game, limit, origin, *stakes, played_at=played_at, wins_hold_uncalled=True)
    transcript.states_rake, transcript.rake = "Rake" in fields, local_amount(fields.get("Rake", "0"))
    if "Total Pot" in fields:
        transcript.total_pot = local_amount(fields["Total Pot"])
    if chairs := re.search(r"(?i)\b(\d\d?)[ -]?max", name):
        transcript.chair_count = int(chairs[1])
    return transcript


def _seat(hand: HandLines, name: str, line: Line) -> None:
    hand.seat(name, line)
    tags = (line["tags"] or "").split()
    if "BTN" in tags:
        hand.button(name, line)
    if "Hero" in tags:
        hand.transcript.hero = name


def _finish(hand: HandLines, name: str, line: Line) -> None:
    hand.add_payout(name, PayoutKind.PRIZE, local_amount(line["amount"] or "0"), int(line["place"]))


def _bounty(hand: HandLines, name: str, line: Line) -> None:
    hand.add_payout(name, PayoutKind.BOUNTY, local_amount(line["amount"]))


_GRAMMAR = Grammar(
    ":? ",
    [
        ("Folds", HandLines.fold),
        ("Checks", HandLines.check),
        (f"Calls {_SUM}{_ALL_IN}", HandLines.call),
        (f"Bets {_SUM}{_ALL_IN}", HandLines.add_chips),
        (f"Raises to {_SUM}{_ALL_IN}", HandLines.raise_to),
        (f"Posts [Aa]nte {_SUM}{_ALL_IN}", HandLines.ante),
        (f"Posts SB {_SUM}{_ALL_IN}", HandLines.small_blind),
        (f"Posts BB {_SUM}{_ALL_IN}", HandLines.big_blind),
        (f"(?:Posts [Ss]traddle|Straddles) {_SUM}{_ALL_IN}", HandLines.straddle),
        (CARDS, HandLines.known),
        (f"shows {CARDS}.*", HandLines.show),
        (rf"wins (?:\w+ ){{0,2}}pot(?: \d+)? of {_SUM}", HandLines.win),
        (rf"finished (?P<place>\d{{1,7}})\w\w(?: and wins {_SUM}(?: [A-Z]{{3}})?)?.*", _finish),
        (f"won Bounty {_SUM}.*", _bounty),
    ],
    [
        (rf"Seat (?P<seat>\d\d?): (?P<name>.+?) \({_SUM}(?:, [^()]*)?\)(?: \[(?P<tags>[^][]*)\])?", _seat),
        (r"\*\*\* (?P<street>FLOP|TURN|RIVER) \*\*\*(?P<cards>.*)", HandLines.street),
        (r"\*\*\* .* \*\*\*", None),
    ],
)
