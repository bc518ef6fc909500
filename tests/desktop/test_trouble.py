"""When things go wrong, the player is told plainly and nothing stored is lost."""

import logging
import sqlite3
import sys
from contextlib import closing

import pytest

from rundown_desktop.services.library import LIBRARY_FILE, Library
from rundown_desktop.shell.app import lock_folder
from rundown_desktop.shell.crashes import LOG_FILE, report_errors
from rundown_engine.library.database import STARTING_BANKROLL, NewerStoreError, StoreError


def run_sql(app, statement):
    def job(store):
        with store.transaction() as connection:
            connection.execute(statement)

    app.library.read(job, bool)


def edit_library(app, statement):
    app.quit()
    with closing(sqlite3.connect(app.folder / LIBRARY_FILE)) as connection, connection:
        connection.execute(statement)


@pytest.fixture
def log_file(app, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    handler = report_errors(app.window, app.folder)
    yield app.folder / LOG_FILE
    logging.getLogger().removeHandler(handler)
    handler.close()


def test_a_hand_that_cannot_be_saved_is_held_until_it_can(app):
    app.sit([1000, 1000])
    app.wait_for()
    run_sql(app, "CREATE TRIGGER refuse BEFORE INSERT ON hands BEGIN SELECT RAISE(ABORT, 'the disk is full'); END")
    app.press("f")
    app.until(lambda: app.dialog)
    assert "the disk is full" in app.dialog.text.text()
    assert app.director.paused
    assert not app.window.close()
    run_sql(app, "DROP TRIGGER refuse")
    app.answer("Try again")
    assert [row.net for row in app.stored()] == [-5]
    app.restart()
    assert app.library.bankroll == STARTING_BANKROLL - 5


def test_not_now_is_not_asked_again_at_once(app):
    app.sit([1000, 1000])
    app.wait_for()
    run_sql(app, "CREATE TRIGGER refuse BEFORE INSERT ON documents BEGIN SELECT RAISE(ABORT, 'no room'); END")
    app.until(lambda: app.dialog)
    app.answer("Not now")
    app.press(" ")
    app.qtbot.wait(1200)
    assert (app.dialog, app.director.paused) == (None, False)
    assert app.window.unsaved.isVisible()
    run_sql(app, "DROP TRIGGER refuse")
    app.until(lambda: not app.window.unsaved.isVisible())


def test_a_damaged_library_is_kept_aside_with_a_notice(app):
    app.quit()
    (app.folder / LIBRARY_FILE).write_bytes(b"junk" * 999)
    app.launch()
    (aside,) = app.folder.glob("*damaged*.sqlite3")
    assert str(aside) in app.library.opening_notices[0]


def test_damaged_settings_are_kept_and_cost_nothing_else(app):
    app.library.refill(5)
    edit_library(app, "UPDATE documents SET body = '{\"speed\": 7}'")
    app.launch()
    assert "settings could not be read" in app.library.opening_notices[0]
    assert app.library.bankroll == STARTING_BANKROLL + 5


def test_a_damaged_saved_hand_is_set_aside(app):
    app.sit([1000, 1000])
    app.wait_for()
    edit_library(app, "UPDATE documents SET body = replace(body, 'hole', 'hale')")
    app.launch()
    assert "saved game cannot be played on" in app.library.opening_notices[0]
    assert (app.lobby.play.text(), app.library.bankroll) == ("Play now", STARTING_BANKROLL)


def test_settings_from_a_newer_version_are_not_overwritten(app):
    run_sql(app, "UPDATE documents SET version = 99")
    app.library.flush_now()
    with pytest.raises(NewerStoreError):
        Library(app.folder)


def test_a_second_copy_is_refused(data_folder):
    lock = lock_folder(data_folder)
    with pytest.raises(StoreError, match="already running"):
        lock_folder(data_folder)
    lock.unlock()


def test_a_bot_that_raises_an_exception_folds_and_is_logged(app, log_file):
    app.sit([1000, 1000], button=1, bots=lambda _: 1 / 0)
    app.until(lambda: "P1 folds" in app.log)
    assert "ZeroDivisionError" in log_file.read_text()
    assert app.dialog is None


def test_an_unexpected_error_goes_to_the_log_and_a_dialog_says_where(app, log_file):
    sys.excepthook(KeyError, KeyError("surprise"), None)
    assert "surprise" in log_file.read_text()
    assert str(log_file) in app.dialog.text.text()
