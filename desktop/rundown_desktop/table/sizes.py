"""Bet sizes as a player writes them, and the amounts that they come to in a spot."""

import re
from collections.abc import Sequence

from rundown_desktop.services.settings import BetSizes
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street
from rundown_engine.games import Limit
from rundown_engine.view import SeatView

# By key. The player chooses what the keys in `OWN_KEYS` stand for.
LABELS = {"M": "Min", "G": "33%", "H": "50%", "T": "75%", "P": "Pot", "A": "All-in"}
SPOKEN = {"M": "minimum", "P": "the pot", "A": "all-in"}
OWN_KEYS = ("G", "H", "T")

_SIZE = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,2})?) ?(%|x|bb)")


def checked_size(text: str) -> str:
    """The size as it is stored and shown on its button."""
    size = text.strip().lower().replace("×", "x")
    if size in ("min", "pot"):
        return size
    if not (found := _SIZE.fullmatch(size)):
        raise InvalidInputError(f"“{text.strip()}” is no size: write one like 66%, 3x, 4bb, pot or min")
    number, unit = float(found[1]), found[2]
    if number <= (1 if unit == "x" else 0):
        raise InvalidInputError(f"“{text.strip()}” would add nothing to the bet")
    return f"{number:g}{unit}"


def amount_of(size: str, view: SeatView) -> int | None:
    """What to bet or raise to, whether or not that is allowed. None for a multiple where there is no bet yet."""
    if size == "pot":
        return view.pot_fraction_to(1)
    if not (found := _SIZE.fullmatch(size)):
        return view.min_to
    number, unit = float(found[1]), found[2]
    if unit == "%":
        return view.pot_fraction_to(number / 100)
    return round(number * (view.big_blind if unit == "bb" else view.current_bet)) or None


def own_sizes(view: SeatView, chosen: BetSizes) -> Sequence[str]:
    return chosen.before_flop if view.street is Street.PREFLOP else chosen.after_flop


def starting_amount(view: SeatView, chosen: BetSizes) -> int:
    """The street's default size, or the legal amount nearest to it."""
    least, most = view.min_to or 0, view.max_to or 0
    return max(least, min(most, amount_of(chosen.by_street[view.street], view) or least))


def quick_sizes(view: SeatView, own: Sequence[str] = BetSizes().after_flop) -> dict[str, int]:
    """By key. Only sizes that are legal and differ from one another."""
    if view.min_to is None or view.max_to is None or view.min_to == view.max_to or view.limit is Limit.FIXED:
        return {}
    # Where two names mean one amount, the earlier here is the one that tells the player more.
    candidates: dict[str, int | None] = {
        "P": view.pot_fraction_to(1),
        "A": view.bets[view.seat] + view.stack,
        "M": view.min_to,
    }
    candidates |= {key: amount_of(size, view) for key, size in zip(OWN_KEYS, own, strict=True)}
    sizes: dict[str, int] = {}
    for key, to in candidates.items():
        if to and view.min_to <= to <= view.max_to and to not in sizes.values():
            sizes[key] = to
    return sizes
