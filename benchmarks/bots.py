"""The long matches behind docs/bots.md. All of them take several hours on two cores.

python benchmarks/bots.py [--hands N] [--seed S] [--processes N] [WORD...]

Only matches whose line holds every WORD are played. The words `styles`, `experts` and `splits` pick those measurements.
"""

import argparse
import os
import random
import statistics
from dataclasses import replace
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the app.

from rundown_bots.arena.blocks import BIG_BLIND, SMALL_BLIND, Terms
from rundown_bots.arena.match import play_match
from rundown_bots.odds.ranking.splits import rank_splits
from rundown_bots.play.bot import Bot
from rundown_bots.play.levels import STYLES
from rundown_bots.play.options import table_options
from rundown_bots.strategy.history import history_at
from rundown_engine.betting_state import before_each_action
from rundown_engine.cards import DECK, cards_text
from rundown_engine.events import Street, Verb
from rundown_engine.games import Limit
from rundown_engine.notation import deal
from rundown_engine.view import view_at, view_of

OPPONENTS = Path(__file__).with_name("opponents")
PLANS = sorted(str(path) for path in OPPONENTS.glob("*.py") if path.stem != "plan_parts")
PLAN_HANDS = 2000
# That many hands do not tell who wins these.
LONGER_MATCHES = {
    ("master", "sizing_tell"): 12_000,
    ("master", "bet_when_checked_to"): 20_000,
    ("expert", "tiny_bets"): 16_000,
    ("expert", "pot_odds"): 10_000,
}
SPLIT_HANDS, BRUTE_FORCE_DEALS = 200, 100_000


def matches():
    """Each with its hands: close matches need many, and lopsided ones few."""
    yield 20_000, Terms(("master", "classic"))
    yield 18_000, Terms(("master", "classic") * 3)
    for game, hands in (("omaha8", 20_000), ("sohe", 10_000), ("holdem", 40_000)):
        yield hands, Terms(("master", "classic"), game)
    for game, limit in (
        ("omaha5", None),
        ("omaha6", None),
        ("omaha5-8", None),
        ("omaha", Limit.NO),
        ("omaha8", Limit.FIXED),
    ):
        yield 3000, Terms(("master", "classic"), game, limit)
    yield 10_000, Terms(("expert", "strong"))
    for pair in (("strong", "casual"), ("casual", "beginner")):
        yield 6000, Terms(pair)
    for bot in ("master", "expert"):
        for plan in PLANS:
            yield LONGER_MATCHES.get((bot, Path(plan).stem), PLAN_HANDS), Terms((bot, plan))
    for game in ("omaha", "omaha8"):
        yield 3000, Terms(("master", str(OPPONENTS / "solid_with_bluffs.py")), game, boards=2, bomb_ante=3)


def play(terms, hands, processes):
    result = play_match(terms, hands, processes=processes)
    own = (result.teams or result.bots)[0]
    return f"{own.bb_per_100:+.0f} ± {own.ci95:.0f} bb/100 in {hands:,} hands, {own.ms_per_decision:.1f} ms"


def experts(hands, seed, processes):
    """Whether six experts' notes on each other lead them astray. Before the flop `master` plays the tables."""
    leads, opens = [], {position: [] for position in ("UTG", "MP", "CO", "BTN")}

    def count(hand, _):
        for place, state, event in before_each_action(hand.setup, hand.log):
            is_ahead = state.leader not in (None, event.seat) and state.round.is_due(state.leader)
            if state.street is Street.FLOP and not state.raises and is_ahead:
                leads.append(event.verb is Verb.BET)
            position = hand.setup.positions[event.seat]
            if position in opens and state.round.pot == SMALL_BLIND + BIG_BLIND:
                view = view_at(hand, place, state.round, state.turn)
                fold, *_ = table_options(view, history_at(view)[1])
                opens[position].append((event.verb is not Verb.FOLD, 1 - fold.frequency))

    play_match(Terms(("expert",) * 6, seed=seed), hands, processes=processes, on_hand=count)
    print(f"Six experts lead into the raiser on {statistics.fmean(leads):.1%} of {len(leads):,} flops")
    for position, pairs in opens.items():
        own, masters = map(statistics.fmean, zip(*pairs, strict=True))
        print(f"First in from {position} they play {own:.1%} of {len(pairs):,} hands, and master {masters:.1%} of them")


def styles(hands, seed, processes):
    for bot in play_match(Terms((*STYLES, "strong"), seed=seed), hands, processes=processes).bots:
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
    parser.add_argument("--hands", type=int, help="in place of each match's own number")
    parser.add_argument("--seed", type=int, default=2031, help="tuning uses seeds below 100")
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    for hands, terms in matches():
        first, second = (Path(bot).stem for bot in terms.bots[:2])
        title = f"{terms.setup.title} {terms.setup.kind_label}".strip()
        line = f"{first} against {second}, {len(terms.bots)} seats, {title}"
        if all(word in line for word in options.words):
            terms = replace(terms, seed=options.seed, less_luck=True)
            print(f"{line}: {play(terms, options.hands or hands, options.processes)}", flush=True)
    for measure in (styles, experts):
        if options.words in ([], [measure.__name__]):
            measure(options.hands or 3000, options.seed, options.processes)
    if options.words in ([], ["splits"]):
        splits(options.seed)


if __name__ == "__main__":
    main()
