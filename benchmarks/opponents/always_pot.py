def act(view):
    return min(view.max_to, max(view.min_to, view.pot_fraction_to(1))) if view.max_to else "call"
