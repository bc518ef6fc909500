"""Writing one hand as Open Hand History."""

from datetime import UTC, datetime
from decimal import Decimal

import msgspec

from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.events import (
    Acted,
    BoardDealt,
    CashedOut,
    Dropped,
    Event,
    Forced,
    HoleDealt,
    Mucked,
    PaidBesidePot,
    Posted,
    Shown,
)
from rundown_engine.history.currencies import PLAY_MONEY
from rundown_engine.history.formats.game_lookup import HOLDEM_CARDS, USUAL_OMAHA_CARDS, has_low
from rundown_engine.history.formats.ohh import shapes
from rundown_engine.history.formats.ohh.shapes import (
    LIMITS,
    POSTS,
    OhhAction,
    OhhHand,
    OhhPlayer,
    OhhPot,
    OhhRound,
    PlayerWin,
)
from rundown_engine.history.formats.settlement import (
    CannotHoldError,
    number_in_exports,
    paid_awards,
    with_distinct_names,
)
from rundown_engine.history.origin import RUNDOWN, PayoutKind, Tourney, table_in_exports
from rundown_engine.history.record import HandRecord

NAME = "Open Hand History"
SPEC_VERSION = "1.4.6"

_POST_NAMES = {kind: name for name, kind in reversed(POSTS.items())}
_UNDATED = "0001-01-01T00:00:00Z"
_ENCODER = msgspec.json.Encoder(decimal_format="number")


def write_hand(record: HandRecord) -> str:
    record = with_distinct_names(record)
    hand, origin, value = record.hand, record.origin, record.value
    setup, pots = hand.setup, _pots(record)
    if setup.boards > 1:
        raise CannotHoldError(f"{NAME} cannot hold a double board; PHH and PokerStars text can")
    if setup.game.hole_size > USUAL_OMAHA_CARDS and all(UNKNOWN in hole for hole in hand.holes):
        raise CannotHoldError(f"{NAME} cannot hold {setup.game.label} with nobody’s cards known; PHH can")
    site = origin.site or RUNDOWN  # The format requires a name.
    seated = zip(record.chairs, record.names, setup.stacks, strict=True)
    players = [
        OhhPlayer(id=seat, seat=chair + 1, name=name, starting_stack=value(stack))
        for seat, (chair, name, stack) in enumerate(seated)
    ]
    players += [
        OhhPlayer(id=number, seat=chair + 1, name=name, starting_stack=value(stack), is_sitting_out=True)
        for number, (chair, name, stack) in enumerate(record.onlookers, len(players))
    ]
    cap = record.as_recorded.cap if record.as_recorded else 0
    flags = {
        "Run_It_Twice": any(isinstance(event, BoardDealt) and event.run for event in hand.log),
        "Observed": record.hero is None,
        "Cap": cap,
    }
    history = OhhHand(
        spec_version=SPEC_VERSION,
        site_name=site,
        network_name=site,
        internal_version="1",
        game_number=number_in_exports(record, site),
        start_date_utc=_time(record.played_at),
        table_name=table_in_exports(origin),
        game_type="Holdem" if setup.game.hole_size == HOLDEM_CARDS else "OmahaHiLo" if has_low(setup.game) else "Omaha",
        bet_limit=shapes.BetLimit(bet_type=next(k for k in LIMITS if LIMITS[k] is setup.limit), bet_cap=value(cap)),
        table_size=record.chair_count,
        currency=(origin.tourney.currency if origin.tourney else origin.currency) or PLAY_MONEY,
        dealer_seat=record.chairs[-1] + 1,
        small_blind_amount=value(record.small_blind),
        big_blind_amount=value(setup.big_blind),
        ante_amount=value(max(setup.antes)),
        hero_player_id=record.hero,
        flags=[flag for flag, holds in flags.items() if holds],
        players=sorted(players, key=lambda player: player.seat),
        rounds=_rounds(record),
        pots=pots,
        rundown_site_is_unknown=not origin.site,
    )
    history.rundown_side_payments = [
        shapes.OwnSidePayment(player_id=event.seat, amount=value(event.amount), reason=event.reason)
        for event in hand.log
        if isinstance(event, PaidBesidePot)
    ] or None
    if origin.tourney:
        _add_tournament(history, record, origin.tourney)
    return _ENCODER.encode({"ohh": history}).decode() + "\n"


def _time(time: datetime | None) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if time else _UNDATED


