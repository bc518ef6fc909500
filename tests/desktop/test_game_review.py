import time
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from rundown_bots.career.matches import Match, Matches
from rundown_bots.coach.verdicts import Review
from rundown_bots.practice.drills.problem import seated
from rundown_desktop.screens.review.sittings.reading import KeyKind, read_game_review
from rundown_desktop.services import review_store, reviewer
from rundown_desktop.widgets.destinations import ToGameReview, ToReplay
from rundown_engine.history.formats.files import Pasted
from rundown_engine.library import marks
from rundown_engine.library.importing import import_hands
from rundown_engine.library.store import TournamentResult
from rundown_engine.notation import deal
from rundown_engine.progress import current_progress

ENTER, ESCAPE = Qt.Key.Key_Return, Qt.Key.Key_Escape
ACES_FOLDED = deal("omaha", [1000] * 2, holes="AsAhKsKh 9c8c7d6d").play("pot fold")
STOLEN = deal("omaha", [1000] * 2, holes="AdAcQdJc 9h7c4d2s").play("pot pot fold")
CRACKED = deal("omaha", [90] * 2, holes="AsAhKsKh 9c8c7d6d").play("pot pot call show show Tc5d6h 7s 2c")


@pytest.fixture(autouse=True)
def coach_that_waits_to_be_asked(monkeypatch):
    monkeypatch.setattr(reviewer, "_QUIET_MS", 10**6)


def reviewed(app, *hands):
    for number, hand in enumerate(hands, 1):
        app.store(hand, number)
    app.window.go_to("review")
    app.until(app.window.sittings.list.isVisible)
    app.press(ENTER)
    page = app.window.sittings.game_review
    app.until(lambda: page.review and page.review.is_graded and page.luck.by_hand and page.luck.is_done)
    return page


def amount(text):
    return int(text.replace("−", "-").replace(",", ""))


def gold_buttons(app):
    buttons = app.window.findChildren(QPushButton)
    return [each.text() for each in buttons if each.isVisible() and each.property("kind") == "primary"]


def test_without_a_sitting_review_says_what_to_do(app):
    app.window.go_to("review")
    app.until(app.window.sittings.empty.isVisible)
    assert gold_buttons(app) == ["Go and play"]
    app.window.navigator.go(ToGameReview("left before the first hand"))
    app.until(app.window.sittings.game_review.empty.isVisible)
    app.press(ENTER)
    assert app.lobby.isVisible()


def test_the_decisions_and_the_cards_add_up_to_the_result(app):
    page = reviewed(app, ACES_FOLDED, STOLEN, CRACKED)
    decisions, cards = (amount(part.text) for part in page.split.figures.parts)
    assert decisions + cards == amount(page.split.figures.result) == -10 + 30 - 90
    assert page.luck.knows_every_hand and page.luck.by_hand[3] < -60
    assert 0 < page.ring.accuracy < 100
    assert {kind: key.hand.id for kind, key in page.review.key_hands.items() if kind is not KeyKind.BEST} == {
        KeyKind.MISTAKE: 1,
        KeyKind.POT: 3,
    }
    assert page.tiles[KeyKind.POT].story.words.startswith("Right play, wrong cards.")
    assert gold_buttons(app) == ["Key hands"]


def test_one_hand_with_hidden_cards_leaves_the_opponents_cards_out_of_all(app):
    page = reviewed(app, CRACKED, deal("omaha", [1000] * 2, holes="AsAhKsKh").play("pot fold"))
    assert not page.luck.knows_every_hand
    assert "hidden cards" in page.split.figures.parts[0].meaning


