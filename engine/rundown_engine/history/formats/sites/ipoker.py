"""The iPoker network's XML. A session's heading holds the game and the player's name for all of its hands."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from rundown_engine.cards import Cards, parse_cards
from rundown_engine.errors import InvalidInputError, RundownError
from rundown_engine.events import Acted, Forced, Street, Verb
from rundown_engine.history.currencies import currency_in, currency_named
from rundown_engine.history.formats.game_lookup import game_described
from rundown_engine.history.formats.hand_parts import NO_FIRST_LINE, named, stray_play
from rundown_engine.history.formats.limits import check_actions
from rundown_engine.history.formats.site_text.money import local_amount, total_of
from rundown_engine.history.formats.text import Part, cut
from rundown_engine.history.formats.times import time_in
from rundown_engine.history.origin import Payout, PayoutKind, Tourney, origin_at_site
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded import gaps
from rundown_engine.history.recorded.replay import replay
from rundown_engine.history.recorded.transcript import ZERO, Bet, Deal, Post, Reveal, Seated, Transcript, Win

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

SITE = "iPoker"
_NUMBER = r'gamecode="(\w+)'
_START = re.compile(r"(?P<start><(?:game |session[ >]|root>))")
_GAME_END = "</game>"
_CUT_OFF = "<!-- Rundown: the file ends here. -->"
_HEADING = re.compile(r"<general>.*?</general>", re.DOTALL)
# The client writes these anew after each hand, and they tell nothing of any one hand.
_RUNNING_TOTAL = re.compile(r"<(duration|gamecount|bets|wins|chipsin|chipsout|\w*points)>[^<]*</\1>\s*")
# With no other entity left, and no document type in a fragment, nothing can be expanded.
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});)")
_POSTS = {"1": Forced.SMALL_BLIND, "2": Forced.BIG_BLIND, "15": Forced.ANTE}
_VERBS = {
    "0": Verb.FOLD,
    "4": Verb.CHECK,
    "3": Verb.CALL,
    "5": Verb.BET,
    "6": Verb.BET,
    "7": Verb.BET,
    "23": Verb.RAISE,
}
_SITTING_OUT = ("8", "9")
_STREETS = {"Flop": Street.FLOP, "Turn": Street.TURN, "River": Street.RIVER}
_FIRST_VERSION_WITHOUT_UNCALLED = 19


def split(text: Iterable[str]) -> Iterator[Part]:
    """Each hand is followed by its session's heading, so that it can be read alone."""
    heading = ""
    for part in cut(text, _START):
        if part.text.startswith("<game "):
            game, end, after = part.text.partition(_GAME_END)
            if not end:
                game = "".join(game.rpartition("</round>")[:2]) or game.partition(">")[0] + ">"
            yield Part(part.line, f"{game}{end or _CUT_OFF + _GAME_END}\n{heading}")
            yield from stray_play(part, len(part.text) - len(after))
        else:
            heading = _RUNNING_TOTAL.sub("", found[0]) if (found := _HEADING.search(part.text)) else ""
            yield from [Part(part.line, "")] if "<action " in part.text else stray_play(part, 0)


def game_so_far(text: str) -> str:
    """A hand's text without what `split` has put after it."""
    return text.partition(_GAME_END)[0].removesuffix(_CUT_OFF)


def read_part(text: str) -> HandRecord:
    if not text:
        raise InvalidInputError(NO_FIRST_LINE)
    game, end, heading = text.partition(_GAME_END)
    try:
        return _read(_parsed(game + end), _session(heading.strip()), is_whole=_CUT_OFF not in game)
    except RundownError as error:
        raise named(InvalidInputError("it is cut off") if _CUT_OFF in game else error, text, _NUMBER) from error


def check_whole(text: str, record: HandRecord) -> None:
    """A hand that lacks its closing tag has all its chips by now, but may have lost folds, checks and cards."""
    folds = sum(isinstance(event, Acted) and event.verb is Verb.FOLD for event in record.hand.log)
    if _CUT_OFF in text and (record.onlookers or folds > len(re.findall(r'<action [^>]*type="[089]"', text))):
        raise InvalidInputError("it is cut off")


