"""For docs/game-review.md: whether the cards' part averages zero, and what accuracy each level gets.

python benchmarks/game_review.py [luck|accuracy] [--seed S] [--hands N]
"""

import argparse
import time
from collections import defaultdict
from statistics import fmean, stdev, variance

from coach import hands_of

from rundown_bots.arena.blocks import Terms
from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.card_luck import card_luck
from rundown_bots.coach.review import review
from rundown_bots.coach.scoring import accuracy_of
from rundown_bots.play.levels import LEVELS


def luck(seed, count):
    _, hands = hands_of(Terms(("strong",) * 4 + ("casual",) * 2, seed=seed), count or 3000)
    seats = [(record.hand, number % 6) for number, (record, _) in enumerate(hands)]
    seats += [(hand, (seat + 3) % 6) for hand, seat in seats]
    nets = [hand.nets[seat] / hand.setup.big_blind for hand, seat in seats]
    for name, knows_every_hand in (("Every hand known", True), ("Own cards only", False)):
        began = time.process_time()
        lucks = [
            card_luck(hand, seat, knows_every_hand=knows_every_hand, seed=number) / hand.setup.big_blind
            for number, (hand, seat) in enumerate(seats)
        ]
        left = variance(net - each for net, each in zip(nets, lucks, strict=True)) / variance(nets)
        print(
            f"{name}: {fmean(lucks):+.2f} ± {1.96 * stdev(lucks) / len(lucks) ** 0.5:.2f} bb a hand"
            f" over {len(lucks):,}; explains {1 - left:.0%} of the variance;"
            f" {1000 * (time.process_time() - began) / len(lucks):.1f} ms each"
        )


def accuracy(seed, count):
    """By the first look, since solving so many hands would take hours."""
    _, hands = hands_of(Terms(tuple(LEVELS), seed=seed), count or 300)
    by_level = defaultdict(list)
    for record, bots in hands:
        for seat, level in enumerate(bots):
            by_level[level] += review(record, seat, depth=Depth.FIRST_LOOK).decisions
    for place, name in enumerate(LEVELS):
        print(f"{name:9} {accuracy_of(by_level[place]).percent}% over {len(by_level[place]):,} decisions")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", nargs="?", choices=("luck", "accuracy"))
    parser.add_argument("--seed", type=int, default=2031, help="tuning uses seeds below 100")
    parser.add_argument("--hands", type=int)
    options = parser.parse_args()
    for part in (luck, accuracy):
        if options.part in (None, part.__name__):
            part(options.seed, options.hands)
