"""Cards and tables for dealt drills."""

import random
from collections.abc import Sequence

import numpy as np

from rundown_bots.odds.starting_hands import rank_of, sensibly_arranged
from rundown_engine.actions import Call, DealBoard, DealHole, Split
from rundown_engine.cards import DECK, Cards
from rundown_engine.games import Game, Limit
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import standard_setup

BLINDS = (5, 10)
STACK = 1000
PLAYABLE = 0.35
"""The top share of starting hands that turns up in real pots."""


def arranged(game: Game, hole: Cards) -> Cards:
    """In SOHE with a sensible Hold'em pair first."""
    return tuple(DECK[card] for card in sensibly_arranged(game, np.array([hole], dtype=np.uint8))[0])


def random_cards(rng: random.Random, count: int, without: Sequence[int] = ()) -> Cards:
    return tuple(rng.sample([card for card in DECK if card not in without], count))


def holes_and_board(
    game: Game, rng: random.Random, players: int, board_size: int, top: float = 1
) -> tuple[list[Cards], Cards]:
    """Each hand is from the `top` share of starting hands."""
    holes: list[Cards] = []
    while len(holes) < players:
        hole = arranged(game, random_cards(rng, game.hole_size, sum(holes, ())))
        if top == 1 or rank_of(game, hole) < top:
            holes.append(hole)
    return holes, random_cards(rng, board_size, sum(holes, ()))


def dealt(
    game: Game, holes: Sequence[Cards], limit: Limit | None = None, blinds: tuple[int, int] = BLINDS, stack: int = STACK
) -> Hand:
    hand = Hand.start(standard_setup(game, limit or game.default_limit, (stack,) * len(holes), *blinds))
    for seat, hole in enumerate(holes):
        hand = hand.apply(DealHole(seat, hole))
    return hand


def split_as_dealt(hand: Hand) -> Hand:
    for seat in hand.to_arrange:
        hand = hand.apply(Split(seat, hand.holes[seat][:2]))
    return hand


def next_street(hand: Hand, board: Cards) -> Hand:
    return hand.apply(DealBoard(board[len(hand.board) : max(3, len(hand.board) + 1)]))


def checked_to(game: Game, holes: Sequence[Cards], board: Cards) -> Hand:
    """A hand in which everyone has called and checked until this board came."""
    hand = split_as_dealt(dealt(game, holes))
    while hand.board != board:
        hand = next_street(hand, board) if hand.phase is Phase.BOARD else called(hand)
    return hand


def called(hand: Hand) -> Hand:
    """To the end of the betting round."""
    while hand.turn:
        hand = hand.apply(Call(hand.turn.seat))
    return hand
