"""T4 to T6 and S2 to S4, on a clock that is only told the time."""

import pytest

from rundown_engine.actions import Call, Fold, Raise, Split, SplitBy
from rundown_engine.errors import IllegalActionError
from rundown_engine.games import Limit
from rundown_engine.hand import Phase
from rundown_engine.table.clock import GRACE_SECONDS
from rundown_engine.table.live import resume
from rundown_engine.table.saved import SAVED_GAME, SavedGame
from rundown_engine.table.state import CashState
from tests.engine.table.helpers import dealt, finish, run_on, table_of, wait

THREE = [1000] * 3


def humans_turn(**config):
    table = table_of(THREE, human=2, **config)
    dealt(table)
    return table


def reopened(table):
    document = SAVED_GAME.write(SavedGame(CashState(table.snapshot(), {})))
    return resume(SAVED_GAME.read(document)).table


def test_t4_a_time_out_folds_to_a_bet_and_sits_the_player_out_from_the_next_hand():
    table = humans_turn()
    assert wait(table, 0, 24.5) is None
    action = table.tell_time(25)
    assert action == Fold(2, timed_out=True)
    table.act(action)
    finish(table)
    table.deal()
    assert 2 not in table.chairs


def test_t4_a_time_out_checks_when_that_is_free():
    table = table_of(THREE, human=1)
    dealt(table)
    table.act(Call(2))
    table.act(Call(0))
    assert wait(table, 0, 25) == Call(1, timed_out=True)


def test_t4_the_time_bank_runs_after_the_clock_and_stays_spent():
    table = humans_turn(time_bank=30)
    assert wait(table, 0, 35) is None
    table.act(Call(2))
    assert table.human.time_bank == 20


def test_t4_option_only_so_many_time_outs_in_a_row_sit_a_player_out():
    table = table_of([1000] * 2, human=0, timeout_limit=2)
    dealt(table)
    table.act(Call(1))
    sat_out = []
    for timed_out in (True, False, True, True):
        run_on(table)
        table.act(wait(table, 0, 25) if timed_out else Call(0))
        sat_out.append(table.human.sitting_out)
        if len(sat_out) > 1:
            table.act(Call(1))
    assert sat_out == [False, False, False, True]


def test_t2_with_no_clock_nobody_times_out():
    assert wait(humans_turn(decision_seconds=None), 0, 1000) is None


def test_the_clock_warns_near_its_end():
    table = humans_turn()
    wait(table, 0, 18)
    assert not table.state.clock.is_low
    table.tell_time(19)
    assert table.state.clock.is_low


@pytest.mark.parametrize("interruption", ["pause", "sleep", "quit"])
def test_t6_an_interruption_costs_no_time_and_changes_no_card(interruption):
    table, twin = humans_turn(), humans_turn()
    table.state.seed = None
    wait(table, 0, 10)
    if interruption == "pause":
        table.stop_clock()
    elif interruption == "quit":
        table = reopened(table)
    assert wait(table, 5000, GRACE_SECONDS) is None
    assert table.state.clock.left == 15
    assert wait(table, 5000 + GRACE_SECONDS, 15) == Fold(2, timed_out=True)
    assert finish(table) == finish(twin)


def test_t5_an_away_player_checks_and_folds_without_waiting_and_it_is_no_time_out():
    table = table_of([1000] * 2, human=0)
    dealt(table)
    table.go_away(0)
    table.act(Call(1))
    assert run_on(table).board
    table.act(Raise(1, 10))
    hand = run_on(table)
    assert hand.finished and table.human.timeouts == 0
    made_by_the_table = [each.timed_out for each in hand.actions if isinstance(each, Call | Fold) and each.seat == 0]
    assert made_by_the_table == [True] * 3


def test_t5_a_side_pot_whose_last_two_players_leave_is_paid_to_the_one_who_was_live_last():
    table = table_of([30, 500, 500], limit=Limit.NO)
    dealt(table)
    for action in (Raise(2, 100), Call(0), Call(1)):
        table.act(action)
    run_on(table)
    table.act(Raise(1, 50))
    table.leave(1)
    table.leave(2)
    hand = run_on(table)
    assert (hand.finished, len(hand.board)) == (True, 5)
    assert [(award.seat, award.amount) for award in hand.awards if award.pot == 1] == [(1, 140)]
    assert sum(player.stack for player in table.players.values()) == 1030
    table.deal()
    assert set(table.players) == {0}


