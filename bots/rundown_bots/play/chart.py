"""Which hands to play before the flop. A width is a share of all starting hands, counted from the best."""

from rundown_bots.play import tuning
from rundown_engine.games import Game


def opening_share(game: Game, seats_behind: int) -> float:
    """The width that a strong player raises first in, with this many still to act."""
    widths = tuning.OPEN_WIDTH_BY_PLAYERS_BEHIND
    return widths[min(seats_behind, len(widths) - 1)] * tuning.WIDTH_BY_HOLE_SIZE[game.hole_size]
