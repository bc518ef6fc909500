import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from rundown_engine.errors import DamagedStoreError, StoreError
from rundown_engine.history.formats.files import Pasted
from rundown_engine.ids import new_id
from rundown_engine.library import marks
from rundown_engine.library.backup import back_up, restore
from rundown_engine.library.importing import import_hands
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.library.search import summaries
from rundown_engine.library.store import Store
from rundown_engine.progress import Progress
from tests.engine.history.samples import OPEN, SITES
from tests.engine.library.damage import make_empty, root_of, zero_page

KILLED_BACKUP = """
import os, sys
from pathlib import Path
from rundown_engine.library.backup import back_up
from rundown_engine.library.store import Store

from rundown_engine.progress import Progress
back_up(Store(Path(sys.argv[1])), Path(sys.argv[2]), Progress(lambda _: os._exit(9)))
"""


@pytest.fixture
def backup(store, tmp_path):
    """Of seven hands. The library has gained an eighth since."""
    import_hands(store, [Pasted(SITES)])
    marks.annotate(store, 1, [], "kept")
    assert back_up(store, tmp_path / "backup")
    import_hands(store, [Pasted(OPEN)])
    marks.annotate(store, 1, [], "changed")
    return tmp_path / "backup"


def test_restoring_brings_everything_back_and_can_itself_be_undone(store, backup):
    before = backup.read_bytes()
    replaced = restore(store, backup)
    assert (store.hand_count(), summaries(store, [1])[0].note, backup.read_bytes()) == (7, "kept", before)
    restore(store, replaced)
    assert (store.hand_count(), summaries(store, [1])[0].note) == (8, "changed")


def make_newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda path: path.write_text("hello"), "not a Rundown backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: path.unlink(), "cannot be restored"),
        (make_empty, "no backup of Rundown"),
        (make_newer, "newer version"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(store, backup, spoil, cause):
    spoil(backup)
    with pytest.raises(StoreError, match=cause):
        restore(store, backup)
    assert store.hand_count() == 8


def test_a_cancelled_backup_leaves_the_older_one(store, backup):
    before = backup.read_bytes()
    assert not back_up(store, backup, Progress(Progress.cancel))
    assert backup.read_bytes() == before


def test_a_damaged_library_is_not_called_backed_up(store, backup):
    before = backup.read_bytes()
    store.close()
    zero_page(store.path, root_of(store.path, "hands_by_time"))
    with closing(Store(store.path)) as damaged:
        with pytest.raises(DamagedStoreError):
            back_up(damaged, backup)
        assert (backup.read_bytes(), list(backup.parent.glob(".*"))) == (before, [])
        kept = restore(damaged, backup)
        assert damaged.hand_count() == 7
        restore(damaged, kept)
        assert damaged.hand_count() == 8


def test_an_older_backup_is_migrated_as_it_is_restored(store):
    restore(store, Path(__file__).parents[2] / "data" / "0.1.0" / "rundown.sqlite3")
    store.verify()
    assert (store.hand_count(), list(store.path.parent.glob("backups"))) == (16, [])


def test_restoring_gives_up_on_another_programs_lock(store, backup):
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            restore(store, backup)
    assert store.hand_count() == 8


def test_a_backup_is_of_one_moment_though_writes_go_on(store, tmp_path, monkeypatch):
    monkeypatch.setattr("rundown_engine.library.verification._PAGES_A_REPORT", 5)
    with closing(Store(store.path)) as other:
        assert back_up(store, tmp_path / "backup", Progress(lambda _: other.transfer(new_id(), "refill", 1)))
    assert store.bankroll() > STARTING_BANKROLL + 3
    restore(store, tmp_path / "backup")
    assert store.bankroll() == STARTING_BANKROLL


def test_the_next_start_clears_away_a_killed_backup_but_not_one_under_way(store, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    assert subprocess.call([sys.executable, "-c", KILLED_BACKUP, store.path, folder / "backup"]) == 9
    assert list(folder.iterdir()) != []
    Store(store.path).close()
    assert list(folder.iterdir()) == []
    assert back_up(store, folder / "backup", Progress(lambda _: Store(store.path).close()))
    assert [path.name for path in folder.iterdir()] == ["backup"]
    assert not store.path.with_name("unfinished").exists()
