"""The first betting round, learnt by self-play from the decision at hand to the round's end.

A range is a weight for each of a few edges (see opening_tree.py), and each action weights it by how likely those edges
were to take that action.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, Floats
from rundown_bots.odds.three_boards.flops import GAME
from rundown_bots.odds.three_boards.starting import edges_of
from rundown_bots.play.three_boards.opening_tree import OpeningTree, usual_raises
from rundown_bots.strategy.history import Move, Point
from rundown_engine.betting import Turn
from rundown_engine.betting_state import BettingState
from rundown_engine.events import Verb
from rundown_engine.view import Answer

_STEPS = 40
_TEMPERATURE = 0.01
"""The share of the pot for which an option is taken e times as often."""
_SLIPS = 0.06
"""The part of a player's actions that says nothing about their cards."""
_ROUNDS = 30

_Past = tuple[tuple[BettingState, Turn, Answer], ...]
"""The round's checks, calls and raises so far."""


class Opening(NamedTuple):
    """One decision. The arrays are by answer and step."""

    answers: list[Answer]
    values: Floats
    frequencies: Floats
    staying: dict[Answer, dict[int, Floats]]
    """By raise and opponent, the weight of each step that does not fold to it, where those before have folded."""


@cache
def edge_steps() -> Floats:
    """Each stands for an equal share of all hands."""
    holes = np.random.default_rng(0).random((6000, DECK_SIZE)).argsort()[:, : GAME.hole_size]
    return np.quantile(edges_of(holes), (np.arange(_STEPS) + 0.5) / _STEPS)


def mean_edge(weights: Floats) -> float:
    return float(weights @ edge_steps() / weights.sum())


def ranges_after(moves: Sequence[Move]) -> Floats:
    """By seat and step. Each range adds up to 1."""
    return _ranges_after(_past_of(moves))


def opening(moves: Sequence[Move], point: Point, offered: Sequence[int] = ()) -> Opening:
    """The amounts `offered` are among the options, beside the usual raise."""
    raises = tuple(sorted({*usual_raises(point.state, point.menu.turn), *offered}))
    return _opening(_past_of(moves), point.state, point.menu.turn, raises)


def _past_of(moves: Sequence[Move]) -> _Past:
    return tuple(
        (point.state, point.menu.turn, event.to if event.verb in (Verb.BET, Verb.RAISE) else "call")
        for point, _, event in moves
        if not point.state.street and event.verb is not Verb.FOLD
    )


def _ranges_after(past: _Past) -> Floats:
    ranges = np.full((GAME.max_players, _STEPS), 1 / _STEPS)
    for place, (state, turn, answer) in enumerate(past):
        # Whoever raises by an unusual amount is taken for a player who always does.
        found = _opening(
            past[:place], state, turn, tuple([answer] if isinstance(answer, int) else usual_raises(state, turn))
        )
        ranges[turn.seat] = _narrowed(ranges[turn.seat], found.frequencies[found.answers.index(answer)])[0]
    return ranges


def _narrowed(ranges: Floats, taken: Floats) -> tuple[Floats, Floats]:
    """The ranges after actions that each step takes so often, and how often each whole range does."""
    chances = (ranges * taken).sum(axis=-1, keepdims=True) + 1e-9
    return ranges * (_SLIPS + (1 - _SLIPS) * (taken + 1e-9) / chances), chances


@lru_cache(maxsize=32)
def _opening(past: _Past, state: BettingState, turn: Turn, raises: tuple[int, ...]) -> Opening:
    tree, ranges = OpeningTree(state, turn, raises), _ranges_after(past)[: len(state.put_in)]
    frequencies, values = _learnt(tree, ranges)
    options = tree.children[0]
    staying: dict[Answer, dict[int, Floats]] = {}
    for to in raises:
        node = options[to]
        staying[to] = {seat: ranges[seat] for seat, live in enumerate(state.round.live) if live and seat != turn.seat}
        while reply := tree.states[node].turn:
            node = tree.children[node]["fold"]
            staying[to][reply.seat] = ranges[reply.seat] * (1 - frequencies[node])
    nodes = list(options.values())
    return Opening(list(options), values[nodes, turn.seat], frequencies[nodes], staying)


def _learnt(tree: OpeningTree, start: Floats) -> tuple[Floats, Floats]:
    """How often each step takes the action that leads to each node, and by node, seat and step the value there.

    Fictitious play: in each round every decision moves a little towards its best reply to the play so far.
    """
    frequencies, chances = np.zeros((len(tree.states), _STEPS)), np.zeros((len(tree.states), 1))
    ranges, values = np.zeros((2, len(tree.states), *start.shape))
    ranges[0] = start
    for depth in tree.depths:
        frequencies[depth.children] = 1 / np.bincount(depth.owners)[depth.owners, None]
    for number in range(_ROUNDS):
        for nodes, children, _, owners, actors, _ in tree.depths:
            ranges[children], acting = ranges[nodes[owners]], (np.arange(len(owners)), actors)
            ranges[children][acting], chances[children] = _narrowed(ranges[children][acting], frequencies[children])
        values[tree.endings] = tree.values_of_endings(edge_steps(), ranges[tree.endings] @ edge_steps())
        for nodes, children, firsts, owners, actors, pots in reversed(tree.depths):
            acting = np.arange(len(owners)), actors
            own = values[children][acting]
            best = np.exp((own - np.maximum.reduceat(own, firsts)[owners]) / (_TEMPERATURE * pots))
            best /= np.add.reduceat(best, firsts)[owners]
            parts = values[children] * chances[children, None]
            parts[acting] = own * best
            values[nodes] = np.add.reduceat(parts, firsts)
            frequencies[children] += (best - frequencies[children]) * 2 / (number + 2)
    return frequencies, values
