"""One street as the loops take it: its tree, its cards, and the sums that solving builds up."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.solver.boards import Boards
from rundown_bots.solver.tree import BettingTree, StreetTree


class Mode(IntEnum):
    LEARN = 0
    BEST_RESPONSE = 1
    """To the other's average strategy."""
    FOLLOW = 2
    """Both play their average strategies."""


class Pass(NamedTuple):
    player: int
    mode: Mode
    gains_kept: float = 1
    losses_kept: float = 1
    average_weight: float = 0


@dataclass
class Layout:
    tree: StreetTree
    boards: Boards
    flat: list[Floats]
    """By player and end, what it pays whatever the cards. A showdown adds the player's share of `end_pots`."""
    end_pots: Floats
    leaf_pots: Floats
    regrets: list[Floats]
    """By player, then board, action and hand."""
    average: list[Floats]
    floors: list[Floats | None]


def laid_out(betting: BettingTree, tree: StreetTree, boards: Boards) -> Layout:
    """Chips are counted in starting pots, so that floats hold any stakes equally well."""
    unit = betting.start.round.pot
    distinct = {id(state): state for state in (tree.states[node] for node in (*tree.ends, *tree.leaves))}
    matched = {key: betting.matched_pot(state) for key, state in distinct.items()}
    pots, rakes = np.array([matched[id(tree.states[node])] for node in (*tree.ends, *tree.leaves)]).T / unit
    ends = len(tree.ends)
    flat = []
    for seat in betting.seats:
        wins = np.array([False] * len(tree.showdowns) + [tree.states[node].round.live[seat] for node in tree.folds])
        flat.append((wins * (pots - rakes)[:ends] - pots[:ends] / 2).astype(np.float32))
    paid = (pots - rakes).astype(np.float32)
    paid[len(tree.showdowns) : ends] = 0
    shapes = [(len(boards.chances), rows, hands.count) for rows, hands in zip(tree.rows, boards.hands, strict=True)]
    regrets, average = ([np.zeros(shape, dtype=np.float32) for shape in shapes] for _ in range(2))
    return Layout(tree, boards, flat, paid[:ends], paid[ends:], regrets, average, [None, None])
