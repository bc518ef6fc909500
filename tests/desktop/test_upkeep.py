"""Repairs and backups as the player meets them."""

import sys
import weakref
from contextlib import closing
from datetime import datetime
from threading import Event
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from rundown_bots.career.progress import CAREER, Career
from rundown_desktop.shell import upkeep
from rundown_desktop.shell.running import RunningApp
from rundown_desktop.widgets.waiting import ProgressDialog
from rundown_engine.documents import Document
from rundown_engine.history.formats.files import Pasted
from rundown_engine.library import automatic_backups
from rundown_engine.library.importing import import_hands
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.library.recovery import rebuilding
from rundown_engine.library.store import LIBRARY_FILE, Store
from rundown_engine.progress import Cancelled
from tests.engine.history.samples import SITES
from tests.engine.library.damage import overwrite, root_of, zero_page


@pytest.fixture
def path(app):
    """Of a library with seven hands, and yesterday's backup of it. The app is closed."""
    app.read(lambda store: import_hands(store, [Pasted(SITES)]))
    app.library.back_up_if_due(datetime(2025, 3, 1, 20, 5))
    app.until(lambda: automatic_backups.listed(app.folder / LIBRARY_FILE))
    app.library.account.refill(700)
    app.quit()
    return app.folder / LIBRARY_FILE


@pytest.fixture
def start(app, monkeypatch):
    """As `run` does it. The driver follows from window to window."""
    monkeypatch.setattr("sys.excepthook", sys.excepthook)
    monkeypatch.setattr("rundown_desktop.shell.running.log.handlers", [])
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr(upkeep, "FIRST_CHECK_AFTER_MS", 10**9)

    def follow(window):
        app.window, app.library = window, window.library
        window.replaced.connect(follow)

    def start():
        app.running = RunningApp(upkeep.open_library(app.folder))
        follow(app.running.window)
        app.running.tell_opening_notices()

    return start


def told(app):
    app.until(lambda: app.dialog and not isinstance(app.dialog, ProgressDialog))
    return app.dialog.text.text()


def lose_a_record(path):
    overwrite(path, path.read_bytes().index(b"*** SUMMARY"), b"+")


def test_a_repair_is_told_once(app, path, start):
    overwrite(path, 0, bytes(16))
    start()
    assert "It holds 7 hands and a bankroll of 25,700. Nothing was lost." in told(app)
    assert list(app.dialog.buttons) == ["OK"]
    app.restart()
    assert app.library.opening_notices == []


def test_a_long_repair_shows_its_progress_and_can_be_cancelled(app, path, monkeypatch):
    def slowly(_damaged, _fresh, progress, _cores):
        while True:
            progress.checkpoint(0.5)
            Event().wait(0.01)

    def cancel_at_half():
        for window in QApplication.topLevelWidgets():
            if (
                isinstance(window, ProgressDialog)
                and window.isVisible()
                and window.bar.value() > window.bar.maximum() / 3
            ):
                seen.append(window.text.text())
                window.buttons["Cancel"].click()

    overwrite(path, 0, bytes(16))
    seen, spoiled, timer = [], path.read_bytes(), QTimer(interval=10)
    timer.timeout.connect(cancel_at_half)
    timer.start()
    with monkeypatch.context() as patch, pytest.raises(Cancelled):
        patch.setattr(rebuilding, "rebuild", slowly)
        upkeep.open_library(app.folder)
    timer.stop()
    assert "damaged" in seen[0] and path.read_bytes() == spoiled
    app.launch()


def test_an_emptied_library_offers_its_backup_until_there_is_an_answer(app, path, start):
    path.write_bytes(b"")
    start()
    app.quit()
    start()
    assert "No hand could be read" in told(app) and "1 March 2025, 20:05" in told(app)
    old_window, old_library = weakref.ref(app.window), weakref.ref(app.library)
    app.click(app.dialog.buttons["Restore it"])
    app.until(lambda: old_window() is None and old_library() is None)
    assert "was restored" in told(app)
    assert (len(app.stored()), app.library.opening_notices) == (7, [])


def test_each_start_checks_the_library_and_backs_it_up_and_a_backup_fills_a_gap(app, path, start, monkeypatch):
    lose_a_record(path)
    monkeypatch.setattr(upkeep, "FIRST_CHECK_AFTER_MS", 0)
    start()
    app.until(lambda: len(automatic_backups.listed(path)) == 2)
    assert "1 hand can no longer be replayed" in told(app)
    app.click(app.dialog.buttons["Add what is missing"])
    app.until(lambda: "with 1 hand" in told(app))
    assert app.read(lambda store: len([store.hand(hand_id) for hand_id in range(1, 8)])) == 7
    assert app.library.account.bankroll == STARTING_BANKROLL + 700


