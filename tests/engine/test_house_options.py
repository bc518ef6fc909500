"""H1 to H4 in one hand. tests/cases/house-options.phhs has the worked cases."""

import pytest

from rundown_engine.actions import Reply
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import DECK, cards_text
from rundown_engine.commentary import Commentator
from rundown_engine.dealer import cards_to_come, dealt_on
from rundown_engine.errors import IllegalActionError, InvalidInputError
from rundown_engine.events import Street
from rundown_engine.games import GAMES, ONE_BOARD_GAMES, Limit
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import HouseRules, standard_setup
from rundown_engine.notation import deal
from rundown_engine.view import as_seen, view_of

THREE = "AsAhKsQd 9c8c7d6d JhJc4s2h"
CHECKS = "check check check"
ONE_BOARD_EACH = f"Ad3s3h Ts5c4c {CHECKS} Kd 2c {CHECKS} 9s Qh {CHECKS}"


def double_board(game="omaha", stacks=(1000,) * 3, holes=THREE, **options):
    return deal(game, stacks, holes=holes, bomb_ante=25, boards=2, **options)


def all_in_on_the_flop():
    return deal("holdem", [50, 50], holes="AsAh KsKh").play("call check 2c7d9h 40 call")


def texts(boards):
    return [cards_text(board) for board in boards]


def sentences(hand):
    commentator = Commentator(hand.setup.game, ["Ann", "Bo", "Cy"])
    return [commentator.say(event, len(hand.middle.pots)) for event in hand.log]


def test_h1_the_player_left_of_the_straddle_starts_and_may_make_it_30_to_75():
    assert deal("omaha", [1000] * 4, straddle="utg").turn[:4] == (3, 20, 30, 75)


def test_h1_the_straddler_acts_last_and_may_raise():
    assert deal("omaha", [1000] * 4, straddle="utg").play("call fold call").turn[:4] == (2, 0, 30, 85)


def test_h1_after_a_button_straddle_the_small_blind_starts_and_the_button_closes():
    hand = deal("omaha", [1000] * 5, straddle="button")
    assert hand.turn[:2] == (0, 15)
    assert hand.play("call call call call").turn[:2] == (4, 0)


def test_h1_a_straddle_changes_neither_the_order_nor_the_smallest_bet_after_the_flop():
    assert deal("omaha", [1000] * 3, straddle="utg").play("call call check 2c7d9h").turn[:3] == (0, 0, 10)


@pytest.mark.parametrize(
    "stacks, options, cause",
    [
        ([100, 100], {}, "three or more"),
        ([100] * 3, {"limit": "fixed"}, "fixed-limit"),
        ([100, 100, 20], {}, "leave the player chips"),
        ([100, 100, 21], {"ante": 1}, "leave the player chips"),
        ([100] * 3, {"bomb_ante": 10}, "bomb pot"),
    ],
)
def test_h1_where_there_is_no_straddle(stacks, options, cause):
    with pytest.raises(InvalidInputError, match=cause):
        deal("omaha", stacks, straddle="utg", **options)


@pytest.mark.parametrize("limit, largest", [("pot", 75), ("no", 975), ("fixed", 10)])
def test_h2_everyone_antes_and_betting_starts_on_the_flop(limit, largest):
    hand = deal("omaha", [1000] * 3, limit, bomb_ante=25)
    assert (hand.phase, hand.stacks) == (Phase.BOARD, (975,) * 3)
    assert BettingState.after_events(hand.setup, hand.log).turn is None
    assert hand.play("Ac7c2d").turn[:4] == (0, 0, 10, largest)


@pytest.mark.parametrize("bet_before_arranging", [False, True])
def test_h2_in_sohe_the_players_arrange_before_the_flop(bet_before_arranging):
    house = HouseRules(bet_before_arranging=bet_before_arranging)
    hand = deal("sohe", [100, 100], holes="AsAhKsKh2c3c 9s9h8s8h2d3d", bomb_ante=20, house=house)
    assert hand.phase is Phase.ARRANGING
    assert hand.play("AsAh 9s9h").phase is Phase.BOARD


def test_h2_a_player_short_of_the_ante_wins_only_what_they_matched():
    hand = deal("omaha", [10, 1000, 1000], holes=THREE, bomb_ante=25)
    assert [pot.amount for pot in hand.middle.pots] == [30, 30]


def test_h2_a_bomb_pot_keeps_the_tables_stakes():
    setup = deal("omaha", [100] * 3, blinds=(2, 5), bomb_ante=10).setup
    assert (setup.small_blind, setup.big_blind, setup.kind_label) == (2, 5, "Bomb pot")


def test_h3_each_street_goes_to_both_boards_and_then_has_one_round():
    hand = double_board().play("Ad3s3h")
    assert (hand.phase, hand.turn, hand.next_board) == (Phase.BOARD, None, 1)
    hand = hand.play("Ts5c4c")
    assert (hand.turn.seat, hand.street, texts(hand.boards)) == (0, Street.FLOP, ["Ad3s3h", "Ts5c4c"])
    assert view_of(hand, 1).boards == as_seen(hand).boards == hand.boards


def test_h3_a_seat_knows_before_the_flop_that_there_are_two_boards():
    assert view_of(deal("omaha", [100] * 3, boards=2), 2).boards == ((), ())


def test_h3_the_odd_chip_goes_to_the_first_board():
    assert double_board().play(f"{ONE_BOARD_EACH} show show show").nets == (13, 12, -25)


