"""H1 to H4 at a table: who is asked what, and when a bomb pot comes."""

from collections import Counter

import pytest

from rundown_engine.actions import Call, Fold, Raise, Reply, RunTwice
from rundown_engine.errors import IllegalActionError, InvalidInputError
from rundown_engine.events import Forced, Posted
from rundown_engine.games import ONE_BOARD_GAMES, Limit
from rundown_engine.table.config import LISTED_KINDS, TableConfig, listed_table
from rundown_engine.table.options import ActionOptions, Offer
from rundown_engine.table.players import Player
from rundown_engine.table.structures import TournamentConfig
from rundown_engine.table.table import OFFER_SECONDS
from tests.engine.table.helpers import dealt, finish, fold_round, run_on, table_of, wait

FOUR = [1000] * 4


def table_with(stacks=FOUR, human=2, game_name="omaha", **options):
    return table_of(stacks, human=human, game_name=game_name, limit=Limit.NO, options=ActionOptions(**options))


def all_in(table):
    dealt(table)
    table.act(Raise(table.hand.turn.seat, table.hand.turn.max_to))
    while table.hand.turn:
        table.act(Call(table.hand.turn.seat))
    run_on(table)
    return table


def test_h_all_options_are_off_unless_chosen_and_always_in_tournaments():
    assert listed_table().options.labels == TournamentConfig().table_at(1).options.labels == []


def test_h1_the_straddle_is_offered_before_any_card_is_dealt():
    table = table_with(straddle="ask")
    assert not any(dealt(table).holes)
    assert (table.offer, table.deciding) == (Offer.STRADDLE, (2,))
    assert table.act(Reply(2, accepts=True)).events == (Posted(2, Forced.STRADDLE, 20, False),)
    assert run_on(table).turn[:2] == (3, 20)


def test_h1_a_no_leaves_a_plain_hand_with_the_same_cards():
    table = table_with(straddle="ask")
    dealt(table)
    assert table.act(Reply(2, accepts=False)).events == ()
    assert run_on(table) == dealt(table_with())


def test_h1_only_the_player_who_is_asked_may_answer_and_nothing_else_happens_meanwhile():
    table = table_with(straddle="ask")
    dealt(table)
    for action in (Reply(3, True), Call(2), RunTwice()):
        with pytest.raises(IllegalActionError):
            table.act(action)


def test_h1_silence_is_a_no_and_not_a_time_out():
    table = table_with(straddle="ask")
    dealt(table)
    assert wait(table, 0, OFFER_SECONDS - 0.5) is None
    table.act(table.tell_time(OFFER_SECONDS))
    assert (table.hand.setup.straddle, table.human.sitting_out, table.state.clock) == (0, False, None)


@pytest.mark.parametrize("straddler, blinds", [("utg", (5, 10, 20, 0)), ("button", (5, 10, 0, 20))])
def test_h1_option_the_straddle_is_compulsory(straddler, blinds):
    table = table_with(straddle="always", straddler=straddler)
    assert (dealt(table).setup.blinds, table.offer) == (blinds, None)


@pytest.mark.parametrize("when", ["ask", "always"])
@pytest.mark.parametrize("stacks", [[1000, 1000, 20], [1000, 0, 1000]])
def test_h1_nobody_straddles_all_in_or_heads_up(when, stacks):
    table = table_with(stacks, straddle=when)
    assert (dealt(table).setup.straddle, table.offer) == (0, None)


def test_h1_a_compulsory_straddle_counts_as_a_newcomers_post():
    table = table_with(straddle="always")
    table.seat_newcomer(2, Player("New", 1000))
    assert dealt(table).round.bets == (5, 10, 20, 0)


def test_h1_bots_straddle_some_hands_and_never_keep_the_table_waiting():
    table, straddled = table_with(straddle="ask"), []
    for _ in range(24):
        dealt(table)
        if table.human_seat != 2:
            assert table.offer is None
            straddled.append(table.hand.setup.straddle)
        finish(table, Fold)
    assert set(straddled) == {0, 20}


@pytest.mark.parametrize("players", [2, 3, 6])
def test_h2_a_bomb_pot_comes_once_an_orbit_and_nobody_skips_or_repeats_a_blind(players):
    table, plain = table_with([1000] * players, 0, bomb_pots="each orbit"), table_with([1000] * players, 0)
    bomb_buttons = []
    for _ in range(players):
        assert [fold_round(table) for _ in range(players)] == [fold_round(plain) for _ in range(players)]
        bomb_buttons.append(fold_round(table)[0])
        assert (table.hand.setup.antes, table.hand.setup.bomb_pot) == ((20,) * players, True)
    assert sorted(bomb_buttons) == list(range(players))


