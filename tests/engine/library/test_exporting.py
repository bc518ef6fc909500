import io
import json
import warnings
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from pokerkit import HandHistory

from rundown_engine.actions import Split
from rundown_engine.cards import UNKNOWN
from rundown_engine.errors import RundownError
from rundown_engine.games import GAMES, HIGH, Game
from rundown_engine.history.formats.files import Pasted
from rundown_engine.history.formats.settlement import CannotHoldError
from rundown_engine.history.formats.writing import EXPORT_FORMATS, without_unseen_cards
from rundown_engine.history.record import HandRecord
from rundown_engine.library.exporting import Export
from rundown_engine.library.importing import import_hands
from rundown_engine.notation import deal
from tests.engine.history.samples import OPEN, SITES, outcomes, record_of, results
from tests.random_play import played_hands

MUCKED = deal("holdem", [500] * 3, holes="2c7d AsAh KsKh").play(
    "30 fold call Ad8c4h check check Js check check 3d check check show muck"
)
OWN = HandRecord("1", MUCKED, ("Ann", "You", "Cy"), (0, 1, 2), 3, hero=1)


def played(hand):
    count = len(hand.stacks)
    names, time = tuple(f"Player {seat}" for seat in range(count)), datetime(2025, 1, 2, tzinfo=UTC)
    return HandRecord("7", hand, names, tuple(range(count)), count, hero=0, played_at=time)


@settings(max_examples=120)
@given(played_hands)
def test_our_own_hands_come_back_from_every_format_that_can_hold_them(steps):
    record = played(steps[-1])
    assert record_of(EXPORT_FORMATS["phh"].write(record)).hand == record.hand
    for name, each in EXPORT_FORMATS.items():
        if record.hand.setup.game.is_arranged and name != "phh":
            with pytest.raises(CannotHoldError, match="cannot hold SOHE"):
                each.write(record)
            continue
        back = record_of(each.write(without_unseen_cards(record)))
        assert (results(back), back.rake, back.hand.board) == (results(record), record.rake, record.hand.board)
        assert (back.hand.setup.title, back.played_at) == (record.hand.setup.title, record.played_at)


@pytest.mark.parametrize("name", EXPORT_FORMATS)
def test_a_sites_hand_comes_back_with_its_result_and_is_known_again(name):
    for found in (*outcomes(SITES), *outcomes(OPEN)):
        back = record_of(EXPORT_FORMATS[name].write(found.record))
        assert (results(back), back.origin.key) == (results(found.record), found.record.origin.key)
        if name == "phh":
            assert back == found.record


@pytest.mark.parametrize("name", EXPORT_FORMATS)
@pytest.mark.parametrize("all_cards", [False, True])
def test_unseen_cards_are_left_out_unless_asked_for(store, name, all_cards):
    out = io.StringIO()
    Export([store.add_hand("s", OWN, 0)], name, all_cards).write(store, out)
    assert [card in out.getvalue() for card in ("As", "Ks", "2c")] == [True, all_cards, all_cards]
    holes = record_of(out.getvalue()).hand.holes
    assert holes == MUCKED.holes if all_cards else holes[0] == holes[2] == (UNKNOWN, UNKNOWN)
    assert import_hands(store, [Pasted(out.getvalue())]).duplicates == 1


@pytest.mark.parametrize("all_cards", [False, True])
def test_a_file_of_plain_hands_loads_in_pokerkit(store, tmp_path, all_cards):
    omaha = deal("omaha", [300, 500], holes="AsAhKdQd 9s8s7h6h").play("pot pot call 2c2d3c pot fold")
    ids = [store.add_hand("s", replace(record, id=str(n)), 0) for n, record in enumerate([OWN, played(omaha)])]
    Export(ids, "phh", all_cards).save(store, tmp_path / "out.phhs")
    with (tmp_path / "out.phhs").open("rb") as file, warnings.catch_warnings(action="ignore"):
        endings = [list(history)[-1] for history in HandHistory.load_all(file)]
    assert [(state.status, tuple(state.stacks)) for state in endings] == [(False, MUCKED.stacks), (False, omaha.stacks)]


@pytest.mark.parametrize("name", EXPORT_FORMATS)
def test_a_name_cannot_break_out_of_its_line(name):
    record = replace(OWN, names=('A"\n*** SUMMARY ***', "PokerStars Hand #5: x", '{"ohh": 1}'))
    assert record_of(EXPORT_FORMATS[name].write(record)).nets == OWN.nets


def test_what_a_format_cannot_hold_is_counted_and_the_rest_is_written(store, tmp_path):
    hand = deal("sohe", [500] * 2)
    for seat in hand.to_arrange:
        hand = hand.apply(Split(seat, hand.holes[seat][:2]))
    ids = [store.add_hand("s", record, 0) for record in (played(hand.play("fold")), OWN)]
    report = Export(ids, "ohh").save(store, tmp_path / "out")
    assert (report.exported, report.left_out) == (1, {"Open Hand History cannot hold SOHE; PHH can": 1})
    assert json.loads((tmp_path / "out").read_text())["ohh"]["game_type"] == "Holdem"


def test_a_cancelled_or_failed_export_leaves_the_old_file_and_nothing_else(store, tmp_path):
    export, path = Export([store.add_hand("s", OWN, 0)], "phh"), tmp_path / "kept.phh"
    path.write_text("precious")
    assert export.save(store, path, lambda _: False).cancelled
    for target, cause in ((store.path, "the library itself"), (tmp_path / "no" / "x", "cannot be written")):
        with pytest.raises(RundownError, match=cause):
            export.save(store, target)
    assert (path.read_text(), sorted(each.name for each in tmp_path.iterdir())) == ("precious", ["kept.phh", "library"])


@pytest.mark.parametrize("name", ["pokerstars", "ohh"])
def test_a_game_that_is_only_added_to_the_list_of_games_is_written_and_read(monkeypatch, name):
    game = Game("omaha7", "7-Card Omaha", "O7", 7, (HIGH,), 6)
    monkeypatch.setitem(GAMES, game.name, game)
    record = played(deal(game.name, [500] * 2, holes="AsAhKsKhQsQhJs 2c3c4c5c6c7c8c").play("fold"))
    assert record_of(EXPORT_FORMATS[name].write(record)).hand.setup.game == game
