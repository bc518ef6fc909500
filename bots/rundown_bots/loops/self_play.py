"""The work of a training step that is done for every holding: choosing, narrowing ranges, and learning from the result.

`training.trees` says what the arrays hold. Those by choice and holding have no meaning in a closed choice's row.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import log
from cython.cimports.rundown_bots.loops import rows as at
from cython.cimports.rundown_bots.loops.hand_rows import add_row_times_matrix, clear
from cython.cimports.rundown_bots.loops.likelihoods import softmax, write_likelihoods
from cython.cimports.rundown_bots.loops.pointers import float32, float32s, int32, int32s, uint8s
from numpy.typing import NDArray

_RANK = cython.declare(cython.const[cython.int], 32)
_SCALE = cython.declare(cython.const[cython.float], 4)
RANK, PREFERENCE_SCALE = int(_RANK), float(_SCALE)
POOL_STEP = 32  # As `add_row_times_matrix` needs.

# How far one hand's surprise is scaled up: for the player's earlier decisions, and for an action that is seldom drawn.
_LARGEST_TRACE = cython.declare(cython.const[cython.float], 1.6)
_LARGEST_CORRECTION = cython.declare(cython.const[cython.float], 8)
# In value units. Early in training, estimates that are built on estimates could else grow without end.
_LARGEST_VALUE = cython.declare(cython.const[cython.float], 2.5)
# Holdings that the player would not have here count too: they are needed to value playing them earlier.
_OFF_RANGE_WEIGHT = cython.declare(cython.const[cython.float], 0.3)
# Without a bound, the preference for an action that is always best would grow for ever.
_LARGEST_PREFERENCE = cython.declare(cython.const[cython.float], 8)
_BOUND_WEIGHT = cython.declare(cython.const[cython.float], 1e-3)
_SHRINKING = cython.declare(cython.const[cython.float], 4e-5)
_LEAST_WEIGHT = cython.declare(cython.const[cython.float], 1e-9)  # Smaller numbers than a float holds are very slow.
_LEAST_MET = cython.declare(cython.const[cython.float], 1e-3)
_ZERO = cython.declare(cython.const[cython.float], 0)
_ONE = cython.declare(cython.const[cython.float], 1)


@cython.cfunc
def _product(
    weights: cython.p_float, count: cython.int, matrix: cython.p_float, width: cython.int, out: cython.p_float
) -> cython.void:
    clear(out, width)
    add_row_times_matrix(out, weights, matrix, count, width)


@cython.cfunc
def _dot(one: cython.p_float, other: cython.p_float, size: cython.int) -> cython.float:
    sums = cython.declare(float32[16])
    clear(sums, 16)
    for block in range(size // 16):
        for lane in range(16):
            sums[lane] += one[16 * block + lane] * other[16 * block + lane]
    total: cython.float = 0
    for lane in range(16):
        total += sums[lane]
    return total


@cython.cfunc
def _seats_in(mask: cython.int) -> cython.int:
    count: cython.int = 0
    while mask:
        count, mask = count + (mask & 1), mask >> 1
    return count


@cython.final
@cython.cclass
class TreeLoops:
    """Works on the arrays of a `training.trees.Trees`, which must stay the same objects."""

    _arrays: object
    size: cython.int
    seats: cython.int
    parts: cython.int
    parent: cython.p_int
    choice: cython.p_int
    decision: cython.p_int
    hand: cython.p_int
    slot: cython.p_int
    last_action: cython.p_int
    pot_seats: cython.p_int
    odds: cython.p_float
    payoffs: cython.p_float
    ranges: cython.p_float
    met: cython.p_float
    factors: cython.p_float
    surprises: cython.p_float
    actor: cython.p_int
    view: cython.p_int
    children: cython.p_int
    uses: cython.p_uchar
    stakes: cython.p_float
    emphasis: cython.p_float
    outputs: cython.p_float
    preferences: cython.p_float
    frequencies: cython.p_float
    values: cython.p_float
    likely: cython.p_float
    embedded: cython.p_float
    matrices: cython.p_float
    shares: cython.p_float
    scratch: cython.p_float

    def __init__(self, trees: Any, deals: Any) -> None:
        self.size, self.seats, self.parts = trees.ranges.shape[1], trees.last_action.shape[1], len(deals.shares)
        scratch = np.empty((4 * at.CHOICES + self.seats * (3 + self.parts), self.size), dtype=np.float32)
        self._arrays = dict(vars(trees)), dict(vars(deals)), scratch
        self.parent, self.choice, self.decision = int32s(trees.parent), int32s(trees.choice), int32s(trees.decision)
        self.hand, self.slot, self.last_action = int32s(trees.hand), int32s(trees.slot), int32s(trees.last_action)
        self.pot_seats, self.payoffs = int32s(trees.pot_seats), float32s(trees.payoffs)
        self.odds, self.ranges, self.met = float32s(trees.odds), float32s(trees.ranges), float32s(trees.met)
        self.factors, self.surprises = float32s(trees.factors), float32s(trees.surprises)
        self.actor, self.view, self.children = int32s(trees.actor), int32s(trees.view), int32s(trees.children)
        self.uses, self.stakes, self.emphasis = uint8s(trees.uses), float32s(trees.stakes), float32s(trees.emphasis)
        self.outputs, self.preferences = float32s(trees.outputs), float32s(trees.preferences)
        self.frequencies, self.values = float32s(trees.frequencies), float32s(trees.values)
        self.likely, self.embedded = float32s(trees.likely), float32s(trees.embedded)
        self.matrices, self.shares, self.scratch = float32s(deals.matrices), float32s(deals.shares), float32s(scratch)

    def weigh(self, nodes: NDArray[np.int32], slips: cython.float) -> NDArray[np.float32]:
        """Finds these decisions' frequencies and values. It returns how often the range takes each choice."""
        taken = np.zeros((len(nodes), at.CHOICES), dtype=np.float32)
        node_at, taken_at, size = int32s(nodes), float32s(taken), self.size
        for place in range(len(nodes)):
            node = node_at[place]
            decision: cython.Py_ssize_t = self.decision[node]
            uses, start = self.uses + decision * at.CHOICES, decision * at.CHOICES * size
            outputs = self.outputs + decision * 2 * at.CHOICES * _RANK
            embedded = self.embedded + self.view[decision] * _RANK * size
            preferences, values, unit = self.preferences + start, self.values + start, self.stakes[3 * decision + 1]
            clear(values, size)
            for choice in range(at.CHOICES):
                if uses[choice] >= at.PLAYED:
                    _product(outputs + choice * _RANK, _RANK, embedded, size, preferences + choice * size)
                if uses[choice] and choice != at.FOLD:
                    _product(outputs + (at.CHOICES + choice) * _RANK, _RANK, embedded, size, values + choice * size)
                    for holding in range(size):
                        values[choice * size + holding] *= unit
            frequencies, likely = self.frequencies + start, self.likely + start
            softmax(uses, at.PLAYED, preferences, _SCALE, size, frequencies, self.scratch)
            write_likelihoods(uses, frequencies, values, self.stakes[3 * decision], slips, size, likely, self.scratch)
            own_range = self.ranges + self._last_action(node, self.actor[decision]) * size
            for choice in range(at.CHOICES):
                if uses[choice]:
                    taken_at[place * at.CHOICES + choice] = _dot(likely + choice * size, own_range, size)
        return taken

    def narrow(self, first: cython.int, count: cython.int) -> None:
        """Fills in so many new nodes, from `first` on."""
        size = self.size
        for node in range(first, first + count):
            parent = self.parent[node]
            before = self._last_action(parent, self.actor[self.decision[parent]]) * size
            likely = self.likely + (self.decision[parent] * at.CHOICES + self.choice[node]) * size
            old_range, old_met = self.ranges + before, self.met + before
            new_range, met, factors = self.ranges + node * size, self.met + node * size, self.factors + node * size
            taken = _dot(likely, old_range, size) + _LEAST_WEIGHT * _LEAST_WEIGHT
            for holding in range(size):
                new_range[holding] = max(_LEAST_WEIGHT, old_range[holding] * likely[holding] / taken)
            _product(new_range, size, self._matrix(node, 0), size, met)
            odds = max(_LEAST_WEIGHT, taken * self.odds[node])
            for holding in range(size):
                factors[holding] = odds * (met[holding] + _LEAST_MET) / (old_met[holding] + _LEAST_MET)
            clear(self.surprises + node * size, size)

    def learn(
        self,
        nodes: NDArray[np.int32],
        settings: NDArray[np.float32],
        by_output: NDArray[np.float32],
        by_embedding: NDArray[np.float32],
        embedded_by_holding: NDArray[np.float32],
    ) -> None:
        """Adds how each decision's outputs and each view's embedding should change. Children come before parents.

        `settings` has a row for before the flop and one for after it, each a `training.gradient.Learning`.
        """
        node_at, setting_at, size = int32s(nodes), float32s(settings), self.size
        by_output_at, by_embedding_at = float32s(by_output), float32s(by_embedding)
        by_holding_at = float32s(embedded_by_holding)
        setting_count: cython.int = settings.shape[1]
        numbers, weights = cython.declare(int32[14]), cython.declare(float32[14])
        wanted = self.scratch + at.CHOICES * size
        for place in range(len(nodes)):
            node = node_at[place]
            decision: cython.Py_ssize_t = self.decision[node]
            if decision < 0:
                self._settle(node)
                continue
            view = self.view[decision]
            own_settings = setting_at + (setting_count if view % 4 else 0)
            self._pass_on_value(node, own_settings[1])
            count = self._want_outputs(node, own_settings, wanted, numbers)
            start, view_start = decision * 2 * at.CHOICES * _RANK, view * _RANK * size
            for row in range(count):
                out = by_output_at + start + numbers[row] * _RANK
                add_row_times_matrix(out, wanted + row * size, by_holding_at + view_start, size, _RANK)
            for rank in range(_RANK - 1):
                for row in range(count):
                    weights[row] = self.outputs[start + numbers[row] * _RANK + rank]
                add_row_times_matrix(by_embedding_at + view_start + rank * size, weights, wanted, count, size)

    @cython.cfunc
    @cython.inline
    def _last_action(self, node: cython.Py_ssize_t, seat: cython.int) -> cython.Py_ssize_t:
        return self.last_action[node * self.seats + seat]

    @cython.cfunc
    @cython.inline
    def _matrix(self, node: cython.Py_ssize_t, which: cython.Py_ssize_t) -> cython.p_float:
        return self.matrices + (self.slot[node] * (2 + self.parts) + which) * self.size * self.size

    @cython.cfunc
    def _report(self, node: cython.Py_ssize_t, seat: cython.int, worth: cython.p_float) -> cython.void:
        """Tells the seat's last action what the hand is worth at this node. It overwrites `worth`."""
        action, size = self._last_action(node, seat), self.size
        if not self.odds[action]:
            return
        decision: cython.Py_ssize_t = self.decision[self.parent[action]]
        expected = self.values + (decision * at.CHOICES + self.choice[action]) * size
        folding = self.stakes[3 * decision + 2]
        for holding in range(size):
            worth[holding] -= folding + expected[holding]
        while node != action:
            if not self.odds[node]:
                return
            factors = self.factors + node * size
            for holding in range(size):
                worth[holding] *= factors[holding]
            node = self.parent[node]
        surprises = self.surprises + action * size
        for holding in range(size):
            surprises[holding] += worth[holding]

    @cython.cfunc
    def _settle(self, node: cython.Py_ssize_t) -> cython.void:
        """A hand is over. Each seat's holdings meet the others' ranges."""
        size, seats, masks = self.size, self.seats, self.pot_seats + node * self.seats
        live = _seats_in(masks[0])
        # Against one rival, a single matrix has the whole share of the pot.
        parts = self.parts if live > 2 else 1
        worths, shares = self.scratch, self.scratch + seats * size
        beats = shares + seats * size
        for seat in range(seats):
            if not masks[0] >> seat & 1:
                continue
            start, least = (
                self._last_action(node, seat) * size,
                self.payoffs[(node * seats + seat) * (seats + 1) + seats],
            )
            own_range, met = self.ranges + start, self.met + start
            for holding in range(size):
                worths[seat * size + holding] = least
            for part in range(parts if live > 1 else 0):
                out = beats + (seat * parts + part) * size
                _product(own_range, size, self._matrix(node, 2 + part if live > 2 else 1), size, out)
                for holding in range(size):
                    out[holding] /= met[holding] + _LEAST_WEIGHT * _LEAST_WEIGHT
        for pot in range(seats):
            if not masks[pot]:
                break
            self._share_out(node, masks[pot], parts, beats, shares)
            for seat in range(seats):
                payoff = self.payoffs[(node * seats + seat) * (seats + 1) + pot]
                for holding in range(size if masks[pot] >> seat & 1 else 0):
                    worths[seat * size + holding] += payoff * shares[seat * size + holding]
        for seat in range(seats):
            if masks[0] >> seat & 1:
                self._report(node, seat, worths + seat * size)

    @cython.cfunc
    def _share_out(
        self,
        node: cython.Py_ssize_t,
        mask: cython.int,
        parts: cython.int,
        beats: cython.p_float,
        shares: cython.p_float,
    ) -> cython.void:
        """Writes, by seat and holding, its share of a pot that the seats of `mask` play for.

        The chances of beating each rival are multiplied, which lets two rivals hold the same card. Their hands are then
        more alike than they can be, and both are beaten too often: three players' shares add up to 1.07, and four's to
        1.13. So the excess is taken from the holdings whose result is in doubt.
        """
        size, seats, is_multiway = self.size, self.seats, _seats_in(mask) > 2
        doubts = beats + seats * parts * size
        chance, weights = doubts + seats * size, doubts + (seats + 1) * size
        excess: cython.float = -1
        all_doubt: cython.float = _LEAST_MET
        for seat in range(seats):
            if not mask >> seat & 1:
                continue
            rivals, share, doubt = mask & ~(1 << seat), shares + seat * size, doubts + seat * size
            own_range = self.ranges + self._last_action(node, seat) * size
            for holding in range(size):
                share[holding], doubt[holding], weights[holding] = 0, 0, own_range[holding]
            for part in range(parts if rivals else 1):
                for holding in range(size):
                    chance[holding] = 1
                for rival in range(seats):
                    out = beats + (rival * parts + part) * size
                    for holding in range(size if rivals >> rival & 1 else 0):
                        chance[holding] *= max(_LEAST_MET * _LEAST_MET, out[holding])
                of_the_pot = self.shares[part] if rivals and parts > 1 else _ONE
                for holding in range(size):
                    share[holding] += of_the_pot * chance[holding]
                    doubt[holding] += of_the_pot * chance[holding] * (_ONE - chance[holding])
            if not is_multiway:
                continue
            for rival in range(seats):
                met = self.met + self._last_action(node, rival) * size
                for holding in range(size if rivals >> rival & 1 else 0):
                    weights[holding] *= met[holding] + _LEAST_MET
            for holding in range(size):
                chance[holding] = 1
            total = _dot(weights, chance, size)
            excess += _dot(weights, share, size) / total
            all_doubt += _dot(weights, doubt, size) / total
        cut = max(-_ONE, min(_ONE, excess / all_doubt))
        for seat in range(seats if is_multiway else 0):
            for holding in range(size if mask >> seat & 1 else 0):
                shares[seat * size + holding] -= cut * doubts[seat * size + holding]

    @cython.cfunc
    def _pass_on_value(self, node: cython.Py_ssize_t, trace_decay: cython.float) -> cython.void:
        decision: cython.Py_ssize_t = self.decision[node]
        size, worth, folding = self.size, self.scratch, self.stakes[3 * decision + 2]
        # After the flop the player slips as the others do. Else their slips would make every flop worth more to see.
        own_play = self.likely if self.view[decision] % 4 else self.frequencies
        most = _LARGEST_VALUE * self.stakes[3 * decision + 1]
        for holding in range(size):
            worth[holding] = folding
        for choice in range(at.CALL, at.CHOICES):
            if self.uses[decision * at.CHOICES + choice] < at.PLAYED:
                continue
            start, child = (decision * at.CHOICES + choice) * size, self.children[decision * at.CHOICES + choice]
            frequencies, values = own_play + start, self.values + start
            for holding in range(size):
                worth[holding] += frequencies[holding] * min(most, values[holding])
            if child >= 0:
                odds, surprises = self.odds[child], self.surprises + child * size
                for holding in range(size):
                    trace = trace_decay * min(_LARGEST_TRACE, frequencies[holding] * odds)
                    worth[holding] += trace * surprises[holding]
        self._report(node, self.actor[decision], worth)

    @cython.cfunc
    def _count_blockers(self, node: cython.Py_ssize_t, weights: cython.restrict[cython.p_float]) -> cython.void:
        """A holding meets this line less often the more of the others' ranges it blocks.

        All seats share the pool, so a strong holding may be most of a raiser's range itself. Counting such a hand in
        full would teach that raises are bluffs, and make every flop look worth more than its pot.
        """
        size, actor = self.size, self.actor[self.decision[node]]
        at_first = self.met + self.hand[node] * size
        for seat in range(self.seats):
            action = self._last_action(node, seat)
            met = self.met + action * size
            for holding in range(size if seat != actor and action != self.hand[node] else 0):
                weights[holding] *= (met[holding] + _LEAST_MET) / (at_first[holding] + _LEAST_MET)

    @cython.cfunc
    def _want_outputs(
        self, node: cython.Py_ssize_t, settings: cython.p_float, wanted: cython.p_float, numbers: cython.p_int
    ) -> cython.int:
        """Writes a row for each output that should change, with its number. It returns how many there are."""
        decision: cython.Py_ssize_t = self.decision[node]
        size, uses, children = self.size, self.uses + decision * at.CHOICES, self.children + decision * at.CHOICES
        weights, mean, total = self.scratch, self.scratch + size, self.scratch + 2 * size
        temperature, revival, correction, agreement = settings[0], settings[2], settings[3], settings[4]
        pot, unit, emphasis = self.stakes[3 * decision], self.stakes[3 * decision + 1], self.emphasis[decision]
        all_gaps, gaps = self.scratch + 3 * size, self.scratch + 3 * at.CHOICES * size
        own_range = self.ranges + self._last_action(node, self.actor[decision]) * size
        for holding in range(size):
            weights[holding] = (own_range[holding] + _OFF_RANGE_WEIGHT / size) * (emphasis / unit)
            mean[holding] = total[holding] = all_gaps[holding] = 0
        self._count_blockers(node, weights)
        count: cython.int = 0
        sizes: cython.int = 0
        for choice in range(at.CHOICES):
            if uses[choice] >= at.PLAYED:
                numbers[count] = choice
                count += 1
                sizes += choice > at.CALL
        # 1. What each choice gains, less its pull towards mixing. The sizes share one action's pull between them, or
        # having more sizes would make betting likelier.
        for row in range(count):
            start, out = (decision * at.CHOICES + numbers[row]) * size, wanted + row * size
            frequencies, values, preferences = self.frequencies + start, self.values + start, self.preferences + start
            sharing: cython.float = temperature * log(sizes) if numbers[row] > at.CALL else 0
            for holding in range(size):
                out[holding] = values[holding] * (_ONE / pot) - temperature * _SCALE * preferences[holding] - sharing
                mean[holding] += frequencies[holding] * out[holding]
        # Once they agree, no choice gains and none that is played loses. What is left is the gap between them.
        for row in range(count if agreement else 0):
            out, gap = wanted + row * size, gaps + numbers[row] * size
            frequencies = self.frequencies + (decision * at.CHOICES + numbers[row]) * size
            for holding in range(size):
                gain = out[holding] - mean[holding]
                gap[holding] = max(frequencies[holding] * gain, gain)
                all_gaps[holding] += gap[holding]
        # 2. The values are estimates. A choice that was followed corrects its own, scaled up for how seldom it is.
        for row in range(count):
            out, child = wanted + row * size, children[numbers[row]]
            frequencies = self.frequencies + (decision * at.CHOICES + numbers[row]) * size
            surprises = self.surprises + (child if child >= 0 else node) * size
            scale = correction * min(_LARGEST_CORRECTION, self.odds[child]) / pot if child >= 0 else _ZERO
            for holding in range(size):
                gain = min(out[holding] - mean[holding], _ONE + _ONE)
                out[holding] = frequencies[holding] * (gain + scale * surprises[holding]) + revival * max(_ZERO, gain)
                total[holding] += out[holding]
        for row in range(count):
            start, out = (decision * at.CHOICES + numbers[row]) * size, wanted + row * size
            frequencies, preferences = self.frequencies + start, self.preferences + start
            for holding in range(size):
                preference = _SCALE * preferences[holding]
                excess = preference - max(-_LARGEST_PREFERENCE, min(_LARGEST_PREFERENCE, preference))
                change = out[holding] - frequencies[holding] * total[holding]
                change -= _BOUND_WEIGHT * excess + _SHRINKING * preference
                out[holding] = change * (_SCALE * pot) * weights[holding]
        # 3. Values move towards what followed, and towards agreeing with the frequencies.
        for choice in range(at.CALL, at.CHOICES):
            is_followed: cython.bint = children[choice] >= 0 and self.odds[children[choice]] > 0
            is_tied: cython.bint = agreement > 0 and uses[choice] >= at.PLAYED
            if not (is_followed or is_tied):
                continue
            out, frequencies = wanted + count * size, self.frequencies + (decision * at.CHOICES + choice) * size
            clear(out, size)
            surprises, gap = self.surprises + max(0, children[choice]) * size, gaps + choice * size
            for holding in range(size if is_followed else 0):
                out[holding] = weights[holding] * surprises[holding]
            for holding in range(size if is_tied else 0):
                out[holding] -= (
                    agreement * pot * weights[holding] * (gap[holding] - frequencies[holding] * all_gaps[holding])
                )
            numbers[count] = at.CHOICES + choice
            count += 1
        return count
