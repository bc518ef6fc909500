import json
import subprocess
import sys

import pytest

from rundown_desktop.cli.commands import run_command

RIVER = ["--board", "Kh9h4c2s7d", "--pot", "100", "--stack", "400"]


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        assert run_command([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_solve_takes_more_ranges_with_their_own_stacks_and_sizes(printed):
    ranges = ["KK,65", "99,44", "AK,QQ"]
    found = printed("solve", *ranges, "--game", "holdem", *RIVER, "--stack", "300,40,200", "--sizes", "1=all-in")
    assert sum(found["values"]) == pytest.approx(100)
    assert (found["within"], found["left_out"], found["checked"]) == ("", [], None)
    assert [node["actions"] for node in found["nodes"][:2]] == [["check", 50, 100], ["check", 40]]


def test_solve_with_buckets_is_checked_outside_them(printed):
    found = printed("solve", "*", "*", *RIVER, "--board", "Kh9h4c2s", "--buckets", "--holdings", "100", "--seed", "1")
    assert found["checked"]["exploitability"] > found["exploitability"]


def test_solve_gives_this_streets_decisions(printed):
    found = printed("solve", "KK,65", "99,44", "--game", "holdem", *RIVER, "--full")
    root = found["nodes"][0]
    assert (root["line"], root["player"], root["actions"]) == ([], 0, ["check", 50, 100])
    assert ([50], 1, ["fold", "call", 250]) in [
        (node["line"], node["player"], node["actions"]) for node in found["nodes"]
    ]
    assert [len(each) for each in found["holdings"]] == [19, 6]
    assert [len(row) for row in root["strategy"]] == [19] * 3
    assert (sum(found["values"]), sum(root["frequencies"])) == pytest.approx((100, 1), abs=1e-3)
    assert (found["exploitability"] <= 0.005, found["within"]) == (True, "")


def test_a_large_range_is_sampled_and_a_seed_repeats(printed):
    first, again, other = (
        printed("solve", "30%", "*", *RIVER, "--full", "--until", "3", "--seed", seed, "--threads", threads)
        | {"seconds": 0}
        for seed, threads in (("-1", "1"), ("-1", "2"), ("2", "1"))
    )
    assert first == again
    assert first["holdings"] != other["holdings"]
    assert first["within"] == "a sample of 1,000 and 1,000 holdings"


def test_sohe_holdings_show_their_split(printed):
    found = printed("solve", "AsKs/QdJdTh9s", "*", "--game", "sohe", *RIVER, "--full", "--holdings", "20")
    assert [each["cards"] for each in found["holdings"][0]] == ["AsKs/QdJdTh9s"]


def test_fixed_limit_has_one_size_and_a_cap(printed):
    found = printed("solve", "KK,65", "99", "--game", "holdem", "--limit", "fixed", *RIVER, "--bets", "20")
    assert max(found["nodes"], key=lambda node: len(node["line"]))["line"] == ["check", 20, 40, 60, 80]


@pytest.mark.parametrize(
    ("options", "borrowed", "words"),
    [
        ("--seats 9 --stack 300 --ante 0.5", None, None),
        ("--seats 10", {"seats": 9}, "9 seats"),
        ("--stack 1000", {"stack": 300}, "stacks of 300 big blinds"),
        ("--stack 3 --ante 0.7", {"stack": 6, "ante": 0.5}, "stacks of 6 big blinds and an ante of 0.5"),
        ("--game omaha6", {"game": "omaha5"}, "5-Card Omaha"),
        ("--game omaha5-8", {"game": "omaha8"}, "Omaha Hi/Lo"),
    ],
)
def test_ranges_names_the_table_that_it_borrows_from(printed, capsys, options, borrowed, words):
    command = ["ranges", "--hand", "AsAhKsK", *options.split()]
    assert printed(*command)["borrowed"] == borrowed
    run_command(command)
    text = capsys.readouterr().out
    assert f"Borrowed: this strategy was trained for {words}" in text if borrowed else "Borrowed" not in text


def test_a_limp_has_a_value_only_where_the_strategy_limps(printed):
    first_in = printed("ranges", "--hand", "AAKK")
    assert {each["values"]["call"] for each in (first_in, *first_in["kinds"])} == {None}
    assert printed("ranges", "--hand", "AAKK", "--line", "fold fold fold fold")["values"]["call"] > 0


def test_ranges_adds_up(printed):
    found = printed("ranges", "--line", "fold fold raise")
    assert (found["position"], found["raise_to"]) == ("BTN", 12)
    assert sum(kind["share"] for kind in found["kinds"]) == pytest.approx(1)
    for action, frequency in found["frequencies"].items():
        assert sum(kind["share"] * kind["frequencies"][action] for kind in found["kinds"]) == pytest.approx(
            frequency, abs=1e-4
        )
    assert printed("ranges", "--hand", "AsAhKsKh")["frequencies"]["raise"] > 0.95


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "*", "*", *RIVER[2:], "--board", "KhKh2c"], "same card twice"),
        (["solve", "*", "KhQQ", *RIVER], "the second range"),
        (["solve", "AsAhAdAc", "AA", *RIVER], "cannot meet"),
        (["solve", "*", "*", *RIVER, "--bets", "half"], "--bets"),
        (["solve", "*", *RIVER], "2 to 6 ranges"),
        (["solve", *"*******", *RIVER], "2 to 6 ranges"),
        (["solve", "*", "*", "*", *RIVER, "--stack", "100,200"], "one for each of the 3"),
        (["solve", "*", "*", *RIVER, "--stack", "1,000"], "commas only between"),
        (["solve", "*", "*", *RIVER, "--stack", "9" * 15], "--stack"),
        (["solve", "*", "*", *RIVER, "--holdings", "9" * 15], "a sample"),
        (["solve", "*", "*", *RIVER, "--sizes", "river:2=50"], "a player from 0 to 1"),
        (["solve", "*", "*", *RIVER, "--prizes", "20,30,50"], "first place down"),
        (["solve", "*", "*", *RIVER, "--second-board", "2d3d4d"], "same number of cards"),
        (["solve", "*", "*", *RIVER, "--until", "nan"], "--until"),
        (["ranges", "--seats", "11"], "2 to 10 players"),
        (["ranges", "--stack", "nan"], "a stack is"),
        (["ranges", "--seats", "2", "--line", "fold"], "is over"),
    ],
)
def test_bad_input_gets_one_line(arguments, message, capsys):
    assert run_command([*arguments, "--json"]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), message in printed.err) == ("", 1, True)


def test_a_command_loads_no_other():
    program = (
        "import sys; from rundown_desktop.cli.commands import run_command;"
        "run_command(['ranges', '--game', 'holdem']); print('rundown_engine.library' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("False\n")
