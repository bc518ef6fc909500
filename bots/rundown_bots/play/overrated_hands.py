"""The hands that weak players overrate."""

from collections import Counter

from rundown_engine.cards import ACE, Cards
from rundown_engine.games import Game
from rundown_engine.ranking import LOW_BITS, Category, category_of

_TEN = ACE - 4
_WITH_ACES, _WITH_A_FLUSH, _WITH_A_FAIR_HAND, _WITH_A_LOW = 0.3, 0.25, 0.15, 0.2


def preflop_appeal(hole: Cards) -> float:
    """How much better than it is a starting hand looks, from -1 to 1: big pairs, aces, and any two of a suit."""
    ranks, suits = Counter(card.rank for card in hole), Counter(card.suit for card in hole)
    paired = any(count > 1 for count in ranks.values())
    pictures = sum(card.rank >= _TEN for card in hole) / len(hole)
    return (paired + (ACE in ranks) + (max(suits.values()) > 1) + pictures) / 2 - 1


def overconfidence(game: Game, hole: Cards, board: Cards) -> float:
    """The share of its losses that a weak player does not expect with this hand on this board."""
    half = game.halves[0] if game.halves[0].two_and_three else game.halves[-1]
    own = half.cards_of(hole)
    ranks = [card.rank for card in own]
    reasons = [_WITH_ACES * (ranks.count(ACE) > 1)]
    if made := half.best(hole, board):
        out = Counter(card.suit for card in board)
        needed = 2 if len(board) < 5 else 3
        flushing = any(count > 1 and out[suit] >= needed for suit, count in Counter(c.suit for c in own).items())
        reasons.append(_WITH_A_FLUSH * flushing)
        fair_hand = Category.TWO_PAIR <= category_of(made.strength) <= Category.STRAIGHT
        reasons.append(_WITH_A_FAIR_HAND * (fair_hand or max(card.rank for card in board) in ranks))
        if game.halves[-1].low:
            lows = [len({card.rank for card in cards if LOW_BITS[card.rank]}) for cards in (hole, board)]
            reasons.append(_WITH_A_LOW * (lows[0] > 1 and lows[1] >= needed))
    return max(reasons)
