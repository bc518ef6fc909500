"""The better its hand, the smaller its bet: the pot with nothing, and next to nothing with the nuts."""

from plan_parts import bet, solid, strength


def act(view):
    share = strength(view)
    if view.board and not view.to_call and not 0.3 < share < 0.55:
        return bet(view, 1.3 * (1 - share))
    return solid(view, share)
