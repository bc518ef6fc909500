"""What is to be solved: the board, two ranges and the betting."""

from dataclasses import dataclass, field
from math import isfinite
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import BOARD_SIZE, DECK_SIZE, Floats, Ints, mask_of, masks_of
from rundown_bots.solver.tree import Line, Sizes
from rundown_engine.betting import open_round
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import UNKNOWN, Cards, cards_text
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import STREET_BY_BOARD_SIZE, Street
from rundown_engine.games import Game, Limit
from rundown_engine.hand_setup import Rake, Setup

MOST_HOLDINGS = 8000
MOST_CHIPS = 10**12


class WeightedHands(NamedTuple):
    holes: Ints
    """A row of cards for each holding. In SOHE the Hold'em pair comes first."""
    weights: Floats
    is_sample: bool = False


@dataclass(frozen=True, eq=False)
class Spot:
    start: BettingState
    """The opening of a street with two live players."""
    boards: tuple[Cards, ...]
    ranges: tuple[WeightedHands, WeightedHands]
    """The first acts first."""
    sizes: Sizes = field(default_factory=Sizes)
    later_sizes: Sizes | None = None
    """For the streets to come, where they differ."""
    line: Line = ()
    """Actions that the tree must have, whatever the sizes."""

    def __post_init__(self) -> None:
        seen = [card for board in self.boards for card in board]
        check_board(self.boards[0])
        if len(self.boards) > 1 and len(self.boards[0]) < BOARD_SIZE:
            raise InvalidInputError("two boards can be solved only on the river")
        for sizes in (self.sizes, self.later_sizes or self.sizes):
            if not all(isfinite(size) and size > 0 for size in (*sizes.bets, *sizes.raises)):
                raise InvalidInputError("every size must be above 0% of the pot")
        for name, (holes, weights, _) in zip(("first", "second"), self.ranges, strict=True):
            if holes.ndim != 2 or holes.shape != (len(weights), self.game.hole_size) or (holes >= DECK_SIZE).any():
                raise InvalidInputError(
                    f"the {name} range needs {self.game.hole_size} cards and a weight for each holding"
                )
            if not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any()):
                raise InvalidInputError(f"the {name} range has no holding that is possible on this board")
            if len(holes) > MOST_HOLDINGS:
                raise InvalidInputError(
                    f"the {name} range has {len(holes):,} holdings, and at most {MOST_HOLDINGS:,} can be solved"
                )
            if (masks_of(holes) & np.uint64(mask_of(seen))).any():
                raise InvalidInputError(f"the {name} range has a holding with a card of the board")

    @property
    def game(self) -> Game:
        return self.start.setup.game


def check_board(board: Cards) -> None:
    if not 3 <= len(board) <= BOARD_SIZE:
        raise InvalidInputError(f"a board to solve has 3, 4 or 5 cards, not {len(board)}")
    if UNKNOWN in board or len(set(board)) < len(board):
        raise InvalidInputError(f"the board {cards_text(board)} has an unknown card, or the same card twice")


def opening(
    game: Game, limit: Limit, board: Cards, pot: int, stack: int, *, big_blind: int = 1, rake: Rake | None = None
) -> BettingState:
    """Two players at a street's start, each with `stack` behind. `big_blind` sets the smallest or the fixed bet."""
    check_board(board)
    if not (0 < pot <= MOST_CHIPS and 0 <= stack <= MOST_CHIPS):
        raise InvalidInputError(f"the pot is 1 to {MOST_CHIPS:,} chips, and the stack 0 to as many")
    setup = Setup(game, limit, (stack + pot,) * 2, (), (), big_blind, 2 * big_blind, rake=rake)
    street: Street = STREET_BY_BOARD_SIZE[len(board)]
    return BettingState(setup, street, open_round(setup, street, (stack, stack), (0, 0), (True, True), pot), (0, 0), 0)
