"""Fits the worth of twelve cards before the flops of Three-Board Omaha, and writes twelve_cards.json.

python resources/scripts/twelve_cards.py [FLOPS]

On each set of flops, two hands are dealt many times and arranged well. The difference between their features is fitted
to the first hand's share of the pot. It takes about two minutes.
"""

import json
import sys

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, Floats
from rundown_bots.odds.ranking.plan import Plan
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.three_boards.flops import GAME, flops_of
from rundown_bots.odds.three_boards.starting import WEIGHTS_FILE, WEIGHTS_FORMAT, features_of
from rundown_engine.dealer import randomness, shuffled

_DEALS, _RUN_OUTS = 400, 8
_RIDGE = 200


def dealt_on_flops(number: int) -> tuple[Floats, Floats]:
    """By deal: the difference in features, and the first hand's share less a half."""
    deck, rng, size = shuffled(randomness(number, "twelve cards")), np.random.default_rng(number), GAME.hole_size
    boards = (deck[:3], deck[3:6], deck[6:9])
    flops, ranker = flops_of(boards), Plan(Spot(GAME, (None, None)).on_boards(boards)).ranker(0)
    deals = flops.dealt(rng, _DEALS)
    hands = flops.arranger(1).arranged(deals[:, : 2 * size].reshape(-1, size)).reshape(_DEALS, -1)
    edges = np.zeros(_DEALS)
    for _ in range(_RUN_OUTS):
        to_come = np.hsplit(rng.permuted(deals[:, 2 * size :], axis=1)[:, :6], GAME.boards)
        whole = [np.hstack([np.tile(flop, (_DEALS, 1)), more]) for flop, more in zip(boards, to_come, strict=True)]
        strengths = ranker.strengths(np.ascontiguousarray(np.hstack([hands, *whole]).T, dtype=np.uint8)).astype(int)
        edges += np.sign(strengths[:, 0, 0] - strengths[:, 0, 1]).mean(axis=0) / 2 / _RUN_OUTS
    return features_of(hands[:, :size]) - features_of(hands[:, size:]), edges


def fitted(differences: Floats, edges: Floats) -> Floats:
    squares = differences.T @ differences + _RIDGE * np.eye(differences.shape[1])
    return np.linalg.solve(squares, differences.T @ edges)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1500
    differences, edges = (np.concatenate(each) for each in zip(*map(dealt_on_flops, range(count)), strict=True))
    half = len(edges) // 2
    foreseen = differences[half:] @ fitted(differences[:half], edges[:half])
    print(f"Fitted to half of the flops, a point foreseen is {foreseen @ edges[half:] / (foreseen @ foreseen):.2f} won")
    weights = fitted(differences, edges)
    scores = features_of(np.random.default_rng(0).random((50_000, DECK_SIZE)).argsort()[:, : GAME.hole_size]) @ weights
    print(f"Edges have a standard deviation of {scores.std():.2%}")
    stored = {"format": WEIGHTS_FORMAT, "mean": round(float(scores.mean()), 5), "weights": weights.round(5).tolist()}
    WEIGHTS_FILE.write_text(json.dumps(stored) + "\n", encoding="utf-8")
