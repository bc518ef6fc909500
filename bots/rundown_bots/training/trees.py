"""One batch of self-play.

Each hand has the whole pool of holdings in every seat. An action is followed about as often as the player's range takes
it, and then reweights that range. So one hand teaches about all holdings at once, and its result is counted against
ranges, which is far less noisy than against single hands. A hand is a small tree: an action that ends it is always
followed, since that costs little, and at times several others are.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rundown_bots.loops import self_play, situations, training_bets
from rundown_bots.odds.arrays import Bools, Floats, Ints
from rundown_bots.strategy.coverage import MOST_TRAINED_SEATS
from rundown_bots.strategy.menu import Choice, Rows
from rundown_bots.strategy.network import OUTPUTS, RANK, SLIPS, Layers, Network
from rundown_bots.strategy.range_figures import range_figures
from rundown_bots.training.deals import Deals
from rundown_bots.training.settings import Start
from rundown_engine.events import Street

_NODES_A_HAND = 80
"""There is room for this many on average, which is about twice what a batch needs."""
_EXPLORATION = 0.2
"""How often an action is drawn at random so that all of them keep their values."""
_EXPLORED = np.array([[0.3, 5, 0.5, 0.5, 1.2, 0.3, 0.8], [0.4, 1.2, 1, 0.7, 1, 0.6, 0.4]])
"""By stage and choice. Before the flop, a call that is seldom followed keeps a low value and is never taken up."""
_BRANCHES = np.array([1.0, 1.05, 1.15, 1.3])
"""By street, how many actions that do not end the hand are followed on average."""
_LARGEST_BOOST = 1.6
"""But none is followed more than this many times as often as it is drawn."""
_ODD_SIZES = 0.15
"""How often a bet is not its choice's usual size."""
_SMALLEST_BETS = 0.4
"""How many of the odd small bets are the least that the rules allow."""
_RAISES_FOLLOWED, _RAISE_EMPHASIS, _BET_EMPHASIS = 2, 3, 1.5
"""After the flop, raises are rare but make large pots. They are followed and counted this many times as often."""
_LEAST_ON_COURSE = 0.1
_EMPHASES = (0.03, 1.5)
"""The least and the most, after the flop."""


