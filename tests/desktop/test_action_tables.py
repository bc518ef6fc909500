"""Straddles, bomb pots, double boards and running it twice, through the window (H1 to H4)."""

import pytest
from PySide6.QtCore import Qt

from rundown_desktop.felt.composition import PictureKey, PictureKind
from rundown_desktop.felt.run_out import shares_over
from rundown_desktop.shell.selftest import press_something
from rundown_desktop.table.director import Prompt
from rundown_engine.cards import cards_text, parse_cards
from rundown_engine.games import GAMES, ONE_BOARD_GAMES, Limit
from rundown_engine.table.options import ActionOptions, When

DOUBLE_BOMB = ActionOptions(bomb_pots="every hand", double_board="in bomb pots")


@pytest.fixture(autouse=True)
def quick(app):
    app.without_pauses()


def boards_on(felt):
    pictures = felt.pictures()
    rows = ([pictures.get(PictureKey(PictureKind.BOARD, run, place)) for place in range(5)] for run in (0, 1))
    return [cards_text(picture.card for picture in row if picture) for row in rows]


def read_outs(app):
    banners = []
    app.director.beat_shown.connect(
        lambda beat: beat.frame.awards and banners.append(app.picture(PictureKind.READOUT).first)
    )
    return banners


@pytest.mark.parametrize("key, call", [("y", "Check"), ("n", "Call 10")])
def test_h1_the_player_is_asked_to_straddle_before_any_card_even_after_a_restart(app, key, call):
    app.sit([1000] * 3, options=ActionOptions(straddle="ask"))
    app.wait_for(Prompt.STRADDLE)
    app.restart()
    app.resume()
    app.wait_for(Prompt.STRADDLE)
    assert (app.picture(PictureKind.HOLE), app.table.question.buttons["Y"].text()) == (None, "Straddle 20")
    app.press(key)
    app.wait_for()
    assert (app.table.bets.call.text(), "You post straddle 20" in app.log) == (call, key == "y")


def test_h1_a_standing_answer_is_not_asked_again(app):
    app.library.preferences.change(straddle=When.ALWAYS)
    app.sit([1000] * 3, options=ActionOptions(straddle="ask"))
    app.wait_for()
    assert "You post straddle 20" in app.log


def test_leaving_while_the_boards_are_paid_asks_nothing(app):
    app.sit([1000] * 2, button=1, cards="AsAh2s3h KsKhQsQh Ad7c8d Kd9c4h 4c 5d Jd Jc", options=DOUBLE_BOMB)
    app.director.beat_shown.connect(lambda beat: beat.frame.awards and app.director.set_paused(True))
    app.until(lambda: app.director.frame.awards or press_something(app.table))
    assert app.director.is_live
    app.press("q")
    app.until(app.lobby.isVisible)


def test_h3_two_boards_are_dealt_named_paid_in_turn_and_replayed(app):
    app.sit([1000] * 2, button=1, cards="AsAh2s3h KsKhQsQh Ad7c8d Kd9c4h 4c 5d Jd Jc", options=DOUBLE_BOMB)
    app.wait_for()
    app.restart()
    app.resume()
    banners = read_outs(app)
    app.wait_for()
    assert boards_on(app.table.felt) == ["Ad7c8d", "Kd9c4h"]
    first, second = app.picture(PictureKind.CAPTION).text.splitlines()
    assert first == "Board 1: Top set of aces" and second.startswith("Board 2: Pair of aces")
    assert app.picture(PictureKind.TITLE).text == "Pot-Limit Omaha · Bomb pot"
    assert "FLOP 2" in app.log.replace("\xa0", " ")
    app.check_down(app.table.replay.isEnabled)
    assert banners[:2] == ["You win the pot, board 1 (20)", "P1 wins the pot, board 2 (20)"]
    app.press("l")
    replayer = app.window.hands.replayer
    app.until(replayer.isVisible)
    app.press(Qt.Key.Key_End)
    assert boards_on(replayer.felt) == ["Ad7c8d4cJd", "Kd9c4h5dJc"]
    assert "three kings on board 2" in replayer.log.toPlainText()
    app.until(lambda: replayer.shares)
    assert replayer.shares[len(replayer.steps) - 1] == 0.5


@pytest.mark.parametrize(
    "rule, key, boards",
    [
        ("ask", "y", ["2c7d9h3s4d", "Kd5s6sJhQd"]),
        ("ask", "n", ["2c7d9h3s4d", ""]),
        ("always", "", ["2c7d9h3s4d", "Kd5s6sJhQd"]),
    ],
)
def test_h4_an_all_in_is_run_twice_as_agreed(app, rule, key, boards):
    cards, options = "KsKh AsAh 2c7d9h 3s 4d Kd5s6s Jh Qd", ActionOptions(run_it_twice=rule)
    app.sit([100, 100], cards=cards, game_name="holdem", limit=Limit.NO, options=options)
    endings = []
    app.director.beat_shown.connect(lambda beat: beat.frame.awards and endings.append(boards_on(app.table.felt)))
    app.wait_for()
    app.press("a", "r")
    if key:
        app.wait_for(Prompt.RUN_IT_TWICE)
        app.press(key)
    app.until(app.table.replay.isEnabled)
    assert (endings[0], app.stored()[-1].net) == (boards, 0 if boards[1] else 100)


def test_a_card_on_one_board_cannot_come_on_the_other():
    holes = parse_cards("AsAh"), parse_cards("KsKh")
    boards = parse_cards("2c7d9h3sKd"), parse_cards("2c7d9h3s")
    assert shares_over(GAMES["holdem"], holes, boards)[0] == pytest.approx((0 + 42 / 43) / 2)


@pytest.mark.parametrize("game", ONE_BOARD_GAMES)
def test_every_game_plays_a_double_board_bomb_pot_that_replays_as_it_was_shown(app, game):
    app.library.preferences.change(muck_losers=True)
    app.sit([1000] * 3, game_name=game, options=DOUBLE_BOMB)
    live = []
    app.director.beat_shown.connect(lambda beat: live.append(beat.frame))
    if GAMES[game].is_arranged:
        app.wait_for(Prompt.ARRANGE)
        app.press("1", "2", Qt.Key.Key_Return)
    app.check_down(app.table.replay.isEnabled)
    app.press("l")
    app.until(app.window.hands.replayer.isVisible)
    assert app.window.hands.replayer.log.toPlainText().startswith("BOMB POT\nEveryone antes 20\nYou get")
    frames = [step.frame for step in app.window.hands.replayer.steps]
    assert frames == live[: len(frames)]
    assert {award.run for frame in frames for award in frame.awards} == {0, 1}
