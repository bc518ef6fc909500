"""Hands that look like more than they are, because exactly two private cards must play (G4, G5)."""

from dataclasses import replace

from rundown_bots.coach.wording import shown
from rundown_engine.cards import SUIT_NAMES, Cards
from rundown_engine.games import Half, Made
from rundown_engine.naming import listed, short_name
from rundown_engine.ranking import LOW_BITS, Category, category_of

_HOW_MANY = ("no card", "only one card", "two cards", "three cards", "four cards", "five cards")
_WITH_ARTICLE = (Category.PAIR, Category.STRAIGHT, Category.FLUSH, Category.FULL_HOUSE, Category.STRAIGHT_FLUSH)


def best_by_holdem_rule(half: Half, hole: Cards, board: Cards) -> Made | None:
    """The best hand by Hold'em's rule, which is what an eye trained on that game sees."""
    return replace(half, two_and_three=False).best(hole, board)


def seeming_category(half: Half, hole: Cards, board: Cards) -> Category | None:
    """The better kind of high hand that these cards only seem to make."""
    real, seeming = half.best(hole, board), best_by_holdem_rule(half, hole, board)
    if half.low or real is None or seeming is None:
        return None
    return category_of(seeming.strength) if category_of(seeming.strength) > category_of(real.strength) else None


def trap_words(half: Half, hole: Cards, board: Cards) -> str:
    """Why a hand is less than it looks. Empty where it is just what it looks."""
    own = half.cards_of(hole)
    if half.low:
        return _low_trap(half, own, board)
    category, seeming = seeming_category(half, hole, board), best_by_holdem_rule(half, hole, board)
    if category is None or seeming is None:
        return ""
    if category is Category.FLUSH:
        suit = seeming.cards[0].suit
        held, out = (sum(card.suit == suit for card in cards) for cards in (own, board))
        if held < 2:
            have = f"only one {SUIT_NAMES[suit][:-1]}" if held else f"no {SUIT_NAMES[suit]}"
            return f"No flush: that takes two {SUIT_NAMES[suit]} from the hand, which has {have}."
        return f"No flush: that takes three {SUIT_NAMES[suit]} on the board, which has {('none', 'one', 'two')[out]}."
    name = "a " * (category in _WITH_ARTICLE) + short_name(half, seeming)
    return f"It looks like {name}, but {_misuse(seeming, own)}."


def _misuse(seeming: Made, own: Cards) -> str:
    used = sum(card in own for card in seeming.cards)
    return f"{shown(seeming.cards)} takes {_HOW_MANY[used]} from the hand, and exactly two must play"


def low_ranks(cards: Cards) -> set[int]:
    return {card.rank for card in cards if LOW_BITS[card.rank]}


def _low_trap(half: Half, own: Cards, board: Cards) -> str:
    held, out, real = low_ranks(own), low_ranks(board), half.best(own, board)
    if len(out) < 3:
        return ""
    if len(held) < 2:
        return "A low takes two different cards of eight or lower from the hand."
    best_two = sorted(held, key=LOW_BITS.__getitem__)[:2]
    paired = [shown([next(card for card in own if card.rank == rank)]) for rank in best_two if rank in out]
    if real is None:
        return f"Counterfeited: the board pairs {listed(paired)}, which leaves fewer than five different low cards."
    seeming = best_by_holdem_rule(half, own, board)
    if seeming is None or seeming.strength == real.strength:
        return ""
    if paired and sum(card in own for card in seeming.cards) < 2:
        return f"Counterfeited: the board pairs {listed(paired)}, and two cards from the hand must still play."
    return f"It looks better, but {_misuse(seeming, own)}."
