"""A spot's betting tree, cut down where many players would make it too large to solve."""

from functools import partial
from typing import NamedTuple

from rundown_bots.solver.spot import Spot
from rundown_bots.solver.tree import MOST_NODES, BettingTree, Sizes, TreeTooLargeError
from rundown_engine.betting_state import BettingState

_CROWD = 4
_RAISES_IN_A_CROWD = 2
_MOST_MULTIWAY_NODES = 40_000


class _Cut(NamedTuple):
    """For the later streets."""

    one_size: bool = False
    most_raises: int | None = None
    crowd_checks: bool = False


_CUTS = (_Cut(), _Cut(True, 2), _Cut(True, 1), _Cut(True, 1, True))


def betting_tree(spot: Spot) -> tuple[BettingTree, list[str]]:
    """With a sentence for each thing that was left out. Two players always get what they asked for."""
    cuts = _CUTS if len(spot.ranges) > 2 else _CUTS[:1]
    for cut in cuts:
        left_out: set[str] = set()
        most_nodes = MOST_NODES if cut is cuts[-1] else _MOST_MULTIWAY_NODES
        try:
            return BettingTree(
                spot.start, partial(_sizes, spot, cut, left_out), spot.line, spot.offered, most_nodes
            ), sorted(left_out)
        except TreeTooLargeError:
            continue
    raise TreeTooLargeError


def _sizes(spot: Spot, cut: _Cut, left_out: set[str], opening: BettingState, player: int) -> Sizes:
    sizes, chips = spot.sizes_for(opening.street, player), opening.round
    is_crowd = sum([live and stack > 0 for live, stack in zip(chips.live, chips.stacks, strict=True)]) >= _CROWD
    if opening.street > spot.start.street:
        if cut.one_size and max(len(sizes.bets), len(sizes.raises)) > 1:
            sizes = sizes._replace(bets=_middle(sizes.bets), raises=_middle(sizes.raises))
            left_out.add("Later streets have one size to bet and one to raise.")
        if cut.most_raises and (sizes.most_raises is None or sizes.most_raises > cut.most_raises):
            sizes = sizes._replace(most_raises=cut.most_raises)
            left_out.add(f"Later streets have {'no raises' if cut.most_raises == 1 else 'no re-raises'}.")
        if cut.crowd_checks and is_crowd:
            sizes = sizes._replace(most_raises=0)
            left_out.add("Later streets are checked while four or more players have chips.")
    if is_crowd and sizes.most_raises is None:
        sizes = sizes._replace(most_raises=opening.raises + _RAISES_IN_A_CROWD)
        left_out.add("A round that four or more players start has no re-raises.")
    return sizes


def _middle(sizes: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(sorted(sizes)[len(sizes) // 2 :][:1])
