import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path, PurePosixPath

import pytest

from rundown_engine.documents import Document
from rundown_engine.library import automatic_backups, journal
from rundown_engine.library.backup import restore
from rundown_engine.library.network_folders import is_network_mount, is_on_network
from rundown_engine.library.store import Store

MOUNTS = r"""
/dev/sda1 / ext4 rw 0 0
systemd-1 /home autofs rw 0 0
server:/home /home nfs4 rw 0 0
/dev/sdb1 /home/ann/disk ext4 rw 0 0
//nas/poker /mnt/my\040share cifs rw 0 0
"""


def pragma(store, name):
    return store.rows(f"PRAGMA {name}")[0][0]


def write_megabytes(store, count):
    for number in range(count):
        store.put(Document("large", 1, str(number % 10) * 1_000_000))


def test_commits_are_synced_in_full_and_sqlite_starts_no_checkpoint_of_its_own(store):
    settings = ("journal_mode", "fullfsync", "synchronous", "wal_autocheckpoint")
    assert [pragma(store, name) for name in settings] == ["wal", 1, 3, 0]


def test_the_log_stays_short_and_nobody_can_write_during_a_checkpoint(store):
    could_write = []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(store.path, timeout=0)) as other:
                try:
                    could_write.append(bool(other.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    could_write.append(False)

    store.connection.set_trace_callback(try_to_write)
    write_megabytes(store, 12)
    assert could_write and not any(could_write)
    assert Path(f"{store.path}-wal").stat().st_size < 2 * journal.LONGEST_LOG_BYTES


def test_no_checkpoint_starts_while_another_connection_writes(store, monkeypatch):
    write_megabytes(store, 1)
    monkeypatch.setattr(journal, "LONGEST_LOG_BYTES", 0)
    statements = []
    store.connection.set_trace_callback(statements.append)
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        journal.checkpoint_if_long(store.connection, store.path)
    assert statements == []


@pytest.mark.parametrize(
    ("folder", "is_remote"),
    [("/home/ann", True), ("/home/ann/disk/a", False), ("/homework", False), ("/mnt/my share/a", True)],
)
def test_the_nearest_mount_tells_a_network_folder(folder, is_remote):
    assert is_network_mount(PurePosixPath(folder), MOUNTS) == is_remote


def test_a_library_that_moves_to_a_network_folder_gives_up_its_log(tmp_path, monkeypatch):
    path = tmp_path / "library"
    assert not is_on_network(tmp_path / "not made yet")
    with closing(Store(path)) as store:
        store.transfer("a", "refill", 5)
        backup = automatic_backups.make(store.connection, path, automatic_backups.BackupReason.DAILY, datetime.now())
    monkeypatch.setattr(journal, "is_on_network", lambda _: True)
    with closing(Store(path)) as store:
        store.transfer("b", "refill", 5)
        restore(store, backup)
        assert (pragma(store, "journal_mode"), store.bankroll()) == ("delete", 25_005)
        assert not list(tmp_path.glob("library-*"))
