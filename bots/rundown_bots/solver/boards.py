"""The cards of a solve: for each street, its boards and how the hands on them compare."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import BOARD_SIZE, CARD_BITS, DECK_SIZE, Bools, Floats, Ints, mask_of, masks_of
from rundown_bots.odds.ranking.comparisons import NEVER_BEATEN, NEVER_WINS, Comparison, comparisons
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_engine.cards import Cards
from rundown_engine.games import Game

SPARE_SUMS = 2 + 2**6
"""loops.c keeps this many sums of its own before those of the card sets: two, and one for each set of six cards."""


@dataclass
class Hands:
    """One player's hands on one street. loops.c says what each array holds."""

    count: int
    alive: Floats | None = None
    into: Floats | None = None
    against: Floats | None = None
    holes: Ints | None = None
    own_ranks: Ints | None = None
    """By board, comparison and hand."""
    other_ranks: Ints | None = None


@dataclass
class Boards:
    hands: tuple[Hands, Hands]
    chances: Floats
    first_boards: Ints
    comparison_shares: tuple[float, ...] = ()


class CardSets(NamedTuple):
    numbers: tuple[Ints, Ints]
    """By player and holding, its sets of an odd number of cards and then its even ones. 0 fills the rest."""
    odd_counts: tuple[int, int]
    total: int


def exact_boards(game: Game, boards: tuple[Cards, ...], holes: tuple[Ints, Ints], streets: int) -> list[Boards]:
    """Every card that can come, with a strategy of its own for every holding. Two boards must be complete."""
    unseen = unseen_cards(boards)
    run_outs = np.zeros((1, 0), dtype=np.uint8)
    levels = []
    for depth in range(streets):
        alive = [masks_of(run_outs)[:, None] & masks_of(each) == 0 for each in holes]
        first, second = (
            Hands(len(each), flags.astype(np.float32), holes=each) for each, flags in zip(holes, alive, strict=True)
        )
        cards_left = len(unseen) - depth + 1 - 2 * game.hole_size
        chances = np.full(len(run_outs), 1 / cards_left if depth else 1, dtype=np.float32)
        level = Boards((first, second), chances, np.arange(len(run_outs) + 1) * (len(unseen) - depth))
        levels.append(level)
        if len(boards[0]) + depth == BOARD_SIZE:
            for hands, each, flags in zip(level.hands, holes, alive, strict=True):
                compared = ranks_on(game, boards, run_outs, each, flags)
                level.comparison_shares = tuple(comparison.share for comparison in compared)
                hands.own_ranks = np.stack([comparison.own for comparison in compared], axis=1)
                hands.other_ranks = np.stack([comparison.other for comparison in compared], axis=1)
        elif depth + 1 < streets:
            longer = np.column_stack([np.repeat(run_outs, len(unseen), axis=0), np.tile(unseen, len(run_outs))])
            run_outs = longer[(longer[:, :-1] != longer[:, -1:]).all(axis=1)]
    return levels


def unseen_cards(boards: tuple[Cards, ...]) -> Ints:
    seen = mask_of(card for board in boards for card in board)
    return np.array([card for card in range(DECK_SIZE) if not seen >> card & 1], dtype=np.uint8)


def full_boards(board: Cards, run_outs: Ints) -> Ints:
    return np.column_stack([np.tile(np.array(board, dtype=np.uint8), (len(run_outs), 1)), run_outs])


def ranks_on(game: Game, boards: tuple[Cards, ...], run_outs: Ints, holes: Ints, alive: Bools) -> list[Comparison]:
    """With ranks by run-out and holding."""
    grids = [strength_grid(game, holes, full_boards(board, run_outs)) for board in boards]
    return [each for grid in grids for each in living(comparisons(game, grid, 1 / len(boards)), alive)]


def living(compared: list[Comparison], alive: Bools) -> list[Comparison]:
    """A holding that has a card of the run-out neither wins nor is beaten."""
    return [
        Comparison(share, np.where(alive, own, np.int16(NEVER_WINS)), np.where(alive, other, np.int16(NEVER_BEATEN)))
        for share, own, other in compared
    ]


def compatible(holes: Ints, others: Ints) -> Bools:
    """By holding of each, whether they share no card."""
    flags: Bools = masks_of(holes)[:, None] & masks_of(others) == 0
    return flags


def card_sets(holes: tuple[Ints, Ints]) -> CardSets:
    """Numbers for the sets of cards that both players can hold. No other set can make two holdings clash."""
    size = holes[0].shape[1]
    subsets = [places for count in range(1, size + 1) for places in combinations(range(size), count)]
    chosen = np.array([[place in places for places in subsets] for place in range(size)], dtype=np.uint64)
    masks = [CARD_BITS[each] @ chosen for each in holes]
    _, numbers = np.unique(np.concatenate(masks), return_inverse=True)
    by_player = np.split(numbers.reshape(-1, len(subsets)), [len(holes[0])])
    shared = np.logical_and(*[np.bincount(each.ravel(), minlength=numbers.max() + 1) for each in by_player])
    renumbered = np.where(shared, shared.cumsum() + SPARE_SUMS - 1, 0).astype(np.int32)
    is_odd = np.array([len(places) % 2 for places in subsets], dtype=bool)
    parts = [[_without_gaps(renumbered[each[:, wanted]]) for wanted in (is_odd, ~is_odd)] for each in by_player]
    first, second = (np.ascontiguousarray(np.hstack(each)) for each in parts)
    return CardSets((first, second), (parts[0][0].shape[1], parts[1][0].shape[1]), SPARE_SUMS + int(shared.sum()))


def _without_gaps(numbers: Ints) -> Ints:
    ordered = np.sort(numbers, axis=1)
    return ordered[:, ordered.any(axis=0)]
