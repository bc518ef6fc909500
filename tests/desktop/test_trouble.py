"""When things go wrong, the player is told plainly and nothing stored is lost."""

import logging
import sqlite3
import sys
from contextlib import closing
from functools import partial

import pytest

from rundown_bots.practice.drills.scores import SCORES
from rundown_desktop.services.library import Library
from rundown_desktop.shell.crashes import LOG_FILE, report_errors
from rundown_engine.documents import Document
from rundown_engine.errors import DamagedStoreError, NewerStoreError
from rundown_engine.library import marks
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.library.store import LIBRARY_FILE, Store
from rundown_engine.notation import deal
from rundown_engine.table.structures import TournamentConfig


def run_sql(app, statement):
    def job(store):
        with store.transaction() as connection:
            connection.execute(statement)

    app.library.read(app.library, job, bool)


def edit_library(app, statement):
    app.quit()
    with closing(sqlite3.connect(app.folder / LIBRARY_FILE)) as connection, connection:
        connection.execute(statement)


def kept_aside(app, name):
    query = "SELECT body FROM documents WHERE name LIKE ?"
    return [body for (body,) in app.read(lambda store: store.rows(query, f"damaged {name} %"))]


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr("rundown_desktop.services.store_access.RETRY_MS", 10)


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
    assert app.library.account.bankroll == STARTING_BANKROLL - 5


def test_not_now_is_not_asked_again_at_once(app):
    app.sit([1000, 1000])
    app.wait_for()
    run_sql(app, "CREATE TRIGGER refuse BEFORE INSERT ON documents BEGIN SELECT RAISE(ABORT, 'no room'); END")
    app.until(lambda: app.dialog)
    app.answer("Not now")
    app.press(" ")
    for _ in range(3):
        with app.qtbot.waitSignal(app.library.write_failed, timeout=30_000):
            app.library.retry()
    assert (app.dialog, app.director.paused) == (None, False)
    assert app.window.bar.unsaved.isVisible()
    run_sql(app, "DROP TRIGGER refuse")
    app.until(lambda: not app.window.bar.unsaved.isVisible())


def test_a_damaged_library_is_kept_aside_with_a_notice(app):
    app.quit()
    (app.folder / LIBRARY_FILE).write_bytes(b"junk" * 999)
    app.launch()
    (aside,) = app.folder.glob("*damaged*.sqlite3")
    assert str(aside) in app.library.opening_notices[0]


def test_damaged_settings_are_kept_and_cost_nothing_else(app):
    app.library.account.refill(5)
    edit_library(app, "UPDATE documents SET checksum = NULL, body = '{\"speed\": 7}'")
    app.launch()
    assert "settings could not be read" in app.library.opening_notices[0]
    assert app.library.account.bankroll == STARTING_BANKROLL + 5
    assert kept_aside(app, "settings") == ['{"speed": 7}']


@pytest.mark.parametrize(
    "change",
    [
        "json_set(body, '$.cash.table.deck', 'AsAs' || substr(json_extract(body, '$.cash.table.deck'), 5))",
        "json_set(body, '$.cash.table.lineup.chairs[0]', 9)",
        "substr(body, 1, 50)",
    ],
)
def test_a_saved_game_that_cannot_be_played_is_set_aside_and_its_chips_return(app, change):
    app.sit([1000, 1000])
    app.wait_for()
    edit_library(app, f"UPDATE documents SET checksum = NULL, body = {change} WHERE name = 'saved game'")
    app.launch()
    (notice,) = app.library.opening_notices
    assert "saved game" in notice and "back in your bankroll" in notice
    assert (app.lobby.play.text(), app.window.bar.bankroll.value) == ("Play now", "25,000")
    assert len(kept_aside(app, "saved game")) == 1


@pytest.mark.parametrize("when", ["at the start", "on Continue"])
def test_a_tournament_that_cannot_go_on_is_refunded_once(app, when):
    app.window.play.host.enter(TournamentConfig(entrants=3, chairs=3, buy_in=500))
    app.restart()
    assert app.library.account.bankroll == STARTING_BANKROLL - 500
    if when == "on Continue":
        app.library.account.set_game_aside()
    else:
        edit_library(app, "UPDATE documents SET checksum = NULL, body = json_set(body, '$.tournament.own_table', 77)")
        app.launch()
        assert "buy-in of 500 is back" in app.library.opening_notices[-1]
    assert app.window.bar.bankroll.value == "25,000"
    app.restart()
    assert (app.library.account.bankroll, app.library.opening_notices) == (STARTING_BANKROLL, [])


def test_a_field_that_is_not_known_is_named_and_kept_aside_and_the_rest_stays(app):
    edit_library(app, "UPDATE documents SET checksum = NULL, body = replace(body, '\"hud\"', '\"hut\"')")
    app.launch()
    assert "Part of your settings could not be read: hut." in app.library.opening_notices[0]
    assert app.library.preferences.settings.sound is False
    assert '"hut"' in kept_aside(app, "settings")[0]
    app.restart()
    assert app.library.opening_notices == []


