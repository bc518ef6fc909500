"""The better its hand, the larger its bet, before the flop too."""

from plan_parts import bet, solid, strength


def act(view):
    share = strength(view)
    answer = solid(view, share)
    if not view.board:
        return bet(view, 5 * (share - 0.45)) if isinstance(answer, int) else answer
    return bet(view, 2 * (share - 0.4)) if not view.to_call and share > 0.45 else answer
