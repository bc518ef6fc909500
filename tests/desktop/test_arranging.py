import pytest
from PySide6.QtCore import Qt

from rundown_desktop.felt import layout
from rundown_desktop.felt.composition import PictureKind
from rundown_desktop.table.director import Prompt
from rundown_engine.cards import cards_text, parse_cards

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def trays(app):
    """Dealt the nine and the ten first; on screen A Q Q J 10 9."""
    app.sit([1000, 1000], cards="2c2d3c3d7h8h 9dTdQhQcAsJs Qs4h5c 8d Kh", game_name="sohe", arrange_seconds=8)
    app.wait_for(Prompt.ARRANGE)
    return app.table.arrange.trays


def at(trays, card):
    return trays.places()[parse_cards(card)[0]].center().toPoint()


def drag(app, trays, card, to, release=True):
    app.qtbot.mousePress(trays, LEFT, pos=at(trays, card))
    app.qtbot.mouseMove(trays, to)
    if release:
        app.qtbot.mouseRelease(trays, LEFT, pos=to)


def test_the_clock_says_what_a_time_out_costs_and_grows_urgent(app):
    app.sit([1000, 1000], game_name="sohe", arrange_seconds=12)
    app.wait_for(Prompt.ARRANGE)
    panel = app.table.arrange
    assert (panel.property("kind"), panel.expiry.text().endswith("Then you sit out.")) == ("sheet", True)
    app.let_pass(7.5)
    assert (panel.property("kind"), panel.heading.text()) == ("urgent-sheet", "Hurry: 6 s to arrange")
    app.press("1", "2")
    assert panel.expiry.text() == "If time runs out, the pair you picked plays."


def test_dragging_fills_the_tray_swaps_on_a_card_and_takes_back(app, trays):
    for card in ("Qh", "As"):
        drag(app, trays, card, trays.spots.trays[0].center().toPoint())
    assert cards_text(trays.placed) == "QhAs"
    drag(app, trays, "Qc", at(trays, "As"))
    assert cards_text(trays.placed) == "QhQc"
    drag(app, trays, "Qh", at(trays, "Js"))
    assert cards_text(trays.placed) == "JsQc"
    drag(app, trays, "Js", trays.spots.loose_tray.adjusted(5, 5, 0, 0).topLeft().toPoint())
    drag(app, trays, "9d", at(trays, "Td"))
    assert cards_text(trays.placed) == "??Qc"
    assert not app.table.arrange.confirm.isEnabled()


def test_clicks_and_keys_arrange_and_the_two_hands_then_sit_apart_and_are_paid_apart(app, trays):
    app.qtbot.mouseClick(trays, LEFT, pos=at(trays, "As"))
    app.press("r", "2")
    app.qtbot.mouseClick(trays, LEFT, pos=at(trays, "Qc"))
    app.until(lambda: app.table.arrange.ready.text == "Everyone else is ready")
    app.press(Qt.Key.Key_Return)
    app.wait_for()
    assert cards_text(app.picture(PictureKind.HOLE, place=place).card for place in range(6)) == "QhQcAsJsTd9d"
    assert app.picture(PictureKind.CAPTION).text.split("     |     ") == [
        "Hold’em: pair of queens",
        "Omaha: double-suited",
    ]
    app.library.preferences.change(muck_losers=True)
    app.until(lambda: app.press("c") or "the pot, Omaha (10)" in app.log)
    assert "the pot, Hold’em (10)" in app.log


@pytest.mark.parametrize(
    "keys, warning, words",
    [
        ("23", "the pair you picked", "You play Q♥ Q♣ in Hold’em (picked, out of time)"),
        ("2", "nine of diamonds and the ten of diamonds", "You play 9♦ 10♦ in Hold’em (by default, as dealt)"),
    ],
)
def test_expiry_in_the_middle_of_a_drag_does_what_the_panel_said_and_the_replay_keeps_it(
    app, trays, keys, warning, words
):
    app.press(*keys)
    assert warning in app.table.arrange.expiry.text()
    drag(app, trays, "As", trays.spots.trays[0].center().toPoint(), release=False)
    app.let_pass(20)
    app.qtbot.mouseRelease(trays, LEFT, pos=trays.spots.trays[0].center().toPoint())
    assert not app.table.arrange.isVisible()
    app.wait_for()
    app.press("f")
    app.until(app.table.replay.isEnabled)
    app.press("l")
    app.until(lambda: app.window.hands.replayer.isVisible())
    app.press(Qt.Key.Key_End)
    told = app.window.hands.replayer.log.toPlainText().replace("\ufe0e", "")
    assert words in told
    assert "P1 sets two hands" in told


@pytest.mark.parametrize("chairs", range(2, 9))
def test_the_panel_covers_no_opponent_and_no_button_in_the_smallest_window(app, chairs):
    app.sit([1000] * chairs, game_name="sohe")
    app.wait_for(Prompt.ARRANGE)
    felt, panel = app.table.felt, app.table.arrange
    tags = [felt.mapFromScene(place.tag).boundingRect().translated(felt.pos()) for place in layout.places(chairs)[1:]]
    assert not any(panel.geometry().intersects(rect) for rect in (*tags, app.table.pause.geometry()))
    assert app.table.rect().contains(panel.geometry())
    assert panel.height() >= panel.minimumSizeHint().height()
    assert panel.own_seat.text().startswith("BTN")
    assert app.picture(PictureKind.HOLE) is None


def test_a_picked_card_survives_a_restart(app, trays):
    app.press("1")
    app.restart()
    app.resume()
    assert cards_text(app.table.arrange.trays.placed) == "As??"
