import pytest
from PySide6.QtCore import QPoint, Qt

from rundown_desktop.felt.composition import PictureKind
from rundown_desktop.felt.drawing import text_width
from rundown_engine.history.formats.files import Pasted
from rundown_engine.library.habits import HABITS, STEAL
from rundown_engine.library.importing import import_hands
from tests.engine.history.samples import PHH, SITES
from tests.engine.history.test_summaries import WINAMAX


def open_progress(app, text):
    app.library.read(app.library, lambda store: import_hands(store, [Pasted(text)]), bool)
    app.window.go_to("progress")
    return app.window.progress


def headline(progress):
    return [value.text() for value in progress.headline.values[:2]]


def test_each_currency_has_its_own_figures_and_all_ins_part_the_lines(app):
    progress = open_progress(app, SITES)
    app.until(lambda: progress.stats and progress.stats.overall.luck_bb)
    assert (progress.purse.currentText(), headline(progress)) == ("USD", ["5", "+$82.51"])
    winnings, adjusted, *_ = (curve.ys[-1] for curve in progress.graph.plot.curves)
    assert winnings == pytest.approx(82.51) and abs(adjusted - winnings) > 1
    assert [label.text() for label in progress.habits.cells[HABITS[0]]] == ["100%", "4 of 4"]
    assert progress.tournaments.totals.text().startswith("INR: 1 finished, 1 paid, net +₹60.50")
    app.pick(progress.purse, "EUR")
    app.until(lambda: headline(progress) == ["1", "−€3.25"])
    assert progress.shares.isVisible()
    progress.settling.show()
    assert progress.minimumSizeHint().width() <= 1024
    assert progress.purse.width() - 35 >= text_width("Tournament chips", 14)
    app.pick(progress.filters.fields["source"], "GGPoker")
    app.until(lambda: headline(progress) == ["2", "+$16.80"])


def test_a_click_on_the_graph_replays_that_hand(app):
    progress = open_progress(app, SITES)
    app.until(lambda: progress.stats)
    view = progress.graph.plot
    app.qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=QPoint(view.width() - 5, 50))
    app.until(lambda: app.window.hands.replayer.isVisible())
    assert app.window.hands.replayer.hand_id == 7
    app.press(Qt.Key.Key_Escape)
    assert progress.isVisible()


def test_hands_that_were_only_watched_count_for_a_chosen_player(app):
    progress = open_progress(app, PHH)
    app.until(lambda: progress.player.count() == 4)
    assert progress.nothing.isVisible() and "choose a player" in progress.nothing.text()
    app.pick(progress.player, "p3")
    app.until(lambda: headline(progress) == ["1", "−30"])


def test_the_hud_is_optional_and_counts_an_opponents_hands(app):
    app.sit([1000, 1000], bots=lambda view: view.max_to or "call")
    app.wait_for()
    assert app.picture(PictureKind.HUD, chair=1) is None
    app.press("d", "f")
    app.until(lambda: app.table.hud.tallies)
    app.wait_for()
    app.press("f")
    app.until(lambda: (hud := app.picture(PictureKind.HUD, chair=1)) and dict(hud.cells)["#"] == "2")
    assert dict(app.picture(PictureKind.HUD, chair=1).cells).items() >= {("VP", "100"), ("PF", "100"), ("AG", "–")}
    assert app.picture(PictureKind.HUD, chair=0) is None
    app.table.side.show_player(1)
    figures = app.table.side.players.card.figures
    assert all(f"href='{habit.key}'" in figures.text() for habit in HABITS)
    figures.linkHovered.emit(STEAL.key)
    assert figures.toolTip() == STEAL.meaning


def test_summaries_show_without_any_hand_and_the_rest_comes_with_the_first_hands(app):
    progress = open_progress(app, WINAMAX)
    app.until(progress.tournaments.isVisible)
    assert "net +€1,252.29" in progress.tournaments.totals.text() and not progress.headline.isVisible()
    app.read(lambda store: import_hands(store, [Pasted(SITES)]))
    progress.count()
    app.until(lambda: progress.headline.isVisible() and progress.graph.isVisible())
