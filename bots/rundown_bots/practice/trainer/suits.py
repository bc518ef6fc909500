"""The same cards in other suits, so that a board or a spot which comes again is not known at a glance."""

import random
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from rundown_engine.actions import DealBoard, DealHole, Split
from rundown_engine.cards import DECK, UNKNOWN, Cards
from rundown_engine.hand import Hand


def shuffled_suits(rng: random.Random) -> Cards:
    """By card, the one that takes its place. `DECK` leaves each as it is."""
    suits = rng.sample(range(4), 4)
    return tuple(DECK[4 * card.rank + suits[card.suit]] for card in DECK)


def undoing(renaming: Cards) -> Cards:
    """The renaming that gives the first suits back."""
    return tuple(sorted(DECK, key=renaming.__getitem__))


def renamed(cards: Iterable[int], renaming: Cards) -> Cards:
    return tuple(UNKNOWN if card == UNKNOWN else renaming[card] for card in cards)


def in_suits(hand: Hand, renaming: Cards) -> Hand:
    """The same hand with every card renamed."""
    actions = (
        replace(action, cards=renamed(action.cards, renaming))
        if isinstance(action, DealHole | DealBoard | Split)
        else action
        for action in hand.actions
    )
    return reduce(Hand.apply, actions, Hand.start(hand.setup))
