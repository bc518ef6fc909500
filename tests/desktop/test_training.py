import random
from dataclasses import replace
from decimal import Decimal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QSlider

from rundown_bots.practice.drills import outs, showdown, splitting
from rundown_bots.practice.drills.catalogue import DRILLS
from rundown_bots.practice.drills.problem import seated
from rundown_bots.practice.trainer.attempt import PreflopScript
from rundown_desktop.coach import coach_jobs
from rundown_desktop.felt.composition import PictureKey, PictureKind
from rundown_desktop.services.jobs import has_jobs
from rundown_desktop.services.settings import Experience
from rundown_desktop.widgets.destinations import ToPlayAgain, ToReplay
from rundown_engine.cards import UNKNOWN, parse_cards
from rundown_engine.documents import Document
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES
from rundown_engine.notation import deal


def open_train(app):
    app.window.go_to("learn")
    app.until(lambda: app.window.learn.scores.is_loaded)
    return app.window.learn


@pytest.fixture(autouse=True)
def first_looks_only(monkeypatch):
    monkeypatch.setattr(coach_jobs, "LINGER_MS", 10**6)


@pytest.fixture
def train(app):
    return open_train(app)


def start(app, name, problem=None):
    if problem:
        app.monkeypatch.setitem(DRILLS, name, DRILLS[name]._replace(deal=lambda *_: problem))
    app.window.go_to("learn")
    app.press("p", str(list(DRILLS).index(name) + 1))
    app.until(lambda: app.window.learn.drill.problem)
    return app.window.learn.drill


def cards(text):
    return [parse_cards(word) for word in text.split()]


def test_a_showdown_is_answered_half_by_half_and_gives_nothing_away_before(app, train):
    page = start(app, "showdown", showdown.pose(GAMES["omaha8"], cards("As2sKdKh Ad3dQcJc"), parse_cards("2c5h8dKs9h")))
    assert not {key.kind for key in page.felt.pictures()} & {PictureKind.CAPTION, PictureKind.TAG, PictureKind.READOUT}
    assert "kings" not in page.felt.accessibleDescription()
    app.press("1")
    assert (page.prompt.text(), page.explanation.isVisible()) == ("Who wins the low?", False)
    app.click(page.buttons.buttons["1"])
    assert page.explanation.toPlainText().startswith("Not quite")
    assert "Counterfeited" in page.explanation.toPlainText()
    app.press("h")
    assert page.felt.frame.lit == set(parse_cards("Ad3d2c5h8d"))


def test_a_typed_number_is_checked_before_it_is_judged(app, train):
    page = start(app, "outs", outs.pose(GAMES["omaha"], cards("JsTh7d6c KsKhAd3c"), parse_cards("9c8d2h")))
    app.press("9", "9", Qt.Key.Key_Return)
    assert (page.complaint.text(), page.verdict) == ("Type a whole number from 0 to 30.", None)
    assert page.prompt.text() == "How many turn cards put you ahead?"
    app.press("2", "0", Qt.Key.Key_Return)
    assert page.explanation.toPlainText().startswith("Right  You said 20\nYou have 20 outs.")
    assert PictureKey(PictureKind.CAPTION) not in page.felt.pictures()
    app.press(Qt.Key.Key_Return)
    app.until(lambda: page.problem)
    assert (page.number.field.text(), page.number.field.hasFocus()) == ("", True)


def test_six_cards_are_split_by_their_numbers(app, train):
    page = start(app, "splitting", splitting.pose(GAMES["sohe"], parse_cards("AsAhJdTd9c8c"), seed=1))
    assert not page.arrange.suggest.isVisible()
    app.press("1", "2", Qt.Key.Key_Return)
    assert page.verdict.headline == "That is the best split."
    assert not page.arrange.isVisible()


