"""One pass of counterfactual regret minimisation over a street, for two to six players.

A pass serves one player, the hero. The opponents' reach flows down the tree, and the hero's values come back up. Each
is a row with a number for every hand, where a hand is a holding, or on a later street maybe a bucket of them. A row
belongs to a sequence: the root of a betting round, or an action of that row's player.

A value is weighted by the opponents' reach. Chips are charged when the hero puts them in, so an ending only pays out.
rundown_bots.solver.forest lays out the tree, and rundown_bots.solver.boards the cards.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rundown_bots.loops.pointers import (
    float32,
    float32s,
    int32,
    int32s,
    row_address,
    uint8s,
    uint64s,
)
from numpy.typing import NDArray

LEARN = cython.declare(cython.const[cython.int], 0)
BEST_RESPONSE = cython.declare(cython.const[cython.int], 1)

# A node's columns. The player is ENDING or LEAF where the round is over. NUMBER is then which ending or leaf it is.
PLAYER = cython.declare(cython.const[cython.int], 0)
ACTIONS = cython.declare(cython.const[cython.int], 1)
NUMBER = cython.declare(cython.const[cython.int], 2)  # For a decision, its first child.
STAKES = cython.declare(cython.const[cython.int], 3)  # A bit for each player to whom the node still matters.
SEQUENCES = cython.declare(cython.const[cython.int], 4)
ENDING = cython.declare(cython.const[cython.int], -1)
LEAF = cython.declare(cython.const[cython.int], -2)
# A root's columns. The last two are followed by a column for each player.
FIRST_NODE = cython.declare(cython.const[cython.int], 0)
END_NODE = cython.declare(cython.const[cython.int], 1)
FIRST_LEAF = cython.declare(cython.const[cython.int], 2)
FIRST_ROWS = cython.declare(cython.const[cython.int], 3)
# A visit is a node or a root, and then each player's row. A visit to a decision ends with the rows of its actions.
ROWS = cython.declare(cython.const[cython.int], 1)
ACTION_ROW = cython.declare(cython.const[cython.int], 7)
STORED_ROW = cython.declare(cython.const[cython.int], 8)
VISIT = cython.declare(cython.const[cython.int], 9)

NEEDS_WEIGHT = cython.declare(cython.const[cython.int], 1)
NEEDS_SHOWDOWN = cython.declare(cython.const[cython.int], 2)
SPLIT = cython.declare(cython.const[cython.int], 64)  # Marks a term that pays for sharing the pot.
NEVER_WINS = cython.declare(cython.const[cython.int], -1)
LANES = cython.declare(cython.const[cython.int], 16)  # Rows that one sweep serves. Hands come in multiples of it.
HALF_LANES = cython.declare(cython.const[cython.int], 8)
WIDE = cython.declare(cython.const[cython.int], 8)  # Boards that lie side by side in a row of river buckets.

ZERO = cython.declare(cython.const[cython.float], 0)
HALF = cython.declare(cython.const[cython.float], 0.5)
ONE = cython.declare(cython.const[cython.float], 1)
TINY = cython.declare(cython.const[cython.float], 1e-20)
GONE = cython.declare(cython.const[cython.float], 1e-14)  # Products of less would leave a float's range, which is slow.
ROUNDING = cython.declare(
    cython.const[cython.float], 1e-6
)  # Of a row's weight: what a hand that blocks it all may get.
COUNTED = cython.declare(cython.const[cython.float], 1 << 26)

Array = NDArray[Any]
ByPlayer = Sequence[Array | None]


@cython.final
@cython.cclass
class Pass:
    hero: cython.int
    mode: cython.int
    round_number: cython.int
    gains_kept: cython.float
    losses_kept: cython.float
    average_weight: cython.float
    negligible: cython.float

    def __init__(
        self,
        hero: cython.int,
        mode: cython.int,
        round_number: cython.int = 0,
        gains_kept: cython.float = 1,
        losses_kept: cython.float = 1,
        average_weight: cython.float = 0,
        negligible: cython.float = 1e-24,
    ) -> None:
        """A line that the opponents reach with a chance of `negligible` or less is passed over."""
        self.hero, self.mode, self.round_number, self.negligible = hero, mode, round_number, negligible
        self.gains_kept, self.losses_kept, self.average_weight = gains_kept, losses_kept, average_weight


@cython.final
@cython.cclass
class Street:
    """A street's tree and cards, with working space for one thread. A pointer to pointers is by player."""

    arrays: list[Any]  # The pointers are good only while these live.
    players: cython.int
    hands: cython.p_int
    most_hands: cython.int

    nodes: cython.p_int
    roots: cython.p_int
    costs: cython.p_float
    first_terms: cython.p_int
    term_rivals: cython.p_int
    term_amounts: cython.p_float

    regrets: cython.pointer[cython.p_float]
    average: cython.pointer[cython.p_float]
    floors: cython.pointer[cython.p_float]
    stored_rows: cython.p_int
    stored_hands: cython.p_int
    stored_boards: cython.p_int
    stored_slots: cython.pointer[cython.p_int]

    chances: cython.p_float
    first_boards: cython.p_int
    alive: cython.pointer[cython.p_float]
    into: cython.pointer[cython.p_float]
    back: cython.pointer[cython.p_float]
    normalises: cython.bint
    comparisons: cython.int
    shares: cython.p_float
    keeps_ties: cython.bint

    own_ranks: cython.pointer[cython.p_short]
    other_ranks: cython.pointer[cython.p_short]
    own_orders: cython.pointer[cython.p_ushort]
    other_orders: cython.pointer[cython.p_ushort]
    first_sets: cython.pointer[cython.p_int]  # This and the next four are by two players.
    sets: cython.pointer[cython.p_int]
    set_signs: cython.pointer[cython.p_float]
    set_counts: cython.p_int
    has_signs_by_board: cython.bint
    deals: cython.pointer[cython.p_ushort]
    deals_apart: cython.pointer[cython.p_uchar]
    deal_weights: cython.pointer[cython.p_float]
    deal_counts: cython.p_int
    bucket_lanes: cython.int
    bucket_places: cython.p_int

    following: Street
    has_following: cython.bint
    is_first: cython.bint
    room: cython.p_int
    used: cython.p_int
    rows: cython.pointer[cython.p_float]
    totals: cython.pointer[cython.p_float]
    needs: cython.pointer[cython.p_uchar]
    factors: cython.pointer[cython.p_float]
    factor_count: cython.int
    visits: cython.p_int
    visit_count: cython.int
    entered: cython.p_int
    leaves: cython.p_int
    leaf_count: cython.int
    leaf_values: cython.p_float
    leaf_weights: cython.p_float
    node_weights: cython.p_float
    spare: cython.p_float
    strategy: cython.p_float
    ones: cython.p_float
    zeros: cython.p_float
    queue: cython.p_int
    sums: cython.p_float
    lanes: cython.p_float

    # Setting up. Each step takes the arrays that its docstring names, and keeps them alive.

    def __init__(self, hands: Sequence[int], chances: Array, shares: Array, *, normalises: bool) -> None:
        """`chances` is by board, and `shares` of the pot by comparison. Only the last street has comparisons.

        With `normalises`, the street before divides this one's values by the opponents' weight on its boards.
        """
        self.arrays, self.players, self.normalises = [chances, shares], len(hands), normalises
        self.hands, self.most_hands = self._ints(hands), max(hands)
        self.chances, self.shares, self.comparisons = float32s(chances), float32s(shares), len(shares)
        nothing = self._floats_of([None] * self.players)
        self.alive = self.into = self.back = self.floors = nothing

    def set_tree(
        self, nodes: Array, roots: Array, costs: Array, first_terms: Array, term_rivals: Array, term_amounts: Array
    ) -> None:
        """`costs` is by node: the chips that the action before it puts in.

        `first_terms` is by ending and player. A term pays its amount times the hero's share against its rivals.
        """
        self.arrays += [nodes, roots, costs, first_terms, term_rivals, term_amounts]
        self.nodes, self.roots, self.costs = int32s(nodes), int32s(roots), float32s(costs)
        self.first_terms, self.term_rivals = int32s(first_terms), int32s(term_rivals)
        self.term_amounts = float32s(term_amounts)
        self.keeps_ties = self.players > 2 or bool((term_rivals & SPLIT).any())

    def set_strategies(self, regrets: ByPlayer, average: Sequence[Array], floors: ByPlayer) -> None:
        """The first two are by board, action and hand. `floors` is how often each action must at least be taken."""
        self.regrets, self.average = self._floats_of(regrets), self._floats_of(average)
        self.floors = self._floats_of(floors)
        self.stored_rows = self._ints([each.shape[1] for each in average])
        self.stored_hands = self._ints([each.shape[2] for each in average])

    def borrow_strategies(self, boards: Array, slots: ByPlayer) -> None:
        """The strategies are those of other hands: by board, their board, and by board and hand, their hand."""
        self.arrays.append(boards)
        self.stored_boards = int32s(boards)
        self.stored_slots = cython.cast(cython.pointer[cython.p_int], self._addresses(slots, np.int32))

    def set_arrival(self, alive: ByPlayer, into: ByPlayer, back: ByPlayer) -> None:
        """How hands get here from the street before: by `alive`, for each board and hand, or else by matrices.

        `into` is by board, earlier hand and hand. `back` is its transpose times the chance of the hand's board.
        """
        self.alive, self.into, self.back = self._floats_of(alive), self._floats_of(into), self._floats_of(back)

    def set_ranks(self, own: ByPlayer, other: ByPlayer, own_orders: ByPlayer, other_orders: ByPlayer) -> None:
        """By board, comparison and hand. A hand wins where its own rank is above its rivals' other ranks."""
        self.own_ranks = cython.cast(cython.pointer[cython.p_short], self._addresses(own, np.int16))
        self.other_ranks = cython.cast(cython.pointer[cython.p_short], self._addresses(other, np.int16))
        self.own_orders = cython.cast(cython.pointer[cython.p_ushort], self._addresses(own_orders, np.uint16))
        self.other_orders = cython.cast(cython.pointer[cython.p_ushort], self._addresses(other_orders, np.uint16))

    def set_card_sets(self, first_sets: ByPlayer, sets: ByPlayer, signs: ByPlayer) -> None:
        """By player and opponent: each hand's sets of cards that both hold, and each set's sign, perhaps by board."""
        self.first_sets = cython.cast(cython.pointer[cython.p_int], self._addresses(first_sets, np.int32))
        self.sets = cython.cast(cython.pointer[cython.p_int], self._addresses(sets, np.int32))
        self.set_signs = self._floats_of(signs)
        counts = [0 if each is None else each.shape[each.ndim - 1] for each in signs]
        self.set_counts = self._ints(counts)
        self.has_signs_by_board = 2 in [each.ndim for each in signs if each is not None]
        self.sums, self.lanes = self._zeros(max(counts) * LANES), self._zeros(3 * self.most_hands * LANES)

    def set_deals(self, deals: ByPlayer, apart: ByPlayer, weights: ByPlayer) -> None:
        """By hero: every way to deal the opponents a hand each, and for each way the hero's hands that it misses.

        Where the ways are a sample, `weights` says how many each stands for.
        """
        self.deal_weights = self._floats_of(weights)
        self.deals = cython.cast(cython.pointer[cython.p_ushort], self._addresses(deals, np.uint16))
        self.deals_apart = cython.cast(cython.pointer[cython.p_uchar], self._addresses(apart, np.bool_))
        self.deal_counts = self._ints([0 if each is None else len(each) for each in deals])

    def set_buckets(self, places: Array | None) -> None:
        """Without `places` a row is one board's buckets. With them it is by bucket and then by WIDE boards.

        They are by comparison: the buckets from the weakest, then how many each beats, then how many it beats or ties.
        """
        self.arrays.append(places)
        self.bucket_places, self.bucket_lanes = int32s(places), 1 if places is None else WIDE
        self.sums = self._zeros(self.most_hands + WIDE)

    def set_following(self, following: Street, first_boards: Array) -> None:
        """`first_boards` is by board, and one more: where its boards of the following street begin."""
        self.arrays.append(first_boards)
        self.following, self.has_following, self.first_boards = following, True, int32s(first_boards)

    def make_room(self, room: Sequence[int], most_actions: int, leaves: int) -> tuple[list[Array], Array]:
        """For this many rows of each player, and leaves, at a time. Returns the rows and the list of leaves."""
        self.room, self.used = self._ints(room), self._ints(room)
        self.factor_count = 1 + self.comparisons * (2 if self.keeps_ties else 1)
        rows = [_aligned(count * self.hands[player]).reshape(count, -1) for player, count in enumerate(room)]
        self.rows = self._floats_of(rows)
        self.totals = self._floats_of([np.zeros(count, np.float32) for count in room])
        needs = [np.zeros(count, np.uint8) for count in room]
        self.needs = cython.cast(cython.pointer[cython.p_uchar], self._addresses(needs, np.uint8))
        self.factors = self._floats_of([_aligned(count * self.factor_count * self.most_hands) for count in room])
        lists = np.zeros((2 * sum(room) + leaves, VISIT), np.int32)
        self.arrays.append(lists)
        self.visits = int32s(lists)
        self.entered = self.visits + cython.cast(cython.int, sum(room)) * VISIT
        self.leaves = self.entered + cython.cast(cython.int, sum(room)) * VISIT
        self.queue = self._ints(np.zeros(max(room) + LANES))
        if self.has_following:
            self.leaf_values = self._zeros(leaves * self.most_hands)
            self.leaf_weights = self._zeros(leaves * self.most_hands)
        self.spare = self._zeros((8 + most_actions) * self.most_hands)
        self.zeros, self.ones = self.spare + 6 * self.most_hands, self.spare + 7 * self.most_hands
        self.strategy = self.spare + 8 * self.most_hands
        for hand in range(self.most_hands):
            self.ones[hand] = 1
        return rows, lists[2 * sum(room) :]

    @cython.cfunc
    def _addresses(self, arrays: ByPlayer, kind: object) -> cython.p_ulonglong:
        for each in arrays:
            if each is not None and not (each.dtype == kind and each.flags.c_contiguous):
                raise TypeError(f"a loop was given an array of {each.dtype}, or one with gaps")
        table = np.zeros(len(arrays), np.uint64)
        addresses = uint64s(table)
        for place, each in enumerate(arrays):
            if each is not None and each.size:
                addresses[place] = cython.cast(cython.ulonglong, uint8s(each.view(np.uint8)))
        self.arrays += [table, *arrays]
        return addresses

    @cython.cfunc
    def _floats_of(self, arrays: ByPlayer) -> cython.pointer[cython.p_float]:
        return cython.cast(cython.pointer[cython.p_float], self._addresses(arrays, np.float32))

    @cython.cfunc
    def _ints(self, numbers: object) -> cython.p_int:
        array = np.array(numbers, np.int32)
        self.arrays.append(array)
        return int32s(array)

    @cython.cfunc
    def _zeros(self, count: int) -> cython.p_float:
        array = _aligned(count)
        self.arrays.append(array)
        return float32s(array)

    # A pass over the first street is these three in turn. The middle one belongs to the next street, and can be shared
    # among threads that each have a Street of their own.

    def go_down(self, step: Pass, weights: Sequence[Array]) -> int:
        """From each player's weights at the root. Returns how many leaves it has listed."""
        for player in range(self.players):
            memcpy(self.rows[player], float32s(weights[player]), self.hands[player] * cython.sizeof(cython.float))
            self.used[player] = 0
        self.is_first, self.visit_count, self.leaf_count = True, 0, 0
        with cython.nogil:
            self._enter(step, 0, 0, self.entered)
            self._settle(step, 0)
        return self.leaf_count

    def go_through(
        self, step: Pass, boards: range, leaves: Array, reach: Sequence[Array], values: Array, weights: Array
    ) -> None:
        """Adds to `values` and `weights`, by leaf and hand of the street before, what these boards bring."""
        table = cython.declare(row_address[6])
        earlier = cython.declare(int32[6])
        for player in range(self.players):
            table[player], earlier[player] = float32s(reach[player]), reach[player].shape[1]
        first: cython.int = boards.start
        end: cython.int = boards.stop
        count: cython.int = len(leaves)
        listed, value_at, weight_at = int32s(leaves), float32s(values), float32s(weights)
        with cython.nogil:
            for board in range(first, end):
                self._run(step, board, listed, count, table, earlier, value_at, weight_at)

    def go_up(self, step: Pass, leaf_values: Array | None, node_weights: Array | None, *, per_weight: bool) -> None:
        """Leaves the hero's values in the hero's rows. `node_weights` gets the opponents' weight at the root, and at
        each of the hero's decisions in the row of its first action.

        With `per_weight`, the leaves' values are still to be multiplied by the opponents' weight.
        """
        values = float32s(leaf_values)
        self.node_weights = float32s(node_weights)
        multiplies: cython.bint = per_weight
        with cython.nogil:
            self._close_leaves(step, 0, values, multiplies)
            self._gather(step, 0)
            if self.node_weights:
                _add_one(self.node_weights, ONE, self._weight(step, 0, self.entered), self.hands[step.hero])

    # Down the tree

    @cython.cfunc
    @cython.nogil
    def _run(
        self,
        step: Pass,
        board: cython.int,
        listed: cython.p_int,
        count: cython.int,
        reach: cython.pointer[cython.p_float],
        earlier: cython.p_int,
        values: cython.p_float,
        weights: cython.p_float,
    ) -> cython.void:
        """One board, from the listed leaves of the street before. It takes as many at a time as there is room for."""
        done: cython.int = 0
        while done < count:
            first = done
            self.visit_count = self.leaf_count = 0
            memset(self.used, 0, self.players * cython.sizeof(cython.int))
            while done < count and self._has_room(listed[done * VISIT]):
                leaf = listed + done * VISIT
                for player in range(self.players):
                    if player != step.hero:
                        before = reach[player] + cython.cast(cython.Py_ssize_t, leaf[ROWS + player]) * earlier[player]
                        self._deal(player, board, before, earlier[player])
                self._enter(step, board, leaf[0], self.entered + (done - first) * VISIT)
                done += 1
            self._settle(step, board)
            if self.leaf_count:
                self._go_on(step, board)
            self._gather(step, board)
            for place in range(first, done):
                root = self.entered + (place - first) * VISIT
                start = cython.cast(cython.Py_ssize_t, place) * earlier[step.hero]
                own = self._row(step.hero, root[ROWS + step.hero])
                self._collect(step.hero, board, own, earlier[step.hero], values + start)
                if self.normalises:
                    self._collect(
                        step.hero, board, self._weight(step, board, root), earlier[step.hero], weights + start
                    )

    @cython.cfunc
    @cython.nogil
    def _go_on(self, step: Pass, board: cython.int) -> cython.void:
        size = cython.cast(cython.Py_ssize_t, self.leaf_count) * self.hands[step.hero]
        _clear(self.leaf_values, size)
        if self.following.normalises:
            _clear(self.leaf_weights, size)
        for card in range(self.first_boards[board], self.first_boards[board + 1]):
            self.following._run(
                step, card, self.leaves, self.leaf_count, self.rows, self.hands, self.leaf_values, self.leaf_weights
            )
        hands = self.hands[step.hero]
        for leaf in range(self.leaf_count if self.following.normalises else 0):
            least = ROUNDING * self._chance(step.hero, self.leaves + leaf * VISIT)
            _divide(self.leaf_values + leaf * hands, self.leaf_weights + leaf * hands, least, hands)
        self._close_leaves(step, board, self.leaf_values, self.following.normalises)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def _row(self, player: cython.int, row: cython.int) -> cython.p_float:
        return self.rows[player] + cython.cast(cython.Py_ssize_t, row) * self.hands[player]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def _root(self, root: cython.int) -> cython.p_int:
        return self.roots + root * (FIRST_ROWS + 2 * self.players)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def _node(self, node: cython.int) -> cython.p_int:
        return self.nodes + node * (SEQUENCES + self.players)

    @cython.cfunc
    @cython.nogil
    def _has_room(self, root: cython.int) -> cython.bint:
        counts = self._root(root) + FIRST_ROWS + self.players
        fits: cython.bint = True
        for player in range(self.players):
            fits &= self.used[player] + counts[player] <= self.room[player]
        return fits

    @cython.cfunc
    @cython.nogil
    def _deal(
        self, player: cython.int, board: cython.Py_ssize_t, before: cython.p_float, earlier: cython.int
    ) -> cython.void:
        hands, after = self.hands[player], self._row(player, self.used[player])
        if self.alive[player]:
            _multiply(after, before, self.alive[player] + board * hands, hands)
        elif self.into[player]:
            _clear(after, hands)
            _add_row_times_matrix(after, before, self.into[player] + board * earlier * hands, earlier, hands)
        else:
            memcpy(after, before, hands * cython.sizeof(cython.float))

    @cython.cfunc
    @cython.nogil
    def _collect(
        self,
        hero: cython.int,
        board: cython.Py_ssize_t,
        row: cython.p_float,
        earlier: cython.int,
        total: cython.p_float,
    ) -> cython.void:
        hands = self.hands[hero]
        if self.back[hero]:
            _add_row_times_matrix(total, row, self.back[hero] + board * hands * earlier, hands, earlier)
        elif self.alive[hero]:
            _add_two(total, self.chances[board], row, self.alive[hero] + board * hands, hands)
        else:
            _add_one(total, ONE, row, hands)

    @cython.cfunc
    @cython.nogil
    def _enter(self, step: Pass, board: cython.int, number: cython.int, entered: cython.p_int) -> cython.void:
        """Spreads the reach over one betting round, lists the nodes that matter, and notes what each will need."""
        root, hero, first_rows = self._root(number), step.hero, entered + ROWS
        for player in range(self.players):
            count = root[FIRST_ROWS + self.players + player]
            first = first_rows[player] = self.used[player]
            self.used[player] += count
            if player == hero:
                _clear(self._row(hero, first), cython.cast(cython.Py_ssize_t, count) * self.hands[hero])
            else:
                _clear(self.totals[player] + first, count)
                memset(self.needs[player] + first, 0, count)
                self.totals[player][first] = _total(self._row(player, first), self.hands[player])
        if self.normalises or self.is_first:
            self._need(hero, entered, 0)
        for place in range(root[FIRST_NODE], root[END_NODE]):
            node = self._node(place)
            if not node[STAKES] >> hero & 1:
                continue
            acting = node[PLAYER]
            visit = self.leaves + self.leaf_count * VISIT if acting == LEAF else self.visits + self.visit_count * VISIT
            for player in range(self.players):
                visit[ROWS + player] = first_rows[player] + node[SEQUENCES + player]
            # The first street's play is shown in every line, so it is averaged even where nobody goes.
            is_always_spread: cython.bint = self.is_first and acting >= 0 and acting != hero
            if self._chance(hero, visit) <= step.negligible and not is_always_spread:
                continue
            if acting == LEAF:
                visit[0] = root[FIRST_LEAF] + node[NUMBER]
                self.leaf_count += 1
                if self.is_first or self.following.normalises:
                    self._need(hero, visit, 0)
            elif acting == ENDING:
                visit[0] = place
                self.visit_count += 1
                terms = self.first_terms + node[NUMBER] * self.players + hero
                for term in range(terms[0], terms[1]):
                    self._need(hero, visit, self.term_rivals[term])
            else:
                sequence = self._node(node[NUMBER])[SEQUENCES + acting]
                visit[0], visit[ACTION_ROW] = place, first_rows[acting] + sequence
                visit[STORED_ROW] = root[FIRST_ROWS + acting] + sequence - 1
                if acting == hero:
                    self.visit_count += 1
                    self._need(hero, visit, 0)
                else:
                    self._spread(step, board, node, visit)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def _chance(self, hero: cython.int, visit: cython.p_int) -> cython.float:
        """That the opponents play this way, whatever the hero holds."""
        chance: cython.float = 1
        for player in range(self.players):
            if player != hero:
                chance *= self.totals[player][visit[ROWS + player]]
        return chance

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def _need(self, hero: cython.int, visit: cython.p_int, rivals: cython.int) -> cython.void:
        for player in range(self.players):
            if player != hero:
                need = NEEDS_SHOWDOWN if rivals >> player & 1 else NEEDS_WEIGHT
                self.needs[player][visit[ROWS + player]] |= need | (NEEDS_WEIGHT if rivals & SPLIT else 0)

    @cython.cfunc
    @cython.nogil
    def _stored(
        self, sums: cython.pointer[cython.p_float], player: cython.int, board: cython.Py_ssize_t, row: cython.int
    ) -> cython.p_float:
        return sums[player] + (board * self.stored_rows[player] + row) * self.stored_hands[player]

    @cython.cfunc
    @cython.nogil
    def _preferences(self, step: Pass, board: cython.Py_ssize_t, node: cython.p_int, row: cython.int) -> cython.p_float:
        """By action and hand. Each action is taken in proportion to its number here, where that is above 0."""
        player = node[PLAYER]
        if not self.stored_boards:
            return self._stored(self.regrets if step.mode == LEARN else self.average, player, board, row)
        hands, slots = self.hands[player], self.stored_slots[player] + board * self.hands[player]
        for action in range(node[ACTIONS]):
            stored = self._stored(self.average, player, self.stored_boards[board], row + action)
            for hand in range(hands):
                self.strategy[action * hands + hand] = stored[slots[hand]]
        return self.strategy

    @cython.cfunc
    @cython.nogil
    def _is_averaged(self, step: Pass, node: cython.p_int) -> cython.bint:
        """Once a round, in an opponent's pass. They take turns, since each passes over lines that a third avoids."""
        player = node[PLAYER]
        other = (player + 1 + step.round_number % (self.players - 1)) % self.players
        while other == player or not node[STAKES] >> other & 1:
            other = (other + 1) % self.players
        return step.mode == LEARN and other == step.hero

    @cython.cfunc
    @cython.nogil
    def _spread(self, step: Pass, board: cython.int, node: cython.p_int, visit: cython.p_int) -> cython.void:
        player, actions = node[PLAYER], node[ACTIONS]
        hands, reach = self.hands[player], self._row(player, visit[ROWS + player])
        preferences, scale = self._preferences(step, board, node, visit[STORED_ROW]), self.spare
        _inverse_sums(scale, preferences, actions, hands)
        is_averaged = self._is_averaged(step, node)
        if self.is_first and step.mode == LEARN:
            preferences = self._first_strategy(player, visit[STORED_ROW], actions, preferences, scale)
            # A trace is averaged for every hand, so that one that never gets here has a play too.
            if is_averaged:
                trace = step.average_weight * cython.cast(cython.float, 1e-4) / hands
                _add_one(self._stored(self.average, player, 0, visit[STORED_ROW]), trace, preferences, actions * hands)
            scale = reach
        else:
            _scale_by(scale, reach, hands)
        for action in range(actions):
            after = self._row(player, visit[ACTION_ROW] + action)
            self.totals[player][visit[ACTION_ROW] + action] = _branch(after, preferences + action * hands, scale, hands)
        if is_averaged:
            average = self._stored(self.average, player, board, visit[STORED_ROW])
            _add_one(average, step.average_weight, self._row(player, visit[ACTION_ROW]), actions * hands)

    @cython.cfunc
    @cython.nogil
    def _first_strategy(
        self,
        player: cython.int,
        row: cython.int,
        actions: cython.int,
        regrets: cython.p_float,
        scale: cython.p_float,
    ) -> cython.p_float:
        """The first street's frequencies, raised to the floors. The average is made of these, so it keeps to them."""
        hands = self.hands[player]
        floors = self.floors[player] + cython.cast(cython.Py_ssize_t, row) * hands
        if self.floors[player]:
            free = self.spare + self.most_hands
            memcpy(free, self.ones, hands * cython.sizeof(cython.float))
            for action in range(actions):
                _add_one(free, -ONE, floors + action * hands, hands)
            _scale_by(scale, free, hands)
        for action in range(actions):
            _branch(self.strategy + action * hands, regrets + action * hands, scale, hands)
        if self.floors[player]:
            _add_one(self.strategy, ONE, floors, actions * hands)
        return self.strategy

    # Endings. An opponent's row of reach gives the hero's hands a few rows of factors: the weight that misses the hand,
    # and for each comparison the weight that it beats (with ties as half) and perhaps the weight that it ties.

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def _factor(self, hero: cython.int, player: cython.int, row: cython.Py_ssize_t) -> cython.p_float:
        return self.factors[player] + row * self.factor_count * self.hands[hero]

    @cython.cfunc
    @cython.nogil
    def _settle(self, step: Pass, board: cython.int) -> cython.void:
        hero = step.hero
        for player in range(self.players):
            if player == hero or self.deal_counts:
                continue
            if self.bucket_lanes:
                for row in range(self.used[player]):
                    if self.needs[player][row]:
                        self._compare_buckets(hero, player, row)
                continue
            # Rows that need the same go together, so that a whole sweep can skip the rest.
            count: cython.int = 0
            for kind in range(3):
                need = (NEEDS_SHOWDOWN if kind < 2 else 0) | (NEEDS_WEIGHT if kind > 0 else 0)
                for row in range(self.used[player]):
                    self.queue[count] = row
                    count += self.needs[player][row] == need
            for first in range(0, count, 16):
                self._sweep(hero, player, board, self.queue + first, min(LANES, count - first))
        for place in range(self.visit_count):
            visit = self.visits + place * VISIT
            node = self._node(visit[0])
            if node[PLAYER] == ENDING:
                terms = self.first_terms + node[NUMBER] * self.players + hero
                values = self._row(hero, visit[ROWS + hero])
                for term in range(terms[0], terms[1]):
                    self._add_term(hero, board, visit, self.term_rivals[term], self.term_amounts[term], values)

    @cython.cfunc
    @cython.nogil
    def _sweep(
        self, hero: cython.int, player: cython.int, board: cython.Py_ssize_t, rows: cython.p_int, count: cython.int
    ) -> cython.void:
        """The factors of up to LANES rows of holdings.

        The weight that shares no card with a hand is all of it, less what holds each of the hand's cards, plus what
        holds each two of them, and so on. So a sum is kept for every set of cards. The opponent's hands are added
        weakest first, and each of the hero's reads the sums as its rank comes up.
        """
        hands, others = self.hands[hero], self.hands[player]
        own_side, other_side = hero * self.players + player, player * self.players + hero
        own_firsts, own_sets = self.first_sets[own_side], self.sets[own_side]
        other_firsts, other_sets = self.first_sets[other_side], self.sets[other_side]
        signs = self.set_signs[own_side] + board * self.has_signs_by_board * self.set_counts[own_side]
        sums, reach, apart = self.sums, self.lanes, self.most_hands * HALF_LANES
        beaten, tied = reach + 2 * apart, reach + 4 * apart
        sources = cython.declare(row_address[16])
        needs: cython.int = 0
        for lane in range(LANES):
            sources[lane] = self._row(player, rows[lane]) if lane < count else self.zeros
            needs |= self.needs[player][rows[lane]] if lane < count else 0
        _to_lanes(reach, sources, others)
        _to_lanes(reach + apart, sources + HALF_LANES, others)

        order: cython.p_ushort = cython.NULL
        added: cython.int = 0
        if not needs & NEEDS_SHOWDOWN:
            _clear(sums, self.set_counts[own_side] * LANES)
        for comparison in range(self.comparisons if needs & NEEDS_SHOWDOWN else 0):
            at = board * self.comparisons + comparison
            ranks, own_order = self.own_ranks[hero] + at * hands, self.own_orders[hero] + at * hands
            other_ranks, order = self.other_ranks[player] + at * others, self.other_orders[player] + at * others
            _clear(sums, self.set_counts[own_side] * LANES)
            added = 0
            while added < others and other_ranks[order[added]] == NEVER_WINS:
                added += 1
            first: cython.int = 0
            while first < hands:
                rank, end = ranks[own_order[first]], first + 1
                while end < hands and ranks[own_order[end]] == rank:
                    end += 1
                while added < others and other_ranks[order[added]] < rank:
                    _add_hand(sums, signs, other_firsts, other_sets, order[added], reach, apart)
                    added += 1
                for place in range(first, end):
                    if rank == NEVER_WINS:
                        _clear_hand(beaten, apart, own_order[place])
                    else:
                        _read_hand(beaten, apart, sums, own_firsts, own_sets, own_order[place])
                below = added
                while added < others and other_ranks[order[added]] == rank:
                    _add_hand(sums, signs, other_firsts, other_sets, order[added], reach, apart)
                    added += 1
                for place in range(first, end):
                    if added > below:
                        _read_ties(beaten, tied, apart, sums, own_firsts, own_sets, own_order[place], self.keeps_ties)
                    elif self.keeps_ties:
                        _clear_hand(tied, apart, own_order[place])
                first = end
            self._from_lanes(hero, player, rows, count, NEEDS_SHOWDOWN, 1 + comparison, beaten)
            if self.keeps_ties:
                self._from_lanes(hero, player, rows, count, NEEDS_SHOWDOWN, 1 + self.comparisons + comparison, tied)
        if needs & NEEDS_WEIGHT:
            for place in range(added, others):
                _add_hand(sums, signs, other_firsts, other_sets, order[place] if order else place, reach, apart)
            for hand in range(hands):
                _read_hand(beaten, apart, sums, own_firsts, own_sets, hand)
            self._from_lanes(hero, player, rows, count, NEEDS_WEIGHT, 0, beaten)

    @cython.cfunc
    @cython.nogil
    def _from_lanes(
        self,
        hero: cython.int,
        player: cython.int,
        rows: cython.p_int,
        count: cython.int,
        need: cython.int,
        factor: cython.int,
        lanes: cython.p_float,
    ) -> cython.void:
        to = cython.declare(row_address[8])
        hands = self.hands[hero]
        for first in range(0, count, 8):
            is_needed: cython.bint = False
            for lane in range(HALF_LANES):
                to[lane] = self.spare  # Nobody reads that.
                if first + lane < count and self.needs[player][rows[first + lane]] & need:
                    to[lane], is_needed = self._factor(hero, player, rows[first + lane]) + factor * hands, True
            if is_needed:
                _to_rows(to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], lanes + first * self.most_hands, hands)

    @cython.cfunc
    @cython.nogil
    def _compare_buckets(self, hero: cython.int, player: cython.int, row: cython.int) -> cython.void:
        """Buckets hold no cards, so a running sum does it."""
        hands, reach, factors = self.hands[hero], self._row(player, row), self._factor(hero, player, row)
        buckets = hands // WIDE
        if self.needs[player][row] & NEEDS_WEIGHT:
            _bucket_weights(factors, reach, buckets, self.bucket_lanes == 1)
        for comparison in range(self.comparisons if self.needs[player][row] >= NEEDS_SHOWDOWN else 0):
            places = self.bucket_places + 3 * buckets * comparison
            tied = factors + (1 + self.comparisons + comparison) * hands if self.keeps_ties else self.spare
            _running_sums(self.sums, reach, places, buckets)
            _bucket_showdown(factors + (1 + comparison) * hands, tied, self.sums, places + buckets, buckets)

    @cython.cfunc
    @cython.nogil
    def _weight(self, step: Pass, board: cython.int, visit: cython.p_int) -> cython.p_float:
        """For each of the hero's hands, the opponents' weight here."""
        if self.players == 2 and not self.deal_counts:
            return self._factor(step.hero, 1 - step.hero, visit[ROWS + 1 - step.hero])
        weight = self.spare + 5 * self.most_hands
        _clear(weight, self.hands[step.hero])
        self._add_term(step.hero, board, visit, 0, ONE, weight)
        return weight

    @cython.cfunc
    @cython.nogil
    def _add_term(
        self,
        hero: cython.int,
        board: cython.int,
        visit: cython.p_int,
        rivals: cython.int,
        amount: cython.float,
        values: cython.p_float,
    ) -> cython.void:
        """Adds the amount, times the hero's share of a pot against the rivals, times the other opponents' weight.

        Each opponent misses the hero's cards, but two opponents may share one, so this is a product over them.
        """
        if self.deal_counts:
            self._add_term_by_deals(hero, board, visit, rivals, amount, values)
            return
        parts, contest = cython.declare(row_address[6]), cython.declare(row_address[6])
        count: cython.int = 0
        contesting: cython.int = 0
        hands = self.hands[hero]
        for player in range(self.players):
            if rivals >> player & 1:
                contest[contesting] = self._factor(hero, player, visit[ROWS + player])
                contesting += 1
            elif player != hero:
                parts[count] = self._factor(hero, player, visit[ROWS + player])
                count += 1
        if not contesting:
            _add_product(values, amount, parts, count, self.ones, hands)
        elif rivals & SPLIT:
            parts[count] = self._split_chance(contest, contesting, hands)
            _add_product(values, amount, parts, count + 1, self.ones, hands)
        else:
            for comparison in range(self.comparisons):
                parts[count] = self._share(contest, contesting, comparison, hands)
                _add_product(values, amount * self.shares[comparison], parts, count + 1, self.ones, hands)

    @cython.cfunc
    @cython.nogil
    def _share(
        self, contest: cython.pointer[cython.p_float], count: cython.int, comparison: cython.int, hands: cython.int
    ) -> cython.p_float:
        """A tie among k players pays 1/k, which is the integral of t to the power k - 1 from 0 to 1.

        So the share is the integral of the product of (beaten + t * tied) over the rivals.
        """
        to_beaten, to_tied = (1 + comparison) * hands, (1 + self.comparisons + comparison) * hands
        if count == 1:
            return contest[0] + to_beaten
        beaten, tied = cython.declare(row_address[5]), cython.declare(row_address[5])
        for place in range(5):
            beaten[place] = contest[place] + to_beaten if place < count else self.ones
            tied[place] = contest[place] + to_tied if place < count else self.zeros
        if count == 2:
            _share_of_three(self.spare, beaten[0], tied[0], beaten[1], tied[1], hands)
        else:
            _share_of_many(self.spare, beaten, tied, hands)
        return self.spare

    @cython.cfunc
    @cython.nogil
    def _split_chance(
        self, contest: cython.pointer[cython.p_float], count: cython.int, hands: cython.int
    ) -> cython.p_float:
        """The mean of 4 s (1 - s) for the hero's share s, times the weight. Comparisons count as independent."""
        weight, mean, variance = self.spare + hands, self.spare + 2 * hands, self.spare + 3 * hands
        _clear(weight, 3 * hands)
        _add_product(weight, ONE, contest, count, self.ones, hands)
        for comparison in range(self.comparisons):
            share, won = self.shares[comparison], self._share(contest, count, comparison, hands)
            for hand in range(hands):
                unbeaten: cython.float = 1
                alone: cython.float = 1
                for place in range(count):
                    beaten = contest[place][(1 + comparison) * hands + hand]
                    tied = contest[place][(1 + self.comparisons + comparison) * hands + hand]
                    unbeaten *= beaten + HALF * tied
                    alone *= beaten - HALF * tied
                scale = ONE / max(weight[hand], TINY)
                chance = min(ONE, max(ZERO, won[hand] * scale))
                mean[hand] += share * chance
                variance[hand] += share * share * (chance - chance * chance - HALF * HALF * (unbeaten - alone) * scale)
        for hand in range(hands):
            mean[hand] = (
                4 * weight[hand] * min(HALF * HALF, max(ZERO, mean[hand] * (ONE - mean[hand]) - variance[hand]))
            )
        return mean

    @cython.cfunc
    @cython.nogil
    def _add_term_by_deals(
        self,
        hero: cython.int,
        board: cython.Py_ssize_t,
        visit: cython.p_int,
        rivals: cython.int,
        amount: cython.float,
        values: cython.p_float,
    ) -> cython.void:
        """The same with every blocker counted, by going through the opponents' deals. For small ranges."""
        hands, share = self.hands[hero], self.spare
        reach = cython.declare(row_address[6])
        for player in range(self.players):
            reach[player] = self.ones if player == hero else self._row(player, visit[ROWS + player])
        for number in range(self.deal_counts[hero]):
            deal = self.deals[hero] + cython.cast(cython.Py_ssize_t, number) * self.players
            chance: cython.float = self.deal_weights[hero][number] if self.deal_weights[hero] else ONE
            for player in range(self.players):
                chance *= reach[player][deal[player]]
            if chance <= TINY:
                continue
            apart = self.deals_apart[hero] + cython.cast(cython.Py_ssize_t, number) * hands
            if not rivals:
                _add_where(values, amount * chance, self.ones, apart, hands)
                continue
            for comparison in range(self.comparisons):
                at = board * self.comparisons + comparison
                best: cython.short = NEVER_WINS
                sharing: cython.int = 1
                for player in range(self.players):
                    if rivals >> player & 1:
                        rank = self.other_ranks[player][at * self.hands[player] + deal[player]]
                        sharing = 2 if rank > best else sharing + (rank == best)
                        best = max(best, rank)
                won, before = self.shares[comparison], share if comparison else self.zeros
                _add_share(share, before, self.own_ranks[hero] + at * hands, best, won, won / sharing, hands)
            if rivals & SPLIT:
                for hand in range(hands):
                    share[hand] *= 4 * (ONE - share[hand])
            _add_where(values, amount * chance, share, apart, hands)

    # Up the tree

    @cython.cfunc
    @cython.nogil
    def _close_leaves(
        self, step: Pass, board: cython.int, values: cython.p_float, per_weight: cython.bint
    ) -> cython.void:
        hands = self.hands[step.hero]
        for place in range(self.leaf_count):
            leaf, found = self.leaves + place * VISIT, values + cython.cast(cython.Py_ssize_t, place) * hands
            weight = self._weight(step, board, leaf) if per_weight else self.ones
            _add_two(self._row(step.hero, leaf[ROWS + step.hero]), ONE, found, weight, hands)

    @cython.cfunc
    @cython.nogil
    def _gather(self, step: Pass, board: cython.int) -> cython.void:
        hero = step.hero
        hands, value = self.hands[hero], self.spare + 4 * self.most_hands
        for place in range(self.visit_count - 1, -1, -1):
            visit = self.visits + place * VISIT
            node = self._node(visit[0])
            if node[PLAYER] != hero:
                continue
            actions, after, weight = node[ACTIONS], self._row(hero, visit[ACTION_ROW]), self._weight(step, board, visit)
            if self.node_weights:
                kept = self.node_weights + cython.cast(cython.Py_ssize_t, visit[ACTION_ROW]) * hands
                memcpy(kept, weight, hands * cython.sizeof(cython.float))
            for action in range(actions):
                if self.costs[node[NUMBER] + action]:
                    _add_one(after + action * hands, -self.costs[node[NUMBER] + action], weight, hands)
            if step.mode == BEST_RESPONSE:
                _best(value, after, actions, hands)
            else:
                preferences = self._preferences(step, board, node, visit[STORED_ROW])
                _mean(value, self.spare, preferences, after, actions, hands)
                if step.mode == LEARN:
                    for action in range(actions):
                        regrets = preferences + action * hands
                        _regret(regrets, after + action * hands, value, step.gains_kept, step.losses_kept, hands)
            total = self._row(hero, visit[ROWS + hero])
            _add_one(total, ONE, value, hands)
            if self.floors[hero] and (step.mode == LEARN or step.mode == BEST_RESPONSE):
                floors = self.floors[hero] + cython.cast(cython.Py_ssize_t, visit[STORED_ROW]) * hands
                for action in range(actions):
                    _add_two(total, ONE, floors + action * hands, after + action * hands, hands)
                    _add_two(total, -ONE, floors + action * hands, value, hands)


