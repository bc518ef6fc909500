"""How long Three-Board Omaha's arrangements take to rank, and what the first choice gives up.

python benchmarks/arranging.py [DEALS]

It also gives what each level's way of arranging gives up.
"""

import random
import sys
import time

import numpy as np

from rundown_bots.odds.ranking.grid import warm_up
from rundown_bots.odds.three_boards.arrangements import USUAL_DEALS, Arrangements
from rundown_bots.odds.three_boards.flops import GAME, flops_of
from rundown_bots.play.levels import LEVELS
from rundown_bots.play.three_boards.arranging import arranged
from rundown_engine.cards import DECK, cards_text
from rundown_engine.dealer import shuffled
from rundown_engine.notation import deal
from rundown_engine.view import view_of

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


def losses_of_the_levels(number):
    """Heads-up, against the first choice, in percent of the pot."""
    deck = shuffled(random.Random(f"levels {number}"))
    flops = " ".join(cards_text(deck[start : start + 3]) for start in (12, 15, 18))
    view = view_of(deal(GAME.name, [1000, 1000], holes=cards_text(deck[:12])).play(f"call check {flops}"), 0)
    ranked = Arrangements(view.hole, view.boards, view.opponents, seed=LONGER + number)
    best = ranked.best()[0].share
    return [100 * (best - ranked.of(arranged(view, level.arranging, number)).share) for level in LEVELS.values()]


if __name__ == "__main__":
    warm_up(GAME)
    deals = range(int(sys.argv[1]) if sys.argv[1:] else 200)
    rows = np.array([measure(number) for number in deals])
    for opponents in (1, 2):
        _, seconds, lost, lost_by_opponents = rows[rows[:, 0] == opponents].T
        print(f"Against {opponents}, {len(lost)} deals: {seconds.mean():.3f} s of CPU, at most {seconds.max():.3f} s")
        print(f"  The first choice gives up {lost.mean():.4f}% of the pot, at most {lost.max():.3f}%")
        print(f"  Arranging as the simulated opponents do gives up {lost_by_opponents.mean():.2f}%")
    for name, lost in zip(LEVELS, np.array([losses_of_the_levels(number) for number in deals]).T, strict=True):
        print(f"{name} gives up {lost.mean():.2f} ± {2 * lost.std() / len(lost) ** 0.5:.2f}% of the pot")
