import time
from threading import Event

import pytest
from PySide6.QtCore import Qt

from rundown_bots.coach import review
from rundown_desktop.services import reviewer
from rundown_desktop.widgets.destinations import ToGameReview
from rundown_engine.cards import UNKNOWN
from rundown_engine.library import reviews
from rundown_engine.library.search import Filter
from rundown_engine.notation import deal
from rundown_engine.progress import current_progress

TO_THE_RIVER = "call check QsJs2d check check 7h check check Ts"
ROYAL_FOLDED = deal("omaha", [1000] * 2, holes="AsKs4d3c 9h9d6h5s").play(f"{TO_THE_RIVER} check 20 fold")
ACES_FOLDED = deal("omaha", [1000] * 2, holes="AsAhKsKh").play("pot fold")
WALK = deal("omaha", [1000] * 2, holes="7s2h3d9c").play("fold")


@pytest.fixture(autouse=True)
def eager_coach(monkeypatch):
    monkeypatch.setattr(reviewer, "_QUIET_MS", 10)


def totals(app):
    return app.read(lambda store: reviews.totals(store, Filter()))


def reviewed(app, *hands):
    ids = [app.store(hand, number) for number, hand in enumerate(hands)]
    app.until(lambda: not app.window.reviewer.is_working and not totals(app).waiting)
    return ids


def list_mistakes(app):
    app.window.navigator.go(ToGameReview("evening"))
    app.until(app.window.sittings.game_review.mistakes.isVisible)
    app.press("m")
    app.until(lambda: app.window.sittings.mistakes.list.rows)
    return app.window.sittings.mistakes


def test_the_summary_and_the_puzzles_have_the_same_mistakes(app):
    reviewed(app, ROYAL_FOLDED, WALK)
    app.window.go_to("learn")
    train, banner = app.window.learn, app.window.learn.home.banner
    app.until(lambda: train.mistakes.due)
    listed = list_mistakes(app).list
    losses = [row.mistake.loss for row in listed.rows]
    assert losses == sorted(losses, reverse=True)
    assert banner.headline.text() == "1 mistake to put right"
    assert listed.rows[0].title == "You folded. A raise was better."

    app.press("p")
    page = train.puzzles
    app.until(lambda: page.problem)
    assert page.count.text() == f"Puzzle 1 of {len(losses)} · 0 right"
    assert (set(page.felt.frame.seats[1].cards), page.coach.isVisible()) == ({UNKNOWN}, False)
    assert page.log.toPlainText().endswith("bets 20")
    assert page.problem.asks[0].options[:2] == ("Fold", "Call 20")
    assert [page.buttons.buttons[key].property("kind") for key in "FCR"] == ["fold", "call", "raise"]
    app.press("r")
    assert (page.verdict.right, page.coach.view.verdict.text().split()[0]) == (True, "Raising")
    assert page.coach.footnote.text() == "When you played this hand, you chose to fold."
    assert page.felt.frame.seats[0].last.verb.name == "RAISE"
    costliest = listed.rows[0].mistake
    app.press("r")
    replayer = app.window.hands.replayer
    app.until(replayer.isVisible)
    assert (replayer.hand_id, replayer.decisions[replayer.step].place) == (costliest.hand_id, costliest.place)
    app.window.go_to("learn")
    app.window.go_to("learn")
    app.until(lambda: train.home.own_mistakes.words == "1 coming back.")


def test_a_mistake_is_replayed_at_its_decision(app):
    reviewed(app, ACES_FOLDED)
    page = list_mistakes(app)
    app.press(Qt.Key.Key_Return)
    replayer = app.window.hands.replayer
    app.until(replayer.isVisible)
    assert replayer.decisions[replayer.step].event.seat == 0
    app.press("p")
    app.until(app.window.learn.trainer.bets.isVisible)
    app.press(Qt.Key.Key_Escape, Qt.Key.Key_Escape)
    assert page.isVisible()


def test_grades_reach_the_hands_filter_and_the_progress_screen(app):
    aces, _ = reviewed(app, ACES_FOLDED, WALK)
    app.window.go_to("hands")
    app.click(app.window.hands.browser.unfold)
    field = app.window.hands.browser.filters.fields["grade"]
    field.setFocus()
    app.press(*[Qt.Key.Key_Down] * 3)
    app.until(lambda: app.window.hands.list.hands.ids == [aces])
    app.window.go_to("progress")
    app.window.go_to("leaks")
    section = app.window.progress.mistakes
    app.until(lambda: section.chart.trends)
    app.click(section.grouping.buttons["position"])
    assert [trend.name for trend in section.chart.trends] == ["All mistakes", "BB"]
    assert section.chart.trends[0].overall == pytest.approx(100 * totals(app).loss / 2)


def test_the_coach_waits_for_the_table_and_the_lobby_offers_its_review(app):
    app.sit([1000, 1000])
    app.wait_for()
    app.press("f")
    app.until(lambda: totals(app).waiting)
    for _ in range(3):  # A coach at work would not be waking up to look at the table again.
        with app.qtbot.waitSignal(app.window.reviewer._wake.timeout):
            pass
    assert totals(app).graded == 0
    app.director.leave()
    app.until(app.lobby.review.isVisible)
    app.press("r")
    page = app.window.sittings.game_review
    app.until(lambda: page.review and page.review.is_graded and page.solving.isHidden())
    assert len(page.review.hands) == app.read(lambda store: store.hand_count())


def test_a_review_is_made_once_for_each_version_of_the_coach(app, monkeypatch):
    reviewed(app, ACES_FOLDED)
    asked = []
    monkeypatch.setattr(review, "review", lambda record, depth: asked.append(record))
    app.restart()
    app.until(lambda: not app.window.reviewer.is_working)
    assert (asked, totals(app).mistakes) == ([], 1)
    monkeypatch.setattr(reviewer, "COACH_VERSION", 10**6)
    app.restart()
    app.until(lambda: asked)


def test_a_hand_that_the_coach_cannot_grade_does_not_hold_up_the_rest(app):
    reviewed(app, ACES_FOLDED, deal("omaha", [1000] * 2).play("pot fold"))
    assert totals(app)[:3] == (1, 0, 1)


def test_a_first_look_is_solved_while_idle_and_a_pause_gives_the_solve_up(app, monkeypatch):
    solving, real = Event(), review.review

    def held_up(record, depth):
        if depth and not solving.is_set():
            solving.set()
            while True:
                current_progress().checkpoint()
                time.sleep(0.01)
        return real(record, depth=depth)

    monkeypatch.setattr(review, "review", held_up)
    app.store(deal("omaha", [1000] * 2, holes="AsKs8d3c").play("30 call Qs9s4d check 40 fold"), 0)
    app.until(lambda: app.window.reviewer.is_working and solving.is_set())
    app.window.reviewer.stop()
    assert not app.window.reviewer.is_working
    assert (totals(app).graded, totals(app).unsolved) == (1, 1)
    app.window.reviewer.ask_for(None)
    app.until(lambda: not totals(app).unsolved)
