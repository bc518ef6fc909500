"""How every holding plays the solved street. It is small, since it keeps nothing of the later streets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.solver.boards import are_alive
from rundown_bots.solver.later import ROUNDING
from rundown_bots.solver.model import Model
from rundown_bots.solver.passes import PassValues
from rundown_bots.solver.spot import Spot, WeightedHands
from rundown_bots.solver.tree import Line, Step
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import Card, Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street

_NEVER_MET = 1e-22


class SolvedDecision(NamedTuple):
    line: Line
    player: int
    actions: tuple[Step, ...]
    strategy: Floats
    """By action and holding."""
    values: Floats
    """By action and holding, with the best play afterwards. In chips from this moment on, so a fold is 0."""
    weights: Floats
    """How often each holding is here, allowing for the cards of the others' ranges. They add up to 1."""

    @property
    def frequencies(self) -> Floats:
        frequencies: Floats = self.strategy @ self.weights
        return frequencies

    def loss_of(self, strategy: Floats) -> float:
        """In chips, over the range: what playing so loses against each holding's best action."""
        return float((self.values.max(axis=0) - (strategy * self.values).sum(axis=0)) @ self.weights)


class StreetPlay:
    def __init__(self, model: Model) -> None:
        self.spot, self.tree = model.spot, model.tree.first
        self.seats = model.tree.seats
        """By player."""
        self._counts = [len(each.holes) for each in model.spot.ranges]
        self._weights = [each[:count] for each, count in zip(model.weights, self._counts, strict=True)]
        self._average, self._payoffs = model.strategies[0].average, model.payoffs

    def lines(self) -> Iterator[Line]:
        """Those that lead to a decision, shortest first."""
        lines: list[Line] = [()]
        for line, steps in zip(lines, self.tree.steps, strict=False):  # The list grows as it is read.
            lines += [(*line, step) for step in steps]
            if steps:
                yield line

    def state_after(self, line: Sequence[Step]) -> BettingState:
        return self.tree.states[self._node(line)]

    def has_decision(self, line: Sequence[Step]) -> bool:
        node = self.tree.node_after(line)
        return node is not None and bool(self.tree.steps[node])

    def ranges_after(self, line: Sequence[Step]) -> list[Floats]:
        """By player and holding, its weight times how often it plays this line."""
        self._node(line)
        weights, node = list(self._weights), 0
        for step in line:
            player, action = self.tree.players[node], self.tree.steps[node].index(step)
            weights[player] = weights[player] * self._strategy(node)[action]
            node = self.tree.first_children[node] + action
        return weights

    def player_after(self, line: Sequence[Step]) -> int:
        return self.tree.players[self._decision_node(line)]

    def actions_after(self, line: Sequence[Step]) -> tuple[Step, ...]:
        return self.tree.steps[self._node(line)]

    def strategy_after(self, line: Sequence[Step]) -> Floats:
        """By action and holding."""
        return self._strategy(self._decision_node(line))

    def next_spot(self, line: Sequence[Step], card: Card | Cards) -> Spot:
        """The street after a line that ends this one, with the ranges that get there. A card for each board."""
        cards = card if isinstance(card, tuple) else (card,)
        if self._node(line) not in self.tree.leaves or self.spot.start.street is Street.PREFLOP:
            raise InvalidInputError("no card comes after that line")
        if len(cards) != len(self.spot.boards):
            raise InvalidInputError("the next street needs one card for each board")
        for each in cards:
            if each in sum(self.spot.boards, ()):
                raise InvalidInputError(f"{each} is already on the board")
        start, ranges = self.state_after(line).on_next_street(), []
        staying = [player for player, seat in enumerate(self.seats) if start.round.live[seat]]
        for player, weights in ((player, self.ranges_after(line)[player]) for player in staying):
            holes, before, is_sample = self.spot.ranges[player]
            kept = are_alive(np.array([cards]), holes)[0]
            trace = 1e-12 * before[kept] / before.sum()
            ranges.append(WeightedHands(holes[kept], weights[kept].astype(np.float64) + trace, is_sample))
        special = {
            (street, None if player is None else staying.index(player)): sizes
            for (street, player), sizes in self.spot.special_sizes.items()
            if player is None or player in staying
        }
        return replace(
            self.spot,
            start=start,
            boards=tuple([(*board, each) for board, each in zip(self.spot.boards, cards, strict=True)]),
            ranges=tuple(ranges),
            sizes=self.spot.later_sizes or self.spot.sizes,
            line=(),
            offered=(),
            special_sizes=special,
        )

    def _node(self, line: Sequence[Step]) -> int:
        if (node := self.tree.node_after(line)) is None:
            raise InvalidInputError(f"the tree has no line {' '.join(map(str, line))}")
        return node

    def _decision_node(self, line: Sequence[Step]) -> int:
        if not self.tree.steps[node := self._node(line)]:
            raise InvalidInputError(f"nobody is to act after {' '.join(map(str, line))}")
        return node

    def _strategy(self, node: int) -> Floats:
        player, sequences = self.tree.players[node], self.tree.action_sequences(node)
        rows = self._average[player][0, sequences.start - 1 : sequences.stop - 1]
        sums = np.maximum(rows[:, : self._counts[player]], np.float32(1e-20))
        strategy: Floats = sums / sums.sum(axis=0)
        return strategy

    def values_at(self, line: Sequence[Step], found: PassValues, count: int) -> tuple[Floats, Floats]:
        """By action and holding, and by holding the opponents' weight."""
        node = self._node(line)
        sequences = self.tree.action_sequences(node)
        others = [
            float(each.sum())
            for player, each in enumerate(self.ranges_after(line))
            if player != self.tree.players[node]
        ]
        met = found.weights[sequences.start, :count].astype(np.float64)
        met *= met > max(_NEVER_MET, float(ROUNDING) * prod(others))
        values = self.spot.start.round.pot * found.values[sequences, :count] / np.maximum(met, _NEVER_MET)
        if self.tree.steps[node][0] == "fold":
            values -= values[0]
        else:
            values -= self._payoffs.given_up(self.tree.states[node], self.tree.players[node])
        return values * (met > 0), met


class LookedUp(NamedTuple):
    """Some holdings of one player, with their best reply from `line` on."""

    play: StreetPlay
    player: int
    line: Line
    found: PassValues
    holdings: int

    def decision(self, line: Sequence[Step] | None = None) -> SolvedDecision:
        """One of the player's. Each holding always takes the action that is worth most."""
        line = self.line if line is None else tuple(line)
        if self.play.player_after(line) != self.player or line[: len(self.line)] != self.line:
            raise InvalidInputError(f"the decision after {' '.join(map(str, line))} was not looked up")
        values, _ = self.play.values_at(line, self.found, self.holdings)
        strategy = (np.arange(len(values))[:, None] == values.argmax(axis=0)).astype(np.float32)
        weights = np.full(self.holdings, 1 / self.holdings)
        return SolvedDecision(line, self.player, self.play.actions_after(line), strategy, values, weights)
