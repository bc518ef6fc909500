"""What a table's play loses against solves of fixed spots. Each solve starts from the ranges that the table gives."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from rundown_bots.odds.ranking.comparisons import comparisons
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.sampling import thinned
from rundown_bots.solver.buckets import Detail
from rundown_bots.solver.solving import Solver
from rundown_bots.solver.spot import Spot, WeightedHands
from rundown_bots.solver.tree import Sizes
from rundown_bots.strategy.history import Point
from rundown_bots.strategy.menu import Choice, menu_of
from rundown_bots.strategy.pools import Pool, pool_for
from rundown_bots.strategy.preflop import table_setup
from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.cards import DECK
from rundown_engine.games import Limit

from .lines import after, along, next_point

# Seats, stack in big blinds, and the betting as far as the river. A spot on an earlier street uses its start.
TWO_PLAYERS = [
    (2, 100, "pc/cc/cc/"),
    (6, 100, "fffpfc/cmc/cc/"),
    (2, 100, "pc/csc/cmc/"),
    (6, 100, "pffcff/cc/mc/"),
    (2, 100, "ppc/sc/cc/"),
    (6, 150, "fpfffc/cc/mc/"),
    (2, 40, "cc/cc/cmc/"),
    (6, 100, "ffppffc/cc/cc/"),
    (6, 100, "ffffpc/mc/mc/"),
    (2, 200, "pc/cmc/cmc/"),
]
MORE_PLAYERS = [
    (6, 100, "ffpcfc/ccc/ccc/"),
    (6, 100, "fccfcc/cccc/cccc/"),
    (6, 100, "pfcfcf/cmcc/ccc/"),
    (6, 60, "cfccfc/ccscfc/ccc/"),
    (6, 100, "fffscc/ccc/scc/"),
]
# By street and whether there are more than two: spots, holdings of each player, rounds, and the later streets' boards.
EFFORT = {
    (1, False): (20, 400, 60, Detail(4, 3)),
    (2, False): (30, 500, 100, Detail(1, 48)),
    (3, False): (80, 700, 120, None),
    (1, True): (5, 250, 40, Detail(3, 2)),
    (2, True): (10, 300, 60, Detail(1, 8)),
    (3, True): (30, 400, 100, None),
}
BEST_RESPONSES = 20
POOL = 3000
NEVER = 1e-3
"""A best response takes a line as ended where less of the opponent's range gets there."""
RARE = 0.003
"""A line that the solve takes less often is left out."""


def scores(game, board_count, seats=0, only=tuple(EFFORT), seed=0):
    """By name, a figure for each spot, as a share of the pot."""
    found = defaultdict(list)
    for street, is_multiway in only:
        count, holdings, rounds, detail = EFFORT[street, is_multiway]
        lines = [line for line in (MORE_PLAYERS if is_multiway else TWO_PLAYERS) if line[0] == (seats or line[0])]
        name = f"{('flop', 'turn', 'river')[street - 1]}, {'3 or 4' if is_multiway else 2} players"
        for number in range(count if lines and (board_count == 1 or street == 3) else 0):
            rng = np.random.default_rng([seed, street, is_multiway, number])
            history = spot_of(game, board_count, lines[number % len(lines)], street, rng)
            pools, solution = solved(history, holdings, rounds, detail, rng)
            plays = table_plays(history, pools, solution)
            found[name].append(loss(solution, plays))
            if street == 3 and not is_multiway and number < BEST_RESPONSES:
                both = sample_for_all(history, holdings, rng)
                found["river, 2 players, best response"].append(best_response_gain(history, both))
    return found


def spot_of(game, board_count, described, street, rng):
    seats, stack, line = described
    boards = [tuple(DECK[card] for card in row) for row in rng.permutation(52)[: 5 * board_count].reshape(-1, 5)]
    setup = replace(table_setup(game, seats, stack), boards=board_count)
    return along(setup, "/".join(line.split("/")[:street]) + "/", boards)


def sample_for_all(history, holdings, rng):
    whole = pool_for(history, POOL)
    order = np.argsort(whole.described(history.boards).strengths, kind="stable")
    picks, chances = thinned(sum(whole.ranges(history).values())[order], holdings, rng)
    return Pool(whole.table, whole.holes[order[picks]], whole.prior[order[picks]] / chances)


