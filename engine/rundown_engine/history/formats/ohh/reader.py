"""Reading Open Hand History."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

import msgspec

from rundown_engine.cards import UNKNOWN, Cards, parse_cards
from rundown_engine.errors import InvalidInputError, RundownError
from rundown_engine.events import Forced, Street, Verb
from rundown_engine.games import Game
from rundown_engine.history.currencies import currency_named
from rundown_engine.history.formats import signs
from rundown_engine.history.formats.game_lookup import HOLDEM_CARDS, USUAL_OMAHA_CARDS, game_with
from rundown_engine.history.formats.hand_parts import NO_FIRST_LINE, hand_parts, named
from rundown_engine.history.formats.limits import LARGEST_AMOUNT, MOST_DECIMALS, YEARS, check_nesting
from rundown_engine.history.formats.ohh.shapes import LIMITS, POSTS, VERBS, CardList, OhhAction, OhhHand
from rundown_engine.history.formats.settlement import distinct
from rundown_engine.history.formats.text import Part
from rundown_engine.history.origin import (
    ARENA_TABLE,
    Origin,
    Payout,
    PayoutKind,
    Tourney,
    from_arena,
    key_of,
    origin_at_site,
    site_named,
)
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded.replay import replay
from rundown_engine.history.recorded.seating import MOST_CHAIRS
from rundown_engine.history.recorded.transcript import (
    ZERO,
    Bet,
    CashOut,
    Deal,
    InconsistentError,
    Post,
    Reveal,
    Seated,
    SidePayment,
    Transcript,
    Win,
)

_END = re.compile(r"^\}|\}\s*\}[ \t,\]]*$", re.MULTILINE)
_PASSED_OVER = {"added chips", "sits down", "stands up", "payout"}  # The pots tell of payouts.
_POSTS = {name.lower(): kind for name, kind in POSTS.items()}
_VERBS = {name.lower(): verb for name, verb in VERBS.items()}
_NUMBER = r'"game_number"\s*:\s*"?([\w-]{1,40})'
# JSON has one kind of number, so a program may write a seat or an id as 1.0.
_POINTED_WHOLE_NUMBER = re.compile(r'((?:id|seat|size|number|name|place)"\s*:\s*\d+)\.0+\b')


def split(text: Iterable[str]) -> Iterator[Part]:
    return hand_parts(text, signs.OHH.start, _END, is_json=True)


def read_part(text: str) -> HandRecord:
    if not text:
        raise InvalidInputError(NO_FIRST_LINE)
    try:
        history = _decoded(text)
        # The format gives a raise as the chips added, but some converters give what it went to.
        return replay(_Transcriber(history, raises_to).transcript for raises_to in (False, True))
    except RundownError as error:
        raise named(error, text, _NUMBER) from error


def _decoded(text: str) -> OhhHand:
    check_nesting(text)
    text = _POINTED_WHOLE_NUMBER.sub(r"\1", text)
    try:
        table, _ = json.JSONDecoder(parse_float=Decimal).raw_decode(text)  # A comma or a bracket may follow.
        history = msgspec.convert(table["ohh"], OhhHand, strict=False)
        msgspec.json.encode(history)  # JSON can spell half a character, which nothing can store or print.
        return history
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise InvalidInputError("it is cut off") from error
        raise InvalidInputError(f"this is not JSON: {error.msg} (at line {error.lineno})") from error
    except (msgspec.ValidationError, ValueError, ArithmeticError, KeyError) as error:
        raise InvalidInputError(f"this is not Open Hand History: {error}") from error


def _money(amount: Decimal | None) -> Decimal:
    """Programs that count in binary fractions write 0.30000000000000004 for 0.3."""
    if amount is not None and not (amount.is_finite() and 0 <= amount.copy_abs() < LARGEST_AMOUNT):
        raise InvalidInputError(f"{str(amount)[:20]} is not an amount of up to 13 digits")
    return round(amount, MOST_DECIMALS).normalize() + 0 if amount else ZERO


def _cards(cards: CardList) -> Cards:
    words = [cards] if isinstance(cards, str) else cards or []
    return parse_cards("".join("??" if word.lower() in ("x", "xx", "0x") else word for word in words))


class _Transcriber:
    def __init__(self, history: OhhHand, raises_to: bool) -> None:
        self._history, self._raises_to = history, raises_to
        players = sorted(history.players[: 2 * MOST_CHAIRS], key=lambda player: player.id != history.hero_player_id)
        names = distinct(player.name.strip() or f"p{player.id}" for player in players)
        self._names = {player.id: name for player, name in zip(players, names, strict=True)}
        self._bets: dict[str, Decimal] = {}
        limit = LIMITS.get(history.bet_limit.bet_type.upper())
        if limit is None:
            raise InvalidInputError(f"its bet_type {history.bet_limit.bet_type[:20]!r} is not NL, PL or FL")
        played_at = self._time()
        self.transcript = Transcript(
            str(history.game_number or "1"),
            self._game(),
            limit,
            self._origin(played_at),
            _money(history.small_blind_amount),
            _money(history.big_blind_amount),
            cap=_money(history.bet_limit.bet_cap),
            played_at=played_at,
            chair_count=history.table_size or 0,
            button=history.dealer_seat,
            hero=None if history.hero_player_id is None else self._names.get(history.hero_player_id),
            seats=[Seated(each.seat, self._names[each.id], _money(each.starting_stack)) for each in players],
        )
        self._rounds()
        self._pots()

    def _name(self, player_id: int | None) -> str:
        if player_id not in self._names:
            raise InconsistentError(f"player {player_id} plays but has no seat")
        return self._names[player_id]

    def _game(self) -> Game:
        """The format has one name for Omaha with any number of cards."""
        kind = self._history.game_type.lower()
        held = [len(_cards(action.cards)) for each in self._history.rounds for action in each.actions or ()]
        size = max([HOLDEM_CARDS if kind == "holdem" else USUAL_OMAHA_CARDS, *held])
        is_ours = kind in ("omaha", "omahahilo") or (kind == "holdem" and size == HOLDEM_CARDS)
        game = game_with(size, low=kind == "omahahilo") if is_ours else None
        if game is None:
            cards = f" with {size} cards" if kind.startswith(("holdem", "omaha")) else ""
            raise InvalidInputError(f"it is {self._history.game_type[:40]}{cards}, which Rundown does not play")
        return game

    def _time(self) -> datetime | None:
        if not self._history.start_date_utc:
            return None
        try:
            time = datetime.fromisoformat(self._history.start_date_utc)
        except ValueError as error:
            raise InvalidInputError(f"{self._history.start_date_utc[:40]!r} is not a date and time") from error
        if time.year not in YEARS:
            return None  # Some programs write the year 1 for no date.
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)

    def _origin(self, played_at: datetime | None) -> Origin:
        history, tourney = self._history, self._tourney() if self._history.tournament else None
        site = "" if history.rundown_site_is_unknown else site_named(history.site_name or history.network_name or "")
        number, table = str(history.game_number or ""), str(history.table_name or "")
        origin = origin_at_site(site, number, played_at, table, currency_named(history.currency or ""), tourney)
        if not (number and (site or history.rundown_site_is_unknown)):
            origin = replace(origin, key=key_of(msgspec.json.encode(history).decode()))
        return from_arena(origin) if origin.table.startswith(ARENA_TABLE) else origin

    def _tourney(self) -> Tourney:
        history, info = self._history, self._history.tournament_info
        payouts = (
            *(
                Payout(self._name(won.player_id), PayoutKind.BOUNTY, _money(won.bounty_won))
                for won in history.tournament_bounties or ()
            ),
            *(
                Payout(self._names[rebuy.player_id], PayoutKind.REBUY, _money(rebuy.amount))
                for rebuy in history.tournament_rebuys or ()
                if rebuy.player_id is not None and rebuy.player_id in self._names
            ),
            *(Payout(own.name, own.kind, _money(own.amount), own.place) for own in history.rundown_payouts or ()),
        )
        if info is None:
            return Tourney(str(history.table_name or ""), payouts=payouts)
        parts = (info.buyin_amount, info.fee_amount, info.bounty_fee_amount)
        buy_in = None if info.buyin_amount is None or info.rundown_buy_in_is_unknown else sum(map(_money, parts), ZERO)
        return Tourney(
            str(info.tournament_number or info.name or ""), buy_in, currency_named(info.currency or ""), payouts
        )

    def _rounds(self) -> None:
        runs: Counter[Street] = Counter()
        for each in self._history.rounds:
            street = Street.__members__.get(each.street.upper())
            if street is None and each.street.lower() != "showdown":
                raise InvalidInputError(f"it has a street {each.street[:40]!r}, which no game of Rundown's has")
            cards = _cards(each.cards)
            if street and (cards or each.actions):
                # A street that comes again belongs to another run of the board.
                run, runs[street] = runs[street], runs[street] + 1
                repeats_board = street > Street.FLOP and len(cards) == street + 2
                self.transcript.steps.append(Deal(street, cards[-1:] if repeats_board else cards, run))
                self._bets = {}
            for action in each.actions or ():
                self._action(action)

    def _action(self, action: OhhAction) -> None:
        transcript, what, chips = self.transcript, action.action.strip().lower(), _money(action.amount)
        if what in _PASSED_OVER:
            return
        if what in ("add to pot", "added to pot"):
            if action.player_id in self._names:
                transcript.posts.append(Post(self._name(action.player_id), Forced.DEAD_BLIND, chips))
            else:
                transcript.dropped += chips
            return
        name, cards = self._name(action.player_id), _cards(action.cards)
        bet = self._bets.get(name, ZERO)
        if what in _POSTS:
            kind = _POSTS[what]
            if kind is Forced.DEAD_BLIND and chips > transcript.big_blind:
                kind = Forced.BIG_BLIND  # Both blinds in one post.
            transcript.posts.append(Post(name, kind, chips))
            live = min(chips, transcript.big_blind) if kind is Forced.BIG_BLIND else chips
            self._bets[name] = bet + live * kind.is_live
        elif what in _VERBS:
            verb = _VERBS[what]
            if verb in (Verb.FOLD, Verb.CHECK):
                chips = ZERO
            self._bets[name] = to = chips if verb is Verb.RAISE and self._raises_to else bet + chips
            transcript.steps.append(Bet(name, verb, to if verb is Verb.RAISE else chips))
        elif what == "shows cards":
            transcript.steps.append(Reveal(name, cards))
        elif what in ("dealt cards", "mucks cards"):
            if any(card != UNKNOWN for card in cards):
                transcript.known_cards.append(Reveal(name, cards))
            if what == "mucks cards":
                transcript.steps.append(Reveal(name, ()))
        elif chips:
            raise InvalidInputError(f"it has an action {action.action[:40]!r}, which Rundown does not know")

    def _pots(self) -> None:
        transcript, pots = self.transcript, self._history.pots
        if not pots:
            raise InvalidInputError("it was cancelled or cut off: no pot is paid")
        transcript.rake = sum((_money(pot.rake) for pot in pots), ZERO)
        transcript.fees = {"Jackpot": sum((_money(pot.jackpot) for pot in pots), ZERO)}
        if all(pot.amount is not None for pot in pots):
            transcript.total_pot = sum((_money(pot.amount) for pot in pots), ZERO)
        cashed: dict[str, Decimal] = {}
        for win in (win for pot in pots for win in pot.player_wins):
            name = self._name(win.player_id)
            if win.win_amount:
                transcript.wins.append(Win(name, _money(win.win_amount)))
            if win.cashout_amount:
                cashed[name] = cashed.get(name, ZERO) + _money(win.cashout_amount)
        transcript.cash_outs = [CashOut(name, amount, None) for name, amount in cashed.items()]
        transcript.side_payments = [
            SidePayment(self._name(own.player_id), _money(own.amount), own.reason)
            for own in self._history.rundown_side_payments or ()
        ]
        bonuses = (win for pot in pots for win in pot.player_wins if win.bonus_amount)
        transcript.side_payments += [
            SidePayment(self._name(win.player_id), _money(win.bonus_amount), "a bonus") for win in bonuses
        ]
