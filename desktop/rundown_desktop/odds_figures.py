"""The figures that are shown for a game, on the screen and on the command line."""

from typing import TYPE_CHECKING

from rundown_engine.games import Game

if TYPE_CHECKING:
    from rundown_bots.odds.equity import Odds
    from rundown_bots.odds.tally import PlayerOdds

MEANINGS = {
    "Win": "How often the hand takes the whole pot.",
    "Tie": "How often the hand shares the pot.",
    "Scoop": "How often the hand takes the whole pot.",
    "Split": "How often the hand takes a part of the pot.",
    "High": "The hand’s share of the high half.",
    "Low": "The hand’s share of the low half. A deal with no low counts as nothing.",
    "Quartered": "How often the hand shares one half and loses the other.",
    "Hold’em": "The hand’s share of the Hold’em half.",
    "Omaha": "The hand’s share of the Omaha half.",
}


def headings(game: Game) -> list[str]:
    if len(game.halves) == 1:
        return ["Win", "Tie"]
    return ["Scoop", "Split", *(half.label[0].upper() + half.label[1:] for half in game.halves), "Quartered"]


def figures(player: "PlayerOdds") -> list[float]:
    """In the order of `headings`."""
    by_half = [*(half.share for half in player.halves), player.quartered] if player.halves[1:] else []
    return [player.win, player.tie, *by_half]


def percent(fraction: float, decimals: int = 2) -> str:
    """Never 0% for what can happen, nor 100% for what can fail to."""
    least = 10**-decimals
    if 0 < 100 * fraction < least / 2:
        return f"<{least:.{decimals}f}%"
    if 1e-10 < 100 * (1 - fraction) < least / 2:
        return f">{100 - least:.{decimals}f}%"
    return f"{100 * fraction:.{decimals}f}%"


def error_text(player: "PlayerOdds") -> str:
    return f"± {100 * player.error:.{2 if player.error >= 1e-4 else 3}f}"


def method_text(odds: "Odds") -> str:
    if odds.exact:
        return f"Exact: all {odds.trials:,} deals counted" if odds.trials > 1 else "Exact: no card is left to come"
    return f"{odds.trials:,} simulated deal{'s' * (odds.trials > 1)}; ± is one standard error"
