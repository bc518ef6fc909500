"""The fields of Open Hand History that Rundown uses. Others are passed over."""

from decimal import Decimal
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from rundown_engine.events import Forced, Verb
from rundown_engine.games import Limit
from rundown_engine.history.origin import PayoutKind

LIMITS = {"NL": Limit.NO, "PL": Limit.POT, "FL": Limit.FIXED}
POSTS = {
    "Post Ante": Forced.ANTE,
    "Post SB": Forced.SMALL_BLIND,
    "Post BB": Forced.BIG_BLIND,
    "Post Extra Blind": Forced.BIG_BLIND,
    "Post Dead": Forced.DEAD_BLIND,
    "Straddle": Forced.STRADDLE,
}
VERBS = {verb.capitalize(): verb for verb in Verb}

CardList = list[str] | str | None
Money = Decimal | None


class Shape(Struct, omit_defaults=True, kw_only=True):
    pass


class BetLimit(Shape):
    bet_type: str
    bet_cap: Money = None


class OhhSpeed(Shape):
    type: str
    round_time: int


class TournamentInfo(Shape):
    tournament_number: str | int | None = None
    name: str | None = None
    currency: str | None = None
    buyin_amount: Money = None
    fee_amount: Money = None
    bounty_fee_amount: Money = None
    # The format requires these. They are written and not read, so programs may give them in any shape.
    start_date_utc: Any = None
    initial_stack: Any = None
    type: Any = None
    flags: Any = None
    speed: Any = None
    rundown_buy_in_is_unknown: bool = False


class Bounty(Shape):
    player_id: int
    bounty_won: Decimal


class Rebuy(Shape):
    player_id: int | None = None
    rebuy_action: str | None = None
    amount: Money = None
    chips: Money = None


class OwnPayout(Shape):
    """What the format has no field for: a place and its prize, a rebuy, or money of a player at another table."""

    name: str
    kind: PayoutKind
    amount: Decimal
    place: Annotated[int, Meta(ge=0, le=10**7)] = 0


class OwnSidePayment(Shape):
    """Insurance or a side bet, for which the format has no field. The amount is negative where the player pays."""

    player_id: int
    amount: Decimal
    reason: str


class OhhPlayer(Shape):
    id: int
    seat: int
    name: str
    starting_stack: Decimal
    is_sitting_out: bool | None = None


class OhhAction(Shape):
    action: str
    action_number: int | None = None
    player_id: int | None = None
    amount: Money = None
    is_allin: bool | None = None
    cards: CardList = None


class OhhRound(Shape):
    street: str
    id: int | None = None
    cards: CardList = None
    actions: list[OhhAction] | None = None


class PlayerWin(Shape):
    player_id: int
    win_amount: Money = None
    cashout_amount: Money = None
    bonus_amount: Money = None


class OhhPot(Shape):
    number: int | None = None
    amount: Money = None
    rake: Money = None
    jackpot: Money = None
    player_wins: list[PlayerWin] = field(default_factory=list)


class OhhHand(Shape, kw_only=True):
    spec_version: str | None = None
    site_name: str | None = None
    network_name: str | None = None
    internal_version: str | None = None
    tournament: bool | None = None
    tournament_info: TournamentInfo | None = None
    game_number: str | int | None = None
    start_date_utc: str | None = None
    table_name: str | int | None = None
    game_type: str
    bet_limit: BetLimit
    table_size: int | None = None
    currency: str | None = None
    dealer_seat: int | None = None
    small_blind_amount: Money = None
    big_blind_amount: Decimal
    ante_amount: Money = None
    hero_player_id: int | None = None
    flags: list[str] | None = None
    players: list[OhhPlayer]
    rounds: list[OhhRound]
    pots: list[OhhPot]
    tournament_bounties: list[Bounty] | None = None
    tournament_rebuys: list[Rebuy] | None = None
    """Only read: version 1.4.3 of the format dropped it."""
    rundown_site_is_unknown: bool = False
    rundown_payouts: list[OwnPayout] | None = None
    rundown_side_payments: list[OwnSidePayment] | None = None
