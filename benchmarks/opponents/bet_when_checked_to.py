"""Bets whenever nobody has, and is solid against a bet."""

from plan_parts import bet, solid, strength


def act(view):
    unopened = view.current_bet <= (0 if view.board else view.big_blind)
    return bet(view) if unopened else solid(view, strength(view))
