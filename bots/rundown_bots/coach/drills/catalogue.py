"""The dealt drills, in the order in which the Train screen lists them."""

import random
from collections.abc import Callable
from typing import NamedTuple

from rundown_bots.coach.drills import equity, opening, outs, pot_raise, showdown, splitting
from rundown_bots.coach.drills.problem import Problem
from rundown_engine.games import GAMES, Game


class Drill(NamedTuple):
    name: str
    """Scores are kept under it."""
    title: str
    summary: str
    deal: Callable[[Game, random.Random], Problem]
    games: tuple[str, ...] = tuple(GAMES)


DRILLS = {
    drill.name: drill
    for drill in (
        Drill("showdown", "Who wins?", "Read showdowns full of two-and-three traps and lows.", showdown.deal),
        Drill("pot-raise", "Raise the pot", "Work out the largest raise in your head.", pot_raise.deal, ("omaha",)),
        Drill("outs", "Count the outs", "Wraps, flush draws, and the cards that only seem to help.", outs.deal),
        Drill("equity", "Guess the equity", "Hand against hand, from before the flop to the turn.", equity.deal),
        Drill("opening", "Open or fold", "Learn which hands to raise first in, seat by seat.", opening.deal),
        Drill("splitting", "Split six cards", "Find the best two hands in SOHE.", splitting.deal, ("sohe",)),
    )
}
