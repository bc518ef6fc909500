import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from rundown_bots.loops import situations, training_bets
from rundown_bots.odds.equity import pot_shares
from rundown_bots.strategy.history import Point, history_of
from rundown_bots.strategy.menu import Choice, menu_of
from rundown_bots.strategy.network import USUAL_WIDTHS
from rundown_bots.strategy.pools import Pool, normalised
from rundown_bots.strategy.preflop import PreflopSpot, table_setup
from rundown_bots.strategy.situation import Situation
from rundown_bots.strategy.trained import StoredTable, TrainedTable, read_table, table_path, trained_table, write_table
from rundown_bots.training import deals, gradient, run
from rundown_bots.training.settings import Start, random_start
from rundown_bots.training.trees import Trees
from rundown_engine.actions import Raise
from rundown_engine.cards import DECK, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street
from rundown_engine.games import GAMES
from rundown_engine.notation import deal

POOL = 96
SMALL = run.TrainingPlan("omaha", pool=POOL, new_deals=2, hands_a_deal=10)
NARROW = ((32, 32),) * 4
NO_LEARNING = (gradient.Learning(0, 0, 0, 0, 0),) * 2


@pytest.fixture(autouse=True)
def small_stock(monkeypatch):
    monkeypatch.setattr(deals, "_STOCK", 2000)


def played(game, boards, starts, network=None):
    dealt = deals.Deals(GAMES[game], boards, POOL, 1, seed=3)
    dealt.deal(0)
    trees = Trees(dealt, 2 * len(starts))
    trees.play(network or read_table(table_path(game)).network, starts, np.random.default_rng(0))
    return trees


def start_of(game, seats, stack, script=(), boards=1):
    setup = replace(table_setup(GAMES[game], seats, stack), boards=boards)
    return Start(PreflopSpot.start(setup).point.state, [], list(script))


@pytest.mark.parametrize("game", ["omaha8", "holdem"])
def test_the_betting_of_training_is_the_engines(game):
    rng, ends = random.Random(1), Counter()
    for _ in range(400):
        start = random_start(GAMES[game], 1, rng)
        situation, row = Situation.start(start.state, start.aversions), start.row()
        while turn := situation.state.turn:
            assert row.tolist() == situation.row(turn).tolist()
            menu = menu_of(situation.state, turn)
            choice = rng.choice([Choice.CALL, Choice.CALL, *np.flatnonzero(menu.possible)[:3]])
            action = menu.action(choice)
            if choice > Choice.CALL:
                action = Raise(turn.seat, rng.choice([turn.min_to, turn.max_to, rng.randint(turn.min_to, turn.max_to)]))
            will_end = training_bets.endings(row)[0, choice]
            for loop in (situations.record_actions, training_bets.act):
                loop(row, np.array([choice], dtype=np.int32), np.array([getattr(action, "to", 0)], dtype=float))
            situation = situation.after(turn, action)
            state = situation.state
            if not state.turn and state.round.can_go_on and state.street < Street.RIVER:
                situation = situation.on_street(state.on_next_street())
            assert will_end == (not situation.state.turn) == (row[0, training_bets.ACTOR] < 0)

        seats, payoffs = np.zeros((1, 9), dtype=np.int32), np.zeros((1, 9, 10), dtype=np.float32)
        training_bets.write_payoffs(row, seats, payoffs)
        pots = state.pots_after_rake()
        for seat in np.flatnonzero(state.round.live):
            own = [place for place in range(9) if seats[0, place] >> seat & 1]
            for rival in np.flatnonzero(state.round.live):  # It loses to this one alone, or to none.
                net = sum(pot.amount for pot in pots if seat in pot.seats and rival not in {*pot.seats} - {seat})
                net -= state.put_in[seat]
                won = [place for place in own if rival == seat or not seats[0, place] >> rival & 1]
                worth = net / (1 + (start.aversions[seat] if start.aversions else 0) * net)
                assert payoffs[0, seat, [*won, -1]].sum() == pytest.approx(worth, abs=8, rel=1e-5)
        ends.update(side_pots=len(pots) > 2, raked=bool(state.setup.rake), prizes=bool(start.aversions))
    assert min(ends.values()) > 10


