"""An opponent's range, in the few kinds of hand that fit beside the table."""

from collections.abc import Iterator

import numpy as np

from rundown_bots.coach.verdicts import LikelyKinds
from rundown_bots.odds.arrays import Ints
from rundown_bots.odds.kinds.board import WRAPS, HighHits, LowHits
from rundown_bots.odds.kinds.starting import high_levels, low_cards
from rundown_bots.odds.kinds.tree import Labels, first_that_fits
from rundown_bots.odds.ranges import Range
from rundown_engine.cards import Cards
from rundown_engine.games import Game, Half
from rundown_engine.kinds.flushes import FLUSH_DRAWS
from rundown_engine.kinds.lows import LOW_DRAWS, LOWS, LowKind
from rundown_engine.kinds.made import MadeKind
from rundown_engine.kinds.straights import StraightDrawKind

# Each group's weakest kind. A group begins where the one before it ends.
_STRONG_HANDS = {
    "Full house or better": MadeKind.UNDERFULL,
    "Nut flush": MadeKind.NUT_FLUSH,
    "Lower flush": MadeKind.LOWER_FLUSH,
    "Nut straight": MadeKind.NUT_STRAIGHT,
    "Lower straight": MadeKind.LOWER_STRAIGHT,
    "Set": MadeKind.BOTTOM_SET,
    "Trips": MadeKind.TRIPS,
    "Two pair": MadeKind.BOTTOM_TWO,
}


def kinds_held(game: Game, holdings: Range, board: Cards, seat: int) -> Iterator[LikelyKinds]:
    """For each half, every kind that the range holds, however seldom. SOHE holdings have their pair first."""
    for half in game.halves:
        names, places = _labels(half, holdings.holes, board)
        shares = np.bincount(places, holdings.weights, len(names)) / holdings.weights.sum()
        kinds = tuple((name, share) for name, share in zip(names, shares.tolist(), strict=True) if share)
        yield LikelyKinds(seat, half.label if len(game.halves) > 1 else "", kinds)


def _labels(half: Half, holes: Ints, board: Cards) -> Labels:
    if not board:
        return low_cards(holes) if half.low else high_levels(holes[:, half.first_card : half.last_card])[0]
    return _low_labels(LowHits(half, holes, board).lows) if half.low else _high_labels(HighHits(half, holes, board))


def _high_labels(hits: HighHits) -> Labels:
    """A gutshot or a backdoor draw is too little to count as a draw."""
    has_draw = hits.flush_draws.is_among(FLUSH_DRAWS)
    has_draw |= hits.straight_draws.is_among([*WRAPS.values(), StraightDrawKind.OPEN_ENDED])
    has_pair = hits.made.is_at_least(MadeKind.UNDERPAIR)
    tests = {
        **{name: hits.made.is_at_least(kind) for name, kind in _STRONG_HANDS.items()},
        "Pair + draw": has_pair & has_draw,
        "Overpair": hits.made.is_at_least(MadeKind.OVERPAIR),
        "Top pair": hits.made.is_at_least(MadeKind.TOP_PAIR),
        "Draw only": has_draw,
        "Lower pair": has_pair,
    }
    return first_that_fits(tests, "Nothing")


def _low_labels(lows: Labels) -> Labels:
    tests = {
        "Nut low": lows.is_among([LowKind.NUT]),
        "Other low": lows.is_among(LOWS),
        "Nut low draw": lows.is_among([LowKind.NUT_DRAW]),
        "Other low draw": lows.is_among(LOW_DRAWS),
    }
    return first_that_fits(tests, "No low")
