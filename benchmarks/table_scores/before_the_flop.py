"""What a best reply before the flop gains against a table, and whether its charts agree with their own values."""

from functools import cache
from math import prod

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, combinations_of
from rundown_bots.odds.ranking.comparisons import comparisons
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.sampling import random_holes, thinned
from rundown_bots.odds.starting_hands import sensibly_arranged
from rundown_bots.strategy.history import Point
from rundown_bots.strategy.menu import Choice, menu_of
from rundown_bots.strategy.pools import Pool, normalised, starting_pool
from rundown_bots.strategy.preflop import PreflopSpot, table_setup
from rundown_engine.cards import DECK
from rundown_engine.errors import InvalidInputError

from .lines import started

ALL_IN_BOARDS = 300
HOLDINGS, FLOPS = 600, 120
"""There are two samples of flops: one finds the reply, and the other says what it gains."""
COMMON_LINE, RARE_LINE, NEGLIGIBLE, RARE_ON_THE_FLOP = 0.03, 0.003, 1e-4, 0.03
LEAST_CHANCE = 0.1
"""Of an action whose value is wanted, however seldom the table takes it."""
CHART_LINES = {
    2: ("", "c", "r", "cr", "rr"),
    6: ("", "f", "ff", "fff", "ffff", "ffr", "fc", "rffff", "fffrf", "ffrcf", "rffrff"),
}
WORDS = {"f": "fold", "c": "call", "r": "raise"}
CLEARLY_LESS = 0.1
"""In big blinds."""


@cache
def _point(situation):
    turn = situation.state.turn
    return turn and Point(situation, menu_of(situation.state, turn), ((),))


@cache
def _after(situation, choice):
    menu = _point(situation).menu
    return situation.after(menu.turn, menu.action(choice))


def _shares_lost(game, pool, rng):
    """By holding and rival holding, all-in before the flop. Against several, the shares won are multiplied."""
    boards = np.array([rng.permutation(DECK_SIZE)[:5] for _ in range(ALL_IN_BOARDS)], dtype=np.uint8)
    possible, strengths = (
        np.array([pool.without(board) for board in boards.tolist()]),
        strength_grid(game, pool.holes, boards),
    )
    lost = np.zeros((len(pool.holes),) * 2, dtype=np.float32)
    for place, alive in enumerate(possible):
        for part, own, other in comparisons(game, strengths[:, place]):
            lost += np.float32(part / 2) * (alive[:, None] & alive) * (np.sign(own - other[:, None]).astype("f") + 1)
    return lost / (possible.T.astype("f") @ possible.astype("f"))


