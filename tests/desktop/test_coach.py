import re
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment

from rundown_bots.coach import advice, review
from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.explanation import Meter, Picture, Reason
from rundown_bots.coach.verdicts import Advice, Grade, GradedOption, LikelyKinds, Source
from rundown_bots.prize_pool import PrizePool
from rundown_desktop.coach import coach_jobs
from rundown_desktop.coach.advice_details import AdviceDetails
from rundown_desktop.coach.advice_view import AdviceView, advice_area
from rundown_desktop.coach.glossary import GlossaryWindow
from rundown_desktop.felt.frame import opening_frame
from rundown_desktop.screens.play import live_coach
from rundown_desktop.services.review_store import stored_review
from rundown_desktop.services.settings import Settings
from rundown_desktop.table.director import Prompt
from rundown_engine.cards import parse_cards
from rundown_engine.events import Street
from rundown_engine.history.record import HandRecord
from rundown_engine.notation import deal

HAND = deal("omaha", [1000, 1000], holes="QhQd3c3d AsKs8d5c").play(
    "30 call Qs9s4d check check 2h check check 7s 60 fold"
)
RECORD = HandRecord("1", HAND, ("<b>Ann", "You"), (0, 1), 2, hero=1)
PRIZES = PrizePool((70, 30), [500])
CALL = GradedOption("call", None, 2.0, 0.2, frequency=0.997)
FOLD = GradedOption("fold", None, 0, 0, played=True, frequency=0.003)
REASON = Reason("Folding was a mistake", "Best was to call", "A wrap.", Picture(meter=Meter("Share", 0.4)))
ADVICE = Advice(Street.RIVER, "BTN", 0.4, 0.33, 5, 12, (CALL, FOLD), (), "", Source.SOLVE, reason=REASON)


@pytest.fixture(autouse=True)
def first_looks_only(monkeypatch):
    monkeypatch.setattr(coach_jobs, "LINGER_MS", 10**6)


def shown(qtbot, spot):
    view = AdviceView()
    qtbot.addWidget(view)
    view.show_advice(spot, Grade.MISTAKE, opening_frame(RECORD, 1), Settings())
    return view


def details(qtbot, spot):
    view = shown(qtbot, spot)
    view.more.click()
    return view


def test_the_reason_comes_first_and_the_figures_wait_under_more(qtbot):
    view = shown(qtbot, ADVICE)
    view.show()
    parts = [view.verdict, view.better, view.sentence, view.picture, view.options, view.more]
    assert sorted(parts, key=lambda part: part.y()) == parts
    assert [(bar.name, bar.tag, bar.figure) for bar in view.options.bars] == [
        ("Fold", "You", "0"),
        ("Call", "Best", "+20"),
    ]
    assert not view.findChildren(AdviceDetails) and view.caveat.isHidden()


@pytest.mark.parametrize("caveat, words", [("", "First look"), ("An estimate: seven or more.", "An estimate")])
def test_a_grade_that_is_not_from_a_solve_is_marked(qtbot, caveat, words):
    spot = replace(ADVICE, source=Source.TABLES, reason=replace(REASON, caveat=caveat))
    assert shown(qtbot, spot).caveat.text().startswith(words)


def words(label):
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText()


def test_both_views_are_shown_and_the_one_that_speaks_is_named(qtbot):
    view = details(qtbot, ADVICE)
    balanced = view.details
    assert [(bar.label, bar.figure, bar.more) for bar in balanced.options.bars] == [
        ("Fold (played)", "<1%", ("0",)),
        ("Call", ">99%", ("+20 ± 2",)),
    ]
    assert words(balanced.source) == "Balanced play, by a solve"
    assert "Too little is known" in words(balanced.views)
    options = replace(CALL, against_them_bb=-3), replace(FOLD, against_them_bb=0)
    other = details(qtbot, replace(ADVICE, options=options, decisions_seen=240))
    both = other.details
    assert both.options.bars[1].more == ("+20 ± 2", "−30")
    assert words(both.source) == "Graded by 240 decisions seen"


def test_more_has_the_unit_of_the_bars(qtbot):
    spot = replace(ADVICE, reason=replace(REASON, details="Calling is worth about 2.0 bb more."))
    view = details(qtbot, spot)
    assert words(view.details.why) == "Calling is worth about 20 more."
    view.show_advice(spot, Grade.MISTAKE, opening_frame(RECORD, 1), Settings(in_big_blinds=True))
    assert (view.options.bars[1].figure, view.details.options.bars[1].more) == ("+2 bb", ("+2 ± 0.2 bb",))