def _parsed(text: str) -> "Element":
    from xml.etree import ElementTree  # Slow to load, and only this site needs it.

    try:
        return ElementTree.fromstring(_BARE_AMPERSAND.sub("&amp;", text))
    except ElementTree.ParseError as error:
        raise InvalidInputError(
            f"this is not XML: {str(error).partition(':')[0]} (at line {error.position[0]})"
        ) from error


@lru_cache(maxsize=8)
def _session(heading: str) -> dict[str, str]:
    if not heading:
        raise InvalidInputError("the heading of its session, which names the game, is missing")
    return {field.tag: (field.text or "").strip() for field in _parsed(heading)}


def _amount(element: "Element", name: str) -> Decimal:
    text = element.get(name, "")
    return local_amount(text) if any(map(str.isdigit, text)) else ZERO


def _whole(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 8 else 0


def _cards(element: "Element") -> Cards:
    """The suit comes first."""
    words = (element.text or "").split()
    return parse_cards("".join("??" if word.upper() in ("X", "XX") else word[1:] + word[0].lower() for word in words))


def _read(game: "Element", session: dict[str, str], *, is_whole: bool) -> HandRecord:
    """A hand that lacks its end is still read if its actions hold all that the players are said to have bet."""
    check_actions(sum(1 for _ in game.iter()))
    transcript = _heading(game, session)
    players = [player for player in game.iter("player") if player.get("name")]
    for player in players:
        name, number = player.get("name", ""), _whole(player.get("seat"))
        transcript.seats.append(Seated(number, name, _amount(player, "chips")))
        if player.get("dealer") == "1":
            transcript.button = number
        if won := _amount(player, "win"):
            transcript.wins.append(Win(name, won))
    transcript.total_pot = sum(_amount(player, "bet") for player in players) or None
    if not (is_whole or transcript.total_pot):
        raise InvalidInputError("it is cut off")
    for each in sorted(game.iter("round"), key=lambda each: _whole(each.get("no"))):
        _round(transcript, each)
    _showdown(transcript)
    gaps.settle_game(transcript)
    gaps.settle_blinds(transcript)
    gaps.seat_newcomers(transcript)
    _note_finish(transcript, session)
    return replay(_readings(transcript, sum((_amount(player, "rakeamount") for player in players), ZERO)))


def _readings(transcript: Transcript, rake: Decimal) -> Iterator[Transcript]:
    if rake:
        yield replace(transcript, rake=rake, states_rake=True)
    yield transcript
    # Converters give a raise as the chips added. What each player bet in all tells the two apart.
    steps = [
        step._replace(verb=Verb.BET) if isinstance(step, Bet) and step.verb is Verb.RAISE else step
        for step in transcript.steps
    ]
    if transcript.total_pot:
        yield replace(transcript, steps=steps)
    smalls = [place for place, post in enumerate(transcript.posts) if post.kind is Forced.DEAD_BLIND]
    yield gaps.with_live_small_blinds(transcript, smalls)


def _heading(game: "Element", session: dict[str, str]) -> Transcript:
    described = session.get("gametype", "")
    words, stakes = re.fullmatch(r"(.*?)(?: +(\S*\d[^/A-Z]*[A-Z]{0,3}/.+))?", described, re.DOTALL).groups()  # type: ignore[union-attr]
    kind, limit = game_described(words)
    told = (
        stakes.split("/")[-2:]
        if stakes
        else [game.findtext(f"general/{blind}") or "0" for blind in ("smallblind", "bigblind")]
    )
    small, big = (total_of(blind) or ZERO for blind in told)
    is_real = session.get("mode", "real") == "real"
    number, table, tourney = game.get("gamecode", "")[:40], session.get("tablename", ""), None
    if session.get("tournamentname") or session.get("tournamentcode") or not (stakes or session.get("tablecurrency")):
        numbered = re.findall(r"\d{5,}", table)
        buy_in = session.get("totalbuyin") or session.get("buyin", "")
        paid_in = session.get("tournamentcurrency") or _currency(buy_in, session)
        code = session.get("tournamentcode") or (numbered[-1] if numbered else table)
        tourney = Tourney(code, total_of(buy_in), currency_named(paid_in) if is_real else "")
    currency = session.get("tablecurrency") or _currency(stakes or "", session)
    played_at = time_in(game.findtext("general/startdate") or session.get("startdate", ""))
    origin = origin_at_site(SITE, number, played_at, table, currency_named(currency) if is_real else "", tourney)
    transcript = Transcript(number, kind, limit, origin, small, big, played_at=played_at, states_rake=False)
    transcript.hero, transcript.chair_count = session.get("nickname"), _whole(session.get("tablesize"))
    is_old = _whole(session.get("client_version", "").partition(".")[0]) < _FIRST_VERSION_WITHOUT_UNCALLED
    transcript.wins_hold_uncalled = session.get("uncalled_bet_enabled", "false" if is_old else "true") == "false"
    return transcript


def _currency(amounts: str, session: dict[str, str]) -> str:
    """The session's `currency` is the account's, which may not be the table's. But it tells whose `kr` is meant."""
    shown, account = currency_in(amounts), session.get("currency", "")
    return account if not shown or (shown == "kr" and account in ("SEK", "NOK", "DKK")) else shown


def _round(transcript: Transcript, round_: "Element") -> None:
    """Its actions are grouped by player, and its cards may come after them."""
    for cards in round_.iter("cards"):
        if street := _STREETS.get(cards.get("type", "")):
            run = sum(isinstance(step, Deal) and step.street is street for step in transcript.steps)
            transcript.steps.append(Deal(street, _cards(cards), run))
        elif cards.get("player") and (cards.text or "").strip():
            transcript.known_cards.append(Reveal(cards.get("player", ""), _cards(cards)))
    for action in sorted(round_.iter("action"), key=lambda action: _whole(action.get("no"))):
        name, code, chips = action.get("player", ""), action.get("type", ""), _amount(action, "sum")
        if code in _POSTS or (round_.get("no") == "0" and chips):
            _post(transcript, name, _POSTS.get(code), chips)
        elif code in _VERBS:
            verb = _VERBS[code]
            transcript.steps.append(Bet(name, verb, ZERO if verb in (Verb.FOLD, Verb.CHECK) else chips))
        elif code in _SITTING_OUT and gaps.put_in(transcript, name):
            transcript.steps.append(Bet(name, Verb.FOLD))
        elif chips:
            raise InvalidInputError(
                f"its action {action.get('no', '')[:9]} has the type {code[:9]!r}, which is not understood"
            )


def _post(transcript: Transcript, name: str, kind: Forced | None, chips: Decimal) -> None:
    """An all-in among the blinds has no kind of its own, and is the blind that is due."""
    posted = {post.kind for post in transcript.posts}
    kind = kind or (Forced.BIG_BLIND if Forced.SMALL_BLIND in posted else Forced.SMALL_BLIND)
    is_dead = kind is Forced.SMALL_BLIND and kind in posted
    transcript.posts.append(Post(name, Forced.DEAD_BLIND if is_dead else kind, chips))


def _showdown(transcript: Transcript) -> None:
    """The file has no line for it. Those who stayed to the end and whose cards it gives have shown them."""
    folded = {bet.name for bet in transcript.bets if bet.verb is Verb.FOLD}
    playing = {post.name for post in transcript.posts} | {bet.name for bet in transcript.bets}
    transcript.known_cards = [known for known in transcript.known_cards if known.name in playing]
    if len(playing - folded) > 1:
        transcript.steps += [known for known in transcript.known_cards if known.name not in folded]


def _note_finish(transcript: Transcript, session: dict[str, str]) -> None:
    """The session's place and prize belong to the hand that left the player with no chips, or with all of them."""
    tourney, hero, place = transcript.origin.tourney, transcript.hero or "", _whole(session.get("place"))
    if not (tourney and place and any(seat.name == hero for seat in transcript.seats)):
        return
    winners = {win.name for win in transcript.wins}
    left = {
        seat.name
        for seat in transcript.seats
        if seat.name in winners or seat.stack > gaps.put_in(transcript, seat.name)
    }
    if left == {hero} if place == 1 else hero not in left:
        prize = Payout(hero, PayoutKind.PRIZE, total_of(session.get("win", "")) or ZERO, place)
        transcript.origin = replace(transcript.origin, tourney=replace(tourney, payouts=(prize,)))
