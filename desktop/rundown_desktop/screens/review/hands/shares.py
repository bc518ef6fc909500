"""A seat's share of the pot at each step of a replay, from the cards that each step shows."""

from collections.abc import Sequence
from typing import NamedTuple

from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.run_out import shares_over
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.hand import Hand
from rundown_engine.progress import current_progress


class PotShare(NamedTuple):
    """Of the main pot, were the hand checked down."""

    value: float
    unseen: int = 0
    """How many opponents' hands are unknown, and were counted as random."""


def shares_of(hand: Hand, seat: int, frames: Sequence[Frame]) -> list[PotShare]:
    """Empty where the seat's cards are not known."""
    if not _is_known(hand, seat) or any(UNKNOWN in board for board in hand.boards):
        return []
    shares = []
    for frame in frames:
        current_progress().checkpoint()
        live = {other: frame.seats[chair] for other, chair in enumerate(frame.chairs) if frame.seats[chair].in_hand}
        if seat not in live or len(live) == 1:
            shares.append(PotShare(float(seat in live)))
            continue
        seen = {other for other, each in live.items() if UNKNOWN not in each.cards and _is_known(hand, other)}
        holes = tuple(hand.playing_cards(other) if other in seen else () for other in live)
        place = list(live).index(seat)
        value = shares_over(hand.setup.game, holes, _runs_so_far(frame, frames[-1].boards))[place]
        shares.append(PotShare(value, len(live) - len(seen)))
    return shares


def _is_known(hand: Hand, seat: int) -> bool:
    game = hand.setup.game
    is_over_before_the_flops = game.boards > 1 and not hand.board
    return hand.can_show(seat) and bool(hand.middle.chosen[seat] or not game.is_arranged or is_over_before_the_flops)


def _runs_so_far(frame: Frame, all_runs: Sequence[Cards]) -> tuple[Cards, ...]:
    """A run that has yet to be dealt holds the cards that all share."""
    begun = frame.boards or (frame.board,)
    shared = tuple(card for card in begun[0] if all(card in run for run in all_runs))
    return begun + (shared,) * (len(all_runs) - len(begun))
