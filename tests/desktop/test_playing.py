"""Whole hands through the window."""

import pytest
from PySide6.QtCore import Qt, QTimer

from rundown_bots.practice.drills.problem import seated
from rundown_bots.practice.trainer.attempt import Scenario, Way
from rundown_desktop.felt.composition import PictureKind
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.table.director import Prompt
from rundown_desktop.table.question_panel import Answer
from rundown_desktop.widgets.destinations import ToPlayAgain
from rundown_engine.cards import UNKNOWN
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Limit
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.notation import deal
from rundown_engine.table.clock import GRACE_SECONDS

# Heads-up with the button, the bot is dealt first.
WE_WIN = "KsKhQsQh AsAh2s3h Ad7c8d 4c Jd"
WE_LOSE = "AsAh2s3h KsKhQsQh Ad7c8d 4c Jd"


def test_one_click_to_a_hand_of_plo_which_is_there_to_replay_after_a_restart(app):
    app.click(app.lobby.play)
    frame = app.table.felt.frame
    assert [len(seat.cards) for seat in frame.seats.values()] == [1] * 6
    assert frame.seats[frame.chairs[-1]].cards == max(seat.cards for seat in frame.seats.values())
    assert app.window.bar.bankroll.value == "24,000"
    assert "Pot-Limit Omaha · 6-max · 5-10" in app.window.bar.status.text
    app.library.preferences.change(muck_losers=True)
    app.check_down(app.table.replay.isEnabled)

    app.restart()
    app.window.go_to("hands")
    hands = app.window.hands
    app.until(lambda: hands.list.hands.ids)
    assert app.library.account.bankroll == STARTING_BANKROLL + sum(row.net for row in app.stored())
    app.press(Qt.Key.Key_Return)
    app.until(hands.replayer.isVisible)
    app.press(Qt.Key.Key_End)
    assert hands.replayer.felt.frame.awards


def test_a_hi_lo_showdown_names_the_hand_and_reads_out_each_half(app):
    app.sit([1000, 1000], cards=WE_WIN, game_name="omaha8")
    read_out = []
    app.director.beat_shown.connect(
        lambda beat: beat.frame.awards and read_out.append(app.picture(PictureKind.READOUT))
    )
    app.check_down(lambda: len(app.director.frame.board) == 3)
    assert app.picture(PictureKind.CAPTION).text == "Top set of aces · 8-7-3-2-A low (the nuts)"
    app.check_down(lambda: len(read_out) == 2)
    assert [(banner.first, banner.second) for banner in read_out] == [
        ("You scoop the pot, high (10)", "Three aces · A-A-A-J-8"),
        ("You scoop the pot, low (10)", "7-4-3-2-A low"),
    ]
    assert sum(getattr(picture, "lit", False) for picture in app.table.felt.pictures().values()) == 5


@pytest.mark.parametrize("key, words", [("s", "You show K♠"), ("m", "You muck"), (Qt.Key.Key_Return, "You muck")])
def test_a_beaten_hand_may_show_or_muck(app, key, words):
    app.sit([1000, 1000], cards=WE_LOSE)
    app.check_down(lambda: app.director.prompt is Prompt.SHOW_OR_MUCK)
    app.press(key)
    assert words in app.log
    assert "A♠ A♥ 3♥ 2♠: three aces" in app.log.replace("\xa0", " ")
    assert app.picture(PictureKind.TAG, 1).text == "Trips"
    app.until(lambda: app.director.frame.awards)
    assert app.picture(PictureKind.READOUT).second == "Three aces · A-A-A-J-8"


def test_the_main_answer_is_on_the_right_whatever_was_asked_before(app):
    app.sit([1000, 1000])
    question = app.table.question
    app.director.set_paused(True)
    question.show()
    question.ask("", Answer("Next hand", "Space", bool))
    question.ask("", Answer("Watch", "Z", bool), Answer("Next hand", "Space", bool))
    app.until(lambda: question.buttons["Z"].x() < question.buttons["Space"].x())