def solved(history, holdings, rounds, detail, rng):
    whole, start = pool_for(history, POOL), history.situation.state
    order = np.argsort(whole.described(history.boards).strengths, kind="stable")
    ranges = []
    for weights in whole.ranges(history).values():
        picks, chances = thinned(weights[order], holdings, rng)
        ranges.append(WeightedHands(whole.holes[order[picks]], weights[order[picks]] / chances, is_sample=True))
    is_multiway, larger = len(ranges) > 2, (1.75,) if start.round.limit is Limit.NO else ()
    sizes = Sizes((0.3, 1), (1,), 2) if is_multiway else Sizes((0.3, 0.6, 1, *larger), (1,), 3)
    later = Sizes((0.75,), (), 1) if is_multiway else Sizes((0.5, 1), (1,), 2)
    solver = Solver(Spot(start, history.boards, tuple(ranges), sizes, later), detail=detail)
    return [Pool(whole.table, each.holes) for each in ranges], solver.solve(0.001, most_rounds=rounds)


def table_plays(history, pools, solution):
    """By line: the pot once called, and the table's frequencies by the solve's action. A size goes to the nearest."""
    histories, plays = {(): history}, {}
    for line in solution.lines():
        point, decision = next_point(histories[line]), solution.decision(line)
        frequencies, menu = pools[decision.player].play(point).frequencies, point.menu
        sizes = {row: step for row, step in enumerate(decision.actions) if isinstance(step, int)}
        passive = len(decision.actions) - len(sizes) - 1
        mapped = np.zeros_like(decision.strategy)
        mapped[0] += frequencies[Choice.FOLD]
        mapped[passive] += frequencies[Choice.CALL]
        for choice, to in menu.amounts.items():
            gaps = {row: abs(np.log(menu.pot_fraction(to) / menu.pot_fraction(size))) for row, size in sizes.items()}
            mapped[min(gaps, key=gaps.get, default=passive)] += frequencies[choice]
        plays[line] = menu.pot_once_called, mapped, decision
        for step in decision.actions:
            action = (
                Raise(point.seat, step) if isinstance(step, int) else (Fold if step == "fold" else Call)(point.seat)
            )
            histories[*line, step] = after(histories[line], action)
    return plays


def loss(solution, plays):
    """Of a decision, against the solve's best action for each holding."""
    reach, lost, decisions = {(): 1}, 0, 0
    for line, (pot, frequencies, decision) in plays.items():
        for step, share in zip(decision.actions, decision.frequencies, strict=True):
            reach[*line, step] = reach[line] * share
        if reach[line] > RARE:
            lost += reach[line] * decision.loss_of(frequencies) / pot
            decisions += reach[line]
    return lost / decisions


def best_response_gain(history, pool):
    """Over a whole river of two players, with all of the table's sizes, as the mean of both seats.

    A table that always took its best action would lose little against a solve, but a lot here.
    """
    start, game, ranges = history.situation.state, history.setup.game, pool.ranges(history)
    meet = (pool.masks[:, None] & pool.masks == 0).astype(np.float32)
    strengths, share = strength_grid(game, pool.holes, np.array(history.boards, dtype=np.uint8)), np.zeros_like(meet)
    for board in range(len(history.boards)):
        for part, own, other in comparisons(game, strengths[:, board], 1 / len(history.boards)):
            share += np.float32(part / 2) * meet * (1 + np.sign(own[:, None] - other))
    nodes = {}

    def best(seat, situation, reach):
        state = situation.state
        if not (turn := state.turn) or reach.sum() < NEVER:
            met, paid = meet @ reach, state.put_in[seat] - start.put_in[seat]
            return (
                share @ reach if sum(state.round.live) == 2 else met * state.round.live[seat]
            ) * state.round.pot - met * paid
        if situation not in nodes:
            menu = menu_of(state, turn)
            later = {choice: situation.after(turn, menu.action(choice)) for choice in np.flatnonzero(menu.played)}
            nodes[situation] = later, pool.play(Point(situation, menu, history.boards)).frequencies
        later, frequencies = nodes[situation]
        if turn.seat == seat:
            return np.max([best(seat, each, reach) for each in later.values()], axis=0)
        return sum(best(seat, each, reach * frequencies[choice]) for choice, each in later.items())

    (one, first), (other, second) = ranges.items()
    won = first @ best(one, history.situation, second) + second @ best(other, history.situation, first)
    return (won / (first @ meet @ second) / start.round.pot - 1) / 2
