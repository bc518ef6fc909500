"""The themes of fresh puzzles, and playing a hand up to a decision of one. No theme gives its answer away."""

import random
from typing import NamedTuple

import numpy as np

from rundown_bots.practice.drills import preflop, textures
from rundown_bots.practice.drills.dealing import next_street
from rundown_bots.practice.drills.preflop import BIG_BLIND, BUTTON, CUT_OFF, SMALL_BLIND, UNDER_THE_GUN
from rundown_bots.strategy.history import history_of
from rundown_bots.strategy.menu import Choice
from rundown_bots.strategy.pools import pool_for
from rundown_engine.cards import UNKNOWN
from rundown_engine.events import Street
from rundown_engine.games import Game
from rundown_engine.hand import Hand

_Pot = tuple[tuple[int, ...], int]
"""Who raises before the flop, in turn, and who calls."""
_RAISED_POTS = (((BUTTON,), BIG_BLIND), ((CUT_OFF,), BIG_BLIND), ((CUT_OFF,), BUTTON), ((UNDER_THE_GUN,), BUTTON))
_THREE_BET_POTS = (((CUT_OFF, BUTTON), CUT_OFF), ((BUTTON, SMALL_BLIND), BUTTON), ((BUTTON, BIG_BLIND), BUTTON))
# What has happened on the street, in the order of play.
_UNOPENED = ("", "check", "check")
_FACING_A_BET = ("bet", "check bet")
_FACING_A_RAISE = ("bet bet", "check bet bet")
_BOARD_SIZES = {Street.TURN: 4, Street.RIVER: 5}


class Theme(NamedTuple):
    key: str
    title: str
    lines: tuple[str, ...] = _UNOPENED + _FACING_A_BET * 2
    streets: tuple[Street, ...] = (Street.TURN, Street.RIVER, Street.RIVER)
    board: textures.Texture = textures.any_board
    pots: tuple[_Pot, ...] = _RAISED_POTS


THEMES = {
    theme.key: theme
    for theme in (
        Theme(
            "puzzles",
            "Every theme",
            _UNOPENED + _FACING_A_BET * 2 + _FACING_A_RAISE[:1],
            pots=_RAISED_POTS + _THREE_BET_POTS[:2],
        ),
        Theme("river-value", "River: bet or check", _UNOPENED, (Street.RIVER,)),
        Theme("river-bets", "River: facing a bet", _FACING_A_BET, (Street.RIVER,)),
        Theme("river-raises", "River: facing a raise", _FACING_A_RAISE, (Street.RIVER,)),
        Theme("turn-value", "Turn: bet or check", _UNOPENED, (Street.TURN,)),
        Theme("turn-bets", "Turn: facing a bet", _FACING_A_BET, (Street.TURN,)),
        Theme("flush-puzzles", "Flush boards", board=textures.allows_a_flush),
        Theme("paired-puzzles", "Paired boards", board=textures.is_paired),
        Theme("straight-puzzles", "Straight boards", board=textures.allows_a_straight),
        Theme("three-bet-puzzles", "3-bet pots", pots=_THREE_BET_POTS),
    )
}


def played_up_to(theme: Theme, game: Game, rng: random.Random, pool_size: int) -> Hand | None:
    """On unknown cards, with each action as likely as its range makes it. None where the chips run out too soon."""
    raisers, caller = rng.choice(theme.pots)
    board = textures.board_of(theme.board, _BOARD_SIZES[rng.choice(theme.streets)], rng)
    spot = preflop.spot_after(game, raisers, caller)
    hand = preflop.hand_at(spot, (UNKNOWN,) * game.hole_size).play("call")
    while hand.turn:
        hand = hand.play("fold")
    line = rng.choice(theme.lines).split()
    while hand.board != board or line:
        if not hand.turn:
            if hand.to_show or hand.board == board:
                return None
            hand = next_street(hand, board)
            continue
        if hand.board == board:
            allowed = list(Choice)[Choice.SMALL :] if line.pop(0) == "bet" else [Choice.CALL]
        else:
            allowed = list(Choice)[Choice.CALL :]
        history = history_of(hand.setup, hand.log)
        point, pool = history.point(hand.turn), pool_for(history, pool_size)
        shares = pool.play(point).frequencies @ pool.range_of(point.seat, history.moves, history.boards)
        if not (allowed := [choice for choice in allowed if point.menu.played[choice]]):
            return None
        weights = np.maximum(shares[allowed], 1e-6).tolist()
        hand = hand.apply(point.menu.action(rng.choices(allowed, weights)[0]))
    return hand if hand.turn else None
