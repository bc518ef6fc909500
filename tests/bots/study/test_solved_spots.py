from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import numpy as np
import pytest

from rundown_bots.coach.verdicts import Grade
from rundown_bots.odds.sampling import random_holes
from rundown_bots.odds.spare_memory import empty_spare_caches
from rundown_bots.study.comparing import compared
from rundown_bots.study.locks import lock_rules_for
from rundown_bots.study.plan import LockedPlay, LockRule, StudyPlan
from rundown_bots.study.practice import PracticeHand
from rundown_bots.study.preparing import RangeError, matching, spot_of
from rundown_bots.study.showdowns import Showdowns
from rundown_bots.study.streets import SolveRequest
from rundown_bots.study.walk import Walk
from rundown_engine.cards import DECK, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES, Limit

WATCH = SolveRequest(0.005)
# The nuts or nothing, against a hand that beats only a bluff.
RIVER = StudyPlan("holdem", Limit.NO, "Kh9h4c2s7d", 1000, 1000, ranges=("KsKd,5s3d", "9s8s"), bets=(100,), is_fine=True)
TURN = StudyPlan(
    "holdem", Limit.NO, "Kh9h4c2s", 1000, 3000, ranges=("KK,QJ,AK", "99,JT,KQ"), bets=(100,), most_raises=1
)


@pytest.fixture(scope="module")
def river():
    return Walk.of(RIVER, WATCH)


@pytest.fixture(scope="module")
def turn():
    return Walk.of(TURN, WATCH)


def share_by_the_rules(game, first, second, board):
    shares = []
    for half in game.halves:
        ours, theirs = ((made.strength if (made := half.best(hole, board)) else -1) for hole in (first, second))
        if max(ours, theirs) >= 0:
            shares.append((ours > theirs) + (ours == theirs) / 2)
    return sum(shares) / len(shares)


@pytest.mark.parametrize(("name", "board"), [("omaha8", "Ks7h4h2c"), ("sohe", "Ks7h4h2c"), ("holdem", "Ks7h4h")])
def test_equities_and_next_cards_match_dealing_every_run_out(name, board):
    game, board, rng = GAMES[name], parse_cards(board), np.random.default_rng(3)
    unseen = [card for card in DECK if card not in board]
    holes = random_holes(game, np.array(unseen), 2, rng), random_holes(game, np.array(unseen), 3, rng)
    weights = [np.array([1.0, 3]), np.array([2.0, 1, 5])]
    deals = [
        (weight * other_weight, run_out, share_by_the_rules(game, first, second, board + run_out))
        for first, weight in zip(map(tuple, holes[0].tolist()), weights[0], strict=True)
        for second, other_weight in zip(map(tuple, holes[1].tolist()), weights[1], strict=True)
        if not set(first) & set(second)
        for run_out in combinations([card for card in unseen if card not in first + second], 5 - len(board))
    ]

    def mean(chosen):
        return np.average([deal[2] for deal in chosen], weights=[deal[0] for deal in chosen])

    showdowns = Showdowns(game, (board,), holes)
    assert showdowns.chances(0, weights) @ showdowns.equities(0, weights[1]) == pytest.approx(mean(deals), abs=1e-5)
    assert showdowns.chances(1, weights) @ showdowns.equities(1, weights[0]) == pytest.approx(1 - mean(deals), abs=1e-5)
    cards = {card for deal in deals for card in deal[1]}
    expected = {card: mean([deal for deal in deals if card in deal[1]]) for card in cards}
    assert showdowns.by_next_card(weights) == pytest.approx(expected, abs=1e-5)
    shares = showdowns.shares
    empty_spare_caches()
    assert showdowns.shares is not shares and (showdowns.shares == shares).all()


def test_the_textbook_river_is_shown_by_kind_in_big_blinds(river):
    [everything] = river.street.plays(()).rows(river.street.ways[0])
    kinds = {kind.name: kind.mix for kind in everything.children}
    assert everything.mix.frequencies == pytest.approx((0.25, 0.75), abs=0.02)
    assert kinds["No pair"].frequencies == pytest.approx((0.5, 0.5), abs=0.03)
    assert (kinds["Set"].values[1], kinds["Set"].equity) == pytest.approx((15, 1), abs=0.3)


def test_both_ranges_are_compared_after_the_actions(river):
    found = compared(river.street, (1000,))
    assert found.equities == pytest.approx((2 / 3, 1 / 3), abs=0.02)
    assert (found.tops[0].name, found.tops[0].shares) == ("The nuts", pytest.approx((2 / 3, 0), abs=0.02))
    assert (found.curves[0][10], found.curves[0][90]) == pytest.approx((0, 1))
    assert np.sum([kind.shares for kind in found.kinds[0].children], axis=0) == pytest.approx((1, 1))


@pytest.mark.parametrize(
    ("lock", "line", "frequencies"),
    [
        (LockedPlay((), LockRule.NEVER_BLUFFS), (1000,), (1, 0)),
        (LockedPlay((), LockRule.BLUFFS_TOO_MUCH), (1000,), (0, 1)),
        (LockedPlay((), LockRule.NEVER_BETS), (), (1, 0)),
        (LockedPlay((1000,), LockRule.CALLS_TOO_MUCH), (), (0.5, 0.5)),
        (LockedPlay((1000,), LockRule.NEVER_FOLDS), (1000,), (0, 1)),
        (LockedPlay((1000,), LockRule.FOLDS_TOO_MUCH), (), (0, 1)),
        (LockedPlay((), LockRule.ALWAYS, 1000, "53"), (1000,), (0, 1)),
    ],
)
def test_a_locked_leak_gets_the_textbook_answer(river, lock, line, frequencies):
    street = river.locked((lock,), WATCH).street
    assert street.plays(line).mix().frequencies == pytest.approx(frequencies, abs=0.03)
    assert line in [change.line for change in street.changes()]
    player = street.player_at(lock.line)
    assert street.solution.values[player] < street.balanced.values[player] + 2


