"""Writing one hand as `.phh` text."""

import re
from decimal import Decimal
from typing import Any

import tomli_w

from rundown_engine.actions import Action, Call, DealBoard, DealHole, Fold, Muck, Raise, RunTwice, Show, Split, SplitBy
from rundown_engine.cards import cards_text
from rundown_engine.events import Award
from rundown_engine.games import Limit
from rundown_engine.history.formats.phh.fields import FORMAT_VERSION, LIMIT_CODES
from rundown_engine.history.formats.phh.provenance import origin_fields, time_fields
from rundown_engine.history.formats.phh.recorded import recorded_fields, recorded_lines
from rundown_engine.history.formats.settlement import winnings
from rundown_engine.history.record import BOTTOMLESS_STACK, HandRecord
from rundown_engine.naming import made_name

_PLAIN_NUMBER = re.compile(r"[1-9][0-9]{0,17}")


def write_hand(record: HandRecord) -> str:
    """The hand with every card that the record holds."""
    hand = record.hand
    lines = recorded_lines(record) if record.as_recorded else _lines(record)
    table = _stakes(record) | {
        "hand": int(record.id) if _PLAIN_NUMBER.fullmatch(record.id) else record.id,
        "players": record.names,
        "seats": [chair + 1 for chair in record.chairs],
        "seat_count": record.chair_count,
    }
    if record.finished and BOTTOMLESS_STACK not in hand.setup.stacks:
        starts = map(record.value, hand.setup.stacks)
        table["finishing_stacks"] = [_plain(start + net) for start, net in zip(starts, record.nets, strict=True)]
    elif record.recorded_nets:
        table["winnings"] = [_amount(record, won) for won in winnings(record)]
    table |= time_fields(record.played_at) | origin_fields(record.origin) | {"_format": FORMAT_VERSION}
    table |= _house_rules(record) | _beyond_the_actions(record) | recorded_fields(record)
    return tomli_w.dumps(table | {"actions": lines})  # Last, so that no cut leaves a hand without its rake or names.


def _plain(amount: Decimal) -> int | Decimal:
    return int(amount) if amount.as_tuple().exponent == 0 else amount


def _amount(record: HandRecord, chips: int) -> int | Decimal:
    return Decimal("inf") if chips == BOTTOMLESS_STACK else _plain(record.value(chips))


def _stakes(record: HandRecord) -> dict[str, Any]:
    setup = record.hand.setup
    order = -1 if len(setup.stacks) == 2 else 1  # Heads-up, PHH lists the button first.
    blinds = [blind + post if blind else -post for blind, post in zip(setup.blinds, setup.posts, strict=True)]
    fixed = setup.limit is Limit.FIXED
    bets = {"small_bet": setup.min_bet, "big_bet": setup.big_bet} if fixed else {"min_bet": setup.min_bet}
    return {
        "variant": LIMIT_CODES[setup.limit] + setup.game.phh_code,
        "ante_trimming_status": len(set(setup.antes)) == 1 and not setup.house.short_ante_wins_all_antes,
        "antes": [_amount(record, ante) for ante in setup.antes[::order]],
        "blinds_or_straddles": [_amount(record, blind) for blind in blinds[::order]],
        **{name: _amount(record, bet) for name, bet in bets.items()},
        "starting_stacks": [_amount(record, stack) for stack in setup.stacks],
    }


def _house_rules(record: HandRecord) -> dict[str, Any]:
    setup = record.hand.setup
    fields: dict[str, Any] = {}
    if setup.rake:
        fields |= {"_rake_percent": _plain(setup.rake.percent), "_rake_cap": _amount(record, setup.rake.cap)}
    if any(setup.dead_blinds):
        fields["_dead_blinds"] = [_amount(record, blind) for blind in setup.dead_blinds]
    if len(set(setup.antes)) > 1 and not setup.house.short_ante_wins_all_antes:
        fields["_ante_side_pots"] = True  # Trimming would also cut the largest of these unequal antes.
    if not setup.house.cap_raises:
        fields["_cap_raises"] = False
    if setup.house.odd_chip_to_omaha:
        fields["_odd_chip_to_omaha"] = True
    if setup.house.bet_before_arranging:
        fields["_bet_before_arranging"] = True
    if setup.bomb_pot:
        fields["_bomb_pot"] = True
    if setup.table_small_blind:
        fields["_small_blind"] = _amount(record, setup.table_small_blind)
    if setup.is_double_board:
        fields["_boards"] = setup.boards
    if RunTwice() in record.hand.actions:
        fields["_runs"] = 2
    return fields


def _beyond_the_actions(record: HandRecord) -> dict[str, Any]:
    hand = record.hand
    timeouts = [n for n, act in enumerate(hand.actions, 1) if isinstance(act, Fold | Call) and act.timed_out]
    splits = {action.seat: action.by for action in hand.actions if isinstance(action, Split)}
    fields = {
        "_hero": None if record.hero is None else record.hero + 1,
        "_timeouts": not record.as_recorded and timeouts,
        "_split_by": splits and [splits.get(seat, SplitBy.CHOICE).value for seat in range(len(hand.stacks))],
        "_habits": record.habits,
        "_prizes": record.prize_pool and record.prize_pool.by_place,
        "_stacks_elsewhere": record.prize_pool and record.prize_pool.stacks_elsewhere,
        "_awards": [_award(record, award) for award in hand.awards],
    }
    return {name: value for name, value in fields.items() if value}


def _award(record: HandRecord, award: Award) -> str:
    board = f" board {award.run + 1}" if award.board_count > 1 else ""
    text = f"pot {award.pot}{board} {award.half.name} p{award.seat + 1} {record.value(award.amount)}"
    return f"{text} {cards_text(award.made.cards)} {made_name(award.half, award.made)}" if award.made else text


def _lines(record: HandRecord) -> list[str]:
    return [line for action in record.hand.actions if (line := _line(record, action))]


def _line(record: HandRecord, action: Action) -> str:
    """Empty for the agreement to run it twice, which is the field `_runs`."""
    match action:
        case DealHole(seat, cards):
            return f"d dh p{seat + 1} {cards_text(cards)}"
        case DealBoard(cards):
            return f"d db {cards_text(cards)}"
        case Fold(seat):
            return f"p{seat + 1} f"
        case Call(seat):
            return f"p{seat + 1} cc"
        case Raise(seat, to):
            return f"p{seat + 1} cbr {record.value(to):f}"
        case Split(seat, cards):
            return f"p{seat + 1} sp {cards_text(cards)}"
        case Show(seat):
            return f"p{seat + 1} sm {cards_text(record.hand.holes[seat])}"
        case Muck(seat):
            return f"p{seat + 1} sm"
    return ""
