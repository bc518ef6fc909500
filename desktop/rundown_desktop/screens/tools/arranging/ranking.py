"""The best ways to arrange a hand, in one form for SOHE and Three-Board Omaha. It runs off the window's thread."""

from typing import NamedTuple

from rundown_bots.odds.ranking.splits import rank_splits
from rundown_bots.odds.three_boards.arrangements import Arrangement, Arrangements
from rundown_desktop.odds_figures import arranging_text
from rundown_engine.cards import Cards
from rundown_engine.games import Game

MOST_LISTED = 15
_SPLIT_DEALS = 50_000


class Ranking(NamedTuple):
    best: list[Arrangement]
    method: str


def ranking_of(game: Game, hole: Cards, flops: tuple[Cards, ...], opponents: int) -> Ranking:
    if game.boards > 1:
        ranked = Arrangements(hole, flops, opponents)
        return Ranking(ranked.best(MOST_LISTED), f"The best of all 34,650. {arranging_text(ranked.deals, opponents)}")
    splits = rank_splits(hole, opponents, 0, _SPLIT_DEALS)
    return Ranking(
        [Arrangement((each.holdem, each.omaha), (each.holdem_share, each.omaha_share)) for each in splits],
        f"{_SPLIT_DEALS:,} simulated deals against any six cards, sensibly split. It leaves out the betting to come.",
    )
