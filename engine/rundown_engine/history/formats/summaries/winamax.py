"""Winamax's summary, which has a block for each of the player's entries."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import groupby, islice

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game
from rundown_engine.history.currencies import CURRENCY_SIGN, currency_in
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.site_text.money import AMOUNT, local_amount, total_of
from rundown_engine.history.formats.sites.winamax import SITE
from rundown_engine.history.formats.text import Part, cut, with_plain_spaces
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.recorded.transcript import ZERO
from rundown_engine.history.tournament_summary import TournamentSummary

NUMBER = r"Tournament summary.*\((\d{1,20})\)"

_FIELD = re.compile(r"^(You (?:won|finished in)|Tournament started|[A-Za-z -]+?(?= ?:)) ?:? ?(.*)", re.MULTILINE)
_LEVEL_GAME = re.compile(r":([a-z\d-]*(?:limit)[a-z\d-]*)[],]")


def split(text: Iterable[str]) -> Iterator[Part]:
    blocks = islice(cut(map(with_plain_spaces, text), signs.WINAMAX_SUMMARY.start), 1, None)
    for _, group in groupby(blocks, lambda block: re.findall(NUMBER, block.text)):
        entries = list(group)
        yield Part(entries[0].line, "".join(entry.text for entry in entries).rstrip())


def read(text: str, _player: str) -> TournamentSummary:
    number = re.search(NUMBER, text)
    blocks = dict.fromkeys(block.strip() for block in signs.WINAMAX_SUMMARY.regex.split(text)[1:])
    entries = [dict(_FIELD.findall(block)) for block in blocks]
    if number is None or not all("Buy-In" in entry and "Tournament started" in entry for entry in entries):
        raise InvalidInputError("its summary is cut off")
    last = entries[-1]
    place = re.match(r"\d{1,7}(?=\w\w place)", last.get("You finished in", ""))
    entrants = re.fullmatch(r"\d{1,7}", last.get("Registered players", ""))
    winnings = [part.strip() for entry in entries for part in entry.get("You won", "").split("+") if part.strip()]
    bounties = [part for part in winnings if part.startswith("Bounty")]
    return TournamentSummary(
        SITE,
        number[1],
        _game(last.get("Levels", "")),
        time_in(last["Tournament started"]),
        currency_in(last["Buy-In"]) or currency_in(last.get("Prizepool", "")),
        ZERO if last["Buy-In"].lower() in ("free", "gratuit") else total_of(last["Buy-In"]),
        int(entrants[0]) if entrants else None,
        last.get("Player", ""),
        entries=len(entries),
        rebuys=sum((_bought(entry, kind) for entry in entries for kind in ("Rebuy", "Addon")), ZERO),
        place=int(place[0]) if place else None,
        prize=_value([part for part in winnings if part not in bounties]) if place else None,
        bounties=_value(bounties),
    )


def _game(levels: str) -> Game | None:
    """Each level names its game, as in `100-200:25:360:omaha-pot-limit`."""
    named = set(_LEVEL_GAME.findall(levels))
    return game_described(named.pop().replace("-", " "))[0] if len(named) == 1 else None


def _bought(entry: dict[str, str], kind: str) -> Decimal:
    count = local_amount(entry.get(f"Your {kind.lower()}s", "0"))
    return count * (total_of(entry.get(f"{kind} cost", entry["Buy-In"])) or ZERO)


def _value(winnings: list[str]) -> Decimal | None:
    """None where one is a ticket whose price is not given."""
    prices = [re.search(rf"(?:\d+ (?=\d{{3}}))?{AMOUNT}(?<={CURRENCY_SIGN})|^[\d., ]+$", part) for part in winnings]
    return sum((local_amount(price[0]) for price in prices if price), ZERO) if all(prices) else None
