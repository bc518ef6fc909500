"""Who wins which half of which pot on which board (P1 to P4, P6, H3, X5)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rundown_engine.events import Award, Pot
from rundown_engine.games import HIGH, OMAHA_HALF, Made
from rundown_engine.hand_setup import Setup
from rundown_engine.pots import share_out

Holding = tuple[Made | None, ...]
"""A player's best hand in each half of the game; with several boards, those of each board in turn."""


def can_win(seat: int, holding: Holding, shown: Mapping[int, Holding], pots: Sequence[Pot]) -> bool:
    """Whether a hand wins or ties any half of any pot against the hands shown so far."""
    for pot in pots:
        if seat in pot.seats:
            rivals = [shown[other] for other in pot.seats if other in shown]
            for index, made in enumerate(holding):
                if made and not any((best := rival[index]) and best.strength > made.strength for rival in rivals):
                    return True
    return False


def settle(
    setup: Setup,
    pots: Sequence[Pot],
    before_mucks: Sequence[Pot],
    rake: Sequence[int],
    shown: Mapping[int, Holding],
    board_count: int = 1,
) -> list[Award]:
    """Every award, in the order in which a dealer pays: board by board, the last side pot first, the main pot last."""
    awards = []
    for index in reversed(range(len(pots))):
        amount, seats = pots[index].amount - rake[index], pots[index].seats
        # A shown hand that made the others muck has won a showdown, and is read out like any other (P6).
        if len(seats) == 1 and not (len(before_mucks[index].seats) > 1 and shown.get(seats[0])):
            awards.append(Award(index, HIGH, seats[0], amount, None))
        elif board_count == 1:
            awards += _contest(setup, index, amount, {seat: shown[seat] for seat in seats})
        else:
            awards += _contest_on_boards(setup, index, amount, {seat: shown[seat] for seat in seats}, board_count)
    return awards if board_count == 1 else sorted(awards, key=lambda award: award.run)


def _contest_on_boards(
    setup: Setup, pot: int, amount: int, holdings: Mapping[int, Holding], board_count: int
) -> list[Award]:
    """H3, X5: each board settles its share as a whole pot. Only winning all of every board is a scoop."""
    halves = len(setup.game.halves)
    awards = []
    for run, share in enumerate(share_out(amount, board_count)):
        on_board = {seat: holding[run * halves : (run + 1) * halves] for seat, holding in holdings.items()}
        awards += [replace(award, run=run) for award in _contest(setup, pot, share, on_board)]
    scoop = len({award.seat for award in awards}) == 1
    return [replace(award, scoop=scoop, board_count=board_count) for award in awards]


def _contest(setup: Setup, pot: int, amount: int, holdings: Mapping[int, Holding]) -> list[Award]:
    halves = []
    for index, half in enumerate(setup.game.halves):
        hands = {seat: made for seat, holding in holdings.items() if (made := holding[index])}
        if hands:  # G5: with no low, there is no low half.
            best = max(made.strength for made in hands.values())
            halves.append((half, {seat: made for seat, made in hands.items() if made.strength == best}))

    amounts = share_out(amount, len(halves))
    if setup.house.odd_chip_to_omaha and halves[-1][0] is OMAHA_HALF:
        amounts.reverse()
    shares = [share_out(part, len(winners)) for part, (_, winners) in zip(amounts, halves, strict=True)]

    first_winners = halves[0][1].keys()
    same_winners = all(winners.keys() == first_winners for _, winners in halves)
    if same_winners and len(halves) == 2:
        # P3: they share the pot as one, so the second half evens out the first half's odd chips.
        totals = share_out(amount, len(first_winners))
        shares[1] = [total - first for total, first in zip(totals, shares[0], strict=True)]
    scoop = same_winners and len(first_winners) == 1 and len(setup.game.halves) > 1

    return [
        Award(pot, half, seat, share, made, scoop, shared=len(winners) > 1)
        for (half, winners), parts in zip(halves, shares, strict=True)
        for (seat, made), share in zip(winners.items(), parts, strict=True)
    ]
