import pytest

from rundown_engine.errors import IllegalActionError, InvalidInputError
from rundown_engine.table.cash import CashGame
from rundown_engine.table.config import LISTED_SPEEDS, LISTED_STAKES, TableConfig, listed_table
from rundown_engine.table.home import HomeGame, HomeSeat
from rundown_engine.table.players import Player
from tests.engine.table.helpers import dealt, finish


def game(buy_in=1000, bankroll=5000, **options):
    players = [Player("Me", buy_in), Player("Bot", 1000, "nit"), Player("Other", 1000, "nit")]
    return CashGame.seat(listed_table(chairs=3), players, [Player("Spare", 0, "nit")], bankroll=bankroll, **options)


def test_t1_listed_tables_take_rake_from_10_20_up():
    assert [listed_table(stakes=stakes).raked for stakes in LISTED_STAKES] == [False] + [True] * 6
    assert [listed_table(speed=speed).decision_seconds for speed in LISTED_SPEEDS] == [37.5, 25, 12]


@pytest.mark.parametrize(
    "buy_in, bankroll, cause", [(199, 5000, "200 to 1,500"), (1501, 5000, "200 to 1,500"), (900, 800, "bankroll")]
)
def test_t3_a_buy_in_is_20_to_150_big_blinds_of_the_bankroll(buy_in, bankroll, cause):
    with pytest.raises(InvalidInputError, match=cause):
        game(buy_in, bankroll)


@pytest.mark.parametrize(("is_career", "charged"), [(False, True), (True, False)])
def test_a_career_hand_leaves_the_free_bankroll_alone(is_career, charged):
    cash = game(seed=1)
    cash.state.is_career = is_career
    dealt(cash.table)
    finish(cash.table)
    net = cash.table.hand.nets[cash.table.human_seat]
    assert net != 0
    assert (cash.settle(), cash.state.net) == (net * charged, net)


def test_t3_a_top_up_waits_for_the_end_of_the_hand_and_stops_at_150():
    cash = game()
    dealt(cash.table)
    with pytest.raises(InvalidInputError, match="1,500"):
        cash.request_top_up(1501, 5000)
    cash.request_top_up(1500, 5000)
    with pytest.raises(IllegalActionError):
        cash.prepare_next_hand(5000)
    finish(cash.table)
    cash.prepare_next_hand(5000 + cash.settle())
    assert cash.table.human.stack == 1500


@pytest.mark.parametrize(
    "auto_rebuy, bankroll, stack", [(True, 5000, 600), (True, 300, 300), (True, 199, 0), (False, 5000, 0)]
)
def test_t3_an_automatic_rebuy_takes_what_the_bankroll_allows(auto_rebuy, bankroll, stack):
    cash = game(600, auto_rebuy=auto_rebuy)
    cash.table.human.stack = 0
    cash.prepare_next_hand(bankroll)
    assert cash.table.human.stack == stack


def test_a_bot_that_busts_rebuys_or_is_replaced_by_one_who_owes_a_blind():
    outcomes = set()
    for seed in range(12):
        cash = game(seed=seed)
        cash.table.players[1].stack = 0
        cash.prepare_next_hand(5000)
        bot = cash.table.players[1]
        outcomes.add((bot.name, bot.stack, bot.owes_big_blind))
    assert outcomes == {("Bot", 1000, False), ("Spare", 1000, True)}


def test_t2_a_home_game_leaves_the_bankroll_alone():
    cash = game(5_000_000, bankroll=None, seed=1)
    dealt(cash.table)
    finish(cash.table)
    assert (cash.settle(), cash.state.net) == (0, cash.table.human.stack - 5_000_000)
    assert cash.state.net


@pytest.mark.parametrize(
    "config, seats, cause",
    [
        ({"game_name": "omaha6", "chairs": 8}, [HomeSeat()] * 8, "one deck has too few cards"),
        ({"game_name": "sohe", "chairs": 9}, [HomeSeat()] * 9, "2 to 8 players"),
        ({"chairs": 2, "small_blind": 11}, [HomeSeat()] * 2, "no larger than the big blind"),
        ({"chairs": 2}, [HomeSeat(), HomeSeat(10_000_000)], "seat 2 needs a stack"),
        ({"chairs": 3}, [HomeSeat(), HomeSeat(bot="Rex"), HomeSeat(bot="Rex")], "Rex cannot sit in two seats"),
        ({"chairs": 2, "decision_seconds": 0}, [HomeSeat()] * 2, "betting clock is 5 to 600"),
    ],
)
def test_t2_a_table_that_cannot_be_served_says_why(config, seats, cause):
    with pytest.raises(InvalidInputError, match=cause):
        HomeGame(TableConfig(**config), tuple(seats))


@pytest.mark.parametrize("stack, bankroll, after", [(730, 5000, 1000), (730, 900, 900), (1400, 5000, 1400)])
def test_t3_an_automatic_top_up_brings_the_stack_back_to_the_buy_in(stack, bankroll, after):
    cash = game(auto_top_up=True)
    cash.table.human.stack = stack
    cash.prepare_next_hand(bankroll)
    assert cash.table.human.stack == after


def test_t1_a_listed_table_can_be_untimed_or_have_a_time_bank():
    untimed, banked = listed_table("sohe", speed="untimed", time_bank=30), listed_table(time_bank=30)
    assert (untimed.decision_seconds, untimed.arrange_seconds, untimed.time_bank) == (None, None, 0)
    assert (banked.decision_seconds, banked.time_bank, banked.time_bank_refill) == (25, 30, 1)
