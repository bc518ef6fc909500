"""A document is never wiped by a repair, nor kept with changed bytes, and the backup from before its loss mends it."""

import random
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime

import pytest

from rundown_engine.documents import Document, DocumentKind
from rundown_engine.errors import DamagedStoreError
from rundown_engine.library import automatic_backups
from rundown_engine.library.automatic_backups import BackupReason
from rundown_engine.library.filling_in import fill_in
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.library.recovery.backup_offer import offered_backup
from rundown_engine.library.store import LIBRARY_FILE, Store
from tests.engine.library import damage
from tests.engine.library.damage import PAGE, last_repair, overwrite, root_of, zero_page

CAREER = Document("career", 1, '{"bankroll": 73519}')
NOTES = Document("opponents", 1, '{"Otto": "calls too much"}')
EMPTY_CAREER = Document("career", 1, '{"bankroll": 1000}')


@dataclass
class Career:
    bankroll: int


def back_up(store, day):
    automatic_backups.make(store.connection, store.path, BackupReason.DAILY, datetime(2026, 1, day))


@pytest.fixture
def path(tmp_path):
    with closing(Store(tmp_path / LIBRARY_FILE)) as store:
        store.put(CAREER)
        store.put(NOTES)
        back_up(store, 1)
    return store.path


def opened(path):
    return closing(damage.opened_as_the_app_does(path))


def flip(path, table, text, offset=0, bit=1):
    file = path.read_bytes()
    place = file.index(text, (root_of(path, table) - 1) * PAGE) + offset
    overwrite(path, place, bytes([file[place] ^ bit]))


def take_the_offer(store):
    repair = last_repair(store)
    fill_in(store, offered_backup(store.path, repair).path, repair)


@pytest.mark.parametrize(
    ("table", "offset", "bit"),
    [("sqlite_autoindex_documents_1", 0, 1), ("sqlite_autoindex_documents_1", 5, 16), ("documents", 0, 1)],
)
def test_a_flipped_bit_in_a_name_is_noticed_and_costs_nothing(path, table, offset, bit):
    flip(path, table, b"career", offset, bit)
    with closing(Store(path)) as store:
        for use in (lambda: store.document("career"), lambda: store.put(EMPTY_CAREER)):
            with pytest.raises(DamagedStoreError):
                use()
        store.recover()
        assert (store.document("career"), last_repair(store).fell_short) == (CAREER, False)


def test_a_changed_digit_is_noticed_named_and_mended_from_the_backup(path):
    flip(path, "documents", b"73519")
    with opened(path) as store:
        assert (store.document("career"), store.document("opponents")) == (None, NOTES)
        assert last_repair(store).documents == ("career",)
        assert store.rows("SELECT body FROM documents WHERE name GLOB 'damaged *'") == [('{"bankroll": 63519}',)]
        take_the_offer(store)
        assert store.document("career") == CAREER


@pytest.mark.parametrize("index_too", [False, True])
def test_an_offer_that_was_put_off_is_still_of_the_backup_from_before_and_its_copy_wins(path, index_too):
    for root in [root_of(path, name) for name in ("documents", "sqlite_autoindex_documents_1")][: 1 + index_too]:
        zero_page(path, root)
    with opened(path) as store:
        assert last_repair(store).documents == ("career", "opponents")
        store.put(EMPTY_CAREER)
        for day in range(2, 7):
            back_up(store, day)
    zero_page(path, root_of(path, "tags"))  # A second repair meanwhile changes nothing about that.
    with opened(path) as store:
        assert offered_backup(path, last_repair(store)).made_at.day == 1
        take_the_offer(store)
        assert (store.document("career"), store.document("opponents")) == (CAREER, NOTES)
        assert (EMPTY_CAREER.body,) in store.rows("SELECT body FROM documents")
        store.verify()


def test_an_unreadable_document_is_offered_from_the_newest_backup_that_can_read_it(path):
    kind = DocumentKind("career", 1, Career)
    with closing(Store(path)) as store:
        assert not store.report_if_unreadable(kind)
        store.put(Document("career", 1, "{"))
        back_up(store, 2)
        assert store.report_if_unreadable(kind)
        assert offered_backup(path, last_repair(store)).made_at.day == 1
        take_the_offer(store)
        assert store.document("career") == CAREER


@pytest.fixture
def won(path):
    """In free play. A career's hands lie between, and the backup of day 2 has all of them."""
    rng, won = random.Random(3), 0
    with closing(Store(path)) as store:
        for number in range(1, 9):
            record = damage.played(rng, number)
            change = record.hand.nets[0] if number % 2 else 0
            store.add_hand("cash" if number % 2 else "career", record, change)
            won += change
        assert store.rows("SELECT sum(net) FROM hands") != [(won,)] and won
        back_up(store, 2)
    return won


def test_a_bankroll_that_is_worked_out_again_leaves_out_the_careers_hands(path, won):
    for root in [root_of(path, name) for name in ("hands", "bankroll")]:
        zero_page(path, root)
    with opened(path) as store:
        assert (last_repair(store).is_bankroll_estimated, store.bankroll()) == (True, STARTING_BANKROLL + won)


@pytest.mark.parametrize("first_row_left", [2, 9])
def test_an_older_librarys_bankroll_comes_from_the_sitting_or_else_the_backup(path, won, first_row_left):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE records SET bankroll_change = NULL")  # As before tables 4.
        connection.execute("DELETE FROM hands WHERE id < ? OR sitting = 'career'", (first_row_left,))
        connection.execute("DELETE FROM bankroll")
    with opened(path) as store:
        assert store.bankroll() == STARTING_BANKROLL + (won if first_row_left == 2 else 0)
        take_the_offer(store)
        assert store.bankroll() == STARTING_BANKROLL + won
