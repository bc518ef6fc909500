"""How the betting can go from a spot, as one tree for each betting round. The engine decides what is allowed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.betting import Turn, with_item
from rundown_engine.betting_state import BettingState
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street

MOST_PLAYERS = 6
MOST_NODES, MOST_DECISIONS = 200_000, 20_000
"""Decisions with the same pot and bets count as one."""
ALL_IN = inf
"""A size: as much as the limit and the stacks allow."""
ENDING, LEAF = -1, -2
"""In place of a player: the hand is over, or another card comes."""
Step = str | int
"""`"fold"`, `"check"`, `"call"`, or the amount bet or raised to."""
Line = tuple[Step, ...]


class Sizes(NamedTuple):
    """As fractions of the pot once called. Each is cut to what the limit and the stacks allow."""

    bets: tuple[float, ...] = (0.5, 1)
    raises: tuple[float, ...] = (1,)
    most_raises: int | None = None
    """Bets and raises in one round. None lets them go on until all-in."""
    raises_only: tuple[int, ...] | None = None
    """Where given, only these seats' bets are raised."""
    beyond_the_line: int = 0
    """Past `most_raises`, a branch has so many more than had been made where it left the tree's line."""

    def leaving_at(self, raises: int) -> "Sizes":
        if not self.beyond_the_line or self.most_raises is None:
            return self
        return self._replace(most_raises=max(self.most_raises, raises + self.beyond_the_line))


SizesFor = Callable[[BettingState, int], Sizes]
"""From the state in which a round opened, and the player."""


class TreeTooLargeError(InvalidInputError):
    def __init__(self) -> None:
        super().__init__(
            f"the betting tree has more than {MOST_NODES:,} nodes or {MOST_DECISIONS:,} different decisions;"
            " use fewer or larger sizes, or a smaller stack"
        )


@dataclass(eq=False)
class RoundTree:
    """All lines of one betting round. Node 0 opens it, and children come after their parents.

    A player's sequences are the opening, which is 0, and then each action of theirs.
    """

    states: list[BettingState]
    sequences: list[tuple[int, ...]]
    """By node and player, the last that led there."""
    sequence_counts: list[int]
    players: list[int] = field(default_factory=list)
    steps: list[tuple[Step, ...]] = field(default_factory=list)
    first_children: list[int] = field(default_factory=list)
    costs: list[int] = field(default_factory=lambda: [0])
    """By node, the chips that the action before it put in."""
    leaves: list[int] = field(default_factory=list)

    @classmethod
    def opened(cls, state: BettingState, players: int) -> "RoundTree":
        return cls([state], [(0,) * players], [1] * players)

    @classmethod
    def without_betting(cls, state: BettingState, players: int, kind: int) -> "RoundTree":
        tree = cls.opened(state, players)
        tree.players, tree.steps, tree.first_children, tree.leaves = [kind], [()], [1], [0] if kind == LEAF else []
        return tree

    def node_after(self, line: Sequence[Step]) -> int | None:
        """None where the tree does not have that line."""
        node = 0
        for step in line:
            if step not in self.steps[node]:
                return None
            node = self.first_children[node] + self.steps[node].index(step)
        return node

    def leaves_below(self, node: int) -> list[bool]:
        """By leaf, whether its line goes through the node."""
        below = {node}
        for each in range(node, len(self.states)):
            if each in below:
                below.update(range(self.first_children[each], self.first_children[each] + len(self.steps[each])))
        return [leaf in below for leaf in self.leaves]

    def action_sequences(self, node: int) -> slice:
        """Those of the player who acts there."""
        first = self.sequences[self.first_children[node]][self.players[node]]
        return slice(first, first + len(self.steps[node]))


Rounds = list[RoundTree]
"""A street: the round that follows each leaf of the street before. Those that open alike are one object."""


class LaterBetting(NamedTuple):
    """How much of them a tree has."""

    sizes_for: SizesFor
    is_played_on: Callable[[int], bool]
    """By node of the first street. Where it is not, the hand is checked down."""
    most_nodes: int = MOST_NODES