def test_a_document_that_a_screen_loads_later_is_kept_aside_too(app):
    app.read(lambda store: store.put(Document(SCORES.name, 1, "junk")))
    app.window.go_to("learn")
    app.until(lambda: app.dialog)
    assert "drill scores could not be read" in app.dialog.text.text()
    assert kept_aside(app, SCORES.name) == ["junk"]


def test_a_paused_app_saves_by_itself_once_there_is_room(quick_retries, app):
    run_sql(app, "CREATE TRIGGER refuse BEFORE INSERT ON transfers BEGIN SELECT RAISE(ABORT, 'no room'); END")
    app.library.account.refill(5)
    app.until(lambda: app.dialog)
    app.answer("Not now")
    run_sql(app, "DROP TRIGGER refuse")
    app.until(app.window.bar.unsaved.isHidden)
    assert app.read(Store.bankroll) == STARTING_BANKROLL + 5


def test_half_a_surrogate_pair_in_a_note_or_a_name_is_saved_as_a_replacement_character(app):
    hand_id = app.store(deal("holdem", [100, 100], holes="AsAh KsKh").play("fold"))
    app.library.hand_store.mark(partial(marks.annotate, hand_id=hand_id, tags=["a\ud83d"], note="b\ud83d"))
    app.library.preferences.change(name="c\ud83d")
    app.restart()
    (row,) = app.stored()
    assert (row.tags, row.note, app.library.preferences.settings.name) == (("a\ufffd",), "b\ufffd", "c\ufffd")


@pytest.mark.parametrize(
    "write",
    [
        lambda store: store.put(Document("\ud83d", 1, "")),
        lambda store: store.transfer("key", "refill", 2**70),
        lambda store: store.transfer("key", object(), 1),
        lambda store: store.rows("DELETE FROM nowhere"),
        lambda store: 1 / 0,
    ],
)
def test_a_write_that_can_never_succeed_is_told_and_blocks_no_other(app, write):
    app.library.hand_store.mark(write)
    app.library.account.refill(5)
    app.until(lambda: app.dialog)
    assert "One change could not be saved" in app.dialog.text.text()
    assert (app.library.flush_now(), app.read(Store.bankroll)) == (True, STARTING_BANKROLL + 5)


def test_a_table_that_vanishes_is_repaired_and_the_write_goes_in(app):
    run_sql(app, "DROP TABLE transfers")
    app.library.account.refill(5)
    app.until(lambda: app.library.repair)
    assert app.read(Store.bankroll) == STARTING_BANKROLL + 5


def test_damage_that_comes_straight_back_is_not_repaired_at_every_retry(quick_retries, app):
    def on_a_failing_disk(_store):
        raise DamagedStoreError("The library is damaged.")

    app.library.hand_store.mark(on_a_failing_disk)
    for _ in range(4):
        with app.qtbot.waitSignal(app.library.write_failed, timeout=30_000):
            pass
    assert len(list(app.folder.glob("*damaged*.sqlite3"))) == 1


def test_quitting_waits_once_for_another_programs_lock_however_much_is_held(app, monkeypatch):
    monkeypatch.setattr("rundown_desktop.services.store_access._PATIENCE_WHEN_QUITTING", 0)
    tries = []
    app.library.flush_now()
    with closing(sqlite3.connect(app.folder / LIBRARY_FILE)) as other:
        other.execute("BEGIN IMMEDIATE")
        app.library.hand_store.mark(lambda store: (tries.append(store), store.transfer("key", "refill", 5)))
        for _ in range(20):
            app.library.account.refill(1)
        assert not app.window.close()
        assert len(tries) <= 3 and tries[0].patience == 0
    assert app.library.flush_now()
    assert app.read(Store.bankroll) == STARTING_BANKROLL + 25


def test_settings_from_a_newer_version_are_not_overwritten(app):
    run_sql(app, "UPDATE documents SET version = 99")
    app.library.flush_now()
    with pytest.raises(NewerStoreError):
        Library(app.folder)


def test_a_bot_that_raises_an_exception_folds_and_is_logged(app, log_file):
    app.sit([1000, 1000], button=1, bots=lambda _: 1 / 0)
    app.until(lambda: "P1 folds" in app.log)
    assert "ZeroDivisionError" in log_file.read_text()
    assert app.dialog is None


def test_an_unexpected_error_goes_to_the_log_and_a_dialog_says_where(app, log_file):
    sys.excepthook(KeyError, KeyError("surprise"), None)
    assert "surprise" in log_file.read_text()
    assert str(log_file) in app.dialog.text.text()
