"""One batch of self-play, and what it says about every weight.

Each hand follows one line of betting, with the whole pool of holdings in every seat: an action is drawn by how often
the player's range takes it, and then reweights that range. So one hand teaches about all holdings at once, and its
result is counted against ranges, which is far less noisy than against single hands.
"""

import random
from dataclasses import dataclass, field
from math import exp, log

import numpy as np

from rundown_bots.odds.arrays import Bools, Floats, Ints
from rundown_bots.strategy.coverage import MOST_TRAINED_SEATS
from rundown_bots.strategy.menu import LARGEST_FRACTIONS, Choice, Menu, menu_of
from rundown_bots.strategy.network import (
    PREFERENCE_SCALE,
    RANK,
    TREMBLE,
    Network,
    loose_play,
    softmax,
    with_constant,
)
from rundown_bots.strategy.situation import Situation
from rundown_bots.strategy.texture import texture
from rundown_bots.training.deals import POOL, TrainingDeal
from rundown_bots.training.settings import random_limit, random_start
from rundown_engine.actions import BettingAction, Raise
from rundown_engine.events import Street
from rundown_engine.games import Game, Limit

DEALS, HANDS_A_DEAL = 5, 24
_EXPLORATION = (0.13, 0.2)
"""Before the flop and after it, how often an action is drawn at random so that all of them keep their values."""
_EXPLORED = np.array([0.5, 1.2, 0.3, 0.3, 1.2, 0.3, 0.2]), np.array([0.4, 1.2, 1, 0.7, 1, 0.6, 0.4])
_ODD_SIZES = 0.35
"""How often a bet is not its choice's usual size."""


@dataclass(slots=True)
class Decisions:
    """The next decision of many hands. Each array has a row for each, and is then by choice, by holding, or both."""

    stage: int
    hands: Ints
    seats: Ints
    views: Ints
    """Which deal on which street."""
    activations: list[Floats]
    rows: Floats
    """The betting network's output, by choice with the preferences first."""
    played: Bools
    preferences: Floats
    frequencies: Floats
    values: Floats
    """In chips."""
    pots: Floats
    units: Floats
    ranges: Floats
    """The player's, before acting."""
    chosen: Ints
    drawn_with: Floats
    """The chance with which the choice was drawn."""
    on_course: Floats
    """How much likelier the line so far is in real play than it was to be drawn."""
    weight_before: Floats
    """The same for each holding, which also allows for the cards that it takes from the others' ranges."""
    weight_after: Floats = field(init=False)
    paid: Floats = field(init=False)