def test_a_quarter_of_the_hands_start_with_limps():
    rng = random.Random(0)
    scripts = [random_start(GAMES["omaha"], 1, rng).script for _ in range(1000)]
    limped = [script.count(Choice.CALL) for script in scripts if script and max(script) == Choice.CALL]
    assert 210 < len(limped) < 280
    assert set(limped) == set(range(1, 8))


@pytest.mark.parametrize(("game", "boards"), [("omaha8", 1), ("sohe", 1), ("omaha", 2)])
@pytest.mark.parametrize("seats", [2, 3])
def test_a_showdown_pays_what_the_rules_do(game, boards, seats):
    trees = played(game, boards, [start_of(game, seats, 2, [Choice.POT, Choice.CALL, Choice.CALL], boards)])
    end, dealt = trees.node_count - 1, trees.deals
    first, *second = (tuple(DECK[card] for card in board) for board in dealt.boards[0])
    actions, checked = trees.last_action[end, :seats], 0
    trees.odds[1 : end + 1] = 1
    for picks in np.random.default_rng(0).integers(POOL, size=(300, seats)):
        if dealt.matrices[0, 0][np.ix_(picks, picks)].sum() == seats * (seats - 1) and checked < 20:
            trees.ranges[actions], trees.met[actions] = np.eye(POOL)[picks], dealt.matrices[0, 0, picks]
            trees.surprises[: end + 1], trees.values[:end], trees.stakes[:end, 2], trees.factors[: end + 1] = 0, 0, 0, 1
            gradient.wanted_changes(trees, NO_LEARNING)
            holes = [tuple(DECK[card] for card in dealt.holes[0, place]) for place in picks]
            shares = pot_shares(GAMES[game], holes, first, second_board=second[0] if second else None)
            assert trees.surprises[actions, picks] == pytest.approx(200 * (seats * np.array(shares) - 1), abs=0.1)
            checked += 1
    assert checked > 8


@pytest.mark.parametrize("game", ["omaha", "omaha8"])
def test_the_ranges_at_a_crowded_showdown_win_the_pot_and_no_more(game):
    trees = played(game, 1, [start_of(game, 5, 2, [Choice.POT, *[Choice.CALL] * 4])])
    end = trees.node_count - 1
    actions = trees.last_action[end, :5]
    trees.odds[1 : end + 1] = 1
    trees.surprises[: end + 1], trees.values[:end], trees.stakes[:end, 2], trees.factors[: end + 1] = 0, 0, 0, 1
    gradient.wanted_changes(trees, NO_LEARNING)
    held = normalised(trees.ranges[actions] * trees.met[actions].prod(axis=0) / trees.met[actions])
    assert (held * trees.surprises[actions]).sum() == pytest.approx(0, abs=3)


def test_training_reads_actions_as_play_does():
    start = start_of("omaha", 6, 100, [Choice.CALL, Choice.FOLD, Choice.MEDIUM, Choice.CALL, Choice.FOLD])
    trees = played("omaha", 1, [start])
    pool, situation = Pool(trained_table(GAMES["omaha"]), trees.deals.holes[0]), Situation.start(start.state)
    for node, choice in enumerate(start.script, 1):
        menu = menu_of(situation.state, situation.state.turn)
        expected = normalised(trees.deals.priors[0] * pool.likelihoods(Point(situation, menu, ((),)))[choice])
        assert trees.ranges[node] == pytest.approx(expected, abs=2e-4), node
        action = Raise(menu.turn.seat, int(trees.rows[node, training_bets.CURRENT_BET]))
        situation = situation.after(menu.turn, action if choice > Choice.CALL else menu.action(choice))


