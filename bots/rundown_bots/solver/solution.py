"""A solved spot: each decision of its first street, with every holding's frequencies and values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Bools, Floats
from rundown_bots.solver.layout import Layout
from rundown_bots.solver.spot import Spot, WeightedHands
from rundown_bots.solver.tree import BettingTree, Line, Step
from rundown_bots.solver.twin import TINY, in_proportion
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import Card
from rundown_engine.errors import InvalidInputError


class Decision(NamedTuple):
    line: Line
    player: int
    actions: tuple[Step, ...]
    strategy: Floats
    """By action and holding."""
    values: Floats
    """By action and holding, in chips from this moment on, so a fold is 0."""
    weights: Floats
    """How often each holding is here, allowing for the cards of the other's range. They add up to 1."""

    @property
    def frequencies(self) -> Floats:
        frequencies: Floats = self.strategy @ self.weights
        return frequencies


class Solution:
    def __init__(
        self,
        spot: Spot,
        tree: BettingTree,
        root: Layout,
        values: list[Floats],
        apart: Bools,
        weights: tuple[Floats, Floats],
        rounds: int,
        exploitability: float,
        has_exact_streets: bool,
    ) -> None:
        self.spot, self.rounds = spot, rounds
        self.exploitability = exploitability
        """The mean of what the two best responses gain, as a share of the pot."""
        self.has_exact_streets = has_exact_streets
        self._street = tree.streets[0]
        self._seats = tree.seats
        counts = [len(each.holes) for each in spot.ranges]
        self._values = [each[:, :count] for each, count in zip(values, counts, strict=True)]
        self._weights = [each[:count] for each, count in zip(weights, counts, strict=True)]
        self._average = [each[0, :, :count] for each, count in zip(root.average, counts, strict=True)]
        self._apart = apart[: counts[0], : counts[1]]

    @property
    def within(self) -> str:
        """What the exploitability was measured in, where that is not the whole game."""
        limits = []
        if any(each.is_sample for each in self.spot.ranges):
            limits.append("a sample of {:,} and {:,} holdings".format(*(len(each.holes) for each in self.spot.ranges)))
        if not self.has_exact_streets:
            limits.append("buckets on the later streets")
        return " and ".join(limits)

    @property
    def values(self) -> tuple[float, float]:
        """Each player's chips of the pot."""
        pot = self.spot.start.round.pot
        pairs = float(self._weights[0] @ self._met(0, self._weights[1]))
        first, second = (
            pot * (0.5 + float(values[0] @ weights) / pairs)
            for values, weights in zip(self._values, self._weights, strict=True)
        )
        return first, second

    def lines(self) -> Iterator[Line]:
        """Those that lead to a decision, shortest first."""
        lines: list[Line] = [()]
        for line, steps in zip(lines, self._street.steps, strict=False):  # The list grows as it is read.
            lines += [(*line, step) for step in steps]
            if steps:
                yield line

    def state_after(self, line: Sequence[Step]) -> BettingState:
        return self._street.states[self._node(line)]

    def has_decision(self, line: Sequence[Step]) -> bool:
        node = self._street.node_after(line)
        return node is not None and bool(self._street.steps[node])

    def ranges_after(self, line: Sequence[Step]) -> list[Floats]:
        """By player and holding, its weight times how often it plays this line."""
        weights = list(self._weights)
        for length, step in enumerate(line):
            node = self._node(line[:length])
            player = self._street.players[node]
            weights[player] = weights[player] * self._strategy(node)[self._street.steps[node].index(step)]
        return weights

    def decision(self, line: Sequence[Step] = ()) -> Decision:
        street, node = self._street, self._node(line)
        if not street.steps[node]:
            raise InvalidInputError(f"nobody is to act after {' '.join(map(str, line))}")
        player, start, state = street.players[node], self.spot.start, street.states[node]
        ranges, seat = self.ranges_after(line), self._seats[player]
        met = self._met(player, ranges[1 - player]).astype(np.float64)
        children = slice(street.first_children[node], street.first_children[node] + len(street.steps[node]))
        sunk = start.round.pot / 2 + state.put_in[seat] - start.put_in[seat]
        values = (start.round.pot * self._values[player][children] / (met + TINY) + sunk) * (met > 1e-14)
        if street.steps[node][0] == "fold":
            values[0] = 0
        weights: Floats = ranges[player] * met
        weights = weights if weights.sum() > 0 else self._weights[player]
        return Decision(tuple(line), player, street.steps[node], self._strategy(node), values, weights / weights.sum())

    def next_spot(self, line: Sequence[Step], card: Card) -> Spot:
        """The next street after a line that ends this one, with the ranges that get there."""
        board = self.spot.boards[0]
        if self._node(line) not in self._street.leaves:
            raise InvalidInputError("no card comes after that line")
        if card in board:
            raise InvalidInputError(f"{card} is already on the board")
        ranges = []
        for each, weights in zip(self.spot.ranges, self.ranges_after(line), strict=True):
            kept = (each.holes != card).all(axis=1)
            ranges.append(
                WeightedHands(
                    each.holes[kept],
                    weights[kept].astype(np.float64) + 1e-12 * each.weights[kept] / each.weights.sum(),
                    each.is_sample,
                )
            )
        sizes = self.spot.later_sizes or self.spot.sizes
        start = self.state_after(line).on_next_street()
        return replace(
            self.spot, start=start, boards=((*board, card),), ranges=(ranges[0], ranges[1]), sizes=sizes, line=()
        )

    def _node(self, line: Sequence[Step]) -> int:
        if (node := self._street.node_after(line)) is None:
            raise InvalidInputError(f"the tree has no line {' '.join(map(str, line))}")
        return node

    def _strategy(self, node: int) -> Floats:
        row = self._street.first_rows[node]
        return in_proportion(self._average[self._street.players[node]][row : row + len(self._street.steps[node])])

    def _met(self, player: int, others: Floats) -> Floats:
        met: Floats = (self._apart.T if player else self._apart).astype(np.float32) @ others
        return met
