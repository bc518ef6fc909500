import random

import pytest

from rundown_engine.actions import Fold
from rundown_engine.cards import parse_cards
from rundown_engine.events import Forced, Posted
from rundown_engine.table.players import Player
from tests.engine.table.helpers import dealt, finish, fold_round, table_of

SIX = [1000] * 6


def posts_by(table, chair):
    seat = table.chairs.index(chair)
    return [(event.kind, event.amount) for event in table.hand.log if isinstance(event, Posted) and event.seat == seat]


def test_o1_the_highest_card_takes_the_button_and_suits_break_the_tie():
    assert sorted(parse_cards("AsAcKsAdAh")) == list(parse_cards("KsAcAdAhAs"))
    table = table_of(SIX)
    cards = table.draw_for_button()
    assert cards[fold_round(table)[0]] == max(cards.values())


def test_o1_o2_the_button_and_the_blinds_move_one_player_a_hand():
    table = table_of([1000] * 4)
    assert [fold_round(table) for _ in range(3)] == [(3, 0, 1), (0, 1, 2), (1, 2, 3)]


@pytest.mark.parametrize("option", [False, True])
@pytest.mark.parametrize("leaver", range(3))
def test_o4_nobody_posts_the_big_blind_twice_running_when_a_table_shrinks_to_two(leaver, option):
    table = table_of([1000] * 3, button_posts_big_blind=option)
    bigs = [fold_round(table)[2]]
    table.leave(leaver)
    for _ in range(3):
        button, small, big = fold_round(table)
        assert button == (big if option else small)
        assert posts_by(table, big) == [(Forced.BIG_BLIND, 10)]
        assert big != bigs[-1]
        bigs.append(big)


def with_newcomer(chair, will_post):
    table = table_of(SIX)
    del table.players[chair]
    fold_round(table)
    table.seat_newcomer(chair, Player("New", 1000, "nit", will_post=will_post))
    return table


def test_o6_a_newcomer_posts_a_live_big_blind():
    table = with_newcomer(4, will_post=True)
    hand = dealt(table)
    assert posts_by(table, 4) == [(Forced.BIG_BLIND, 10)]
    assert table.chairs[hand.turn.seat] == 3
    assert hand.play("fold").turn.call == 0


def test_o6_or_waits_for_the_big_blind():
    table = with_newcomer(4, will_post=False)
    for _ in range(2):
        fold_round(table)
        assert 4 not in table.chairs
    assert fold_round(table)[2] == 4
    assert posts_by(table, 4) == [(Forced.BIG_BLIND, 10)]


def test_o6_a_newcomer_is_not_dealt_in_on_the_small_blind_or_the_button():
    table = with_newcomer(1, will_post=True)
    assert fold_round(table) == (0, 2, 3)
    assert 1 not in table.chairs
    assert fold_round(table) == (2, 3, 4)
    assert posts_by(table, 1) == [(Forced.BIG_BLIND, 10)]


def sat_out_for(hands):
    table = table_of(SIX)
    fold_round(table)
    table.sit_out(3)
    for _ in range(hands):
        fold_round(table)
    return table


def test_o7_coming_back_before_the_big_blind_is_free():
    table = sat_out_for(1)
    table.come_back(3)
    assert fold_round(table)[2] == 3


def test_o7_who_missed_the_big_blind_misses_the_small_blind_and_the_button_and_posts_both():
    table = sat_out_for(2)
    assert (table.players[3].owes_big_blind, table.players[3].owes_small_blind) == (True, False)
    table.come_back(3)
    assert fold_round(table) == (2, 4, 5)
    assert 3 not in table.chairs
    hand = dealt(table)
    assert posts_by(table, 3) == [(Forced.BIG_BLIND, 10), (Forced.DEAD_BLIND, 5)]
    assert (hand.round.pot, hand.round.bets[table.chairs.index(3)]) == (30, 10)


def test_o7_or_waits_and_owes_nothing():
    table = sat_out_for(4)
    table.come_back(3, post=False)
    while fold_round(table)[2] != 3:
        assert 3 not in table.chairs
    assert posts_by(table, 3) == [(Forced.BIG_BLIND, 10)]


def test_a_heads_up_table_waits_and_charges_nothing():
    table = table_of([1000] * 2)
    fold_round(table)
    table.sit_out(0)
    assert table.deal() is None
    table.come_back(0)
    assert dealt(table).round.pot == 15


def test_s6_at_eight_seats_the_cut_off_sits_out_and_misses_nothing():
    table = table_of([1000] * 8, human=None, game_name="sohe")
    for hand in range(16):
        button, small, big = fold_round(table)
        assert (button, small, big) == ((hand - 1) % 8, hand % 8, (hand + 1) % 8)
        assert set(range(8)) - set(table.chairs) == {(button - 1) % 8}
        assert sum(isinstance(event, Posted) for event in table.hand.log) == 2
    table.sit_out(3)
    fold_round(table)
    assert set(table.chairs) == set(range(8)) - {3}


@pytest.mark.parametrize("seed", range(20))
def test_whoever_comes_and_goes_the_big_blind_moves_and_everyone_gets_back_in(seed):
    rng = random.Random(seed)
    table = table_of([100_000] * rng.randint(2, 8), game_name="holdem")
    last_big = None
    for _ in range(60):
        chair = rng.choice(list(table.players))
        if rng.random() < 0.3:
            table.sit_out(chair)
        else:
            table.come_back(chair, post=rng.random() < 0.5)
        if table.deal():
            finish(table, Fold)
            assert table.state.lineup.big_blind != last_big
            last_big = table.state.lineup.big_blind
    for chair in table.players:
        table.come_back(chair, post=False)
    for _ in range(2 * len(table.players)):
        fold_round(table)
    assert set(table.chairs) == set(table.players)
    assert sum(player.stack for player in table.players.values()) == 100_000 * len(table.players)
