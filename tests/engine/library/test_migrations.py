import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zlib import crc32

import pytest

from rundown_engine.errors import StoreError
from rundown_engine.library import automatic_backups, hand_rows, ledger, marks, migrations, storing
from rundown_engine.library.automatic_backups import BackupReason
from rundown_engine.library.migrations import Migration, refile_hands
from rundown_engine.library.search import Filter, find
from rundown_engine.library.store import LIBRARY_FILE, Store, Upkeep
from rundown_engine.progress import Progress

RELEASED = Path(__file__).parents[2] / "data" / "0.1.0" / LIBRARY_FILE


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(RELEASED, tmp_path))


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return migrations.version_of(connection), list(connection.iterdump())


def test_released_steps_never_change(path):
    with closing(sqlite3.connect(":memory:")) as fresh, closing(sqlite3.connect(path)) as released:
        migrations.run_scripts(fresh, 0, 2)
        query = "SELECT name, sql FROM sqlite_master ORDER BY name"
        assert fresh.execute(query).fetchall() == released.execute(query).fetchall()


def test_an_upgrade_is_backed_up_first_and_tells_its_progress(path):
    before, reports = dump(path), []
    progress = Progress(lambda now: reports.append((now.status, now.fraction)))
    with closing(Store(path, progress=progress)) as store:
        assert all(
            crc32(body.encode()) == checksum for body, checksum in store.rows("SELECT body, checksum FROM records")
        )
    (backup,) = automatic_backups.listed(path)
    assert (backup.reason, dump(backup.path)) == (BackupReason.UPGRADE, before)
    assert reports == sorted(reports, key=lambda report: report[1]) and len(reports) > 1
    assert reports[-1] == (Upkeep.UPGRADE, 1)
    reports.clear()
    Store(path, progress=progress).close()
    assert reports == []


def test_a_new_library_is_not_backed_up(store):
    assert automatic_backups.listed(store.path) == []


def test_a_step_that_fails_undoes_the_whole_chain(path, add_steps):
    add_steps(["CREATE TABLE a (b);", Migration("DROP TABLE notes;", (lambda _connection, _report: 1 / 0,))])
    before = dump(path)
    with pytest.raises(ZeroDivisionError):
        Store(path)
    assert dump(path) == before


def test_no_upgrade_goes_ahead_without_its_backup(path):
    path.with_name("backups").touch()
    before = dump(path)
    with pytest.raises(StoreError, match="cannot write"):
        Store(path)
    assert dump(path) == before


def test_fills_run_once_and_after_every_script(path, add_steps):
    seen = []

    def fill(connection, _report):
        seen.append(migrations.version_of(connection))

    add_steps([Migration("CREATE TABLE a (b DEFAULT ';');", (fill,)), Migration("CREATE TABLE c (d)", (fill,))])
    Store(path).close()
    assert seen == [len(migrations.MIGRATIONS)]


def test_refiling_works_columns_out_again_and_keeps_marks_and_luck(path, add_steps):
    queries = "SELECT * FROM hands", "SELECT * FROM seats", "SELECT * FROM payouts", "SELECT * FROM notes"
    with closing(Store(path)) as store:
        with store.transaction() as connection:
            connection.execute("UPDATE seats SET luck = 1.5 WHERE hand_id = 1")
            connection.execute("UPDATE hands SET luck = 1.5 WHERE id = 1")
        before = [set(store.rows(query)) for query in queries]
    add_steps([Migration("UPDATE seats SET traits = -1; UPDATE hands SET traits = -1, board = '';", (refile_hands,))])
    with closing(Store(path)) as store:
        assert [set(store.rows(query)) for query in queries] == before


def test_the_ledger_adds_up_to_the_bankroll_also_once_hands_are_gone(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("DELETE FROM hands WHERE id = 2")
    with closing(Store(path)) as store:
        assert ledger.total(store.connection) == store.bankroll()
        marks.set_deleted(store, [3, 5], True)
        marks.purge(store)
        assert ledger.total(store.connection) == store.bankroll()


KILLED_UPGRADE = """
import os, sys
from pathlib import Path
from rundown_engine.library import hand_rows
from rundown_engine.library.store import Store
refile = hand_rows.refile
hand_rows.refile = lambda connection, hand_id, filed: refile(connection, hand_id, filed) if hand_id < 4 else os._exit(9)
Store(Path(sys.argv[1]))
"""


def test_an_old_library_gains_the_new_figures_also_after_a_kill(path, tmp_path):
    before = dump(path)
    assert subprocess.call([sys.executable, "-c", KILLED_UPGRADE, path]) == 9
    assert dump(path) == before
    with closing(Store(path)) as store, closing(Store(tmp_path / "new")) as fresh:
        assert store.kept_aside is None
        with fresh.transaction() as connection:
            for hand_id, name, body in store.rows("SELECT hand_id, format, body FROM records"):
                storing.put_away(connection, [hand_rows.file(store.hand(hand_id), name, body)])
        for query in (
            "SELECT traits, pot_kind, flop_players, made, is_anonymous FROM hands ORDER BY id",
            "SELECT traits FROM seats ORDER BY hand_id, seat",
        ):
            assert store.rows(query) == fresh.rows(query)
        assert find(store, Filter(multiway=True)) and find(store, Filter(made="two pair"))
