import sqlite3
from contextlib import closing

import pytest

from rundown_engine.history.formats.files import Pasted
from rundown_engine.library import marks
from rundown_engine.library.backup import back_up, restore
from rundown_engine.library.database import StoreError
from rundown_engine.library.importing import import_hands
from rundown_engine.library.search import summaries
from tests.engine.history.samples import OPEN, SITES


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
    assert not back_up(store, backup, lambda _: False)
    assert backup.read_bytes() == before