def test_scores_and_the_chosen_game_outlast_a_restart(app, train):
    page = start(app, "pot-raise")
    app.press(*str(page.problem.record.hand.turn.max_to), Qt.Key.Key_Return, Qt.Key.Key_Space)
    app.until(lambda: page.problem)
    app.press("1", Qt.Key.Key_Return, Qt.Key.Key_Escape)
    start(app, "opening")
    app.qtbot.keyClick(page.game, Qt.Key.Key_Down)
    app.restart()
    assert open_train(app).practice.tiles["pot-raise"].words == "1 of 2 right"
    assert start(app, "opening").problem.record.hand.setup.game.name == "omaha8"


def test_a_newer_versions_scores_are_left_alone(app):
    newer = Document("drill scores", 99, "{}")
    app.read(lambda store: store.put(newer))
    app.window.go_to("learn")
    app.until(lambda: app.dialog)
    assert "newer version" in app.dialog.text.text()
    app.answer("OK")
    start(app, "opening")
    app.press("f")
    assert app.window.learn.drill.verdict
    assert app.read(lambda store: store.document(newer.name)) == newer


def my_turn(app):
    table = app.window.learn.trainer
    app.until(lambda: table.dealer and table.dealer.question)
    return table.dealer.question


def test_a_spot_is_played_over_and_over_and_nothing_is_stored(app, train):
    app.bots(lambda view: "fold" if view.to_call else "call")
    app.press("p", "s")
    form = train.spot_form
    app.read(bool)  # The spot that was kept has loaded.
    for seat in form.seats[:5]:
        seat.line.choose(PreflopScript.FOLDS)
    form.seats[1].line.choose(PreflopScript.CALLS)
    form.seats[5].line.choose(PreflopScript.RAISES)
    app.qtbot.keyClicks(form.seats[5].cards, "AsKsQd")
    app.qtbot.keyClicks(form.board, "Kh9s2s")
    app.press(Qt.Key.Key_Return)
    app.until(lambda: "the cards of btn" in form.message.text().lower())
    app.press("J", "d", Qt.Key.Key_Return)
    for _ in range(2):
        view = my_turn(app)
        assert (view.hole, view.board, view.pot) == (parse_cards("AsKsQdJd"), parse_cards("Kh9s2s"), 75)
        app.press("p", "r")
        app.until(lambda: train.trainer.dealer.is_over and train.trainer.grades.view.isVisible())
        assert [bar.name for bar in train.trainer.grades.view.options.bars if bar.tag == "You"] == ["Bet 75"]
        app.press(Qt.Key.Key_Space)
    my_turn(app)
    assert "of 2 decisions right" in train.trainer.grades.status.text()
    assert train.trainer.tally.text() == "2 hands, average +40"
    assert app.read(lambda store: (store.hand_count(), store.bankroll())) == (0, 25_000)
    app.restart()
    open_train(app)
    app.press("p", "s")
    app.until(lambda: app.window.learn.spot_form.board.text() == "Kh9s2s")


def test_a_replay_is_taken_over_at_the_step_on_show(app):
    hand = deal("omaha", [1000] * 2, holes="AsKsQdJd 9h9s6h5s").play("pot call Kh9d2s check 50 fold")
    app.window.navigator.go(ToReplay(app.store(hand)))
    replayer = app.window.hands.replayer
    app.until(replayer.isVisible)
    app.press("2", "p")
    view = my_turn(app)
    assert (view.board, view.to_call) == (hand.board, 0)
    app.press(Qt.Key.Key_Escape)
    assert replayer.isVisible()
    assert replayer.felt.frame.board == hand.board