def _aligned(count: int) -> NDArray[np.float32]:
    """Zeros that start on a cache line, so that no set of lanes lies across two."""
    spare = np.zeros(count + LANES, np.float32)
    start = -cython.cast(cython.Py_ssize_t, float32s(spare)) >> 2 & LANES - 1
    return spare[start : start + count]


# Rows. Each of these is a plain loop that the compiler turns into vector instructions.


@cython.cfunc
@cython.nogil
@cython.inline
def _clear(row: cython.p_float, count: cython.Py_ssize_t) -> cython.void:
    memset(row, 0, count * cython.sizeof(cython.float))


@cython.cfunc
@cython.nogil
def _multiply(
    out: cython.restrict[cython.p_float], one: cython.p_float, other: cython.p_float, count: cython.int
) -> cython.void:
    for hand in range(count):
        out[hand] = one[hand] * other[hand]


@cython.cfunc
@cython.nogil
def _scale_by(out: cython.restrict[cython.p_float], row: cython.p_float, count: cython.int) -> cython.void:
    for hand in range(count):
        out[hand] *= row[hand]


@cython.cfunc
@cython.nogil
def _divide(
    out: cython.restrict[cython.p_float], row: cython.p_float, least: cython.float, count: cython.int
) -> cython.void:
    for hand in range(count):
        out[hand] /= max(row[hand], least)


