"""Whatever follows the betting offers the calls and raises that the engine does."""

import pytest
from hypothesis import given

from rundown_bots.arena.classic.story import story_of
from rundown_bots.coach.moments import moments
from rundown_engine.betting_state import BettingState
from rundown_engine.events import Acted
from rundown_engine.hand_setup import HouseRules
from rundown_engine.notation import deal
from rundown_engine.view import view_of
from tests.random_play import played_hands


def story_at(hand):
    return story_of(view_of(hand, hand.turn.seat))[1]


@given(played_hands)
def test_every_offered_call_and_raise_is_the_engines(steps):
    for hand in (hand for hand in steps if hand.turn):
        turn, story = hand.turn, story_at(hand)
        state = BettingState.after_events(hand.setup, hand.log)
        assert (state.round, state.turn, state.street) == (hand.round, turn, hand.street)
        assert (story.to_call(turn.seat), story.can_raise(turn.seat)) == (turn.call, turn.can_raise)
        for fraction in (0.1, 0.5, 1, 3) if turn.can_raise else ():
            assert turn.min_to <= story.raise_to(turn.seat, fraction) <= turn.max_to


@given(played_hands)
def test_the_coach_sees_what_the_seat_saw(steps):
    seen = [view_of(hand, hand.turn.seat) for hand in steps if hand.turn]
    for seat in range(len(steps[0].stacks)):
        reviewed = [moment.view for moment in moments(steps[-1], seat) if isinstance(moment.event, Acted)]
        assert reviewed == [view for view in seen if view.seat == seat]


def test_a_short_big_blind_leaves_the_price_of_a_full_one():
    story = story_at(deal("omaha", stacks=[1000, 3, 1000, 1000]))
    assert (story.to_call(2), story.price(2)) == (10, pytest.approx(10 / 18))


def test_short_all_in_does_not_reopen_raising():
    hand = deal("omaha", stacks=[57, 600, 48, 600], limit="no").play("48 call 57 call")
    assert not story_at(hand).can_raise(hand.turn.seat)


def test_raises_are_not_capped_where_the_cap_is_off():
    hand = deal("omaha", stacks=[600] * 3, limit="fixed", house=HouseRules(cap_raises=False)).play("20 30 40")
    assert story_at(hand).raise_to(hand.turn.seat, 1) == 50
