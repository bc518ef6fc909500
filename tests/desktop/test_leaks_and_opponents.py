from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from PySide6.QtCore import Qt

from rundown_bots.coach.leaks.catalogue import LEAKS
from rundown_bots.coach.leaks.decisions import Trial
from rundown_bots.coach.leaks.drilling import LEAK_DRILLS
from rundown_bots.practice.drills.problem import seated
from rundown_desktop.screens.review.hands.list_model import GRADE
from rundown_desktop.services import review_store, reviewer
from rundown_desktop.widgets.destinations import ToReplay
from rundown_engine.history.formats.files import Pasted
from rundown_engine.library import habits
from rundown_engine.library.importing import import_hands
from rundown_engine.library.opponents import Person
from rundown_engine.notation import deal
from tests.bots.coach.verdicts import faulting_the_last_decision
from tests.engine.history.samples import BY_SITE, SITES

FOLDED = deal("omaha8", [1000] * 2, holes="AsAh2s3h").play("30 fold")
DEFENDED = deal("omaha8", [1000] * 2, holes="AsAh2s3h").play("30 call Ad7d9h 40 fold")


@pytest.fixture(autouse=True)
def idle_coach(monkeypatch):
    monkeypatch.setattr(reviewer, "_QUIET_MS", 10**8)


def with_a_leak(app):
    """Hands 1 to 6 fold the big blind, at a growing cost, for chips and in a tournament. Hand 7 is not graded."""

    def write(store):
        for number in range(1, 7):
            hand_id = store.add_hand(
                f"s{number % 2}", replace(seated(FOLDED, 0), id=str(number)), 0, tournament=number % 2
            )
            review_store.keep(store, hand_id, faulting_the_last_decision(FOLDED, 0, "call", loss=number))

    app.read(write)
    app.store(DEFENDED)


def open_tab(app, name):
    app.window.go_to("progress")
    app.window.go_to(name)
    return getattr(app.window.progress, name)


def replay(app, text, hand_id):
    app.read(lambda store: import_hands(store, [Pasted(text)]))
    app.window.go_to("hands")
    app.window.navigator.go(ToReplay(hand_id))
    app.until(app.window.hands.replayer.isVisible)
    return app.window.hands.replayer


def test_a_leak_has_its_cost_and_target_and_leads_to_its_hands_lesson_and_drill(app):
    with_a_leak(app)
    page = open_tab(app, "leaks")
    app.until(lambda: page.found.rows and page.found.rows[0].isVisible())
    (row,) = page.found.rows
    assert [text.text() for text in (row.title, row.cost, row.mistakes)] == [
        "Defends the big blind too little",
        "350.0 bb/100",
        "6 mistakes",
    ]
    assert row.finding.frequency.percent == 0 < row.finding.frequency.target[0] < 100
    assert [trend.name for trend in page.mistakes.chart.trends] == ["All mistakes", row.title.text()]

    app.click(row.hands)
    hands = app.window.hands
    app.until(lambda: hands.list.hands.ids == [6, 5, 4, 3, 2, 1])
    assert hands.list.hands.cell(hands.list.hands.index(0, GRADE))[:2] == ("Mistake", "−6.0 bb")
    assert app.window.minimumSizeHint().width() <= 1024
    assert hands.list.horizontalHeader().length() <= hands.list.viewport().width()
    app.press(Qt.Key.Key_Return)
    app.until(hands.replayer.isVisible)
    assert hands.replayer.decisions[hands.replayer.step].event.seat == 0
    app.press(Qt.Key.Key_Escape)
    app.click(hands.browser.clear)
    app.until(lambda: hands.list.hands.ids == [6, 5, 4, 3, 2, 1, 7])

    train = app.window.learn
    app.press(Qt.Key.Key_Escape)
    app.click(row.lesson)
    assert train.lesson.isVisible()
    app.press(Qt.Key.Key_Escape)
    app.click(row.drill)
    app.until(train.trainer.choices.isVisible)
    view = train.trainer.dealer.question
    assert (view.game, view.position, view.to_call) == ("omaha8", "BB", 20)
    app.press("f")
    drills = app.library.documents.open(LEAK_DRILLS)
    app.until(lambda: drills.value.by_leak)
    assert [trial.did for trial in drills.value.by_leak["tight-blind"].trials] == [False]


