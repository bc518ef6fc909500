"""Whether calls before the flop bring what a table says that they are worth, in the spots that people make."""

import numpy as np

from rundown_bots.strategy.menu import Choice
from rundown_bots.strategy.preflop import PreflopSpot, table_setup
from rundown_bots.training.deals import Deals
from rundown_bots.training.gradient import wanted_changes
from rundown_bots.training.run import TrainingPlan
from rundown_bots.training.settings import Start
from rundown_bots.training.trees import Trees

LINES = {
    "three limps": (Choice.CALL,) * 3,
    "a pot raise": (Choice.FOLD, Choice.FOLD, Choice.POT),
    "a limp and a raise": (Choice.FOLD, Choice.CALL, Choice.POT),
}
"""At six seats, up to the button."""
BATCHES = 400


def surprises(game, network, seed):
    """By line and batch, in big blinds: what the button's call brought in self-play less its value, over all hands."""
    plan, setup, rng = TrainingPlan(game.name), table_setup(game, 6, 100), np.random.default_rng(seed)
    state, hands = PreflopSpot.start(setup).point.state, plan.new_deals * plan.hands_a_deal
    starts = [Start(state, [], list(line)) for line in LINES.values()] * (hands // len(LINES))
    trees, found = Trees(Deals(game, 1, plan.pool, plan.new_deals, 10_000 + seed), hands), []
    for batch in range(BATCHES):
        trees.deals.deal(batch)
        trees.play(network, starts, rng)
        wanted_changes(trees, (plan.preflop, plan.postflop))
        calls = np.flatnonzero(((trees.depth == 4) & (trees.choice == Choice.CALL))[: trees.node_count])
        means = (trees.deals.priors[trees.slot[calls]] * trees.surprises[calls]).sum(axis=1) / setup.big_blind
        found.append([means[trees.hand[calls] % len(LINES) == place].mean() for place in range(len(LINES))])
    return dict(zip(LINES, np.transpose(found).tolist(), strict=True))
