import numpy as np

from rundown_bots.odds.sampling import random_holes
from rundown_bots.solver.boards import unseen_cards
from rundown_bots.solver.spot import Spot, WeightedHands, opening
from rundown_bots.solver.tree import Sizes
from rundown_engine.cards import parse_cards
from rundown_engine.games import GAMES, Limit

RIVER, TURN, FLOP = "Kh8h4c2s7d", "Kh8h4c2s", "Kh8h4c"


def hands(text, weights=None):
    holes = np.array([parse_cards(word) for word in text.split()], dtype=np.uint8)
    return WeightedHands(holes, np.array(weights or [1] * len(holes), dtype=float))


def spot_of(game, board, *ranges, pot=100, stack=100, bets=(1,), raises=(1,), limit=None, prizes=None, **options):
    """A range that is a number stands for that many random holdings, with random weights. A slash parts two boards."""
    rules, boards, rng = GAMES[game], tuple(map(parse_cards, board.split("/"))), np.random.default_rng(7)
    ranges = tuple(
        WeightedHands(random_holes(rules, unseen_cards(boards), each, rng), rng.random(each) + 0.1)
        if isinstance(each, int)
        else each
        for each in ranges
    )
    stacks = [stack] * len(ranges) if isinstance(stack, int) else stack
    start = opening(rules, Limit(limit or rules.default_limit), boards[0], pot, stacks, **options)
    return Spot(start, boards, ranges, Sizes(bets, raises), prizes=prizes)
