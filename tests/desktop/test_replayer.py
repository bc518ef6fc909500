from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from rundown_desktop.felt.composition import caption
from rundown_desktop.screens.review.hands.steps import replay_steps, street_starts
from rundown_desktop.widgets.destinations import ToReplay
from rundown_engine.cards import UNKNOWN
from rundown_engine.events import Street
from rundown_engine.history.record import HandRecord
from rundown_engine.notation import deal
from tests.desktop.driver import controls_on_show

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
    app.until(lambda: replayer.hand_id == 1)
    assert known_cards(replayer) == set(HAND.holes[1])


def test_street_jumps_and_stepping_back(app, replayer):
    boards = []
    for key in ("3", Key.Key_Left, "4", "1"):
        app.press(key)
        boards.append(len(replayer.felt.frame.board))
    assert boards == [4, 3, 5, 0]


def test_autoplay_runs_to_the_end(app, replayer):
    app.press("4", Key.Key_Space)
    assert replayer.play.accessibleName() == "pause"
    app.until(lambda: replayer.felt.frame.awards)
    assert replayer.play.accessibleName() == "play"


def test_the_list_reads_on_as_it_is_scrolled(app):
    store(app, 230)
    app.window.go_to("hands")
    hands = app.window.hands.list
    app.until(lambda: hands.hands.ids)
    app.until(lambda: hands.scrollToBottom() or hands.hands.summary(229))
    assert hands.hands.ids == list(range(230, 0, -1))


def test_a_share_is_the_coachs_own_until_the_cards_are_on_show(app, replayer):
    app.press(Key.Key_Right, Key.Key_Right)
    assert replayer.side.pot_odds.text() == "You: 20 to win 45 is 2.2 to 1, or 31% needed"
    app.until(lambda: replayer.coach.by_step)
    equity, heading = replayer.coach.by_step[replayer.step].advice.equity, replayer.side.shares.heading
    app.press(Key.Key_Right)
    assert heading.text() == f"Your share of the pot at the last decision: {equity:.0%}, against the likely hands"
    app.press("a")
    app.until(lambda: heading.text() == "Your share of the pot: 83%, against the cards on show")
    app.qtbot.mouseClick(replayer.timeline, Qt.MouseButton.LeftButton, pos=replayer.timeline.rect().topRight())
    assert not replayer.forward.isEnabled()


def test_it_has_at_most_ten_controls_and_the_large_button_leads_through_the_hand(app, replayer):
    app.until(lambda: replayer.coach.by_step)
    visited = []
    while replayer.go_on.text() != "Done":
        app.press(Key.Key_Return) if replayer.go_on.text() != "Play it again from here" else app.press(Key.Key_Right)
        visited.append(replayer.step)
        assert len([*controls_on_show(app.window), replayer.timeline]) <= 10
    assert set(visited) >= {*replayer.coach.by_step, len(replayer.steps) - 1}
    app.press(Key.Key_Return)
    assert app.window.hands.list.isVisible()


def test_the_warning_of_better_hands_ends_at_the_showdown():
    hand = deal("holdem", [500] * 2, holes="2c7d 9s9h").play("call check 9d8c6h check check Ks check check 3d")
    hand = hand.play("check check show show")
    steps = replay_steps(HandRecord("1", hand, ("Ann", "You"), (0, 1), 2, hero=1))
    assert "loses to a straight" in caption(steps[street_starts(steps)[Street.RIVER]].frame)
    assert caption(steps[-1].frame) == "Middle set of nines"


def test_another_seats_point_of_view_shows_its_cards_and_hides_the_players(app, replayer):
    app.press("v")
    assert known_cards(replayer) == set(HAND.holes[2])
    assert replayer.felt.frame.own_chair == 2


def test_the_step_on_show_opens_on_the_odds_screen(app, replayer):
    app.press("2", "o")
    assert app.window.odds.isVisible()
    app.click(app.window.bar.back)
    assert replayer.isVisible() and len(replayer.felt.frame.board) == 3


def test_the_log_and_the_headings_grow_with_the_window(app):
    app.window.navigator.go(ToReplay(app.store(HAND)))
    replayer = app.window.hands.replayer
    app.until(replayer.isVisible)

    app.press(Qt.Key.Key_End)

    def sizes():
        line = replayer.log.document().documentLayout().blockBoundingRect(replayer.log.document().firstBlock())
        return [line.height(), *(each.font().pixelSize() for each in (replayer.side.summary, replayer.heading.title))]

    small = sizes()
    app.window.resize(1920, 1080)
    app.until(lambda: all(now > before for now, before in zip(sizes(), small, strict=True)), seconds=5)
