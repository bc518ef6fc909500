"""A local best response (Lisý and Bowling, 2017): how much a player who knows a bot's strategy can win from it.

python benchmarks/best_response.py BOT [--hands N] [--seed S] [--from STREET] [--processes N]

Heads-up PLO at 100 big blinds, on duplicate deals. Until its first street the probe plays the trained tables. From
there it keeps the bot's range by asking what the bot would do with each of a few hundred holdings, and takes the action
that is worth the most if the hand is then checked down. Its sizes are ones that no bot has in its menu or its trees.
The result is a lower bound: a full best response would win more. It knows `master` better than `classic`, which is too
slow to ask about every holding.
"""

import argparse
import random
import statistics
from dataclasses import replace
from functools import partial

import numpy as np

from rundown_bots.arena.blocks import BIG_BLIND, Terms
from rundown_bots.arena.classic.reads import Read
from rundown_bots.arena.classic.watching import watch
from rundown_bots.arena.entrants import Entrant
from rundown_bots.arena.luck import card_luck
from rundown_bots.odds.all_in import expected_nets
from rundown_bots.odds.arrays import mask_of, masks_of
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.sampling import random_holes, thinned
from rundown_bots.play.bot import Bot
from rundown_bots.play.options import table_options
from rundown_bots.solver.boards import full_boards, unseen_cards
from rundown_bots.strategy.history import history_at
from rundown_bots.strategy.pools import Pool
from rundown_bots.strategy.trained import trained_table
from rundown_engine.actions import Muck
from rundown_engine.cards import DECK
from rundown_engine.cores import usable_cores
from rundown_engine.dealer import dealt_on, shuffled
from rundown_engine.events import Street
from rundown_engine.hand import Hand
from rundown_engine.processes import worker_pool
from rundown_engine.view import action_for, as_seen, view_of

SETUP = Terms(("probe", "bot")).setup
SIZES = (0.12, 0.45, 0.85)
HOLDINGS, ASKED, SETS_A_BLOCK = 256, 20, 250


def cards_of(hole):
    return tuple(DECK[card] for card in hole)


def master_answers(view, holes, weights, reads, rng):
    """For each answer, how often the bot gives it with each holding."""
    history, point = history_at(view)
    resolver = Bot("master").resolver(view.seat, tuple(map(cards_of, holes)), point)
    if resolver.can_solve(history, point):
        solved = resolver.solve(history, point)
        line = solved.line_of(history.moves)
        answers = ["call" if step == "check" else step for step in solved.play.actions_after(line)]
        return dict(zip(answers, solved.play.strategy_after(line)[:, : len(holes)], strict=True))
    frequencies = Pool(trained_table(SETUP.game), holes).play(point).frequencies
    return {"fold": frequencies[0], "call": frequencies[1]} | {
        to: frequencies[row] for row, to in point.menu.amounts.items()
    }


def sampled_answers(name, view, holes, weights, reads, rng):
    """Any other bot is slow to ask. So it is asked at even steps of strength, and the rest follow their neighbours."""
    order = np.argsort(Pool(trained_table(SETUP.game), holes).described(view.boards).strengths)
    places = np.empty(len(holes))
    places[order] = (weights[order].cumsum() - weights[order] / 2) / weights.sum() * ASKED
    asked = np.abs(places - (np.arange(ASKED) + 0.5)[:, None]).argmin(axis=1)
    given = [
        Entrant(name).seated(rng.getrandbits(63), (), reads).act(replace(view, hole=cards_of(holes[each])))
        for each in asked
    ]
    nearness = np.exp(-np.square(places - places[asked, None]) / 2) + 1e-9
    nearness /= nearness.sum(axis=0)
    return {answer: np.array([each == answer for each in given]) @ nearness for answer in dict.fromkeys(given)}