def test_an_all_in_runs_out_street_by_street_with_side_pots_and_the_replay_agrees(app):
    app.sit([100, 40, 1000], cards="AsAh KsKh QsQh 2c7d8h 3s Jd", game_name="holdem", limit=Limit.NO)
    live = []
    app.director.beat_shown.connect(lambda beat: live.append((beat.frame, app.picture(PictureKind.READOUT))))
    app.wait_for()
    app.press("a", "r")
    app.until(app.table.replay.isEnabled)
    run_out = [
        (len(frame.board), banner.first) for frame, banner in live if UNKNOWN not in frame.seats[2].cards and banner
    ]
    assert run_out[-5:] == [
        *((cards, "Main 120 · Side 120") for cards in (3, 4, 5)),
        (5, "P2 wins the side pot (120)"),
        (5, "P1 wins the main pot (120)"),
    ]
    app.click(app.table.replay)
    replayer = app.window.hands.replayer
    app.until(replayer.isVisible)
    assert app.director.paused
    frames = [step.frame for step in replayer.steps]
    assert frames == [frame for frame, _ in live][: len(frames)]
    app.press(Qt.Key.Key_Escape)
    assert app.table.isVisible()
    assert not app.director.paused


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_Return])
def test_after_a_fold_space_or_enter_finishes_the_hand_at_once(app, key):
    app.sit([1000] * 3)
    app.wait_for()
    app.press("f")
    shown = []
    app.director.beat_shown.connect(lambda beat: shown.append(app.director.table.state.hand_number))
    app.press(key)
    app.until(lambda: shown)
    assert shown[0] == 3
    assert "Last hand: " in app.log
    assert len(app.stored()[0].board) == 10


def test_enter_resumes_and_never_bets(app):
    app.sit([1000] * 3)
    app.wait_for()
    story = app.director.frame.story
    app.press("k", Qt.Key.Key_Return, Qt.Key.Key_Return)
    assert (app.director.paused, app.director.frame.story) == (False, story)


def test_the_table_leads_to_the_hand_rankings_and_waits(app):
    app.sit([1000] * 3)
    app.wait_for()
    app.press("?")
    assert app.window.help.text.toPlainText().strip().startswith("High hands, best first")
    assert app.director.paused
    app.press(Qt.Key.Key_Escape)
    assert (app.table.isVisible(), app.director.paused) == (True, False)


def test_t4_the_clock_warns_then_folds_and_sits_the_player_out_until_they_are_back(app):
    app.sit([1000, 1000], decision_seconds=12)
    app.wait_for()
    assert app.picture(PictureKind.CLOCK, place=1).text == "12 s"
    app.let_pass(10)
    assert app.picture(PictureKind.CLOCK, place=1).text.startswith("Hurry")
    app.let_pass(10)
    assert "You fold, out of time or away" in app.log
    app.until(lambda: not app.director.frame.chairs)
    assert app.picture(PictureKind.TAG).text == "Sitting out"
    app.click(app.table.question.buttons["I"])
    app.wait_for()
    assert app.director.table.state.hand_number == 3


def test_t6_a_pause_stops_the_clock_and_the_buttons(app):
    app.sit([1000, 1000])
    app.wait_for()
    app.let_pass(5)
    left = app.director.table.state.clock.left
    app.press("k", "c")
    assert not [timer for timer in app.director.findChildren(QTimer) if timer.isActive()]
    app.time += 2.5
    app.press("k")
    app.let_pass(GRACE_SECONDS + 0.5)
    assert (app.director.prompt, app.director.table.state.clock.left) == (Prompt.BET, left - 0.5)


def test_t6_quitting_mid_hand_brings_back_the_same_hand_and_the_time_that_was_left(app):
    app.sit([1000, 1000], cards=WE_WIN)
    app.wait_for()
    app.press("p", "r")
    app.until(lambda: app.director.frame.board and app.director.prompt is Prompt.BET)
    app.let_pass(7.5)
    frame, left = app.director.frame, app.director.table.state.clock.left
    assert left < 25
    app.restart()
    assert app.library.account.bankroll == STARTING_BANKROLL
    app.resume()
    assert (app.director.frame, app.director.table.state.clock.left) == (frame, left)
    app.check_down(app.table.replay.isEnabled)
    assert [(row.board, row.net) for row in app.stored()] == [("Ad7c8d4cJd", 30)]


def test_starting_another_table_plays_the_saved_hand_out_first(app):
    app.sit([1000, 1000])
    app.wait_for()
    app.restart()
    app.click(app.open_page("listed").sit)
    app.answer("Leave")
    app.until(lambda: app.table and app.director.table.config.chairs == 6)
    assert [row.net for row in app.stored()] == [-5]


