"""The odds of a seat's hand against ranges."""

from collections.abc import Sequence

from rundown_bots.odds.equity import equity
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.ranking.tally import PlayerOdds
from rundown_bots.odds.spot import Spot
from rundown_bots.solver.spot import WeightedHands
from rundown_bots.strategy.history import History
from rundown_bots.strategy.pools import normalised, one_hand, pool_for
from rundown_engine.cards import DECK, Cards
from rundown_engine.games import GAMES
from rundown_engine.view import SeatView

MOST_RANGES = 3
"""Any further opponents count as any cards, since many narrow ranges can hardly be dealt together."""
_DEALS = 4000


def own_cards(view: SeatView) -> Cards:
    """In SOHE, with the Hold'em pair first, even before it is chosen."""
    return tuple(
        DECK[card] for card in one_hand(GAMES[view.game], len(view.boards), view.hole, bool(view.pair)).holes[0]
    )


def rivals_ranges(view: SeatView, history: History, pool_size: int) -> dict[int, WeightedHands]:
    """By seat, as the tables read them, and without the seat's own cards."""
    pool = pool_for(history, pool_size)
    free = pool.without(view.hole)
    return {
        seat: WeightedHands(pool.holes, normalised(weights * free))
        for seat, weights in pool.ranges(history).items()
        if seat != view.seat
    }


def odds_against(view: SeatView, ranges: Sequence[WeightedHands], seed: int = 0) -> PlayerOdds:
    """Only the first `MOST_RANGES` ranges are used, so give the strongest first."""
    given = [Range(each.holes, each.weights + 1e-12, arranged=True) for each in ranges[:MOST_RANGES]]
    hands = (own_cards(view), *given, *[None] * len(ranges[MOST_RANGES:]))
    spot = Spot(GAMES[view.game], hands, view.board, second_board=view.other_boards[0] if view.other_boards else None)
    return equity(spot, trials=_DEALS, seed=seed + len(view.log), threads=1).players[0]
