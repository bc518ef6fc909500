"""How good private cards are before the flop, from weights that resources/scripts/starting_hands.py fits."""

import json
from functools import cache

import numpy as np

from rundown_bots.odds.showdown import subsets
from rundown_bots.odds.tables import PAIR_INDEX, Floats, Ints
from rundown_engine.games import GAMES, Game
from rundown_resources import FOLDER

WEIGHTS_FILE = FOLDER / "starting_hands.json"
RANK_PAIRS = 91
FEATURES = 2 * RANK_PAIRS + 3
_NOTHING, _THREE_OF_A_RANK, _THREE_OF_A_SUIT = range(2 * RANK_PAIRS, FEATURES)
_REFERENCE_HANDS = 8000

SPLITS = np.array([[*pair, *(card for card in range(6) if card not in pair)] for pair in subsets(6, 2).tolist()])
"""The 15 orders of six cards that put a different Hold'em pair first."""


def features(holes: Ints) -> Ints:
    """A number for each two cards, by ranks and suitedness, and for each three that get in each other's way."""
    ranks, suits = holes >> 2, holes & 3
    a, b = subsets(holes.shape[-1], 2).T
    pairs = PAIR_INDEX[ranks[..., a], ranks[..., b]] + RANK_PAIRS * (suits[..., a] == suits[..., b])
    a, b, c = subsets(holes.shape[-1], 3).T
    one_rank = (ranks[..., a] == ranks[..., b]) & (ranks[..., a] == ranks[..., c])
    one_suit = (suits[..., a] == suits[..., b]) & (suits[..., a] == suits[..., c])
    triples = np.where(one_rank, _THREE_OF_A_RANK, np.where(one_suit, _THREE_OF_A_SUIT, _NOTHING))
    return np.concatenate([pairs, triples], axis=-1)


@cache
def _weights(game_name: str) -> Floats:
    return np.array(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[game_name])


def worth(game: Game, holes: Ints) -> Floats:
    """About the share of a three-way pot. In SOHE the first two cards are the Hold'em pair (S5)."""
    if game.is_arranged:
        return (worth(GAMES["holdem"], holes[..., :2]) + worth(GAMES["omaha"], holes[..., 2:])) / 2
    total: Floats = _weights(game.name)[features(holes)].sum(axis=-1)
    return total


def sensibly_arranged(game: Game, holes: Ints) -> Ints:
    """Rows of private cards, each with the pair first that a good SOHE player would choose."""
    if not game.is_arranged:
        return holes
    splits = holes[:, SPLITS]
    best: Ints = splits[np.arange(len(holes)), worth(game, splits).argmax(axis=1)]
    return best


@cache
def _reference(game: Game) -> Floats:
    holes = np.random.default_rng(0).random((_REFERENCE_HANDS, 52)).argsort(axis=1)[:, : game.hole_size]
    return np.sort(worth(game, sensibly_arranged(game, holes)))


def top_fraction(game: Game, holes: Ints) -> Floats:
    """0.05 for a hand that only 5% of hands beat."""
    return 1 - np.searchsorted(_reference(game), worth(game, holes), side="right") / _REFERENCE_HANDS