def test_t5_an_all_in_player_who_leaves_is_paid_without_having_to_watch(app):
    app.sit([30, 1000], cards=WE_WIN)
    app.wait_for()
    app.press("p", "r", "q")
    watched = []
    app.director.beat_shown.connect(watched.append)
    app.answer("Leave")
    app.until(app.lobby.isVisible)
    assert (watched, app.lobby.banner.kicker.text()) == ([], "Your last sitting: +30")
    assert (app.window.bar.bankroll.value, app.lobby.play.text()) == ("25,030", "Play now")


def test_o7_after_sitting_out_the_blinds_the_player_posts_them_to_return(app):
    app.sit([1000] * 4, button=1, bots=lambda _: "fold")
    app.press("w")
    app.until(lambda: app.director.table.human.owes_small_blind)
    assert app.table.question.buttons["I"].text() == "I’m back, post 15"
    app.press("i")
    app.until(lambda: "You post dead small blind 5" in app.log)


def test_t3_a_top_up_comes_between_hands(app):
    app.sit([1000, 1000])
    app.wait_for()
    app.press("u")
    app.focus(app.dialog)
    app.press(*"1501")
    assert not app.dialog.buttons["Top up"].isEnabled()
    app.press(Qt.Key.Key_Backspace, "0")
    app.answer("Top up")
    assert (app.director.table.human.stack, app.table.pause_panel.top_up.text()) == (1000, "Chips due")
    app.press("f")
    app.until(lambda: "You top up with 505" in app.log)
    assert app.window.bar.bankroll.value == "23,495"


@pytest.mark.parametrize("automatic", [True, False])
def test_t3_a_busted_player_rebuys_or_is_asked(app, automatic):
    app.sit([300, 1000], cards=WE_LOSE, limit=Limit.NO)
    app.director.game.state.auto_rebuy = automatic
    app.wait_for()
    app.press("a", "r")
    if not automatic:
        app.wait_for(Prompt.REBUY)
        app.press("b")
        app.answer("Top up")
    app.until(lambda: "You rebuy for 300" in app.log)
    assert app.window.bar.bankroll.value == "24,400"
    app.wait_for()
    told = app.picture(PictureKind.READOUT)
    assert (told.first, told.second) == ("You ran out of chips", "You rebuy for 300 from your bankroll")


@pytest.mark.parametrize("tops_up", [True, False])
def test_a_stack_that_is_nearly_gone_is_offered_a_top_up_before_the_deal_and_only_once(app, tops_up):
    app.sit([45, 1000])
    app.director.game.state.buy_ins[0] = 1000
    app.wait_for()
    app.press("f")
    app.wait_for(Prompt.TOP_UP)
    assert app.table.question.message.text().startswith("You have only 40 left.")
    app.press(Qt.Key.Key_Return if tops_up else Qt.Key.Key_Space)
    if tops_up:
        app.answer("Top up")
    app.wait_for()
    assert app.director.table.human.stack == (1000 if tops_up else 40)
    app.press("f", "f")
    app.wait_for()
    assert app.director.table.state.hand_number == 4


def test_a_name_with_markup_stays_text(app):
    app.sit([1000, 1000])
    app.director.table.human.name = "<b>Al</b> & co"
    app.wait_for()
    app.press("f")
    app.until(lambda: "<b>Al</b> & co posts big blind 10" in app.log)


@pytest.mark.parametrize("practising", [False, True])
def test_a_bot_that_fails_checks_or_folds_in_live_play_and_in_practice(app, caplog, practising):
    def fail(_view):
        raise RuntimeError("a broken bot")

    if practising:
        app.bots(fail)
        app.window.navigator.go(
            ToPlayAgain(seated(deal("omaha", [1000] * 2, holes="AsKsQdJd").play("pot call"), 0), 0, 0)
        )
        table = app.window.learn.trainer
    else:
        app.sit([1000, 1000], button=1, bots=fail)
        table = app.table
    app.until(lambda: "folds" in table.findChild(HandLog).toPlainText())
    assert "a broken bot" in caplog.text


def test_a_spot_that_cannot_be_dealt_says_why(app):
    def misdeal(_rng):
        raise InvalidInputError("the deck is too short")

    app.window.go_to("learn")
    app.window.learn.train(Scenario("A spot", "", (Way("Fresh cards", "N", misdeal),)))
    app.until(lambda: app.window.learn.trainer.question.message.text().endswith("the deck is too short."))
