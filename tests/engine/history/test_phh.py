import io
import json
import random
import re
import tomllib
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest

from rundown_engine.errors import RundownError
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand_setup import standard_setup
from rundown_engine.history.formats.files import Pasted
from rundown_engine.history.formats.phh import read_hand, read_hands, write_hand
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from rundown_engine.history.record import HandRecord
from rundown_engine.library.exporting import Export
from rundown_engine.library.importing import import_hands
from rundown_engine.library.store import Store
from tests.engine.history.samples import CASH_OUT, record_of
from tests.random_play import random_steps

TESTS = Path(__file__).parents[2]
CASE_FILES = [
    (TESTS / "cases" / f"{name}.phhs").read_text(encoding="utf-8")
    for name in ("rules", "house-options", "three-boards")
]
CASES = [case for text in CASE_FILES for case in zip(tomllib.loads(text).values(), read_hands(text), strict=True)]

DEALT = ["d dh p1 AsAh", "d dh p2 KsKh"]
ALL_IN = [*DEALT, "p2 cbr 100", "p1 cc"]
BOARD = ["d db 2c7d8h", "d db 3s", "d db Jd"]
CHECKED_DOWN = ["p2 cc", "p1 cc", *(line for street in BOARD for line in (street, "p1 cc", "p2 cc"))]


def phh(actions, **changes):
    fields = {"variant": '"NT"', "antes": [0, 0], "blinds_or_straddles": [5, 10], "min_bet": 10}
    fields |= {"starting_stacks": [100, 200], "actions": json.dumps(actions)} | changes
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


def read(actions, **changes):
    (result,) = read_hands(phh(actions, **changes))
    return result


@pytest.mark.parametrize("case, result", CASES, ids=[case["_about"] for case, _ in CASES])
def test_worked_cases(case, result):
    if "_expect_error" in case:
        assert case["_expect_error"] in str(result).partition("': " if "action" in str(result) else ": ")[2]
    elif "_expect_net" in case:
        assert (result.finished, list(result.nets)) == (True, case["_expect_net"])
    else:
        turn = result.hand.turn
        raise_to = [turn.min_to, turn.max_to] if turn.can_raise else []
        assert (f"p{turn.seat + 1}", turn.call, raise_to) == (
            case["_expect_player"], case["_expect_call"], case["_expect_raise_to"],
        )  # fmt: skip


@pytest.mark.parametrize(
    "actions",
    [
        [*ALL_IN, *BOARD],
        ["d dh p1 As", "d dh p2 Ks", "d dh p1 Ah", "d dh p2 Kh", *ALL_IN[2:], *BOARD],
        ["d dh p1 ??", "d dh p2 Ks", "d dh p1 Ah", "d dh p2 Kh", *ALL_IN[2:], *BOARD, "p1 sm AsAh"],
        [*ALL_IN, "d db 2c", "d db 7d", "d db 8h", *BOARD[1:]],
        [*ALL_IN, "p2 sm KsKh", "p1 sm -", *BOARD],
        [*ALL_IN, *BOARD, "p2 sm KhKs", "p1 sm AsAh"],
        [*ALL_IN, "p2 cc", BOARD[0], "p2 cc", BOARD[1], "p2 cc", BOARD[2], "p2 cc"],
        [*ALL_IN, "", "# a note", *BOARD[:2], "d db Jd # the river", "p1 sm AsAh", "p2 sm"],
        ["d dh p1 ????", "d dh p2 Ks??", *ALL_IN[2:], "p1 sm ????", *BOARD, "p1 sm AsAh", "p2 sm KsKh"],
        ["d dh p1 AsAh", "d dh p2 ????", *ALL_IN[2:], *BOARD, "p2 sm ????"],
        ["d dh p1 ????", "d dh p2 ????", *ALL_IN[2:], *BOARD, "p2 sm"],
    ],
)
def test_reading_is_lenient_where_nothing_is_in_doubt(actions):
    record = read(actions)
    assert (record.finished, record.nets) == (True, (100, -100))


def test_a_recorded_muck_gives_up_even_the_best_hand():
    assert read([*DEALT, *CHECKED_DOWN, "p1 sm", "p2 sm KsKh"]).nets == (-10, 10)


@pytest.mark.parametrize(
    "actions",
    [
        ["d dh p1 AsAh", "d dh p2 ????", *CHECKED_DOWN],
        ["d dh p1 ????", "d dh p2 ????", *CHECKED_DOWN, "p1 sm ????", "p2 sm ????"],
        [*ALL_IN, *BOARD[:2], "d db ??"],
    ],
)
def test_no_winner_is_guessed_from_unknown_cards(actions):
    assert not read(actions).finished


