"""The deck, and the steps of a hand that need no decision (G2, G6, P5)."""

import random

from rundown_engine.actions import Action, DealBoard, DealHole, Show
from rundown_engine.cards import DECK, Cards
from rundown_engine.hand import Hand, Phase


def randomness(seed: int | None, purpose: str) -> random.Random:
    """The operating system's randomness, or with a seed a repeatable stream for each purpose."""
    return random.SystemRandom() if seed is None else random.Random(f"{seed}/{purpose}")


def shuffled(rng: random.Random) -> Cards:
    cards = list(DECK)
    rng.shuffle(cards)
    return tuple(cards)


def dealers_action(hand: Hand, deck: Cards) -> Action | None:
    """The next card or forced show, or None where a player must decide or the hand is over."""
    size = hand.setup.game.hole_size
    if hand.phase is Phase.HOLE_CARDS:
        seat = hand.holes.index(())
        return DealHole(seat, deck[seat * size : (seat + 1) * size])
    if hand.phase is Phase.BOARD:
        dealt = len(hand.holes) * size + len(hand.board)
        return DealBoard(deck[dealt : dealt + (1 if hand.board else 3)])
    if hand.to_show and not hand.can_muck(hand.to_show[0]):
        return Show(hand.to_show[0])
    return None


def dealt_on(hand: Hand, deck: Cards) -> Hand:
    """The hand at its next decision, or its end."""
    while hand.turn is None and (action := dealers_action(hand, deck)):
        hand = hand.apply(action)
    return hand
