"""Checks and calls with its best hands, and springs on the turn or river."""

from plan_parts import bet, solid, strength


def act(view):
    share = strength(view)
    if share > (0.8 if view.board else 0.6):
        springs = len(view.board) >= 4 and (view.to_call or (len(view.board) == 5 and view.position == "BTN"))
        return bet(view) if springs and share > 0.86 else "call"
    return solid(view, share)
