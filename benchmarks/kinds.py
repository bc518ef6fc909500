"""The classifier of hands and draws: a whole range at once, beside the same rules one hand at a time.

Usage: python benchmarks/kinds.py

Times are of the processor. Each board is new, so nothing is remembered from the one before.
"""

import random
import time

from rundown_bots.odds.breakdown import breakdown
from rundown_bots.odds.range_text import read_range
from rundown_engine.cards import DECK
from rundown_engine.draws import describe
from rundown_engine.games import ONE_BOARD_GAMES

MOST_HOLDINGS = 270_725
BOARDS = 9
SINGLE_HANDS = 300


def seconds_of(call, *arguments):
    began = time.process_time()
    call(*arguments)
    return time.process_time() - began


if __name__ == "__main__":
    rng = random.Random(1)
    print("Holdings; milliseconds for their breakdown, and to name one hand; how many times quicker a holding is.")
    for game in ONE_BOARD_GAMES.values():
        holdings = read_range(game, "*", most=MOST_HOLDINGS)
        deals = [tuple(rng.sample(DECK, game.hole_size + 3 + number % 3)) for number in range(SINGLE_HANDS)]
        hands = [(cards[: game.hole_size], cards[game.hole_size :]) for cards in deals]
        one = sum(seconds_of(describe, game, *hand) for hand in hands) / SINGLE_HANDS
        whole = sum(seconds_of(breakdown, game, holdings, board) for _, board in hands[:BOARDS]) / BOARDS
        ratio = one * len(holdings) / whole
        print(f"{game.label:20} {len(holdings):8,} {1000 * whole:6.0f} {1000 * one:6.2f} {ratio:8.0f}")