@pytest.mark.parametrize(
    "defended, folded, verdict", [(0, 0, ""), (3, 0, "Too few to tell"), (0, 12, "Still off"), (12, 0, "On target")]
)
def test_a_drilled_leak_shows_its_rate_before_in_the_drill_and_since(app, defended, folded, verdict):
    with_a_leak(app)
    began, drills = datetime.now(UTC) + timedelta(days=1), app.library.documents.open(LEAK_DRILLS)
    called = deal("omaha8", [1000] * 2, holes="AsAh2s3h").play("30 90 fold")

    def play_on(store):
        for number, hand in enumerate([called] * defended + [FOLDED] * folded):
            record = replace(seated(hand, 0), id=str(number), played_at=began + timedelta(minutes=number))
            review_store.keep(store, store.add_hand("later", record, 0), faulting_the_last_decision(hand, 0, 90))

    app.read(play_on)
    app.until(lambda: drills.is_loaded)
    for key in ("tight-blind", "a leak of a later version"):
        drills.change(drills.value.after(key, Trial(True, 0.9), True, began.timestamp()))
    page = open_tab(app, "leaks")
    app.until(lambda: page.found.rows and page.found.rows[0].cure.isVisible())
    cure = page.found.rows[0].cure
    assert cure.before.text().startswith("Before drilling: 0% of 6 ") and "100% of 1 " in cure.in_drill.text()
    assert (f"% of {defended + folded} " if verdict else "no chance yet") in cure.since.text()
    assert cure.verdict.text() == verdict

    app.pick(app.window.progress.filters.fields["stakes"], "5-10 play chips")
    app.until(lambda: "0% of 3 " in (page.drilled.rows or page.found.rows)[0].cure.before.text())
    assert not page.unproven.isVisible()


def test_a_few_mistakes_are_not_called_a_leak_and_the_filters_go_with_the_hands(app):
    with_a_leak(app)
    page = open_tab(app, "leaks")
    app.pick(app.window.progress.filters.fields["stakes"], "5-10 play chips")
    app.until(lambda: page.unproven.rows and page.unproven.rows[0].isVisible())
    assert not page.found.rows and "No leak shows in 3 graded hands" in page.found.note.text()
    assert page.unproven.rows[0].finding.leak is LEAKS["tight-blind"]
    app.click(page.unproven.rows[0].hands)
    browser = app.window.hands.browser
    app.until(lambda: browser.list.hands.ids == [6, 4, 2])
    assert browser.filters.fields["stakes"].currentText() == "5-10 play chips"
    app.click(app.window.bar.back)
    assert page.isVisible()


def test_the_list_filters_by_the_kind_of_hand_and_shows_grades_as_they_come(app):
    with_a_leak(app)
    app.window.go_to("hands")
    browser = app.window.hands.browser
    model, fields = browser.list.hands, browser.filters.fields
    for name, text in {"kind of pot": "Single-raised pot", "players": "Heads-up", "made hand": "Set"}.items():
        app.pick(fields[name], text)
    app.until(lambda: model.ids == [7])
    assert model.cell(model.index(0, GRADE)).text == "–"
    app.read(lambda store: review_store.keep(store, 7, faulting_the_last_decision(DEFENDED, 0, 40)))
    app.library.hand_store.grades_changed.emit()
    app.until(lambda: model.cell(model.index(0, GRADE)).text == "Best")
    app.pick(fields["street"], "Saw the turn")
    app.until(browser.nothing.isVisible)


def test_an_opponent_is_found_by_name_and_leads_to_the_hands_with_them(app):
    app.read(lambda store: import_hands(store, [Pasted(SITES)]))
    page = open_tab(app, "opponents")
    app.until(lambda: len(page.listed) > 5 and page.sheet.person)
    app.qtbot.keyClicks(page.words, "MIN")
    app.until(lambda: page.sheet.person == Person("PokerStars", "Mina"))
    assert page.sheet.tiles.values[0].text() == "2"
    assert page.sheet.habits.rows[habits.VPIP].sample.text() == "of 2"
    assert page.sheet.habits.rows[habits.STEAL].link.toolTip() == habits.STEAL.meaning
    assert app.window.minimumSizeHint().width() <= 1024
    app.click(page.sheet.hands)
    app.until(lambda: app.window.hands.list.hands.ids == [3, 4])
    app.click(app.window.bar.back)
    app.qtbot.keyClicks(page.words, "%")
    assert page.nothing.isVisible() and not page.sheet.isVisible()


def test_the_replayer_opens_a_players_page_which_leads_back(app):
    replayer = replay(app, SITES, 3)
    record = replayer.record
    replayer.felt.seat_clicked.emit(record.chairs[record.names.index("Mina")])
    page = app.window.progress.opponents
    app.until(lambda: page.sheet.isVisible() and page.sheet.person == Person("PokerStars", "Mina"))
    assert sum(each.isEnabled() for each in replayer.players.actions()) == len(record.names) - 1
    app.press(Qt.Key.Key_Escape)
    assert replayer.isVisible()


def test_an_anonymous_hand_offers_no_page(app):
    replayer = replay(app, BY_SITE["ignition"], 1)
    assert not (replayer.players.isEnabled() or replayer.felt.seats_are_clickable)
    page = open_tab(app, "opponents")
    app.until(lambda: page.empty.isVisible() and "positions and not people" in page.empty.words.text())


def test_the_lobby_opens_a_characters_page_also_before_they_have_met(app):
    app.open_page("opponents")
    lobby_page = app.window.play.opponents
    app.click(lobby_page.portraits["Rex"])
    app.click(lobby_page.card.page)
    page = app.window.progress.opponents
    app.until(page.sheet.isVisible)
    assert (page.sheet.name.text(), page.sheet.seen.text()) == ("Rex", "Rundown · No stored hand yet")
    app.click(app.window.bar.back)
    app.click(lobby_page.search)
    app.until(page.isVisible)
