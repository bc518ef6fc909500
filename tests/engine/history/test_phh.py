import json
import random
import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from rundown_engine.errors import RundownError
from rundown_engine.history.formats.phh import read_hand, read_hands, write_hand

TESTS = Path(__file__).parents[2]
CASES_TEXT = (TESTS / "cases" / "rules.phhs").read_text(encoding="utf-8")
CASES = list(zip(tomllib.loads(CASES_TEXT).values(), read_hands(CASES_TEXT), strict=True))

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
    hands = CASES_TEXT.split("\n\n")[1:]
    junk = ["", "0", "-1", "1.5", "inf", "true", "[]", '"', "??", "p1", "sm", "sp", "f", "cc", "\n", "9" * 30, "[", "é"]
    outcomes = set()
    for _ in range(2500):
        words = rng.choice(hands).replace('"', ' " ').replace(",", " ,").replace("[", "[ ").split(" ")
        words[rng.randrange(len(words))] = rng.choice([*junk, rng.choice(words)])
        text = " ".join(words).replace(' " ', '"')
        outcomes |= {isinstance(result, RundownError) for result in read_hands(text)}
    assert outcomes == {True, False}
