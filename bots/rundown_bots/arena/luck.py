"""The luck of the board cards, which a match can take out of its results to tell bots apart sooner.

Each card changes every player's share of the pot by an amount that averages to nothing, whoever plays how. So taking
a multiple of it away leaves the expected result as it was (White and Bowling, 2009).
"""

from rundown_bots.odds.equity import equity
from rundown_bots.odds.spot import Spot
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import Cards
from rundown_engine.events import Acted, BoardDealt, Street, boards_in
from rundown_engine.hand import Hand

_DEALS = 1500
_LATER_BETS = 0.45
"""Whoever gains from a card goes on to win about this much more of each pot-sized bet that is still to come."""


def card_luck(hand: Hand, seed: int) -> list[float]:
    """By seat, in chips, for the cards that came while there was still betting. `expected_nets` has those after it."""
    last = max((place for place, event in enumerate(hand.log) if type(event) is Acted), default=0)
    luck, state = [0.0] * len(hand.holes), BettingState.start(hand.setup)
    for place, event in enumerate(hand.log[:last]):
        # Hands that are arranged on the flops are made to fit them, so those flops' luck cannot be told apart.
        if type(event) is BoardDealt and not event.run and (hand.setup.game.boards == 1 or event.street > Street.FLOP):
            live = [seat for seat, is_live in enumerate(state.round.live) if is_live]
            before, after = (
                _shares(hand, live, boards_in(hand.log[:end], hand.setup.boards), seed + end)
                for end in (place, place + hand.setup.boards)
            )
            behind = sorted(state.round.stacks[seat] for seat in live)[-2]
            at_stake = state.round.pot + _LATER_BETS * min(2 * behind, state.round.pot * (4 - event.street) ** 0.5 * 2)
            for seat, old, new in zip(live, before, after, strict=True):
                luck[seat] += (new - old) * at_stake
        state = state.after_event(event)
    return luck


def _shares(hand: Hand, live: list[int], boards: tuple[Cards, ...], seed: int) -> list[float]:
    folded = tuple(card for seat, hole in enumerate(hand.holes) if seat not in live for card in hole)
    holes = tuple(hand.playing_cards(seat) for seat in live)
    spot = Spot(hand.setup.game, holes, dead=folded).on_boards(boards)
    return [player.equity for player in equity(spot, trials=_DEALS, seed=seed, threads=1).players]
