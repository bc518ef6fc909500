"""What the simple plans beside this file share. Each of those is a bot for the arena."""

import random

from rundown_bots.odds.equity import equity
from rundown_bots.odds.spot import Spot
from rundown_engine.games import GAMES


def strength(view, opponents=1):
    """The share of the pot against hands of any cards. On a double board it looks at the first alone."""
    spot = Spot(GAMES[view.game], (view.hole, *[None] * opponents), view.board)
    return equity(spot, trials=500, seed=random.getrandbits(32), threads=1).players[0].equity


def bet(view, pot_fraction=1.0):
    return min(view.max_to, max(view.min_to, view.pot_fraction_to(pot_fraction))) if view.max_to else "call"


def check_or_fold(view):
    return "fold" if view.to_call else "call"


def price(view):
    return view.to_call / (view.pot + view.to_call)


def solid(view, share):
    """Bets good hands, and wants a better hand to call the more it costs."""
    if not view.board:
        raised = view.current_bet / view.big_blind
        if share > (0.45 if raised <= 1 else 0.58 if raised <= 4 else 0.64):
            return bet(view)
        return "call" if share > (0.45 if raised <= 4 else 0.5 if raised <= 13 else 0.57) else check_or_fold(view)
    if not view.to_call:
        return bet(view, 0.75) if share > 0.66 else "call"
    if share > 0.87:
        return bet(view)
    return "call" if share > 0.2 + 1.15 * price(view) + 0.12 * bool(view.bets[view.seat]) else "fold"
