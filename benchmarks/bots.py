"""The long matches behind docs/bots.md. All of them take about an hour on two cores.

python benchmarks/bots.py [--hands N] [--seed S] [--yardstick FILE] [WORD...]

Only matches whose line holds every WORD are played. The words `styles` and `splits` pick those two measurements.
"""

import argparse
import random
import statistics
from pathlib import Path

from rundown_bots.arena.blocks import Terms
from rundown_bots.arena.match import play_match
from rundown_bots.classic.bot import Bot
from rundown_bots.classic.styles import STYLES
from rundown_bots.odds.splits import rank_splits
from rundown_engine.cards import DECK, cards_text
from rundown_engine.games import Limit
from rundown_engine.notation import deal
from rundown_engine.view import view_of

PLANS = sorted(str(path) for path in Path(__file__).with_name("opponents").glob("*.py") if path.stem != "plan_parts")
SPLIT_HANDS, BRUTE_FORCE_DEALS = 200, 100_000


def matches(yardstick, seed):
    if yardstick:
        yield Terms(("expert", yardstick), seed=seed)
        yield Terms(("expert", *[yardstick] * 5), seed=seed)
        yield Terms(("expert", yardstick), "omaha8", seed=seed)
    for pair in (("expert", "strong"), ("strong", "casual"), ("casual", "beginner")):
        yield Terms(pair, seed=seed)
    for game, limit in (("omaha8", None), ("sohe", None), ("holdem", None), ("omaha", Limit.FIXED)):
        yield Terms(("expert", "casual"), game, limit, seed=seed)
    for plan in PLANS:
        yield Terms(("expert", plan), seed=seed)


def styles(hands, seed):
    for bot in play_match(Terms((*STYLES, "strong"), seed=seed), hands).bots:
        print(f"{bot.name:18} {bot.vpip:.0f}/{bot.pfr:.0f}  {bot.bb_per_100:+.0f} ± {bot.ci95:.0f}")


def splits(seed):
    """The best is picked on one set of deals and both are valued on another, so luck does not count as a loss."""
    rng, losses = random.Random(seed), {"expert": [], "beginner": []}
    for number in range(SPLIT_HANDS):
        hole = tuple(rng.sample(DECK, 6))
        view = view_of(deal("sohe", [1000, 1000], holes=cards_text(hole)), 0)
        best = rank_splits(hole, 1, 2 * number, BRUTE_FORCE_DEALS)[0].holdem
        shares = {frozenset(each.holdem): each.share for each in rank_splits(hole, 1, 2 * number + 1, 20_000)}
        for level, lost in losses.items():
            lost.append(shares[frozenset(best)] - shares[frozenset(Bot(level, number).split(view))])
    for level, lost in losses.items():
        print(f"{level} gives up {statistics.fmean(lost):.3%} of the pot on average, and {max(lost):.1%} at worst")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=2028, help="tuning uses seeds below 100")
    parser.add_argument("--yardstick", help="a bot's file, to be played heads-up, six-handed and in Hi/Lo")
    options = parser.parse_args()
    for terms in matches(options.yardstick, options.seed):
        first, second, *others = (Path(bot).stem for bot in terms.bots)
        line = f"{first} against {f'{len(others) + 1} × ' * bool(others)}{second}, {terms.setup.title}"
        if all(word in line for word in options.words):
            own = play_match(terms, options.hands).bots[0]
            print(f"{line}: {own.bb_per_100:+.0f} ± {own.ci95:.0f} bb/100, {own.ms_per_decision:.1f} ms", flush=True)
    if options.words in ([], ["styles"]):
        styles(options.hands // 4, options.seed)
    if options.words in ([], ["splits"]):
        splits(options.seed)


if __name__ == "__main__":
    main()
