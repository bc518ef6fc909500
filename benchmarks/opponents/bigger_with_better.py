"""Makes the smallest bet with most hands, and bets the pot with strong ones."""

from plan_parts import bet, solid, strength


def act(view):
    share = strength(view)
    if view.board and not view.to_call:
        return bet(view) if share > 0.75 else bet(view, 0)
    return solid(view, share)