class Batch:
    def __init__(self, network: Network, game: Game, board_count: int, seed: int, seats: int = 0) -> None:
        self._network = network
        self._rng, self._draws = np.random.default_rng(seed), random.Random(seed)
        limits = [random_limit(game, self._draws) for _ in range(DEALS)]
        self.choices = len(Choice) if Limit.NO in limits else Choice.POT + 1
        self.deals = [TrainingDeal(game, board_count, self._rng) for _ in limits]
        starts = [
            random_start(game, limit, board_count, self._draws, seats) for limit in limits for _ in range(HANDS_A_DEAL)
        ]
        self._situations = [Situation.start(state) for state in starts]
        self.holding_activations: dict[int, list[Floats]] = {}
        self.embedded = np.zeros((DEALS * len(Street), RANK, POOL), dtype=np.float32)
        priors = np.repeat([deal.prior for deal in self.deals], HANDS_A_DEAL, axis=0)
        self._ranges = np.repeat(priors[:, None], MOST_TRAINED_SEATS, axis=1)
        met = np.repeat([deal.prior @ deal.compatible for deal in self.deals], HANDS_A_DEAL, axis=0)
        self._met = np.repeat(met[:, None], MOST_TRAINED_SEATS, axis=1)
        self._on_course = np.ones(len(starts), dtype=np.float32)
        self.weights = np.ones((len(starts), POOL), dtype=np.float32)
        self.steps: list[Decisions] = []
        for stage in (0, 1):
            hands = range(len(starts))
            while menus := {hand: menu for hand in hands if (menu := self._next_menu(hand, stage))}:
                self.steps.append(self._decide(stage, menus))
                hands = list(menus)  # type: ignore[assignment]

    def _next_menu(self, hand: int, stage: int) -> Menu | None:
        situation = self._situations[hand]
        state = situation.state
        if state.street and not stage:
            return None
        turn = state.turn
        if turn is None and stage and state.street < Street.RIVER and state.round.can_go_on:
            state = state.on_next_street()
            self._situations[hand], turn = situation.on_street(state), state.turn
        return turn and menu_of(state, turn)

    def _view(self, hand: int) -> int:
        deal, street = hand // HANDS_A_DEAL, self._situations[hand].state.street
        view = deal * len(Street) + street
        if view not in self.holding_activations:
            layers = self._network.stages[street > 0].holdings
            self.holding_activations[view] = layers.activations(self.deals[deal].features(street).T)
            self.embedded[view] = with_constant(self.holding_activations[view][-1])
        return view

    def _decide(self, stage: int, menus: dict[int, Menu]) -> Decisions:
        # 1. Every holding's frequencies and values.
        hands, count, width = np.array(list(menus)), len(menus), self.choices
        situations = [self._situations[hand] for hand in menus]
        pairs = list(zip(situations, menus.values(), strict=True))
        inputs = np.array([situation.inputs(menu) for situation, menu in pairs], dtype=np.float32)
        if stage:
            boards = [self.deals[hand // HANDS_A_DEAL].boards(self._situations[hand].state.street) for hand in menus]
            inputs = np.hstack([inputs, np.array([texture(each) for each in boards])])
        activations = self._network.stages[stage].betting.activations(inputs)
        rows = activations[-1].reshape(count, 2, len(Choice), RANK)[:, :, :width].reshape(count, -1, RANK)
        views = np.array([self._view(hand) for hand in menus])
        outputs = rows @ self.embedded[views]
        possible = np.array([menu.possible[:width] for menu in menus.values()])
        played = np.array([menu.played[:width] for menu in menus.values()])
        pots = np.array([menu.pot_once_called for menu in menus.values()], dtype=np.float32)
        units = np.array([situation.value_unit(menu) for situation, menu in pairs], dtype=np.float32)
        preferences = outputs[:, :width] * np.float32(PREFERENCE_SCALE)
        frequencies = softmax(preferences, played)
        values = outputs[:, width:] * units[:, None, None]
        values[:, Choice.FOLD] = 0
        likelihoods = (1 - TREMBLE) * frequencies + TREMBLE * loose_play(values / pots[:, None, None], possible)

        # 2. Draw one action for each hand.
        seats = np.array([menu.turn.seat for menu in menus.values()])
        ranges = self._ranges[hands, seats]
        real = (likelihoods @ ranges[:, :, None])[:, :, 0]
        explored = possible * _EXPLORED[stage][:width]
        chances = (1 - _EXPLORATION[stage]) * real + _EXPLORATION[stage] * explored / explored.sum(
            axis=1, keepdims=True
        )
        totals = chances.cumsum(axis=1)
        chosen = (totals <= self._rng.random((count, 1)) * totals[:, -1:]).sum(axis=1)
        each = np.arange(count)
        drawn_with = chances[each, chosen].astype(np.float32)
        step = Decisions(
            stage, hands, seats, views, activations, rows, played, preferences, frequencies, values, pots, units,
            ranges, chosen, drawn_with, self._on_course[hands], self.weights[hands],
        )  # fmt: skip

        # 3. Play it, and narrow the player's range.
        narrowed = ranges * likelihoods[each, chosen] + np.float32(1e-20)
        narrowed /= narrowed.sum(axis=1, keepdims=True)
        narrowed = np.maximum(narrowed, np.float32(1e-9))  # Smaller numbers than a float holds are very slow.
        met = np.empty_like(narrowed)
        ends = np.searchsorted(hands, np.arange(DEALS + 1) * HANDS_A_DEAL).tolist()
        for deal, start, end in zip(self.deals, ends, ends[1:], strict=False):
            np.matmul(narrowed[start:end], deal.compatible, out=met[start:end])
        met += 1e-3
        odds = np.maximum(real[each, chosen] / drawn_with, 0.01)
        step.weight_after = self.weights[hands] = step.weight_before * odds[:, None] * met / self._met[hands, seats]
        self._ranges[hands, seats], self._met[hands, seats] = narrowed, met
        self._on_course[hands] *= odds
        paid = []
        for hand, (situation, menu), choice in zip(menus, pairs, chosen.tolist(), strict=True):
            after = self._situations[hand] = situation.after(menu.turn, self._action(menu, choice))
            paid.append(after.state.put_in[menu.turn.seat] - situation.state.put_in[menu.turn.seat])
        step.paid = np.array(paid, dtype=np.float32)
        return step

    def _action(self, menu: Menu, choice: int) -> BettingAction:
        action, turn = menu.action(choice), menu.turn
        if not isinstance(action, Raise) or choice == Choice.ALL_IN or self._draws.random() > _ODD_SIZES:
            return action
        smallest = LARGEST_FRACTIONS.get(Choice(choice - 1), 0.04)
        fraction = exp(self._draws.uniform(log(smallest), log(LARGEST_FRACTIONS[Choice(choice)])))
        to = max(turn.min_to or 0, min(turn.max_to or 0, menu.current_bet + round(fraction * menu.pot_once_called)))
        return Raise(turn.seat, to) if menu.choice_of_raise(to) == choice else action

    def winnings(self) -> Floats:
        """By hand, seat and holding: the chips that come back at the end, against the others' final ranges."""
        won = np.zeros_like(self._ranges)
        for hand, situation in enumerate(self._situations):
            state, deal = situation.state, self.deals[hand // HANDS_A_DEAL]
            pots = state.pots_after_rake()
            live = pots[0].seats
            beats = dict(zip(live, deal.beats(self._ranges[hand, live]), strict=True)) if len(live) > 1 else {}
            for pot in pots:
                for seat in pot.seats:
                    rivals = [beats[other] for other in pot.seats if other != seat]
                    share = deal.shares @ np.multiply.reduce(rivals) if rivals else 1
                    won[hand, seat] += share * pot.amount
        return won
