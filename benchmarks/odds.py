"""The simulation kernel beside poker-equity and xiapl, on one thread, in independent deals a second.

Usage: python benchmarks/odds.py     (needs `pip install xiapl`)

The two sides of a row take turns, and each counts its best CPU time, so that a busy moment falls on neither alone.
"""

import time
from functools import partial

import poker_equity
import xiapl.range
from xiapl import simulation

from rundown_bots.loop_builds import processor_level
from rundown_bots.odds.equity import equity, usable_cores
from rundown_bots.odds.spot_text import read_spot
from rundown_engine.cards import parse_cards

ROUNDS = 7
TWO = ["AsKsQdJd", "7h7c8h9c"]
SIX = [*TWO, "2s3s4d5d", "AhAcKhKc", "TsTd9s8d", "6s6d5h4h"]
ONE_KNOWN = [TWO[0], "****"]


def ours(game, hands, board="", trials=5_000_000, threads=1, second_board=None):
    """From text to result, as the peers are timed."""
    spot = partial(read_spot, game, hands, board, second_board=second_board)
    return lambda: equity(spot(), trials=trials, seed=1, threads=threads).trials


def peer(variant, hands, board="", samples=200_000):
    return lambda: poker_equity.chunk_from_text(variant, hands, board, samples=samples, seed=1, threads=1)["samples"]


def repeated(call):
    return lambda: sum(call() for _ in range(100))


def xiapl_trials(function, *arguments, trials, **named):
    options = simulation.SimulationOptions.mc_seeded(trials, 1)
    options.threads = 1
    return function(*arguments, 0, options, **named).trials


def xiapl_mask(text):
    return sum(1 << (13 * card.suit + card.rank) for card in parse_cards(text))


def rows():
    plo = [xiapl.range.Range.from_string(text, simulation.GameType.Plo) for text in ("AA**", "KK**")]
    aggregate = simulation.RangeEquityMode.AggregateOnly
    for name, hands in (("known hands", TWO), ("a random hand", ONE_KNOWN)):
        yield f"PLO heads-up, {name}", 50, ours("omaha", hands), peer("omaha", hands)
        yield f"Hi/Lo heads-up, {name}", 50, ours("omaha8", hands), peer("omaha_hi_lo", hands)
    for name, hands in (("known hands", SIX), ("five random hands", [TWO[0], *["****"] * 5])):
        yield f"PLO six-way, {name}", 50, ours("omaha", hands, trials=2_000_000), peer("omaha", hands, samples=100_000)
    yield "PLO on a flop, a random hand", 50, ours("omaha", ONE_KNOWN, "2s7sTd"), peer("omaha", ONE_KNOWN, "2s7sTd")
    double = ours("omaha", ONE_KNOWN, trials=1_000_000, second_board="")
    sohe = ours("sohe", ["AsKs/QdJdTh9h", "random"], trials=1_000_000)
    yield "SOHE, a random hand (the peer plays PLO)", 2, sohe, peer("omaha", ONE_KNOWN)
    yield "PLO double board (the peer deals one)", 2, double, peer("omaha", ONE_KNOWN)
    yield (
        "Exact PLO before the flop",
        60,
        ours("omaha", TWO, trials=None),
        lambda: poker_equity.exact_from_text("omaha", TWO)["samples"],
    )
    small = ours("omaha", ONE_KNOWN, trials=2000), peer("omaha", ONE_KNOWN, samples=2000)
    yield "A call of 2,000 deals", 5, *map(repeated, small)
    yield (
        "PLO AA against KK (xiapl)",
        10,
        ours("omaha", ["AA", "KK"], trials=2_000_000),
        partial(xiapl_trials, simulation.calculate_range_equity, *plo, trials=300_000, mode=aggregate),
    )
    yield (
        "Hold'em heads-up (xiapl)",
        2,
        ours("holdem", ["AsKs", "7h7c"]),
        partial(xiapl_trials, simulation.calculate_equity, [xiapl_mask("AsKs"), xiapl_mask("7h7c")], trials=5_000_000),
    )
    if usable_cores() > 1:
        yield "Two threads (one thread)", 1.7, *(ours("omaha", ONE_KNOWN, trials=20_000_000, threads=n) for n in (2, 1))


def rate(call, clock):
    began = clock()
    return call() / (clock() - began)


if __name__ == "__main__":
    print(f"The {processor_level()} loops. Millions of deals a second: ours, the other's, the ratio and its target.")
    for name, target, *sides in rows():
        clock = time.perf_counter if "threads" in name else time.process_time
        own, other = map(max, zip(*([rate(side, clock) for side in sides] for _ in range(ROUNDS)), strict=True))
        print(f"{name:40} {own / 1e6:6.1f} {other / 1e6:6.2f} {own / other:6.1f} {target:5}", flush=True)
