"""Whether the coach is right: the figures behind docs/coach.md. It takes about a quarter of an hour on two cores.

python benchmarks/coach.py [equity|levels] [--seed S]
"""

import argparse
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context

from rundown_bots.arena.blocks import Terms
from rundown_bots.arena.match import play_match
from rundown_bots.classic.styles import LEVELS, STYLES
from rundown_bots.coach.advice import advise
from rundown_bots.coach.moments import moments
from rundown_bots.coach.review import review
from rundown_bots.odds.equity import pot_shares
from rundown_engine.history.record import HandRecord

STYLE_HANDS, LEVEL_HANDS, REVIEWED_HANDS = 4800, 12_000, 800


def hands_of(terms, count):
    hands = []

    def keep(hand, played):
        seats = tuple(range(len(played.bots)))
        hands.append(
            (HandRecord("1", hand, tuple(map(str, seats)), seats, len(seats), habits=played.habits), played.bots)
        )

    return play_match(terms, count, on_hand=keep), hands


def stated_and_won(record):
    hand, pairs = record.hand, []
    for seat in range(len(hand.holes)):
        for view in (moment.view for moment in moments(hand, seat) if len(moment.view.board) == 5):
            live = [other for other, is_live in enumerate(view.live) if is_live]
            won = pot_shares(hand.setup.game, [hand.holes[other] for other in live], view.board)[live.index(seat)]
            pairs.append((advise(view, habits=record.habits).equity, won))
    return pairs


def equity(pool, seed):
    _, hands = hands_of(Terms((*STYLES, "expert"), seed=seed), STYLE_HANDS)
    bins = defaultdict(list)
    for pairs in pool.map(stated_and_won, [each for each, _ in hands if len(each.hand.board) == 5], chunksize=20):
        for stated, won in pairs:
            bins[min(9, int(stated * 10))].append((stated, won))
    print(f"{sum(map(len, bins.values())):,} river decisions")
    for number, pairs in sorted(bins.items()):
        stated, won = map(statistics.fmean, zip(*pairs, strict=True))
        print(f"from {number / 10:3.0%}: {len(pairs):5,}  stated {stated:.1%}  won {won:.1%}  {won - stated:+.1%}")


def losses(record):
    found = []
    for seat in record.chairs:
        began = time.process_time()
        found.append((review(record, seat).loss_bb, time.process_time() - began))
    return found


def levels(pool, seed):
    result, hands = hands_of(Terms(tuple(LEVELS), seed=seed), LEVEL_HANDS)
    reviewed = list(islice(hands, REVIEWED_HANDS))
    by_level, seconds = defaultdict(list), []
    for (_, bots), found in zip(reviewed, pool.map(losses, [hand for hand, _ in reviewed], chunksize=10), strict=True):
        for bot, (loss, taken) in zip(bots, found, strict=True):
            by_level[bot].append(100 * loss)
            seconds.append(taken)
    for place, bot in enumerate(result.bots):
        mean, error = statistics.fmean(by_level[place]), 1.96 * statistics.stdev(by_level[place]) / len(reviewed) ** 0.5
        print(f"{bot.name:9} wins {bot.bb_per_100:+.0f} ± {bot.ci95:.0f}, coach’s loss {mean:.0f} ± {error:.0f} bb/100")
    print(f"A review takes {statistics.fmean(seconds):.2f} s on average, and {max(seconds):.2f} s at most")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", nargs="?", choices=["equity", "levels"])
    parser.add_argument("--seed", type=int, default=2028, help="tuning uses seeds below 100")
    options = parser.parse_args()
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as workers:
        for part in (equity, levels):
            if options.part in (None, part.__name__):
                part(workers, options.seed)
