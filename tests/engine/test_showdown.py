import pytest

from rundown_engine.actions import Split
from rundown_engine.cards import cards_text, parse_cards
from rundown_engine.commentary import Commentator
from rundown_engine.errors import IllegalActionError
from rundown_engine.events import Pot, Raked
from rundown_engine.hand import Phase
from rundown_engine.hand_setup import HouseRules
from rundown_engine.notation import deal

SOHE_HOLES = "2d3d4d5d6d7d AsKs2c3c7h8h 4c4hKdQd9c9d"


def checked_down(board, players):
    return " ".join(f"{cards} {'check ' * players}" for cards in board.split())


def paid(hand):
    return [(award.pot, award.half.name, award.seat, award.amount) for award in hand.awards]


def test_p1_each_all_in_level_is_a_pot_and_folded_chips_stay():
    hand = deal("holdem", [30, 100, 500, 500, 500]).play("20 200 call call call fold")
    assert hand.middle.pots == (Pot(140, (0, 1, 3, 4)), Pot(210, (1, 3, 4)), Pot(200, (3, 4)))


def test_p1_a_short_ante_wins_only_as_much_from_each():
    hand = deal("holdem", [500, 500, 2], ante=5).play("call check")
    assert hand.middle.pots == (Pot(6, (0, 1, 2)), Pot(26, (0, 1)))


def test_p1_an_ante_that_nobody_can_match_is_not_at_stake():
    hand = deal("holdem", [500, 2], ante=5, holes="2c7d AsAh").play("show show KsQd9h 4c 3d")
    assert (hand.nets, hand.middle.pots) == ((-2, 2), (Pot(4, (0, 1)),))


def test_p2_odd_chips_start_left_of_the_button():
    hand = deal("holdem", [100] * 4, holes="2c3d 2d3c 2h3s 2s3h").play("call call fold check")
    hand = hand.play(checked_down("AsKsQs Js Ts", 3) + "show show show")
    assert [amount for *_, amount in paid(hand)] == [12, 12, 11]


def test_p3_the_odd_chip_goes_high():
    hand = deal("omaha8", [100] * 3, blinds=(1, 5), holes="2c2d9s9h KsKhQsQh As2hJdTd").play("call fold check")
    hand = hand.play(checked_down("Kd7c4s 8d Qd", 2) + "show show")
    assert paid(hand) == [(0, "high", 2, 6), (0, "low", 2, 5)]
    assert all(award.scoop for award in hand.awards)


def test_p3_the_same_players_tied_for_both_halves_share_the_pot_as_one():
    hand = deal("omaha8", [33, 33], holes="As2dKhQc Ah2cKsQd").play("30 33 call show show 3c4d8s Kc 9h")
    assert paid(hand) == [(0, "high", 0, 17), (0, "high", 1, 16), (0, "low", 0, 16), (0, "low", 1, 17)]


@pytest.mark.parametrize("to_omaha, amounts", [(False, [6, 5]), (True, [5, 6])])
def test_p3_the_odd_chip_in_sohe(to_omaha, amounts):
    hand = deal("sohe", [100] * 3, blinds=(1, 2), holes=SOHE_HOLES, house=HouseRules(odd_chip_to_omaha=to_omaha))
    hand = hand.play("2d3d AsKs 4c4h 5 fold call " + checked_down("QsJsTs 2h 9h", 2) + "show show")
    assert paid(hand) == [(0, "holdem", 1, amounts[0]), (0, "omaha", 2, amounts[1])]


def river(game="holdem", holes="2c3d KsKh AsAh"):
    return deal(game, [500] * 3, holes=holes).play("call call check " + checked_down("7d8c4h Js", 3) + "Qd")


def test_p4_the_last_river_raiser_shows_first_or_else_the_first_seat():
    assert river().play("check 10 call call").to_show == (1, 2, 0)
    assert river().play("check check check").to_show == (0, 1, 2)


def test_p4_only_a_hand_that_can_win_nothing_may_muck():
    hand = river().play("check 10 call call show")
    with pytest.raises(IllegalActionError, match="must show"):
        hand.play("muck")
    assert hand.play("show muck").nets == (-20, -20, 40)


