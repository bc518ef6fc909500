"""Three-Board Omaha at the table, through the real window."""

from itertools import combinations

import pytest
from PySide6.QtCore import Qt

from rundown_bots.play.bot import Bot
from rundown_desktop.felt import layout, row_layout
from rundown_desktop.felt.composition import PictureKind
from rundown_desktop.screens.play.home_form import HomeForm
from rundown_desktop.table.director import Prompt
from rundown_desktop.widgets.destinations import ToOdds
from rundown_engine.cards import cards_text
from rundown_engine.table.config import TableConfig
from rundown_engine.table.home import HomeGame
from rundown_engine.table.options import ActionOptions, When
from tests.desktop.test_arranging import LEFT, at, drag

THEIRS = "2d2h2s3c3h3s4c4d4h5c5s6d"
OWN = "3dAsKdKc7sQsQd9h8dAc6c5h"
"""On screen As Ac Kd Kc Qs Qd 9h 8d 7s 6c 5h 3d, with the keys 1 to 0, - and =."""
BOARDS = "Kh9s4s JdTc7h 8c5d2c Js Ad 9c Th 6h Qc"
SENSIBLE = "1349" + "5678" + "20-="


@pytest.fixture
def trays(app, monkeypatch):
    monkeypatch.setattr(Bot, "arrange", lambda _, view: view.hole)
    app.sit([1000, 1000], cards=f"{THEIRS} {OWN} {BOARDS}", game_name="omaha3b")
    app.check_down(lambda: app.director.prompt is Prompt.ARRANGE)
    return app.table.arrange.trays


def hands(trays):
    return " ".join(map(cards_text, trays.game.hands_of(trays.placed)))


def test_keys_alone_arrange_and_the_showdown_is_read_out_board_by_board(app, trays):
    app.press(*SENSIBLE)
    assert hands(trays) == "AsKdKc7s QsQd9h8d Ac6c5h3d"
    assert trays.spots.names()[0] == "Top set of kings · nut flush draw"
    assert trays.spots.names()[1].startswith("Nut straight to the jack")
    app.press(Qt.Key.Key_Return)
    app.wait_for()
    assert (
        cards_text(app.picture(PictureKind.HOLE, place=place).card for place in range(12)) == "AsKdKc7sQsQd9h8dAc6c5h3d"
    )
    assert app.picture(PictureKind.CAPTION, place=1).text == "Top set of kings · nut flush draw"
    app.check_down(lambda: "board 3" in app.log.rpartition("scoop")[2] and "scoop" in app.log)
    assert [line.partition(":")[0] for line in app.log.splitlines() if "scoop" in line] == [
        f"You scoop the pot, board {number} ({chips})" for number, chips in ((1, 7), (2, 7), (3, 6))
    ]


def test_dragging_places_swaps_and_takes_back_and_undo_retraces_it(app, trays):
    drag(app, trays, "Ac", trays.spots.trays[2].adjusted(0, 9, -9, 0).topRight().toPoint())
    drag(app, trays, "Kd", trays.spots.slots[1].center().toPoint())
    assert hands(trays) == "Kd?????? ???????? Ac??????"
    drag(app, trays, "Kd", at(trays, "Ac"))
    assert hands(trays) == "Ac?????? ???????? Kd??????"
    drag(app, trays, "Ac", at(trays, "3d"))
    drag(app, trays, "Kd", trays.spots.loose_places()[trays.cards[2]].center().toPoint())
    assert (hands(trays), app.table.arrange.confirm.isEnabled()) == ("3d?????? ???????? ????????", False)
    app.press("z", "z", "z")
    assert hands(trays) == "Kd?????? ???????? Ac??????"


def test_clicks_fill_the_chosen_board_and_two_clicks_swap(app, trays):
    app.press(Qt.Key.Key_Down)
    app.qtbot.mouseClick(trays, LEFT, pos=at(trays, "Qs"))
    assert hands(trays) == "???????? Qs?????? ????????"
    app.press("r", *SENSIBLE)
    for card in ("7s", "Qs"):
        app.qtbot.mouseClick(trays, LEFT, pos=at(trays, card))
    assert hands(trays) == "AsKdKcQs 7sQd9h8d Ac6c5h3d"


