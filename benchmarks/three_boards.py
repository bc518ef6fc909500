"""What Three-Board Omaha's play loses before the flops and by letting players share cards, and how steady it is.

python benchmarks/three_boards.py [HANDS]
"""

import random
import sys

import numpy as np

from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.three_boards.flops import GAME, flops_of
from rundown_bots.play.bot import Bot
from rundown_bots.play.three_boards.before_the_flops import edge_steps, opening
from rundown_bots.play.three_boards.opening_tree import OpeningTree, usual_raises
from rundown_bots.play.three_boards.solving import LARGE, ThreeBoardSolver
from rundown_bots.play.three_boards.weighing import weigh
from rundown_bots.strategy.history import history_at
from rundown_engine.actions import Split
from rundown_engine.dealer import dealt_on, shuffled
from rundown_engine.games import Limit
from rundown_engine.hand import Hand
from rundown_engine.hand_setup import standard_setup
from rundown_engine.view import action_for, view_of

JOINT_DEALS = 12_000


def views_of(number, players):
    """A raised pot's flop, turn and river, each checked or, in every other hand, bet and called."""
    deck = shuffled(random.Random(f"three boards {number}"))
    hand = dealt_on(Hand.start(standard_setup(GAME, Limit.POT, (3000,) * players, 5, 10)), deck)
    hand = dealt_on(hand.play("pot" + " call" * (players - 1)), deck)
    for seat in hand.to_arrange:
        hand = hand.apply(Split(seat, Bot("strong").arrange(view_of(hand, seat))))
    for _ in range(3):
        hand = hand.play(("pot" if number % 2 else "check") + " call" * (players - 2))
        yield view_of(hand, hand.turn.seat)
        hand = dealt_on(hand.play("call"), deck)


def solved(view, seed, sees_blockers=True):
    """Values in pots, and frequencies."""
    options = weigh(view, *history_at(view), ThreeBoardSolver(LARGE, seed), sees_blockers=sees_blockers).options
    return np.array([(each.chips / (view.pot + view.to_call), each.frequency) for each in options]).T


def own_blockers(view):
    """A value's variance between solves, and what one solve's play gains from blockers by another's values."""
    (first, with_them), (second, _), (_, without) = solved(view, 0), solved(view, 1), solved(view, 0, False)
    passive = int(view.to_call > 0)
    return np.mean(np.square(first - second)[passive:]) / 2, (with_them - without) @ second


def best_reply_before_the_flops(players):
    """In bb/100, as the mean of the seats. It trusts the formula for what each ending is worth."""
    hand = dealt_on(Hand.start(standard_setup(GAME, Limit.POT, (1000,) * players, 5, 10)), shuffled(random.Random(0)))
    _, point = history_at(view_of(hand, hand.turn.seat))
    tree, edges = OpeningTree(point.state, hand.turn, usual_raises(point.state, hand.turn)), edge_steps()

    def values(hand, node, reach):
        """By best reply and own play, seat and edge, each times the chance that the others come here."""
        if node not in tree.children:
            means = np.tile(reach @ edges / reach.sum(axis=1), (len(tree.endings), 1))
            own = tree.values_of_endings(edges, means)[tree.endings == node][0]
            return np.array([own * (reach.sum(axis=1).prod() / reach.sum(axis=1))[:, None]] * 2)
        seat, (history, point) = hand.turn.seat, history_at(view_of(hand, hand.turn.seat))
        frequencies, found = opening(history.moves, point).frequencies[: len(tree.children[node])] + 1e-12, []
        for (answer, child), taken in zip(tree.children[node].items(), frequencies, strict=True):
            narrowed = np.where(np.arange(players)[:, None] == seat, reach * taken, reach)
            found.append(values(hand.apply(action_for(seat, answer)), child, narrowed))
        total, own = np.sum(found, axis=0), np.array(found)[:, :, seat]
        total[:, seat] = own[:, 0].max(axis=0), np.average(own[:, 1], axis=0, weights=frequencies)
        return total

    best, own = values(hand, 0, np.full((players, len(edges)), 1 / len(edges)))
    return 100 * (best - own).mean() / hand.setup.big_blind


def opponents_sharing(view):
    """On the river, against two opponents in their best third: the share if they may share cards, less the real one."""
    flops, rng = flops_of(view.boards), np.random.default_rng(0)
    deals = flops.dealt(rng, JOINT_DEALS, view.hole + sum(view.boards, ()))[:, : 2 * GAME.hole_size]
    holes = flops.arranger(2).arranged(deals.reshape(-1, GAME.hole_size))
    standings = flops.standings(holes, view.boards)[:, 0]
    is_strong = (standings > np.quantile(standings, 2 / 3)).reshape(-1, 2)
    grids = [strength_grid(GAME, [view.hole, *holes], [board], run)[0, 0] for run, board in enumerate(view.boards)]
    own, theirs = np.array(grids)[:, :1, None], np.array(grids)[:, 1:].reshape(GAME.boards, -1, 2)

    def share(pairs):
        return np.mean((own >= pairs).all(axis=2) / (1 + (own == pairs).sum(axis=2)))

    strong = theirs[:, is_strong]
    return share(strong[:, rng.integers(strong.shape[1], size=(JOINT_DEALS, 2))]) - share(
        theirs[:, is_strong.all(axis=1)]
    )


if __name__ == "__main__":
    for count in (2, 3):
        print(f"{count} players: a best reply before the flops gains {best_reply_before_the_flops(count):.1f} bb/100")
    hands = range(int(sys.argv[1]) if sys.argv[1:] else 16)
    variances, gains = np.array([list(map(own_blockers, views_of(number, 2))) for number in hands]).transpose(2, 1, 0)
    for street, variance, gain in zip(("Flop", "Turn", "River"), variances, gains, strict=True):
        error = gain.std() / len(gain) ** 0.5
        print(f"{street}: values vary by {variance.mean() ** 0.5:.1%}; blockers gain {gain.mean():.1%} ± {error:.1%}")
    errors = np.array([opponents_sharing(list(views_of(number, 3))[-1]) for number in hands])
    print(
        f"Two opponents sharing cards: the share is off by {errors.mean():+.1%}, typically {np.abs(errors).mean():.1%}"
    )
