"""The summary that lists places and prizes, as PokerStars writes it, and GGPoker, Unibet and skins after it."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game
from rundown_engine.history.currencies import CURRENCY_SIGN, currency_in
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.site_text.header import game_in, site_called
from rundown_engine.history.formats.site_text.money import AMOUNT, amount
from rundown_engine.history.formats.sites.unibet import without_account_ids
from rundown_engine.history.formats.text import Part, cut, with_plain_spaces
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import GGPOKER
from rundown_engine.history.recorded.transcript import ZERO
from rundown_engine.history.tournament_summary import TournamentSummary

NUMBER = r"Tournament #(\d+)"

_HEADER = re.compile(r"(?P<site>.*?) ?Tournament #(?P<number>\d{1,20}), (?P<game>.*)")
_STILL_PLAYING = re.compile(r"^.*, still playing.*", re.MULTILINE)
_ROW = re.compile(
    r"^(?P<place>\d[\d,]{0,8})(?:st|nd|rd|th)? ?: (?P<name>.{1,60}?)(?: \[\d+\])?"
    r"(?:(?: \([^()\n]*\))?,(?![^\n]*\),)| finished\b|$) *(?P<prize>.*)",
    re.MULTILINE,
)
_PRICE = re.compile(rf"(?P<parts>{AMOUNT}(?: ?[/+] ?{AMOUNT})*)(?: [A-Za-z]{{2,9}})?")
_SUM = rf"(?:[A-Z]{{3}} )?({AMOUNT})"
_MIXED_GAMES = re.compile(r"(?i)mixed|\bHO[RS]+E\b|\d-Game")
_POINTS = ("FPP", "SC")


class _Standing(NamedTuple):
    place: int
    name: str
    prize: str


def split(text: Iterable[str]) -> Iterator[Part]:
    """Those who were still playing are left out: they can be tens of thousands."""
    blocks = (_STILL_PLAYING.sub("", with_plain_spaces(block)) for block in text)
    for line, summary in islice(cut(blocks, signs.SUMMARY.start), 1, None):
        yield Part(line, summary.rstrip())


def read(text: str, player: str) -> TournamentSummary:
    text = re.sub(r"(?m) ?=20$", "", without_account_ids(text))  # A saved mail spells a line's last space so.
    header, started = _HEADER.match(text), _after("Tournament started", text)
    if header is None or not started:
        raise InvalidInputError("its summary is cut off")
    site = site_called(header["site"]) if header["site"] else GGPOKER
    if site == GGPOKER:
        text = re.sub(r"\b[TC]\$", "$", text)  # Its dollars for tournaments and for cash games.
    own_text, _, target = text.partition("Target Tournament")
    buy_in, currency = _price(_after("Buy-In:", own_text))
    prize_currency = currency_in(_after("Total Prize Pool:", text)) or currency
    if not buy_in or (currency in _POINTS and prize_currency != currency):
        buy_in, currency = ZERO, prize_currency
    place, player, entries = _own_standings(text, player)
    if site == GGPOKER and not entries:
        raise InvalidInputError("its summary is cut off")
    re_entries = re.search(r"You (?:made|have re-entered) (\d{1,4}) (?:re-entr|time)", text)
    entrants = re.search(r"(?im)^(\d[\d,]{0,8}) players", text)
    prize = _prize(text, entries, _after("Buy-In:", target)) if place else None
    return TournamentSummary(
        site,
        header["number"],
        _game(header["game"].rpartition(", ")[2] if site == GGPOKER else header["game"]),
        time_in(started),
        currency,
        buy_in,
        int(entrants[1].replace(",", "")) if entrants else None,
        player,
        entries=1 + int(re_entries[1]) if re_entries else max(1, len(entries)),
        rebuys=_total(rf"You made \d+ (?:re-?buy|add-?on)[^\n]*? for a total of {_SUM}", text),
        place=place,
        prize=None if prize and prize_currency != currency else prize,
        bounties=ZERO if site == GGPOKER else _total(rf"You collected \d+ bount\w+ for a total of {_SUM}", text),
    )


def _after(label: str, text: str) -> str:
    """The rest of the line that holds the label."""
    return found[1].strip() if (found := re.search(rf"(?i){label}(.*)", text)) else ""


def _total(pattern: str, text: str) -> Decimal | None:
    found = re.findall(pattern, text)
    return sum(map(amount, found), ZERO) if found else None


def _game(described: str) -> Game | None:
    return None if _MIXED_GAMES.search(described) else game_in(described.replace("Hold 'Em", "Hold'em"))[0]


def _price(told: str) -> tuple[Decimal, str]:
    """A freeroll has no line for its buy-in."""
    if not told or told.lower().startswith("free"):
        return ZERO, ""
    price = _PRICE.fullmatch(told)
    if price is None:
        raise InvalidInputError(f"its buy-in {told[:40]!r} is not an amount")
    return sum(map(amount, re.split("[/+]", price["parts"])), ZERO), currency_in(told)


def _own_standings(text: str, player: str) -> tuple[int | None, str, list[_Standing]]:
    """The player's place and name, and their line for each entry."""
    rows = [_Standing(int(row["place"].replace(",", "")), row["name"], row["prize"]) for row in _ROW.finditer(text)]
    told = re.findall(r"You finished (?:the tournament )?in (\d[\d,]{0,8})\w\w place", text)
    place = min((int(each.replace(",", "")) for each in told), default=None)
    if not any(row.name == player for row in rows):
        greeted = _after("\nDear ", text).removesuffix(",")
        player = greeted or next((row.name for row in rows if row.place == place or len(rows) == 1), "")
    own = [row for row in rows if row.name == player]
    return place or min((row.place for row in own), default=None), player, own


def _prize(text: str, entries: list[_Standing], target_buy_in: str) -> Decimal | None:
    """None for a ticket whose price is not given."""
    if total := _after("received a total of", text):
        return _value(total, target_buy_in)
    if not entries:  # A mail tells the prize in a sentence.
        award = _total(rf"\b[Aa]n? {_SUM} award has been credited", text)
        return award or (None if re.search(r"(?i)\b(?:ticket|qualified)\b", text) else ZERO)
    values = [_value(entry.prize, target_buy_in) for entry in entries]
    return None if None in values else sum(filter(None, values), ZERO)


def _value(prize: str, target_buy_in: str) -> Decimal | None:
    """Such as `$4.87 (50%)`, `$1.00 Step 2 Ticket` or `$50 Entry$7.02`."""
    sums = [found for found in re.finditer(AMOUNT, prize) if not found.start() or re.search(CURRENCY_SIGN, found[0])]
    value = sum((amount(found[0]) for found in sums), ZERO)
    if "qualified" in prize:
        return value + _price(target_buy_in)[0] if target_buy_in else None
    return value if sums or not prize else None
