from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from rundown_engine.cards import UNKNOWN
from rundown_engine.history.record import HandRecord
from rundown_engine.notation import deal

Key = Qt.Key
HAND = deal("holdem", [500] * 3, holes="2c7d AsAh KsKh").play(
    "30 fold call Ad8c4h check check Js check check 3d check check show muck"
)
RECORD = HandRecord("1", HAND, ("Ann", "You", "Cy"), (0, 1, 2), 3, hero=1)


def store(app, count):
    app.library.read(
        app.library, lambda store: [store.add_hand("s", replace(RECORD, id=str(n)), 0) for n in range(count)], len
    )


@pytest.fixture
def replayer(app):
    store(app, 2)
    app.window.go_to("hands")
    hands = app.window.hands.list
    app.until(lambda: hands.hands.ids)
    app.press(Key.Key_Return)
    app.until(app.window.hands.replayer.isVisible)
    return app.window.hands.replayer


def known_cards(replayer):
    return {picture.card for picture in replayer.felt.pictures().values() if hasattr(picture, "card")} - {UNKNOWN}


def test_an_empty_library_says_what_to_do(app):
    app.window.go_to("hands")
    app.until(app.window.hands.empty.isVisible)
    app.press(Qt.Key.Key_Return)
    assert app.lobby.isVisible()


def test_folded_and_mucked_cards_stay_unseen_until_asked_for_and_only_for_that_hand(app, replayer):
    while replayer.forward.isEnabled():
        app.press(Key.Key_Right)
        assert known_cards(replayer) <= {*HAND.holes[1], *HAND.board}
        assert "K" not in replayer.log.toPlainText()
    app.press("a")
    assert known_cards(replayer) == {*HAND.board, *(card for hole in HAND.holes for card in hole)}
    app.press(Key.Key_PageUp)
    app.until(lambda: replayer.side.title.text() == "Hand 1")
    assert known_cards(replayer) == set(HAND.holes[1])


def test_street_jumps_and_stepping_back(app, replayer):
    boards = []
    for key in ("3", Key.Key_Left, "4", "1"):
        app.press(key)
        boards.append(len(replayer.felt.frame.board))
    assert boards == [4, 3, 5, 0]


def test_autoplay_runs_to_the_end(app, replayer):
    app.press("4", Key.Key_Space)
    assert replayer.play.text() == "Pause"
    app.until(lambda: replayer.felt.frame.awards)
    assert replayer.play.text() == "Play"


def test_the_list_reads_on_as_it_is_scrolled(app):
    store(app, 230)
    app.window.go_to("hands")
    hands = app.window.hands.list
    app.until(lambda: hands.hands.ids)
    app.until(lambda: hands.scrollToBottom() or hands.hands.summary(229))
    assert hands.hands.ids == list(range(230, 0, -1))


def test_the_timeline_tells_the_share_and_the_pot_odds_from_what_is_on_show(app, replayer):
    app.press(Key.Key_Right, Key.Key_Right)
    assert replayer.timeline.pot_odds == "You: 20 to win 45 is 2.2 to 1, or 31% needed"
    app.until(lambda: replayer.timeline.heading == "Your share of the pot: 85% against 1 random hand")
    app.press("a")
    app.until(lambda: replayer.timeline.heading == "Your share of the pot: 83%")
    app.qtbot.mouseClick(replayer.timeline, Qt.MouseButton.LeftButton, pos=replayer.timeline.rect().topRight())
    assert (replayer.forward.isEnabled(), replayer.timeline.shares[replayer.step]) == (False, 1)


def test_another_seats_point_of_view_shows_its_cards_and_hides_the_players(app, replayer):
    app.press("v")
    assert known_cards(replayer) == set(HAND.holes[2])
    assert replayer.felt.frame.own_chair == 2


def test_the_step_on_show_opens_on_the_odds_screen(app, replayer):
    app.press("2", "o")
    assert app.window.odds.isVisible()
    app.click(app.window.bar.back)
    assert replayer.isVisible() and len(replayer.felt.frame.board) == 3