def test_locks_of_one_decision_apply_in_turn_and_can_be_undone(river):
    locks = LockedPlay((), LockRule.NEVER_BETS), LockedPlay((), LockRule.NEVER_SLOWPLAYS)
    locked = river.locked(locks, WATCH)
    assert locked.street.plays(()).mix().frequencies == pytest.approx((0.5, 0.5), abs=0.001)
    assert locked.locked((), WATCH).street.solution is river.street.solution


def test_a_lock_that_makes_no_sense_is_refused(river):
    assert LockRule.CALLS_TOO_MUCH not in lock_rules_for(("check", 50))
    with pytest.raises(InvalidInputError, match="does not fit"):
        river.locked((LockedPlay((), LockRule.NEVER_FOLDS),), WATCH)
    with pytest.raises(InvalidInputError, match="no hand of this range fits AA"):
        river.locked((LockedPlay((), LockRule.ALWAYS, "check", "AA"),), WATCH)


def test_going_back_keeps_the_way_until_another_is_chosen(turn):
    [card] = parse_cards("7d")
    walk = turn.after(1000).dealt(card, WATCH).after("check")
    assert (walk.lines, walk.street.spot.start.round.pot) == (((1000, "call"), ("check",)), 3000)
    start = walk.back().back().back().back()
    assert (start.depth, start.line, start.lines) == (0, (), walk.lines)
    assert start.after(1000).dealt(card, WATCH).street is walk.street
    assert start.after("check").lines == (("check",),)


def test_a_plan_leads_back_to_the_same_decision_and_locks(turn):
    walk = (
        turn.locked((LockedPlay((), LockRule.NEVER_BLUFFS),), WATCH).dealt(parse_cards("7d")[0], WATCH).after("check")
    )
    again = Walk.of(walk.plan, WATCH)
    assert (again.plan, again.line) == (walk.plan, ("check",))
    assert again.street.plays(again.line).mix() == walk.street.plays(walk.line).mix()


def test_a_hand_is_added_to_a_range_once_and_hardly_weighs():
    plan = replace(RIVER, added_hands=((0, "AsAh"), (0, "KdKs"), (1, "KhQh")))
    first, second = spot_of(plan).ranges
    assert (len(first.holes), len(second.holes), first.weights[-1]) == (3, 1, 0.01)


def test_a_bad_range_names_its_player():
    with pytest.raises(RangeError, match="the range of IP") as raised:
        spot_of(replace(RIVER, ranges=("AA", "ZZ(")))
    assert raised.value.player == 1


def test_a_sohe_filter_can_name_each_half():
    holes = np.array([parse_cards("AsAhKsKh3c2c"), parse_cards("KsKhAsAh3c2c")])
    assert matching(GAMES["sohe"], holes, "AA/KK", parse_cards("9d8d7d")).tolist() == [True, False]


def test_a_mixed_bluff_is_no_fault_and_paying_off_the_nuts_is(river):
    rng = np.random.default_rng(0)
    deals = {deal.cards(0)[0].rank: deal for deal in (PracticeHand.dealt(river.street, (), 0, rng) for _ in range(20))}
    nuts, air = deals[11], deals[3]
    assert not any(air.after(step).verdicts[0].grade.is_fault for step in air.choices)
    assert nuts.after(1000).verdicts[0].grade is Grade.BEST
    facing = PracticeHand.dealt(river.locked((LockedPlay((), LockRule.NEVER_BLUFFS),), WATCH).street, (1000,), 1, rng)
    assert [taken.action.verb for taken in facing.actions_taken] == ["bet"]
    called = facing.after("call").played_on(rng, WATCH)
    assert (called.verdicts[0].grade, called.verdicts[0].loss, called.net) == (Grade.MISTAKE, pytest.approx(10), -10)
    assert facing.after("fold").played_on(rng, WATCH).net == 0


def test_practice_pays_the_pot_less_the_rake():
    plan = replace(RIVER, ranges=("KsKd", "9s8s"), rake_percent=Decimal(5), rake_cap=120)
    street, rng = Walk.of(plan, WATCH).street, np.random.default_rng(0)
    nets = [
        PracticeHand.dealt(street, line, 0, rng).played_on(rng, WATCH).net
        for line in (("check", "check"), (1000, "fold"), (1000, "call"))
    ]
    # Each counts from the end of its line. A bet that is not called comes back whole, and the cap holds the last.
    assert nets == pytest.approx([10 - 0.5, 10 + 10 - 0.5, 30 - 1.2])


def test_practice_goes_on_across_streets_even_off_the_strategy(turn):
    rng, streets = np.random.default_rng(1), set()
    for student in (0, 1) * 6:
        deal = PracticeHand.dealt(turn.street, (), student, rng).played_on(rng, WATCH)
        while deal.net is None:
            deal = deal.after(list(deal.choices)[rng.integers(2)]).played_on(rng, WATCH)
        cards = deal.cards(0) + deal.cards(1) + deal.boards[0]
        assert len(set(cards)) == len(cards)
        assert -30 <= deal.net <= 40
        assert all(sum(verdict.mix.frequencies) == pytest.approx(1) for verdict in deal.verdicts)
        streets |= {verdict.street.label for verdict in deal.verdicts}
    assert streets == {"Turn", "River"}
