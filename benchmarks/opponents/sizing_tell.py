"""Bets the pot as a bluff, and small with its good hands."""

import random

from plan_parts import bet, solid, strength


def act(view):
    share = strength(view)
    if view.board and not view.to_call:
        return bet(view, 0.4) if share > 0.62 else bet(view) if share < 0.4 and random.random() < 0.5 else "call"
    return solid(view, share)