@cython.cfunc
@cython.nogil
def _add_one(
    out: cython.restrict[cython.p_float], scale: cython.float, row: cython.p_float, count: cython.int
) -> cython.void:
    for hand in range(count):
        out[hand] += scale * row[hand]


@cython.cfunc
@cython.nogil
def _add_two(
    out: cython.restrict[cython.p_float],
    scale: cython.float,
    one: cython.p_float,
    other: cython.p_float,
    count: cython.int,
) -> cython.void:
    for hand in range(count):
        out[hand] += scale * one[hand] * other[hand]


@cython.cfunc
@cython.nogil
def _add_product(
    out: cython.restrict[cython.p_float],
    scale: cython.float,
    rows: cython.pointer[cython.p_float],
    row_count: cython.int,
    ones: cython.p_float,
    count: cython.int,
) -> cython.void:
    if row_count == 1:
        _add_one(out, scale, rows[0], count)
    elif row_count == 2:
        _add_two(out, scale, rows[0], rows[1], count)
    else:
        first, second, third = rows[0], rows[1], rows[2]
        fourth, fifth = rows[3] if row_count > 3 else ones, rows[4] if row_count > 4 else ones
        for hand in range(count):
            out[hand] += scale * first[hand] * second[hand] * third[hand] * fourth[hand] * fifth[hand]


