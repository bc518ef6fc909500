"""A solution's values and best responses, from every deal in turn, with the engine's ranking and its own side pots."""

from functools import cache
from itertools import combinations, product

import numpy as np

from rundown_bots.solver.boards import unseen_cards
from rundown_engine.cards import DECK


@cache
def strength(half, hole, board):
    made = half.best(hole, board)
    return made.strength if made else 0


def strengths_of(spot, holes):
    """By run-out of the first board, board, half and player."""
    left = [DECK[card] for card in unseen_cards(spot.boards) if card not in sum(holes, ())]
    run_outs = [(spot.boards[0] + cards, *spot.boards[1:]) for cards in combinations(left, 5 - len(spot.boards[0]))]
    return [
        [[[strength(half, hole, board) for hole in holes] for half in spot.game.halves] for board in boards]
        for boards in run_outs
    ]


def winnings(state, strengths):
    """By deal and player, the chips that come back, with each level of the bets as a pot of its own."""
    live, put_in, won = np.array(state.round.live), np.array(state.put_in), 0
    below, dead = 0, state.dead_chips
    for level in sorted({*put_in[live]}):
        pot = dead + (put_in.clip(below, level) - below).sum()
        below, dead = level, 0
        eligible = strengths * (live & (put_in >= level))
        winners = (eligible == eligible.max(axis=-1, keepdims=True)) & (eligible > 0)
        halves = winners / winners.sum(axis=-1, keepdims=True).clip(min=1)
        won += pot * (halves.sum(axis=3) / halves.sum(axis=(3, 4))[..., None]).mean(axis=(1, 2))
    return won


def deals_of(spot):
    """Each deal's holding numbers, holes and chance."""
    found = []
    for numbers in product(*[range(len(each.holes)) for each in spot.ranges]):
        holes = [tuple(DECK[card] for card in each.holes[n]) for each, n in zip(spot.ranges, numbers, strict=True)]
        if len(set(sum(holes, ()))) == len(holes) * spot.game.hole_size:
            chance = np.prod([each.weights[n] for each, n in zip(spot.ranges, numbers, strict=True)])
            found.append((numbers, holes, chance))
    numbers, holes, chances = zip(*found, strict=True)
    return np.array(numbers), holes, np.array(chances) / sum(chances)


def values_and_gains(solution, worth=None):
    """By player, in chips. Nobody bets after the solved street. `worth` turns the final stacks into values."""
    spot, (numbers, holes, chances) = solution.spot, deals_of(solution.spot)
    paid, strengths = {}, np.array([strengths_of(spot, each) for each in holes])
    decision_at = cache(solution.decision)

    def ending(state):
        key = (state.put_in, state.round.live)
        if key not in paid:
            won = winnings(state, strengths)
            paid[key] = worth(won + state.round.stacks) if worth else won - state.put_in
        return paid[key]

    def walk(line, hero, reach, is_best):
        if not solution.has_decision(line):
            return reach * ending(solution.state_after(line))[:, hero]
        decision = decision_at(line)
        own = numbers[:, decision.player]
        if decision.player == hero and is_best:
            values = np.array([walk((*line, step), hero, reach, True) for step in decision.actions])
            best = np.array([np.bincount(own, each, len(decision.weights)) for each in values]).argmax(axis=0)
            return values[best[own], np.arange(len(own))]
        branches = zip(decision.actions, decision.strategy, strict=True)
        return sum(walk((*line, step), hero, reach * row[own], is_best) for step, row in branches)

    values, best = (
        np.array([walk((), hero, chances, is_best).sum() for hero in range(len(spot.ranges))]) for is_best in (0, 1)
    )
    return values, best - values
