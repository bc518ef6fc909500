"""The definitions of docs/statistics.md. Each case gives, by position, the times done and the chances."""

import pytest
from hypothesis import given

from rundown_engine.betting_state import before_each_action
from rundown_engine.events import Award, Street, Verb
from rundown_engine.library import habits, stat_flags
from rundown_engine.library.seat_flags import stat_flags_of
from rundown_engine.notation import deal
from tests.random_play import played_hands_of_every_kind

YES, NO = (1, 1), (0, 1)
SIX, FOUR, THREE, TWO = ([1000] * count for count in (6, 4, 3, 2))
FLOP = "2c7d9h"


def counted(habit, stacks, actions, cap=0, **options):
    hand = deal("holdem", stacks, **options).play(actions)
    seats = zip(hand.setup.positions, stat_flags_of(hand, cap).traits, strict=True)
    return {
        position: ((traits & habit.did).bit_count(), (traits & habit.could).bit_count())
        for position, traits in seats
        if traits & (habit.did | habit.could)
    }


@pytest.mark.parametrize(
    "stacks, options, actions, steals, folds",
    [
        (SIX, {}, "fold fold 30 fold fold call", {"CO": YES}, {"SB": YES, "BB": NO}),
        (SIX, {}, "fold fold fold fold 30 fold", {"CO": NO, "BTN": NO, "SB": YES}, {"BB": YES}),
        (SIX, {}, "fold 30 fold fold fold fold", {}, {}),  # Too early to be a steal.
        (SIX, {}, "call fold 40 fold fold fold fold", {}, {}),  # Not first in.
        (SIX, {}, "fold fold call 40 fold fold fold", {"CO": NO}, {}),
        (SIX, {}, "fold fold 30 call fold fold", {"CO": YES}, {}),  # A caller in between.
        (THREE, {}, "30 90 fold fold", {"BTN": YES}, {"SB": NO}),
        (TWO, {}, "30 fold", {"BTN": YES}, {"BB": YES}),
        (SIX, {"straddle": "utg"}, "fold 60 fold fold fold call", {"CO": YES}, {"SB": YES, "BB": YES, "UTG": NO}),
        (FOUR, {"straddle": "utg"}, "fold fold 60 fold", {"BTN": NO, "SB": NO, "BB": YES}, {"CO": YES}),
        (SIX, {"straddle": "button"}, "60 fold fold fold fold fold", {}, {}),  # The small blind is first to act.
        (SIX, {"straddle": "button"}, "fold fold fold fold 60 fold", {"MP": NO, "CO": YES}, {"BTN": YES}),
        ([1000, 1000, 8], {}, "call call check", {}, {}),  # The button's stack is less than a blind.
        ([1000, 10, 1000], {}, "fold call", {"BTN": NO}, {}),  # Nobody is left who could call a raise.
        (THREE, {"bomb_ante": 20}, f"{FLOP} check check 30 fold fold", {}, {}),
    ],
)
def test_steal_and_fold_to_steal(stacks, options, actions, steals, folds):
    assert counted(habits.STEAL, stacks, actions, **options) == steals
    assert counted(habits.FOLD_TO_STEAL, stacks, actions, **options) == folds


@pytest.mark.parametrize(
    "stacks, options, actions, three_bets, folds, four_bets",
    [
        (THREE, {}, "30 90 fold fold", {"SB": YES}, {"BTN": YES}, {"BTN": NO}),
        (THREE, {}, "30 call 120 300 fold fold", {"SB": NO, "BB": YES}, {"BTN": NO}, {"BTN": YES}),
        (THREE, {}, "30 90 250 fold fold", {"SB": YES}, {}, {}),  # A cold 4-bet: the opener faces no 3-bet.
        (THREE, {}, "call 40 fold 120 call", {"BB": NO, "BTN": YES}, {"SB": NO}, {"SB": NO}),
        (
            FOUR,
            {"straddle": "utg"},
            "60 fold fold 180 fold",
            {"SB": NO, "BB": NO, "CO": YES},
            {"BTN": YES},
            {"BTN": NO},
        ),
        ([200, 1000], {}, "30 200 call", {"BB": YES}, {"BTN": NO}, {}),  # No raise against an all-in.
        ([25, 1000], {}, "30 call", {}, {}, {}),
        ([35, 1000, 1000], {}, "30 35 call call", {"SB": YES}, {"BTN": NO}, {}),  # It reopens nothing (B4).
        ([1000, 50, 100], {}, "100 call fold", {}, {}, {}),  # Nobody could put in more (B5).
    ],
)
def test_three_bets_folds_to_them_and_four_bets(stacks, options, actions, three_bets, folds, four_bets):
    assert counted(habits.THREE_BET, stacks, actions, **options) == three_bets
    assert counted(habits.FOLD_TO_THREE_BET, stacks, actions, **options) == folds
    assert counted(habits.FOUR_BET, stacks, actions, **options) == four_bets


