"""Which tables the strategy was trained for, and what an answer for any other is borrowed from."""

from typing import NamedTuple

from rundown_bots.strategy.trained import table_name
from rundown_engine.games import GAMES
from rundown_engine.hand_setup import Setup
from rundown_engine.naming import listed

MOST_TRAINED_SEATS = 9
TRAINED_STACKS = (6, 300)
"""In big blinds."""
LARGEST_TRAINED_ANTE = 0.5
"""In big blinds."""


class Borrowed(NamedTuple):
    """The nearest table that the strategy was trained for. A field is None where that is the one asked about."""

    game: str | None = None
    seats: int | None = None
    stack: float | None = None
    ante: float | None = None

    @property
    def sentence(self) -> str:
        parts = [
            self.game and GAMES[self.game].label,
            self.seats and f"{self.seats} seats",
            self.stack and f"stacks of {self.stack:g} big blinds",
            self.ante and f"an ante of {self.ante:g} big blinds",
        ]
        trained = listed([part for part in parts if part])
        return f"Borrowed: this strategy was trained for {trained}, so at this table it is a guess."


def borrowed_for(setup: Setup) -> Borrowed | None:
    """For a table with one board and equal stacks. None where the strategy was trained for it."""
    game, stack = table_name(setup.game), setup.stacks[0] / setup.big_blind
    nearest_stack = min(max(stack, TRAINED_STACKS[0]), TRAINED_STACKS[1])
    borrowed = Borrowed(
        game if game != setup.game.name else None,
        MOST_TRAINED_SEATS if len(setup.stacks) > MOST_TRAINED_SEATS else None,
        nearest_stack if nearest_stack != stack else None,
        LARGEST_TRAINED_ANTE if max(setup.antes, default=0) > LARGEST_TRAINED_ANTE * setup.big_blind else None,
    )
    return borrowed if any(borrowed) else None