def test_p4_a_low_keeps_a_beaten_high_hand_from_mucking():
    hand = river("omaha8", "QsQhKsKh As2d3c3d 9c9d2h2s").play("check check check show")
    assert not hand.can_muck(1)
    assert hand.play("show").can_muck(2)


def test_p5_all_in_hands_are_turned_up_before_the_board_and_none_may_muck():
    hand = deal("holdem", [100, 200], holes="AsAh 2c7d").play("100 call")
    assert (hand.phase, hand.to_show, hand.board) == (Phase.SHOWDOWN, (0, 1), ())
    assert not hand.play("show").can_muck(1)
    assert [hand.play(f"show show {board}").finished for board in ("KsQd9h", "KsQd9h 4c", "KsQd9h 4c 3d")] == [0, 0, 1]


def test_p5_holds_on_the_river_too():
    assert not river().play("check 490 fold call show").can_muck(0)


def test_p6_every_award_names_its_pot_half_hand_and_five_cards():
    hand = deal("omaha8", [10, 30, 30], holes="Ac2dJhJs KcKdQhQs 9c9dTcTd").play("30 call call show show show")
    hand = hand.play("3h4s8c Kh 7d")
    commentator = Commentator(hand.setup.game, ["Ann", "You", "Cy"])
    assert [commentator.say(award, 2) for award in hand.awards] == [
        "You scoop the side pot, high (40): three kings, Kc Kd Kh 8c 7d",
        "You win the main pot, high (15): three kings, Kc Kd Kh 8c 7d",
        "Ann wins the main pot, low (15): 7-4-3-2-A low, 7d 4s 3h 2d Ac",
    ]


def test_p7_side_pots_pay_rake_in_proportion_and_the_main_pot_the_rest():
    hand = deal("holdem", [110, 333, 333], blinds=(10, 20), raked=True, holes="AsAh KsKh QsQh")
    hand = hand.play("333 call call show show show 2c7d8h 3s 4d")
    assert Raked((10, 13)) in hand.log
    assert hand.nets == (210, 100, -333)


def test_s1_arranging_comes_before_betting_and_is_final():
    hand = deal("sohe", [100] * 3, holes=SOHE_HOLES)
    assert (hand.phase, hand.turn) == (Phase.ARRANGING, None)
    with pytest.raises(IllegalActionError, match="final"):
        hand.play("2d3d").apply(Split(0, parse_cards("4d5d")))
    with pytest.raises(IllegalActionError, match="two of p1's cards"):
        hand.play("AsKs")


def test_s1_option_the_first_round_comes_first_and_only_live_hands_arrange():
    hand = deal("sohe", [100] * 3, holes=SOHE_HOLES, house=HouseRules(bet_before_arranging=True)).play(
        "call fold check"
    )
    assert (hand.phase, hand.to_arrange) == (Phase.ARRANGING, (1, 2))
    assert hand.play("AsKs 4c4h").phase is Phase.BOARD


def test_s5_the_six_cards_are_never_pooled():
    hand = deal("sohe", [10, 10], holes="As2cKs3d7h8h 9c9dJhJd4c4d").play("As2c 9c9d call show show QsJsTs 2h 5d")
    assert [award.made.cards for award in hand.awards] == [parse_cards("9c9dQsJsTs"), parse_cards("JhJdJsQsTs")]


def test_p6_a_hand_that_makes_the_others_muck_is_read_out_half_by_half():
    hand = deal("omaha8", [500, 500], holes="As2sKdKh QcQdJhTh")
    hand = hand.play("call check Ks4h5c check check 8d check check 9c check check show muck")
    assert [(award.half.name, award.amount, award.scoop) for award in hand.awards] == [
        ("high", 10, True),
        ("low", 10, True),
    ]
    assert all(len(award.made.cards) == 5 for award in hand.awards)


def test_g_six_card_hi_lo_takes_two_of_the_six_for_each_half():
    hand = deal("omaha6-8", [10, 10], holes="As2s3d4dKhKc QsQhJdTd9c9h").play("call show show Qd8h7c 5s 9d")
    won = [(award.half.name, award.seat, cards_text(award.made.cards)) for award in hand.awards]
    assert [(half, seat, cards[::2]) for half, seat, cards in won] == [("high", 1, "QJT98"), ("low", 0, "8752A")]