@cython.cfunc
@cython.nogil
def _add_where(
    out: cython.restrict[cython.p_float],
    scale: cython.float,
    row: cython.p_float,
    flags: cython.p_uchar,
    count: cython.int,
) -> cython.void:
    for first in range(0, count, 16):
        for hand in range(16):
            out[first + hand] += scale * row[first + hand] * flags[first + hand]


@cython.cfunc
@cython.nogil
def _add_share(
    out: cython.p_float,
    before: cython.p_float,
    ranks: cython.restrict[cython.p_short],
    best: cython.short,
    won: cython.float,
    shared: cython.float,
    count: cython.int,
) -> cython.void:
    block = cython.declare(float32[16])
    for first in range(0, count, 16):
        for hand in range(16):
            rank = ranks[first + hand]
            block[hand] = before[first + hand] + (won if rank > best else shared if rank == best else ZERO)
        memcpy(out + first, block, LANES * cython.sizeof(cython.float))


@cython.cfunc
@cython.nogil
def _add_row_times_matrix(
    out: cython.restrict[cython.p_float],
    row: cython.p_float,
    matrix: cython.p_float,
    length: cython.int,
    columns: cython.int,
) -> cython.void:
    """The columns are a multiple of 32."""
    block = cython.declare(float32[32])
    for first in range(0, columns, 32):
        for column in range(32):
            block[column] = out[first + column]
        line = matrix + first
        for place in range(length):
            for column in range(32):
                block[column] += row[place] * line[column]
            line += columns
        for column in range(32):
            out[first + column] = block[column]


