"""A damaged library gives up every hand whose record is intact, and says what it lost."""

import random
import shutil
import sqlite3
import struct
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from rundown_engine.errors import DamagedStoreError, NewerStoreError, StoreError
from rundown_engine.history.formats.files import Pasted
from rundown_engine.library import automatic_backups, database, marks, tournaments
from rundown_engine.library.automatic_backups import BackupReason
from rundown_engine.library.filling_in import fill_in
from rundown_engine.library.importing import import_hands
from rundown_engine.library.records import RecordError
from rundown_engine.library.stats import Scope
from rundown_engine.library.store import LIBRARY_FILE, Store
from rundown_engine.progress import Cancelled
from tests.engine.history.samples import SITES
from tests.engine.library import damage
from tests.engine.library.damage import PAGE, contents, last_repair, overwrite, root_of, zero_page

RELEASED = Path(__file__).parents[2] / "data" / "0.1.0" / LIBRARY_FILE
KILLED_REPAIR = """
import itertools, os, sys
from pathlib import Path
from rundown_engine.library.store import Store
from rundown_engine.progress import Progress

path, fraction, rename, renames = Path(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]), itertools.count()
sys.addaudithook(lambda event, _: event == "os.rename" and next(renames) == rename and os._exit(9))
Store(path, progress=Progress(lambda now: now.fraction >= fraction and os._exit(9)))
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("original") / LIBRARY_FILE
    damage.make_library(path, hands=36, seed=7)
    return damage.Original.at(path)


@pytest.fixture
def path(tmp_path, original):
    (tmp_path / LIBRARY_FILE).write_bytes(original.file)
    return tmp_path / LIBRARY_FILE


def opened(path):
    return closing(damage.opened_as_the_app_does(path))


def page_of(path, text):
    return path.read_bytes().index(text) // PAGE + 1


def page_with(path, text):
    return path.read_bytes()[(page_of(path, text) - 1) * PAGE :][:PAGE]


def call_free(path, number):
    """Gives the file a list of free pages that names one which is in use."""
    trunk = path.stat().st_size // PAGE + 1
    overwrite(path, (trunk - 1) * PAGE, struct.pack(">3I", 0, 1, number).ljust(PAGE, b"\0"))
    overwrite(path, 28, struct.pack(">3I", trunk, trunk, 2))


def everything(path, tables):
    with closing(sqlite3.connect(path)) as connection:
        return {table: set(connection.execute(f"SELECT * FROM {table}")) for table in tables}


@pytest.mark.parametrize("kind", damage.DAMAGES)
def test_random_damage_loses_no_intact_hand_and_nothing_untold(tmp_path, original, kind):
    for seed in range(4):
        rng, path = random.Random(f"{kind.__name__} {seed}"), tmp_path / f"{seed}.sqlite3"
        path.write_bytes(file := original.damaged(kind, rng))
        if seed % 2:
            try:
                damage.opened_as_the_app_does(path, damage.stopping_at(rng.random())).close()
            except Cancelled:
                assert path.read_bytes() == file
        with opened(path) as store:
            result = original.judge(file, store)
            store.verify()
        assert (result.intact_but_lost, result.wrong, result.untold) == (0, 0, set()), seed


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: overwrite(path, 0, bytes(16)),
        lambda path: overwrite(path, 18, b"\x07"),  # SQLite would call it read-only.
        lambda path: overwrite(path, 60, (1).to_bytes(4)),
        lambda path: overwrite(path, 60, (1 << 24).to_bytes(4)),
        lambda path: overwrite(path, path.read_bytes().index(b"CREATE TABLE notes") + 2, b"\xff"),
        lambda path: overwrite(path, path.read_bytes().index(b"bookmarked INTEGER"), b"l"),
        lambda path: zero_page(path, 1),
        lambda path: zero_page(path, root_of(path, "records")),
        lambda path: zero_page(path, root_of(path, "bankroll")),
        lambda path: overwrite(path, (root_of(path, "records") - 1) * PAGE, bytes([13, 0, 0, 0, 0, 16, 0, 0])),
        lambda path: overwrite(path, (root_of(path, "records") - 1) * PAGE, page_with(path, b"hand = 33\n")),
        lambda path: call_free(path, page_of(path, b"hand = 33\n")),
        lambda path: zero_page(path, root_of(path, "seats")),
        lambda path: zero_page(path, root_of(path, "hands_by_time")),
    ],
)
def test_damage_that_touches_none_of_the_players_rows_loses_nothing(path, original, spoil):
    spoil(path)
    spoiled = path.read_bytes()
    with opened(path) as store:
        assert contents(store) == original.contents
        assert not last_repair(store).fell_short
        assert store.kept_aside.read_bytes() == spoiled


def test_lost_rows_of_the_list_are_rebuilt_from_the_records(path, original):
    derived = ("seats", "entries", "payouts")
    query = "SELECT id, key, sitting, game, hole, board, net, traits, bankroll_change FROM hands"
    with closing(Store(path)) as store:
        hands, others = store.rows(query), everything(path, derived)
        leaves = store.rows("SELECT rootpage FROM sqlite_master WHERE tbl_name IN ('hands', ?, ?, ?)", *derived)
    for (number,) in leaves:
        zero_page(path, number)
    zero_page(path, page_of(path, b"Rundownsitting 0"))
    with opened(path) as store:
        assert store.rows(query) == hands
        assert (last_repair(store).lost, last_repair(store).incomplete) == (0, ("hands",))
        assert {(store.bankroll(),)} == original.contents["bankroll"]
    assert everything(path, derived) == others


def test_a_cut_costs_only_what_was_in_it(path, original):
    path.write_bytes(file := original.file[:-PAGE])
    with closing(Store(path)) as store:
        result = original.judge(file, store)
        assert result.recovered == result.intact >= result.hands - 4
        assert {(store.bankroll(),)} == original.contents["bankroll"]


def test_a_changed_letter_in_a_record_is_noticed_and_importing_again_mends_it(path, original):
    overwrite(path, path.read_bytes().index(b"*** SUMMARY"), b"+")
    with closing(Store(path)) as store:
        with pytest.raises(RecordError, match="has changed since it was stored"):
            for hand_id in range(1, 9):
                store.hand(hand_id)
        with pytest.raises(DamagedStoreError):
            store.verify()
        store.recover()
        assert last_repair(store).without_record == 1
        assert import_hands(store, [Pasted(SITES)]).imported == 1
        assert contents(store) == original.contents


def test_deleted_hands_stay_deleted_and_a_flipped_bit_deletes_none(path):
    with closing(Store(path)) as store:
        before = store.hand_count()
        marks.set_deleted(store, [3], True)
        store.rows("PRAGMA writable_schema = ON")
        with store.transaction() as connection:  # Behind the index's back, as damage would do it.
            connection.execute(
                "UPDATE sqlite_master SET sql = replace(sql, '> 0', '> 0 AND id < 4') WHERE name = ?",
                ("deleted_hands",),
            )
    with closing(Store(path)) as store:
        marks.set_deleted(store, [5], True)
        store.recover()
        assert (store.rows("SELECT id FROM hands WHERE deleted"), store.hand_count()) == ([(3,)], before - 1)


def test_new_tables_and_columns_are_carried_without_being_named(path, add_steps):
    script = """
        ALTER TABLE hands ADD COLUMN mood TEXT NOT NULL DEFAULT 'calm';
        CREATE TABLE goals (rank INTEGER NOT NULL, title TEXT PRIMARY KEY, share REAL) WITHOUT ROWID;
        CREATE TABLE clips (hand_id INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE, picture BLOB NOT NULL);
        CREATE TRIGGER counting AFTER INSERT ON clips BEGIN UPDATE goals SET rank = rank + 1; END;
    """
    add_steps([script])
    with closing(Store(path)) as store, store.transaction() as connection:
        connection.execute("UPDATE hands SET mood = 'tilted' WHERE id = 2")
        connection.executemany("INSERT INTO goals VALUES (?, ?, 0.5)", [(n, f"goal {n}") for n in range(50)])
        connection.executemany("INSERT INTO clips VALUES (1, ?)", [(bytes([n]) * 3000 * n,) for n in range(1, 5)])
        connection.execute("CREATE TABLE scribbles (text TEXT)")
        connection.execute("INSERT INTO scribbles VALUES ('made by no migration')")
    tables = ("hands", "goals", "clips", "scribbles")
    before = everything(path, tables)
    zero_page(path, root_of(path, "clips"))
    overwrite(path, 0, bytes(100))
    Store(path).close()
    assert everything(path, tables) == before


@pytest.mark.parametrize("lost_bytes", [16, PAGE])
def test_a_damaged_library_of_an_older_version_is_repaired_and_migrated(tmp_path, lost_bytes):
    sound, spoiled = (Path(shutil.copy(RELEASED, tmp_path / name)) for name in ("sound", "spoiled"))
    overwrite(spoiled, 0, bytes(lost_bytes))
    with closing(Store(sound)) as expected, closing(Store(spoiled)) as store:
        assert store.kept_aside and contents(store) == contents(expected)
        assert store.rows("SELECT * FROM mistakes") == expected.rows("SELECT * FROM mistakes") != []


def test_a_damaged_library_of_a_newer_version_is_left_alone(path):
    overwrite(path, 60, (999).to_bytes(4))
    path.write_bytes(file := path.read_bytes()[:-100])
    with pytest.raises(NewerStoreError):
        Store(path)
    assert path.read_bytes() == file


@pytest.mark.parametrize("place", ["library", "log", "log's header"])
def test_hands_that_a_kill_left_in_the_log_are_saved(path, tmp_path, place):
    rng, killed = random.Random(1), tmp_path / "killed"
    with closing(Store(path)) as store:
        store.transfer("first", "refill", 5)
        for number in range(101, 106):
            store.add_hand("late", damage.played(rng, number), 0)
        expected = contents(store)["records"]
        for suffix in ("", "-wal"):
            shutil.copy(f"{path}{suffix}", f"{killed}{suffix}")
    if place == "library":
        zero_page(killed, root_of(path, "notes"))
    else:
        overwrite(Path(f"{killed}-wal"), 200 if place == "log" else 16, b"\xff" * 8)
    with opened(killed) as store:
        assert store.kept_aside and contents(store)["records"] == expected


@pytest.mark.parametrize(("fraction", "rename"), [(0.5, -1), (2, 0), (2, 4), (2, 5)])
def test_a_killed_repair_is_finished_at_the_next_start_with_its_notice(path, original, fraction, rename):
    overwrite(path, 0, bytes(16))
    spoiled = path.read_bytes()
    assert subprocess.call([sys.executable, "-c", KILLED_REPAIR, path, str(fraction), str(rename)]) == 9
    with pytest.raises(DamagedStoreError):
        Store(path, repairs=False)
    with closing(Store(path)) as store:
        assert contents(store) == original.contents
        assert path.with_name(last_repair(store).kept_as).read_bytes() == spoiled
    assert set(path.parent.iterdir()) == {path, store.kept_aside}


def test_a_full_disk_leaves_the_damaged_library_for_another_try(path, original, monkeypatch):
    def cramped(name, usual=database.bare_connection):
        connection = usual(name)
        connection.execute("PRAGMA max_page_count = 40")
        return connection

    with closing(Store(path)) as store:
        with monkeypatch.context() as patch, pytest.raises(StoreError, match=r"left as it is.*the disk is full"):
            patch.setattr(database, "bare_connection", cramped)
            store.recover()
        assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], original.file)
        with pytest.raises(DamagedStoreError):
            store.hand_count()
        store.recover()
        assert contents(store) == original.contents


@pytest.mark.parametrize("lose", [lambda path: path.write_bytes(b""), damage.make_empty, Path.unlink])
def test_a_library_that_is_gone_is_reported_and_its_backup_kept(path, original, lose):
    with closing(Store(path)) as store:
        automatic_backups.make(store.connection, path, BackupReason.DAILY, datetime(2026, 1, 1))
    lose(path)
    with closing(Store(path)) as store:
        assert (last_repair(store).hands, last_repair(store).fell_short) == (0, True)
        (backup,) = automatic_backups.listed(path)
        assert backup.reason is BackupReason.DAMAGE
        assert fill_in(store, backup.path, last_repair(store)) == len(original.places)
        assert contents(store) == original.contents


def test_a_backup_fills_the_gaps_and_what_came_since_stays(path):
    with closing(Store(path)) as store:
        automatic_backups.make(store.connection, path, BackupReason.DAILY, datetime(2026, 1, 1))
        marks.set_deleted(store, [1], True)
        marks.purge(store)
        marks.annotate(store, 2, [], "written since")
        store.transfer("since", "refill", 700)
        expected = contents(store)
    zero_page(path, page_of(path, b"hand = 33\n"))
    zero_page(path, root_of(path, "tags"))
    with opened(path) as store:
        repair = last_repair(store)
        assert repair.without_record > 0 and repair.incomplete == ("tags",)
        assert fill_in(store, automatic_backups.listed(path)[0].path, repair) == repair.without_record
        assert (contents(store), last_repair(store)) == (expected, None)
        store.verify()


def test_a_garbled_date_or_amount_fails_no_list_of_tournaments(path):
    with closing(Store(path)) as store:
        before = tournaments.entries(store, Scope())
        with store.transaction() as connection:
            connection.execute("UPDATE tournaments SET finished_at = '2025/01', prize = x'07'")
            connection.execute("UPDATE entries SET buy_in = '1.@0'")
            connection.execute("UPDATE payouts SET amount = '2x'")
        assert [entry.played_at for entry in tournaments.entries(store, Scope())] == [before[1].played_at, None]


def test_an_empty_page_of_an_index_in_a_tables_place_is_told_as_a_loss(path):
    overwrite(path, (root_of(path, "documents") - 1) * PAGE, bytes([10, 0, 0, 0, 0, 16, 0, 0]))
    with opened(path) as store:
        assert last_repair(store).incomplete == ("documents",)


@pytest.mark.parametrize("figure", ["bankroll", "result"])
def test_a_changed_bit_in_the_bankroll_or_a_result_is_noticed_and_put_right(path, figure):
    with closing(Store(path)) as store:
        store.transfer("key", "refill", 0x123456 - store.bankroll())
        before = store.bankroll(), store.rows("SELECT net FROM hands")
        if figure == "result":
            with store.transaction() as connection:
                connection.execute("UPDATE hands SET net = net + 64 WHERE id = 12")
    if figure == "bankroll":
        overwrite(path, path.read_bytes().index(b"\x12\x34\x56" * 2), b"\x13")
    with opened(path) as store:
        assert last_repair(store) and (store.bankroll(), store.rows("SELECT net FROM hands")) == before
