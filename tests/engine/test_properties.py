"""What holds for every hand of every game, limit, table size and house rule."""

import dataclasses
from collections.abc import Iterable

import pytest
from hypothesis import given

from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.cards import UNKNOWN, Card
from rundown_engine.errors import IllegalActionError
from rundown_engine.events import Shown
from rundown_engine.history.formats.phh import read_hand, read_hands, write_hand
from rundown_engine.history.record import HandRecord
from rundown_engine.view import view_of
from tests.random_play import played_hands


@given(played_hands)
def test_p8_chips_are_conserved_and_every_hand_ends(steps):
    *during, last = steps
    total = sum(last.setup.stacks)
    assert all(sum(hand.stacks) + hand.round.pot == total and min(hand.stacks) >= 0 for hand in during)
    assert last.finished
    assert sum(last.nets) + last.rake == 0
    assert all(award.amount >= 0 for award in last.awards)


@given(played_hands)
def test_p1_nobody_wins_more_from_an_opponent_than_they_could_have_lost(steps):
    setup, nets = steps[-1].setup, steps[-1].nets
    for own, net in zip(setup.stacks, nets, strict=True):
        assert net <= sum(min(own, other) for other in setup.stacks) - own + sum(setup.dead_blinds)


@given(played_hands)
def test_every_offered_action_is_accepted_and_no_other(steps):
    for hand in steps:
        if turn := hand.turn:
            offered = [Fold(turn.seat), Call(turn.seat)]
            refused = [Call((turn.seat + 1) % len(hand.stacks))]
            if turn.can_raise:
                offered += [Raise(turn.seat, turn.min_to), Raise(turn.seat, turn.max_to)]
                refused += [Raise(turn.seat, turn.min_to - 1), Raise(turn.seat, turn.max_to + 1)]
            else:
                refused += [Raise(turn.seat, hand.stacks[turn.seat] + hand.round.bets[turn.seat])]
            for action in offered:
                assert hand.apply(action).actions[-1] == action
            for action in refused:
                with pytest.raises(IllegalActionError):
                    hand.apply(action)


def cards_in(value):
    if isinstance(value, Card):
        yield value
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from cards_in(getattr(value, field.name))
    elif isinstance(value, Iterable) and not isinstance(value, str):
        for item in value:
            yield from cards_in(item)


@given(played_hands)
def test_no_view_holds_a_hidden_card(steps):
    for hand in steps[::-5]:
        shown = {card for event in hand.log if isinstance(event, Shown) for card in event.cards}
        for seat, hole in enumerate(hand.holes):
            assert set(cards_in(view_of(hand, seat))) - {UNKNOWN} == {*hole, *hand.board, *shown}


@given(played_hands)
def test_a_hand_comes_back_from_phh_at_any_point(steps):
    count = len(steps[0].stacks)
    for hand in (steps[len(steps) // 2], steps[-2], steps[-1]):
        record = HandRecord(
            "7", hand, tuple('A"\\\n♠' + str(seat) for seat in range(count)), tuple(range(count)), count, 1
        )
        assert read_hand(write_hand(record)) == record
    assert list(read_hands(write_hand(record))) == [record]