class Probe:
    def __init__(self, name, seat, reads, rng):
        self.seat, self._rng = seat, rng
        self._answers = partial(
            master_answers if name == "master" else partial(sampled_answers, name), reads=reads, rng=rng
        )
        self.unread = []
        """The bot's views with its answers, which are read only once the probe needs its range."""
        self._holes = self._weights = None

    def act(self, hand, view):
        self._read(view)
        to_come, pot = 5 - len(view.board), view.pot
        rng, unseen = np.random.default_rng(self._rng.getrandbits(63)), unseen_cards((view.board, view.hole))
        run_outs = (
            unseen[:, None]
            if to_come == 1
            else np.array([rng.permutation(unseen)[:to_come] for _ in range(100 if to_come else 1)])
        )
        grid = strength_grid(SETUP.game, np.vstack([[view.hole], self._holes]), full_boards(view.board, run_outs))[
            0
        ].astype(int)
        possible = masks_of(run_outs)[:, None] & masks_of(self._holes) == 0
        shares = ((np.sign(grid[:, :1] - grid[:, 1:]) + 1) / 2 * possible).sum(axis=0) / possible.sum(axis=0)
        values = {"call": shares @ self._weights * (pot + view.to_call) - view.to_call} | (
            {"fold": 0} if view.to_call else {}
        )
        for to in {min(view.max_to, max(view.min_to, view.pot_fraction_to(size))) for size in SIZES if view.max_to}:
            asked = view_of(hand.apply(action_for(self.seat, to)), 1 - self.seat)
            folds, paid = self._answers(asked, self._holes, self._weights).get("fold", 0), to - view.bets[self.seat]
            values[to] = (folds * pot + (1 - folds) * (shares * (pot + paid + asked.to_call) - paid)) @ self._weights
        return max(values, key=values.get)

    def _read(self, view):
        rng = np.random.default_rng(self._rng.getrandbits(63))
        if self._holes is None:
            self._holes = random_holes(SETUP.game, unseen_cards((view.board, view.hole)), 5 * HOLDINGS, rng)
            self._weights = np.ones(len(self._holes))
        self._weights *= masks_of(self._holes) & np.uint64(mask_of(view.board)) == 0
        for asked, answer in [*self.unread, (view, None)]:
            picks, chances = thinned(self._weights, HOLDINGS if asked.board else len(self._holes), rng)
            self._holes, self._weights = self._holes[picks], self._weights[picks] / chances
            if answer is not None:
                answers = self._answers(asked, self._holes, self._weights)
                alike = [
                    often for other, often in answers.items() if isinstance(other, int) and isinstance(answer, int)
                ]
                # Some weight stays on the other sizes, and on everything, so that the range is never empty.
                self._weights *= answers.get(answer, 0) + 0.1 * sum(alike) + 0.002
                self._weights *= self._weights > 0.01 * self._weights.max()
        self._weights /= self._weights.sum()
        self.unread = []


def play_block(name, first_street, seed, sets):
    """The probe's chips in each set."""
    own_read, bots_read, nets = Read(), Read(), []
    for number in sets:
        rng = random.Random(f"{seed}/{number}")
        deck, net = shuffled(rng), 0
        for seat in (0, 1):
            reads = [bots_read, own_read] if seat else [own_read, bots_read]
            probe, bot = Probe(name, seat, reads, rng), Entrant(name).seated(rng.getrandbits(63), (), reads)
            hand = dealt_on(Hand.start(SETUP), deck)
            while not hand.finished:
                if hand.turn is None:
                    hand = dealt_on(hand.apply(Muck(hand.to_show[0])), deck)
                    continue
                view = view_of(hand, hand.turn.seat)
                if view.seat != seat:
                    answer = bot.act(view)
                    probe.unread.append((view, answer))
                elif view.street >= first_street:
                    answer = probe.act(hand, view)
                else:
                    options = table_options(view, history_at(view)[1])
                    answer = rng.choices(options, [option.frequency for option in options])[0].answer
                hand = dealt_on(hand.apply(action_for(view.seat, answer)), deck)
            watch(as_seen(hand), reads)
            net += (expected_nets(hand) or hand.nets)[seat] - card_luck(hand, rng.getrandbits(32))[seat]
        nets.append(net)
    return nets


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bot", choices=["master", "classic"])
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2031, help="tuning uses seeds below 100")
    parser.add_argument("--from", dest="street", choices=["flop", "turn", "river"], default="turn")
    parser.add_argument("--processes", type=int, default=usable_cores())
    options = parser.parse_args()
    sets = range(options.hands // 2)
    blocks = [sets[start : start + SETS_A_BLOCK] for start in sets[::SETS_A_BLOCK]]
    with worker_pool(options.processes) as pool:
        played = pool.map(partial(play_block, options.bot, Street[options.street.upper()], options.seed), blocks)
        rates = [100 * net / 2 / BIG_BLIND for nets in played for net in nets]
    error = 1.96 * statistics.stdev(rates) / len(rates) ** 0.5
    print(
        f"From the {options.street} on, it wins {statistics.fmean(rates):+.0f} ± {error:.0f} bb/100 from {options.bot}"
    )


if __name__ == "__main__":
    main()