def test_a_sites_cap_takes_a_raise_away_as_a_short_stack_would():
    assert counted(habits.FOUR_BET, TWO, "30 200 call") == {"BTN": NO}
    assert counted(habits.FOUR_BET, TWO, "30 200 call", cap=200) == {}


@pytest.mark.parametrize(
    "stacks, options, actions, leads, bets, folds",
    [
        (
            THREE,
            {},
            f"30 call call {FLOP} check check 50 fold call",
            {"SB": NO, "BB": NO},
            {"BTN": YES},
            {"SB": YES, "BB": NO},
        ),
        (
            THREE,
            {},
            f"30 call call {FLOP} check check 50 150 fold fold",
            {"SB": NO, "BB": NO},
            {"BTN": YES},
            {"SB": NO},
        ),
        (THREE, {}, f"30 call call {FLOP} 50 fold 150 fold", {"SB": YES}, {}, {}),
        (TWO, {}, f"30 call {FLOP} check check Ts 50 fold", {"BB": NO}, {"BTN": NO}, {}),
        (TWO, {}, f"30 90 call {FLOP} check 50 fold", {}, {"BB": NO}, {}),  # A bet behind the raiser is no lead.
        (TWO, {}, f"call check {FLOP} 10 fold", {}, {}, {}),
        ([1000, 1000, 30], {}, f"30 call call {FLOP} 50 fold", {}, {}, {}),  # The raiser is all-in.
        (THREE, {"straddle": "utg"}, f"call call check {FLOP} 20 fold fold", {}, {}, {}),  # A straddle is no raise.
        (THREE, {"bomb_ante": 20}, f"{FLOP} 30 fold fold", {}, {}, {}),
        (TWO, {"boards": 2}, f"30 call {FLOP} 3c8dKh check 20 fold", {"BB": NO}, {"BTN": YES}, {"BB": YES}),
    ],
)
def test_leads_continuation_bets_and_folds_to_them(stacks, options, actions, leads, bets, folds):
    assert counted(habits.LEAD, stacks, actions, **options) == leads
    assert counted(habits.CONTINUATION_BET, stacks, actions, **options) == bets
    assert counted(habits.FOLD_TO_CONTINUATION_BET, stacks, actions, **options) == folds


@pytest.mark.parametrize(
    "stacks, options, actions, check_raises",
    [
        (TWO, {}, f"call check {FLOP} check 10 call Ts check check 3d check 20 60 120 call", {"BB": (1, 2)}),
        (TWO, {}, f"call check {FLOP} 10 30 90 fold", {}),
        (THREE, {"bomb_ante": 20}, f"{FLOP} check check 30 90 fold fold", {"SB": YES, "BB": NO}),
        ([1000, 50], {}, f"call check {FLOP} check 40 call", {}),  # The bettor is all-in.
        (THREE, {"limit": "fixed"}, f"call call check {FLOP} check 10 20 30 40 call call", {"SB": YES}),
        ([1000] * 5, {"limit": "fixed", "bomb_ante": 20}, f"{FLOP} check 10 20 30 40 call", {}),  # Capped (B6).
    ],
)
def test_check_raises(stacks, options, actions, check_raises):
    assert counted(habits.CHECK_RAISE, stacks, actions, **options) == check_raises


@given(played_hands_of_every_kind)
def test_a_chance_to_raise_is_counted_just_where_the_engine_offered_one(steps):
    hand = steps[-1]
    count = len(hand.stacks)
    three_bets, check_raises, checked = [False] * count, [0] * count, set()
    for _, state, event in before_each_action(hand.setup, hand.log):
        seat, can_raise = event.seat, state.turn.can_raise
        if state.street is Street.PREFLOP:
            three_bets[seat] |= state.raises == 1 and can_raise
        elif event.verb is Verb.CHECK:
            checked.add((seat, state.street))
        elif (seat, state.street) in checked:
            checked.remove((seat, state.street))
            check_raises[seat] += can_raise
    traits = stat_flags_of(hand).traits
    assert [bool(each & stat_flags.COULD_THREE_BET) for each in traits] == three_bets
    assert [(each & stat_flags.COULD_CHECK_RAISE).bit_count() for each in traits] == check_raises
    for habit in habits.EVERY_HABIT:
        if habit is not habits.AGGRESSION:
            assert all((each & habit.did).bit_count() <= (each & habit.could).bit_count() for each in traits)


