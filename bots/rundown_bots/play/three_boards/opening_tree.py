"""The rest of the first betting round as a tree, and what each way of ending it is worth.

A hand is one number, its edge (see odds/three_boards/starting.py). An ending's value is a straight line in the seat's
own edge and in its rivals' mean edges, so a few numbers describe it for every hand and range.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints
from rundown_engine.betting import Turn
from rundown_engine.betting_state import BettingState
from rundown_engine.view import Answer, action_for

# These three follow flop solves between equal ranges.
_LATER_POTS = 1.2
"""With chips behind, an edge also wins this many more pots' worth in the later betting."""
_LAST_TO_ACT, _DEEP = 0.02, 10
"""The share of the pot that position wins with so many pots behind."""
_MOST_RAISES = 4
"""From the root on. Each further one doubles a tree of three, and is hardly ever made."""


class TreeDepth(NamedTuple):
    """The decisions that are so many actions from the root. The nodes that they lead to lie together, in order."""

    nodes: Ints
    children: slice
    firsts: Ints
    """By decision, the place of its first child among those."""
    owners: Ints
    """By child, the place of its decision."""
    actors: Ints
    pots: Floats
    """By child: who acted, and the pot once called."""


class OpeningTree:
    def __init__(self, state: BettingState, turn: Turn, raises: Sequence[int]) -> None:
        """The root offers these raises, and every other decision the usual one."""
        self.states, self.children = [state], dict[int, dict[Answer, int]]()
        self.depths: list[TreeDepth] = []
        turns = {0: turn}
        while turns:
            first, offered = len(self.states), raises if not self.depths else None
            for node, each in turns.items():
                self._branch(node, each, offered)
            self.depths.append(self._depth_of(turns, first))
            turns = {node: due for node in range(first, len(self.states)) if (due := self.states[node].turn)}
        self.endings = np.array([node for node in range(len(self.states)) if node not in self.children])
        self._flat, self._by_edge = map(np.array, zip(*map(self._terms, self.endings.tolist()), strict=True))

    def values_of_endings(self, edges: Floats, mean_edges: Floats) -> Floats:
        """By ending, seat and edge, in chips from the root on. `mean_edges` is by ending and seat."""
        against = self._flat - (self._by_edge @ mean_edges[:, :, None])[:, :, 0]
        values: Floats = against[:, :, None] + self._by_edge.sum(axis=2, keepdims=True) * edges
        return values

    def _branch(self, node: int, turn: Turn, raises: Sequence[int] | None) -> None:
        state, self.children[node] = self.states[node], {}
        if raises is None:
            raises = usual_raises(state, turn) * (state.raises - self.states[0].raises < _MOST_RAISES)
        answers: list[Answer] = [*["fold"] * bool(turn.call), "call", *raises]
        for answer in answers:
            # A site may have allowed a size that our rules would not.
            allowed = turn._replace(min_to=answer, max_to=answer) if isinstance(answer, int) else turn
            self.children[node][answer] = len(self.states)
            self.states.append(state.after(allowed, action_for(turn.seat, answer)))

    def _depth_of(self, turns: dict[int, Turn], first: int) -> TreeDepth:
        counts = np.array([len(self.children[node]) for node in turns])
        owners = np.repeat(np.arange(len(turns)), counts)
        actors = np.array([turn.seat for turn in turns.values()])
        pots = np.array([float(self.states[node].round.pot + turn.call) for node, turn in turns.items()])
        children = slice(first, len(self.states))
        return TreeDepth(
            np.array([*turns]), children, counts.cumsum() - counts, owners, actors[owners], pots[owners, None]
        )

    def _terms(self, node: int) -> tuple[Floats, Floats]:
        """By seat, its chips with an edge like the others'. By seat and rival, what each point of lead adds."""
        end = self.states[node]
        flat = np.subtract(self.states[0].put_in, end.put_in, dtype=np.float64)
        by_edge = np.zeros((len(flat), len(flat)))
        for number, pot in enumerate(end.pots_after_rake()):
            for seat in pot.seats:
                flat[seat] += pot.amount / len(pot.seats)
                if rivals := [other for other in pot.seats if other != seat]:
                    behind = 0 if number else max(0, end.most_to(seat) - end.round.bets[seat])
                    by_edge[seat, rivals] += (pot.amount + min(_LATER_POTS * pot.amount, behind)) / len(rivals)
                    position = 1 if seat == max(pot.seats) else -1 / len(rivals)
                    flat[seat] += position * _LAST_TO_ACT * min(pot.amount, behind / _DEEP)
        return flat, by_edge


def usual_raises(state: BettingState, turn: Turn) -> list[int]:
    """The pot, or as near as the limit and the stacks allow."""
    if turn.min_to is None or turn.max_to is None:
        return []
    pot = state.round.current_bet + state.round.pot + turn.call
    return [max(turn.min_to, min(turn.max_to, state.most_to(turn.seat), pot))]
