import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rundown_desktop.cli.commands import run_command
from rundown_desktop.screens.review.hands import replayer
from rundown_desktop.shell.selftest import run_selftest
from rundown_engine.games import GAMES, Limit
from rundown_engine.table.config import listed_table

CASES = str(Path(__file__).parents[1] / "cases" / "rules.phhs")
RUNDOWN = [sys.executable, "-m", "rundown_desktop"]
SHORT_SELFTEST = """
import sys
from rundown_desktop.cli.commands import run_command
from rundown_desktop.shell import selftest

selftest.GAMES = {name: selftest.GAMES[name] for name in ("omaha8", "omaha3b")}
sys.exit(run_command(["selftest"]))
"""


def test_replay_json_has_a_line_for_each_good_hand_and_stores_nothing(capsys, data_folder):
    assert run_command(["replay", "--json", CASES]) == 2
    out, err = capsys.readouterr()
    hands = [json.loads(line) for line in out.splitlines()]
    assert [hand["id"] for hand in hands] == [str(number) for number in range(1, 30)]
    assert hands[0]["next"].items() >= {"player": "p3", "call": 10, "min_to": 20, "max_to": 35}.items()
    assert (hands[9]["next"]["min_to"], hands[9]["finished"]) == (None, False)
    raked = hands[25]
    assert (raked["game"], raked["limit"], raked["finished"], raked["rake"], raked["next"]) == (
        "omaha",
        "pot",
        True,
        1,
        None,
    )
    assert raked["players"][1] == {"name": "p2", "net": 29}
    assert [(award["pot"], award["half"], award["player"], award["amount"]) for award in hands[27]["awards"]] == [
        (0, "holdem", "p2", 6),
        (0, "omaha", "p3", 5),
    ]
    assert len(err.splitlines()) == 5
    assert err.splitlines()[0].endswith(
        "hand 30: action 5 'p3 cbr 36': that bet is too large in pot-limit; p3 may fold, call 10 or make it 20 to 35"
    )
    assert not data_folder.exists()


def test_replay_prints_the_story_and_a_differing_record(capsys, tmp_path):
    path = tmp_path / "hand.phh"
    path.write_text(
        'variant = "NT"\nantes = [0, 0]\nblinds_or_straddles = [0.05, 0.1]\nmin_bet = 0.1\nstarting_stacks = [9, 9]\n'
        'actions = ["d dh p1 ????", "d dh p2 ????", "p2 f"]\nplayers = ["A\\u001b[31m", "B"]\n'
        "finishing_stacks = [9.04, 8.95]\n"
    )
    assert run_command(["replay", str(path)]) == 0
    out = capsys.readouterr().out
    assert "B folds" in out
    assert "+0.04  (by the rules +0.05)" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["replay", "missing.phh"], "missing.phh: cannot be read"),
        (["replay"], "FILES"),
        (["play", "--game", "razz"], "razz"),
        (["play", "--game", "omaha6", "--seats", "8"], "2 to 7"),
        (["dance"], "dance"),
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, arguments, cause):
    assert run_command(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err


def test_play_opens_the_table_that_was_asked_for(monkeypatch):
    opened = []
    monkeypatch.setattr("rundown_desktop.shell.app.run", lambda *arguments: opened.append(arguments))
    assert run_command(["play", "--game", "holdem", "--seats", "9", "--seed", "4"]) == 0
    assert opened == [(listed_table("holdem", Limit.NO, chairs=9), 4, ())]


def test_g6_a_seed_repeats_the_game(app):
    played = []
    for _ in range(2):
        app.window.play.host.play(listed_table(), seed=11)
        app.until(lambda: app.table and not app.director.table.human.leaving)
        app.wait_for()
        played.append(app.director.table.record().hand)
    assert played[0] == played[1]


def test_replay_never_imports_qt():
    imports = subprocess.run(
        [*RUNDOWN[:1], "-X", "importtime", *RUNDOWN[1:], "replay", CASES], capture_output=True
    ).stderr
    assert b"rundown_engine" in imports
    assert b"PySide6" not in imports


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*RUNDOWN, "replay", CASES], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_data_folder_that_cannot_be_made_is_one_plain_line(data_folder):
    data_folder.touch()
    ended = subprocess.run(
        RUNDOWN, capture_output=True, text=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, timeout=60
    )
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert f"cannot write to {data_folder}" in ended.stderr


def test_selftest_passes_and_leaves_the_players_data_alone(data_folder):
    """With two of the games. The build of an installer runs all of it."""
    ended = subprocess.run([sys.executable, "-c", SHORT_SELFTEST], capture_output=True, text=True, timeout=300)
    assert (ended.returncode, ended.stdout.count("Played")) == (0, 2), ended.stdout + ended.stderr
    assert not data_folder.exists()


def test_selftest_fails_when_a_replay_is_wrong(qtbot, monkeypatch):
    steps, said = replayer.replay_steps, []
    monkeypatch.setattr("rundown_desktop.shell.selftest.GAMES", {"omaha": GAMES["omaha"]})
    monkeypatch.setattr(replayer, "replay_steps", lambda *args, **options: steps(*args, **options)[:-1])
    assert run_selftest(said.append) == 1
    assert "replays differently" in said[-1]
