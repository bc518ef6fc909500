"""Makes the smallest bet with any hand, and the smallest raise often."""

import random

from plan_parts import solid, strength


def act(view):
    unopened = view.current_bet <= (0 if view.board else view.big_blind)
    answer = solid(view, strength(view))
    wants_to = unopened or isinstance(answer, int) or random.random() < 0.1
    return view.min_to if view.min_to and wants_to else answer