@cython.cfunc
@cython.nogil
@cython.inline
def _counted(reach: cython.float) -> cython.int:
    """Reach is summed in whole numbers, which can be added in any order. It is rounded up, so that none is lost."""
    return cython.cast(cython.int, reach * COUNTED) + (reach > ZERO)


@cython.cfunc
@cython.nogil
def _total(row: cython.p_float, count: cython.int) -> cython.float:
    total: cython.int = 0
    for hand in range(count):
        total += _counted(row[hand])
    return total / COUNTED


@cython.cfunc
@cython.nogil
def _branch(
    out: cython.restrict[cython.p_float], preferences: cython.p_float, scale: cython.p_float, count: cython.int
) -> cython.float:
    total: cython.int = 0
    for hand in range(count):
        reach = max(preferences[hand], TINY) * scale[hand]
        reach = reach if reach > GONE else ZERO
        out[hand] = reach
        total += _counted(reach)
    return total / COUNTED


@cython.cfunc
@cython.nogil
def _inverse_sums(
    out: cython.restrict[cython.p_float], preferences: cython.p_float, actions: cython.int, count: cython.int
) -> cython.void:
    block = cython.declare(float32[16])
    for first in range(0, count, 16):
        for hand in range(16):
            block[hand] = 0
        for action in range(actions):
            row = preferences + action * count + first
            for hand in range(16):
                block[hand] += max(row[hand], TINY)
        for hand in range(16):
            out[first + hand] = ONE / block[hand]