def test_suggest_keeps_the_set_and_counts_as_a_hint(app, trays):
    app.press("s")
    app.until(lambda: trays.placing.is_whole)
    assert hands(trays).startswith("AsKdKc")
    assert app.director.table.state.hinted


def test_a_restart_keeps_the_cards_and_the_time_and_expiry_fills_the_gaps_as_dealt(app, trays):
    app.press(Qt.Key.Key_Down, "7", "8")
    app.let_pass(31)
    left = app.director.table.state.clock.left
    app.restart()
    app.resume()
    app.wait_for(Prompt.ARRANGE)
    assert hands(app.table.arrange.trays) == "???????? 9h8d???? ????????"
    assert 25 < left == app.director.table.state.clock.left < 35
    app.let_pass(40)
    app.wait_for()
    assert cards_text(app.director.view.hole) == "3dAsKdKc9h8d7sQsQdAc6c5h"


@pytest.mark.parametrize("split", [False, True])
def test_nothing_overlaps_or_leaves_the_scene(split):
    middle = row_layout.MIDDLE
    groups = [
        [rect] for rect in (*sum(row_layout.BOARDS, row_layout.NUMBERS), middle.pot, middle.readout, layout.COUNTDOWN)
    ]
    for place in row_layout.places(3):
        tags = [place.tag] if place.is_own else [place.hud, place.tag.translated(0, layout.BELOW_THE_HUD)]
        groups += [[place.plate, *tags, *place.cards(12, split=split)], [place.bet], [place.button], list(place.names)]
    assert all(layout.SCENE.contains(rect) for group in groups for rect in group)
    assert not [(a, b) for one, other in combinations(groups, 2) for a in one for b in other if a.intersects(b)]


def test_the_arrange_tool_ranks_both_games_and_names_what_is_wrong(app):
    app.window.go_to("arrange")
    tool = app.window.arrange
    app.until(lambda: tool.ranked.arrangements)
    assert cards_text(tool.ranked.arrangements[0].hands[0][:3]) == "AsKdKc"
    assert "leaves out the betting" in tool.status.text()
    for text, words in (
        ("Kh9s", "Pick 1 more card for flop 1."),
        ("Kh9sAs", "As is used twice."),
        ("Kx", "not a card"),
    ):
        tool.flops[0].setText(text)
        app.until(lambda words=words: words in tool.status.text())
        assert not tool.ranked.arrangements
    app.pick(tool.game, "SOHE")
    app.until(lambda: tool.ranked.arrangements)
    assert len({each.hands[0] for each in tool.ranked.arrangements}) == 15


@pytest.mark.parametrize("is_arranged", [False, True])
def test_a_moment_of_the_table_is_a_question_for_the_odds_screen(app, trays, is_arranged):
    if is_arranged:
        app.press(*SENSIBLE, Qt.Key.Key_Return)
        app.wait_for()
    app.window.navigator.go(ToOdds(app.director.frame))
    odds = app.window.odds
    app.until(lambda: odds.rows[0].result.figures)
    assert [field.text() for field in odds.boards.boards] == BOARDS.split()[:3]
    assert 0.55 < odds.rows[0].result.equity < 0.72
    assert list(odds.rows[0].result.figures) == ["Scoop", "Split", "Board 1", "Board 2", "Board 3"]


def test_a_home_game_takes_the_seats_and_the_clock_of_the_game(app):
    form = HomeForm()
    form.show_plan(HomeGame(TableConfig(options=ActionOptions(run_it_twice=When.ASK))))
    app.pick(form.game, "Three-Board Omaha")
    table = form.plan().table
    assert (table.chairs, table.arrange_seconds, form.run_it_twice.isEnabled()) == (3, 60, False)
