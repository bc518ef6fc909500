"""A spot to solve, from ranges in the notation."""

from collections.abc import Mapping, Sequence

import numpy as np

from rundown_bots.odds.arrays import BOARD_SIZE, Floats, Ints
from rundown_bots.odds.range_text import read_range
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.sampling import thinned
from rundown_bots.solver.boards import full_boards, unseen_cards
from rundown_bots.solver.spot import WeightedHands, check_board
from rundown_engine.cards import Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game

ALWAYS_WHOLE = 1326
"""A range of no more holdings than Hold'em has is never sampled, unless a smaller sample is asked for."""
SAMPLE_SIZES = {3: 1000, 4: 600, 5: 1000}
"""By the cards on the board. The turn's is smaller because each of its holdings has a strategy on every river."""
_CANDIDATES = 30_000
_RUN_OUTS = 24


def typed_ranges(
    game: Game,
    texts: Sequence[str],
    board: Cards,
    holdings: int | None = None,
    seed: int = 0,
    saved: Mapping[str, str] | None = None,
) -> tuple[WeightedHands, WeightedHands]:
    check_board(board)
    ranges = []
    for place, (name, text) in enumerate(zip(("first", "second"), texts, strict=True)):
        try:
            whole = read_range(game, text, board, most=_CANDIDATES, seed=2 * seed + place, saved=saved)
        except InvalidInputError as error:
            raise InvalidInputError(f"the {name} range: {error}") from None
        rng = np.random.default_rng([seed % 2**64, place])
        ranges.append(sampled(game, board, WeightedHands(whole.holes, whole.weights, whole.is_sample), holdings, rng))
    return ranges[0], ranges[1]


def sampled(
    game: Game, board: Cards, whole: WeightedHands, holdings: int | None, rng: np.random.Generator
) -> WeightedHands:
    """The range itself if it is small. Else even steps through it in order of strength, so each kind gets its share."""
    if len(whole.holes) <= (holdings or ALWAYS_WHOLE):
        return whole
    order = np.argsort(_strengths(game, board, whole.holes, rng), kind="stable")
    picks, chances = thinned(whole.weights[order], holdings or SAMPLE_SIZES[len(board)], rng)
    weights = whole.weights[order[picks]] / chances
    return WeightedHands(whole.holes[order[picks]], weights / weights.max(), is_sample=True)


def _strengths(game: Game, board: Cards, holes: Ints, rng: np.random.Generator) -> Floats:
    to_come, unseen = BOARD_SIZE - len(board), rng.permutation(unseen_cards((board,)))
    run_outs = unseen[: _RUN_OUTS * to_come].reshape(_RUN_OUTS if to_come else 1, to_come)
    grid = strength_grid(game, holes, full_boards(board, run_outs)).astype(np.float32)
    by_half = grid.mean(axis=1) / (grid.max(axis=(1, 2))[:, None] + 1)
    # The second half is sorted in coarse bands, and the first within each.
    strengths: Floats = by_half[0] + np.ceil(8 * by_half[1:]).sum(axis=0)
    return strengths
