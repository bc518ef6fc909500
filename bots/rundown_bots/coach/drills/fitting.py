"""Other cards for a hand's actions."""

import random
from collections.abc import Collection, Sequence

from rundown_bots.coach.drills.dealing import arranged, random_cards
from rundown_engine.actions import DealBoard, DealHole, Split
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.hand import Hand


def with_cards(hand: Hand, holes: Sequence[Cards], board: Cards) -> Hand:
    """The same actions on other cards. A split that those cards do not allow becomes a sensible one."""
    again = Hand.start(hand.setup)
    for action in hand.actions:
        match action:
            case DealHole(seat):
                action = DealHole(seat, holes[seat])
            case DealBoard(cards):
                action = DealBoard(board[len(again.board) :][: len(cards)])
            case Split(seat, pair) if not set(pair) <= {*holes[seat]}:
                known = UNKNOWN not in holes[seat]
                action = Split(seat, arranged(hand.setup.game, holes[seat])[:2] if known else (UNKNOWN, UNKNOWN))
        again = again.apply(action)
    return again


def fitting_holes(
    hand: Hand, viewer: int, seats: Collection[int], taken: Collection[int], rng: random.Random
) -> dict[int, Cards]:
    """For each of these seats, cards that fit its actions as `viewer` saw them, and none of them `taken`."""
    used, holes = list(taken), {}
    for seat in seats:
        holes[seat] = random_cards(rng, hand.setup.game.hole_size, used)
        used += holes[seat]
    return holes