def test_h2_sitting_out_a_bomb_pot_misses_no_blind_and_playing_one_pays_none():
    table = table_with(bomb_pots="each orbit")
    for _ in range(4):
        fold_round(table)
    table.sit_out(1)
    table.seat_newcomer(2, Player("New", 1000))
    table.state.hands_since_bomb_pot = 4
    fold_round(table)
    assert table.hand.setup.bomb_pot
    assert [(table.players[chair].owes_big_blind, chair in table.chairs) for chair in (1, 2)] == [
        (False, False),
        (True, True),
    ]


def test_h2_option_every_hand_is_a_bomb_pot_and_the_button_moves_on():
    table = table_with(bomb_pots="every hand", bomb_ante=5)
    assert [fold_round(table)[0] for _ in range(5)] == [3, 0, 1, 2, 3]
    assert table.hand.setup.antes == (50,) * 4


def test_h2_with_eight_at_sohe_the_cut_off_sits_out_the_bomb_pot():
    table = table_with([1000] * 8, game_name="sohe", bomb_pots="every hand", double_board="in bomb pots")
    dealt(table)
    assert (table.chairs, [len(board) for board in finish(table).boards]) == ((0, 1, 2, 3, 4, 5, 7), [5, 5])


@pytest.mark.parametrize(
    "when, expected", [("in bomb pots", {(False, 1): 4, (True, 2): 1}), ("every hand", {(False, 2): 4, (True, 2): 1})]
)
def test_h3_which_hands_have_a_double_board(when, expected):
    table, seen = table_with(bomb_pots="each orbit", double_board=when), Counter()
    for _ in range(5):
        fold_round(table)
        seen[table.hand.setup.bomb_pot, len(table.hand.boards)] += 1
    assert seen == expected


@pytest.mark.parametrize("accepts, boards", [(True, 2), (False, 1)])
def test_h4_everyone_must_agree_and_is_asked_before_the_cards_are_turned_up(accepts, boards):
    table = all_in(table_with(run_it_twice="ask"))
    assert (table.offer, table.deciding, table.hand.middle.shown) == (Offer.RUN_IT_TWICE, (2,), ())
    table.act(Reply(2, accepts))
    assert len(run_on(table).boards) == boards
    assert table.hand.finished


def test_h4_one_no_ends_the_question_and_its_clock():
    table = table_with(run_it_twice="ask")
    dealt(table)
    for action in (Raise(2, 1000), Call(3), Fold(0), Fold(1)):
        table.act(action)
    wait(table, 0, 3)
    table.act(Reply(3, accepts=False))
    assert (table.offer, table.state.clock, len(run_on(table).boards)) == (None, None, 1)


def test_h4_a_player_who_is_away_says_no_at_once():
    table = all_in(table_with(run_it_twice="ask"))
    table.go_away(2)
    assert (len(run_on(table).boards), table.in_hand) == (1, False)


@pytest.mark.parametrize(
    "options, boards",
    [({"run_it_twice": "always"}, 2), ({}, 1), ({"run_it_twice": "ask", "double_board": "every hand"}, 2)],
)
def test_h4_where_nobody_is_asked(options, boards):
    hand = all_in(table_with(**options)).hand
    assert (hand.finished, len(hand.boards)) == (True, boards)


@pytest.mark.parametrize(
    "table, options, cause",
    [
        ({"limit": Limit.FIXED}, {"straddle": "ask"}, "pot-limit or no-limit"),
        ({"chairs": 2}, {"straddle": "always"}, "three or more"),
        ({"game_name": "omaha5", "chairs": 9}, {"double_board": "every hand"}, "two boards seats 8"),
        ({}, {"double_board": "in bomb pots"}, "needs bomb pots"),
        ({}, {"bomb_ante": 11}, "1 to 10"),
        ({}, {"run_it_twice": "thrice"}, "never, ask, always"),
    ],
)
def test_options_that_cannot_be_played_are_refused(table, options, cause):
    with pytest.raises(InvalidInputError, match=cause):
        TableConfig(**table, options=ActionOptions(**options))


@pytest.mark.parametrize("kind", LISTED_KINDS)
def test_t1_every_kind_of_listed_table_is_there_for_every_game_limit_and_size(kind):
    for game in ONE_BOARD_GAMES:
        for limit, chairs in [(Limit.POT, 6), (Limit.FIXED, 6), (Limit.NO, 2)]:
            options = listed_table(game, limit, chairs=chairs, kind=kind).options
            assert options.bomb_pots == LISTED_KINDS[kind].options.bomb_pots
            assert (options == LISTED_KINDS[kind].options) or limit is not Limit.POT
