"""The solver's speed and memory on one thread. docs/solver.md has the results.

python benchmarks/solver.py [--seed S] [--before CHECKOUT] [--only TEXT]

`--before` names a built checkout of an earlier release, whose two-player solves are timed in turn with these.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import psutil

from rundown_bots.solver.solving import Solver
from rundown_bots.solver.spot import Spot, opening
from rundown_bots.solver.tree import Sizes
from rundown_bots.solver.typed import typed_ranges
from rundown_engine.cards import parse_cards
from rundown_engine.games import GAMES

RIVER, TURN, FLOP = "Kh9h4c2s7d", "Kh9h4c2s", "Kh9h4c"
# Game, board, ranges, stack, holdings, percent of the pot. The pot is 100, and raises are all of it.
SPOTS = [
    ("omaha", RIVER, "* *", 400, 1000, 0.5),
    ("omaha", TURN, "* *", 400, 600, 1),
    ("omaha", TURN, "* *", 400, 1000, 1),
    ("omaha", TURN, "* *", 1300, 600, 1),
    ("omaha", FLOP, "* *", 400, 1000, 2),
    ("holdem", RIVER, "* *", 400, None, 0.5),
    ("holdem", TURN, "* *", 400, None, 0.5),
    ("holdem", "Qs8s5d3d", "30% 50%", 400, None, 0.5),
    ("omaha", RIVER, "* * *", 400, 1000, 1),
    ("holdem", RIVER, "10% 15% 20%", 400, None, 1),
    ("omaha", TURN, "* * *", 400, 600, 1.5),
    ("omaha", FLOP, "* * *", 400, 1000, 3),
    ("omaha", RIVER, "* * * * *", 400, 1000, 1.5),
]


def spot_of(game, board, ranges, stack, holdings, seed):
    """Bets are half and all of the pot, and for five players only all of it."""
    rules, cards, texts = GAMES[game], parse_cards(board), ranges.split()
    start = opening(rules, rules.default_limit, cards, 100, stack if len(texts) == 2 else [stack] * len(texts))
    return Spot(start, (cards,), typed_ranges(rules, texts, cards, holdings, seed), Sizes((0.5, 1)[len(texts) > 3 :]))


def peak_megabytes():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 2**20
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def solve_one(place, seed):
    """In a process of its own. Each run has another pot's worth of stack, so that none finds its tree already built."""
    *described, percent = SPOTS[place]
    Solver(spot_of(described[0], RIVER, "* *", 100, 50, seed)).solve(0.1)  # Builds the game's tables.
    times = []
    for run in range(9 if described[1] == RIVER and len(described[2].split()) < 4 else 1):
        spot = spot_of(*described[:3], described[3] + run, described[4], seed)
        began = time.process_time()
        solution = Solver(spot).solve(percent / 100)
        times.append(time.process_time() - began)
    found = {"seconds": float(np.median(times)), "exploitability": solution.exploitability, "within": solution.within}
    found |= {"megabytes": peak_megabytes(), "stated": Solver(spot).bytes_needed >> 20}
    print(json.dumps(found | {"check": getattr(solution, "check", None)}))


def in_a_process(place, seed, checkout=None):
    folders = [str(Path(checkout, name)) for name in ("engine", "bots", "desktop", "resources")] if checkout else []
    environment = os.environ | ({"PYTHONPATH": os.pathsep.join(folders)} if folders else {})
    command = [sys.executable, __file__, "--seed", str(seed), "--one", str(place)]
    return json.loads(subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout)


def beside_plain_numpy(place, seed, seconds):
    from solver_baselines import plain_numpy, true_exploitability

    *described, percent = SPOTS[place]
    solution = Solver(spot_of(*described, seed)).solve(percent / 100)
    print(f"  with every blocker counted: {true_exploitability(solution):.2%}", flush=True)
    if described[0] == "omaha":
        began = time.process_time()
        plain_numpy(solution.spot, solution.tree, solution.exploitability)
        taken = time.process_time() - began
        print(f"  plain numpy to the same figure: {taken:.2f} s, {taken / seconds:.0f} times as long", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=2033, help="tuning uses seeds below 100")
    parser.add_argument("--before")
    parser.add_argument("--only", default="", help="the rows whose name has this text")
    parser.add_argument("--one", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one is not None:
        return solve_one(options.one, options.seed)
    for place, (game, board, ranges, stack, holdings, _) in enumerate(SPOTS):
        players = len(ranges.split())
        name = f"{players} players, {game} {board}, {ranges}, stack {stack}, {holdings or 'all'} holdings"
        if options.only not in name:
            continue
        found = in_a_process(place, options.seed)
        print(
            f"{name}: {found['seconds']:.4f} s to {found['exploitability']:.2%} within"
            f" {found['within'] or 'the whole game'}; {found['stated']} MB stated, {found['megabytes']:.0f} MB in all",
            flush=True,
        )
        if found["check"]:
            print("  {1}: {0:.2%}".format(*found["check"]))
        if options.before and players == 2:
            before = in_a_process(place, options.seed, options.before)["seconds"]
            print(f"  before: {before:.4f} s, {before / found['seconds']:.2f} times as long", flush=True)
        if players == 3 and board == RIVER:
            beside_plain_numpy(place, options.seed, found["seconds"])
    return None


if __name__ == "__main__":
    main()