@pytest.mark.parametrize("values", [(0, -1.2, -3.5), (21.8, 20.4, 0), (5, 0, -5)])
def test_a_better_choice_has_a_longer_bar(qtbot, values):
    options = tuple(GradedOption("bet", 10 * (n + 1), value, 0) for n, value in enumerate(values))
    best, middle, worst = shown(qtbot, replace(ADVICE, options=options)).options.lengths
    assert 1 == best > middle > worst > 0


def test_a_call_for_the_whole_stack_is_named_as_on_its_button(qtbot):
    frame = opening_frame(RECORD, 1)
    frame = replace(frame, seats={0: replace(frame.seats[0], bet=900), 1: replace(frame.seats[1], stack=529)})
    view = shown(qtbot, ADVICE)
    view.show_advice(ADVICE, Grade.MISTAKE, frame, Settings())
    assert (view.better.text(), view.options.bars[1].name) == ("Best was to call all-in", "All-in 529")


def test_a_new_verdict_is_in_sight_though_more_is_open(qtbot):
    view, frame = AdviceView(), opening_frame(RECORD, 1)
    qtbot.addWidget(area := advice_area(view))
    area.resize(340, 200)
    area.show()
    view.show_advice(ADVICE, Grade.MISTAKE, frame, Settings())
    view.more.click()
    qtbot.waitUntil(lambda: area.verticalScrollBar().value() > 0)
    view.show_advice(ADVICE, Grade.MISTAKE, frame, Settings())
    assert area.verticalScrollBar().value() > 0
    view.show_advice(replace(ADVICE, reason=replace(REASON, verdict="Calling was right")), None, frame, Settings())
    assert (area.verticalScrollBar().value(), view.details.isVisible()) == (0, True)


def test_first_in_has_no_price_and_a_rare_kind_is_not_called_impossible(qtbot):
    likely = (LikelyKinds(1, "", (("Set", 0.002), ("Nothing", 0.998))),)
    whole = details(qtbot, replace(ADVICE, is_first_in=True, likely=likely, left_out=("No <rake>.",)))
    view = whole.details
    assert view.likely[0][0].text() == "Your likely hands"
    assert [meaning for _, meaning in view.tiles.tiles] == ["equity if called", "stack to pot"]
    assert [bar.figure for bar in view.likely[0][1].bars] == ["<1%", ">99%"]
    assert whole.caveat.text() == "No <rake>."


def test_a_term_opens_the_glossary(qtbot):
    view = shown(qtbot, ADVICE)
    view.show()
    view.sentence.linkActivated.emit(re.search('href="([^"]+)"', view.sentence.text())[1])
    assert view.findChild(GlossaryWindow).glossary.text.toPlainText().startswith("Wrap\nA straight draw with nine")


def test_help_has_the_glossary(app):
    app.window.go_to("help")
    app.click(app.window.help.pages.buttons["glossary"])
    app.press(*"quarter")
    assert app.window.help.glossary.text.toPlainText().startswith("Quartered")


def test_a_first_look_is_marked_and_sharpens_in_place(app, monkeypatch):
    monkeypatch.setattr(coach_jobs, "LINGER_MS", 0)
    solved, first_look = threading.Event(), review.review

    def held_back(record, seat=None, depth=None, **_):
        assert depth is Depth.FIRST_LOOK or solved.wait(30)
        return replace(first_look(record, seat, depth=Depth.FIRST_LOOK), is_final=depth is not Depth.FIRST_LOOK)

    monkeypatch.setattr(review, "review", held_back)
    replayer, view = open_replay(app)
    app.press("m")
    before = replayer.step, [bar.name for bar in view.options.bars]
    assert view.caveat.text().startswith("First look. Solving")
    solved.set()
    app.until(lambda: "Solving" not in view.caveat.text())
    assert (replayer.step, [bar.name for bar in view.options.bars]) == before
    app.until(lambda: (stored := app.read(lambda store: [stored_review(store, 1)])[0]) and stored.is_final)


def test_the_live_coach_counts_a_tournaments_prizes(app, monkeypatch):
    asked = []
    monkeypatch.setattr(live_coach, "prize_pool_at", lambda *_: PRIZES)
    monkeypatch.setattr(advice, "advise", lambda view, **given: asked.append(given["prizes"]) or ADVICE)
    app.sit([1000, 1000])
    app.wait_for()
    app.press("v", "v")
    app.until(app.table.side.coach.view.isVisible)
    assert asked == [PRIZES]


