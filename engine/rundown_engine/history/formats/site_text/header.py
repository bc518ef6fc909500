"""A hand's first line: its site, number, game, stakes and time."""

import re
from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game, Limit
from rundown_engine.history.formats.game_lookup import HOLDEM_CARDS, USUAL_OMAHA_CARDS, game_with, has_low
from rundown_engine.history.formats.limits import YEARS
from rundown_engine.history.formats.site_text.money import AMOUNT, amount, currency_in
from rundown_engine.history.origin import GGPOKER, POKERSTARS, Origin, Tourney, key_of_numbered
from rundown_engine.history.recorded.transcript import ZERO, Transcript

EASTERN = "America/New_York"
LIMIT_NAMES = {Limit.POT: "Pot Limit", Limit.NO: "No Limit", Limit.FIXED: "Limit"}

_OPENING = re.compile(r"(?P<site>.*?) ?(?:Hand|Game) ?#(?P<number>[\w-]{1,40}): *(?:\{.*\})?(?P<rest>.*)", re.I)
_TOURNAMENT = re.compile(r"Tournament #(?P<id>[\w-]{1,40}), *(?P<rest>.*)", re.I)
_BUY_IN = re.compile(rf"Freeroll|(?P<parts>{AMOUNT}(?:\+{AMOUNT})*) ?(?-i:[A-Z]{{3}}\b|SC\b)?", re.I)
_STAKES = re.compile(rf"(?P<small>{AMOUNT})/(?P<big>{AMOUNT})(?P<more>[^()\[]*)(?:\({AMOUNT}\))?\)")
_CAP = re.compile(rf"({AMOUNT}) Cap", re.I)
_TIME = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ T-]+(\d\d?):(\d\d)(?::(\d\d))? ?\(?([A-Z]*)")
_GAME = re.compile(
    r"(?:(?P<other>6\+|Split|Showtime|Swap|Deep Water|Tempest|Unfold|Fusion) )?"
    r"(?:(?P<holdem>Hold ?['’`]?em|\bNLHE?\b)"
    r"|(?:(?P<cards>\d)[ -]Card )?(?P<omaha>Omaha|\b(?:PL|NL)O)(?:-?(?P<size>[4-7])\b)?"
    r"(?P<low> ?(?:Hi[/ -]?Low?|H/L|8\b))?)(?: Hi\b)?(?: \((?:NL|PL) postflop\))?"
    r" ?(?P<limit>(?:No|Pot|Fixed)[ -]Limit|Limit)?"
    r"(?P<then_no_limit> Pre-Flop, No Limit)?",
    re.I,
)
_OTHER_GAME = re.compile(
    r"(?:\d Card Stud(?: Hi/Lo)?|Razz|Badugi|(?:Triple|Single) Draw(?: 2-7)?(?: Lowball)?|\d Card Draw"
    r"|Courchevel(?: Hi/Lo)?|Short ?Deck|Fusion|Irish|Pineapple)(?= (?:No |Pot |Fixed )?Limit)",
    re.I,
)
_ZONES = {
    "ET": EASTERN,
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "CEST": "Europe/Paris",
    "EET": "Europe/Athens",
    "MSK": "Europe/Moscow",
    "BRT": "America/Sao_Paulo",
    "IST": "Asia/Kolkata",
    "AET": "Australia/Sydney",
}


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
    site, rest = _site(opening["site"]), opening["rest"]
    times = list(_TIME.finditer(rest))
    described = rest[: times[0].start()] if times else rest
    game, limit = _game(described)
    *_, stakes = None, *_STAKES.finditer(described)
    if stakes is None:
        raise InvalidInputError("its first line gives no stakes")
    small, big = amount(stakes["small"]), amount(stakes["big"])
    played_at = _time(times)
    tourney = _tourney(described, site)
    day = f"{played_at.astimezone(UTC):%Y-%m-%d}" if played_at else "undated"
    origin = Origin(
        site,
        sitting=f"{site} tournament {tourney.id}" if tourney else f"{site} {day}",
        currency="" if tourney else currency_in(stakes[0].rstrip(")")),
        tourney=tourney,
        key=key_of_numbered(site, opening["number"]),
    )
    transcript = Transcript(opening["number"], game, limit, origin, small, big, played_at=played_at)
    if limit is Limit.FIXED:
        transcript.small_blind, transcript.big_blind, transcript.big_bet = ZERO, small, big
    if cap := _CAP.search(stakes["more"]):
        transcript.cap = amount(cap[1])
    return transcript


def _site(name: str) -> str:
    if "pokerstars" in name.lower():
        return POKERSTARS
    if name.strip().lower() in ("poker", "ggpoker"):
        return GGPOKER
    raise InvalidInputError(f"it is from {name.strip()[:40] or 'a site'}, whose hand histories Rundown does not read")


def _game(text: str) -> tuple[Game, Limit]:
    """The last one named counts: a tournament's name or a mix of games may come before it."""
    *_, found = None, *_GAME.finditer(text)
    other = _OTHER_GAME.search(text)
    if other or (found and found["other"]):
        name = other[0] if other else found and found[0].strip()
        raise InvalidInputError(f"it is {name}, which Rundown does not play")
    if found is None:
        raise InvalidInputError(f"its game is not one that Rundown plays: {text.strip(' -')[:80]}")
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
    buy_in = _BUY_IN.match(found["rest"]) if site == POKERSTARS else None
    if buy_in is None or re.match(r"[ -]?(Card|Game)", found["rest"][buy_in.end() :], re.I):
        return Tourney(found["id"])
    parts = (buy_in["parts"] or "0").split("+")
    return Tourney(found["id"], sum(map(amount, parts), Decimal(0)), currency_in(buy_in[0]))


def _time(times: list[re.Match[str]]) -> datetime | None:
    """PokerStars adds Eastern Time to the player's own. A time with no zone that we know is taken as UTC."""
    if not times:
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in times[-1].groups()[:6])
    zone = _ZONES.get(times[-1][7])
    try:
        if year not in YEARS:
            raise ValueError(year)
        return datetime(year, month, day, hour, minute, second, tzinfo=ZoneInfo(zone) if zone else UTC).astimezone(UTC)
    except ValueError as error:
        raise InvalidInputError(f"{times[-1][0].strip()!r} is not a date and time") from error