def arranging(stacks=THREE, **config):
    table = table_of(stacks, game_name="sohe", time_bank=60, **config)
    assert dealt(table).phase is Phase.ARRANGING
    return table


def test_s2_everyone_arranges_at_once_and_it_ends_when_all_have_chosen():
    table = arranging()
    assert table.deciding == (0, 1, 2)
    for seat in (2, 0, 1):
        hand = table.act(Split(seat, table.hand.holes[seat][4:]))
    assert (hand.phase, table.state.clock) == (Phase.BETTING, None)


def test_s2_s3_the_clock_starts_after_a_pause_has_no_bank_and_defaults_to_the_first_two_dealt():
    table = arranging(decision_seconds=12)
    table.pick(table.hand.holes[0][5:])
    assert wait(table, 0, 25.5) is None
    action = table.tell_time(26)
    assert action == Split(0, table.hand.holes[0][:2], SplitBy.DEFAULT)
    assert table.act(action).round.live[0]
    assert (table.human.sitting_out, table.human.time_bank) == (True, 60)


def test_s2_the_others_choices_do_not_restart_the_clock():
    table = arranging()
    wait(table, 0, 11)
    table.act(Split(1, table.hand.holes[1][:2]))
    assert table.state.clock.left == 15


def test_s3_a_picked_pair_is_taken_even_after_a_restart_and_is_no_time_out():
    table = arranging()
    table.pick(table.hand.holes[0][3:5])
    table = reopened(table)
    action = wait(table, 0, 30)
    assert action == Split(0, table.hand.holes[0][3:5], SplitBy.PICKED)
    table.act(action)
    assert not table.human.sitting_out


def test_s4_leaving_gives_the_dealt_split_at_once_but_a_chosen_one_stays():
    table = arranging()
    table.act(Split(1, table.hand.holes[1][4:]))
    table.leave(0)
    table.leave(1)
    hand = run_on(table)
    assert hand.middle.chosen == (hand.holes[0][:2], hand.holes[1][4:], ())


@pytest.mark.parametrize("stacks", [[4, 1000, 1000], [8, 1000]])
def test_s4_all_in_from_a_blind_and_leaving_while_arranging_stays_live_and_is_paid(stacks):
    won = 0
    for seed in range(12):
        table = arranging(stacks, seed=seed)
        table.leave(0)
        hand = finish(table)
        assert (len(hand.board), hand.round.live[0]) == (5, True)
        assert table.players[0].stack == sum(award.amount for award in hand.awards if award.seat == 0)
        won += table.players[0].stack
    assert won > 0


def test_a_held_clock_loses_no_time_however_often_it_is_told_the_time():
    table = humans_turn()
    wait(table, 0, 10)
    table.hold_clock(True)
    assert wait(table, 10, 100) is None
    table.hold_clock(False)
    wait(table, 110, GRACE_SECONDS + 1)
    assert table.state.clock.left == 14


def test_t4_option_the_time_bank_refills_with_each_hand_up_to_its_size():
    table, banks = table_of(THREE, time_bank=30, time_bank_refill=4), []
    table.human.time_bank = 23
    for _ in range(3):
        table.deal()
        banks.append(finish(table) and table.human.time_bank)
    assert banks == [27, 30, 30]


def test_t5_the_hand_of_a_player_who_leaves_is_played_out_at_once_on_a_copy():
    table = humans_turn()
    table.leave(2)
    copy = table.copy()
    hand = copy.play_out(lambda _, seat: Call(seat))
    assert (hand.finished, hand.round.live[2], copy.human.stack, table.in_hand) == (True, False, 1000, True)


def test_the_cards_that_would_have_come_are_told_only_after_the_hand():
    table, twin = humans_turn(), humans_turn()
    with pytest.raises(IllegalActionError):
        table.cards_that_would_have_come()
    finish(table, Fold)
    assert table.cards_that_would_have_come() == (finish(twin).board,)
    assert twin.cards_that_would_have_come() == ((),)