def test_advice_does_not_outlast_its_turn_behind_another_tab(app):
    app.sit([1000, 1000])
    app.wait_for()
    app.press("v", "v")
    coach = app.table.side.coach
    app.until(coach.view.isVisible)
    app.press("v", "f")
    assert coach.view.isHidden()


def open_replay(app):
    app.library.read(app.library, lambda store: store.add_hand("s", RECORD, 0), int)
    app.window.go_to("hands")
    app.until(lambda: app.window.hands.list.hands.ids)
    app.press(Qt.Key.Key_Return)
    replayer = app.window.hands.replayer
    app.until(lambda: replayer.isVisible() and replayer.coach.grades.review)
    return replayer, replayer.side.view


def test_the_replayer_grades_each_decision_and_keeps_hidden_cards_apart(app):
    replayer, view = open_replay(app)
    assert [stop.words for stop in replayer.timeline.stops] == ["Raised to 30", "Checked", "Checked", "Folded"]
    river = replayer.timeline.room_of(Street.RIVER).center().toPoint()
    app.qtbot.mouseClick(replayer.timeline, Qt.MouseButton.LeftButton, pos=river)
    assert view.verdict.text() == "Folding was a blunder"
    assert (view.options.bars[0].name, view.options.bars[0].tag) == ("Fold", "You")
    viewport = replayer.side.advice_area.viewport()
    app.until(lambda: view.options.mapTo(viewport, QPoint(0, view.options.height())).y() <= viewport.height())
    app.click(view.more)
    assert view.details.tiles.tiles[:2] == [("100%", "equity v. range"), ("33%", "needed to call")]
    assert view.details.likely[0][0].text() == "<b>Ann’s likely hands"
    assert "queens" not in replayer.side.aside.text()
    bars = view.options.bars
    app.press("a")
    assert "set of queens" in replayer.side.aside.text()
    assert view.options.bars == bars
    app.press(Qt.Key.Key_Right)
    assert (view.isVisible(), replayer.log.isVisible()) == (False, True)


def test_keys_go_to_the_next_decision_and_the_next_mistake(app):
    replayer, _ = open_replay(app)
    graded, visited = replayer.coach.by_step, []
    for _ in graded:
        app.press("d")
        visited.append(replayer.step)
    assert sorted(visited) == list(graded)
    app.press(Qt.Key.Key_Home, "m")
    assert graded[replayer.step].grade.is_fault


def test_only_a_hand_played_with_the_coach_on_show_is_tagged(app):
    app.sit([1000, 1000], bots=lambda view: "fold" if view.to_call else "call")
    app.wait_for()
    app.press("r")
    app.until(lambda: app.director.table.state.hand_number == 4 and app.director.prompt is Prompt.BET)
    app.press("v", "v")
    coach = app.table.side.coach
    app.until(coach.view.isVisible)
    assert [bar.name for bar in coach.view.options.bars].count("Fold") == 1
    app.restart()
    app.resume()
    app.wait_for()
    app.press("f")
    app.until(lambda: len(app.stored()) >= 3)
    assert [list(hand.tags) for hand in sorted(app.stored(), key=lambda hand: hand.id)[:3]] == [[], [], ["hints"]]


def test_a_bot_gives_its_reasons_only_once_the_hand_is_over(app):
    app.sit([1000, 1000], button=1, cards="2c3c7d8d AsAhKsKh", bots=lambda view: view.max_to)
    app.wait_for()
    app.press("v", "v")
    coach = app.table.side.coach
    app.until(coach.view.isVisible)
    assert not coach.bots.isVisible()
    app.press("f")
    app.until(coach.bots.isVisible)
    assert not coach.bots.text.isVisible()
    app.click(coach.bots.toggle)
    assert coach.bots.text.isVisible()
    assert "Before the flop: facing no raise, it raised to 30" in coach.bots.text.text()


def test_suggest_picks_the_best_split(app):
    app.sit([1000, 1000], button=1, cards="8hAd5hKc7h8s", game_name="sohe")
    app.wait_for(Prompt.ARRANGE)
    app.press("s")
    app.until(lambda: app.table.arrange.trays.placing.is_whole)
    assert app.table.arrange.trays.placed == parse_cards("AdKc")
    assert app.director.table.state.hinted


def test_the_lobby_sets_the_level_of_the_bots(app):
    app.open_page("listed").level.setFocus()
    app.press(Qt.Key.Key_Down)
    app.restart()
    app.press(Qt.Key.Key_Return)
    assert {player.bot.split(":")[0] for player in app.director.table.players.values() if player.bot} == {"expert"}
