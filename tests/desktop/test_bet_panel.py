"""What must not happen at the bet panel."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from rundown_desktop.amounts import Amounts
from rundown_desktop.services.settings import BetSizes
from rundown_desktop.table.director import Prompt
from rundown_desktop.table.sizes import checked_size, quick_sizes, starting_amount
from rundown_desktop.widgets.buttons import GuardedButton
from rundown_engine.actions import Raise
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Limit
from rundown_engine.view import view_of
from tests.random_play import played_hands


@pytest.fixture
def bets(app):
    """First to act at 5-10, three-handed."""
    app.sit([1000] * 3)
    app.wait_for()
    return app.table.bets


def in_the_big_blind(app, bot_does):
    """Heads-up, with the bot thinking until the returned function is called."""
    go = threading.Event()
    app.sit([1000, 1000], button=1, bots=lambda view: go.wait(30) and ("call" if view.board else bot_does))
    app.until(app.table.bets.isVisible)
    return go.set


def test_sizes_by_button_key_wheel_and_slider(app, bets):
    assert (bets.call.text(), bets.bet.text(), bets.call.accessibleName()) == ("Call 10", "Raise to 35", "call 10")
    app.click(bets.sizes["G"])
    assert bets.bet.text() == "Raise to 25"
    app.press("m", Qt.Key.Key_Up)
    assert bets.bet.text() == "Raise to 30"
    down = (
        QPointF(5, 5),
        QPointF(5, 5),
        QPoint(),
        QPoint(0, -120),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(bets.picker.slider, QWheelEvent(*down, Qt.ScrollPhase.NoScrollPhase, False))
    assert bets.bet.text() == "Raise to 20"
    bets.picker.slider.setValue(bets.picker.slider.maximum())
    app.click(bets.bet)
    assert "You raise to 35" in app.log


@pytest.mark.parametrize("typed", ["36", "19", "2,5"])
def test_a_typed_amount_out_of_range_is_told_the_range_and_never_bet(app, bets, typed):
    app.press(*typed, Qt.Key.Key_Return, "r")
    assert (app.director.prompt, bets.picker.field.text(), bets.message.text()) == (Prompt.BET, typed, "Enter 20 to 35")
    app.press(Qt.Key.Key_Escape, *"27", Qt.Key.Key_Return)
    assert "You raise to 27" in app.log


def test_letters_typed_into_the_amount_do_not_fold_or_call(app, bets):
    app.press(*"2fwzc")
    assert (app.director.prompt, bets.picker.field.text(), bets.message.text()) == (
        Prompt.BET,
        "2",
        "Press Esc, then C",
    )


def test_the_other_keys_work_while_an_amount_is_typed(app, bets):
    app.press(*"2p")
    assert bets.bet.text() == "Raise to 35"
    app.press(*"999q")
    assert (bets.picker.field.text(), "Leave" in app.dialog.buttons) == ("999", True)


def test_the_players_own_sizes_are_checked_kept_and_bet_with_one_key(app):
    app.window.go_to("settings")
    form = app.window.settings.bet_sizes
    for field, text in ((form.by_street[1], "50 %"), (form.after_flop[0], "4BB"), (form.by_street[0], "2.5")):
        field.selectAll()
        app.qtbot.keyClicks(field, text)
    assert "“2.5” is no size" in form.note.text()
    app.qtbot.keyClicks(form.by_street[0], "x")
    app.restart()
    app.sit([1000, 1000])
    app.wait_for()
    app.press("r")
    assert "You raise to 25" in app.log
    app.wait_for()
    bets = app.table.bets
    assert (bets.bet.text(), bets.sizes["G"].text()) == ("Bet 25", "4bb")
    app.qtbot.keyClick(app.window, Qt.Key.Key_G, Qt.KeyboardModifier.ShiftModifier)
    assert "You bet 40" in app.log


@pytest.mark.parametrize("text", ["", "pots", "0%", "1x", "-5%", "1e3bb", "٥%"])
def test_what_is_no_size_is_refused(text):
    with pytest.raises(InvalidInputError):
        checked_size(text)


def test_amounts_are_typed_in_big_blinds_when_shown_so(app, bets):
    app.library.preferences.change(in_big_blinds=True)
    app.press(*"2.7", "r")
    assert "You raise to 2.7 bb" in app.log
    assert Raise(2, 27) in app.director.table.hand.actions


def test_folding_when_a_check_is_free_takes_a_second_press(app):
    in_the_big_blind(app, "call")()
    app.wait_for()
    app.press("f")
    assert (app.director.prompt, app.table.bets.message.text()) == (Prompt.BET, "Checking is free")
    app.press("f")
    assert "You fold" in app.log


def test_check_turning_into_call_ignores_the_click_that_was_under_way(app, monkeypatch):
    monkeypatch.setattr(GuardedButton, "now", lambda _: app.time)
    monkeypatch.setattr(GuardedButton, "GUARD_SECONDS", 1)
    release = in_the_big_blind(app, 30)
    app.time += 5
    call = app.table.bets.call
    assert call.text() == "Check"
    app.qtbot.mousePress(call, Qt.MouseButton.LeftButton)
    release()
    app.wait_for()
    app.time += 0.9
    app.press("c")
    app.qtbot.mouseRelease(call, Qt.MouseButton.LeftButton)
    assert (call.text(), app.director.prompt) == ("Call 20", Prompt.BET)
    app.time += 0.2
    app.click(call)
    assert "You call 20" in app.log


@pytest.mark.parametrize(
    "key, bot_does, result", [("c", "call", "You check"), ("f", "call", "You check"), ("f", 30, "You fold")]
)
def test_a_pre_action_runs_as_chosen(app, key, bot_does, result):
    release = in_the_big_blind(app, bot_does)
    app.press(key)
    release()
    app.until(lambda: result in app.log)


def test_a_pre_action_is_cleared_when_the_price_changes(app):
    release = in_the_big_blind(app, 30)
    app.press("c")
    assert app.table.bets.call.isChecked()
    release()
    app.wait_for()
    assert not app.table.bets.call.isChecked()
    assert app.director.table.hand.turn.call == 20


def test_all_in_is_never_beside_check(app):
    app.sit([14, 1000], button=1, limit=Limit.NO)
    app.wait_for()
    bets = app.table.bets
    assert (bets.call.text(), bets.bet.text()) == ("Check", "All-in 14")
    assert bets.bet.x() - bets.call.geometry().right() > 100


@given(played_hands)
def test_every_quick_size_is_legal_and_different(steps):
    for hand in steps:
        if turn := hand.turn:
            view = view_of(hand, turn.seat)
            sizes = quick_sizes(view, ("2.5x", "7bb", "66%"))
            assert not turn.can_raise or turn.min_to <= starting_amount(view, BetSizes()) <= turn.max_to
            assert len(set(sizes.values())) == len(sizes)
            assert all(turn.min_to <= to <= turn.max_to for to in sizes.values())


@given(st.integers(0, 10**8), st.integers(1, 10**5), st.booleans())
def test_an_amount_in_the_field_reads_back_exactly(chips, big_blind, in_big_blinds):
    amounts = Amounts(big_blind, in_big_blinds)
    assert amounts.parse(amounts.editable(chips)) == chips
