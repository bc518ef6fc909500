from datetime import datetime
from types import SimpleNamespace

import pytest

from rundown_engine.documents import Document
from rundown_engine.errors import DamagedStoreError, StoreError
from rundown_engine.history.formats.files import Pasted
from rundown_engine.library import automatic_backups
from rundown_engine.library.automatic_backups import BackupReason, is_due, listed, protect
from rundown_engine.library.backup import restore
from rundown_engine.library.importing import import_hands
from tests.engine.history.samples import SITES


def make(store, day, reason=BackupReason.DAILY):
    return automatic_backups.make(store.connection, store.path, reason, datetime(2026, 3, day, 20))


def days(store):
    return [backup.made_at.day for backup in listed(store.path)]


def test_one_is_due_each_day_and_can_be_restored(store):
    assert is_due(store.path, datetime(2026, 3, 1, 8))
    backup = make(store, 1)
    assert (is_due(store.path, datetime(2026, 3, 1, 23)), is_due(store.path, datetime(2026, 3, 2, 1))) == (False, True)
    import_hands(store, [Pasted(SITES)])
    restore(store, backup)
    assert store.hand_count() == 0


def test_three_daily_ones_are_kept_beside_those_from_before_an_upgrade_or_damage(store):
    own = make(store, 1, BackupReason.UPGRADE).with_name("my own.rundown")
    own.touch()
    make(store, 2)
    protect(store.path, listed(store.path)[0])
    for day in range(3, 9):
        make(store, day)
    assert (days(store), own.exists()) == ([8, 7, 6, 2, 1], True)


def test_the_oldest_go_to_stay_within_the_budget_but_never_the_newest(store, monkeypatch):
    size = make(store, 1).stat().st_size
    monkeypatch.setattr(automatic_backups, "BUDGET_BYTES", 2.5 * size)
    make(store, 2)
    make(store, 3)
    assert days(store) == [3, 2]
    monkeypatch.setattr(automatic_backups, "BUDGET_BYTES", 1)
    make(store, 1)  # The clock was set back.
    assert days(store) == [1]


def test_a_damaged_library_pushes_out_no_good_backup(store):
    import_hands(store, [Pasted(SITES)])
    for day in (1, 2, 3):
        make(store, day)
    with store.transaction() as connection:
        connection.execute("UPDATE records SET checksum = 1 WHERE hand_id = 4")
    with pytest.raises(DamagedStoreError):
        make(store, 4)
    assert days(store) == [3, 2, 1]


def leave_free(monkeypatch, free):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))


def test_a_daily_backup_needs_only_its_own_size_and_a_little_more(store, monkeypatch):
    leave_free(monkeypatch, 1_000_000)
    make(store, 1)
    assert days(store) == [1]


def test_on_a_full_disk_older_daily_backups_make_room_but_never_the_newest_nor_in_vain(store, monkeypatch):
    size = max(make(store, day).stat().st_size for day in (1, 2, 3))
    leave_free(monkeypatch, size)
    monkeypatch.setattr(automatic_backups, "_prune", lambda *_: None)
    make(store, 4)
    assert days(store) == [4, 3, 2]
    import_hands(store, [Pasted(SITES)])
    leave_free(monkeypatch, 0)
    with pytest.raises(StoreError, match=r"no room.*needs 1 MB more"):
        make(store, 5)
    assert days(store) == [4, 3, 2]


def test_a_library_without_hands_is_backed_up_once_it_holds_more_than_settings(store):
    store.put(Document("settings", 1, "{}"))
    assert not automatic_backups.has_anything_to_keep(store.connection, store.path)
    store.put(Document("saved ranges", 1, "{}"))
    assert automatic_backups.has_anything_to_keep(store.connection, store.path)