class BestReply:
    """It walks every usual line. From the flop on it trusts the table's values, so it finds the errors before that."""

    def __init__(self, game, seed):
        whole, rng = starting_pool(game), np.random.default_rng(seed)
        picks, chances = thinned(np.sqrt(whole.prior), HOLDINGS, rng)
        self.pool = Pool(whole.table, whole.holes[picks], whole.prior[picks] / chances)
        self.meet = (self.pool.masks[:, None] & self.pool.masks == 0).astype(np.float32)
        # Even steps through all flops in order give each kind its share.
        flops = combinations_of(DECK_SIZE, 3)
        flops = flops[np.lexsort((rng.random(len(flops)), *np.sort(flops >> 2).T))]
        picked = flops[thinned(np.ones(len(flops)), 2 * FLOPS, rng)[0]]
        self.flops = [(tuple(DECK[card] for card in flop),) for flop in picked.tolist()]
        self.possible = np.array([self.pool.without(flop[0]) for flop in self.flops], dtype=np.float32)
        self.losses = self.meet * _shares_lost(game, self.pool, rng)

    def gain(self, setup):
        """In big blinds for 100 hands, as the mean of the seats. It adds up what each single change of play gains."""
        self._numbers = self.pool.described(((),)).numbers(self.pool.table.file_for(len(setup.stacks)))
        start, ranges = started(setup).situation, dict.fromkeys(range(len(setup.stacks)), normalised(self.pool.prior))
        # Reading a flop is slow. So one walk lists the lines that reach it, and each flop then serves them all.
        self._gained, self._to_flops, self._on_flops = 0, {}, {}
        self._worth(start, ranges, set(), 1, 1)
        self._gained, self._on_flops = 0, self._flop_worths()
        self._worth(start, ranges, set(), 1, 1)
        return float(100 * self._gained / setup.big_blind / len(setup.stacks))

    def _worth(self, situation, ranges, seats, reach, interest):
        """For each of `seats`, by sample of flops and holding: the chips won or lost in the whole hand."""
        state, point = situation.state, _point(situation)
        if not point and sum(state.round.live) > 1 and state.round.can_go_on:
            self._to_flops[situation] = ranges, seats, interest
            return self._on_flops.get(situation) or dict.fromkeys(seats, 0)
        if not point:
            won, live = sum(pot.amount for pot in state.pots_after_rake()), set(np.flatnonzero(state.round.live))
            shares = {seat: (ranges[seat] @ self.losses) / (ranges[seat] @ self.meet) for seat in live}
            return {seat: won * prod(shares[each] for each in live - {seat}) - state.put_in[seat] for seat in seats}
        seat, play, others = point.seat, self.pool.play(point), seats - {point.seat}
        likely, values = play.likelihoods(), np.repeat(play.values[:, None], 2, axis=1)
        worths, followed = dict.fromkeys(others, 0), 0
        for choice in np.flatnonzero(point.menu.possible):
            weights = ranges[seat] * likely[choice]
            share = weights.sum()
            wanted = interest * max(share, LEAST_CHANCE * point.menu.played[choice])
            # In a rare line the actor's value is the table's. Those who wait have none until they act again.
            own = {seat} if choice and point.menu.played[choice] and wanted > RARE_LINE else set()
            if not (own or (others and (interest * share > NEGLIGIBLE or share > 1 / len(Choice)))):
                continue
            narrowed = ranges | {seat: normalised(weights)}
            found = self._worth(_after(situation, choice), narrowed, others | own, reach * share, wanted)
            if own:
                values[choice] = found[seat] + state.put_in[seat]
            met = weights @ self.meet
            worths, followed = {each: worths[each] + found[each] * met for each in others}, followed + met
        if interest > RARE_LINE:
            self._gained += reach * self._gain_of_a_change(play, values, ranges[seat])
        own_worth = (play.frequencies[:, None] * values).sum(axis=0) - state.put_in[seat]
        return {each: worths[each] / followed for each in others} | {seat: own_worth}

    def _gain_of_a_change(self, play, values, weights):
        # One holding's mean over so few flops is noisy, so the errors are fitted to the table's numbers for holdings.
        numbers, played = self._numbers, np.array(play.menu.played)
        gram = (numbers * weights) @ numbers.T
        fit = np.linalg.solve(gram + 1e-3 * np.trace(gram) / len(gram) * np.eye(len(gram)), numbers * weights)
        smooth = play.values[:, None] + (values - play.values[:, None]) @ fit.T @ numbers
        best = np.where(played[:, None, None], smooth, -np.inf).argmax(axis=0)
        changed = np.take_along_axis(values, best[None, ::-1], axis=0)[0]
        return float((changed - (play.frequencies[:, None] * values).sum(axis=0)).mean(axis=0) @ weights)

    def _flop_worths(self):
        """By line and seat. A rarer line meets fewer flops."""
        shape = 2, len(self.pool.holes)
        totals = {line: {seat: np.zeros(shape) for seat in seats} for line, (_, seats, _) in self._to_flops.items()}
        counts = {line: np.full(shape, 1e-9) for line in totals}
        openings = {line: line.on_street(line.state.on_next_street()) for line in totals}
        for place, (flop, possible) in enumerate(zip(self.flops, self.possible, strict=True)):
            for number, (line, (ranges, seats, interest)) in enumerate(self._to_flops.items()):
                if (place // 2 + number) % round(np.clip((COMMON_LINE / interest) ** 0.5, 1, FLOPS / 6)) == 0:
                    found = self._first_values(openings[line], flop, ranges, possible, seats, 1)
                    for seat in seats:
                        totals[line][seat][place % 2] += found[seat] * possible
                    counts[line][place % 2] += possible
        return {line: {seat: total / counts[line] for seat, total in each.items()} for line, each in totals.items()}

    def _first_values(self, situation, flop, ranges, possible, seats, reach):
        """For each of `seats`, its worth at its first decision on the flop."""
        point = _point(situation)
        play, seat = self.pool.play(point._replace(boards=flop)), point.seat
        found = {seat: (play.frequencies * play.values).sum(axis=0) - situation.state.put_in[seat]}
        if waiting := seats - {seat}:
            shares = play.frequencies @ normalised(ranges[seat] * possible)
            shares *= (shares * reach > RARE_ON_THE_FLOP) | (shares == shares.max())
            found |= dict.fromkeys(waiting, 0)
            for choice in np.flatnonzero(shares):
                after = _after(situation, choice)
                later = self._first_values(after, flop, ranges, possible, waiting, reach * shares[choice])
                for other in waiting:
                    found[other] = found[other] + later[other] * shares[choice] / shares.sum()
        return found


def chart_faults(game, tables, seed):
    """Two shares of hands, as means over the spots. The first mostly take an action that is clearly worth less than
    another. The second are worth clearly less first in than the same ranks with a suit broken up."""
    holes = random_holes(game, np.arange(DECK_SIZE), 6000, np.random.default_rng(seed))
    better, worse = _with_a_suit_broken(game, holes)
    astray, upside_down = [], []
    for seats, stack in tables:
        start = PreflopSpot.start(table_setup(game, seats, stack))
        pool, pairs = start.pool(holes), [start.pool(each) for each in (better, worse)]
        for line in CHART_LINES[seats]:
            try:
                spot = start.after(*map(WORDS.get, line))
            except InvalidInputError:  # With a short stack, an earlier raise was all-in.
                continue
            if spot.is_over:
                continue
            frequencies, values, reach = spot.chart(pool)
            usual = np.take_along_axis(values, frequencies.argmax(axis=0)[None], axis=0)[0]
            astray.append((np.nanmax(values, axis=0) - usual > CLEARLY_LESS) @ reach / reach.sum())
            if set(line) <= {"f"}:
                one, other = (spot.chart(each).values[Choice.SMALL] for each in pairs)
                upside_down.append((other - one > CLEARLY_LESS / 10).mean())
    return np.mean(astray), np.mean(upside_down)


def _with_a_suit_broken(game, holes):
    """The holdings that have two cards of a suit and none of another, and each with one of those moved to that."""
    better, worse = [], []
    for hole in holes.tolist():
        suits = [card & 3 for card in hole]
        paired, unused = [card for card in hole if suits.count(card & 3) == 2], {0, 1, 2, 3} - {*suits}
        if paired and unused:
            better.append(hole)
            worse.append([card & ~3 | min(unused) if card == min(paired) else card for card in hole])
    return (sensibly_arranged(game, np.array(each, dtype=np.uint8)) for each in (better, worse))