def test_the_gradient_is_passed_back_rightly():
    """Along any direction, it must say how the outputs that were asked for really change."""
    rng, network = np.random.default_rng(0), run.widened(None, NARROW, 1)
    trees = run.played_batch(SMALL, network, 1)
    by_output, by_embedding = (
        rng.normal(size=each.shape).astype("f") for each in gradient.wanted_changes(trees, NO_LEARNING)
    )
    found = gradient.passed_back(network, trees, by_output, by_embedding).astype(np.float64)

    def total(flat):
        stages = network.like(flat).stages
        outputs = [
            each.betting.activations(inputs[0])[-1]
            for each, inputs in zip(stages, trees.betting_activations, strict=True)
        ]
        numbers = [
            each.holdings.activations(inputs[0])[-1]
            for each, inputs in zip(stages, trees.holding_activations, strict=True)
        ]
        embedded = np.hstack([each.reshape(len(by_embedding), -1, SMALL.pool, 31) for each in numbers]).swapaxes(2, 3)
        return (np.vstack(outputs) * by_output).sum() + (embedded * by_embedding[:, :, :-1]).sum()

    direction = rng.normal(0, 1e-8, len(network.flat))
    change = (total(network.flat + direction) - total(network.flat - direction)) / 2
    assert change == pytest.approx(found @ direction, rel=0.01)


def test_outputs_and_holdings_are_asked_for_the_same_change():
    """Their products are what counts, so making either a little larger must gain the same."""
    trees = run.played_batch(SMALL, read_table(table_path("omaha")).network, 1)
    by_output, by_embedding = gradient.wanted_changes(trees, (SMALL.preflop, SMALL.postflop))
    of_outputs = (by_output * trees.outputs[: len(by_output)]).reshape(-1, 32).sum(axis=0)
    assert (by_embedding * trees.embedded).sum(axis=(0, 1, 3))[:-1] == pytest.approx(of_outputs[:-1], abs=1e-3)
    assert abs(of_outputs).max() > 0.1


def test_a_round_of_training_learns_that_aces_beat_seven_deuce(tmp_path):
    plan = replace(SMALL, game="holdem", seats=2, steps=200, rate=0.003, new_deals=3)
    before, holes = run.widened(None, NARROW, 1), np.array([parse_cards("AsAh"), parse_cards("7s2h")])
    hand = deal("holdem", [200] * 2).play("200")
    point = history_of(hand.setup, hand.log).point(hand.turn)
    training = run.Run(plan, before)
    training.go_on(100)
    write_table(tmp_path / "learnt.npz", StoredTable(training.result, ()))
    play = Pool(TrainedTable(GAMES["holdem"], tmp_path / "learnt.npz"), holes).play(point)
    folds, values = play.frequencies[Choice.FOLD], play.values[Choice.CALL]
    assert folds[0] < min(0.15, folds[1])
    assert values[0] > values[1]


def test_a_widened_network_plays_as_before():
    small = run.widened(None, NARROW, 1)
    large, rng = run.widened(small, USUAL_WIDTHS, 2), np.random.default_rng(0)
    for before, after in zip(sum(small.stages, ()), sum(large.stages, ()), strict=True):
        inputs = rng.random((3, len(before.weights[0])))
        assert after.activations(inputs)[-1] == pytest.approx(before.activations(inputs)[-1])
        assert after.activations(inputs)[-2][:, 32:].any()
    with pytest.raises(InvalidInputError, match="smaller"):
        run.widened(large, NARROW, 1)


def test_a_run_that_was_stopped_ends_as_one_that_was_not(tmp_path):
    plan, start = replace(SMALL, game="holdem", steps=4), run.widened(None, NARROW, 1)
    whole, resumed = run.Run(plan, start), run.Run(plan, start)
    whole.go_on(2)
    whole.save(tmp_path / "stopped.npz")
    resumed.restore(tmp_path / "stopped.npz")
    for each in (whole, resumed):
        each.go_on(10)
    assert resumed.steps == 4
    assert (resumed.result.flat == whole.result.flat).all()
    assert (resumed.result.flat != start.flat).any()
    with pytest.raises(InvalidInputError, match="other settings"):
        run.Run(replace(plan, game="omaha"), start).restore(tmp_path / "stopped.npz")