class Trees:
    """A node is a hand's start, or what follows an action. One where somebody must act is a decision too.

    The arrays serve batch after batch, since fresh memory of this size is slow.
    """

    def __init__(self, deals: Deals, hands: int) -> None:
        self.deals = deals
        nodes, seats, pool, choices = hands * _NODES_A_HAND, MOST_TRAINED_SEATS, deals.pool, len(Choice)
        # By node.
        self.rows = np.zeros((nodes, situations.row_length(seats)))
        self.parent, self.choice, self.hand, self.slot, self.depth = np.zeros((5, nodes), dtype=np.int32)
        self.decision = np.zeros(nodes, dtype=np.int32)
        """Its number among the decisions, or -1 where the hand is over."""
        self.last_action = np.zeros((nodes, seats), dtype=np.int32)
        """By seat, the node of its last action, or the start."""
        self.odds = np.zeros(nodes, dtype=np.float32)
        """1 over the chance that it was followed. 0 where what follows says nothing about the decisions before."""
        self.on_course = np.zeros(nodes, dtype=np.float32)
        """About how much likelier its line is in real play than it was to be followed."""
        self.figures = np.zeros((nodes, seats, situations.RANGE_FIGURES), dtype=np.float32)
        """Of each seat's range, as the street opened."""
        self.pot_seats = np.zeros((nodes, seats), dtype=np.int32)
        self.payoffs = np.zeros((nodes, seats, seats + 1), dtype=np.float32)
        # By node and holding: the range of the seat that acted, how much of it each holding can meet, the same as
        # `on_course` for this action alone and with blockers, and how much more the action brought than was expected.
        self.ranges, self.met, self.factors, self.surprises = np.zeros((4, nodes, pool), dtype=np.float32)
        # By decision. A view is a deal of the batch on a street.
        self.actor, self.view = np.zeros((2, nodes), dtype=np.int32)
        self.children, self.uses = np.zeros((nodes, choices), np.int32), np.zeros((nodes, choices), np.uint8)
        self.stakes, self.emphasis = np.zeros((nodes, 3), np.float32), np.zeros(nodes, np.float32)
        self.outputs = np.zeros((nodes, OUTPUTS), dtype=np.float32)
        self.preferences, self.frequencies, self.values, self.likely = np.zeros((4, nodes, choices, pool), np.float32)
        self.embedded = np.ones((len(deals), len(Street), RANK, pool), dtype=np.float32)
        self.loops = self_play.TreeLoops(self, deals)
        self.node_count = self.decision_count = 0
        self.holding_activations: list[list[Floats]] = []
        """By stage and layer, as is the next."""
        self.betting_activations: list[list[Floats]] = []

    def play(self, network: Network, starts: Sequence[Start], rng: np.random.Generator) -> None:
        """The hands are shared out evenly among the deals."""
        self._rng = rng
        self._embed(network)
        self._start(starts)
        self.betting_activations = []
        for stage, networks in enumerate(network.stages):
            rounds, first = [], 0
            while len(waiting := self._waiting(first, stage)):
                first = self.node_count
                rounds.append(self._decide(networks.betting, stage, waiting))
            self.betting_activations.append([np.concatenate(layer) for layer in zip(*rounds, strict=True)])
        nodes = slice(self.node_count)
        training_bets.write_payoffs(self.rows[nodes], self.pot_seats[nodes], self.payoffs[nodes])

    def _embed(self, network: Network) -> None:
        self.holding_activations = []
        features = self.deals.starting_features[:, None], self.deals.board_features
        for networks, inputs, streets in zip(network.stages, features, (slice(1), slice(1, None)), strict=True):
            *activations, outputs = networks.holdings.activations(inputs.reshape(-1, inputs.shape[-1]))
            self.holding_activations.append(activations)
            self.embedded[:, streets, :-1] = outputs.reshape(*inputs.shape[:-1], -1).swapaxes(2, 3)

    def _start(self, starts: Sequence[Start]) -> None:
        self.node_count, self.decision_count = len(starts), 0
        roots = np.arange(len(starts))
        slots = roots * len(self.deals) // len(starts)
        self._scripts = np.full((len(starts), MOST_TRAINED_SEATS + 1), -1)
        for hand, start in enumerate(starts):
            (row,) = start.row()
            self.rows[hand, : len(row)], self._scripts[hand, : len(start.script)] = row, start.script
        self.hand[roots], self.slot[roots], self.last_action[roots] = roots, slots, roots[:, None]
        self.parent[roots], self.depth[roots], self.odds[roots], self.on_course[roots] = -1, 0, 0, 1
        met = self.deals.priors[:, None] @ self.deals.matrices[:, 0]
        self.ranges[roots], self.met[roots] = self.deals.priors[slots], met[slots, 0]

    def _waiting(self, first: int, stage: int) -> NDArray[np.int32]:
        """The decisions of this stage from a node on. Those of one deal come together, which suits the caches."""
        rows = self.rows[first : self.node_count]
        is_waiting = (rows[:, training_bets.ACTOR] >= 0) & ((rows[:, training_bets.STREET] > 0) == stage)
        nodes = np.flatnonzero(is_waiting) + first
        return nodes[np.argsort(self.hand[nodes], kind="stable")].astype(np.int32)

    def _decide(self, layers: Layers, stage: int, nodes: NDArray[np.int32]) -> list[Floats]:
        """It returns the inputs of each of the network's layers."""
        # 1. Every holding's frequencies and values.
        rows, new = self.rows[nodes], slice(self.decision_count, self.decision_count + len(nodes))
        streets = rows[:, training_bets.STREET].astype(np.intp)
        self.decision[nodes], self.decision_count = np.arange(new.start, new.stop), new.stop
        self.actor[new] = rows[:, training_bets.ACTOR]
        self.view[new] = self.slot[nodes] * len(Street) + streets
        self.uses[new], amounts = situations.menus(rows)
        scripted = self._scripts[self.hand[nodes], np.minimum(self.depth[nodes], MOST_TRAINED_SEATS)]
        is_scripted = (scripted >= 0) & (stage == 0)
        # Loose players limp behind only by script. Else a limp would be valued as a way to invite them.
        self.uses[new][(self.uses[new] == situations.LIMP_BEHIND_USE) & ~is_scripted[:, None]] = situations.PLAYED_USE
        self.stakes[new], self.children[new] = situations.stakes(rows), -1
        opens = (self.parent[nodes] < 0) | (self.rows[self.parent[nodes], training_bets.STREET] < streets)
        self.emphasis[new] = self._emphasis(nodes, opens, stage)
        inputs = np.empty((len(nodes), len(layers.weights[0])), dtype=np.float32)
        situations.write_inputs(rows, self._opening_figures(nodes, opens, streets) if stage else None, inputs)
        if stage:
            inputs[:, situations.POSTFLOP_INPUTS :] = self.deals.textures[self.slot[nodes], streets - 1]
        *activations, self.outputs[new] = layers.activations(inputs)
        taken = self.loops.weigh(nodes, SLIPS[stage])

        # 2. Draw the actions to follow.
        possible = self.uses[new] > situations.CLOSED_USE
        chances = _chances_of_following(taken, possible, training_bets.endings(rows), stage, streets)
        if is_scripted.any():
            # A size that is not open becomes the pot, and where that is not open either, a call.
            for other in (Choice.POT, Choice.CALL):
                scripted = np.where(possible[np.arange(len(nodes)), scripted], scripted, other)
            chances[is_scripted] = scripted[is_scripted, None] == np.arange(len(Choice))
        passed = np.floor(chances.cumsum(axis=1) + self._rng.random((len(nodes), 1)))
        followed = np.nonzero((np.diff(passed, prepend=0) > 0) & possible)
        places, choices = (each[: len(self.rows) - self.node_count].astype(np.int32) for each in followed)

        # 3. Play them, and narrow the players' ranges.
        rows, to = rows[places], amounts[places, choices]
        is_odd = self._vary_sizes(rows, choices, to)
        odds = 1 / chances[places, choices]
        on_course = self.on_course[nodes[places]] * taken[places, choices] * odds
        if stage:
            on_course *= np.where(
                choices > Choice.CALL, np.where(possible[places, Choice.FOLD], _RAISE_EMPHASIS, _BET_EMPHASIS), 1
            )
        odds[(choices > Choice.CALL) & (choices < Choice.ALL_IN)] /= 1 - _ODD_SIZES
        odds[is_odd | is_scripted[places]], on_course[is_scripted[places]] = 0, 1
        self._add(nodes[places], choices, rows, to, odds, on_course)
        self.loops.narrow(self.node_count - len(places), len(places))
        return activations

    def _emphasis(self, nodes: Ints, opens: Bools, stage: int) -> Floats:
        """How much each decision counts. A line that is seldom played still counts for something.

        Within a street after the flop, though, it must count only as much as it is played with this pool. Many pools
        have no holding that would re-raise, and counting those as much would teach that a re-raise is a slip.
        """
        lenient: Floats = np.sqrt(self.on_course[nodes].clip(_LEAST_ON_COURSE, 1))
        if not stage:
            return lenient
        self.on_course[nodes] = np.where(opens, lenient, self.on_course[nodes].clip(*_EMPHASES))
        return self.on_course[nodes]

    def _opening_figures(self, nodes: Ints, opens: Bools, streets: Ints) -> Floats:
        figures: Floats = self.figures[self.parent[nodes]]
        traits = self.deals.traits[self.slot[nodes[opens]], streets[opens] - 1]
        figures[opens] = range_figures(self.ranges[self.last_action[nodes[opens]]], traits)
        self.figures[nodes] = figures
        return figures

    def _vary_sizes(self, rows: Rows, choices: NDArray[np.int32], to: NDArray[np.float64]) -> Bools:
        """People bet any amount. It changes `to`, and returns where. Such a bet only teaches how to answer it."""
        draws = self._rng.random((3, len(choices)))
        is_odd: Bools = (choices > Choice.CALL) & (choices < Choice.ALL_IN) & (draws[0] < _ODD_SIZES)
        odd, kinds = rows[is_odd], choices[is_odd]
        smallest, largest = situations.LARGEST_FRACTIONS[kinds - 1].clip(0.08), situations.LARGEST_FRACTIONS[kinds]
        fractions = smallest * (largest / smallest) ** draws[1, is_odd]
        fractions[(kinds == Choice.SMALL) & (draws[2, is_odd] < _SMALLEST_BETS)] = 0
        wanted = odd[:, training_bets.CURRENT_BET] + np.rint(fractions * situations.stakes(odd)[:, 0])
        to[is_odd] = wanted.clip(odd[:, training_bets.MIN_TO], odd[:, training_bets.MAX_TO])
        return is_odd

    def _add(
        self,
        parents: Ints,
        choices: NDArray[np.int32],
        rows: Rows,
        to: NDArray[np.float64],
        odds: Floats,
        on_course: Floats,
    ) -> None:
        new = slice(self.node_count, self.node_count + len(parents))
        nodes, decisions, self.node_count = np.arange(new.start, new.stop), self.decision[parents], new.stop
        situations.record_actions(rows, choices, to)
        training_bets.act(rows, choices, to)
        self.rows[new], self.parent[new], self.choice[new], self.decision[new] = rows, parents, choices, -1
        self.hand[new], self.slot[new], self.depth[new] = (
            self.hand[parents],
            self.slot[parents],
            self.depth[parents] + 1,
        )
        self.odds[new], self.on_course[new] = odds, on_course.clip(1e-9)
        self.last_action[new] = self.last_action[parents]
        self.last_action[nodes, self.actor[decisions]] = self.children[decisions, choices] = nodes


def _chances_of_following(taken: Floats, possible: Bools, ends: Bools, stage: int, streets: Ints) -> Floats:
    if stage:
        taken = np.where(
            possible[:, [Choice.FOLD]] & (np.arange(len(Choice)) > Choice.CALL), _RAISES_FOLLOWED * taken, taken
        )
    explored = possible * _EXPLORED[stage]
    drawn = (1 - _EXPLORATION) * taken + _EXPLORATION * explored / explored.sum(axis=1, keepdims=True)
    going_on = (drawn * ~ends).sum(axis=1) + 1e-9
    boosts = np.minimum(_LARGEST_BOOST, _BRANCHES[streets] / going_on)
    chances: Floats = np.where(ends, possible, np.minimum(1, drawn * boosts[:, None]))
    return chances
