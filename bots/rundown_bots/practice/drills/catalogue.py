"""The dealt drills, in the order in which Learn lists them."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rundown_bots.practice.drills import arranging, equity, facing, opening, outs, pot_raise, showdown, splitting
from rundown_bots.practice.drills.problem import Problem
from rundown_engine.games import ONE_BOARD_GAMES, Game


class Drill(NamedTuple):
    name: str
    """Scores are kept under it."""
    title: str
    summary: str
    deal: Callable[[Game, random.Random], Problem]
    games: tuple[str, ...] = tuple(ONE_BOARD_GAMES)


DRILLS = {
    drill.name: drill
    for drill in (
        Drill("showdown", "Who wins?", "Showdowns full of two-and-three traps.", showdown.deal),
        Drill("pot-raise", "Raise the pot", "Work out the largest raise in your head.", pot_raise.deal, ("omaha",)),
        Drill("outs", "Count the outs", "Wraps, flush draws and false outs.", outs.deal),
        Drill("equity", "Guess the equity", "Hand against hand, up to the turn.", equity.deal),
        Drill("opening", "Open or fold", "Which hands to raise first in, by seat.", opening.deal),
        Drill("splitting", "Split six cards", "Find the best two hands in SOHE.", splitting.deal, ("sohe",)),
        Drill("facing-open", "Facing an open", "Fold, call or 3-bet, from every seat.", partial(facing.deal, 1)),
        Drill("facing-3-bet", "Facing a 3-bet", "Which opens go on, and which 4-bet.", partial(facing.deal, 2)),
        Drill("facing-4-bet", "Facing a 4-bet", "Fold, see a flop or move in.", partial(facing.deal, 3)),
        Drill("arranging", "Arrange twelve cards", "Three hands for three boards.", arranging.deal, ("omaha3b",)),
    )
}
