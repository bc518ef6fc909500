"""A solved spot: each decision of its first street, with every holding's frequencies and values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rundown_bots.odds.arrays import Floats
from rundown_bots.solver.boards import are_alive
from rundown_bots.solver.checking import Check, checked
from rundown_bots.solver.later import ROUNDING, Threads
from rundown_bots.solver.model import Model
from rundown_bots.solver.passes import PassValues
from rundown_bots.solver.rounds import Measured, followed
from rundown_bots.solver.spot import Spot, WeightedHands
from rundown_bots.solver.streets import Mode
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


class Solution:
    def __init__(self, model: Model, found: Measured, left_out: Sequence[str]) -> None:
        self.spot, self.tree = model.spot, model.tree.first
        self.seats = model.tree.seats
        """By player."""
        self.rounds, self.exploitability = found.status
        """`exploitability` is the mean of what each player's best response gains, as a share of the pot."""
        self.left_out = tuple(left_out)
        """A sentence for each thing that was asked for and is not in the tree."""
        self.has_exact_streets = model.buckets is None
        self._model, self._best_responses, self._values = model, found.best_responses, found.values or []
        self._counts = [len(each.holes) for each in model.spot.ranges]

    @property
    def within(self) -> str:
        """What the exploitability was measured in, where that is not the whole game."""
        limits = []
        if any(each.is_sample for each in self.spot.ranges):
            *most, last = (f"{count:,}" for count in self._counts)
            limits.append(f"a sample of {', '.join(most)} and {last} holdings")
        if self.spot.start.street is Street.PREFLOP:
            limits.append("a sample of boards with no more betting")
        elif not self.has_exact_streets:
            limits.append("buckets on the later streets")
        if len(self._counts) > 2 and not self._model.counts_every_blocker:
            limits.append("deals in which two opponents may share a card")
        return " and ".join(limits)

    @cached_property
    def check(self) -> Check | None:
        """The exploitability outside the buckets, or with every blocker counted. It may take seconds."""
        return checked(self._model)

    @cached_property
    def values(self) -> tuple[float, ...]:
        """Each player's chips of the pot. With prizes, chips of average worth beyond what giving the pot up leaves.

        Where cards are simplified, each player's value comes from a slightly different game, and all are a little high.
        So they are scaled to add up to the pot before the rake.
        """
        unraked = self._values
        if self.spot.start.setup.rake and self._model.payoffs.charges_bets:
            passes = self._model.without_rake().passes(Threads())
            for player in range(len(self.seats)):
                passes.correct(player)
            unraked = followed(passes, self._model.weights)
        scale = 1 / sum(unraked) if self._model.payoffs.charges_bets else 1
        return tuple([self.spot.start.round.pot * value * scale for value in self._values])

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
        weights, node = [each[:count] for each, count in zip(self._model.weights, self._counts, strict=True)], 0
        for step in line:
            player, action = self.tree.players[node], self.tree.steps[node].index(step)
            weights[player] = weights[player] * self._strategy(node)[action]
            node = self.tree.first_children[node] + action
        return weights

    def decision(self, line: Sequence[Step] = ()) -> SolvedDecision:
        node = self._decision_node(line)
        player = self.tree.players[node]
        values, met = self._values_at(line, self._best_responses[player], self._counts[player])
        weights: Floats = self.ranges_after(line)[player] * met
        weights = weights if weights.sum() > 0 else self.ranges_after(())[player]
        return SolvedDecision(
            tuple(line), player, self.tree.steps[node], self._strategy(node), values, weights / weights.sum()
        )

    def look_up(self, player: int, holes: ArrayLike) -> "LookedUp":
        """Any holdings, in the range or not, by their best reply to the others' solved play. It takes one pass."""
        own = np.asarray(holes)
        self.spot.check_holdings(own, "a hand to look up")
        passes = self._model.passes_for(player, own)
        passes.correct(player)
        return LookedUp(self, player, passes.measure(player, Mode.BEST_RESPONSE), len(own))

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
        rows = self._model.strategies[0].average[player][0, sequences.start - 1 : sequences.stop - 1]
        sums = np.maximum(rows[:, : self._counts[player]], np.float32(1e-20))
        strategy: Floats = sums / sums.sum(axis=0)
        return strategy

    def _values_at(self, line: Sequence[Step], found: PassValues, count: int) -> tuple[Floats, Floats]:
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
            values -= self._model.payoffs.given_up(self.tree.states[node], self.tree.players[node])
        return values * (met > 0), met


class LookedUp(NamedTuple):
    solution: Solution
    player: int
    found: PassValues
    holdings: int

    def decision(self, line: Sequence[Step] = ()) -> SolvedDecision:
        """One of the player's. Each holding always takes the action that is worth most."""
        solution = self.solution
        node = solution._decision_node(line)
        if solution.tree.players[node] != self.player:
            raise InvalidInputError(f"another player is to act after {' '.join(map(str, line))}")
        values, _ = solution._values_at(line, self.found, self.holdings)
        strategy = (np.arange(len(values))[:, None] == values.argmax(axis=0)).astype(np.float32)
        weights = np.full(self.holdings, 1 / self.holdings)
        return SolvedDecision(tuple(line), self.player, solution.tree.steps[node], strategy, values, weights)