@cython.cfunc
@cython.nogil
def _mean(
    out: cython.restrict[cython.p_float],
    scale: cython.restrict[cython.p_float],
    preferences: cython.p_float,
    values: cython.p_float,
    actions: cython.int,
    count: cython.int,
) -> cython.void:
    _inverse_sums(scale, preferences, actions, count)
    for hand in range(count):
        out[hand] = max(preferences[hand], TINY) * scale[hand] * values[hand]
    for action in range(1, actions):
        liked, worth = preferences + action * count, values + action * count
        for hand in range(count):
            out[hand] += max(liked[hand], TINY) * scale[hand] * worth[hand]


@cython.cfunc
@cython.nogil
def _best(
    out: cython.restrict[cython.p_float], values: cython.p_float, actions: cython.int, count: cython.int
) -> cython.void:
    memcpy(out, values, count * cython.sizeof(cython.float))
    for action in range(1, actions):
        worth = values + action * count
        for hand in range(count):
            out[hand] = max(out[hand], worth[hand])


@cython.cfunc
@cython.nogil
def _regret(
    regrets: cython.restrict[cython.p_float],
    after: cython.p_float,
    value: cython.p_float,
    gains_kept: cython.float,
    losses_kept: cython.float,
    count: cython.int,
) -> cython.void:
    for hand in range(count):
        regret = regrets[hand]
        kept = gains_kept if regret > ZERO else losses_kept if regret < -TINY else ZERO
        regrets[hand] = regret * kept + (after[hand] - value[hand])