def test_a_mistake_is_tried_again_before_its_answer_is_shown(app):
    page = reviewed(app, ACES_FOLDED, CRACKED)
    app.click(page.tiles[KeyKind.MISTAKE])
    replayer = app.window.hands.replayer
    app.until(replayer.side.second_try.isVisible)
    offered = replayer.side.second_try.buttons
    assert ([offered[key].text() for key in "FC"], replayer.side.view.isVisible()) == (["Fold", "Call 20"], False)
    assert [offered[key].property("kind") for key in "FCR"] == ["fold", "call", "raise"]
    app.press("r")
    app.until(replayer.side.view.isVisible)
    assert replayer.side.view.verdict.text() in ("Raising was right", "Raising was fine")
    assert replayer.side.aside.text().startswith("In the hand you folded, which cost about")
    app.press(ESCAPE)
    assert page.isVisible()


def test_f_folds_in_a_second_try_and_opens_no_menu(app):
    app.click(reviewed(app, ACES_FOLDED).tiles[KeyKind.MISTAKE])
    replayer = app.window.hands.replayer
    app.until(replayer.side.second_try.isVisible)
    app.press("f")
    app.until(replayer.side.view.isVisible)
    assert replayer.side.view.verdict.text().startswith("Folding was")


def test_the_biggest_pot_counts_its_faults_and_the_split_names_their_cost(app):
    page = reviewed(app, deal("omaha", [1000] * 2, holes="7s2h2d2c AsAhKsKh").play("pot pot pot pot fold"))
    assert page.review.mistakes == 2
    assert page.tiles[KeyKind.POT].story.words.startswith("2 of your decisions could have been better.")
    assert page.headline.text().startswith("You played poorly")
    assert page.split.figures.parts[0].meaning.startswith("Opponents’ too. Your mistakes cost ")


def test_the_graph_numbers_its_hands_as_the_table_did(app):
    app.store(ACES_FOLDED, 1)
    app.store(CRACKED, 3)
    assert reviewed(app).split.hand_labels == {1: "1", 2: "3"}


def test_a_play_made_with_advice_on_screen_is_not_praised_and_its_replay_says_so(app):
    page = reviewed(app, STOLEN)
    assert KeyKind.BEST in page.review.key_hands
    app.read(lambda store: [marks.add_tags(store, [1], [marks.HINTED])])
    assert KeyKind.BEST not in app.read(lambda store: read_game_review(store, "evening")).key_hands
    app.window.navigator.go(ToReplay(1))
    app.until(lambda: app.window.hands.replayer.side.note.text() == "Played with the coach’s advice on screen")


def test_the_list_names_a_match_and_a_career_and_gives_a_tournaments_real_result(app):
    def fill(store):
        for sitting in ("unfinished", "tournament", "match", "career"):
            hand_id = store.add_hand(sitting, replace(seated(STOLEN, 0), id="1"), 0, tournament=len(sitting) > 6)
        marks.add_tags(store, [hand_id], [marks.CAREER])
        store.add_result(TournamentResult("tournament", "2026-01-01T12:00:00+00:00", "omaha", "pot", 6, 500, 6, 0))
        return True

    app.read(fill)
    match = Match("match", 1, date(2026, 1, 1))
    app.library.profile.change(matches=Matches((match,)))
    app.window.go_to("review")
    listed = app.window.sittings.list
    app.until(lambda: listed.rows)
    said = [listed.model().index(row).data(Qt.ItemDataRole.AccessibleTextRole).split(", ") for row in range(4)]
    assert [(title.removeprefix("Pot-Limit Omaha · "), result) for title, _, result, *_ in said] == [
        ("Career · 5-10", "+30"),
        (f"Duplicate match {match.code}", "+30"),
        ("Tournament · 6th of 6", "−500"),
        ("Tournament", "No result yet"),
    ]
    app.window.navigator.go(ToGameReview("tournament"))
    page = app.window.sittings.game_review
    app.until(lambda: page.review)
    assert ("6th of 6 · net −500" in page.subtitle.text(), page.split.figures.heading) == (True, "Chips")


