import io
import json
import warnings
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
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
from rundown_engine.library.stats import Scope
from rundown_engine.library.store import Store, TournamentResult
from rundown_engine.library.tournaments import entries
from rundown_engine.notation import deal
from rundown_engine.progress import Progress
from tests.engine.history.samples import BY_SITE, OPEN, SITES, TOURNAMENT, outcomes, record_of, results
from tests.random_play import played_hands_of_every_kind

MUCKED = deal("holdem", [500] * 3, holes="2c7d AsAh KsKh").play(
    "30 fold call Ad8c4h check check Js check check 3d check check show muck"
)
OWN = HandRecord("1", MUCKED, ("Ann", "You", "Cy"), (0, 1, 2), 3, hero=1)


def boards_of(record):
    return [board for board in record.hand.boards if board]


def played(hand):
    count = len(hand.stacks)
    names, time = tuple(f"Player {seat}" for seat in range(count)), datetime(2025, 1, 2, tzinfo=UTC)
    return HandRecord("7", hand, names, tuple(range(count)), count, hero=0, played_at=time)


@settings(max_examples=120)
@given(played_hands_of_every_kind)
def test_our_own_hands_come_back_from_every_format_that_can_hold_them(steps):
    record = played(steps[-1])
    assert record_of(EXPORT_FORMATS["phh"].write(record)).hand == record.hand
    for name, each in EXPORT_FORMATS.items():
        if (record.hand.setup.game.is_arranged and name != "phh") or (record.hand.setup.boards > 1 and name == "ohh"):
            with pytest.raises(CannotHoldError, match=r"cannot hold (SOHE|Three-Board Omaha|a double board)"):
                each.write(record)
            continue
        back = record_of(each.write(without_unseen_cards(record)))
        assert (results(back), back.rake, boards_of(back)) == (results(record), record.rake, boards_of(record))
        assert back.hand.setup.bomb_pot or not record.hand.setup.bomb_pot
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


NAME_PARTS = [
    *("a", "a: folds", ": ", " ", "Seat 1: ", "Dealt to ", ' said, "', '"', " collected 5 from pot", " (5 in chips)"),
    *("Uncalled bet (5) returned to ", "Total pot 5", "Board [As]", " showed [As Ks] and won (5)", "Table 'x'", "\0"),
    *("Winamax Poker - HandId", "variant =", '{"ohh": {', "<game gamecode=", "Game started at: 1", "entry,at,", "#"),
]


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from(NAME_PARTS), max_size=3).map("".join), min_size=3, max_size=3))
def test_any_names_give_an_export_that_reads_back(names):
    for each in (EXPORT_FORMATS["pokerstars"], EXPORT_FORMATS["ohh"]):
        record = replace(OWN, names=tuple(names))
        _, back = outcomes(each.write(OWN) + each.gap + each.write(record))
        assert (back.record.nets, back.record.hero) == (OWN.nets, OWN.hero)
        assert back.record.names == each.with_its_names(record).names


@pytest.mark.parametrize("name", ["pokerstars", "ohh"])
def test_of_two_players_of_one_name_the_other_is_renamed_and_the_report_says_so(store, name):
    out = io.StringIO()
    report = Export([store.add_hand("s", replace(OWN, names=("Al", "Al", "a: folds")), 0)], name).write(store, out)
    assert (report.renamed, record_of(out.getvalue()).names) == ({"Al": "Al 2"}, ("Al 2", "Al", "a: folds"))


def moved(store, name, path):
    """A new library with all of this one's hands, by way of an export."""
    out, other = io.StringIO(), Store(path)
    Export([number for (number,) in store.rows("SELECT id FROM hands ORDER BY id")], name).write(store, out)
    assert not import_hands(other, [Pasted(out.getvalue())]).skipped
    return closing(other)


@pytest.mark.parametrize("name", EXPORT_FORMATS)
def test_hands_between_bots_do_not_come_back_as_the_players_own(store, tmp_path, name):
    store.add_hand("arena 2025-01-02 10:00:00 ab12", OWN, 0)
    with moved(store, name, tmp_path / "other") as other:
        assert other.rows("SELECT source, sitting FROM hands") == [("Arena", "arena 2025-01-02 10:00:00 ab12")]


@pytest.mark.parametrize("name", EXPORT_FORMATS)
def test_tournaments_come_back_with_their_costs_places_and_prizes(store, tmp_path, name):
    rebuy = TOURNAMENT.replace("*** SUMMARY", "Hero re-buys and receives 1000 chips for ₹90\n*** SUMMARY")
    import_hands(store, [Pasted(rebuy), *map(Pasted, BY_SITE.values())])
    for number in "12":
        store.add_hand("own", replace(OWN, id=number), 0, tournament=True)
    store.add_result(TournamentResult("own", "2030-01-01T00:00:00+00:00", "holdem", "no", 3, 100, 2, 90))

    def results_in(library):
        return sorted(
            (-1 if each.cost is None else each.cost, each.won, each.place or 0) for each in entries(library, Scope())
        )

    with moved(store, name, tmp_path / "other") as other:
        assert results_in(other) == results_in(store)
    assert {(100, 90, 2), (240, 210.5, 3), (11, 30, 2), (None, 12, 3)} <= {
        each[4:7] for each in entries(store, Scope())
    }


def test_open_hand_history_has_what_its_version_requires(store):
    first, second = (replace(OWN, id=str(day), played_at=datetime(2025, 1, day, tzinfo=UTC)) for day in (1, 2))
    store.add_hand("own", first, 0, tournament=True)
    out = io.StringIO()
    Export([store.add_hand("own", second, 0, tournament=True)], "ohh").write(store, out)
    history = json.loads(out.getvalue())["ohh"]
    info = history["tournament_info"]
    assert (history["currency"], info["currency"], info["type"], info["speed"]["type"]) == (
        "XPM",
        "XPM",
        "MTT",
        "Normal",
    )
    assert (info["name"], info["start_date_utc"], info["initial_stack"]) == (
        "Tournament own",
        "2025-01-01T00:00:00Z",
        500,
    )
    assert record_of(EXPORT_FORMATS["ohh"].write(OWN)).origin.purse == "chips"


@pytest.mark.parametrize("name", EXPORT_FORMATS)
def test_each_sites_hands_come_back_with_their_boards_or_are_refused_by_name(name):
    for found in (found for text in BY_SITE.values() for found in outcomes(text)):
        record = found.record
        if name == "ohh" and record.hand.setup.boards > 1:
            with pytest.raises(CannotHoldError, match="cannot hold a double board"):
                EXPORT_FORMATS[name].write(record)
            continue
        back = record_of(EXPORT_FORMATS[name].write(record))
        assert (results(back), back.origin.key, back.rake) == (results(record), record.origin.key, record.rake)
        assert (boards_of(back), back.hand.setup.kind_label) == (boards_of(record), record.hand.setup.kind_label)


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
    assert export.save(store, path, Progress(Progress.cancel)).cancelled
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


def test_several_cores_write_the_same_export(store, monkeypatch):
    monkeypatch.setattr("rundown_engine.library.exporting._HANDS_A_LOT", 2)
    monkeypatch.setattr("rundown_engine.library.exporting._LOTS_WORTH_PROCESSES", 1)
    import_hands(store, [Pasted(SITES)])
    alone, spread, ids = io.StringIO(), io.StringIO(), list(range(store.hand_count(), 0, -1))
    assert Export(ids, "ohh").write(store, alone) == Export(ids, "ohh", cores=2).write(store, spread)
    assert alone.getvalue() == spread.getvalue() != ""
