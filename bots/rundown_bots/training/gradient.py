"""From a batch of self-play to the direction in which every weight should move.

Values move towards what the rest of the hand brought. Frequencies move towards the actions that are worth more, and
are held a little towards playing all of them. That pull is what makes self-play settle and not go round in circles
(Sokota and others, "magnetic mirror descent", 2023); it is eased as training goes on.
"""

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.strategy.menu import Choice
from rundown_bots.strategy.network import PREFERENCE_SCALE, RANK, Layers, Network
from rundown_bots.training.deals import POOL
from rundown_bots.training.self_play import Batch, Decisions
from rundown_engine.events import Street

_LARGEST_TRACE = 1.6
"""How far one hand's surprise is scaled up as it is passed back to the player's earlier decisions."""
_LARGEST_ODDS = 6.0
_OFF_RANGE_WEIGHT = 0.3
"""Holdings that the player would not have here count too: they are needed to value playing them earlier."""
_REVIVAL = 0.02
"""An action that is never played still gains at this rate where it is better."""
_LARGEST_PREFERENCE, _BOUND_WEIGHT = 8, 0.001


def gradient(network: Network, batch: Batch, temperature: float, trace_decay: float) -> Floats:
    """`temperature` is the share of the pot for which an action is played e times less often.

    With a `trace_decay` of 0 a decision is judged by the value of the player's next one, which is steady but can be
    wrong. With 1 it is judged by the end of the hand, which is right on average but noisy.
    """
    total = Network(np.zeros_like(network.flat))
    ahead = batch.winnings()
    weight_ahead = np.repeat(batch.weights[:, None], ahead.shape[1], axis=1)
    by_embedding = np.zeros_like(batch.embedded)
    by_output: tuple[list[Floats], list[Floats]] = [], []
    for step in reversed(batch.steps):
        each, place = np.arange(len(step.hands)), (step.hands, step.seats)
        odds = np.minimum(weight_ahead[place] / step.weight_after, _LARGEST_ODDS)
        surprise = odds * (ahead[place] - step.paid[:, None] - step.values[each, step.chosen])
        surprise[step.chosen == Choice.FOLD] = 0
        trace = trace_decay * np.minimum(step.frequencies[each, step.chosen] / step.drawn_with[:, None], _LARGEST_TRACE)
        ahead[place] = (step.frequencies * step.values).sum(axis=1) + trace * surprise
        weight_ahead[place] = step.weight_before

        wanted = _wanted_outputs(step, surprise, temperature)
        by_row = np.zeros((len(each), 2, len(Choice), RANK), dtype=np.float32)
        by_row[:, :, : batch.choices] = (wanted @ batch.embedded[step.views].transpose(0, 2, 1)).reshape(
            len(each), 2, -1, RANK
        )
        by_output[step.stage].append(by_row.reshape(len(each), -1))
        for view in np.unique(step.views).tolist():
            mine = step.views == view
            by_embedding[view] += step.rows[mine].reshape(-1, RANK).T @ wanted[mine].reshape(-1, POOL)

    for stage, (layers, sums) in enumerate(zip(network.stages, total.stages, strict=True)):
        if steps := [step.activations for step in reversed(batch.steps) if step.stage == stage]:
            _pass_back(layers.betting, sums.betting, steps, np.concatenate(by_output[stage]))
            views = [view for view in batch.holding_activations if (view % len(Street) > 0) == stage]
            wanted = by_embedding[views, :-1].transpose(0, 2, 1).reshape(-1, RANK - 1)
            _pass_back(layers.holdings, sums.holdings, [batch.holding_activations[view] for view in views], wanted)
    return total.flat


def _wanted_outputs(step: Decisions, surprise: Floats, temperature: float) -> Floats:
    """By decision, output and holding, how each output should change."""
    count, choices = step.played.shape
    each, pots, frequencies = np.arange(count), step.pots[:, None], step.frequencies
    weights = (step.ranges + _OFF_RANGE_WEIGHT / POOL) * np.sqrt(step.on_course.clip(0.1, 1))[:, None]
    # The sizes share one action's pull between them, or having more sizes would make betting likelier.
    sharing = np.ones((count, choices, 1), dtype=np.float32)
    sharing[:, Choice.SMALL :, 0] = step.played[:, Choice.SMALL :].sum(axis=1, keepdims=True).clip(min=1)
    gains = step.values / pots[:, None] - np.float32(temperature) * np.log(frequencies * sharing + np.float32(1e-12))
    gains -= (frequencies * gains).sum(axis=1, keepdims=True)
    wanted = np.zeros((count, 2 * choices, POOL), dtype=np.float32)
    preferences = wanted[:, :choices]
    played = step.played[:, :, None].astype(np.float32)
    preferences += (frequencies + np.float32(_REVIVAL) * (gains > 0) * played) * gains.clip(max=2)
    # The values are estimates. The action that was drawn corrects its own, scaled up for how seldom it is drawn.
    correction = frequencies[each, step.chosen] * surprise / pots / np.maximum(step.drawn_with, 0.12)[:, None]
    preferences[each, step.chosen] += correction
    preferences -= frequencies * preferences.sum(axis=1, keepdims=True)
    # Without a bound, the preference for an action that is always best would grow for ever.
    excess = step.preferences - step.preferences.clip(-_LARGEST_PREFERENCE, _LARGEST_PREFERENCE)
    preferences -= (np.float32(_BOUND_WEIGHT) * excess + np.float32(1e-4) * step.preferences) * played
    preferences *= (PREFERENCE_SCALE * weights * pots / step.units[:, None])[:, None]
    wanted[each, choices + step.chosen] = weights * surprise / step.units[:, None]
    return wanted


def _pass_back(layers: Layers, sums: Layers, activations: list[list[Floats]], wanted: Floats) -> None:
    for depth in reversed(range(len(layers.weights))):
        inputs = np.concatenate([each[depth] for each in activations])
        sums.weights[depth] += inputs.T @ wanted
        sums.biases[depth] += wanted.sum(axis=0)
        if depth:
            wanted = (wanted @ layers.weights[depth].T) * (inputs > 0)
