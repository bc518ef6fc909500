"""Hands a street's tree, cards and strategies to the compiled loops."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from rundown_bots.loops import cfr
from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.solver.blockers import Blockers, CardSets
from rundown_bots.solver.boards import Boards, Hands
from rundown_bots.solver.forest import Forest

_ROWS_AT_A_TIME = 96
"""Of each player: enough to fill the lanes of a few sweeps, and few enough to stay in the processor's cache."""


class Mode(IntEnum):
    LEARN = 0
    BEST_RESPONSE = 1
    """To the opponents' average strategies."""
    FOLLOW = 2
    """All play their average strategies."""


class PassPlan(NamedTuple):
    """The arguments of `cfr.Pass`."""

    hero: int
    mode: Mode
    round_number: int = 0
    gains_kept: float = 1
    losses_kept: float = 1
    average_weight: float = 0
    negligible: float = 1e-24


class Strategies(NamedTuple):
    """One street's, by player. The first two are by board, action and hand, and the floors by action and hand."""

    regrets: list[Floats | None]
    average: list[Floats]
    floors: list[Floats | None]

    @classmethod
    def empty(cls, forest: Forest, boards: int, hands: Sequence[int]) -> "Strategies":
        shapes = [(boards, rows, count) for rows, count in zip(forest.rows, hands, strict=True)]
        return cls(
            [np.zeros(shape, dtype=np.float32) for shape in shapes],
            [np.zeros(shape, dtype=np.float32) for shape in shapes],
            [None] * len(shapes),
        )


class BorrowedStrategies(NamedTuple):
    """Where each hand finds its strategy among those of a coarser game."""

    boards: Ints
    slots: list[Ints]
    """By player, board and hand."""


class StreetLayout(NamedTuple):
    forest: Forest
    boards: Boards
    hands: Sequence[Hands]
    strategies: Strategies
    blockers: Blockers | None = None
    """None among buckets."""
    normalises: bool = False
    borrowed: BorrowedStrategies | None = None


class CompiledStreet(NamedTuple):
    loops: cfr.Street
    rows: list[Floats]
    """By player, sequence and hand: after a pass, the hero's values and the opponents' reach."""
    leaves: Ints


def compiled(layouts: Sequence[StreetLayout], *, is_first: bool = False) -> CompiledStreet:
    """The first of these streets, which leads on to the others."""
    forest, boards, hands, strategies, blockers, normalises, borrowed = layouts[0]
    street = cfr.Street([each.count for each in hands], boards.chances, boards.shares, normalises=normalises)
    street.set_tree(*forest.tables)
    street.set_strategies(*strategies)
    if borrowed:
        street.borrow_strategies(*borrowed)
    street.set_arrival([each.alive for each in hands], [each.into for each in hands], [each.back for each in hands])
    if len(boards.shares) and blockers:
        street.set_ranks(
            [each.own_ranks for each in hands],
            [each.other_ranks for each in hands],
            [each.own_order for each in hands],
            [each.other_order for each in hands],
        )
    if blockers is None:
        street.set_buckets(boards.bucket_places)
    elif isinstance(blockers, CardSets):
        street.set_card_sets(*blockers)
    else:
        street.set_deals(*blockers)
    if layouts[1:]:
        street.set_following(compiled(layouts[1:]).loops, boards.first_boards)
    room = forest.largest_round if is_first else [max(_ROWS_AT_A_TIME, rows) for rows in forest.largest_round]
    return CompiledStreet(street, *street.make_room(room, forest.most_actions, min(sum(room), forest.leaves)))
