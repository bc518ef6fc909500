"""What a three-way river is held against, in plain numpy. Stacks are equal, and one hand wins the whole pot."""

import numpy as np

from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.solver.boards import compatible

TIE_POINTS = (0.5 - 12**-0.5, 0.5 + 12**-0.5)


def matrices(spot):
    """By player and opponent: who can meet, and for each of Gauss's points who wins."""
    holes = [each.holes for each in spot.ranges]
    ranks = [strength_grid(spot.game, each, spot.boards)[0, 0].astype(np.int16) for each in holes]
    pairs = [(one, other) for one in range(3) for other in range(3) if one != other]
    meets = {(one, other): compatible(holes[one], holes[other]).astype(np.float32) for one, other in pairs}
    beats = {
        (one, other): [
            meets[one, other]
            * ((ranks[one][:, None] > ranks[other]) + np.float32(point) * (ranks[one][:, None] == ranks[other]))
            for point in TIE_POINTS
        ]
        for one, other in pairs
    }
    return meets, beats


def ending(state, hero, reach, meets, beats, together):
    """`together` joins the two opponents' matrices and reach."""
    others, live = [other for other in range(3) if other != hero], state.round.live
    weight = together(others, [meets[hero, other] for other in others], reach)
    if not live[hero] or sum(live) == 1:
        return (state.round.pot * live[hero] - state.put_in[hero]) * weight
    shares = [
        together(others, [beats[hero, other][point] if live[other] else meets[hero, other] for other in others], reach)
        for point in range(2)
    ]
    return state.round.pot * sum(shares) / 2 - state.put_in[hero] * weight


def plain_numpy(spot, tree, until):
    """CFR+ down the tree. Each opponent misses the hero's cards, and two opponents may share one."""
    meets, beats = matrices(spot)
    weights = [(each.weights / each.weights.sum()).astype(np.float32) for each in spot.ranges]
    regrets = [
        np.zeros((len(steps), len(weights[max(0, player)])), np.float32)
        for player, steps in zip(tree.players, tree.steps, strict=True)
    ]
    average = [each.copy() for each in regrets]

    def together(others, pair, reach):
        return (pair[0] @ reach[others[0]]) * (pair[1] @ reach[others[1]])

    def walk(node, hero, reach, weight, is_best=False):
        state, player = tree.states[node], tree.players[node]
        if player < 0 or not state.round.live[hero]:
            return ending(state, hero, reach, meets, beats, together)
        strategy = (regrets if weight else average)[node] + 1e-12
        strategy /= strategy.sum(axis=0)
        values = np.array(
            [
                walk(
                    tree.first_children[node] + action,
                    hero,
                    [each * row if place == player else each for place, each in enumerate(reach)],
                    weight,
                    is_best,
                )
                for action, row in enumerate(strategy)
            ]
        )
        if player != hero or is_best:
            return values.sum(axis=0) if player != hero else values.max(axis=0)
        value = (strategy * values).sum(axis=0)
        if weight:
            average[node] += weight * reach[hero] * strategy
            np.maximum(regrets[node] + values - value, 0, out=regrets[node])
        return value

    def gain(hero):
        others = [other for other in range(3) if other != hero]
        met = together(others, [meets[hero, other] for other in others], weights) @ weights[hero]
        return (walk(0, hero, weights, 0, True) - walk(0, hero, weights, 0)) @ weights[hero] / met

    for rounds in range(1, 1000):
        for hero in range(3):
            walk(0, hero, weights, rounds)
        if rounds % 20 == 0 and sum(map(gain, range(3))) / 3 <= until * spot.start.round.pot:
            return


def true_exploitability(solution):
    """By best responses that count every blocker. Each ending takes products of matrices, so this is slow."""
    spot, (meets, beats) = solution.spot, matrices(solution.spot)

    def together(others, pair, reach):
        return (((pair[0] * reach[others[0]]) @ meets[tuple(others)]) * pair[1]) @ reach[others[1]]

    def walk(line, hero):
        """The values of the best response and of the strategy."""
        state = solution.state_after(line)
        if not (solution.has_decision(line) and state.round.live[hero]):
            reach = [(each * (each > 1e-12)).astype(np.float32) for each in solution.ranges_after(line)]
            return np.tile(ending(state, hero, reach, meets, beats, together), (2, 1))
        values = np.array([walk((*line, step), hero) for step in solution.actions_after(line)])
        if solution.player_after(line) != hero:
            return values.sum(axis=0)
        return np.array([values[:, 0].max(axis=0), (solution.strategy_after(line) * values[:, 1]).sum(axis=0)])

    weights = solution.ranges_after(())
    deals = together([1, 2], [meets[0, 1], meets[0, 2]], weights) @ weights[0]
    gains = [np.subtract(*walk((), hero)) @ weights[hero] / deals for hero in range(3)]
    return float(np.mean(gains)) / spot.start.round.pot
