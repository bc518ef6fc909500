"""Forming pots and dividing chips (P1, P2, P7)."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from rundown_engine.events import Pot
from rundown_engine.hand_setup import Rake


class Stake(NamedTuple):
    """What one seat has put into the pots."""

    dead: int
    """Antes and dead blinds. They go to the main pot, and do not count towards the side pots that the seat is in."""
    bet: int
    short_ante: bool
    """All-in for less than the ante, and so able to win only that much of each other ante."""


def with_more(stake: Stake, bet: int) -> Stake:
    dead, earlier, short_ante = stake
    return Stake(dead, earlier + bet, short_ante) if bet else stake


def form_pots(stakes: Sequence[Stake], stacks: Sequence[int], live: Sequence[bool]) -> tuple[Pot, ...]:
    """The main pot, then a side pot for each all-in level."""
    total = sum([dead + bet for dead, bet, _ in stakes])
    if any(live) and all(compress(stacks, live)):  # Nobody is all-in.
        return (Pot(total, tuple(compress(range(len(live)), live))),)
    # A seat's reach is how much of the middle it can win; equal reaches are one level.
    reach = {}
    for seat, own in enumerate(stakes):
        if not live[seat]:
            continue
        if stacks[seat]:
            reach[seat] = total
        elif own.short_ante:
            reach[seat] = sum([min(other.dead, own.dead) for other in stakes])
        else:
            reach[seat] = sum([other.dead + min(other.bet, own.bet) for other in stakes])
    levels = sorted(set(reach.values()))
    pots, below = [], 0
    for level in levels:
        top = total if level == levels[-1] else level  # Folded chips above every live player stay in the last pot.
        pots.append(Pot(top - below, tuple([seat for seat, most in reach.items() if most >= level])))
        below = level
    return tuple(pots)


def share_out(amount: int, players: int) -> list[int]:
    """Equal shares, with the odd chips going one each to the first players.

    >>> share_out(11, 3)
    [4, 4, 3]
    """
    each, odd = divmod(amount, players)
    return [each + 1] * odd + [each] * (players - odd)


def rake_by_pot(rake: Rake, pots: Sequence[Pot]) -> tuple[int, ...]:
    total = sum(pot.amount for pot in pots)
    taken = rake.taken_from(total)
    sides = [taken * pot.amount // total for pot in pots[1:]]
    return (taken - sum(sides), *sides)


def pot_name(index: int, pot_count: int) -> str:
    if index == 0:
        return "pot" if pot_count == 1 else "main pot"
    return "side pot" if pot_count == 2 else f"side pot {index}"
