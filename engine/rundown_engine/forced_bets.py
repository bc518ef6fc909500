"""Antes and blinds (O2, O5 to O7)."""

from rundown_engine.betting import Round, open_round
from rundown_engine.events import Forced, Posted, Street
from rundown_engine.hand_setup import Setup
from rundown_engine.pots import Stake


def post_forced_bets(setup: Setup) -> tuple[Round, tuple[Stake, ...], tuple[Posted, ...]]:
    """The first round as it stands before any decision, with each seat's dead chips and what was posted."""
    seats = range(len(setup.stacks))
    stacks = list(setup.stacks)
    events: list[Posted] = []

    def post(seat: int, kind: Forced, owed: int) -> int:
        amount = min(owed, stacks[seat])
        if amount:
            stacks[seat] -= amount
            events.append(Posted(seat, kind, amount, not stacks[seat]))
        return amount

    short = [setup.stacks[seat] < setup.antes[seat] and not setup.house.short_ante_wins_all_antes for seat in seats]
    antes = []
    for seat in seats:
        owed = setup.antes[seat]
        if owed and all(short[other] for other in seats if other != seat):
            # Nobody could win the rest of this ante, so it stays behind (B5).
            owed = min(owed, max(setup.stacks[other] for other in seats if other != seat))
        antes.append(post(seat, Forced.ANTE, owed))

    bets = [0 for _ in seats]
    for place, seat in enumerate(setup.blind_order):
        kind = (Forced.SMALL_BLIND, Forced.BIG_BLIND, Forced.STRADDLE)[min(place, 2)]
        bets[seat] = post(seat, kind, setup.blinds[seat])
    stakes = []
    for seat in seats:
        bets[seat] += post(seat, Forced.BIG_BLIND, setup.posts[seat])
        stakes.append(Stake(antes[seat] + post(seat, Forced.DEAD_BLIND, setup.dead_blinds[seat]), 0, short[seat]))

    pot = sum(setup.stacks) - sum(stacks)
    first = open_round(setup, Street.PREFLOP, tuple(stacks), tuple(bets), (True,) * len(stacks), pot)
    return first, tuple(stakes), tuple(events)
