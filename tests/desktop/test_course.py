"""The first hour: the guided hand, the lessons and the next step."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QPushButton

from rundown_bots.practice.drills.catalogue import DRILLS
from rundown_bots.practice.lessons.progress import CourseProgress, FirstHand, LessonProgress
from rundown_desktop.felt.composition import PictureKey, PictureKind
from rundown_desktop.screens.learn.illustrations import illustration
from rundown_desktop.widgets.destinations import ToGuidedHand, ToLesson
from rundown_engine.cards import parse_cards
from rundown_engine.games import GAMES, HIGH
from rundown_engine.ranking import Category, category_of

ENTER = Qt.Key.Key_Return


def gold(app):
    buttons = app.window.findChildren(QPushButton)
    return [button.text() for button in buttons if button.isVisible() and button.property("kind") == "primary"]


def guided(app, knows_holdem=False):
    app.without_pauses()
    app.window.navigator.go(ToGuidedHand(knows_holdem))
    return app.window.learn.first_hand


def choose(app, key):
    app.until(lambda: gold(app))
    app.press(key)


def lesson(app, key):
    app.window.navigator.go(ToLesson(key))
    page = app.window.learn.lesson
    app.until(lambda: page.problem)
    return page


@pytest.mark.parametrize(("knows_holdem", "lesson"), [(False, "What beats what"), (True, "Two and three")])
def test_the_guided_hand_ends_in_one_next_step_and_stores_no_hand(app, knows_holdem, lesson):
    page = guided(app, knows_holdem)
    assert gold(app) == ["Raise to 35"]
    assert ("Hold’em" in page.guide.toPlainText()) == knows_holdem
    for key in "rrcr":
        choose(app, key)
    app.until(lambda: gold(app) == [f"Next: {lesson}"])
    assert page.guide.toPlainText().startswith("You win the pot")
    app.press(ENTER)
    assert app.window.learn.lesson.title.text() == lesson
    assert app.read(lambda store: (store.hand_count(), store.bankroll())) == (0, 25_000)
    app.restart()
    app.window.go_to("learn")
    app.until(lambda: app.window.learn.progress.is_loaded)
    assert app.window.learn.home.banner.headline.text() == lesson


def test_the_two_and_three_are_lit_and_a_fold_can_be_taken_back(app):
    page = guided(app)
    choose(app, "c")
    choose(app, "f")
    app.until(lambda: gold(app) == ["Take it back"])
    app.press(ENTER)
    app.until(lambda: gold(app) == ["Call 10"])
    lit = {each.card for each in page.felt.pictures().values() if getattr(each, "lit", False)}
    assert lit == set(parse_cards("AhKsKd7h2h"))


def test_the_guided_hand_waits_when_it_is_left_and_not_when_it_is_skipped(app):
    guided(app)
    learn = app.window.learn
    app.until(lambda: learn.progress.value.first_hand is FirstHand.STARTED)
    app.window.go_to("learn")
    assert (learn.home.banner.headline.text(), learn.first_hand.dealer) == ("Your first hand", None)
    app.press(ENTER, "s")
    assert (learn.home.isVisible(), learn.home.banner.headline.text()) == (True, "What beats what")


def test_a_wrong_answer_is_asked_again_and_only_the_first_counts(app):
    page = lesson(app, "two-and-three")
    app.press("4")
    assert (gold(app), page.explanation.accessibleDescription()) == (
        ["Try again"],
        "You: ace high: [Ah Ks] with [Jh 9h 5h]",
    )
    app.press(ENTER)
    assert (page.count.text(), page.prompt.text(), page.verdict) == ("1 OF 5", "What do you hold?", None)
    app.press("1", ENTER, "2", ENTER, "2")
    app.restart()
    page = lesson(app, "two-and-three")
    assert (page.count.text(), page.bets.isVisible()) == ("4 OF 5", True)
    app.press("f", ENTER, *"200", ENTER, ENTER)
    learn = app.window.learn
    assert (learn.conclusion.title.text(), gold(app)) == ("Passed: Two and three", ["Next: The pot raise"])
    assert learn.course.rows["two-and-three"].status == "Passed: 4 of 5"
    app.press("p")
    assert (learn.drill.isVisible(), learn.drill.drill.name) == (True, "showdown")


def test_a_lesson_with_two_misses_is_not_passed_until_it_is_taken_again(app):
    page = lesson(app, "hand-ranks")
    for key in ("3", "1", "3", "2", "1", "2", "1"):
        app.press(key, ENTER)
    learn = app.window.learn
    assert (learn.conclusion.title.text(), gold(app)) == ("Not passed yet", ["Take it again"])
    assert learn.course.rows["hand-ranks"].status == "Not passed yet: 3 of 5"
    app.press(ENTER)
    app.until(lambda: page.problem)
    for key in "12121":
        app.press(key, ENTER)
    assert gold(app) == ["Next: Bets and blinds"]


@pytest.mark.parametrize("typed", ["", "abc", "3.5", "-4"])
def test_a_complaint_about_a_number_leaves_the_question(app, typed):
    page = lesson(app, "pot-raise")
    question = page.prompt.text()
    app.press(*typed, ENTER)
    assert (page.prompt.text(), page.complaint.text(), page.verdict) == (question, "Type a whole number.", None)
    app.press("3", "5", ENTER)
    assert (page.prompt.text(), page.complaint.text(), page.verdict.right) == (question, "", True)


def test_an_earlier_action_is_not_shown_as_the_answer(app):
    app.window.go_to("learn")
    app.window.learn.open_drill("facing-3-bet", "omaha")
    page = app.window.learn.drill
    app.until(lambda: page.problem)
    for seed in range(8):
        page.pose(DRILLS["facing-3-bet"].deal(GAMES["omaha"], random.Random(seed)))
        app.press("f")
        assert page.verdict
        assert PictureKey(PictureKind.TAG, page.felt.frame.own_chair) not in page.felt.pictures()


def test_each_page_has_at_most_one_gold_button_and_an_empty_one_says_what_to_do(app):
    app.window.go_to("learn")
    learn = app.window.learn
    assert gold(app) == ["Start the lesson"]
    for key, expected in (("l", ["Next: Two and three"]), ("p", []), ("m", ["Go and play"])):
        app.press(key)
        app.until(lambda: not learn.home.isVisible())
        assert gold(app) == expected
        app.press(Qt.Key.Key_Escape)
    assert learn.conclusion.words.text().startswith("Play or import some hands.")


def test_a_wrong_guess_is_no_miss_and_is_answered_with_a_picture(app):
    page = lesson(app, "starting-hands")
    app.press("9", "9", ENTER)
    assert (page.explanation.toPlainText().startswith("Only a guess"), gold(app)) == (True, ["Next"])
    assert page.explanation.accessibleDescription().startswith("You: 50% of the pot")
    app.press(ENTER)
    assert (page.step, app.window.learn.progress.value.of("starting-hands").answers) == (1, (True,))


def test_the_words_on_the_felt_are_plain_in_the_first_lesson_and_linked_later(app):
    page = lesson(app, "hand-ranks")
    app.press("1", ENTER, "2", ENTER, "1")
    assert "Three of a kind" in [getattr(each, "text", "") for each in page.felt.pictures().values()]
    page = lesson(app, "position")
    assert 'href="term:Double-suited"' in page.rule.text()


def test_a_headlines_terms_are_linked(app):
    app.window.go_to("learn")
    progress = app.window.learn.progress
    app.until(lambda: progress.is_loaded)
    progress.change(CourseProgress({"nut-draws": LessonProgress((True,) * 3)}))
    page = lesson(app, "nut-draws")
    app.press("f")
    assert 'href="term:Drawing dead"' in page.explanation.toHtml()


def test_a_large_window_fills_the_lessons_panel_until_the_player_chooses(app):
    page = lesson(app, "two-and-three")
    assert not page.ranks.isVisible()
    app.window.resize(1920, 1080)
    app.until(page.ranks.isVisible)
    app.press("k")
    assert not page.ranks.isVisible()


@pytest.mark.parametrize(("is_new", "count"), [(True, "2 of 16"), (False, "2 of 15")])
def test_the_course_counts_what_it_ticks(app, is_new, count):
    app.window.navigator.go(ToLesson())
    learn = app.window.learn
    app.until(lambda: learn.progress.is_loaded)
    passed = dict.fromkeys(("betting", "wraps"), LessonProgress((), 5, 5))
    learn.progress.change(CourseProgress(passed, FirstHand.PLAYED, is_new))
    assert learn.course.count.text().startswith(count) and learn.home.course.words.startswith(count)
    app.press("g")
    assert learn.first_hand.isVisible()


def test_the_picture_of_why_one_heart_is_no_flush_shows_none(app, monkeypatch):
    drawn, canvas = [], QImage(280, 140, QImage.Format.Format_ARGB32)
    monkeypatch.setattr("rundown_desktop.widgets.pictures.draw_card", lambda _, __, card, ___: drawn.append(card))
    with QPainter(canvas) as painter:
        illustration("two-and-three")(painter, True)
    assert category_of(HIGH.best(tuple(drawn[5:]), tuple(drawn[:5])).strength) is Category.HIGH_CARD
