from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from rundown_bots.solver.rounds import SolveStatus
from rundown_bots.solver.solution import Solution
from rundown_bots.solver.solving import Solver
from rundown_bots.study.charts import ChartTable
from rundown_bots.study.leads import ChartMoment
from rundown_bots.study.plan import StudyPlan
from rundown_bots.study.range_files import RangeFormat
from rundown_desktop.screens.tools.study.own_game import OwnGameForm
from rundown_desktop.screens.tools.study.size_fields import sizes_in
from rundown_desktop.widgets.destinations import ToReplay
from rundown_engine.cards import UNKNOWN, parse_cards
from rundown_engine.games import GAMES, Limit
from rundown_engine.notation import deal
from rundown_engine.progress import current_progress

Key = Qt.Key
RIVER = StudyPlan("holdem", Limit.NO, "Kh9h4c2s7d", 1000, (1000, 1000), ranges=("KsKd,5s3d", "9s8s"), bets=(100,))
TURN = StudyPlan(
    "holdem", Limit.NO, "Kh9h4c2s", 1000, (3000, 3000), ranges=("KK,QJ,AK", "99,JT,KQ"), bets=(100,), most_raises=1
)


def settle(app):
    app.until(lambda: not app.window.study.is_working)
    assert not app.window.grab().isNull()
    assert app.window.size().toTuple() == (1024, 680)


def press(app, *keys):
    for key in keys:
        app.press(key)
        settle(app)


@pytest.fixture
def study(app):
    app.window.go_to("charts")
    settle(app)
    return app.window.study


def solved(app, plan):
    study = app.window.study
    study.solver.show_form(plan)
    study.show_part("solver")
    app.click(study.solver.form.solve)
    settle(app)
    return study.solver.solution


def taken(strip):
    return [f"{box.title} {option.text}" for box in strip.boxes for option in box.options if option.is_taken]


def names(tree):
    items = tree.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
    return [item.text(0) for item in items]


def test_a_borrowed_chart_says_what_it_was_trained_for(app, study):
    assert "Borrowed" not in study.charts.note.text()
    study.charts.show_moment(ChartMoment(ChartTable(seats=10, stack=1000), (), ""))
    settle(app)
    assert "trained for 9 seats and stacks of 300 big blinds" in study.charts.note.text()


def test_the_strip_is_clicked_through_and_its_ranges_carried_to_a_board(app, study):
    charts = study.charts
    assert [box.title for box in charts.strip.boxes] == ["UTG", "MP", "CO", "BTN", "SB", "BB"]
    assert {"Aces", "Rundowns", "One gap", "Double-suited"} <= set(names(charts.strategy.kinds))
    assert "Not sampled: 270,725 hands" in charts.note.text()
    app.click(charts.strip.buttons[3].options[2])
    settle(app)
    press(app, "1", "2")
    assert taken(charts.strip) == ["UTG Fold", "MP Fold", "CO Fold", "BTN Raise 3.5", "SB Fold", "BB Call"]
    press(app, Key.Key_Backspace)
    assert (charts.title.text(), len(taken(charts.strip))) == ("SB to act", 6)

    press(app, "f")
    form = study.solver.form
    assert (form.pot.text(), form.stacks[0].text(), form.solve.isEnabled()) == ("7.5", "96.5", False)
    assert form.board.hasFocus()
    assert "raise" in form.ranges[1].placeholderText()
    for card in parse_cards("Ks9h4h2h7d"):
        app.click(form.deck[card])
    settle(app)
    assert "MB of memory" in form.memory.text()
    assert form.method.text().startswith("Sampled")
    app.click(form.solve)
    settle(app)
    assert study.solver.solution.title.text() == "BB to act"
    assert {"Made hands", "Top set", "Blockers"} <= set(names(study.solver.solution.strategy.kinds))


def test_a_click_on_a_kind_opens_it_and_lists_its_hands_and_a_second_closes_it(app, study):
    tree, hands = study.charts.strategy.kinds, study.charts.strategy.hands

    def click(item):
        app.qtbot.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=tree.visualItemRect(item).center())
        return item.isExpanded(), hands.title

    everything = tree.topLevelItem(0)
    assert click(everything.child(0)) == (True, "Aces")
    assert click(everything) == (True, "All hands")
    assert click(everything) == (False, "All hands")


