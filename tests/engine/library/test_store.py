import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from rundown_engine.documents import Document
from rundown_engine.errors import DamagedStoreError, NewerStoreError, StoreError
from rundown_engine.history.record import HandRecord
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.library.search import Filter, find, summaries
from rundown_engine.library.store import Store
from rundown_engine.notation import deal

HAND = deal("holdem", [100, 100], holes="AsAh KsKh").play("100 call show show 2c7d8h 3s Jd")
WON = HandRecord("1", HAND, ("Robert'); DROP TABLE hands;--", "Otto"), (0, 1), 2, hero=0)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "library.sqlite3"


def fill(path, hands):
    with closing(Store(path)) as store, store.transaction():
        for number in range(hands):
            store.add_hand("sitting", replace(WON, id=str(number)), 100)


def test_a_hand_is_kept_with_all_its_cards_and_its_bankroll_change_once(path):
    with closing(Store(path)) as store:
        assert store.add_hand("sitting", WON, 100) == store.add_hand("sitting", WON, 100) == 1
    with closing(Store(path)) as store:
        assert (store.hand(1).hand, store.hand_count(), store.bankroll()) == (HAND, 1, STARTING_BANKROLL + 100)
        (row,) = summaries(store, [1])
        assert (row.hole, row.board, row.position, row.pot, row.net) == ("AsAh", "2c7d8h3sJd", "BB", 200, 100)


def test_a_transaction_stores_everything_or_nothing(path):
    with closing(Store(path)) as store:
        with pytest.raises(ZeroDivisionError), store.transaction():
            store.add_hand("sitting", WON, 100)
            store.put(Document("saved game", 1, str(1 / 0)))
        assert (store.hand_count(), store.bankroll()) == (0, STARTING_BANKROLL)


def test_a_transfer_counts_once(path):
    with closing(Store(path)) as store:
        store.transfer("key", "refill", 500)
        store.transfer("key", "refill", 500)
        assert store.bankroll() == STARTING_BANKROLL + 500


def test_a_full_disk_is_named_and_loses_nothing(path):
    fill(path, 3)
    with closing(Store(path)) as store:
        with store.transaction() as connection:
            connection.execute("PRAGMA max_page_count = 1")  # SQLite then acts just as on a full disk.
        with pytest.raises(StoreError, match="the disk is full"):
            for number in range(3, 100):
                store.add_hand("sitting", replace(WON, id=str(number)), 100)
        assert store.bankroll() == STARTING_BANKROLL + 100 * store.hand_count() >= STARTING_BANKROLL + 300


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match=r"cannot write to .*file"):
        Store(tmp_path / "file" / "library.sqlite3")


def test_a_newer_library_is_refused_and_untouched(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(NewerStoreError):
        Store(path)
    assert path.read_bytes() == before


def test_a_damaged_library_is_kept_aside_and_never_overwritten(path):
    kept = []
    for junk in (b"first junk" * 200, b"second junk" * 200):
        path.write_bytes(junk)
        with closing(Store(path)) as store:
            assert store.bankroll() == STARTING_BANKROLL
            kept.append((store.kept_aside, junk))
    assert all(aside.read_bytes() == junk for aside, junk in kept)


def test_what_can_be_read_of_a_damaged_library_is_carried_over(path):
    fill(path, 200)
    with path.open("r+b") as file:
        file.seek(path.read_bytes().index(b"hand = 100\n") // 4096 * 4096)
        file.write(b"\xff" * 4096)
    with closing(Store(path)) as store:
        with pytest.raises(DamagedStoreError):
            store.hand(101)
        store.recover()
        assert len(find(store, Filter())) == 200
        assert 190 <= store.rows("SELECT count(*) FROM records")[0][0] < 200
        assert store.bankroll() == STARTING_BANKROLL + 200 * 100


def test_one_damaged_record_leaves_the_others_readable(path):
    fill(path, 2)
    with closing(Store(path)) as store:
        with store.transaction() as connection:
            connection.execute("UPDATE records SET body = 'junk' WHERE hand_id = 1")
        with pytest.raises(StoreError, match="Hand 1 cannot be replayed"):
            store.hand(1)
        assert store.hand(2).hand == HAND
