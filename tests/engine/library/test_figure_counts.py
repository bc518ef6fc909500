"""Figures split by situation, the pool's, the balanced ones, and the hands behind each."""

import pytest

from rundown_engine.events import Acted
from rundown_engine.history.formats.files import Pasted
from rundown_engine.history.record import HandRecord
from rundown_engine.library import habits, reviews, situations
from rundown_engine.library.figure_counts import (
    FEWEST_CHANCES_TO_LOCK,
    balanced_figures,
    comparisons,
    figure_totals,
    hands_of,
    measured_rate,
    split_figure,
)
from rundown_engine.library.importing import import_hands
from rundown_engine.library.search import Filter, find
from rundown_engine.library.stats import Scope, combined, stats_by_purse
from rundown_engine.notation import deal
from tests.engine.history.samples import PHH, SITES

FLOP = "2c7d9h"
POOL = Scope(is_pool=True)


def add(store, actions, stacks=(1000, 1000, 1000)):
    """The player has the button, and the others are named after their blinds."""
    hand = deal("holdem", list(stacks)).play(actions)
    return store.add_hand("s", HandRecord(str(store.hand_count()), hand, hand.setup.positions, (0, 1, 2), 3, hero=2), 0)


def review(store, hand_id, *frequencies):
    record = store.hand(hand_id)
    places = [place for place, event in enumerate(record.hand.log) if isinstance(event, Acted) and event.seat == 2]
    figures = balanced_figures(record, dict(zip(places, frequencies, strict=True)))
    reviews.put(store, hand_id, 1, 0, whole=reviews.StoredReview(figures=figures))


def rows(store, scope, habit):
    found = split_figure(store, scope, habit).rows
    return {split.key: {row.name: tuple(row.rate) for row in parts} for split, parts in found.items()}


def test_a_figure_splits_by_what_was_known_before_the_decision(store):
    add(store, f"30 call call {FLOP} check check 50 fold fold", (250, 1000, 3000))
    add(store, f"30 call fold {FLOP} check check Ts 20 fold", (250, 1000, 3000))
    add(store, f"30 fold 90 250 call {FLOP} check 100 fold", (3000, 2000, 3000))
    assert rows(store, Scope(), habits.CONTINUATION_BET) == {
        "position": {"BTN": (2, 3)},
        "pot": {"Single-raised": (1, 2), "4-bet or more": (1, 1)},
        "players": {"Heads-up": (1, 2), "Three": (1, 1)},
        "stack": {"Under 30 bb": (0, 1), "70 to 130 bb": (1, 1), "200 bb and up": (1, 1)},
    }
    assert rows(store, Scope(player="BB"), habits.VPIP) == {
        "position": {"BB": (2, 3)},
        "pot": {"Raised": (2, 3)},
        "players": {"One in": (1, 1), "Two in": (1, 2)},
        "stack": {"70 to 130 bb": (1, 2), "200 bb and up": (1, 1)},
    }


@pytest.mark.parametrize("scope", [Scope(), POOL, Scope(player="p2")])
def test_every_way_of_counting_agrees_and_a_figure_lists_the_hands_that_it_counts(store, scope):
    import_hands(store, [Pasted(SITES), Pasted(PHH)])
    totals, with_results = figure_totals(store, scope), combined(stats_by_purse(store, scope).values()).overall
    assert totals.hands == with_results.hands > 0
    for habit in habits.EVERY_HABIT:
        found = split_figure(store, scope, habit)
        assert totals.rate(habit) == with_results.rate(habit) == found.whole.rate
        for parts in found.rows.values():
            assert sum(row.rate.could for row in parts) == found.whole.rate.could
            if habit in habits.BEFORE_THE_FLOP and not scope.is_pool:
                for row in parts:
                    listed = (find(store, hands_of(scope, habit, row.situation, taken=each)) for each in (True, None))
                    assert tuple(map(len, listed)) == row.rate