def test_a_damaged_hand_does_not_stop_its_sittings_review(app):
    def damage(store):
        with store.transaction() as connection:
            connection.execute("UPDATE records SET body = x'ff00'")
            connection.execute("UPDATE hands SET game = 'x', hole = 'Zz', net = 'x', played_at = 'x', stakes = 'x'")

    app.store(CRACKED, 9)
    app.read(lambda store: [damage(store)])
    page = reviewed(app, ACES_FOLDED)
    assert (page.split.figures.result, page.review.mistakes, page.grab().isNull()) == ("−10", 1, False)


def test_the_leak_opens_its_drill(app):
    page = reviewed(app, *[ACES_FOLDED] * 6)
    assert page.leak.kicker.text() == "ONE LEAK TO FIX"
    assert page.leak.measure.text().endswith(" of 6 times".replace(" ", "\N{NO-BREAK SPACE}") + " in all your hands")
    app.press("p")
    assert app.window.learn.isVisible() and not app.window.learn.home.isVisible()


def test_the_work_shows_its_progress_and_can_be_paused(app):
    app.store(ACES_FOLDED)
    app.read(lambda store: [review_store.keep(store, 1, Review(0))])
    app.read(lambda store: [store.add_hand("evening", replace(seated(STOLEN, 0), id=str(n)), 0) for n in range(2, 60)])
    app.window.navigator.go(ToGameReview("evening"))
    page = app.window.sittings.game_review
    app.until(page.solving.isVisible)
    app.click(page.solving.button)
    assert page.solving.words.text().startswith("Paused: ") and page.headline.text() == "Game review"
    app.click(page.solving.button)
    app.until(page.solving.isHidden)
    assert page.review.sitting.reviewed == 59


def test_an_imported_tournament_is_graded_again_with_the_prizes_given_and_keeps_them(app):
    text = (Path(__file__).parents[1] / "cases" / "import" / "antes-after-the-deal.txt").read_text(encoding="utf-8")
    app.read(lambda store: import_hands(store, [Pasted(text)]))

    def counts_prizes():
        review = app.read(lambda store: [review_store.stored_review(store, 1)])[0]
        return review and review.decisions[0].advice.counts_prizes

    page = reviewed(app)
    app.until(page.prizes.isVisible)
    assert (page.prizes.words.text(), counts_prizes()) == ("Prizes are not counted", False)
    app.press("t")
    app.focus(app.dialog)
    app.qtbot.keyClicks(QApplication.focusWidget(), "$35, $65")
    assert not app.dialog.buttons["Save"].isEnabled()
    QApplication.focusWidget().setText("$65, $35")
    app.answer("Save")
    app.until(counts_prizes)

    app.restart()
    app.window.navigator.go(ToReplay(1))
    replayer = app.window.hands.replayer
    app.until(replayer.prizes.isVisible)
    assert replayer.prizes.words.text() == "Graded with 2 prizes"
    app.press("t")
    app.focus(app.dialog)
    QApplication.focusWidget().clear()
    app.answer("Save")
    app.until(lambda: replayer.record.prize_pool is None and replayer.coach.grades.review)
    assert replayer.coach.grades.review.decisions[0].advice.left_out


def test_a_cash_game_asks_for_no_prizes(app):
    assert reviewed(app, STOLEN).prizes.isHidden()


def test_a_replays_solve_stops_when_it_is_left_and_starts_again_on_coming_back(app, monkeypatch):
    begun = []

    def endless(*_):
        begun.append(current_progress())
        while True:
            current_progress().checkpoint()
            time.sleep(0.01)

    monkeypatch.setattr("rundown_desktop.screens.review.hands.replay_grades._solved", endless)
    hand = deal("omaha", [1000] * 2, holes="AsAhKsKh 9c8c7d6d").play("pot call Tc5d2h pot fold")
    app.window.navigator.go(ToReplay(app.store(hand)))
    app.until(lambda: begun)
    app.window.look_aside("help")
    assert begun[0].is_cancelled
    app.window.look_aside("help")
    app.until(lambda: len(begun) == 2)