@cython.cfunc
@cython.nogil
def _share_of_three(
    out: cython.restrict[cython.p_float],
    beaten: cython.p_float,
    tied: cython.p_float,
    also_beaten: cython.p_float,
    also_tied: cython.p_float,
    count: cython.int,
) -> cython.void:
    twelfth: cython.float = 1.0 / 12
    for hand in range(count):
        out[hand] = beaten[hand] * also_beaten[hand] + twelfth * tied[hand] * also_tied[hand]


@cython.cfunc
@cython.nogil
def _share_of_many(
    out: cython.restrict[cython.p_float],
    beaten: cython.pointer[cython.p_float],
    tied: cython.pointer[cython.p_float],
    count: cython.int,
) -> cython.void:
    """By Gauss's rule with three points, which is exact for five rivals."""
    away: cython.float = 0.3872983346
    inner: cython.float = 4.0 / 9
    outer: cython.float = 5.0 / 18
    for hand in range(count):
        low: cython.float = 1
        middle: cython.float = 1
        high: cython.float = 1
        for rival in range(5):
            low *= beaten[rival][hand] - away * tied[rival][hand]
            middle *= beaten[rival][hand]
            high *= beaten[rival][hand] + away * tied[rival][hand]
        out[hand] = inner * middle + outer * (low + high)


