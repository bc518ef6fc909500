import random

import pytest
from PySide6.QtCore import Qt

from rundown_bots.practice.trainer import lines
from rundown_bots.practice.trainer.lines import studied_line
from rundown_bots.study.plan import LockedPlay, LockRule
from rundown_bots.study.walk import Walk
from rundown_desktop.screens.learn.trainer_record import TrainerRecord
from rundown_desktop.widgets.buttons import GuardedButton
from rundown_desktop.widgets.destinations import ToTrainer
from tests.bots.study.test_solved_spots import RIVER, WATCH

Key = Qt.Key


@pytest.fixture
def learn(app, monkeypatch):
    monkeypatch.setattr(lines, "_HOLDINGS", (48, 32))
    monkeypatch.setattr(TrainerRecord, "now", staticmethod(lambda: app.time))
    return open_learn(app)


def open_learn(app):
    app.window.go_to("learn")
    app.until(lambda: app.window.learn.record.missed.is_loaded)
    return app.window.learn


def answer(app, key):
    """The verdict."""
    trainer = app.window.learn.trainer
    app.until(trainer.choices.isVisible)
    count = len(trainer.grades.decisions)
    app.press(key)
    app.until(lambda: len(trainer.grades.decisions) > count)
    return trainer.grades.view.verdict.text()


def against_a_player_who_never_bluffs():
    walk = Walk.of(RIVER, WATCH).locked((LockedPlay((), LockRule.NEVER_BLUFFS),), WATCH).after(1000)
    return studied_line(walk, {})._replace(topic="rivers")


def test_a_line_is_chosen_and_played_by_keys_alone_and_remembered(app, learn):
    app.press("p", "t")
    app.read(bool)  # The line that was kept has loaded.
    assert learn.line.banner.headline.text() == "Button against big blind"
    learn.line.fields["defender"].setFocus()
    app.press(Key.Key_Up)
    app.pick(learn.line.fields["big_blinds"], "20 big blinds")
    assert learn.line.banner.detail.text() == "Single-raised, as the caller"
    learn.trainer.rng = random.Random(1)
    app.press(Key.Key_Return)
    trainer = learn.trainer
    for _ in range(2):
        app.until(lambda: trainer.dealer and not trainer.dealer.is_over)
        while not trainer.dealer.is_over:
            assert answer(app, "c").startswith(("Checking", "Calling"))
            assert trainer.grades.view.sentence.text()
            app.until(lambda: trainer.choices.isVisible() or trainer.dealer.is_over)
        assert trainer.felt.frame.seats[trainer.felt.frame.own_chair].position == "SB"
        app.press(Key.Key_Return)
    assert trainer.tally.text().startswith("2 hands, average")
    assert app.read(lambda store: (store.hand_count(), store.bankroll())) == (0, 25_000)
    app.restart()
    learn = open_learn(app)
    app.press("p", "t")
    app.until(lambda: learn.line.banner.headline.text() == "Button against small blind")


def test_a_line_with_nothing_to_decide_is_refused_in_words(app, learn):
    app.press("p", "t")
    app.read(bool)
    app.pick(learn.line.fields["pot"], "4-bet pot")
    app.pick(learn.line.fields["big_blinds"], "20 big blinds")
    app.press(Key.Key_Return)
    app.until(lambda: learn.line.message.text() == "With 20 big blinds, the chips are all in before the flop.")


def test_a_press_aimed_at_the_decision_before_is_ignored(app, learn, monkeypatch):
    monkeypatch.setattr(GuardedButton, "GUARD_SECONDS", 1000)
    app.window.navigator.go(ToTrainer(against_a_player_who_never_bluffs()))
    app.until(learn.trainer.choices.isVisible)
    app.press("c")
    assert learn.trainer.dealer.question


def test_bb_is_explained_to_a_player_who_counts_in_chips(app, learn):
    app.window.navigator.go(ToTrainer(against_a_player_who_never_bluffs()))
    app.until(learn.trainer.choices.isVisible)
    assert learn.trainer.unit.isVisible() and "big blinds" in learn.trainer.unit.text()


def test_a_missed_spot_outlasts_a_restart_and_comes_back_when_it_is_due(app, learn):
    app.window.navigator.go(ToTrainer(against_a_player_who_never_bluffs()))
    assert answer(app, "c") == "Calling all-in was a mistake"
    app.restart()
    learn = open_learn(app)
    app.press("p")
    assert learn.practice.missed.words == "1 coming back"
    app.press("a")
    assert learn.trainer.question.message.text() == "No missed spot is due. The next comes back in 10 minutes."
    app.time = 600
    app.press(Key.Key_Return)
    assert learn.practice.missed.words == "1 due now"
    app.press(Key.Key_Escape)
    app.until(lambda: learn.home.banner.headline.text() == "1 spot to try again")
    app.press(Key.Key_Return)
    assert answer(app, "f") == "Folding was right"
    assert learn.trainer.question.message.text() == "With this hand, a balanced player folds 100% of the time."
    app.press(Key.Key_Return)
    assert learn.trainer.question.message.text().endswith("comes back in 1 day.")

    app.time += 86_400
    app.window.navigator.go(ToTrainer(against_a_player_who_never_bluffs()))
    answer(app, "c")
    assert learn.trainer.subtitle.text().startswith("You missed this before.")
    assert [each.schedule for each in learn.record.missed.value.spots] == [(0, app.time + 600)]
