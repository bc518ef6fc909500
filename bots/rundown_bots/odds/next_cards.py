"""What each possible turn or river does to the players' equity."""

from collections.abc import Iterator

from rundown_bots.odds.equity import Odds, equity, is_cheap_to_count
from rundown_bots.odds.ranking.jobs import Sampler
from rundown_bots.odds.ranking.plan import UndealableError
from rundown_bots.odds.spot import Spot
from rundown_engine.cards import DECK, Card

_MOST_DEALS_A_CARD = 150_000
_MOST_JOBS_A_CARD = 4


def next_cards(spot: Spot, seed: int | None = None) -> Iterator[tuple[Card, Odds]]:
    """Nothing before the flop or on the river. A card that a range is sure to hold is left out.

    With several boards the card goes to the first of the shortest.
    """
    due = min(spot.boards, key=len)
    if len(due) not in (3, 4):
        return
    trials = min(_MOST_DEALS_A_CARD, _MOST_JOBS_A_CARD * Sampler(spot).deals_a_job)
    for card in sorted(set(DECK) - set(spot.known), reverse=True):
        after = spot.on_boards([(*board, card) if board == due else board for board in spot.boards])
        try:
            yield card, equity(after, trials=None if is_cheap_to_count(after, trials) else trials, seed=seed)
        except UndealableError:
            continue