def test_a_filter_narrows_the_hands_and_one_hand_is_shown_from_every_seat(app, study):
    charts = study.charts
    whole = charts.tiles.tiles[0].figure
    charts.filter.setText("AAKK")
    settle(app)
    assert (charts.strategy.hands.model().rowCount(), charts.tiles.tiles[0].figure) == (3, whole)
    charts.filter.setText("AA(")
    settle(app)
    assert charts.filter.property("kind") == "invalid"
    assert charts.note.text().endswith("All hands are shown.")
    charts.filter.setText("AsKsJhTh")
    settle(app)
    assert charts.seats.isVisible()
    charts.seats.itemClicked.emit(charts.seats.topLevelItem(1).child(1), 0)
    settle(app)
    assert (charts.title.text(), taken(charts.strip)) == ("CO to act", ["UTG Raise 3.5", "MP Fold"])


def test_holdem_gets_the_grid_and_a_game_offers_only_the_seats_that_it_has(app, study):
    charts = study.charts
    app.pick(charts.toolbar.seats, "10 seats")
    app.pick(charts.toolbar.game, GAMES["holdem"].label)
    settle(app)
    app.click(charts.strategy.grid)
    assert (charts.strategy.hands.title, charts.strategy.hands.model().rowCount()) == ("88", 1)
    charts.toolbar.show_table(charts.toolbar.table._replace(game="omaha6"))
    assert charts.toolbar.table.seats == 7


@pytest.mark.parametrize(
    ("field", "text", "words"),
    [
        ("pot", "lots", "Pot: give a number"),
        ("bets", "50, 0", "Bets: give up to 4"),
        ("rake", "101", "from 0 to 100"),
        ("board", "KhKh4c", "the same card twice"),
    ],
)
def test_the_form_names_what_is_wrong(app, study, field, text, words):
    study.solver.show_form(RIVER)
    study.show_part("solver")
    getattr(study.solver.form, field).setText(text)
    app.click(study.solver.form.solve)
    settle(app)
    assert study.solver.form.isVisible()
    assert words in study.solver.form.method.text()


def test_a_solve_shows_its_exploitability_and_can_be_cancelled(app, study, monkeypatch):
    real, stopped = Solver.solve, Event()

    def until_cancelled(solver, until, *, on_progress, is_cancelled, **options):
        on_progress(SolveStatus(10, 0.25))
        while not is_cancelled():
            stopped.wait(0.005)
        stopped.set()
        return real(solver, until, is_cancelled=is_cancelled, **options)

    monkeypatch.setattr(Solver, "solve", until_cancelled)
    study.open_moment(RIVER)
    app.until(lambda: "25.00%" in study.solver.solving.figure.text())
    assert "MB of memory" in study.solver.solving.about.text()
    press(app, Key.Key_Escape)
    app.until(stopped.is_set)
    assert (study.solver.form.isVisible(), study.solver.form.board.text()) == (True, RIVER.board)

    study.open_moment(RIVER)
    app.until(lambda: "25.00%" in study.solver.solving.figure.text())
    press(app, "s")
    assert study.solver.solution.walk.street.solution.rounds == 1
    assert "stopped short" in study.solver.solution.note.text()


def test_the_tree_is_walked_across_streets_and_back(app, study):
    solution = solved(app, TURN)
    assert "every hand and card counted" in solution.note.text()
    press(app, "v", "v")
    assert "of the equity" in solution.ranges.summary.text()
    press(app, "2", "2")
    assert "solved afresh" in solution.ending.text()
    app.click(solution.next_cards.cells[parse_cards("Th")[0]])
    settle(app)
    assert [box.title for box in solution.strip.boxes] == ["Turn", "OOP", "IP", "River", "OOP"]
    assert solution.facts.text() == "Pot 30 bb"
    press(app, Key.Key_Backspace, Key.Key_Backspace, "1")
    assert solution.ending.text() == "OOP takes the pot."


def test_any_hand_that_is_typed_shows_its_play_at_once(app, study):
    solution = solved(app, RIVER)
    street = solution.walk.street
    solution.filter.setText("AsAh")
    settle(app)
    assert (solution.strategy.strategy.plays.cards(0), solution.walk.street) == (parse_cards("AsAh"), street)
    assert "best reply" in solution.note.text()
    solution.filter.setText("KhAh")
    settle(app)
    assert "king of hearts is on the board" in solution.note.text()


def test_going_back_a_street_never_shows_the_later_streets_table(app, study):
    solution = solved(app, TURN)
    solution.card_wanted.emit(parse_cards("Th"))
    settle(app)
    solution.strip.boxes[1].visit()
    assert not solution.strategy.isVisible()
    settle(app)
    assert solution.strategy.isVisible() and "Straight" not in names(solution.strategy.kinds)


