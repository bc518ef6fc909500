"""Telling whether two texts are of one hand, and which of them tells more.

A number alone proves nothing: clubs and converters use theirs again. And one hand may come under two keys, as when it
was first read before its number had been written.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import timedelta
from enum import Enum, auto
from typing import NamedTuple

from rundown_engine.cards import UNKNOWN
from rundown_engine.events import Acted
from rundown_engine.history.formats import phh
from rundown_engine.history.formats.reading import Found, Unread
from rundown_engine.history.formats.sites.ipoker import game_so_far
from rundown_engine.history.origin import RUNDOWN, is_key, key_of
from rundown_engine.history.record import HandRecord
from rundown_engine.library import checksums
from rundown_engine.library.hand_rows import FiledHand, among_stored

_MOST_CANDIDATES = 8  # For each fingerprint. Only hands without a known card share one with more.
_LONGEST_HALF_CHARACTER = 3
_ONE_MOMENT = timedelta(minutes=1)
_WIDEST_GAP_BETWEEN_ZONES = timedelta(hours=26)


class Likeness(Enum):
    DIFFERENT = auto()
    SAME = auto()
    FULLER = auto()
    """The same hand, and the new text tells more of it."""


class HandText(NamedTuple):
    """One text of a hand, with what its row tells without reading it."""

    id: int
    """0 until it is stored."""
    key: int
    played_at: int | None
    board: str
    hole: str
    by_number: int | None
    by_cards: int | None
    format: str
    body: str | None
    """None where the record is lost or damaged."""

    @property
    def spare_key(self) -> int:
        """For when another hand has its key. Any library gives it the same one, so its exports are known again."""
        return key_of(str(self.key), str(self.by_cards), str(self.played_at))

    def read(self) -> HandRecord | None:
        found = Unread(1, self.format, self.body).read() if self.body else None
        return found.record if isinstance(found, Found) else None


def text_of(filed: FiledHand, hand_id: int = 0) -> HandText:
    row = filed.row
    facts = row.played_at, row.board, row.hole, row.by_number, row.by_cards
    return HandText(hand_id, filed.key, *facts, filed.format, filed.body)


_STORED = (
    "SELECT id, key, played_at, board, hole, by_number, by_cards, format, "
    f"iif(NOT {checksums.MISMATCH}, body, NULL) FROM hands LEFT JOIN records ON hand_id = id"
)
_LATEST_WITH = (
    f"SELECT * FROM (SELECT id FROM hands WHERE {{}} = ? AND id < ?3 ORDER BY id DESC LIMIT {_MOST_CANDIDATES})"
)
_CANDIDATES = (
    f"{_STORED} WHERE id IN (SELECT id FROM hands WHERE key IN (?1, ?2) AND id < ?3 "
    f"UNION ALL {_LATEST_WITH.format('by_number')} UNION ALL {_LATEST_WITH.format('by_cards')})"
)


def surely_new(connection: sqlite3.Connection, batch: Sequence[HandText]) -> Iterator[bool]:
    """For each, whether it shares no key or fingerprint with a stored hand or with one before it in the batch.

    Three queries for the whole batch spare most hands those of `find_stored`.
    """
    spare_keys = [each.spare_key for each in batch]
    taken = (
        among_stored(connection, "hands", "key", [each.key for each in batch] + spare_keys)
        | among_stored(connection, "hands", "by_number", [each.by_number for each in batch])
        | among_stored(connection, "hands", "by_cards", [each.by_cards for each in batch])
    )
    for hand, spare_key in zip(batch, spare_keys, strict=True):
        marks = [mark for mark in (hand.key, spare_key, hand.by_number, hand.by_cards) if mark is not None]
        yield taken.isdisjoint(marks)
        taken.update(marks)


def stored_text(connection: sqlite3.Connection, hand_id: int) -> HandText | None:
    row = connection.execute(f"{_STORED} WHERE id = ?", (hand_id,)).fetchone()
    return HandText(*row) if row else None


def find_stored(connection: sqlite3.Connection, new: HandText) -> tuple[HandText, Likeness] | None:
    """The stored text of the same hand. For one that is stored itself, only those before it count."""
    keys = new.key, new.spare_key
    rows = connection.execute(_CANDIDATES, (*keys, new.id or 2**62, new.by_number, new.by_cards)).fetchall()
    for stored in sorted(map(HandText._make, rows), key=lambda each: (each.body != new.body, each.key not in keys)):
        if (match := _compare(new, stored, shares_key=stored.key in keys)) is not Likeness.DIFFERENT:
            return stored, match
    return None


def free_key(connection: sqlite3.Connection, new: HandText) -> int:
    while connection.execute("SELECT 1 FROM hands WHERE key = ?", (new.key,)).fetchone():
        new = new._replace(key=new.spare_key)
    return new.key


def _compare(new: HandText, stored: HandText, *, shares_key: bool) -> Likeness:
    """Reading both is slow, so the rows and the texts answer where they can."""
    if new.body == stored.body:
        return Likeness.SAME
    has_grown, is_start = _continues(new, stored), _continues(stored, new)
    if not (shares_key or has_grown or is_start) and _both_differ(new.by_number, stored.by_number):
        return Likeness.DIFFERENT
    if shares_key and new.format != stored.format and stored.body and _row_facts(new) == _row_facts(stored):
        return Likeness.SAME
    old, record = stored.read(), new.read()
    if record is None:
        return Likeness.DIFFERENT
    if old is None:
        fits_row = stored.by_cards in (None, new.by_cards) or (new.board, new.hole) == (stored.board, stored.hole)
        return Likeness.FULLER if has_grown or fits_row else Likeness.DIFFERENT
    is_same = _is_same_under_one_key if shares_key else _is_same_under_two_keys
    if not (has_grown or is_start or is_same(record, old, one_format=new.format == stored.format)):
        return Likeness.DIFFERENT
    if has_grown:
        has_more = (_payouts(record), len(new.body or "")) > (_payouts(old), len(stored.body or ""))
        return Likeness.FULLER if record != old and has_more else Likeness.SAME
    if is_key(record.id):  # An export of Rundown's, which may have had to make up a date or a hero.
        return Likeness.SAME
    return Likeness.FULLER if set(_facts_told(record)) > set(_facts_told(old)) else Likeness.SAME


def _row_facts(text: HandText) -> tuple[object, ...]:
    return text.played_at, text.hole, text.by_cards


def _continues(longer: HandText, start: HandText) -> bool:
    """Whether one text is the other, read later while its file was being written."""
    if longer.format != start.format or not (longer.body and start.body):
        return False
    if start.format == "phh":
        return phh.fields_as_written(longer.body).startswith(phh.fields_as_written(start.body))
    # iPoker adds a tournament's place and prize to the session's heading, after its last hand.
    so_far = game_so_far(start.body) if start.format == "ipoker" else start.body[:-_LONGEST_HALF_CHARACTER]
    return start.format != "ohh" and longer.key == start.key and longer.body.startswith(so_far)


def _is_same_under_one_key(one: HandRecord, other: HandRecord, *, one_format: bool) -> bool:
    """Converters change names, times and small amounts, so known cards weigh most."""
    if one.hand.setup.game.name != other.hand.setup.game.name or _cards_conflict(one, other):
        return False
    is_same_play = _bets(one) == _bets(other) and sorted(one.hand.board) == sorted(other.hand.board)
    is_same_play = is_same_play and (not one_format or _moves(one) == _moves(other))
    times_fit, tables_differ = _times_fit(one, other, one_format=one_format), _tables_differ(one, other)
    if _known_cards(one) & _known_cards(other):
        return (times_fit or not tables_differ) if is_same_play else (times_fit and not one_format)
    is_same_place = not tables_differ or (not one_format and _times_fit(one, other, one_format=True))
    return is_same_play and _stacks(one) == _stacks(other) and times_fit and is_same_place


def _is_same_under_two_keys(one: HandRecord, other: HandRecord, *, one_format: bool) -> bool:
    """A fingerprint has shown the same play. All else that both tell must agree, and something must single them out."""
    sites = one.origin.site.casefold(), other.origin.site.casefold()
    is_contradicted = (
        RUNDOWN.casefold() in sites  # A duplicate match deals the same cards twice.
        or (is_key(one.id) and is_key(other.id))
        or _both_differ(*sites)
        or _both_differ(_real_names(one), _real_names(other))
        or (one_format and _both_differ(one.origin.sitting, other.origin.sitting))
        or _tables_differ(one, other)
        or _cards_conflict(one, other)
        or not _times_fit(one, other, one_format=one_format)
        or (one.nets, _bets(one)) != (other.nets, _bets(other))
    )
    has_one_number = all(sites) and one.id == other.id
    return not is_contradicted and bool(has_one_number or _known_cards(one) & _known_cards(other))


def _both_differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)


def _tables_differ(one: HandRecord, other: HandRecord) -> bool:
    """An export calls a table without a name after Rundown."""
    return _both_differ(*(each.origin.table.removeprefix(RUNDOWN) for each in (one, other)))


def _times_fit(one: HandRecord, other: HandRecord, *, one_format: bool) -> bool:
    """Two formats may leave the zone to be guessed in different ways."""
    if not (one.played_at and other.played_at):
        return True
    gap = timedelta(seconds=abs(one.played_at.timestamp() - other.played_at.timestamp()))
    return gap < (_ONE_MOMENT if one_format else _WIDEST_GAP_BETWEEN_ZONES)


def _cards_conflict(one: HandRecord, other: HandRecord) -> bool:
    """Either may lack cards that the other knows."""
    groups = [(one.hand.board, other.hand.board)]
    if len(one.names) == len(other.names):
        groups += zip(one.hand.holes, other.hand.holes, strict=True)
    return any(len({*first, *second} - {UNKNOWN}) > max(len(first), len(second)) for first, second in groups)


def _known_cards(record: HandRecord) -> set[int]:
    return {card for cards in (record.hand.board, *record.hand.holes) for card in cards if card != UNKNOWN}


def _bets(record: HandRecord) -> list[object]:
    return [record.value(stake.dead + stake.bet) for stake in record.hand.middle.stakes]


def _moves(record: HandRecord) -> list[object]:
    return [(each.seat, record.value(each.added)) for each in record.hand.log if isinstance(each, Acted) and each.added]


def _stacks(record: HandRecord) -> list[object]:
    return list(map(record.value, record.hand.setup.stacks))


def _real_names(record: HandRecord) -> tuple[str, ...]:
    return tuple(name for seat, name in enumerate(record.names, 1) if name != f"p{seat}")


def _facts_told(record: HandRecord) -> Iterator[str]:
    facts = {"hero": record.hero is not None, "site": record.origin.site, "time": record.played_at}
    return (name for name, is_told in facts.items() if is_told)


def _payouts(record: HandRecord) -> int:
    return len(record.origin.tourney.payouts) if record.origin.tourney else 0
