from PySide6.QtCore import Qt

from rundown_engine.events import Acted
from tests.desktop.test_replayer import HAND


def test_the_lobbys_offer_of_the_course_opens_it(app, monkeypatch):
    opened = []
    monkeypatch.setattr(app.window.train, "open_lesson", opened.append)
    app.window.play.course_wanted.emit()
    assert (app.window.train.isVisible(), opened) == (True, [""])


def test_a_puzzles_replay_opens_at_its_decision_and_leads_back(app):
    place = [place for place, event in enumerate(HAND.log) if isinstance(event, Acted)][3]
    app.window.train.replay_wanted.emit(app.store(HAND), place)
    replayer = app.window.hands.replayer
    app.until(replayer.isVisible)
    assert (replayer.decisions[replayer.step].place, replayer.close_button.text()) == (place, "To the puzzle")
    app.press(Qt.Key.Key_Escape)
    assert app.window.train.isVisible()


def test_the_bar_has_the_careers_chips_while_the_player_sits_at_its_table(app):
    free = app.window.bankroll.text()
    app.window.play.host.play_career(0, seed=1)
    assert app.window.bankroll.text() == f"Career bankroll {app.library.profile.career.bankroll:,}"
    app.window.play.show_table(None)
    assert app.window.bankroll.text() == free


def test_the_notice_of_a_failed_write_closes_once_all_is_written(app):
    for _ in range(2):
        app.read(bool)
        app.library.write_failed.emit("The disk is full.")
        assert app.dialog and app.window.unsaved.isVisible()
        app.library.retry()
        app.until(lambda: not app.dialog and app.window.unsaved.isHidden())