def test_three_players_are_set_up_solved_checked_and_practised(app, study):
    study.solver.show_form(TURN)
    study.show_part("solver")
    form = study.solver.form
    app.pick(form.players, "3 players")
    form.ranges[2].setText("44,87s")
    form.stacks[2].setText("4")
    app.click(form.more)
    app.click(form.special_sizes.add)
    form.special_sizes.rows[0].bets.setText("All in")
    plan = form.plan()
    assert (plan.stacks, plan.special_sizes[0].bets) == ((3000, 3000, 400), ("all-in",))
    solution = solved(app, plan)
    press(app, "2", "1", "v", "v")
    assert (solution.title.text(), solution.ranges.tree.names) == ("Third to act", ("First", "Third"))
    app.click(solution.views.buttons["accuracy"])
    settle(app)
    assert "could still gain" in solution.accuracy.title.text()
    press(app, "p")
    app.until(lambda: app.window.learn.trainer.dealer)
    assert len(app.window.learn.trainer.felt.frame.seats) == 3


def test_the_check_can_be_cancelled(app, study, monkeypatch):
    began, ended = Event(), Event()

    def until_cancelled(_solution):
        began.set()
        while not (current_progress().is_cancelled or ended.wait(0.01)):
            pass
        ended.set()

    monkeypatch.setattr(Solution, "check", property(until_cancelled))
    solution = solved(app, replace(RIVER, game="omaha", limit=Limit.POT, ranges=("", "")))
    app.click(solution.views.buttons["accuracy"])
    settle(app)
    app.click(solution.accuracy.check)
    app.until(began.is_set)
    press(app, Key.Key_Escape)
    app.until(ended.is_set)
    assert (solution.accuracy.check.isVisible(), solution.accuracy.checked.text()) == (True, "")


@pytest.mark.parametrize("text", ["33, pot, all in", "33% pot 100% of pot, All-in"])
def test_sizes_are_read_as_players_write_them(qtbot, text):
    assert sizes_in(QLineEdit(text)) == (33, 100, "all-in")


def test_a_frequency_is_locked_and_a_bad_one_refused(app, study):
    solution = solved(app, RIVER)
    press(app, "2")
    shown = solution.tiles.tiles[0].figure
    app.click(solution.views.buttons["locks"])
    settle(app)
    press(app, "m")
    assert "No figure measures" in solution.locks.meaning.text()
    solution.locks.share.setText("160")
    press(app, "l")
    assert "from 0 to 100" in solution.locks.meaning.text()
    solution.locks.share.setText("60%")
    press(app, Key.Key_Return)
    assert (solution.tiles.tiles[0].figure, solution.tiles.tiles[0].was) == ("60.0%", f"was {shown}")


def test_a_lock_says_what_changed_and_is_saved_with_its_solution(app, study, monkeypatch):
    solution = solved(app, RIVER)
    app.click(solution.views.buttons["locks"])
    settle(app)
    app.pick(solution.locks.habits, "Never bluffs")
    press(app, "l")
    assert "never bluffs" in solution.locks.outcome.text()
    assert solution.locks.changes.findItems("IP, after all-in: fold goes from", Qt.MatchFlag.MatchStartsWith)
    press(app, "2")
    app.click(study.solver.save)
    app.dialog.findChild(QLineEdit).setText("Nuts & <b>air")
    app.answer("Save")
    settle(app)
    monkeypatch.delattr(Solver, "solve")

    app.restart()
    app.window.go_to("charts")
    press(app, "a")
    solver = app.window.study.solver
    app.until(lambda: solver.saved_spots.spots.is_loaded)
    app.click(solver.saved_spots)
    entry = solver.saved_spots.choices.actions()[0]
    assert entry.text().startswith("Nuts && <b>air")
    assert solver.saved_spots.choices.actions()[-1].text() == "Solutions use 1 MB of 2 GB on disk"
    solver.saved_spots.choices.close()
    entry.trigger()
    settle(app)
    fold = solver.solution.tiles.tiles[0]
    assert (solver.solution.title.text(), fold.frequency > 0.9, fold.was[:3]) == ("IP to act", True, "was")


def test_a_solution_and_its_report_lead_to_the_trainer_and_back(app, study):
    solved(app, RIVER)
    press(app, "2", "p")
    trainer = app.window.learn.trainer
    app.until(trainer.choices.isVisible)
    assert [each.text() for each in trainer.choices.buttons.values() if each.isVisible()] == ["Fold", "All-in 10 bb"]
    opponent = trainer.felt.frame.seats[0]
    assert (opponent.position, set(opponent.cards), opponent.bet) == (
        "OOP",
        {UNKNOWN},
        trainer.felt.frame.total_pot / 2,
    )
    assert not {"ante", "checks"} & set(trainer.log.toPlainText().split())
    app.press("c")
    app.until(lambda: trainer.dealer.is_over and trainer.grades.view.isVisible())
    assert trainer.grades.status.text() == "1 of 1 decision right"
    assert trainer.dealer.net in (-1500, 1500)
    press(app, Key.Key_Escape)
    assert study.solver.solution.isVisible()
    press(app, Key.Key_Backspace, "t", "p")
    app.until(trainer.choices.isVisible)
    assert trainer.dealer.attempt.seat == 0
    app.press("s")
    app.until(lambda: trainer.dealer and trainer.dealer.attempt.seat == 1)
    assert (trainer.tally.text(), trainer.felt.frame.board[:4]) == ("Random rivers", parse_cards("Kh9h4c2s"))


