"""A range as holdings with weights, from anything that may be typed for a hand.

>>> from rundown_engine.cards import parse_cards
>>> from rundown_engine.games import GAMES
>>> found = read_range(GAMES["holdem"], "set+, AA@50", parse_cards("Kh9s2s"))
>>> len(found), float(found.weights.sum()), found.is_sample
(15, 12.0, False)
"""

from collections.abc import Mapping

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints, mask_of
from rundown_bots.odds.notation.listing import MOST_LISTED, listed_range, one_of_each_run
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.sampling import thinned
from rundown_bots.odds.spot import BoardHands, Halves, Holding, Part
from rundown_bots.odds.spot_text import read_holding
from rundown_bots.odds.starting_hands import rank_set_numbers, sensibly_arranged
from rundown_engine.cards import Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES, Game

_ALL_GONE = "all of the range needs cards that are in use"


def read_range(
    game: Game,
    text: str,
    board: Cards = (),
    *,
    dead: Cards = (),
    most: int = MOST_LISTED,
    seed: int = 0,
    saved: Mapping[str, str] | None = None,
) -> Range:
    """Cards, `random` or a range, less what needs a card of the board or a dead one. SOHE rows have their pair first.

    Of more than `most` holdings, a fair sample of that many stands for them all, and `is_sample` says so.
    """
    return as_range(game, read_holding(text, game, board, saved), board + dead, most=most, seed=seed)


def as_range(game: Game, holding: Holding, gone: Cards = (), *, most: int = MOST_LISTED, seed: int = 0) -> Range:
    """The same for what `read_holding` gives, or a `Spot` holds."""
    if most < 1:
        raise InvalidInputError(f"a sample has at least 1 holding, not {most}")
    if game.boards > 1 or isinstance(holding, BoardHands):
        raise InvalidInputError(f"{game.label} has too many hands to list as a range")
    rng = np.random.default_rng(seed % 2**64)
    if isinstance(holding, Halves):
        whole = _joined(
            _listed(GAMES["holdem"], holding.holdem, gone), _listed(GAMES["omaha"], holding.omaha, gone), rng
        )
    else:
        whole = _listed(game, holding, gone)
    holes, weights = _sample(whole, most, rng) if len(whole) > most else (whole.holes, whole.weights)
    holes = holes if whole.arranged else sensibly_arranged(game, holes)
    return Range(holes, weights, arranged=game.is_arranged, is_sample=whole.is_sample or len(whole) > most)


def _listed(game: Game, part: Part, gone: Cards) -> Range:
    if isinstance(part, tuple):
        part = Range([part], arranged=True)
    if (rest := (listed_range("*", game) if part is None else part).without(mask_of(gone))) is None:
        raise InvalidInputError(_ALL_GONE)
    return rest


def _joined(pairs: Range, fours: Range, rng: np.random.Generator) -> Range:
    count = len(pairs) * len(fours)
    pair, four = np.divmod(one_of_each_run(count, -(-count // MOST_LISTED), rng), len(fours))
    apart = pairs.masks[pair] & fours.masks[four] == 0
    if not apart.any():
        raise InvalidInputError("the Hold'em and the Omaha hand need the same cards")
    pair, four = pair[apart], four[apart]
    holes, weights = np.hstack([pairs.holes[pair], fours.holes[four]]), pairs.weights[pair] * fours.weights[four]
    return Range(holes, weights, arranged=True, is_sample=count > MOST_LISTED)


def _sample(whole: Range, size: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Even steps through the weight, in order of ranks, so that each kind of hand gets close to its share.

    A holding that weighs more than a step is always taken, and keeps its weight. The others each stand for one step.
    """
    ranks = rank_set_numbers(np.sort(whole.holes >> 2, axis=1)[:, ::-1])
    order = np.argsort(ranks + rng.random(len(whole)))
    picks, chances = thinned(whole.weights[order], size, rng)
    return whole.holes[order[picks]], whole.weights[order[picks]] / chances