@pytest.mark.parametrize(
    "stacks, options, actions, limps, limp_raises, cold_calls",
    [
        (FOUR, {}, "call fold call check", {"CO": YES, "BTN": NO, "SB": YES}, {}, {}),  # Completing is a limp.
        (FOUR, {}, "call 40 fold fold 130 fold", {"CO": YES, "BTN": NO}, {"CO": YES}, {}),
        (FOUR, {}, "call 40 fold call call", {"CO": YES, "BTN": NO}, {"CO": NO}, {}),  # No blind or limper calls cold.
        (FOUR, {}, "call 40 fold fold call", {"CO": YES, "BTN": NO}, {"CO": NO}, {}),
        (SIX, {}, "30 call 120 call fold fold fold fold", {"UTG": NO}, {}, {"MP": YES, "CO": NO, "BTN": YES}),
        (THREE, {}, "call 40 fold call", {"BTN": YES, "SB": NO}, {"BTN": NO}, {}),
        (THREE, {}, "call call 40 call 200 fold 600 fold", {"BTN": YES, "SB": YES}, {"BTN": NO, "SB": YES}, {}),
        ([1000, 1000, 30], {}, "call 40 fold call", {"BTN": YES, "SB": NO}, {}, {}),  # Too short to raise.
        (TWO, {}, "call check", {"BTN": YES}, {}, {}),
        (THREE, {}, "fold fold", {"BTN": NO, "SB": NO}, {}, {}),
        (FOUR, {"straddle": "utg"}, "call fold call 80 fold fold", {"BTN": YES, "SB": NO, "CO": NO}, {"BTN": NO}, {}),
        (THREE, {"bomb_ante": 20}, f"{FLOP} 30 call fold", {}, {}, {}),
    ],
)
def test_limps_limp_raises_and_cold_calls(stacks, options, actions, limps, limp_raises, cold_calls):
    assert counted(habits.LIMP, stacks, actions, **options) == limps
    assert counted(habits.LIMP_RAISE, stacks, actions, **options) == limp_raises
    assert counted(habits.COLD_CALL, stacks, actions, **options) == cold_calls


@pytest.mark.parametrize(
    "stacks, actions, squeezes",
    [
        (FOUR, "30 call 120 fold fold fold", {"SB": YES}),
        (FOUR, "30 call fold call", {"SB": NO, "BB": NO}),
        (FOUR, "30 fold 90 fold fold", {}),  # Nobody has called.
        (FOUR, "call 40 fold 130 fold fold", {}),  # A limp is no call of the raise.
        (FOUR, "call 40 call fold 170 fold fold", {"BB": NO, "CO": YES}),
        (FOUR, "30 90 call 300 fold fold fold", {}),  # Two raises.
        ([30, 1000, 1000, 1000], "30 call call fold", {"BB": NO}),  # The small blind has only the call.
        ([1000, 30, 30], "30 call", {}),
        ([1000, 1000, 1000, 20], "30 call 100 fold fold", {"SB": YES}),  # A call for less is a call.
    ],
)
def test_squeezes(stacks, actions, squeezes):
    assert counted(habits.SQUEEZE, stacks, actions) == squeezes


CALLED = f"30 call {FLOP} check 20 call Ts"