def test_h3_the_pot_is_halved_after_rake():
    hand = double_board(raked=True).play(f"{ONE_BOARD_EACH} show show show")
    assert (hand.rake, [(award.run, award.amount) for award in hand.awards]) == (2, [(0, 37), (1, 36)])


def test_h3_a_hand_that_can_win_either_board_may_not_muck():
    hand = double_board().play(f"{ONE_BOARD_EACH} show")
    assert not hand.can_muck(1)
    assert hand.play("show").can_muck(2)


def test_h3_a_hand_may_use_different_cards_on_each_board_and_only_winning_both_is_a_scoop():
    hand = double_board(stacks=[25, 25], holes="AsAhKsKh 9c8c3d3h").play("show show AdQd2c Kd7h2d 4s 4h Js Jd")
    assert [(cards_text(award.made.cards[:1])[0], award.scoop) for award in hand.awards] == [("A", True), ("K", True)]
    assert not any(award.scoop for award in double_board().play(f"{ONE_BOARD_EACH} show show show").awards)


def test_h3_in_sohe_each_board_has_both_halves():
    hand = double_board("sohe", [25, 25], "AsAh2c3c4d9d 7s7hKsKhQsQh").play("AsAh 7s7h show show")
    hand = hand.play("Kd8c5h 7d8d2h Jc Jd Th 6s")
    won = [(award.run, award.half.name, award.seat, award.amount) for award in hand.awards]
    assert won == [(0, "holdem", 0, 13), (0, "omaha", 1, 12), (1, "holdem", 1, 13), (1, "omaha", 0, 12)]


def test_h3_a_pot_that_nobody_contests_is_not_halved():
    (award,) = double_board().play("Ad3s3h Ts5c4c pot fold fold").awards
    assert (award.amount, award.board_count) == (75, 1)


def test_h3_no_card_is_on_both_boards():
    with pytest.raises(IllegalActionError, match="Ad is dealt twice"):
        double_board().play("Ad3s3h Ts5cAd")


@pytest.mark.parametrize("game", ONE_BOARD_GAMES.values(), ids=ONE_BOARD_GAMES)
def test_h3_the_deck_must_hold_ten_board_cards(game):
    most = min(game.max_players, 42 // game.hole_size)
    hand = Hand.start(standard_setup(game, Limit.POT, (10,) * most, 5, 10, bomb_ante=10, boards=2))
    hand = dealt_on(hand, DECK)
    for seat in hand.to_arrange:
        hand = dealt_on(hand.play(cards_text(hand.holes[seat][:2])), DECK)
    assert hand.finished
    with pytest.raises(InvalidInputError):
        deal(game.name, [100] * (most + 1), boards=2)


def test_h4_the_first_run_is_dealt_out_before_the_second_and_they_share_the_flop():
    hand = all_in_on_the_flop().play("twice show show 3c 4d Kd 5s")
    assert (texts(hand.boards), hand.nets) == (["2c7d9h3c4d", "2c7d9hKd5s"], (0, 0))


def test_h4_both_runs_come_from_one_deck_and_the_first_is_what_one_run_would_have_been():
    hand = dealt_on(Hand.start(standard_setup(GAMES["holdem"], Limit.NO, (50, 50), 5, 10)), DECK).play("50 call")
    assert dealt_on(hand.play("twice"), DECK).boards == (dealt_on(hand, DECK).board, DECK[9:14])


def test_h4_it_may_be_agreed_after_the_hands_are_shown():
    assert all_in_on_the_flop().play("show show").can_run_twice


@pytest.mark.parametrize(
    "hand, cause",
    [
        (deal("holdem", [50, 50]).play("50"), "still be betting"),
        (deal("holdem", [50, 50]).play("fold"), "over"),
        (deal("holdem", [50, 50]).play("call check 2c7d9h check check 3c check check 4d 40 call"), "river"),
        (deal("holdem", [50, 50], boards=2).play("50 call"), "more than one board already"),
        (all_in_on_the_flop().play("twice"), "more than one board already"),
        (all_in_on_the_flop().play("show show 3c"), "run it once"),
        (deal("omaha5", [10] * 9).play("call " * 8), "too short"),
    ],
)
def test_h4_where_it_is_not_run_twice(hand, cause):
    assert not hand.can_run_twice
    with pytest.raises(IllegalActionError, match=cause):
        hand.play("twice")


def test_h4_a_deck_too_short_for_two_boards_may_hold_two_turns_and_rivers():
    assert deal("omaha5", [20] * 9).play(f"{'call ' * 9} 2c7d9h 10 {'call ' * 8}").can_run_twice


def test_p6_the_boards_are_read_out_one_by_one():
    told = sentences(all_in_on_the_flop().play("twice show show 3c 4d Kd 5s"))
    assert {"Flop 2c 7d 9h", "Bo agrees to run it twice", "Turn, board 1: 3c", "River, board 2: 5s"} <= set(told)
    assert [line.partition(":")[0] for line in told[-2:]] == [
        "Ann wins the pot, board 1 (50)",
        "Bo wins the pot, board 2 (50)",
    ]


def test_the_cards_to_come_are_those_that_the_dealer_would_deal():
    hand = dealt_on(
        Hand.start(standard_setup(GAMES["holdem"], Limit.NO, (50, 50), 5, 10, bomb_ante=10, boards=2)), DECK
    )
    dealt_out = dealt_on(hand.play("40 call"), DECK)
    assert cards_to_come(hand.play("40 fold"), DECK) == tuple(board[3:] for board in dealt_out.boards)


def test_a_hand_alone_takes_no_reply():
    with pytest.raises(IllegalActionError, match="only a table"):
        all_in_on_the_flop().apply(Reply(0, True))
