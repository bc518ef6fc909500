"""The figures that are shown for a game, on the screen and on the command line."""

from typing import TYPE_CHECKING

from rundown_engine.games import Game
from rundown_engine.naming import sentence_case

if TYPE_CHECKING:
    from rundown_bots.odds.breakdown import Breakdown
    from rundown_bots.odds.equity import Odds
    from rundown_bots.odds.ranking.tally import PlayerOdds

MEANINGS = {
    "Win": "How often the hand takes the whole pot.",
    "Tie": "How often the hand shares the pot.",
    "Scoop": "How often the hand takes the whole pot.",
    "Split": "How often the hand takes a part of the pot.",
    "High": "The hand’s share of the high half.",
    "Low": "The hand’s share of the low half. A deal with no low counts as nothing.",
    "Quartered": "How often the hand shares one half and loses the other.",
    "Board 1": "The hand’s share of the first board’s part of the pot.",
    "Board 2": "The hand’s share of the second board’s part of the pot.",
    "Board 3": "The hand’s share of the third board’s part of the pot.",
    "Hold’em": "The hand’s share of the Hold’em half.",
    "Omaha": "The hand’s share of the Omaha half.",
}


def headings(game: Game, boards: int = 1) -> list[str]:
    halves = [sentence_case(half.label) for half in game.halves] if game.halves[1:] else []
    if boards > 1:
        return ["Scoop", "Split", *(f"Board {number + 1}" for number in range(boards)), *halves]
    return ["Scoop", "Split", *halves, "Quartered"] if halves else ["Win", "Tie"]


def figures(player: "PlayerOdds") -> list[float]:
    """In the order of `headings`."""
    halves = [half.share for half in player.halves] if player.halves[1:] else []
    if player.boards:
        return [player.win, player.tie, *(board.share for board in player.boards), *halves]
    return [player.win, player.tie, *halves, player.quartered] if halves else [player.win, player.tie]


def percent(fraction: float, decimals: int = 2) -> str:
    """Rounds to 0% only what is impossible, and to 100% only what is certain."""
    least = 10**-decimals
    if 0 < 100 * fraction < least / 2:
        return f"<{least:.{decimals}f}%"
    if 1e-10 < 100 * (1 - fraction) < least / 2:
        return f">{100 - least:.{decimals}f}%"
    return f"{100 * fraction:.{decimals}f}%"


def error_text(player: "PlayerOdds") -> str:
    return f"± {100 * player.error:.{2 if player.error >= 1e-4 else 3}f}"


def method_text(odds: "Odds", has_sampled_range: bool = False) -> str:
    if odds.exact:
        return f"Exact: all {odds.trials:,} deals counted" if odds.trials > 1 else "Exact: no card is left to come"
    deals = f"{odds.trials:,} simulated {'deal' if odds.trials == 1 else 'deals'}"
    if has_sampled_range:
        return f"{deals} from a sampled range; ± is one standard error of the deals alone"
    return f"{deals}; ± is one standard error"


def arranging_text(deals: int, opponents: int) -> str:
    against = "one opponent who holds" if opponents == 1 else f"{opponents} opponents who hold"
    return (
        f"{deals:,} simulated deals against {against} any twelve cards, arranged well. "
        "It leaves out the betting to come, and what the betting so far says about their cards. "
        "They arrange with no thought for what their own cards block, which costs them about 1% of the pot."
    )


def sample_text(found: "Breakdown") -> str:
    hands = hands_text(found.count)
    return f"Sampled: {hands} stand for the range" if found.is_sample else f"Exact: {hands} that the known cards allow"


def hands_text(count: int) -> str:
    return f"{count:,} {'hand' if count == 1 else 'hands'}"