class BettingTree:
    def __init__(self, start: BettingState, sizes_for: SizesFor, line: Line = (), offered: Line = ()) -> None:
        """The first street. The bets in `line` join the sizes where they were made, and then those `offered`."""
        self.start = start
        self.seats = [seat for seat, live in enumerate(start.round.live) if live]
        """By player."""
        self._choices: dict[object, list[tuple[Step, BettingState]]] = {}
        self.first = self._grown(start, sizes_for, [*[(step,) for step in line], offered])
        self.streets: list[Rounds] = [[self.first]]
        self.node_count = len(self.first.states)

    def grow(self, later: LaterBetting) -> None:
        """Gives it its later streets, in place of any that it had."""
        self.streets, self.node_count = [[self.first]], len(self.first.states)
        self._choices.clear()  # They count towards the limit, and a try that was too large leaves its own.
        if self.start.street is Street.PREFLOP:
            self.streets += self.checked_down(1)
        while self.start.street and len(self.streets) <= Street.RIVER - self.start.street:
            self.streets.append(self._following(later))
        self.streets = [rounds for rounds in self.streets if rounds]
        self._choices.clear()

    def checked_down(self, streets: int) -> list[Rounds]:
        """What follows the first street's leaves if nobody bets again, as so many streets."""
        states, players = [self.first.states[leaf] for leaf in self.first.leaves], len(self.seats)
        kinds = [LEAF] * (streets - 1) + [ENDING]
        return [[RoundTree.without_betting(state, players, kind) for state in states] for kind in kinds]

    def _following(self, later: LaterBetting) -> Rounds:
        grown: dict[object, RoundTree] = {}
        after: dict[RoundTree, Rounds] = {}
        following: Rounds = []
        kind = ENDING if self.start.street + len(self.streets) == Street.RIVER else LEAF

        def nobody_bets(opening: BettingState) -> bool:
            return all(later.sizes_for(opening, player).most_raises == 0 for player in range(len(self.seats)))

        def round_after(tree: RoundTree, leaf: int) -> RoundTree:
            state = tree.states[leaf]
            is_played_on = later.is_played_on(leaf) if tree is self.first else len(tree.states) > 1
            is_played_on = is_played_on and state.round.can_go_on
            if not is_played_on or (kind == ENDING and nobody_bets(state.on_next_street())):
                # The state stays, with any bet that nobody matched, since the ending must pay that back.
                return RoundTree.without_betting(state, len(self.seats), kind)
            state = state.on_next_street()
            key = (state.round, state.put_in)
            return grown.get(key) or grown.setdefault(key, self._grown(state, later.sizes_for, []))

        for tree in self.streets[-1]:
            known = after.setdefault(tree, [])
            for place, leaf in enumerate(tree.leaves):
                if place == len(known):
                    known.append(round_after(tree, leaf))
                self.node_count += len(known[place].states)
                if self.node_count > later.most_nodes:
                    raise TreeTooLargeError
            following += known
        return following

    def _grown(self, opening: BettingState, sizes_for: SizesFor, wanted: list[Line]) -> RoundTree:
        """`wanted` has the steps that each decision of one line must have. The line goes on with the first of them."""
        tree = RoundTree.opened(opening, len(self.seats))
        sizes = [sizes_for(opening, player) for player in range(len(self.seats))]
        on_line, raises_on_leaving = 0, [opening.raises]
        for node, state in enumerate(tree.states):  # The list grows as it is read.
            is_contested = state.round.live.count(True) > 1
            turn = state.turn if is_contested else None
            tree.first_children.append(len(tree.states))
            if not turn:
                is_leaf = is_contested and state.street is not Street.RIVER
                tree.players.append(LEAF if is_leaf else ENDING)
                tree.steps.append(())
                tree.leaves += [node] * is_leaf
                continue
            player, made = self.seats.index(turn.seat), wanted[0] if wanted and node == on_line else ()
            raises = state.raises if wanted and node == on_line else raises_on_leaving[node]
            choices = self._choices_at(state, turn, sizes[player].leaving_at(raises), made)
            raises_on_leaving += [raises] * len(choices)
            steps = tuple([step for step, _ in choices])
            if made and made[0] in steps:
                on_line, wanted = len(tree.states) + steps.index(made[0]), wanted[1:]
            tree.players.append(player)
            tree.steps.append(steps)
            for _, after in choices:
                tree.states.append(after)
                tree.costs.append(after.put_in[turn.seat] - state.put_in[turn.seat])
                tree.sequences.append(with_item(tree.sequences[node], player, tree.sequence_counts[player]))
                tree.sequence_counts[player] += 1
            if len(tree.states) > MOST_NODES or len(self._choices) > MOST_DECISIONS:
                raise TreeTooLargeError
        return tree

    def _choices_at(self, state: BettingState, turn: Turn, sizes: Sizes, made: Line) -> list[tuple[Step, BettingState]]:
        key = (state[1:6], sizes, made)
        if (choices := self._choices.get(key)) is None:
            seat, amounts = turn.seat, amounts_for(state, turn, sizes, made)
            choices = self._choices[key] = [("fold", state.after(turn, Fold(seat)))] if turn.call else []
            # No betting is solved after the pre-flop round, so a limp would see all five cards for nothing.
            is_limp = state.street is Street.PREFLOP and turn.call and not state.raises
            if not (is_limp and amounts) or "call" in made:
                choices.append(("call" if turn.call else "check", state.after(turn, Call(seat))))
            for to in amounts:
                allowed = (
                    turn._replace(min_to=to, max_to=to) if to in made else turn
                )  # A site may have bent the limits.
                choices.append((to, state.after(allowed, Raise(seat, to))))
        return choices


def amounts_for(state: BettingState, turn: Turn, sizes: Sizes, made: Line) -> list[int]:
    chips, amounts, most = state.round, set(), min(turn.max_to or 0, state.most_to(turn.seat))
    may_raise = sizes.raises_only is None or chips.aggressor in (None, *sizes.raises_only)
    if turn.min_to and may_raise and (sizes.most_raises is None or state.raises < sizes.most_raises):
        for fraction in sizes.raises if chips.current_bet else sizes.bets:
            wanted = chips.current_bet + round(min(most, fraction * (chips.pot + turn.call)))
            amounts.add(max(turn.min_to, min(most, wanted)))
    given = {step for step in made if isinstance(step, int)}
    matched = [min(each, max(most, turn.min_to or 0)) for each in given]
    return sorted(given | {to for to in amounts if not any(are_alike(to, each, chips.current_bet) for each in matched)})


def are_alike(to: int, other: int, current_bet: int) -> bool:
    """A real bet takes the place of a size that is nearly the same."""
    return 0.8 * (other - current_bet) < to - current_bet < 1.25 * (other - current_bet)
