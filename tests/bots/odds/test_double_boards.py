from itertools import combinations, permutations

import pytest

from rundown_bots.odds.all_in import expected_nets
from rundown_bots.odds.equity import equity, pot_shares
from rundown_bots.odds.next_cards import next_cards
from rundown_bots.odds.spot_text import read_spot
from rundown_engine.cards import DECK, cards_text, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.notation import deal

SPOTS = {
    "omaha": ["AsKsQdJd", "7h7c8h9c", "AhAc6s5s"],
    "omaha8": ["As2sKdKc", "Ah2hQdJc", "7h7c8h9c"],
    "holdem": ["AsKs", "AhKh"],
    "sohe": ["AsKs/QdJd5h5c", "7h7c/8h9cAhAc"],
}
FIRST, SECOND = "3c4d8sTs", "6d7dTh2c"


@pytest.mark.parametrize("game", SPOTS)
def test_two_rivers_are_worth_what_the_engine_pays(game):
    hands = SPOTS[game]
    spot = read_spot(game, hands, FIRST, second_board=SECOND)
    left = [card for card in DECK if card not in spot.known][::3]
    spot = read_spot(game, hands, FIRST, cards_text(set(DECK) - {*left, *spot.known}), second_board=SECOND)
    pot, count = 720 * len(hands), len(hands)
    start = deal(game, [720] * count, holes=" ".join(hands).replace("/", ""), bomb_ante=720, boards=2)
    pairs = " ".join(hand[:4] for hand in hands) if game == "sohe" else ""
    turned = start.play(f"{pairs} {'show ' * count} {FIRST[:6]} {SECOND[:6]} {FIRST[6:]} {SECOND[6:]}")
    ends = [turned.play(f"{one} {other}") for one, other in permutations(left, 2)]
    odds = equity(spot)
    assert (odds.exact, odds.trials) == (True, len(ends))
    for seat, player in enumerate(odds.players):
        won = [(end.nets[seat] + 720) / pot for end in ends]
        on_first = sum(award.amount for end in ends for award in end.awards if award.seat == seat and not award.run)
        assert player.equity == pytest.approx(sum(won) / len(ends))
        assert player.win == pytest.approx(won.count(1) / len(ends))
        assert player.tie == pytest.approx(sum(0 < share < 1 for share in won) / len(ends))
        assert player.boards[0].share == pytest.approx(on_first / (pot / 2) / len(ends))


def test_sampling_counting_and_each_board_alone_agree():
    spot = read_spot("omaha8", SPOTS["omaha8"], FIRST[:6], second_board=SECOND[:6])
    counted, sampled = equity(spot), equity(spot, trials=100_000, seed=1)
    assert counted.trials == len(list(combinations(range(34), 2))) * len(list(combinations(range(32), 2)))
    alone = pot_shares(spot.game, spot.holdings, spot.board, second_board=spot.second_board)
    for exact, near, share in zip(counted.players, sampled.players, alone, strict=True):
        assert exact.equity == pytest.approx(share)
        assert near.equity == pytest.approx(exact.equity, abs=4 * near.error)
        assert near.win == pytest.approx(exact.win, abs=0.006)


@pytest.mark.parametrize("hands", [["AA", "random"], ["15%"] * 6])
def test_before_the_flop_a_second_board_changes_the_scoops_but_not_the_equity(hands):
    one, two = (equity(read_spot("omaha", hands, second_board=second), trials=5000, seed=2) for second in (None, ""))
    assert two.players[0].equity == pytest.approx(one.players[0].equity, abs=4 * one.players[0].error * 2**0.5)
    assert two.players[0].win < 0.8 * one.players[0].win


def test_the_next_card_goes_to_the_shorter_board():
    spot = read_spot("holdem", ["AsAh", "KsKh"], "2c7d9h3s4d", second_board="2d7c9s3h")
    shares = {str(card): odds.players[1].equity for card, odds in next_cards(spot)}
    assert (shares["Kd"], shares["Qd"], len(shares)) == (0.5, 0, 39)


@pytest.mark.parametrize(
    "game, players, board, second, options, problem",
    [
        ("omaha", 2, "2c7d9h", "", {}, "both have a flop"),
        ("omaha", 2, "2c7d9h", "2c3d4h", {}, "2c is used twice"),
        ("omaha5", 9, "", "", {}, "two boards for 8 players"),
        ("omaha", 2, "", "", {"exact": True}, "too many to count"),
    ],
)
def test_a_double_board_that_cannot_be_dealt_is_refused(game, players, board, second, options, problem):
    with pytest.raises(InvalidInputError, match=problem):
        equity(read_spot(game, ["*"] * players, board, second_board=second), **options)


def test_an_all_in_on_two_boards_is_settled_at_the_mean_of_both():
    start = deal("holdem", [100, 100], holes="AsAh KsKh", bomb_ante=20, boards=2)
    hand = start.play("2c7d9h Kd4c9s check check 3s Jh 80 call show show Qd Qc")
    # Of 40 rivers, one king wins the first board, and two aces the second.
    assert expected_nets(hand) == pytest.approx((100 * (39 + 2) / 40 - 100, 100 * (1 + 38) / 40 - 100))


def test_running_it_twice_changes_no_expected_result():
    start = deal("holdem", [50, 50], holes="AsAh KsKh").play("call check 2c7d9h 40 call")
    once, twice = start.play("show show 3c 4d"), start.play("twice show show 3c 4d Kd 5s")
    assert once.nets != twice.nets
    assert expected_nets(twice) == pytest.approx(expected_nets(once))
    assert pot_shares(once.setup.game, once.holes, once.board, second_board=parse_cards("2c7d9hKd5s")) == (0.5, 0.5)
