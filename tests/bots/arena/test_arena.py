import json
from dataclasses import replace

import pytest

from rundown_bots.arena.blocks import Terms
from rundown_bots.arena.match import play_match
from rundown_bots.play.bot import Bot
from rundown_desktop.cli.commands import run_command
from rundown_desktop.cli.stored import open_store
from rundown_engine.cards import DECK
from rundown_engine.dealer import dealt_on, randomness, shuffled
from rundown_engine.games import ONE_BOARD_GAMES
from rundown_engine.hand import Hand
from rundown_engine.progress import Cancelled, Progress
from rundown_engine.view import action_for, view_of

CALLER = "def act(view):\n    return 'call'\n"
DITHERER = """
import random
def act(view):
    return random.choice(["call", "fold" if view.to_call else view.min_to or "call"])
"""


@pytest.fixture
def bot(tmp_path):
    def write(source, name="mine.py"):
        (tmp_path / name).write_text(source)
        return str(tmp_path / name)

    return write


def untimed(result):
    return [replace(score, ms_per_decision=0) for score in result.bots]


def test_classic_has_the_first_releases_signature(bot):
    """The figure is that of `expert` in 0.1.0."""
    result = play_match(Terms(("classic", bot(CALLER), "classic"), seed=1), 45)
    assert [round(score.bb_per_100) for score in result.bots] == [1198, -1819, 621]


def test_less_luck_narrows_the_interval_and_keeps_the_sum(bot):
    bettor = bot("def act(view):\n    return view.min_to if view.seat and view.min_to else 'call'\n", "bettor.py")
    terms = Terms((bot(CALLER), bettor))
    plain, adjusted = (play_match(replace(terms, less_luck=flag), 120).bots for flag in (False, True))
    assert adjusted[0].ci95 < plain[0].ci95
    assert sum(score.bb_per_100 for score in adjusted) == pytest.approx(0, abs=1e-6)


def test_duplicate_deals_cancel_the_cards(bot):
    result = play_match(Terms((bot(CALLER),) * 3, "omaha8"), 20)
    assert result.hands == 21
    assert {(score.bb_per_100, score.ci95, score.pfr) for score in result.bots} == {(0, 0, 0)}


def test_a_bot_against_itself_straddles_zero_19_times_in_20(bot):
    scores = [play_match(Terms((bot(DITHERER),) * 2, "holdem", seed=seed), 60).bots[0] for seed in range(150)]
    assert 0.90 <= sum(abs(score.bb_per_100) <= score.ci95 for score in scores) / len(scores) <= 0.99


def test_all_ins_are_settled_at_their_equity(bot):
    shover = bot("def act(view):\n    return view.max_to or 'call'\n")
    aces = bot("def act(view):\n    return 'call' if str(view.hole[0])[0] == 'A' else 'fold'\n", "aces.py")
    kept = []
    result = play_match(Terms((aces, shover), "holdem", seed=1), 60, on_hand=lambda *played: kept.append(played))
    as_dealt = 10 * sum(hand.nets[played.bots.index(0)] for hand, played in kept) / len(kept)
    assert any(hand.board for hand, _ in kept)
    assert result.bots[0].bb_per_100 != pytest.approx(as_dealt)
    assert sum(score.bb_per_100 for score in result.bots) == pytest.approx(0, abs=1e-6)


def test_a_seed_repeats_on_any_number_of_cores(bot):
    terms = Terms((bot(DITHERER), bot(CALLER, "caller.py")), "holdem", seed=5)
    one, two = (untimed(play_match(terms, 400, processes=count)) for count in (1, 2))
    assert one == two != untimed(play_match(replace(terms, seed=6), 400, processes=1))


@pytest.mark.parametrize(
    "game", [game for game in ONE_BOARD_GAMES.values() if not game.is_arranged], ids=lambda game: game.name
)
def test_changing_hidden_cards_changes_no_decision(game):
    setup = Terms(("expert",) * 3, game.name).setup
    deck = shuffled(randomness(1, game.name))
    seen = {*deck[: game.hole_size], *deck[3 * game.hole_size :][:5]}
    spare = iter(card for card in DECK if card not in seen)
    decks, lines = (deck, tuple(card if card in seen else next(spare) for card in deck)), []
    for cards in decks:
        hand = dealt_on(Hand.start(setup), cards)
        while hand.turn:
            seat = hand.turn.seat
            answer = Bot("expert:maniac", len(hand.log)).act(view_of(hand, seat)) if seat == 0 else "call"
            hand = dealt_on(hand.apply(action_for(seat, answer)), cards)
        lines.append([action for action in hand.actions[3:] if type(action).__name__ in ("Fold", "Call", "Raise")])
    assert lines[0] == lines[1]


def test_json_holds_nothing_that_a_bot_prints(bot, capsys):
    source = "import numpy\nprint('hello')\ndef act(view):\n    print(view.pot)\n"
    source += "    return numpy.int64(view.min_to) if view.min_to and not view.to_call else 'call'\n"
    path = bot(source + "def split(view):\n    return view.hole[2:4]\n")
    assert run_command(["arena", path, "nit", "--game", "sohe", "--hands", "4", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["hands"] == 4
    assert [score["name"] for score in result["bots"]] == [path, "nit"]
    assert set(result["bots"][0]) == {"name", "bb_per_100", "ci95", "vpip", "pfr", "ms_per_decision"}


def test_saved_hands_replay_and_leave_the_bankroll(bot, data_folder):
    with open_store() as store:
        bankroll = store.bankroll()
    assert run_command(["arena", bot(DITHERER), "nit", "nit", "--hands", "6", "--save"]) == 0
    with open_store() as store:
        record = store.hand(6)
        assert (store.hand_count(), store.bankroll()) == (6, bankroll)
    assert len(record.habits) == 3
    assert (record.names[record.hero], sorted(record.names)) == ("mine", ["mine", "nit 2", "nit 3"])


@pytest.mark.parametrize(
    "source, words",
    [
        ("def act(view):\n    return 1 / 0\n", ["in hand 1", "before the flop", "ZeroDivisionError", "line 2"]),
        ("def act(view):\n    return 11\n", ["answered 11 in hand", "too small"]),
        ("def act(view):\n    return 20.5\n", ["answered 20.5", "whole number"]),
        ("def act(view):\n    raise SystemExit\n", ["SystemExit"]),
        ("def act(view:\n", ["cannot be loaded", "SyntaxError"]),
        ("", ["has no function act"]),
    ],
)
def test_a_faulty_bot_stops_the_match_with_its_file_and_the_spot(bot, capsys, source, words):
    path = bot(source)
    assert run_command(["arena", path, path, "--hands", "4"]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert all(word in message for word in [path, *words])


@pytest.mark.parametrize(
    "arguments, cause",
    [(["expert"], "2 to 10 players"), (["nit", "gone.py"], "no such file"), (["nit", "wizard"], "not a bot")],
)
def test_a_match_that_cannot_be_played_says_why(capsys, arguments, cause):
    assert run_command(["arena", *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_a_match_reports_its_progress_and_can_be_cancelled(bot):
    seen = []

    def stop_at_half(progress):
        seen.append(progress.status)
        if progress.fraction >= 0.5:
            progress.cancel()

    with pytest.raises(Cancelled):
        play_match(Terms((bot(CALLER), bot(CALLER))), 8, progress=Progress(stop_at_half))
    assert seen == ["2 of 8 hands", "4 of 8 hands"]
