"""A data folder that version 0.1.0 wrote. Every later version must open it whole, so never change it or its figures."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from rundown_bots.classic.reads import Read
from rundown_bots.coach.drills.scores import SCORES
from rundown_bots.coach.drills.set_spot import SPOT_PLAN
from rundown_desktop.shell.selftest import press_something
from rundown_engine.cards import cards_text
from rundown_engine.library.search import Filter, find, summaries
from rundown_engine.library.store import LIBRARY_FILE, Store

DATA = Path(__file__).parents[1] / "data"
EXPECTED = json.loads((DATA / "0.1.0.json").read_text(encoding="utf-8"))


@pytest.fixture
def data_folder(data_folder):
    return shutil.copytree(DATA / "0.1.0", data_folder)


@pytest.fixture
def store(data_folder):
    with closing(Store(data_folder / LIBRARY_FILE)) as opened:
        assert opened.kept_aside is None
        yield opened


def test_every_hand_replays_to_its_result(store):
    found = {}
    for hand_id in find(store, Filter()):
        record = store.hand(hand_id)
        seats = zip(record.names, map(cards_text, record.hand.holes), record.nets, strict=True)
        hand = record.hand.setup.game.name, cards_text(record.hand.board)
        found[str(hand_id)] = [*hand, *(f"{name} {hole} {net}" for name, hole, net in seats)]
    assert found == EXPECTED["hands"]


def test_marks_results_and_training_are_kept(store):
    (marked,) = summaries(store, [2])
    assert (marked.bookmarked, sorted(marked.tags), marked.note) == (True, ["too loose", "turn"], "Why call <here>? ♠")
    assert [(result.entrants, result.buy_in) for result in store.results()] == [(3, 500)]
    assert store.rows("SELECT hand_id, place, streak FROM puzzles") == [(*EXPECTED["puzzle"], 1)]
    assert SCORES.read(store.document(SCORES.name)).of("outs").recent == (True, False)
    assert SPOT_PLAN.read(store.document(SPOT_PLAN.name)).board == "2c3d9h"


def test_the_app_has_the_chips_and_settings_and_continues_the_game(app):
    library, saved = app.library, EXPECTED["saved_game"]
    assert (library.opening_notices, library.bankroll) == ([], EXPECTED["bankroll"])
    settings = library.settings
    assert (settings.name, settings.level, settings.four_colours, settings.hud) == ("Zoë", "expert", False, True)
    friday = library.presets.home_games["Friday"]
    assert (friday.table.game_name, friday.seats[1].bot, friday.seats[1].stack) == ("omaha5", "Rex", 900)

    app.resume()
    app.wait_for()
    view = app.director.view
    assert (cards_text(view.hole), cards_text(view.board), list(view.stacks)) == tuple(saved.values())
    assert Read(app.director.table.human.notes).text() != Read().text()
    app.until(lambda: press_something(app.table) or app.director.table.state.hand_number > 3)
    assert len(app.stored()) > len(EXPECTED["hands"])