def test_the_pool_is_everyone_but_the_player_and_can_be_narrowed_to_a_seat(store):
    folded, called = (
        add(store, f"30 fold call {FLOP} check 20 fold"),
        add(store, f"30 call fold {FLOP} check 20 60 fold"),
    )
    fold = habits.FOLD_TO_CONTINUATION_BET
    assert (figure_totals(store, POOL).rate(habits.PFR), figure_totals(store, POOL).rate(fold)) == ((0, 4), (1, 2))
    assert figure_totals(store, POOL._replace(wanted=Filter(position="BB"))).rate(fold) == (1, 1)
    assert [find(store, hands_of(POOL, fold, taken=taken)) for taken in (True, False)] == [[folded], [called]]


def test_the_balanced_figure_is_the_mean_of_the_coachs_frequencies_in_the_same_spots(store):
    bet, checked = (
        add(store, f"30 call call {FLOP} check check 50 fold fold"),
        add(store, f"30 fold call {FLOP} check check Ts 20 fold"),
    )
    add(store, f"30 fold call {FLOP} check 20 fold")  # Not reviewed.
    review(store, bet, {"raise": 0.5, "call": 0.25, "fold": 0.25}, {"bet": 0.2, "check": 0.8})
    review(store, checked, {"raise": 1}, {"bet": 0.6, "check": 0.4}, {"fold": 0.5, "call": 0.5})
    compared = comparisons(store, Scope())
    assert {key: (*each.played, round(each.balanced)) for key, each in compared.items()} == {
        "vpip": (2, 2, 88),
        "pfr": (2, 2, 75),
        "steal": (2, 2, 75),
        "limp": (0, 2, 12),
        "continuation_bet": (1, 2, 40),
        "aggression": (1, 2, 44),
    }
    by_players = split_figure(store, Scope(), habits.CONTINUATION_BET).rows[situations.PLAYERS_ON_FLOP]
    assert [(row.rate, round(row.comparison.balanced)) for row in by_players] == [((1, 2), 60), ((1, 1), 20)]


def test_another_players_balanced_figure_weights_the_players_reviewed_spots_by_their_own(store):
    def raised_pot(hero, others, frequency=None):
        actions = (
            f"30 call call {FLOP} check check 50 fold fold" if others == 2 else f"30 fold call {FLOP} check 50 fold"
        )
        hand = deal("holdem", [1000] * 3).play(actions)
        names = ("SB", "BB", "Me") if hero == 2 else ("Me", "BB", "Ann")
        hand_id = store.add_hand("s", HandRecord(str(store.hand_count()), hand, names, (0, 1, 2), 3, hero=hero), 0)
        if frequency is not None:
            review(store, hand_id, {"raise": 1}, {"bet": frequency, "check": 1 - frequency})

    def balanced():
        return split_figure(store, Scope(player="Ann"), habits.CONTINUATION_BET).whole.comparison.balanced

    for others in (1, 2, 2, 2):
        raised_pot(0, others)
    for _ in range(10):
        raised_pot(2, 1, 0.6)
    assert balanced() is None  # Most of her spots are three-way, and none of those is reviewed.
    for _ in range(10):
        raised_pot(2, 2, 0.2)
    assert balanced() == pytest.approx(30)


def test_a_hand_with_two_decisions_before_the_flop_is_one_chance(store):
    review(
        store,
        add(store, "call 40 fold 130 fold"),
        {"call": 0.5, "raise": 0.25, "fold": 0.25},
        {"raise": 0.5, "call": 0.5},
    )
    compared = comparisons(store, Scope())
    assert [compared[key] for key in ("vpip", "pfr", "limp_raise")] == [((1, 1), 0.75, 1)] * 2 + [((1, 1), 0.5, 1)]


def test_a_rate_to_lock_widens_its_situation_until_it_has_enough_chances(store):
    fold, within = habits.FOLD_TO_CONTINUATION_BET, {situations.POSITION: "BB", situations.POT_ON_FLOP: "3-bet"}
    add(store, f"30 call fold {FLOP} check 20 60 fold")
    assert measured_rate(store, POOL, fold) is None
    for _ in range(enough := FEWEST_CHANCES_TO_LOCK):
        add(store, f"30 fold call {FLOP} check 20 fold")
    assert measured_rate(store, POOL, fold, within) == (enough, enough)
    assert measured_rate(store, POOL, fold, {situations.POSITION: "SB"}) == (enough, enough + 1)
