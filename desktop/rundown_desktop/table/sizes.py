"""The quick bet sizes that make sense in a spot."""

from rundown_engine.games import Limit
from rundown_engine.view import SeatView

# By key.
LABELS = {"M": "Min", "H": "½", "T": "¾", "P": "Pot", "A": "All-in"}
SPOKEN = {"M": "minimum", "H": "half the pot", "T": "three quarters of the pot", "P": "the pot", "A": "all-in"}


def quick_sizes(view: SeatView) -> dict[str, int]:
    """Only sizes that are legal and differ from one another."""
    if view.min_to is None or view.max_to is None or view.min_to == view.max_to or view.limit is Limit.FIXED:
        return {}
    # Where two names mean one amount, the earlier here is the one that tells the player more.
    candidates = {
        "P": view.pot_fraction_to(1),
        "A": view.bets[view.seat] + view.stack,
        "M": view.min_to,
        "H": view.pot_fraction_to(0.5),
        "T": view.pot_fraction_to(0.75),
    }
    sizes: dict[str, int] = {}
    for key, to in candidates.items():
        if view.min_to <= to <= view.max_to and to not in sizes.values():
            sizes[key] = to
    return sizes
