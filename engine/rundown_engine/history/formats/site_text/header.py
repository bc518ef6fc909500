"""A hand's first line: its site, number, game, stakes and time."""

import re
from decimal import Decimal
from functools import lru_cache

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game, Limit
from rundown_engine.history.currencies import currency_in
from rundown_engine.history.formats.game_lookup import (
    HOLDEM_CARDS,
    USUAL_OMAHA_CARDS,
    game_described,
    game_with,
    has_low,
)
from rundown_engine.history.formats.site_text.money import AMOUNT, amount
from rundown_engine.history.formats.times import split_at_time
from rundown_engine.history.origin import COINPOKER, GGPOKER, POKERSTARS, Tourney, origin_at_site
from rundown_engine.history.recorded.transcript import ZERO, Transcript

UNKNOWN_BUY_IN = "0+0"
"""Trackers need a buy-in in every header. A real one of nothing is a Freeroll."""
LIMIT_NAMES = {Limit.POT: "Pot Limit", Limit.NO: "No Limit", Limit.FIXED: "Limit"}

_OPENING = re.compile(r"(?P<site>.*?) ?(?:Hand|Game) ?#(?P<number>[\w-]{1,40}): *(?:\{.*\})?(?P<rest>.*)", re.I)
_TOURNAMENT = re.compile(r"Tournament (?:\(.*\) ?)?#(?P<id>[\w-]{1,40})[,:]? *(?P<rest>.*)", re.I)
_CODE = r"(?!NLH|PLO|NLO)m?[A-Z]{3}\b|USD[A-Z]\b|SC\b"
_BUY_IN = re.compile(rf"Freeroll|(?P<parts>{AMOUNT}(?:\+{AMOUNT})*) ?(?-i:{_CODE})?", re.I)
_STAKES = re.compile(rf"(?P<small>{AMOUNT}) ?/ ?(?P<big>{AMOUNT})(?P<more>[^()\[]*)(?:\({AMOUNT}\))?\)")
_CAP = re.compile(rf"({AMOUNT}) Cap", re.I)
_GAME = re.compile(
    r"(?:(?P<other>6\+|Split|Showtime|Swap|Deep Water|Tempest|Unfold|Fusion) )?"
    r"(?:(?P<holdem>Hold ?['’`]?em|\bNLHE?\b)"
    r"|(?:(?P<cards>\d)[ -]Card )?(?P<omaha>Omaha|\b(?:PL|NL)O)(?:(?:-|(?<=LO) )?(?P<size>[4-7])\b)?"
    r"(?P<low> ?(?:Hi[/ -]?Low?|H/L|8\b))?)(?: Hi\b)?(?: \((?:NL|PL) postflop\))?"
    r" ?(?P<limit>(?:No|Pot|Fixed)[ -]Limit|Limit)?"
    r"(?P<then_no_limit> Pre-Flop, No Limit)?",
    re.I,
)
_AROUND_THE_GAME = re.compile(r"Tournament #[\w-]+, *(?:\S*\d\S*(?: [A-Z]{3}\b)?)?|(?:- Level.*|\(\W*\d.*)")
_OTHER_GAME = re.compile(
    r"(?:\d Card Stud(?: Hi/Lo)?|Razz|Badugi|(?:Triple|Single) Draw(?: 2-7)?(?: Lowball)?|\d Card Draw"
    r"|Courchevel(?: Hi/Lo)?|Short ?Deck|Fusion|Irish|Pineapple)(?= (?:No |Pot |Fixed )?Limit)",
    re.I,
)


def game_name(game: Game) -> str:
    """As PokerStars writes it."""
    size = "" if game.hole_size in (HOLDEM_CARDS, USUAL_OMAHA_CARDS) else f"{game.hole_size} Card "
    return size + ("Hold'em" if game.hole_size == HOLDEM_CARDS else "Omaha") + (" Hi/Lo" if has_low(game) else "")


def number_in(line: str) -> str:
    return found["number"] if (found := _OPENING.match(line)) else ""


def read_header(line: str) -> Transcript:
    """In fixed-limit the stakes are the two bets, and the small blind is left for the posts to tell."""
    opening = _OPENING.match(line)
    if opening is None:
        raise InvalidInputError("it is cut off in its first line")
    site, rest = site_in(line), opening["rest"]
    described, played_at = split_at_time(rest)
    game, limit = game_in(described)
    *_, stakes = None, *_STAKES.finditer(described)
    if stakes is None:
        raise InvalidInputError("its first line gives no stakes")
    small, big = amount(stakes["small"]), amount(stakes["big"])
    currency, tourney = currency_in(stakes[0].rstrip(")")), _tourney(described, site)
    if site == COINPOKER:
        currency = currency or "USDT"  # Before 2026 its amounts have no symbol.
    origin = origin_at_site(site, opening["number"], played_at, "", currency, tourney)
    transcript = Transcript(opening["number"], game, limit, origin, small, big, played_at=played_at)
    if limit is Limit.FIXED:
        transcript.small_blind, transcript.big_blind, transcript.big_bet = ZERO, small, big
    if cap := _CAP.search(stakes["more"]):
        transcript.cap = amount(cap[1])
    return transcript


def site_in(line: str) -> str:
    """Skins and converters put any room's name before the hand's number."""
    return site_called(found["site"] if (found := _OPENING.match(line)) else "")


def site_called(name: str) -> str:
    name = name.strip()[:40]
    if "pokerstars" in name.lower():
        return POKERSTARS
    return GGPOKER if name.lower() in ("poker", "ggpoker") else name or "Unnamed room"


@lru_cache(maxsize=256)
def game_in(text: str) -> tuple[Game, Limit]:
    """The last one named counts: a tournament's name or a mix of games may come before it."""
    *_, found = None, *_GAME.finditer(text)
    other = _OTHER_GAME.search(text)
    if other or (found and found["other"]):
        name = other[0] if other else found and found[0].strip()
        raise InvalidInputError(f"it is {name}, which Rundown does not play")
    if found is None:
        return game_described(_AROUND_THE_GAME.sub("", text))
    size = HOLDEM_CARDS if found["holdem"] else int(found["cards"] or found["size"] or USUAL_OMAHA_CARDS)
    game = game_with(size, low=bool(found["low"]))
    if game is None:
        raise InvalidInputError(f"it is {found[0].strip()}, which Rundown does not play")
    words = (found["limit"] or found["holdem"] or found["omaha"]).lower()
    if found["then_no_limit"] or words.startswith(("no", "nl")):
        return game, Limit.NO
    if words.startswith(("pot", "pl")):
        return game, Limit.POT
    return game, Limit.FIXED if found["limit"] else game.default_limit


def _tourney(text: str, site: str) -> Tourney | None:
    found = _TOURNAMENT.search(text)
    if found is None:
        return None
    # GGPoker gives the tournament's name instead, whose amounts may as well be the prizes.
    buy_in = _BUY_IN.match(found["rest"]) if site != GGPOKER else None
    if (
        buy_in is None
        or buy_in[0].strip() == UNKNOWN_BUY_IN
        or re.match(r"[ -]?(Card|Game|Max|Seat)", found["rest"][buy_in.end() :], re.I)
    ):
        return Tourney(found["id"])
    parts = (buy_in["parts"] or "0").split("+")
    return Tourney(found["id"], sum(map(amount, parts), Decimal(0)), currency_in(buy_in[0]))