def test_a_hand_for_money_is_played_again_in_its_own_amounts(app):
    hand = deal("omaha", [1000] * 2, holes="AsKsQdJd 9h9s6h5s").play("pot call Kh9d2s check 50 fold")
    app.bots(lambda _: "fold")
    app.window.navigator.go(ToPlayAgain(replace(seated(hand, 0), unit=Decimal("0.01")), 0, len(hand.log)))
    table = app.window.learn.trainer
    table.rng = random.Random(1)
    my_turn(app)
    assert table.bets.call.text() == "Call 0.50"
    app.press(*"1.25", Qt.Key.Key_Return)
    app.until(lambda: table.dealer.is_over)
    assert table.question.message.text() == "This time: +0.80. The real hand: −0.30."
    assert PictureKey(PictureKind.HOLE, 1) not in table.felt.pictures()
    app.press("v")
    assert table.felt.frame.seats[1].cards == hand.holes[1]
    app.press("n")
    my_turn(app)
    assert table.dealer.hand.holes[1] != hand.holes[1]
    assert set(table.felt.frame.seats[1].cards) == {UNKNOWN}
    app.press(Qt.Key.Key_Escape)
    assert app.window.page == "play"


def test_sohe_is_played_again_from_its_split(app):
    hand = deal("sohe", [1000] * 2, holes="AsAhJdTd9c8c").play("Jd8c ???? fold")
    app.bots(lambda _: "call")
    app.window.navigator.go(ToPlayAgain(seated(hand, 0), 0, 0))
    my_turn(app)
    app.press("1", "2", Qt.Key.Key_Return)
    assert my_turn(app).pair == parse_cards("AsAh")
    assert app.window.learn.trainer.bets.isVisible()


def test_a_ready_made_spot_is_graded_and_stops_when_it_is_left(app, train):
    app.bots(lambda _: "call")
    app.press("p", "m", "1")
    assert (my_turn(app).position, my_turn(app).to_call) == ("BB", 25)
    app.press("f")
    grades = train.trainer.grades
    app.until(grades.view.isVisible)
    assert grades.view.verdict.text().startswith("Folding was")
    train.open_lesson("")
    assert (train.course.isVisible(), train.trainer.dealer) == (True, None)


def test_a_fresh_puzzle_waits_for_its_answer_and_moves_the_rating_which_outlasts_a_restart(app, train):
    app.library.preferences.change(experience=Experience.NEW)
    page = train.fresh
    page.rng.seed(1)
    train.open_drill("river-bets", "omaha")
    assert (page.rating.text(), page.busy.isVisible()) == ("Your puzzle level: about 800", True)
    app.until(lambda: page.problem, seconds=90)
    problem = page.problem
    app.press(Qt.Key.Key_Escape, "f")
    assert (page.isVisible(), page.problem, page.verdict) == (True, problem, None)
    app.press("f")
    rating = train.rating.value.rating
    assert (rating.value > 800) == page.verdict.right
    assert rating.value != 800
    assert page.change.text().startswith("Up " if page.verdict.right else "Down ")
    app.press(Qt.Key.Key_Return)
    assert (page.busy.isVisible(), page.felt.frame.board) == (True, ())
    app.restart()
    train = open_train(app)
    app.press("f")
    app.until(lambda: train.fresh.rating.text() == f"Your puzzle level: {rating.text}")


def test_no_puzzle_is_looked_for_while_another_screen_shows(app, train):
    train.open_drill("river-bets", "omaha")
    for place in ("play", "learn"):
        app.window.go_to(place)
        assert has_jobs(train.fresh, "puzzle") == train.fresh.isVisible() == (place == "learn")


def test_a_drills_problem_waits_for_its_answer(app, train):
    problem = start(app, "opening").problem
    app.press(Qt.Key.Key_Escape)
    assert start(app, "opening").problem is problem


def test_an_unknown_key_is_named(train):
    for opener in (train.open_lesson, train.open_drill):
        with pytest.raises(InvalidInputError, match="'nonsense' is not a"):
            opener("nonsense")


def test_every_control_has_a_name(app, train):
    pages = train.home, train.drill, train.spot_form, train.trainer, train.puzzles
    pages += train.course, train.lesson, train.fresh, train.spots
    fields = [each for page in pages for kind in (QComboBox, QLineEdit, QSlider) for each in page.findChildren(kind)]
    app.press("p", "s")
    assert [each for each in fields if not (each.accessibleName() or each.isHidden())] == []
    assert all(tile.accessibleName() for tile in train.practice.tiles.values())
