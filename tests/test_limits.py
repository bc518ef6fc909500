"""Input past a limit, or that describes nothing, is refused at once and by name."""

from pathlib import Path

import pytest

from rundown_bots.arena.blocks import Terms
from rundown_bots.arena.match import play_match
from rundown_bots.coach.review import review
from rundown_bots.odds.breakdown import breakdown
from rundown_bots.odds.range_text import read_range
from rundown_bots.odds.starting_kinds import starting_kinds
from rundown_bots.play.bot import Bot
from rundown_bots.strategy.preflop import PreflopSpot, table_setup
from rundown_desktop.cli.commands import run_command
from rundown_engine.errors import RundownError
from rundown_engine.games import GAMES
from rundown_engine.history.formats.phh import read_hand
from rundown_engine.notation import deal
from rundown_engine.view import view_of

OMAHA, TWO_NITS = GAMES["omaha"], ("nit", "nit")
HAND = Path(__file__).parents[1] / "docs" / "examples" / "side-pot.phh"


def holdem_aces():
    return read_range(GAMES["holdem"], "AA")


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        (f"arena nit nit --hands {10**15}", "10,000,000"),
        ("arena nit nit --hands 0", "from 1"),
        (f"arena nit nit --stack {10**12}", "100,000"),
        (f"arena nit nit --threads {10**15}", "1024"),
        (f"split AsKsQdJd2c3c --trials {10**15}", "100000000"),
        (f"ranges --stack {10**12}", "10,000"),
        ("ranges --ante nan", "a quarter"),
        (f"ranges --seats {10**15}", "2 to 10"),
        (f"play --seats {10**15}", "2 to 10"),
        ("stats --min-pot nan", "big blinds"),
    ],
)
def test_a_command_names_the_limit(command, limit, capsys):
    assert run_command(command.split()) == 2
    assert limit in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: play_match(Terms(TWO_NITS), 10**15), "10,000,000"),
        (lambda: play_match(Terms(TWO_NITS), 2, processes=-1), "1 to 1,024"),
        (lambda: play_match(Terms(TWO_NITS, limit="none"), 2), "not a limit"),
        (lambda: Terms(TWO_NITS, stack=10**12), "100,000"),
        (lambda: Terms(TWO_NITS, bomb_ante=10**12), "100,000"),
        (lambda: deal("omaha", [10**400] * 2), "a stack"),
        (lambda: deal("omaha", [100.5, 100]), "whole number"),
        (lambda: deal("omaha", [100] * 2, limit="none"), "pot, no, fixed"),
        (lambda: deal("omaha", [100] * 3, straddle="cutoff"), "utg, button"),
        (lambda: deal("holdem", [100] * 2, holes="AsAh KsKh QsQh"), "cards for 3"),
        (lambda: deal("omaha", [100] * 2).play("9" * 5000), "20 digits"),
        (lambda: view_of(deal("omaha", [100] * 2), 2), "0 to 1"),
        (lambda: view_of(deal("omaha", [100] * 2), -1), "0 to 1"),
        (lambda: Bot("master").act(view_of(deal("omaha", [100] * 2), 1)), "not known"),
        (lambda: review(read_hand(HAND.read_text(encoding="utf-8")), 3), "0 to 2"),
        (lambda: breakdown(OMAHA, holdem_aces()), "4 cards"),
        (lambda: starting_kinds(OMAHA, holdem_aces().holes), "4 cards"),
        (lambda: PreflopSpot.start(table_setup(OMAHA, 6, 100)).chart(holdem_aces().holes), "4 cards"),
    ],
)
def test_a_call_names_the_cause(call, cause):
    with pytest.raises(RundownError, match=cause):
        call()


def test_any_whole_number_is_a_seed():
    view = view_of(deal("omaha", [1000] * 2, holes="???????? AsAhKsKh"), 1)
    assert [Bot("master", seed).act(view) for seed in (-1, 10**50)] == [30, 30]