def test_money_is_exact_to_the_cent():
    money = {"blinds_or_straddles": "[0.1, 0.25]", "min_bet": "0.25", "starting_stacks": "[10.07, inf]"}
    record = read([*DEALT, "p2 cbr 10.07", "p1 cc", *BOARD], **money)
    assert record.nets == (Decimal("10.07"), Decimal("-10.07"))
    assert "make it 0.50 to" in str(read([*DEALT, "p2 cbr 0.3"], **money))
    record = read([*DEALT, "p2 cbr 0.7", "p1 f"], **money | {"starting_stacks": "[10.07, 5]"})
    assert read_hand(write_hand(record)) == record


@pytest.mark.parametrize("recorded", [{"finishing_stacks": [197, 100]}, {"winnings": [197, 0]}])
def test_the_files_own_result_stands(recorded):
    record = read([*ALL_IN, *BOARD], **recorded)
    assert (record.nets, record.computed_nets, record.rake) == ((97, -100), (100, -100), 3)


def test_a_hand_dealt_one_card_at_a_time_may_stop_in_the_deal_and_has_its_hero():
    one_by_one = ["d dh p1 ??", "d dh p2 Ks", "d dh p1 ??", "d dh p2 Kh"]
    assert (read(one_by_one[:3]).finished, read(one_by_one).hero) == (False, 1)


def short_of_the_ante(**changes):
    actions = [*DEALT, "d dh p3 QsQh", "p3 f", *BOARD]
    table = {"antes": [5] * 3, "blinds_or_straddles": [0, 10, 0], "starting_stacks": [3, 100, 100]}
    return phh(actions, **table | changes)


@pytest.mark.parametrize("status, pot", [(None, 13), ("false", 13), ("true", 9)])
def test_antes_are_not_trimmed_unless_the_file_says_so(status, pot):
    text = short_of_the_ante(ante_trimming_status=status)
    for record in (*read_hands(text), read_hand(text)):
        assert record.hand.middle.pots[0].amount == pot


@pytest.mark.parametrize("antes", [[5, 5, 5], [5, 9, 5]])
def test_a_short_ante_keeps_its_result_in_the_library_and_in_exports_whichever_version_stored_it(store, antes):
    old, new = (short_of_the_ante(antes=antes, hand=number) for number in (1, 2))
    import_hands(store, [Pasted(old), Pasted(new)])
    with store.transaction() as connection:
        connection.execute("UPDATE records SET body = ? WHERE hand_id = 1", (old,))  # As 0.1.0 kept it.
    stored = [store.hand(1), store.hand(2)]
    assert [record.nets[0] for record in stored] == [6, sum(antes[1:])]
    assert [read_hand(write_hand(record)).hand for record in stored] == [record.hand for record in stored]


def test_other_programs_find_the_date_in_the_standard_fields():
    record = read(DEALT, _played_at="2026-03-01T00:30:15+02:00")
    standard = "".join(line for line in write_hand(record).splitlines(keepends=True) if not line.startswith("_"))
    assert read_hand(standard).played_at == record.played_at


def test_an_export_comes_back_with_the_same_rows_and_arena_hands_stay_the_arenas(store, tmp_path):
    rng = random.Random(6)
    for sitting, tournament in (("arena 1", False), ("evening", False), ("cup", True)):
        for number, options in enumerate([{"raked": True}, {"straddle": "utg"}, {"bomb_ante": 20, "boards": 2}]):
            hand = random_steps(standard_setup(GAMES["omaha8"], Limit.POT, (60, 90, 300), 2, 5, **options), rng)[-1]
            store.add_hand(
                sitting, HandRecord(str(number + 1), hand, tuple("ABC"), (0, 1, 2), 3, 0), 0, tournament=tournament
            )
    Export(range(1, 10), "phh").save(store, tmp_path / "all.phhs")
    with closing(Store(tmp_path / "other.sqlite3")) as other:
        assert import_hands(other, [tmp_path / "all.phhs"]).imported == 9
        for each in (store, other):  # The export leaves out the cards that were never shown.
            each.rows("UPDATE hands SET by_cards = NULL")
        for table in ("hands", "seats"):
            assert other.rows(f"SELECT * FROM {table}") == store.rows(f"SELECT * FROM {table}")
        assert other.rows("SELECT count(*) FROM hands WHERE source = 'Arena'") == [(3,)]


