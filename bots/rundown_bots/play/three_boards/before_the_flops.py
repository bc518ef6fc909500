"""The first betting round, in which a hand is one number: its edge (see odds/three_boards/starting.py).

An option is valued as if the round ended with it, once the others have called or folded. A range is a weight for each
of a few edges, and each action weights it by how likely those edges were to take that action.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, Floats
from rundown_bots.odds.three_boards.flops import GAME
from rundown_bots.odds.three_boards.starting import edges_of
from rundown_bots.strategy.history import Move
from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.betting import Turn
from rundown_engine.betting_state import BettingState
from rundown_engine.events import Verb
from rundown_engine.view import Answer

_STEPS = 60
# These three follow flop solves between equal ranges.
_LATER_POTS = 1.2
"""With chips behind, an edge also wins this many more pots' worth in the later betting."""
_LAST_TO_ACT, _DEEP = 0.02, 10
"""The share of the pot that position wins with so many pots behind."""
_TEMPERATURE = 0.01
"""The share of the pot for which an option is taken e times as often."""
_SLIPS = 0.06
"""The part of a player's actions that says nothing about their cards."""
_GUESSES = 5

Ranges = Mapping[int, Floats]
"""By seat, weights on `edge_steps` that add up to 1."""


class Opening(NamedTuple):
    """One decision. The arrays are by answer and step."""

    answers: list[Answer]
    values: Floats
    frequencies: Floats
    staying: dict[Answer, dict[int, Floats]]
    """By raise and opponent, the weight of each step that calls it."""


@cache
def edge_steps() -> Floats:
    """Each stands for an equal share of all hands."""
    holes = np.random.default_rng(0).random((6000, DECK_SIZE)).argsort()[:, : GAME.hole_size]
    return np.quantile(edges_of(holes), (np.arange(_STEPS) + 0.5) / _STEPS)


def ranges_after(moves: Sequence[Move], seats: int) -> dict[int, Floats]:
    ranges = {seat: np.full(_STEPS, 1 / _STEPS) for seat in range(seats)}
    for point, _, event in (move for move in moves if not move.point.state.street and move.event.verb is not Verb.FOLD):
        is_raise = event.verb in (Verb.BET, Verb.RAISE)
        found = opening(
            point.state, point.menu.turn, ranges, [event.to] if is_raise else usual_raises(point.state, point.menu.turn)
        )
        taken = found.frequencies[found.answers.index(event.to if is_raise else "call")]
        weights = ranges[event.seat] * (_SLIPS * taken.mean() + (1 - _SLIPS) * taken + 1e-6)
        ranges[event.seat] = weights / weights.sum()
    return ranges


def usual_raises(state: BettingState, turn: Turn) -> list[int]:
    """The pot, or as near as the limit and the stacks allow."""
    if turn.min_to is None or turn.max_to is None:
        return []
    pot = state.round.current_bet + state.round.pot + turn.call
    return [max(turn.min_to, min(turn.max_to, state.most_to(turn.seat), pot))]


def opening(state: BettingState, turn: Turn, ranges: Ranges, raises: Sequence[int]) -> Opening:
    """Who raises depends on who calls, and that on who raises, so a guess at the first is improved a few times."""
    seat, scale = turn.seat, _TEMPERATURE * (state.round.pot + turn.call)
    passive = [np.zeros(_STEPS)] * bool(turn.call) + [_if_all_call(state.after(turn, Call(seat)), seat, ranges, state)]
    raising = ranges[seat] * (edge_steps() > mean_edge(ranges[seat]))
    for guess in range(1, _GUESSES + 1):
        read = {**ranges, seat: raising + 1e-3 * ranges[seat]}
        ways = {
            to: list(_answers(state.after(turn._replace(min_to=to, max_to=to), Raise(seat, to)), seat, read))
            for to in raises
        }
        values = np.array(
            [
                *passive,
                *(sum(chance * _value(end, seat, left, state) for chance, end, left in each) for each in ways.values()),
            ]
        )
        frequencies = np.exp((values - values.max(axis=0)) / scale)
        frequencies /= frequencies.sum(axis=0)
        raising += (ranges[seat] * frequencies[len(passive) :].sum(axis=0) - raising) / (guess + 1)
    others = [other for other, live in enumerate(state.round.live) if live and other != seat]
    staying: dict[Answer, dict[int, Floats]] = {
        to: {
            other: sum((chance * end.round.live[other] * left[other] for chance, end, left in each), np.zeros(_STEPS))
            for other in others
        }
        for to, each in ways.items()
    }
    return Opening([*["fold"] * bool(turn.call), "call", *raises], values, frequencies, staying)


def _answers(state: BettingState, raiser: int, ranges: Ranges) -> Iterator[tuple[float, BettingState, Ranges]]:
    """Each way for the others to call or fold: its chance, where it ends, and the ranges that are left."""
    turn = state.turn
    if turn is None or state.round.live.count(True) < 2:
        yield 1, state, ranges
        return
    called = state.after(turn, Call(turn.seat))
    gains = _if_all_call(called, turn.seat, ranges, state) / (2 * _TEMPERATURE * called.round.pot)
    calling = ranges[turn.seat] * (0.5 + np.tanh(gains) / 2 + 1e-6)
    calls = min(1, float(calling.sum()))
    for chance, after, left in (
        (calls, called, {**ranges, turn.seat: calling / calling.sum()}),
        (1 - calls, state.after(turn, Fold(turn.seat)), ranges),
    ):
        yield from ((chance * rest, end, last) for rest, end, last in _answers(after, raiser, left))


def _if_all_call(state: BettingState, seat: int, ranges: Ranges, before: BettingState) -> Floats:
    while turn := state.turn:
        state = state.after(turn, Call(turn.seat))
    return _value(state, seat, ranges, before)


def _value(end: BettingState, seat: int, ranges: Ranges, before: BettingState) -> Floats:
    """By step, in chips from `before` on."""
    chips = np.full(_STEPS, float(before.put_in[seat] - end.put_in[seat]))
    for number, pot in enumerate(each for each in end.pots_after_rake() if seat in each.seats):
        rivals = [mean_edge(ranges[other]) for other in pot.seats if other != seat]
        chips += pot.amount / len(pot.seats)
        if rivals:
            behind = max(0, end.most_to(seat) - end.round.bets[seat]) if not number else 0
            chips += (edge_steps() - np.mean(rivals)) * (pot.amount + min(_LATER_POTS * pot.amount, behind))
            position = 1 if seat == max(pot.seats) else -1 / len(rivals)
            chips += position * _LAST_TO_ACT * min(pot.amount, behind / _DEEP)
    return chips


def mean_edge(weights: Floats) -> float:
    return float(weights @ edge_steps() / weights.sum())
