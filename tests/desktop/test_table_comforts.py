"""What the live table offers besides the betting."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QCheckBox

from rundown_desktop.felt.composition import PictureKind, place_of
from rundown_desktop.services.settings import SETTINGS, AfterFold
from rundown_desktop.shell.selftest import let_run
from rundown_desktop.table.director import Prompt
from rundown_engine.cards import cards_text
from rundown_engine.documents import Document

CARDS = "KsKhQsQh AsAh2s3h Ad7c8d 4c Jd"


@pytest.fixture
def heard(monkeypatch):
    """What a screen reader is given to say."""
    words = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: words.append(event.message()))
    return words


def test_a_screen_reader_hears_cards_actions_the_turn_and_the_result(app, heard):
    app.without_pauses()
    app.sit([1000, 1000], cards=CARDS)
    app.check_down(app.table.replay.isEnabled)
    assert heard[:6] == [
        "You post small blind 5. P1 posts big blind 10",
        "You get ace of spades, ace of hearts, three of hearts, two of spades. Pair of aces · double-suited",
        "Your turn. Pot 15. Call 5, or raise to 30",
        "You call 5",
        "P1 checks",
        "Flop ace of diamonds, seven of clubs, eight of diamonds. Top set of aces",
    ]
    won = [words.startswith("You win the pot (20): three aces, ace of") for words in heard].index(True)
    assert not any("queen" in words and "shows" not in words for words in heard[: won + 1])


def test_a_screen_reader_hears_the_result_of_a_hand_that_is_skipped(app, heard):
    app.library.preferences.change(after_fold=AfterFold.SKIP)
    app.sit([1000, 1000])
    app.wait_for()
    app.press("f")
    app.until(lambda: "P1 wins the pot (10)" in heard)


def test_a_click_on_a_seat_opens_that_players_figures_and_another_closes_them(app):
    app.without_pauses()
    app.sit([1000] * 3, bots=lambda _: "fold")
    app.wait_for()
    app.press("f")
    felt, side = app.table.felt, app.table.side
    seat = felt.mapFromScene(place_of(felt.frame, 2).plate.center())
    app.qtbot.mouseClick(felt.viewport(), Qt.MouseButton.LeftButton, pos=seat)
    card = side.players.card
    assert (card.isVisible(), card.name.text()) == (True, "P2")
    app.until(lambda: "VPIP" in card.figures.text())
    app.qtbot.mouseClick(felt.viewport(), Qt.MouseButton.LeftButton, pos=seat)
    assert side.log.isVisible()


def test_reading_the_coach_holds_the_clock_and_the_bank_is_shown(app):
    app.sit([1000, 1000], decision_seconds=5, time_bank=30)
    app.wait_for()
    assert app.picture(PictureKind.CLOCK, place=1).text == "5 s + 30"
    app.press("v", "v")
    app.let_pass(7.5)
    assert (app.director.prompt, app.picture(PictureKind.CLOCK, place=1).text) == (Prompt.BET, "Held at 5 s")
    app.press("v")
    app.let_pass(12.5)
    assert app.picture(PictureKind.CLOCK, place=1).text.startswith("Bank 2")


def test_the_cards_that_would_have_come_show_on_request_and_only_after_the_hand(app):
    app.sit([1000, 1000], cards=CARDS)
    app.check_down(lambda: app.director.frame.board)
    app.wait_for()
    app.press("x")
    assert (app.table.pause_panel.undealt.isEnabled(), app.picture(PictureKind.BOARD, place=3)) == (False, None)
    app.press("f", "f")
    app.until(app.table.pause_panel.undealt.isEnabled)
    app.press("x")
    board = [app.picture(PictureKind.BOARD, place=place) for place in range(5)]
    assert cards_text(picture.card for picture in board if picture.dimmed) == "4cJd"
    app.press(Qt.Key.Key_Space)
    app.until(lambda: app.picture(PictureKind.BOARD, place=3) is None)
    assert app.log.replace("\xa0", " ").endswith("Would have come in the last hand: 4♣ J♦ after A♦ 7♣ 8♦")


def test_the_players_tab_and_its_buttons_fit_a_small_window_and_a_large_one(app):
    app.sit([1000] * 3)
    app.director.table.players[1].bot = "casual:nit"
    app.wait_for()
    app.press("v")
    tab = app.table.side.players
    for window in ((1024, 680), (1920, 1080)):
        app.window.resize(*window)
        let_run(0.1)
        assert tab.width() <= tab.parentWidget().width()
        assert tab.card.edit.isVisible() and tab.card.edit.height() >= tab.card.edit.sizeHint().height()


def test_an_automatic_top_up_is_chosen_at_the_table_and_costs_no_pause(app):
    app.without_pauses()
    app.sit([1000, 1000])
    app.wait_for()
    app.press("u")
    app.dialog.findChild(QCheckBox).click()
    app.answer("Cancel")
    app.restart()
    app.resume()
    pauses = []
    app.director.beat_shown.connect(lambda beat: pauses.extend(beat.frame.announcement))
    app.wait_for()
    app.press("f")
    app.until(lambda: "You top up with 5" in app.log)
    assert (pauses, app.director.table.human.stack) == ([], 1000)


def test_the_last_hand_can_be_replayed_after_continue(app):
    app.without_pauses()
    app.sit([1000, 1000])
    app.wait_for()
    app.press("f")
    app.wait_for()
    app.restart()
    app.resume()
    app.until(app.table.replay.isEnabled)
    app.press("l")
    app.until(app.window.hands.replayer.isVisible)
    assert app.window.hands.replayer.hand_id == 1


@pytest.mark.parametrize("stored, now", [("true", AfterFold.SKIP), ("false", AfterFold.QUICK)])
def test_the_choice_after_a_fold_carries_over_from_the_first_settings(stored, now):
    assert SETTINGS.read(Document("settings", 1, f'{{"finish_after_fold": {stored}}}')).after_fold is now
