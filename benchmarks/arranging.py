"""How long Three-Board Omaha's arrangements take to rank, and what the first choice gives up.

python benchmarks/arranging.py [DEALS]
"""

import random
import sys
import time

import numpy as np

from rundown_bots.odds.ranking.grid import warm_up
from rundown_bots.odds.three_boards.arrangements import USUAL_DEALS, Arrangements
from rundown_bots.odds.three_boards.flops import GAME, flops_of
from rundown_engine.cards import DECK
from rundown_engine.dealer import shuffled

LONGER = 100


def measure(number):
    """Every fourth deal has two opponents."""
    deck, opponents = shuffled(random.Random(f"twelve cards {number}")), 2 if number % 4 == 3 else 1
    hole, flops = deck[:12], (deck[12:15], deck[15:18], deck[18:21])
    began = time.process_time()
    first = Arrangements(hole, flops, opponents).best(10)[0]
    seconds = time.process_time() - began
    as_opponent = flops_of(flops).arranger(opponents).arranged(np.array([hole], dtype=np.uint8))[0]
    longer = Arrangements(hole, flops, opponents, seed=1, deals=LONGER * USUAL_DEALS)
    choices = (first.cards, tuple(DECK[card] for card in as_opponent))
    return opponents, seconds, *(100 * (longer.best()[0].share - longer.of(cards).share) for cards in choices)


if __name__ == "__main__":
    warm_up(GAME)
    rows = np.array([measure(number) for number in range(int(sys.argv[1]) if sys.argv[1:] else 200)])
    for opponents in (1, 2):
        _, seconds, lost, lost_by_opponents = rows[rows[:, 0] == opponents].T
        print(f"Against {opponents}, {len(lost)} deals: {seconds.mean():.3f} s of CPU, at most {seconds.max():.3f} s")
        print(f"  The first choice gives up {lost.mean():.4f}% of the pot, at most {lost.max():.3f}%")
        print(f"  Arranging as the simulated opponents do gives up {lost_by_opponents.mean():.2f}%")
