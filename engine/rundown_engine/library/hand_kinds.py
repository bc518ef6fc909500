"""What the list's filters ask of a hand besides its figures: its kind of pot, the hand made, and who has a name."""

import re
from enum import IntEnum

from rundown_engine.cards import UNKNOWN
from rundown_engine.hand import Hand
from rundown_engine.history.record import HandRecord
from rundown_engine.library.stat_flags import SAW_FLOP, SAW_RIVER, SAW_TURN
from rundown_engine.ranking import Category, category_of, ranks_of


class PotKind(IntEnum):
    """The library stores these numbers. The first four count the raises before the flop."""

    LIMPED = 0
    RAISED = 1
    THREE_BET = 2
    FOUR_BET = 3
    """Or more."""
    BOMB = 4


_LOW, _SET = 1 << 0, 1 << 10
MADE_HANDS = {
    "no pair": 1 << Category.HIGH_CARD,
    "one pair": 1 << Category.PAIR,
    "two pair": 1 << Category.TWO_PAIR,
    "trips": 1 << Category.THREE_OF_A_KIND,
    "set": _SET,
    "straight": 1 << Category.STRAIGHT,
    "flush": 1 << Category.FLUSH,
    "full house": 1 << Category.FULL_HOUSE,
    "quads": 1 << Category.FOUR_OF_A_KIND,
    "straight flush": 1 << Category.STRAIGHT_FLUSH,
    "low": _LOW,
}
"""The library stores these bits."""

_SITES_WITHOUT_NAMES = ("ignition", "bovada", "bodog")
_POSITION = re.compile(r"Small Blind|Big Blind|Dealer|UTG((\+|plus)\d)?")


def made_hands(hand: Hand, seat: int, traits: int) -> int:
    """The bits of `MADE_HANDS` for what a seat held on the last street that it saw: one for each half and board."""
    if not traits & SAW_FLOP or not hand.can_show(seat):
        return 0
    cards_seen = 5 if traits & SAW_RIVER else 4 if traits & SAW_TURN else 3
    hole, bits = hand.playing_cards(seat), 0
    for run, whole in enumerate(hand.middle.boards):
        board = whole[:cards_seen]
        for half in hand.setup.game.halves_on(run):
            if UNKNOWN in board or not (made := half.best(hole, board)):
                continue
            if half.low:
                bits |= _LOW
                continue
            category = category_of(made.strength)
            is_set = category is Category.THREE_OF_A_KIND and (
                [card.rank for card in board].count(ranks_of(made.strength)[0]) == 1
            )
            bits |= _SET if is_set else 1 << category
    return bits


def is_anonymous(record: HandRecord) -> bool:
    """Whether its players go by their positions. A converter may have given such a hand another site's name."""
    if record.origin.site.casefold().startswith(_SITES_WITHOUT_NAMES):
        return True
    return all(_POSITION.fullmatch(name) for seat, name in enumerate(record.names) if seat != record.hero)
