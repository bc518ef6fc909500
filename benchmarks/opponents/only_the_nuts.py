"""Puts chips in only with the very best hands."""

from plan_parts import bet, check_or_fold, strength


def act(view):
    share = strength(view)
    if share > (0.9 if view.board else 0.62):
        return bet(view)
    return "call" if not view.board and view.current_bet <= 3 * view.big_blind else check_or_fold(view)