# Lanes: the numbers of LANES rows for one hand, side by side. They lie in two halves that are `apart`, because the
# compiler turns eight rows into lanes with a few shuffles, and sixteen only one number at a time.


@cython.cfunc
@cython.nogil
def _to_lanes(
    lanes: cython.restrict[cython.p_float], rows: cython.pointer[cython.p_float], count: cython.Py_ssize_t
) -> cython.void:
    for hand in range(count):
        for lane in range(8):
            lanes[hand * HALF_LANES + lane] = rows[lane][hand]


@cython.cfunc
@cython.nogil
def _to_rows(
    first: cython.restrict[cython.p_float],
    second: cython.restrict[cython.p_float],
    third: cython.restrict[cython.p_float],
    fourth: cython.restrict[cython.p_float],
    fifth: cython.restrict[cython.p_float],
    sixth: cython.restrict[cython.p_float],
    seventh: cython.restrict[cython.p_float],
    eighth: cython.restrict[cython.p_float],
    lanes: cython.p_float,
    count: cython.Py_ssize_t,
) -> cython.void:
    for hand in range(count):
        own = lanes + hand * HALF_LANES
        first[hand], second[hand], third[hand], fourth[hand] = own[0], own[1], own[2], own[3]
        fifth[hand], sixth[hand], seventh[hand], eighth[hand] = own[4], own[5], own[6], own[7]


@cython.cfunc
@cython.nogil
@cython.inline
def _add_hand(
    sums: cython.restrict[cython.p_float],
    signs: cython.p_float,
    firsts: cython.p_int,
    sets: cython.p_int,
    hand: cython.Py_ssize_t,
    reach: cython.p_float,
    apart: cython.int,
) -> cython.void:
    own = cython.declare(float32[16])
    memcpy(own, reach + hand * HALF_LANES, HALF_LANES * cython.sizeof(cython.float))
    memcpy(own + HALF_LANES, reach + apart + hand * HALF_LANES, HALF_LANES * cython.sizeof(cython.float))
    for place in range(firsts[hand], firsts[hand + 1]):
        number: cython.Py_ssize_t = sets[place]
        sign, total = signs[number], sums + number * LANES
        for lane in range(16):
            total[lane] += sign * own[lane]


@cython.cfunc
@cython.nogil
@cython.inline
def _sum_of_sets(
    low: cython.restrict[cython.p_float],
    high: cython.restrict[cython.p_float],
    sums: cython.p_float,
    firsts: cython.p_int,
    sets: cython.p_int,
    hand: cython.int,
) -> cython.void:
    block = cython.declare(float32[16])
    for lane in range(16):
        block[lane] = sums[lane]  # Every hand's first set is the empty one.
    for place in range(firsts[hand] + 1, firsts[hand + 1]):
        total = sums + cython.cast(cython.Py_ssize_t, sets[place]) * LANES
        for lane in range(16):
            block[lane] += total[lane]
    for lane in range(8):
        low[lane], high[lane] = block[lane], block[HALF_LANES + lane]


@cython.cfunc
@cython.nogil
@cython.inline
def _clear_hand(lanes: cython.p_float, apart: cython.int, hand: cython.int) -> cython.void:
    _clear(lanes + hand * HALF_LANES, HALF_LANES)
    _clear(lanes + apart + hand * HALF_LANES, HALF_LANES)


@cython.cfunc
@cython.nogil
@cython.inline
def _read_hand(
    lanes: cython.p_float,
    apart: cython.int,
    sums: cython.p_float,
    firsts: cython.p_int,
    sets: cython.p_int,
    hand: cython.int,
) -> cython.void:
    _sum_of_sets(lanes + hand * HALF_LANES, lanes + apart + hand * HALF_LANES, sums, firsts, sets, hand)


@cython.cfunc
@cython.nogil
@cython.inline
def _read_ties(
    beaten: cython.restrict[cython.p_float],
    tied: cython.restrict[cython.p_float],
    apart: cython.int,
    sums: cython.p_float,
    firsts: cython.p_int,
    sets: cython.p_int,
    hand: cython.int,
    keeps_ties: cython.bint,
) -> cython.void:
    """Once the hands of the same rank have been added."""
    block = cython.declare(float32[16])
    _sum_of_sets(block, block + HALF_LANES, sums, firsts, sets, hand)
    for half in range(2):
        start = half * apart + hand * HALF_LANES
        own, below, ties = block + half * HALF_LANES, beaten + start, tied + start
        for lane in range(8):
            own[lane] -= below[lane]
            below[lane] += HALF * own[lane]
        if keeps_ties:
            memcpy(ties, own, HALF_LANES * cython.sizeof(cython.float))


# Buckets, with WIDE boards side by side.


@cython.cfunc
@cython.nogil
def _bucket_weights(
    out: cython.restrict[cython.p_float], reach: cython.p_float, buckets: cython.int, is_one_board: cython.bint
) -> cython.void:
    block = cython.declare(float32[8])
    for lane in range(8):
        block[lane] = 0
    for bucket in range(buckets):
        for lane in range(8):
            block[lane] += reach[bucket * WIDE + lane]
    if is_one_board:
        total: cython.float = 0
        for lane in range(8):
            total += block[lane]
        for lane in range(8):
            block[lane] = total
    for bucket in range(buckets):
        memcpy(out + bucket * WIDE, block, WIDE * cython.sizeof(cython.float))


@cython.cfunc
@cython.nogil
def _running_sums(
    sums: cython.restrict[cython.p_float], reach: cython.p_float, order: cython.p_int, buckets: cython.int
) -> cython.void:
    block = cython.declare(float32[8])
    for lane in range(8):
        block[lane] = 0
    for place in range(buckets):
        own, out = reach + order[place] * WIDE, sums + (place + 1) * WIDE
        for lane in range(8):
            block[lane] += own[lane]
            out[lane] = block[lane]


@cython.cfunc
@cython.nogil
def _bucket_showdown(
    beaten: cython.restrict[cython.p_float],
    tied: cython.restrict[cython.p_float],
    sums: cython.p_float,
    places: cython.p_int,
    buckets: cython.int,
) -> cython.void:
    for bucket in range(buckets):
        below, up_to = sums + places[bucket] * WIDE, sums + places[buckets + bucket] * WIDE
        for lane in range(8):
            beaten[bucket * WIDE + lane] = HALF * (below[lane] + up_to[lane])
            tied[bucket * WIDE + lane] = up_to[lane] - below[lane]
