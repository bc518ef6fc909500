"""Solid, but raises a third of first bets whatever it holds."""

import random

from plan_parts import bet, solid, strength


def act(view):
    first_bet = view.to_call and view.bets[view.seat] <= (0 if view.board else view.big_blind)
    return bet(view) if first_bet and random.random() < 0.35 else solid(view, strength(view))
