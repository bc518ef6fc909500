"""The bot heads-up against simple plans, at 100 big blinds. Each deal is played twice, with the seats swapped.

Usage: python benchmarks/bots.py [DEALS]
"""

import random
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import poker_equity

from rundown_bots.play.bot import Bot
from rundown_engine.actions import Muck, Split
from rundown_engine.dealer import dealt_on, shuffled
from rundown_engine.games import GAMES
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import standard_setup
from rundown_engine.view import action_for, view_of

BIG_BLIND = 10


def always_call(view):
    return "call"


def always_raise(view):
    return min(view.max_to, max(view.min_to, view.pot_fraction_to(1))) if view.max_to else "call"


def raw_equity(view):
    """The usual method: equity against a random hand, then pot odds."""
    variant = {"omaha": "omaha", "omaha8": "omaha_hi_lo"}[view.game]
    hole, board = ("".join(map(str, cards)) for cards in (view.hole, view.board))
    odds = poker_equity.chunk_from_text(variant, [hole, "****"], board, samples=400, seed=view.pot, threads=1)
    share = odds["players"][0]["equity"]
    if view.max_to and share > (0.75 if view.to_call > view.big_blind else 0.58):
        return view.max_to
    return "call" if share >= view.to_call / (view.pot + view.to_call) else "fold"


MATCHES = [(game, plan) for game in GAMES for plan in (always_call, always_raise)]
MATCHES += [("omaha", raw_equity), ("omaha8", raw_equity)]


def play(game, deck, bot, bot_seat, plan, thinking):
    hand = Hand.start(standard_setup(game, game.default_limit, (100 * BIG_BLIND,) * 2, BIG_BLIND // 2, BIG_BLIND))
    while not (hand := dealt_on(hand, deck)).finished:
        if hand.phase is Phase.ARRANGING:
            seat = hand.to_arrange[0]
            hand = hand.apply(Split(seat, bot.split(view_of(hand, seat))))
        elif hand.turn is None:
            hand = hand.apply(Muck(hand.to_show[0]))
        else:
            seat, start = hand.turn.seat, time.process_time()
            answer = (bot.act if seat == bot_seat else plan)(view_of(hand, seat))
            if seat == bot_seat:
                thinking.append(time.process_time() - start)
            hand = hand.apply(action_for(seat, answer))
    return hand.nets[bot_seat] / BIG_BLIND


def match(name, plan, deals):
    rng, bot, thinking = random.Random(1), Bot(seed=1), []
    decks = (shuffled(rng) for _ in range(deals))
    results = [50 * sum(play(GAMES[name], deck, bot, seat, plan, thinking) for seat in (0, 1)) for deck in decks]
    margin = 1.96 * statistics.stdev(results) / deals**0.5
    return (
        f"{name:9} against {plan.__name__:13} {statistics.mean(results):+6.0f} ± {margin:3.0f} bb/100, "
        f"{1000 * statistics.mean(thinking):.1f} ms a decision"
    )


if __name__ == "__main__":
    deals = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    with ProcessPoolExecutor() as pool:
        for line in [pool.submit(match, name, plan, deals) for name, plan in MATCHES]:
            print(line.result(), flush=True)
