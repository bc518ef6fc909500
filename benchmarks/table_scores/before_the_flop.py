"""What a best reply before the flop gains against a table, and whether its charts agree with their own values."""

from functools import cache

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, combinations_of
from rundown_bots.odds.sampling import random_holes, thinned
from rundown_bots.odds.starting_hands import sensibly_arranged
from rundown_bots.strategy.history import Point
from rundown_bots.strategy.menu import Choice, menu_of
from rundown_bots.strategy.pools import Pool, normalised, starting_pool
from rundown_bots.strategy.preflop import PreflopSpot, table_setup
from rundown_engine.cards import DECK

from .lines import started

HOLDINGS, FLOPS = 800, 120
"""There are two samples of flops: one finds the reply, and the other says what it gains."""
RARE_LINE, RARE_ON_THE_FLOP = 0.003, 0.03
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

    def gain(self, setup):
        """In big blinds for 100 hands, as the mean of the seats. It adds up what each single change of play gains."""
        self._gained, self._numbers = 0, self.pool.described(((),)).rows[0 if len(setup.stacks) > 2 else -1]
        ranges = dict.fromkeys(range(len(setup.stacks)), normalised(self.pool.prior))
        self._worth(started(setup).situation, ranges, {}, 1, 1)
        return float(100 * self._gained / setup.big_blind / len(setup.stacks))

    def _worth(self, situation, ranges, expected, reach, interest):
        """By seat of `expected`, sample of flops and holding: the chips won or lost in the whole hand."""
        state, point = situation.state, _point(situation)
        if not point and sum(state.round.live) == 1:
            won = sum(pot.amount for pot in state.pots_after_rake())
            return {seat: won - state.put_in[seat] for seat in expected}
        if interest < RARE_LINE or not (point or state.round.can_go_on):
            return expected
        if not point:
            return self._on_flops(situation.on_street(state.on_next_street()), ranges, list(expected))
        seat, play = point.seat, self.pool.play(point)
        likely, others = play.likelihoods(), {each: worth for each, worth in expected.items() if each != seat}
        worths, values = dict.fromkeys(others, 0), np.repeat(play.values[:, None], 2, axis=1)
        for choice in np.flatnonzero(point.menu.possible):
            weights = ranges[seat] * likely[choice]
            share, own = weights.sum(), {seat: play.values[choice] - state.put_in[seat]} if choice else {}
            wanted = max(share, LEAST_CHANCE * point.menu.played[choice])
            narrowed = ranges | {seat: normalised(weights)}
            found = self._worth(_after(situation, choice), narrowed, others | own, reach * share, interest * wanted)
            values[choice] = found[seat] + state.put_in[seat] if choice else 0
            for each in others:
                worths[each] = worths[each] + found[each] * (weights @ self.meet) / (ranges[seat] @ self.meet)
        self._gained += reach * self._gain_of_a_change(play, values, ranges[seat])
        return worths | {seat: (play.frequencies[:, None] * values).sum(axis=0) - state.put_in[seat]}

    def _gain_of_a_change(self, play, values, weights):
        # One holding's mean over so few flops is noisy, so the errors are fitted to the table's numbers for holdings.
        numbers, played = self._numbers, np.array(play.menu.played)
        gram = (numbers * weights) @ numbers.T
        fit = np.linalg.solve(gram + 1e-3 * np.trace(gram) / len(gram) * np.eye(len(gram)), numbers * weights)
        smooth = play.values[:, None] + (values - play.values[:, None]) @ fit.T @ numbers
        best = np.where(played[:, None, None], smooth, -np.inf).argmax(axis=0)
        changed = np.take_along_axis(values, best[None, ::-1], axis=0)[0]
        return float((changed - (play.frequencies[:, None] * values).sum(axis=0)).mean(axis=0) @ weights)

    def _on_flops(self, situation, ranges, seats):
        totals = {seat: np.zeros((len(self.flops), len(self.pool.holes))) for seat in seats}
        for place, (flop, possible) in enumerate(zip(self.flops, self.possible, strict=True)):
            here = {seat: normalised(ranges[seat] * possible) for seat in seats}
            for seat, worth in self._first_values(situation, flop, here, 1).items():
                totals[seat][place] = worth * possible
        counts = self.possible.reshape(FLOPS, 2, -1).sum(axis=0)
        return {seat: total.reshape(FLOPS, 2, -1).sum(axis=0) / counts for seat, total in totals.items()}

    def _first_values(self, situation, flop, ranges, reach):
        """Each seat's at its first decision on the flop. `ranges` has the seats that have not had one."""
        if not (point := _point(situation)):
            return {}
        play, seat = self.pool.play(point._replace(boards=flop)), point.seat
        found = {seat: (play.frequencies * play.values).sum(axis=0) - situation.state.put_in[seat]}
        if waiting := {other: weights for other, weights in ranges.items() if other != seat}:
            shares = play.frequencies @ ranges[seat]
            shares *= (shares * reach > RARE_ON_THE_FLOP) | (shares == shares.max())
            found |= dict.fromkeys(waiting, 0)
            for choice in np.flatnonzero(shares):
                later = self._first_values(_after(situation, choice), flop, waiting, reach * shares[choice])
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
            spot = start.after(*map(WORDS.get, line))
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
