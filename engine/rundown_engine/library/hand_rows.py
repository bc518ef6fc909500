"""A hand as the library's rows. The record is the text that it came in; the rest is for finding and counting."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from rundown_engine.cards import UNKNOWN, cards_text
from rundown_engine.documents import storable
from rundown_engine.errors import InvalidInputError
from rundown_engine.history.formats.phh import write_hand
from rundown_engine.history.origin import RUNDOWN, Origin, Tourney, key_of
from rundown_engine.history.record import HandRecord
from rundown_engine.library.checksums import checksum_of
from rundown_engine.library.hand_kinds import is_anonymous, made_hands, pot_kind
from rundown_engine.library.stat_flags import SAW_FLOP, SHOWDOWN, WON_SHOWDOWN, conduct_of

_LARGEST_INTEGER = 2**62
_SEAT_COLUMNS = ("seat", "name", "position", "net", "traits", "attacks", "responses")
# What `file` works out from a record, in its order. In `Filed.hand` they lie between the key and the bankroll change.
_HAND_COLUMNS = (
    *("source", "sitting", "number", "played_at", "game", "betting_limit", "purse", "decimals", "stakes"),
    *("big_blind", "pot", "board", "is_own", "hole", "hole_ranks", *_SEAT_COLUMNS),
    *("pot_kind", "flop_players", "made", "is_anonymous"),
)


def _insert(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


def _assignments(columns: Sequence[str], value: str) -> str:
    return ", ".join(f"{column} = {value.format(column)}" for column in columns)


_ADD_HAND = _insert("hands", "id", "key", *_HAND_COLUMNS, "bankroll_change")
_ADD_RECORD = _insert("records", "hand_id", "format", "body", "checksum", "bankroll_change")
_ADD_SEAT = _insert("seats", "hand_id", *_SEAT_COLUMNS)
_UPDATE_HAND = f"UPDATE hands SET {_assignments(_HAND_COLUMNS, '?')} WHERE id = ?"
_REPEAT_LUCK = "UPDATE hands SET luck = (SELECT luck FROM seats WHERE hand_id = id AND seat = hands.seat) WHERE id = ?"
_PUT_SEAT = f"{_ADD_SEAT} ON CONFLICT DO UPDATE SET {_assignments(_SEAT_COLUMNS[1:], 'excluded.{}')}"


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
    names = tuple(map(storable, record.names))
    record = replace(record, names=names, origin=origin, played_at=record.played_at or datetime.now(UTC))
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
    traits, attacks, responses, ran_out = conduct_of(hand, record.as_recorded.cap if record.as_recorded else 0)
    if not hand.finished:  # Only the file's own result tells who won.
        traits = [
            each | WON_SHOWDOWN if each & SHOWDOWN and net > 0 else each for each, net in zip(traits, nets, strict=True)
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
        pot_kind(hand),
        len([each for each in traits if each & SAW_FLOP]),
        made_hands(hand, side, traits[side]),
        is_anonymous(record),
        bankroll_change,
    )
    return Filed(origin.key, row, seats, format_name, body, ran_out, origin.sitting, origin.tourney)


def put_away(connection: sqlite3.Connection, hands: Sequence[Filed]) -> int:
    """Add those that the library lacks, and return how many. One that was deleted, or lost its record, comes back."""
    query = (
        "SELECT key, id, deleted, checksum IS NULL FROM hands LEFT JOIN records ON hand_id = id "
        f"WHERE key IN ({', '.join('?' * len(hands))})"
    )
    known = {key: facts for key, *facts in connection.execute(query, [filed.key for filed in hands])}
    new, seen, returned = [], set(), 0
    for filed in hands:
        if filed.key in seen:
            continue
        seen.add(filed.key)
        if filed.key not in known:
            new.append((add_row(connection, filed), filed))
            continue
        hand_id, is_deleted, lacks_record = known[filed.key]
        if lacks_record:
            connection.execute("DELETE FROM records WHERE hand_id = ?", (hand_id,))
            connection.execute(_ADD_RECORD, _record_row(hand_id, filed))
            refile(connection, hand_id, filed)
        if is_deleted or lacks_record:
            connection.execute("UPDATE hands SET deleted = 0 WHERE id = ?", (hand_id,))
            returned += 1
    connection.executemany(_ADD_RECORD, [_record_row(*each) for each in new])
    connection.executemany(_ADD_SEAT, [(id_, *seat) for id_, each in new for seat in each.seats])
    connection.executemany("INSERT INTO unsettled_all_ins VALUES (?)", [(id_,) for id_, each in new if each.ran_out])
    for hand_id, filed in new:
        if filed.tourney:
            _note_tourney(connection, hand_id, filed.sitting, filed.tourney)
    return len(new) + returned


def add_row(connection: sqlite3.Connection, filed: Filed, hand_id: int | None = None) -> int:
    """Only its row in `hands`."""
    return connection.execute(_ADD_HAND, (hand_id, *filed.hand)).lastrowid or 0


def refile(connection: sqlite3.Connection, hand_id: int, filed: Filed) -> None:
    """Write again all that a stored hand's record tells. Its key, marks, luck and bankroll change stay."""
    if not connection.execute(_UPDATE_HAND, (*filed.hand[1:-1], hand_id)).rowcount:
        return
    connection.executemany(_PUT_SEAT, [(hand_id, *seat) for seat in filed.seats])
    connection.execute(_REPEAT_LUCK, (hand_id,))  # The hand may now be listed from another seat.
    if filed.tourney:
        connection.execute("DELETE FROM payouts WHERE hand_id = ?", (hand_id,))
        _note_tourney(connection, hand_id, filed.sitting, filed.tourney)


def _record_row(hand_id: int, filed: Filed) -> tuple[object, ...]:
    return hand_id, filed.format, filed.body, checksum_of(filed.body), filed.hand[-1]


def _note_tourney(connection: sqlite3.Connection, hand_id: int, sitting: str, tourney: Tourney) -> None:
    connection.execute(
        "INSERT INTO entries VALUES (?, ?, ?) "
        "ON CONFLICT DO UPDATE SET currency = excluded.currency WHERE currency = ''",
        (sitting, None if tourney.buy_in is None else str(tourney.buy_in), tourney.currency),
    )
    rows = [(hand_id, name, kind.value, str(amount), place) for name, kind, amount, place in tourney.payouts]
    connection.executemany("INSERT INTO payouts VALUES (?, ?, ?, ?, ?)", rows)