@pytest.mark.parametrize(
    "street, stacks, actions, bets, folds, raises",
    [
        (Street.FLOP, TWO, f"30 call {FLOP} check 20 60 fold", {"BTN": YES}, {"BB": NO}, {"BB": YES}),
        (Street.FLOP, [1000, 50], f"30 call {FLOP} check 20 fold", {"BTN": YES}, {"BB": YES}, {}),
        (Street.TURN, TWO, f"{CALLED} check 50 fold", {"BTN": YES}, {"BB": YES}, {"BB": NO}),
        (Street.TURN, TWO, f"{CALLED} check 50 150 fold", {"BTN": YES}, {"BB": NO}, {"BB": YES}),
        (Street.TURN, TWO, f"{CALLED} check check", {"BTN": NO}, {}, {}),
        (Street.TURN, TWO, f"{CALLED} 50 fold", {}, {}, {}),  # A bet ahead.
        (Street.TURN, TWO, f"30 call {FLOP} check 20 60 call Ts check 50 fold", {}, {}, {}),  # The c-bet was raised.
        (Street.TURN, TWO, f"30 call {FLOP} check 20 60 150 call Ts check 50 fold", {}, {}, {}),
        (Street.TURN, TWO, f"30 call {FLOP} check check Ts check 50 fold", {}, {}, {}),
        (Street.TURN, TWO, f"30 call {FLOP} 20 60 call Ts check 50 fold", {}, {}, {}),  # A raise is no c-bet.
        (Street.TURN, [1000, 100], f"{CALLED} check 50 call", {"BTN": YES}, {"BB": NO}, {}),
        (Street.RIVER, TWO, f"{CALLED} check 50 call 3d check 99 fold", {"BTN": YES}, {"BB": YES}, {"BB": NO}),
        (Street.RIVER, TWO, f"{CALLED} check check 3d check 99 fold", {}, {}, {}),
        (Street.RIVER, TWO, f"30 call {FLOP} check check Ts check 50 call 3d check 99 fold", {}, {}, {}),
    ],
)
def test_continuation_bets_of_each_street_and_the_answers(street, stacks, actions, bets, folds, raises):
    assert counted(habits.CONTINUATION_BET_ON[street], stacks, actions) == bets
    assert counted(habits.FOLD_TO_CONTINUATION_BET_ON[street], stacks, actions) == folds
    assert counted(habits.RAISE_CONTINUATION_BET_ON[street], stacks, actions) == raises


@pytest.mark.parametrize(
    "stacks, actions, delayed, turn_probes, river_probes",
    [
        (TWO, f"30 call {FLOP} check check Ts check 50 fold", {"BTN": YES}, {"BB": NO}, {}),
        (TWO, f"30 call {FLOP} check check Ts 50 fold", {}, {"BB": YES}, {}),
        (TWO, f"30 call {FLOP} check check Ts check check 3d 50 fold", {"BTN": NO}, {"BB": NO}, {}),
        (TWO, f"30 90 call {FLOP} check check Ts check 50 fold", {"BB": NO}, {}, {}),  # Behind the raiser.
        (TWO, f"30 90 call {FLOP} check 20 call Ts 50 fold", {}, {}, {}),  # The flop was bet.
        (TWO, f"{CALLED} check check 3d 50 fold", {}, {}, {"BB": YES}),
        (TWO, f"call check {FLOP} check check Ts 10 fold", {}, {}, {}),
        (THREE, f"30 call call {FLOP} check check check Ts check 50 fold fold", {}, {"SB": NO, "BB": YES}, {}),
        ([1000, 1000, 30], f"30 call call {FLOP} check check Ts 50 fold", {}, {}, {}),
    ],
)
def test_delayed_continuation_bets_and_probes(stacks, actions, delayed, turn_probes, river_probes):
    assert counted(habits.DELAYED_CONTINUATION_BET, stacks, actions) == delayed
    assert counted(habits.PROBE_ON[Street.TURN], stacks, actions) == turn_probes
    assert counted(habits.PROBE_ON[Street.RIVER], stacks, actions) == river_probes


def test_a_pot_won_before_the_flop_is_no_flop_seen():
    assert counted(habits.WON_WHEN_SAW_FLOP, THREE, "30 fold fold") == {}
    assert counted(habits.WON_WHEN_SAW_FLOP, THREE, f"30 fold call {FLOP} 20 fold") == {"BB": YES, "BTN": NO}


@given(played_hands_of_every_kind)
def test_any_part_of_a_pot_is_a_win_and_a_raise_needs_the_right_to_make_it(steps):
    hand = steps[-1]
    found = stat_flags_of(hand)
    winners = {event.seat for event in hand.log if isinstance(event, Award) and event.amount}
    for seat, traits in enumerate(found.traits):
        assert bool(traits & stat_flags.WON_AFTER_FLOP) == (bool(traits & stat_flags.SAW_FLOP) and seat in winners)
    raises = stat_flags.COULD_SQUEEZE | stat_flags.COULD_LIMP_RAISE | sum(stat_flags.COULD_RAISE_CONTINUATION_ON)
    for (_, state, _), flags in zip(before_each_action(hand.setup, hand.log), found.by_move, strict=True):
        assert state.turn.can_raise or not flags & raises
        if flags & sum(stat_flags.FACED_CONTINUATION_ON):
            assert bool(flags & raises) == state.turn.can_raise
