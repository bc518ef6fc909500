"""All-ins settled at their equity, which takes the luck of the run-out out of a result."""

from collections.abc import Sequence

from rundown_bots.odds.equity import CHEAP_EXACT_DEALS, shares_over_boards
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.events import Acted, Arranged, Pot, Raked, boards_in
from rundown_engine.games import Game
from rundown_engine.hand import Hand

_BOARDS_AFTER_A_FLOP = 1000


def expected_winnings(
    game: Game,
    holes: Sequence[Cards],
    boards: Sequence[Cards],
    pots: Sequence[Pot],
    most_exact: int = CHEAP_EXACT_DEALS,
) -> list[float]:
    """Each seat's chips from these pots, on average. Only cards that can win some pot are out of the deck."""
    live = {seat for pot in pots for seat in pot.seats}
    winnings = [0.0] * len(holes)
    for pot in pots:
        others = tuple(card for seat in live - set(pot.seats) for card in holes[seat])
        hands = [holes[seat] for seat in pot.seats]
        shares = shares_over_boards(game, hands, boards, others, most_exact) if hands[1:] else (1.0,)
        for seat, share in zip(pot.seats, shares, strict=True):
            winnings[seat] += share * pot.amount
    return winnings


def expected_nets(hand: Hand, quickly: bool = False) -> tuple[float, ...] | None:
    """None unless the betting of a finished hand ended before the river, between hands that are all known.

    `quickly` samples an all-in before the flop, whose boards are too many to count for thousands of hands.
    """
    live = [seat for seat, is_live in enumerate(hand.round.live) if is_live]
    # A second run begins after the last action, and is worth what the first is (H4). Arranging is an action too,
    # so an all-in before the flops of Three-Board Omaha counts from them.
    last = max((place for place, event in enumerate(hand.log) if isinstance(event, Acted | Arranged)), default=0)
    boards = boards_in(hand.log[:last], hand.setup.boards)
    if not hand.finished or len(live) < 2 or len(boards[0]) == 5 or not all(map(hand.can_show, live)):
        return None
    if any(UNKNOWN in each for each in boards):
        return None
    rake = next((event.by_pot for event in hand.log if isinstance(event, Raked)), (0,) * len(hand.middle.pots))
    pots = [Pot(pot.amount - taken, pot.seats) for pot, taken in zip(hand.middle.pots, rake, strict=True)]
    if not all(set(pot.seats) <= set(live) for pot in pots):
        return None
    holes = [hand.playing_cards(seat) for seat in range(len(hand.holes))]
    most_exact = _BOARDS_AFTER_A_FLOP if quickly else CHEAP_EXACT_DEALS
    winnings = expected_winnings(hand.setup.game, holes, boards, pots, most_exact)
    nets = [net + won for net, won in zip(hand.nets, winnings, strict=True)]
    for award in hand.awards:
        nets[award.seat] -= award.amount
    return tuple(nets)