def _add_tournament(history: OhhHand, record: HandRecord, tourney: Tourney) -> None:
    """The format requires more than any hand tells, so docs/sites.md lists what stands in."""
    history.tournament = True
    history.tournament_info = shapes.TournamentInfo(
        tournament_number=tourney.id,
        name=f"Tournament {tourney.id}",
        start_date_utc=_time(tourney.started_at or record.played_at),
        currency=tourney.currency or PLAY_MONEY,
        buyin_amount=tourney.buy_in or Decimal(0),
        fee_amount=Decimal(0),
        bounty_fee_amount=Decimal(0),
        initial_stack=int(tourney.starting_stack or record.value(record.hand.setup.stacks[record.hero or 0])),
        type="STT" if tourney.has_one_table else "MTT",
        flags=[],
        speed=shapes.OhhSpeed(type="Normal", round_time=0),
        rundown_buy_in_is_unknown=tourney.buy_in is None,
    )
    ids = {player.name: player.id for player in history.players}
    history.tournament_bounties, others = [], []
    for name, kind, amount, place in tourney.payouts:
        if kind is PayoutKind.BOUNTY and name in ids:
            history.tournament_bounties.append(shapes.Bounty(player_id=ids[name], bounty_won=amount))
        else:
            others.append(shapes.OwnPayout(name=name, kind=kind, amount=amount, place=place))
    history.rundown_payouts = others or None


def _words(cards: Cards) -> list[str]:
    return [str(card) for card in cards if card != UNKNOWN]


def _rounds(record: HandRecord) -> list[OhhRound]:
    rounds: list[tuple[str, Cards, list[OhhAction]]] = [("Preflop", (), [])]
    showdown: list[OhhAction] = []
    big_blinds = 0
    for event in record.hand.log:
        if isinstance(event, BoardDealt):
            rounds.append((event.street.label, event.cards, []))
        elif action := _action(record, event):
            if isinstance(event, Posted) and event.kind is Forced.BIG_BLIND:
                action.action = "Post Extra Blind" if big_blinds else action.action
                big_blinds += 1
            (showdown if isinstance(event, Shown | Mucked) else rounds[-1][2]).append(action)
    if showdown:
        rounds.append(("Showdown", (), showdown))
    for number, action in enumerate((action for _, _, actions in rounds for action in actions), 1):
        action.action_number = number
    return [
        OhhRound(id=number, street=street, cards=_words(cards), actions=actions)
        for number, (street, cards, actions) in enumerate(rounds)
    ]


def _action(record: HandRecord, event: Event) -> OhhAction | None:
    match event:
        case Posted(seat, kind, amount, all_in):
            return OhhAction(player_id=seat, action=_POST_NAMES[kind], amount=record.value(amount), is_allin=all_in)
        case Acted(seat, verb, added, _, all_in):
            return OhhAction(player_id=seat, action=verb.capitalize(), amount=record.value(added), is_allin=all_in)
        case HoleDealt(seat, cards) if _words(cards):
            return OhhAction(player_id=seat, action="Dealt Cards", cards=_words(cards))
        case Shown(seat, cards):
            return OhhAction(player_id=seat, action="Shows Cards", cards=_words(cards))
        case Mucked(seat):
            return OhhAction(player_id=seat, action="Mucks Cards")
        case Dropped(amount):
            return OhhAction(action="Add to Pot", amount=record.value(amount))
    return None


def _pots(record: HandRecord) -> list[OhhPot]:
    awards, amounts = paid_awards(record, NAME)
    fees, value = sum(record.fees.values(), Decimal(0)), record.value
    won = [{award.seat: 0 for award in awards if award.pot == pot} for pot in range(len(amounts))]
    for award in awards:
        won[award.pot][award.seat] += award.amount
    pots = [
        OhhPot(
            number=number,
            amount=value(amount),
            rake=value(amount - sum(wins.values())) - (0 if number else fees),
            jackpot=None if number else fees,
            player_wins=[PlayerWin(player_id=seat, win_amount=value(chips)) for seat, chips in wins.items()],
        )
        for number, (amount, wins) in enumerate(zip(amounts, won, strict=True))
    ]
    # The format has one sum for a player who cashed out, in place of all that they won.
    cash_outs = [event for event in record.hand.log if isinstance(event, CashedOut)]
    for seat in dict.fromkeys(event.seat for event in cash_outs):
        change = sum(event.amount - event.instead_of for event in cash_outs if event.seat == seat)
        own = [win for pot in pots for win in pot.player_wins if win.player_id == seat]
        if not own:
            own.append(PlayerWin(player_id=seat, win_amount=value(0)))
            pots[0].player_wins += own
        own[0].cashout_amount = value(sum(wins.get(seat, 0) for wins in won) + change)
    return pots
