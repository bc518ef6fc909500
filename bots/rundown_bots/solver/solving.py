"""Solving a spot by discounted counterfactual regret minimisation (Brown and Sandholm, 2019).

>>> from rundown_bots.solver.spot import WeightedHands, Spot, opening
>>> from rundown_bots.solver.tree import Sizes
>>> from rundown_engine.cards import parse_cards as cards
>>> from rundown_engine.games import GAMES, Limit
>>> board = cards("Kh9h4c2s7d")
>>> nuts_or_air = WeightedHands(np.array([cards("KsKd"), cards("5s3d")]), np.ones(2))
>>> catcher = WeightedHands(np.array([cards("9s8s")]), np.ones(1))
>>> start = opening(GAMES["holdem"], Limit.NO, board, pot=100, stack=100)
>>> solver = Solver(Spot(start, (board,), (nuts_or_air, catcher), Sizes(bets=(1,))))
>>> [round(value) for value in solver.solve(until=0.001).values]
[75, 25]
"""

from collections.abc import Callable, Sequence
from math import perm
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, Floats, Ints
from rundown_bots.odds.compiled import SOLVER, compiled
from rundown_bots.solver import native, twin
from rundown_bots.solver.boards import compatible, exact_boards
from rundown_bots.solver.buckets import BUCKETS, Detail, bucket_count, bucketed_boards
from rundown_bots.solver.layout import Layout, Mode, Pass, laid_out
from rundown_bots.solver.solution import Solution
from rundown_bots.solver.spot import Spot
from rundown_bots.solver.tree import BettingTree, Line
from rundown_engine.errors import InvalidInputError

MOST_BYTES = 4 << 30
MOST_ROUNDS = 20_000
# A cell is one action of one hand on one board. Time and memory both grow with their number.
_MOST_EXACT_CELLS = {False: 120_000_000, True: 16_000_000}
"""By whether a range is only a sample, in which case exact later streets are not worth as long a wait."""
_BUCKETED_CELLS = 12_000_000
_DETAILS = (Detail(49, 12), Detail(49, 8), Detail(24, 8), Detail(16, 6), Detail(10, 5), Detail(6, 4), Detail(3, 3))
_BLOCK = 8


class Lock(NamedTuple):
    """Part of a player's strategy that is given, at a decision of the first street."""

    line: Line
    floors: Floats
    """By action and holding, how often it is taken at least. A holding whose column adds up to 1 has no choice."""


class Progress(NamedTuple):
    rounds: int
    exploitability: float


