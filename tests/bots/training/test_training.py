import numpy as np
import pytest

from rundown_bots.odds.equity import pot_shares
from rundown_bots.strategy.menu import Choice
from rundown_bots.strategy.network import RANK, WEIGHT_COUNT, Network, with_constant
from rundown_bots.training import gradient, run
from rundown_bots.training.deals import POOL, TrainingDeal
from rundown_bots.training.self_play import Batch
from rundown_engine.cards import DECK
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES


class StoppedError(Exception):
    pass


@pytest.mark.parametrize(("game", "boards"), [("omaha8", 1), ("sohe", 1), ("omaha", 2)])
def test_a_showdown_of_three_pays_what_the_rules_do(game, boards):
    deal, checked = TrainingDeal(GAMES[game], boards, np.random.default_rng(3)), 0
    beats, (first, *second) = deal.beats(np.eye(POOL, dtype=np.float32)), deal.boards(3)
    for own, one, other in np.random.default_rng(0).integers(POOL, size=(400, 3)):
        if deal.compatible[own, one] and deal.compatible[own, other] and deal.compatible[one, other] and checked < 25:
            holes = [tuple(DECK[card] for card in deal.holes[place]) for place in (own, one, other)]
            share = pot_shares(GAMES[game], holes, first, second_board=second[0] if second else None)[0]
            assert deal.shares @ (beats[one] * beats[other])[:, own] == pytest.approx(share, abs=1e-4)
            checked += 1
    assert checked > 10


def test_the_gradient_is_passed_back_rightly(monkeypatch):
    """Along any direction, it must say how the outputs that were asked for really change."""
    rng = np.random.default_rng(0)
    network = Network(rng.normal(0, 0.06, WEIGHT_COUNT).astype(np.float32))
    batch = Batch(network, GAMES["omaha"], 1, seed=5)
    wanted = {
        id(step): rng.normal(size=(len(step.hands), 2 * batch.choices, POOL)).astype(np.float32) for step in batch.steps
    }
    monkeypatch.setattr(gradient, "_wanted_outputs", lambda step, *_: wanted[id(step)])
    found = gradient.gradient(network, batch, 0.02, 0.5).astype(np.float64)

    def total(flat):
        moved, summed = Network(flat), 0
        embedded = np.ones(batch.embedded.shape)
        for view, (inputs, *_) in batch.holding_activations.items():
            embedded[view, :-1] = moved.stages[view % 4 > 0].holdings.activations(inputs)[-1].T
        for step in batch.steps:
            rows = (
                moved.stages[step.stage].betting.activations(step.activations[0])[-1].reshape(len(step.hands), 2, 7, -1)
            )
            summed += (
                rows[:, :, : batch.choices].reshape(step.rows.shape) @ embedded[step.views] * wanted[id(step)]
            ).sum()
        return summed

    direction = rng.normal(0, 1e-7, WEIGHT_COUNT)
    assert (total(network.flat + direction) - total(network.flat - direction)) / 2 == pytest.approx(
        found @ direction, rel=0.01
    )


def test_a_round_of_training_brings_the_values_nearer_to_what_hands_win():
    plan = run.TrainingPlan("holdem", steps=1000, steps_a_round=25, rate=0.02, seats=2)
    before = run._started(plan, None)
    batch = Batch(Network(before.weights), GAMES["holdem"], 1, seed=9, seats=2)
    winnings, last_steps = batch.winnings(), batch.steps[::-1]

    def error(weights):
        """Of the last decision of each hand that ends in a call or a check, whose result is known."""
        network, total, ended = Network(weights), 0, set()
        for step in last_steps:
            stage = network.stages[step.stage]
            rows = stage.betting.activations(step.activations[0])[-1].reshape(len(step.hands), 2, len(Choice), RANK)
            for place, (hand, seat, view) in enumerate(zip(step.hands, step.seats, step.views, strict=True)):
                if hand not in ended and step.chosen[place] == Choice.CALL:
                    holdings = with_constant(stage.holdings.activations(batch.holding_activations[view][0])[-1])
                    result = (winnings[hand, seat] - step.paid[place]) / step.units[place]
                    total += np.mean((rows[place, 1, Choice.CALL] @ holdings - result) ** 2)
                ended.add(hand)
        return total

    assert error(run._round(plan, before, 0).weights) < 0.9 * error(before.weights)


def test_the_more_valuable_action_is_played_more():
    batch = Batch(Network(np.zeros(WEIGHT_COUNT, dtype=np.float32)), GAMES["holdem"], 1, seed=5, seats=2)
    step = batch.steps[0]
    step.values[:, Choice.FOLD] = step.pots[:, None]
    wanted = gradient._wanted_outputs(step, np.zeros_like(step.ranges), temperature=0.02)[step.played[:, Choice.FOLD]]
    assert wanted[:, Choice.FOLD].min() > 0 > wanted[:, Choice.POT].min()


def test_a_run_that_was_stopped_ends_as_one_that_was_not(tmp_path):
    plan = run.TrainingPlan("holdem", steps=2, steps_a_round=1)

    def stop(progress):
        raise StoppedError

    with pytest.raises(StoppedError):
        run.train(plan, tmp_path / "stopped.npz", None, stop)
    rounds = []
    resumed = run.train(plan, tmp_path / "stopped.npz", None, rounds.append)
    assert [progress.steps for progress in rounds] == [2]
    assert (resumed == run.train(plan, tmp_path / "whole.npz", None, rounds.append)).all()
    with pytest.raises(InvalidInputError, match="other settings"):
        run.train(run.TrainingPlan("omaha", steps=2), tmp_path / "whole.npz", None, rounds.append)