def test_an_offer_that_is_declined_is_not_made_again(app, path, start):
    lose_a_record(path)
    overwrite(path, 0, bytes(16))
    start()
    app.answer("No, thanks")
    app.restart()
    assert app.library.opening_notices == []


def test_damage_in_the_middle_of_a_game_costs_no_chip_no_setting_and_no_card(app, path, start):
    start()
    app.sit([1000, 1000])
    app.wait_for()
    app.director.set_paused(True)
    deck, roots = (
        app.director.table.state.deck,
        [root_of(path, name) for name in ("bankroll", "transfers", "documents")],
    )
    app.read(lambda store: store.rows("PRAGMA wal_checkpoint(TRUNCATE)"))
    for root in roots:
        zero_page(path, root)
    app.read(lambda store: store.rows("PRAGMA shrink_memory"))
    with app.qtbot.waitSignal(app.library.repair_began, timeout=30_000):
        app.library.account.refill(5)
    assert "a bankroll of 24,705" in told(app)
    app.restart()
    assert (app.library.account.bankroll, app.library.preferences.settings.sound) == (STARTING_BANKROLL + 705, False)
    assert app.library.account.saved_game.table.deck == deck


def backed_up(app, target):
    outcomes = []
    app.library.back_up(target, ProgressDialog(app.window, "", "").progress, outcomes.append, outcomes.append)
    app.until(lambda: outcomes)
    assert outcomes == [True]
    return closing(Store(target, repairs=False))


def test_backing_up_a_damaged_library_repairs_it_first(app, path, tmp_path):
    zero_page(path, root_of(path, "hands_by_sitting"))
    app.launch()
    with backed_up(app, tmp_path / "kept.rundown") as backup:
        backup.verify()
        assert backup.hand_count() == 7
    app.until(lambda: app.library.repair)


def test_a_backup_holds_the_hands_that_are_not_saved_yet(app, tmp_path):
    app.sit([1000, 1000])
    app.wait_for()
    app.read(lambda store: store.rows("PRAGMA query_only = ON"))
    app.press("f")
    app.until(lambda: app.dialog and app.library.account.bankroll < STARTING_BANKROLL)
    with backed_up(app, tmp_path / "kept.rundown") as backup:
        assert (backup.hand_count(), backup.bankroll()) == (1, STARTING_BANKROLL - 5)
    assert app.stored() == []
    assert sorted(each.name for each in tmp_path.iterdir()) == ["data", "kept.rundown"]


CAREER_SO_FAR = Career(bankroll=73_519, hands=40)


@pytest.fixture
def career(path):
    """It is in the library, and in the backup of 2 March."""
    with closing(Store(path)) as store:
        store.put(CAREER.write(CAREER_SO_FAR))
        automatic_backups.make(store.connection, path, automatic_backups.BackupReason.DAILY, datetime(2025, 3, 2))


def change_a_digit(path):
    overwrite(path, path.read_bytes().index(b"73519"), b"6")


def store_nonsense(path):
    with closing(Store(path)) as store:
        store.put(Document("career", 1, '{"rung": 99}'))


@pytest.mark.parametrize("lose", [change_a_digit, store_nonsense])
def test_a_lost_career_is_named_and_comes_back_also_if_the_offer_was_put_off(app, path, career, start, lose):
    lose(path)
    start()
    assert "your career" in told(app) and "Nothing was lost" not in told(app)
    app.library.documents.save(CAREER, Career(hands=1))
    app.library.back_up_if_due(datetime(2025, 3, 3))
    app.until(lambda: automatic_backups.listed(path)[0].made_at.day == 3)
    app.quit()
    start()
    assert "2 March 2025" in told(app)
    app.click(app.dialog.buttons["Add what is missing"])
    app.until(lambda: "has been added" in told(app))
    assert CAREER.read(app.read(lambda store: store.document("career"))) == CAREER_SO_FAR


def test_a_daily_backup_that_finds_no_room_says_so(app, path, start, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    monkeypatch.setattr(upkeep, "FIRST_CHECK_AFTER_MS", 0)
    start()
    assert "backup could not be made. There is no room" in told(app)
