from PySide6.QtCore import Qt

from rundown_desktop.widgets.destinations import ToLesson, ToPage, ToReplay
from rundown_desktop.widgets.navigation import go
from rundown_engine.events import Acted
from tests.desktop.test_replayer import HAND


def test_back_retraces_the_way_across_places(app):
    hand_id, window = app.store(HAND), app.window
    window.go_to("hands")
    assert window.review_tabs.isVisible() and window.bar.back.isHidden()
    go(window.hands, ToReplay(hand_id))
    app.until(window.hands.replayer.isVisible)
    assert (window.bar.back.leads_to, window.review_tabs.isVisible()) == ("Hands", False)
    go(window.hands, ToPage("odds"))
    app.click(window.bar.help)
    ways = []
    while window.bar.back.isVisible():
        ways.append(window.bar.back.leads_to)
        app.press(Qt.Key.Key_Escape)
    assert (ways, window.hands.list.isVisible()) == (["Odds", "Replay", "Hands"], True)


def test_back_to_a_replay_shows_its_own_hand_again(app):
    first, second, window = app.store(HAND), app.store(HAND, 2), app.window
    for destination in (ToReplay(first), ToPage("odds"), ToReplay(second)):
        go(window, destination)
        app.until(lambda: window.odds.isVisible() or window.hands.replayer.isVisible())
    for _ in range(2):
        app.click(window.bar.back)
    app.until(window.hands.replayer.isVisible)
    assert window.hands._asked_for == first


def test_a_place_stays_as_it_was_left_until_it_is_chosen_again(app):
    window = app.window
    go(window, ToLesson())
    for place in ("tools", "learn"):
        app.click(window.bar.places.buttons[place])
    assert (window.learn.course.isVisible(), window.bar.back.leads_to) == (True, "Learn")
    app.click(window.bar.places.buttons["learn"])
    assert (window.learn.home.isVisible(), window.bar.back.isVisible()) == (True, False)


def test_a_replay_opens_at_the_decision_that_was_asked_for(app):
    place, hand_id = [place for place, event in enumerate(HAND.log) if isinstance(event, Acted)][3], app.store(HAND)
    app.window.go_to("learn")
    go(app.window.learn, ToReplay(hand_id, places={hand_id: place}))
    replayer = app.window.hands.replayer
    app.until(replayer.isVisible)
    assert replayer.decisions[replayer.step].place == place
    app.press(Qt.Key.Key_Escape)
    assert app.window.learn.isVisible()


def test_the_notice_of_a_failed_write_closes_once_all_is_written(app):
    for _ in range(2):
        app.read(bool)
        app.library.write_failed.emit("The disk is full.")
        assert app.dialog and app.window.bar.unsaved.isVisible()
        app.library.retry()
        app.until(lambda: not app.dialog and app.window.bar.unsaved.isHidden())
