"""Respects bets, and bluffs now and then."""

import random

from plan_parts import bet, solid, strength


def act(view):
    share = strength(view)
    bluffs = view.board and share < 0.45 and random.random() < (0.04 if view.to_call else 0.3)
    return bet(view, 0.75) if bluffs else solid(view, share)