def test_one_key_opens_a_replays_spot_and_another_leads_back(app):
    line = "30 call call Ad8c4h 20 call fold Js check check 3d 55 call show muck"
    app.window.navigator.go(ToReplay(app.store(deal("holdem", [500] * 3, holes="AsAh KsKh 2c7d").play(line))))
    replayer = app.window.hands.replayer
    app.until(replayer.isVisible)
    app.press("4", Key.Key_Right, "s")
    app.until(lambda: not replayer.isVisible())
    settle(app)
    solution = app.window.study.solver.solution
    assert (solution.title.text(), taken(solution.strip)) == ("BB to act", ["SB Bet 42%", "BB Call"])
    press(app, Key.Key_Backspace)
    assert "AsAh" in names(solution.strategy.kinds)
    app.press(Key.Key_Escape)
    assert replayer.isVisible()


def test_a_range_is_copied_for_another_solver_and_pasted_back(app, study):
    solution = solved(app, RIVER)
    solution.export.copy(RangeFormat.MONKER, 1)
    settle(app)
    assert QApplication.clipboard().text().startswith(("KsKd", "5s3d@"))
    press(app, "c")
    form = study.solver.form
    form.imports[0].paste()
    settle(app)
    assert (form.ranges[0].text(), form.ranges[0].placeholderText()[:8]) == ("", "Imported")
    assert "all 2 and 1 hands" in form.method.text()
    QApplication.clipboard().setText("AsKs:7")
    form.imports[1].paste()
    app.until(lambda: app.dialog)
    assert "from 0 to 1" in app.dialog.text.text()
    app.answer("OK")


def test_a_report_fills_in_stops_goes_on_after_a_restart_sorts_and_opens_a_board(app, study):
    solved(app, TURN)
    press(app, "1", "1")
    app.press("t")
    report = study.solver.report
    app.until(lambda: report.table.rowCount() > 0)
    press(app, Key.Key_Escape)
    assert study.solver.solution.isVisible()
    done = report.table.rowCount()

    app.restart()
    app.window.go_to("charts")
    solution = solved(app, TURN)
    press(app, "1", "1")
    app.press("t")
    report = app.window.study.solver.report
    app.until(lambda: report.report.boards)
    assert len(report.report.boards) >= done
    settle(app)
    assert (report.title.text(), report.table.rowCount()) == ("OOP first to act: over every river card", 48)
    assert [kind.name for kind in report.plot.kinds][:2] == ["All boards", "Overcard"]
    assert report.table.item(0, 0).text() == "Kh9h4c2sAs"
    report.table.sortByColumn(4, Qt.SortOrder.DescendingOrder)
    equities = [float(report.table.item(place, 4).text()[:-1]) for place in range(48)]
    assert equities == sorted(equities, reverse=True)
    best = parse_cards(report.table.item(0, 0).text())
    report.table.activated.emit(report.table.model().index(0, 2))
    settle(app)
    assert solution.isVisible() and solution.walk.street.spot.boards == (best,)


def test_the_players_own_game_sets_the_chart_and_is_remembered(app, study):
    app.click(study.charts.toolbar.own_game)
    form = app.dialog.findChild(OwnGameForm)
    assert app.dialog.width() < 1024
    form.rake.setText("5")
    assert app.dialog.text.text().startswith("Rake cap: give") and not app.dialog.buttons["Use it"].isEnabled()
    for field, text in ((form.cap, "8"), (form.open_to, "2.5"), (form.ante, "0.2"), (form.stacks[2], "40")):
        field.setText(text)
    app.answer("Use it")
    settle(app)
    first = study.charts.strip.boxes[0]
    assert (first.note, first.options[2].text) == ("39.8", "Raise 2.5")
    app.pick(study.charts.toolbar.forced, "Straddle, Ante 0.2 bb")
    settle(app)
    assert study.charts.facts.text() == "Pot 4.7 bb"

    app.restart()
    app.window.go_to("charts")
    app.until(lambda: "Rake: 5%, up to 8 bb" in app.window.study.charts.note.text())
