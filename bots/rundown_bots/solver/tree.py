"""How the betting can go from a spot, as one tree for each street. The engine decides what is allowed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.betting import Turn
from rundown_engine.betting_state import BettingState
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street

MOST_NODES, MOST_DECISIONS = 200_000, 10_000
"""Decisions with the same pot and bets count as one."""
NOBODY = -1
Step = str | int
"""`"fold"`, `"check"`, `"call"`, or the amount bet or raised to."""
Line = tuple[Step, ...]


class Sizes(NamedTuple):
    """As fractions of the pot once called. Each is cut to what the limit and the stacks allow."""

    bets: tuple[float, ...] = (0.5, 1)
    raises: tuple[float, ...] = (1,)
    most_raises: int | None = None
    """Bets and raises in one round. None lets them go on until all-in."""


@dataclass
class StreetTree:
    """All lines of one street. Its first nodes follow the leaves of the street before, and children come after parents.

    Values count from each player owning half of the starting pot, so without rake the two add up to 0.
    """

    states: list[BettingState]
    players: list[int] = field(default_factory=list)
    """By node: 0 for the one who acts first, 1 for the other, and NOBODY where the street is over."""
    steps: list[tuple[Step, ...]] = field(default_factory=list)
    first_children: list[int] = field(default_factory=list)
    first_rows: list[int] = field(default_factory=list)
    """By node, where its actions begin among its player's."""
    rows: list[int] = field(default_factory=lambda: [0, 0])
    reach_rows: tuple[list[int], list[int]] = field(default_factory=lambda: ([], []))
    """By player and node, the last node at which that player's range changed."""
    showdowns: list[int] = field(default_factory=list)
    folds: list[int] = field(default_factory=list)
    leaves: list[int] = field(default_factory=list)
    """The nodes after which another card comes."""

    @property
    def ends(self) -> list[int]:
        return self.showdowns + self.folds

    def node_after(self, line: Sequence[Step]) -> int | None:
        """On the first street. None where the tree does not have that line."""
        node = 0
        for step in line:
            if step not in self.steps[node]:
                return None
            node = self.first_children[node] + self.steps[node].index(step)
        return node


class BettingTree:
    def __init__(self, start: BettingState, sizes: Sizes, later: Sizes | None = None, line: Line = ()) -> None:
        """`start` opens a street with two live players. The bets in `line` join the sizes where they were made."""
        self.start = start
        self.seats = [seat for seat, live in enumerate(start.round.live) if live]
        self.streets: list[StreetTree] = []
        self._choices: dict[object, list[tuple[Step, BettingState]]] = {}
        roots = [start]
        while roots:
            tree = self._grown(roots, *((later or sizes, ()) if self.streets else (sizes, line)))
            self.streets.append(tree)
            following = {id(tree.states[leaf]): tree.states[leaf] for leaf in tree.leaves}
            following = {key: state.on_next_street() for key, state in following.items()}
            roots = [following[id(tree.states[leaf])] for leaf in tree.leaves]

    def matched_pot(self, state: BettingState) -> tuple[int, int]:
        """The pot without any part of a bet that was not called, and the rake that it pays."""
        pot = self.start.round.pot + 2 * min([state.put_in[seat] - self.start.put_in[seat] for seat in self.seats])
        rake = state.setup.rake
        return pot, min(rake.cap, int(pot * rake.percent // 100)) if rake else 0

    def _grown(self, roots: list[BettingState], sizes: Sizes, line: Line) -> StreetTree:
        tree = StreetTree(list(roots), reach_rows=(list(range(len(roots))), list(range(len(roots)))))
        room = MOST_NODES - sum(len(street.states) for street in self.streets)
        on_line = 0
        for node, state in enumerate(tree.states):  # The list grows as it is read.
            turn = state.turn if state.round.live.count(True) > 1 else None
            player = self.seats.index(turn.seat) if turn else NOBODY
            choices = (
                self._choices_at(state, turn, sizes, line[0] if line and node == on_line else None) if turn else []
            )
            steps = tuple([step for step, _ in choices])
            if line and node == on_line and line[0] in steps:
                on_line, line = len(tree.states) + steps.index(line[0]), line[1:]
            tree.players.append(player)
            tree.steps.append(steps)
            tree.first_children.append(len(tree.states))
            tree.first_rows.append(tree.rows[player])
            if not turn:
                is_over = state.round.live.count(True) == 1
                (tree.folds if is_over else tree.showdowns if state.street is Street.RIVER else tree.leaves).append(
                    node
                )
                continue
            tree.rows[player] += len(steps)
            tree.reach_rows[player].extend(range(len(tree.states), len(tree.states) + len(steps)))
            tree.reach_rows[1 - player].extend([tree.reach_rows[1 - player][node]] * len(steps))
            tree.states += [after for _, after in choices]
            if len(tree.states) > room or len(self._choices) > MOST_DECISIONS:
                raise InvalidInputError(
                    f"the betting tree has more than {MOST_NODES:,} nodes or {MOST_DECISIONS:,} different decisions;"
                    " use fewer or larger sizes, or a smaller stack"
                )
        return tree

    def _choices_at(
        self, state: BettingState, turn: Turn, sizes: Sizes, made: Step | None
    ) -> list[tuple[Step, BettingState]]:
        key = (state[1:], made)
        if key not in self._choices:
            seat, chips = turn.seat, state.round
            choices: list[tuple[Step, BettingState]] = [("fold", state.after(turn, Fold(seat)))] if turn.call else []
            choices.append(("call" if turn.call else "check", state.after(turn, Call(seat))))
            amounts = set()
            if turn.min_to and turn.max_to and (sizes.most_raises is None or state.raises < sizes.most_raises):
                most = min(turn.max_to, state.most_to(seat))
                for fraction in sizes.raises if chips.current_bet else sizes.bets:
                    amounts.add(
                        max(turn.min_to, min(most, chips.current_bet + round(fraction * (chips.pot + turn.call))))
                    )
            if isinstance(made, int):
                # The real bet takes the place of a size that is nearly the same.
                rise = made - chips.current_bet
                amounts = {to for to in amounts if not 0.8 * rise < to - chips.current_bet < 1.25 * rise} | {made}
                turn = turn._replace(min_to=min(amounts), max_to=max(amounts))  # A site may have bent the limits.
            self._choices[key] = choices + [(to, state.after(turn, Raise(seat, to))) for to in sorted(amounts)]
        return self._choices[key]
