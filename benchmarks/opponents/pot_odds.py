"""The yardstick: its share against random hands, and then pot odds."""

from plan_parts import price, strength


def act(view):
    share = strength(view, view.opponents)
    edge = share - 1 / (view.opponents + 1)
    if view.max_to and edge > (0.25 if view.to_call > view.big_blind else 0.08):
        return view.max_to
    return "call" if share >= price(view) else "fold"
