from dataclasses import replace

import pytest

from rundown_engine.actions import Raise
from rundown_engine.errors import IllegalActionError, InvalidInputError
from rundown_engine.events import Returned
from rundown_engine.games import GAMES
from rundown_engine.hand import Phase
from rundown_engine.hand_setup import HouseRules
from rundown_engine.notation import deal

DEEP = [1000] * 4
LIMPED_FLOP = "call call call check 2c3d4h"


def span(hand):
    return hand.turn.min_to, hand.turn.max_to


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_g_each_game_seats_what_the_deck_allows(game):
    assert len(deal(game.name, [100] * game.max_players).holes) == game.max_players
    with pytest.raises(InvalidInputError, match=str(game.max_players)):
        deal(game.name, [100] * (game.max_players + 1))


def test_g1_the_default_is_pot_limit_and_for_holdem_no_limit():
    assert span(deal("omaha", DEEP)) == (20, 35)
    assert span(deal("holdem", DEEP)) == (20, 1000)


def test_g2_the_flop_is_three_cards():
    with pytest.raises(IllegalActionError, match="the flop is 3 cards, not 2"):
        deal("omaha", DEEP).play("call call call check 2c3d")


def test_a_hand_is_a_value():
    hand = deal("omaha", DEEP)
    assert hand.play("pot").round.pot == 50
    assert hand.round.pot == 15


def test_o2_positions():
    assert deal("omaha", [100] * 6).setup.positions == ("SB", "BB", "UTG", "MP", "CO", "BTN")
    assert all(len(set(deal("omaha", [100] * count).setup.positions)) == count for count in range(2, 11))


def test_o3_the_big_blind_has_an_option_and_the_first_live_seat_opens_the_flop():
    hand = deal("omaha", DEEP).play("call call fold")
    assert (hand.turn.seat, hand.turn.call, hand.turn.can_raise) == (1, 0, True)
    assert hand.play("check 2c3d4h").turn.seat == 1


def test_o4_heads_up_the_button_acts_first_then_last():
    hand = deal("omaha", [100, 100])
    assert (hand.turn.seat, hand.turn.call) == (1, 5)
    assert hand.play("call check 2c3d4h").turn.seat == 0


def test_o4_option_the_button_posts_the_big_blind():
    hand = deal("omaha", [100, 100], button_posts_big_blind=True)
    assert (hand.turn.seat, hand.turn.call) == (0, 5)
    assert hand.play("call check 2c3d4h").turn.seat == 0


def test_o4_equal_blinds_still_put_the_button_first():
    assert deal("omaha", [100, 100], blinds=(10, 10)).turn.seat == 1


def test_o5_the_last_player_with_chips_matches_only_what_is_there():
    hand = deal("omaha", [100, 7, 100])
    assert hand.turn.call == 10
    assert (hand.play("fold").turn.call, hand.play("fold").turn.can_raise) == (2, False)
    assert deal("omaha", [100, 4, 100]).play("fold").phase is Phase.SHOWDOWN


def test_b1_the_smallest_raise_adds_the_last_full_one():
    assert deal("holdem", DEEP).play("35").turn.min_to == 60
    assert deal("holdem", DEEP).play(LIMPED_FLOP).turn.min_to == 10


def test_b1_chips_are_whole():
    with pytest.raises(IllegalActionError, match="whole"):
        deal("omaha", DEEP).apply(Raise(2, 22.5))


@pytest.mark.parametrize(
    "play, most",
    [
        ("", 35),
        ("35", 120),
        ("fold fold", 30),
        ("fold fold call", 30),
        ("20 call call call 2c3d4h", 80),
        ("20 call call call 2c3d4h 80", 320),
        ("25 call call call 2c3d4h 100", 400),
    ],
)
def test_b2_the_pot_limit(play, most):
    assert deal("omaha", DEEP).play(play).turn.max_to == most


def test_b2_antes_and_dead_blinds_are_in_the_pot():
    assert deal("omaha", DEEP, ante=2).turn.max_to == 43
    assert deal("omaha", DEEP, posts=(0, 0, 0, 10), dead_blinds=(0, 0, 0, 5)).turn.max_to == 50


def test_b3_all_in_is_offered_only_within_the_limit():
    assert span(deal("omaha", [1000, 1000, 36, 1000])) == (20, 35)
    assert span(deal("omaha", [1000, 1000, 14, 1000])) == (14, 14)


def test_b4_a_short_all_in_does_not_reopen_raising():
    hand = deal("omaha", stacks=[57, 600, 48, 600], limit="no").play("48 call 57 call")
    assert hand.turn.call == 9
    with pytest.raises(IllegalActionError, match=r"B4.*may fold or call 9"):
        hand.play("200")


def test_b4_short_all_ins_reopen_only_for_those_who_face_a_full_raise():
    hand = deal("holdem", [5000, 135, 5000, 210, 5000]).play("call call call call check 2c3d4h 100 125 call 200 call")
    assert hand.turn.can_raise
    assert not hand.play("call").turn.can_raise


def test_b5_nobody_raises_an_opponent_who_cannot_put_in_more():
    hand = deal("holdem", [1000, 40, 1000]).play("50 fold")
    assert not hand.turn.can_raise
    assert Returned(2, 10) in hand.play("call").events


def test_b6_three_raises_cap_a_round_unless_the_house_lifts_the_cap():
    assert not deal("omaha", DEEP, "fixed").play(f"{LIMPED_FLOP} 10 20 30 40").turn.can_raise
    assert span(deal("omaha", DEEP, "fixed", house=HouseRules(cap_raises=False)).play("20 30 40")) == (50, 50)


def test_b6_an_all_in_under_half_a_bet_reopens_nothing_and_can_be_completed():
    hand = deal("omaha", [1000, 24, 1000, 1000], "fixed").play(f"{LIMPED_FLOP} 10 14")
    assert span(hand) == (20, 20)
    assert not hand.play("call call").turn.can_raise
    assert span(hand.play("call 20")) == (30, 30)


def test_b6_exactly_half_a_bet_is_a_full_one():
    assert span(deal("omaha", [1000, 15, 1000, 1000], "fixed").play(f"{LIMPED_FLOP} check 5 call call")) == (15, 15)


@pytest.mark.parametrize(
    "seats, positions",
    [(3, "BB CO BTN"), (5, "BB UTG MP CO BTN"), (10, "BB UTG UTG UTG+1 UTG+2 MP LJ HJ CO BTN")],
)
def test_without_a_small_blind_the_first_seat_is_the_big_blind(seats, positions):
    setup = replace(deal("holdem", [1000] * seats).setup, blinds=(10, *[0] * (seats - 1)))
    assert setup.positions == tuple(positions.split())
