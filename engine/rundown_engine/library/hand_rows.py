"""A hand as the library's rows. The record is the text that it came in; the rest is for finding and counting."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from rundown_engine.cards import UNKNOWN, cards_text
from rundown_engine.errors import InvalidInputError
from rundown_engine.history.formats.phh import write_hand
from rundown_engine.history.origin import RUNDOWN, Origin, Tourney, key_of
from rundown_engine.history.record import HandRecord
from rundown_engine.library.stat_flags import SHOWDOWN, WON_SHOWDOWN, conduct_of

_LARGEST_INTEGER = 2**62
_SEAT = "seat, name, position, net, traits, attacks, responses"
_ADD_HAND = (
    "INSERT INTO hands (key, source, sitting, number, played_at, game, betting_limit, purse, decimals, stakes, "
    f"big_blind, pot, board, is_own, hole, hole_ranks, {_SEAT}, bankroll_change) VALUES ({', '.join('?' * 24)})"
)


class Filed(NamedTuple):
    key: int
    hand: tuple[object, ...]
    seats: list[tuple[object, ...]]
    format: str
    body: str
    ran_out: bool
    sitting: str
    tourney: Tourney | None


def played_here(sitting: str, record: HandRecord, bankroll_change: int, *, tournament: bool) -> Filed:
    origin = Origin(RUNDOWN, sitting, tourney=Tourney(sitting) if tournament else None, key=key_of(sitting, record.id))
    record = replace(record, origin=origin, played_at=record.played_at or datetime.now(UTC))
    return file(record, "phh", write_hand(record), bankroll_change)


@lru_cache(maxsize=256)
def stakes_text(small_blind: Decimal, big_blind: Decimal) -> str:
    """One spelling for equal stakes.

    >>> stakes_text(Decimal("0.50"), Decimal("10.00"))
    '0.5-10'
    """
    return f"{small_blind.normalize():f}-{big_blind.normalize():f}"


def file(record: HandRecord, format_name: str, body: str, bankroll_change: int = 0) -> Filed:
    hand, origin, nets = record.hand, record.origin, record.chip_nets
    setup, pot = hand.setup, sum([pot.amount for pot in hand.middle.pots])
    if max(pot, setup.big_blind, *map(abs, nets)) > _LARGEST_INTEGER:
        raise InvalidInputError("its amounts have more digits than the library can hold")
    traits, attacks, responses, ran_out = conduct_of(hand)
    if not hand.finished:  # Only the file's own result tells who won.
        traits = [
            each | WON_SHOWDOWN * bool(each & SHOWDOWN and net > 0) for each, net in zip(traits, nets, strict=True)
        ]
    columns = (range(len(nets)), record.names, setup.positions, nets, traits, attacks, responses)
    seats: list[tuple[object, ...]] = list(zip(*columns, strict=True))
    # A hand that was only watched is listed from its winner's side.
    side = nets.index(max(nets)) if record.hero is None else record.hero
    hole = hand.playing_cards(side)
    ranks = sorted([card >> 2 for card in hole if card != UNKNOWN], reverse=True)
    row = (
        origin.key,
        origin.source,
        origin.sitting,
        record.id,
        record.played_at and int(record.played_at.timestamp()),
        setup.game.name,
        setup.limit.value,
        origin.purse,
        -record.unit.adjusted(),
        stakes_text(record.value(record.small_blind), record.value(setup.big_blind)),
        setup.big_blind,
        pot,
        cards_text(hand.board),
        record.hero is not None,
        cards_text(hole),
        sum([rank + 1 << 4 * (5 - place) for place, rank in enumerate(ranks)]),
        *seats[side],
        bankroll_change,
    )
    return Filed(origin.key, row, seats, format_name, body, ran_out, origin.sitting, origin.tourney)


def put_away(connection: sqlite3.Connection, hands: Sequence[Filed]) -> int:
    """Add those that the library does not know, and return how many. One that was deleted comes back."""
    keys = f"key IN ({', '.join('?' * len(hands))})", [filed.key for filed in hands]
    known = {key for (key,) in connection.execute(f"SELECT key FROM hands WHERE {keys[0]}", keys[1])}
    revived = connection.execute(f"UPDATE hands SET deleted = 0 WHERE deleted AND {keys[0]}", keys[1]).rowcount
    new = []
    for filed in hands:
        if filed.key not in known:
            known.add(filed.key)
            new.append((connection.execute(_ADD_HAND, filed.hand).lastrowid, filed))
    connection.executemany("INSERT INTO records VALUES (?, ?, ?)", [(id_, each.format, each.body) for id_, each in new])
    connection.executemany(
        f"INSERT INTO seats (hand_id, {_SEAT}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(id_, *seat) for id_, each in new for seat in each.seats],
    )
    connection.executemany("INSERT INTO unsettled_all_ins VALUES (?)", [(id_,) for id_, each in new if each.ran_out])
    for hand_id, filed in new:
        if filed.tourney:
            _note_tourney(connection, hand_id or 0, filed.sitting, filed.tourney)
    return len(new) + revived


def _note_tourney(connection: sqlite3.Connection, hand_id: int, sitting: str, tourney: Tourney) -> None:
    connection.execute(
        "INSERT INTO entries VALUES (?, ?, ?) "
        "ON CONFLICT DO UPDATE SET currency = excluded.currency WHERE currency = ''",
        (sitting, None if tourney.buy_in is None else str(tourney.buy_in), tourney.currency),
    )
    rows = [(hand_id, name, kind.value, str(amount), place) for name, kind, amount, place in tourney.payouts]
    connection.executemany("INSERT INTO payouts VALUES (?, ?, ?, ?, ?)", rows)
