"""Fresh puzzles: a spot is solved for many hands, and one whose answer is clear and as hard as wanted is posed."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import log2
from typing import NamedTuple

from rundown_bots.coach.advice import advise
from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.grading import grade_of, pot_of
from rundown_bots.coach.verdicts import Advice, GradedOption, Source
from rundown_bots.play.effort import QUICK
from rundown_bots.play.resolving import Resolver
from rundown_bots.practice.drills import puzzle
from rundown_bots.practice.drills.fitting import with_cards
from rundown_bots.practice.drills.problem import Problem, seated
from rundown_bots.practice.drills.themes import Theme, played_up_to
from rundown_bots.strategy.history import history_of
from rundown_bots.strategy.pools import pool_for
from rundown_engine.actions import Split
from rundown_engine.cards import DECK, Cards
from rundown_engine.errors import RundownError
from rundown_engine.events import Street
from rundown_engine.games import Game
from rundown_engine.hand import Hand
from rundown_engine.progress import current_progress
from rundown_engine.view import view_of

CLEAR_FREQUENCY, CLEAR_MARGIN = 0.9, 0.08
"""The answer is played this often, and is worth this share of the pot more than any other action."""
EASIEST, HARDEST = 600, 2600
_RULE = "One play is clearly best. Your opponent plays the balanced strategy."
_HANDS_A_SPOT, _MOST_SPOTS = 64, 60
_NEAR_ENOUGH, _FARTHER_A_SPOT = 150, 30
"""In points of rating. Each spot tried allows more, so that the search ends."""
_NEIGHBOURS = 3
"""On each side of a hand, among the spot's hands in order of strength."""
_FOLD, _CALL, _RAISE = range(3)


class FreshPuzzle(NamedTuple):
    problem: Problem
    rating: int
    advice: Advice


class _Candidate(NamedTuple):
    hand: Hand
    hole: Cards
    answer: int
    rating: int


def difficulty(margin: float, agreement: float, street: Street) -> int:
    """An estimate. A narrow margin is hard, and so is a play that hands of about the same strength seldom make.

    >>> difficulty(0.7, 1, Street.RIVER), difficulty(0.0875, 0.25, Street.TURN)
    (650, 2250)
    """
    rating = 800 + 1400 * (1 - agreement) + 150 * log2(0.35 / margin) + (100 if street is Street.TURN else 0)
    return max(EASIEST, min(HARDEST, round(rating)))


def deal(
    game: Game, theme: Theme, rating: float, rng: random.Random, amount: Callable[[int], str] = str
) -> FreshPuzzle:
    """As near to this rating as a few spots allow. `amount` writes the chips in the answers."""
    waiting: list[_Candidate] = []
    # Left to chance, the answer would mostly be to fold.
    wanted = rng.choice((_FOLD, _CALL, _RAISE))

    def distance(candidate: _Candidate) -> float:
        return abs(candidate.rating - rating) + (0 if candidate.answer == wanted else 2 * _NEAR_ENOUGH)

    for tried in range(1, _MOST_SPOTS + 1):
        current_progress().checkpoint()
        if hand := played_up_to(theme, game, rng, QUICK.pool):
            waiting += _clear_hands(hand, rng)
        nearest = min(waiting, key=distance, default=None)
        if nearest and distance(nearest) <= _NEAR_ENOUGH + _FARTHER_A_SPOT * tried:
            waiting.remove(nearest)
            if found := _confirmed(nearest, amount):
                return found
    raise RundownError("no spot with one clear answer turned up")


def _kind(step: str | int) -> int:
    return _FOLD if step == "fold" else _CALL if step in ("check", "call") else _RAISE


def _clear_hands(hand: Hand, rng: random.Random) -> Iterator[_Candidate]:
    assert hand.turn
    history, seat = history_of(hand.setup, hand.log), hand.turn.seat
    pool = pool_for(history, QUICK.pool)
    weights, strengths = pool.range_of(seat, history.moves, history.boards), pool.described(history.boards).strengths
    rows = sorted(
        set(rng.choices(range(len(weights)), weights.tolist(), k=_HANDS_A_SPOT)), key=lambda row: (strengths[row], row)
    )
    holes = tuple(tuple(DECK[card] for card in pool.holes[row]) for row in rows)
    resolver, point = Resolver(seat, holes, QUICK), history.point(hand.turn)
    if not resolver.can_solve(history, point):
        return
    solved, pot = resolver.solve(history, point), hand.round.pot + hand.turn.call
    line = solved.line_of(history.moves)
    decision = solved.looked_up.decision(line)._replace(strategy=solved.play.strategy_after(line))
    kinds = [_kind(step) for step in decision.actions]
    by_kind = {kind: [place for place, each in enumerate(kinds) if each == kind] for kind in kinds}
    if len(by_kind) < 2 or len(holes) < 2:
        return
    for column, hole in enumerate(holes):
        values = {kind: float(decision.values[places, column].max()) for kind, places in by_kind.items()}
        best, second = sorted(values, key=values.__getitem__, reverse=True)[:2]
        margin = (values[best] - values[second]) / pot
        if margin < CLEAR_MARGIN or decision.strategy[by_kind[best], column].sum() < CLEAR_FREQUENCY:
            continue
        near = [other for other in range(len(holes)) if 0 < abs(other - column) <= _NEIGHBOURS]
        agreement = float(decision.strategy[by_kind[best]].sum(axis=0)[near].mean())
        yield _Candidate(hand, hole, best, difficulty(margin, agreement, hand.street))


def _confirmed(candidate: _Candidate, amount: Callable[[int], str]) -> FreshPuzzle | None:
    """The coach's own deep look, on other samples of the ranges, must fault every other answer, and as widely."""
    assert candidate.hand.turn
    seat, unknown = candidate.hand.turn.seat, candidate.hand
    actions = tuple(
        Split(seat, candidate.hole[:2]) if isinstance(action, Split) and action.seat == seat else action
        for action in unknown.actions
    )
    holes = [candidate.hole if each == seat else hole for each, hole in enumerate(unknown.holes)]
    hand = with_cards(unknown._replace(actions=actions), holes, unknown.board)
    view = view_of(hand, seat)
    advice = advise(view, depth=Depth.FINAL)
    advice = replace(advice, options=_best_of_each_action(advice))
    is_clear = advice.best.frequency >= CLEAR_FREQUENCY and all(
        grade_of(advice, wrong).is_fault and advice.best.ev_bb - wrong.ev_bb >= CLEAR_MARGIN * pot_of(advice)
        for wrong in advice.options[1:]
    )
    if not (is_clear and advice.source is Source.SOLVE and _kind(advice.best.action) == candidate.answer):
        return None
    problem = puzzle.choice_among(seated(hand, seat), view, advice, advice.options, amount, _RULE)
    return FreshPuzzle(problem, candidate.rating, advice)


def _best_of_each_action(advice: Advice) -> tuple[GradedOption, ...]:
    """Each with the frequency of all its sizes. The other sizes are no answers, and would look like close rivals."""
    offered: dict[str, GradedOption] = {}
    for option in advice.options:
        best = offered.get(option.action)
        offered[option.action] = replace(best, frequency=best.frequency + option.frequency) if best else option
    return tuple(offered.values())
