"""The trained frequencies before the flop, beside MonkerSolver's as published in ksoeze/PreflopAdvisor (MIT).

python benchmarks/ranges.py

The published figures are only for this check. Training never sees them.
"""

import numpy as np

from rundown_bots.odds.range_text import read_range
from rundown_bots.strategy.preflop import PreflopSpot, table_setup
from rundown_engine.games import GAMES

WORDS = {"f": "fold", "c": "call", "r": "raise"}
SIX_HANDED = ("", "f", "ff", "fff", "ffff", "ffr", "rffff", "fffrf", "rffrff")
# Game, seats, stack, raked, lines, and percent of the hands that get there: raise, or call/raise.
PUBLISHED = [
    ("omaha", 6, 100, True, SIX_HANDED, "18 22 30 46 22/27 13/8 23/4 34/10 62/18"),
    ("omaha", 6, 150, False, SIX_HANDED, "18 23 32 52 27/26 18/9 32/2 47/9 72/16"),
    ("omaha8", 6, 100, False, SIX_HANDED, "18 20 24 30 41/23 8/8 28/6 29/11 48/22"),
    ("omaha", 2, 100, False, ("", "c", "r", "rr", "rrr"), "17/73 54/46 58/15 84/6 50/21"),
]


def main():
    every = []
    for game, seats, stack, raked, lines, published in PUBLISHED:
        start = PreflopSpot.start(table_setup(GAMES[game], seats, stack, raked=raked))
        pool = start.pool(read_range(GAMES[game], "*", most=20_000).holes)
        ours, gaps = [], []
        for line, figures in zip(lines, published.split(), strict=True):
            theirs = [int(figure) for figure in figures.split("/")]
            own = 100 * start.after(*map(WORDS.get, line)).chart(pool).overall()[-len(theirs) :]
            ours.append("/".join(f"{figure:.0f}" for figure in own))
            gaps += list(np.abs(own - theirs))
        every += gaps
        print(f"{game}, {seats} seats, {stack} bb{', raked' if raked else ''}: {np.mean(gaps):.1f} points apart")
        print(f"  published {published}\n  trained   {' '.join(ours)}")
    print(f"All: {np.mean(every):.1f} points apart")


if __name__ == "__main__":
    main()
