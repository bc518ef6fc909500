import json
import subprocess
import sys
from contextlib import closing

import pytest

from rundown_bots.odds.notation.saved_ranges import SAVED_RANGES, SavedRanges
from rundown_desktop.cli.commands import run_command
from rundown_engine.library.store import LIBRARY_FILE, Store


def answer(capsys, *arguments):
    assert run_command([*arguments, "--json"]) == 0
    out, err = capsys.readouterr()
    assert not err
    return json.loads(out)


def test_equity_json(capsys):
    exact = answer(capsys, "equity", "AsKsQdJd", "7h7c8h9c", "--exact")
    assert (exact["trials"], exact["exact"], exact["seconds"] > 0) == (1_086_008, True, True)
    assert (exact["players"][0]["equity"], exact["players"][0]["error"]) == (pytest.approx(580_965 / 1_086_008), 0)
    sampled = answer(capsys, "equity", "AsKsQdJd", "7h7c8h9c", "--trials", "2000", "--seed", "-3")
    assert (sampled["trials"], sampled["exact"]) == (2000, False)
    assert sampled["players"][0]["error"] == pytest.approx(0.0112, abs=0.0002)


def test_equity_text_shows_each_half(capsys):
    assert run_command(["equity", "As2sKdKc", "Ah2hQdJc", "--game", "omaha8", "--board", "3c4d8hKsTs"]) == 0
    heading, _, second, _ = (line.split() for line in capsys.readouterr().out.splitlines())
    assert heading == ["Hand", "Equity", "Scoop", "Split", "High", "Low", "Quartered"]
    assert second == ["Ah2hQdJc", "25.00%", "0.00%", "100.00%", "0.00%", "50.00%", "100.00%"]


def test_split_ranks_all_15(capsys):
    splits = answer(capsys, "split", "8h Ad 5h Kc 7h 8s", "--seed", "1", "--trials", "30000")["splits"]
    assert len({each["holdem"] for each in splits}) == 15
    assert (splits[0]["holdem"], splits[0]["omaha"]) == ("AdKc", "8s8h7h5h")
    assert [each["share"] for each in splits] == sorted((each["share"] for each in splits), reverse=True)


TWELVE, FLOPS = "AsAcKdKcQsQd9h8d7s6c5h3d", ("--flops", "Kh9s4s", "JdTc7h", "8c5d2c")


def test_arrange_lists_the_best_arrangements(capsys):
    listed = answer(capsys, "arrange", TWELVE, *FLOPS, "--top", "3", "--trials", "500", "--seed", "1")["arrangements"]
    assert [each["share"] for each in listed] == sorted((each["share"] for each in listed), reverse=True)
    assert len({tuple(each["hands"]) for each in listed}) == 3
    for each in listed:
        assert sorted("".join(each["hands"])) == sorted(TWELVE)
        assert each["share"] == pytest.approx(sum(each["shares"]) / 3)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["equity", "AA", "KK)"], "hand 2: at position 3, ')' is not expected"),
        (["equity", "AA", "KK", "--threads", "0"], "--threads"),
        (["equity", "AA\x1b[2J", "KK"], "position 3"),
        (["arrange", "AsKs", *FLOPS], "12 cards, not 2"),
        (["arrange", TWELVE, *FLOPS[:3], "As2c2d"], "As is used twice"),
        (["arrange", TWELVE, *FLOPS, "--opponents", "3"], "--opponents"),
        (["split", "AsKs"], "6 cards, not 2"),
        (["split", "AsAsKdQc2h3h"], "As is used twice"),
        (["split", "AsAhKdQc2h3h", "--opponents", "7"], "--opponents"),
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, arguments, cause):
    assert run_command(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err


def test_no_qt_is_imported():
    program = (
        "import sys; from rundown_desktop.cli.commands import run_command as run;"
        "run(['equity', 'AA', 'KK', '--trials', '9']); run(['split', 'AsAhKdQc2h3h', '--trials', '9']);"
        "sys.exit('PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=False).returncode == 0


def test_equity_on_two_boards(capsys):
    boards = ["--board", "2c7d9h3s4d", "--second-board", "Kd4c9s2h"]
    aces, _ = answer(capsys, "equity", "AsAh", "KsKh", "--game", "holdem", *boards)["players"]
    assert aces["win"] == pytest.approx(2 / 39)
    assert [board["share"] for board in aces["boards"]] == pytest.approx([1, 2 / 39])
    assert run_command(["equity", "AA", "KK", "--boards", "2", "--trials", "100"]) == 0
    assert "Scoop   Split  Board 1  Board 2" in capsys.readouterr().out


def test_equity_takes_kinds_of_hands_and_saved_ranges(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("RUNDOWN_DATA_DIR", str(tmp_path))
    with closing(Store(tmp_path / LIBRARY_FILE)) as store:
        store.put(SAVED_RANGES.write(SavedRanges({"Big pairs": "QQ+"})))
    arguments = ["equity", "nfd", "#big pairs:overpair+", "--game", "holdem", "--board", "Kh9s2s", "--breakdown"]
    made = answer(capsys, *arguments)["players"][1]["breakdown"]["sections"][0]
    assert [(share["name"], share["count"]) for share in made["shares"]] == [("Set", 3), ("Overpair", 6)]
    assert run_command(arguments) == 0
    assert ["Top", "set", "33.3%", "3"] in [line.split() for line in capsys.readouterr().out.splitlines()]
