"""The steps of loops.c in numpy: its oracle in tests, and what runs where there is no compiler."""

import numpy as np

from rundown_bots.odds.arrays import Bools, Floats, Ints
from rundown_bots.solver.boards import compatible
from rundown_bots.solver.layout import Layout, Mode, Pass

TINY = np.float32(1e-20)
STRAY = np.float32(1e-4)
"""In the average strategy, every hand counts as reaching every decision at least this often. Otherwise one that never
checks would keep the first round's random play after a check, and its check would seem worth far less than it is."""


def in_proportion(weights: Floats) -> Floats:
    """By action and hand, with any axes before those."""
    positive = np.maximum(weights, TINY)
    strategy: Floats = positive / positive.sum(axis=-2, keepdims=True)
    return strategy


def count_wins(own: Ints, other: Ints) -> Ints:
    counts = np.zeros((own.shape[1], other.shape[1]), dtype=np.int16)
    for ranks, theirs in zip(own[:, :, None], other, strict=True):
        counts += ranks > theirs
        counts += ranks >= theirs
    return counts


def count_losses(own: Ints, other: Ints, apart: Bools) -> Ints:
    return np.array([((theirs > ranks[:, None]) & apart).sum(axis=1) for ranks, theirs in zip(own, other, strict=True)])


class Passes:
    """All boards that follow one board of the street before are done at once."""

    def __init__(self, streets: list[Layout], threads: int = 1) -> None:
        self._streets = streets
        first, second = (hands.holes for hands in streets[0].boards.hands)
        assert first is not None and second is not None
        apart = compatible(second, first).astype(np.float32)
        self._apart = apart, apart.T

    def run(self, step: Pass, weights: Floats) -> Floats:
        """The player's values by node of the first street and holding, against the other's range."""
        values: Floats = self._visit(0, slice(0, 1), step, weights[None, None].astype(np.float32))[0]
        return values

    def close(self) -> None:
        """It holds no threads."""

    def _visit(self, depth: int, boards: slice, step: Pass, arriving: Floats) -> Floats:
        street, player = self._streets[depth], step.player
        tree, own = street.tree, street.boards.hands[player]
        reach = self._spread_reach(street, boards, step, arriving)[:, tree.reach_rows[1 - player]]
        values = np.zeros((len(arriving), len(tree.states), own.count), dtype=np.float32)
        values[:, tree.ends] = self._settle(street, boards, player, reach[:, tree.ends])
        for place, board in enumerate(range(boards.start, boards.stop) if tree.leaves else ()):
            values[place, tree.leaves] = self._through(depth, board, step, reach[place, tree.leaves])
        self._gather_values(street, boards, step, values)
        return values

    def _through(self, depth: int, board: int, step: Pass, reach: Floats) -> Floats:
        street, following = self._streets[depth], self._streets[depth + 1].boards
        boards = slice(*street.boards.first_boards[board : board + 2].tolist())
        own, other = following.hands[step.player], following.hands[1 - step.player]
        if own.alive is not None and other.alive is not None:
            values = self._visit(depth + 1, boards, step, reach * other.alive[boards, None])[:, : len(reach)]
            values = values * own.alive[boards, None]
        else:
            assert own.into is not None and other.into is not None
            values = self._visit(depth + 1, boards, step, reach @ other.into[boards])[:, : len(reach)]
            values = values @ own.into[boards].transpose(0, 2, 1)
        total: Floats = (following.chances[boards, None, None] * values).sum(axis=0)
        correction = street.boards.hands[step.player].against
        return total if correction is None else total + street.leaf_pots[:, None] * (reach @ correction)

    def _spread_reach(self, street: Layout, boards: slice, step: Pass, arriving: Floats) -> Floats:
        tree, other = street.tree, 1 - step.player
        reach = np.zeros((len(arriving), len(tree.states), arriving.shape[2]), dtype=np.float32)
        reach[:, : arriving.shape[1]] = arriving
        floors = street.floors[other]
        for node in (node for node, player in enumerate(tree.players) if player == other):
            rows, children = _places(street, node)
            strategy = in_proportion((street.average if step.mode else street.regrets)[other][boards, rows])
            if floors is not None and step.mode is Mode.LEARN:
                strategy = floors[rows] + (1 - floors[rows].sum(axis=0)) * strategy
            after = reach[:, tree.reach_rows[other][node], None] * strategy
            reach[:, children] = after = after * (after > 1e-15)
            if step.mode is Mode.LEARN:
                stray = STRAY / np.float32(strategy.shape[-1]) * strategy
                street.average[other][boards, rows] += np.float32(step.average_weight) * (after + stray)
        return reach

    def _settle(self, street: Layout, boards: slice, player: int, reach: Floats) -> Floats:
        own, other = street.boards.hands[player], street.boards.hands[1 - player]
        flat, showdowns = street.flat[player][:, None], len(street.tree.showdowns)
        pots = street.end_pots[:showdowns, None]
        if own.holes is None:
            values: Floats = flat * reach.sum(axis=2, keepdims=True) * np.ones(own.count, dtype=np.float32)
            if own.against is not None:
                values[:, :showdowns] += pots * (reach[:, :showdowns] @ own.against)
            return values
        values = flat * (reach @ self._apart[player])
        if own.own_ranks is not None and other.other_ranks is not None:
            for place, (ranks, theirs) in enumerate(zip(own.own_ranks[boards], other.other_ranks[boards], strict=True)):
                for share, mine, their in zip(street.boards.comparison_shares, ranks, theirs, strict=True):
                    won = (np.sign(mine - their[:, None]) + np.int16(1)) * self._apart[player]
                    values[place, :showdowns] += share / 2 * pots * (reach[place, :showdowns] @ won)
        return values

    def _gather_values(self, street: Layout, boards: slice, step: Pass, values: Floats) -> None:
        tree, player = street.tree, step.player
        floors = street.floors[player]
        for node in reversed([node for node, steps in enumerate(tree.steps) if steps]):
            rows, children = _places(street, node)
            after = values[:, children]
            if tree.players[node] != player:
                values[:, node] = after.sum(axis=1)
                continue
            if step.mode is Mode.BEST_RESPONSE:
                values[:, node] = after.max(axis=1)
            else:
                strategy = in_proportion((street.average if step.mode else street.regrets)[player][boards, rows])
                values[:, node] = (strategy * after).sum(axis=1)
            gains = after - values[:, node, None]
            if step.mode is Mode.LEARN:
                regrets = street.regrets[player][boards, rows]
                regrets *= np.where(
                    regrets > 0, np.float32(step.gains_kept), np.float32(step.losses_kept) * (regrets < -TINY)
                )
                regrets += gains
            if floors is not None and step.mode is not Mode.FOLLOW:
                values[:, node] += (floors[rows] * gains).sum(axis=1)


def _places(street: Layout, node: int) -> tuple[slice, slice]:
    """Of a node's actions among its player's rows, and of its children."""
    tree = street.tree
    row, child, count = tree.first_rows[node], tree.first_children[node], len(tree.steps[node])
    return slice(row, row + count), slice(child, child + count)