class Solver:
    """Making one takes no real memory or time, so `bytes_needed` can be looked at before `solve`."""

    def __init__(self, spot: Spot, *, exact: bool | None = None, detail: Detail | None = None, seed: int = 0) -> None:
        """`exact` says whether later streets have a strategy for each card and holding. By default the size decides."""
        self.spot, self._seed = spot, seed
        self.tree = BettingTree(spot.start, spot.sizes, spot.later_sizes, spot.line)
        if exact is None:
            is_sample = any(each.is_sample for each in spot.ranges)
            exact = detail is None and self._cells(None) <= _MOST_EXACT_CELLS[is_sample]
        self.detail: Detail | None = None
        """None where the later streets are exact."""
        if not exact and len(self.tree.streets) > 1:
            details = _DETAILS if len(self.tree.streets) > 2 else (Detail(1, 48), Detail(1, 16))
            self.detail = detail or next(
                (each for each in details if self._cells(each) <= _BUCKETED_CELLS), details[-1]
            )
        if self.bytes_needed > MOST_BYTES:
            raise InvalidInputError(
                f"this solve needs {self.bytes_needed / 2**30:,.1f} GB, and the most is {MOST_BYTES >> 30} GB;"
                " use fewer sizes, fewer holdings or a smaller stack"
            )

    @property
    def bytes_needed(self) -> int:
        first, second = (len(each.holes) for each in self.spot.ranges)
        run_outs = perm(self._unseen, len(self.tree.streets) - 1)
        scratch = sum(
            len(tree.states) * max(hands)
            for tree, (_, hands) in zip(self.tree.streets, self._sizes(self.detail), strict=True)
        )
        return (
            8 * self._cells(self.detail)
            + 24 * scratch
            + 24 * run_outs * (first + second)
            + (20 if self.detail else 10) * first * second
        )

    def solve(
        self,
        until: float = 0.005,
        *,
        locks: Sequence[Lock] = (),
        threads: int = 1,
        most_rounds: int = MOST_ROUNDS,
        on_progress: Callable[[Progress], None] | None = None,
        is_cancelled: Callable[[], bool] | None = None,
    ) -> Solution:
        """Stops at an exploitability of `until`, as a share of the pot. Once cancelled, it gives what it has so far."""
        holes, weights = self._padded()
        apart = compatible(*holes)
        pairs = float(weights[0] @ apart.astype(np.float32) @ weights[1])
        if pairs <= 0:
            raise InvalidInputError(
                "the two ranges cannot meet: every holding of one shares a card with all of the other's"
            )
        streets = self._streets(holes, weights, locks)
        library = compiled(SOLVER)
        passes = native.Passes(library, streets, threads) if library else twin.Passes(streets)

        def value(player: int, mode: Mode) -> float:
            return float(passes.run(Pass(player, mode), weights[1 - player])[0] @ weights[player]) / pairs

        def measured() -> float:
            # Without rake the two values cancel, which saves working them out.
            followed = value(0, Mode.FOLLOW) + value(1, Mode.FOLLOW) if self.spot.start.setup.rake else 0
            return max(0, value(0, Mode.BEST_RESPONSE) + value(1, Mode.BEST_RESPONSE) - followed) / 2

        try:
            rounds, check_at = 0, 10 if until or on_progress else most_rounds
            while True:
                rounds += 1
                for player in (0, 1):
                    passes.run(_learning(player, rounds), weights[1 - player])
                is_last = rounds >= most_rounds or bool(is_cancelled and is_cancelled())
                if rounds < check_at and not is_last:
                    continue
                exploitability = measured()
                if on_progress:
                    on_progress(Progress(rounds, exploitability))
                if is_last or exploitability <= until:
                    break
                check_at = _next_check(rounds, exploitability, until)
            values = [passes.run(Pass(player, Mode.FOLLOW), weights[1 - player]).copy() for player in (0, 1)]
        finally:
            passes.close()
        return Solution(
            self.spot, self.tree, streets[0], values, apart, weights, rounds, exploitability, self.detail is None
        )

    @property
    def _unseen(self) -> int:
        return DECK_SIZE - sum(map(len, self.spot.boards))

    def _sizes(self, detail: Detail | None) -> list[tuple[int, list[int]]]:
        """By street, its boards and each player's hands."""
        step = BUCKETS if detail else _BLOCK
        holdings = [-(-len(each.holes) // step) * step for each in self.spot.ranges]
        depths = range(len(self.tree.streets))
        if detail is None:
            return [(perm(self._unseen, depth), holdings) for depth in depths]
        boards = (detail.turns, detail.turns * detail.rivers) if len(depths) > 2 else (detail.rivers,)
        return [(1, holdings), *[(count, [bucket_count(self.spot.game)] * 2) for count in boards]]

    def _cells(self, detail: Detail | None) -> int:
        by_street = zip(self.tree.streets, self._sizes(detail), strict=True)
        return sum(boards * (tree.rows[0] * hands[0] + tree.rows[1] * hands[1]) for tree, (boards, hands) in by_street)

    def _padded(self) -> tuple[tuple[Ints, Ints], tuple[Floats, Floats]]:
        """The loops work on whole blocks of hands, so the last is filled with holdings that weigh nothing."""
        holes, weights = [], []
        for each, count in zip(self.spot.ranges, self._sizes(self.detail)[0][1], strict=True):
            holes.append(each.holes[np.arange(count) % len(each.holes)].astype(np.uint8))
            weights.append(np.zeros(count, dtype=np.float32))
            weights[-1][: len(each.holes)] = each.weights / each.weights.sum()
        return (holes[0], holes[1]), (weights[0], weights[1])

    def _streets(self, holes: tuple[Ints, Ints], weights: tuple[Floats, Floats], locks: Sequence[Lock]) -> list[Layout]:
        spot, trees = self.spot, self.tree.streets
        if self.detail:
            boards = bucketed_boards(
                spot.game, spot.boards[0], holes, weights, self.detail, np.random.default_rng(self._seed)
            )
        else:
            boards = exact_boards(spot.game, spot.boards, holes, len(trees))
        streets = [laid_out(self.tree, tree, each) for tree, each in zip(trees, boards, strict=True)]
        for line, given in locks:
            node = trees[0].node_after(line)
            if node is None or not trees[0].steps[node]:
                raise InvalidInputError(f"there is no decision to lock after {' '.join(map(str, line))}")
            player, row = trees[0].players[node], trees[0].first_rows[node]
            fits = given.shape == (len(trees[0].steps[node]), len(spot.ranges[player].holes))
            if not (fits and given.min() >= 0 and given.sum(axis=0).max() <= 1.001):
                raise InvalidInputError("a lock needs a frequency for each action and holding, adding up to at most 1")
            floors = streets[0].floors[player]
            if floors is None:
                floors = streets[0].floors[player] = np.zeros_like(streets[0].regrets[player][0])
            floors[row : row + len(given), : given.shape[1]] = given / given.sum(axis=0).clip(min=1)
        return streets


def _learning(player: int, rounds: int) -> Pass:
    """Early rounds are played badly, so old regrets fade and late strategies count most in the average."""
    power = (rounds - 1) ** 1.5
    return Pass(player, Mode.LEARN, power / (power + 1), 0.5, float(rounds) ** 3)


def _next_check(rounds: int, exploitability: float, until: float) -> int:
    """A measurement costs as much as a round. The error falls about as the rounds to the power 1.7, so aim there."""
    needed = rounds * (exploitability / until) ** (1 / 1.7) if until else np.inf
    return rounds + max(2, round(min(needed - rounds, 0.6 * rounds, 200)))