@pytest.mark.parametrize(
    "number",
    [
        "9" * 5000,
        "9" * 4000,
        "0x" + "f" * 5000,
        "1e-9999999999",
        '"1e-9999999999"',
        "0e99999999",
        "1e" + "9" * 30,
        "0." + "1" * 5000,
    ],
    ids=lambda text: text[:16],
)
def test_no_number_in_any_field_stops_an_import_or_an_export(store, number):
    extras = {"_tournament": 1, "_buy_in": 5, "_payouts": '[["p1", "prize", 7, 1]]', "_rake_percent": 3, "_rake_cap": 9}
    extras |= {"players": [1, 2], "hand": 1, "venue": 1, "event": 1, "year": 2026, "month": 1, "day": 1, "_key": 1}
    texts = [phh([*ALL_IN, *BOARD], **extras, winnings=[194, 0]), write_hand(record_of(CASH_OUT))]
    spoilt = [
        text[: found.start()] + number + text[found.end() :]
        for text in texts
        for found in re.finditer(r"(?<=[ \[])[0-9.]+(?=[],\n])", text)
    ]
    report = import_hands(store, [*map(Pasted, spoilt), Pasted(phh([*ALL_IN, *BOARD], hand=77))])
    assert len(report.skipped) > len(spoilt) // 2
    assert all(len(skipped.reason) < 300 for skipped in report.skipped)
    assert store.hand(report.imported).nets == (100, -100)
    for name in EXPORT_FORMATS:
        assert Export(range(1, report.imported + 1), name).write(store, io.StringIO()).exported


def test_a_straddle_moves_the_first_turn_and_a_post_does_not():
    table = {"antes": [0] * 4, "starting_stacks": [500] * 4}
    dealt = [f"d dh p{seat} ????" for seat in range(1, 5)]
    assert read(dealt, blinds_or_straddles=[5, 10, 20, 0], **table).hand.turn[:2] == (3, 20)
    assert read(dealt, blinds_or_straddles=[5, 10, 0, -10], **table).hand.turn[:2] == (2, 10)


@pytest.mark.parametrize(
    "actions, changes, cause",
    [
        (DEALT, {"variant": '"FB"'}, "badugi"),
        (DEALT, {"variant": '"XX"'}, "'XX' is not known"),
        (DEALT, {"min_bet": None}, "min_bet is missing"),
        (DEALT, {"antes": [0]}, "antes has 1 items for 2 players"),
        (DEALT, {"starting_stacks": '["a", 1]'}, "starting_stacks must hold numbers"),
        (DEALT, {"starting_stacks": "[nan, 1]"}, "starting_stacks must hold numbers"),
        (DEALT, {"starting_stacks": "[1e999999999, 1]"}, "more than 13 digits"),
        (DEALT, {"starting_stacks": [0, 5]}, "above zero"),
        (DEALT, {"_format": 99}, "newer version"),
        ([*DEALT, "p9 f"], {}, "action 3 'p9 f': 'p9' is not one of the players"),
        ([*DEALT, "p2 cbr lots"], {}, "'lots' is not an amount"),
        ([*DEALT, "p2 dances"], {}, "this is no action"),
        ([*DEALT, "d db 2c3c4c"], {}, "p2 may fold, call 5 or make it 20 to 200"),
        ([*DEALT, "p2 f", "p1 cc"], {}, "the hand is over"),
        ([*ALL_IN, "p1 sm QsQh"], {}, "p1 was dealt AsAh, not QsQh"),
        (["d dh p1 As", "d dh p2 KsKh", "p2 f"], {}, "is 2 cards, not 1"),
        (["d dh p1 As", "d dh p1 AhAd"], {}, "is 2 cards, not 3"),
        ([*ALL_IN, "d db 2c7d"], {}, "the flop is 3 cards, not 2"),
        (DEALT, {"_bomb_pot": "true"}, "antes and no blinds"),
        (DEALT, {"_boards": 3}, "_boards must be 1 or 2"),
        (DEALT, {"_boards": 2, "_runs": 2}, "a double board is not run twice"),
        ([*DEALT, *CHECKED_DOWN, "d db 4d"], {"_runs": 2}, "cannot be run twice"),
        ([*DEALT, "p2 sp KsKh"], {}, "not split in Hold’em"),
    ],
)
def test_bad_input_names_its_cause(actions, changes, cause):
    assert cause in str(read(actions, **changes))


def test_broken_toml_in_one_hand_spoils_no_other_and_names_its_line():
    good, bad, also_good = read_hands(f"[1]\n{phh(DEALT)}\n[2]\nvariant = \n\n[1]\n{phh(DEALT, hand=77)}")
    assert (good.id, also_good.id) == ("1", "77")
    assert "hand 2" in str(bad)
    assert "line 10" in str(bad)


def test_a_mutated_file_gives_hands_or_errors_and_never_crashes():
    rng = random.Random(5)
    hands = [hand for text in CASE_FILES for hand in text.split("\n\n")[1:]]
    junk = ["", "0", "-1", "1.5", "inf", "true", "[]", '"', "??", "p1", "sm", "sp", "f", "cc", "\n", "9" * 30, "[", "é"]
    outcomes = set()
    for _ in range(2500):
        words = rng.choice(hands).replace('"', ' " ').replace(",", " ,").replace("[", "[ ").split(" ")
        words[rng.randrange(len(words))] = rng.choice([*junk, rng.choice(words)])
        text = " ".join(words).replace(' " ', '"')
        outcomes |= {isinstance(result, RundownError) for result in read_hands(text)}
    assert outcomes == {True, False}
