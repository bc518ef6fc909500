"""Split these six cards."""

import random
from collections.abc import Sequence
from functools import partial

from rundown_bots.coach.wording import shown
from rundown_bots.odds.ranking.splits import RankedSplit, rank_splits
from rundown_bots.practice.drills.dealing import dealt, random_cards
from rundown_bots.practice.drills.problem import AnswerFigures, Arrange, Problem, Verdict, seated
from rundown_engine.actions import Split
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.games import Game
from rundown_engine.hand import Hand

CLOSE_ENOUGH = 0.01
"""A share of the pot, some three standard errors of a difference between splits."""
_RULE = "Two cards play Hold’em and four play Omaha, each for half the pot, against two opponents."
_OPPONENTS = 2
_DEALS = 20_000


def deal(game: Game, rng: random.Random) -> Problem:
    return pose(game, random_cards(rng, game.hole_size), rng.getrandbits(63))


def pose(game: Game, hole: Cards, seed: int) -> Problem:
    hand = dealt(game, [*[(UNKNOWN,) * game.hole_size] * _OPPONENTS, hole])
    for seat in range(_OPPONENTS):
        hand = hand.apply(Split(seat, (UNKNOWN, UNKNOWN)))
    judge = partial(_judge, hand, rank_splits(hole, _OPPONENTS, seed, _DEALS))
    return Problem(seated(hand, _OPPONENTS), (Arrange("Which two cards play Hold’em?"),), judge, _RULE)


def _judge(hand: Hand, splits: Sequence[RankedSplit], pair: Cards) -> Verdict:
    place, own = next((place, split) for place, split in enumerate(splits) if set(split.holdem) == set(pair))
    best = splits[0]
    loss = best.share - own.share
    if own is best:
        headline = "That is the best split."
        why = f"Your split is worth {best.share:.1%} of the pot. The next best, {_trade(best, splits[1])}"
    else:
        headline = f"{shown(best.holdem)} in Hold’em is best" + (", but only just." if loss <= CLOSE_ENOUGH else ".")
        why = f"That split is worth {best.share:.1%} of the pot, and yours {own.share:.1%}. Yours, {_trade(best, own)}"
    rows = [
        (shown(split.holdem), *(f"{share:.1%}" for share in (split.holdem_share, split.omaha_share, split.share)))
        for split in splits
    ]
    return Verdict(
        loss <= CLOSE_ENOUGH,
        headline,
        [why],
        AnswerFigures(("Pair", "Hold’em", "Omaha", "Pot"), rows, 0, place),
        f"{_DEALS:,} deals against {_OPPONENTS} sensibly split hands, ± {100 * best.error:.1f}. "
        f"Within {100 * CLOSE_ENOUGH:g} point of the best is right.",
        hand.apply(Split(_OPPONENTS, pair)),
    )


def _trade(best: RankedSplit, other: RankedSplit) -> str:
    changes = {"Hold’em": other.holdem_share - best.holdem_share, "Omaha": other.omaha_share - best.omaha_share}
    first, second = (
        f"{'gains' if change > 0 else 'gives up'} {abs(100 * change):.1f} points in {half}"
        for half, change in sorted(changes.items(), key=lambda item: -item[1])
    )
    return f"{shown(other.holdem)}, {first} {'but' if max(changes.values()) > 0 else 'and'} {second}."
