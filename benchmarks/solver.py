"""The solver's speed on one thread, against a plain numpy solver in the same run. docs/solver.md has the results.

python benchmarks/solver.py [--seed S]
"""

import argparse
import os
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from rundown_bots.odds.ranking.grid import strength_grid, warm_up
from rundown_bots.solver.boards import compatible
from rundown_bots.solver.solving import Solver
from rundown_bots.solver.spot import Spot, opening
from rundown_bots.solver.tree import BettingTree
from rundown_bots.solver.typed import typed_ranges
from rundown_engine.cards import parse_cards
from rundown_engine.games import GAMES

# Game, board, stack, holdings, percent of the pot. The pot is 100; bets are half and all of it, and raises all.
SPOTS = [
    ("omaha", "Kh9h4c2s7d", 400, 1000, 0.5),
    ("omaha", "Kh9h4c2s", 400, None, 1),
    ("omaha", "Kh9h4c2s", 400, 1000, 1),
    ("omaha", "Kh9h4c2s", 1300, None, 1),
    ("omaha", "Kh9h4c", 400, None, 2),
    ("omaha", "Kh9h4c", 1300, None, 2),
    ("omaha8", "Kh7h4c2s9d", 400, 1000, 0.5),
    ("omaha8", "Kh7h4c", 400, None, 2),
    ("sohe", "Kh9h4c2s7d", 400, 1000, 0.5),
    ("holdem", "Kh9h4c2s7d", 400, None, 0.5),
    ("holdem", "Kh9h4c2s", 400, None, 0.5),
]


def spot_of(game, board, stack, holdings, seed):
    rules, cards = GAMES[game], parse_cards(board)
    warm_up(rules)
    ranges = typed_ranges(rules, ("*", "*"), cards, holdings, seed)
    return Spot(opening(rules, rules.default_limit, cards, 100, stack), (cards,), ranges)


def plain_numpy(spot, until):
    """The usual way to write it: CFR+ down the tree, with a matrix of who wins and one of who can meet."""
    tree = BettingTree(spot.start, spot.sizes).streets[0]
    holes, weights = [each.holes for each in spot.ranges], [each.weights.astype(np.float32) for each in spot.ranges]
    ranks = [strength_grid(spot.game, each, spot.boards)[0, 0].astype(np.int16) for each in holes]
    meet = compatible(*holes).astype(np.float32)
    wins = np.sign(ranks[0][:, None] - ranks[1]) * meet
    meet, wins = (meet, meet.T.copy()), (wins, -wins.T.copy())
    regrets = [
        np.zeros((len(steps), len(holes[player])), np.float32)
        for player, steps in zip(tree.players, tree.steps, strict=True)
    ]
    average = [each.copy() for each in regrets]

    def walk(node, player, reach, weight):
        state, steps = tree.states[node], tree.steps[node]
        if not steps:
            won = 50 + min(state.put_in)
            if all(state.round.live):
                return won * (wins[player] @ reach)
            return (won if state.round.live[player] else -won) * (meet[player] @ reach)
        strategy = (regrets if weight else average)[node] + 1e-20
        strategy /= strategy.sum(axis=0)
        children = range(tree.first_children[node], tree.first_children[node] + len(steps))
        if tree.players[node] != player:
            average[node] += weight * reach * strategy
            return sum(walk(child, player, reach * row, weight) for child, row in zip(children, strategy, strict=True))
        values = np.array([walk(child, player, reach, weight) for child in children])
        if not weight:
            return values.max(axis=0)
        value = (strategy * values).sum(axis=0)
        np.maximum(regrets[node] + values - value, 0, out=regrets[node])
        return value

    for rounds in range(1, 10_000):
        for player in (0, 1):
            walk(0, player, weights[1 - player], rounds)
        if rounds % 10 == 0:
            best = sum(walk(0, player, weights[1 - player], 0) @ weights[player] for player in (0, 1))
            if best / (weights[0] @ meet[0] @ weights[1]) / 200 <= until:
                return


def timed(work, runs):
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return float(np.median(times)), result


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=2028, help="tuning uses seeds below 100")
    seed = parser.parse_args().seed
    for place, (game, board, stack, holdings, percent) in enumerate(SPOTS):
        spot, until = spot_of(game, board, stack, holdings, seed), percent / 100
        seconds, solution = timed(lambda: Solver(spot).solve(until), 5 if len(board) == 10 else 1)  # noqa: B023
        print(
            f"{game} {board}, stack {stack}: {seconds:.3f} s to {solution.exploitability:.2%}, first player"
            f" {solution.values[0]:.2f}, {Solver(spot).bytes_needed >> 20} MB,"
            f" within {solution.within or 'the whole game'}",
            flush=True,
        )
        if not place:
            plain, _ = timed(lambda: plain_numpy(spot, until), 3)  # noqa: B023
            print(f"  plain numpy: {plain:.3f} s, {plain / seconds:.0f} times as long")


if __name__ == "__main__":
    main()
