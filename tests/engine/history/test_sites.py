import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from rundown_engine.cards import cards_text
from rundown_engine.events import Acted, Forced, Posted
from rundown_engine.history.formats.reading import Found
from tests.engine.history.samples import (
    CAP,
    CASH_OUT,
    CONVERTED,
    OPEN,
    RISK,
    SIDE_POT,
    THRICE,
    TOURNAMENT,
    outcomes,
    record_of,
    results,
)


@pytest.mark.parametrize(
    "text, nets, rake",
    [
        (SIDE_POT, {"Zoë": "2", "a: folds [x]": "1.75", "Late": "-1.5", "Hero": "-3.25"}, "1"),
        (CASH_OUT, {"Hero": "61.20", "Otto": "-100"}, "3"),
        (TOURNAMENT, {"Otto": "170", "Hero": "-160", "Mina": "-10"}, "0"),
        (CAP, {"Otto": "-1", "Mina": "-0.50", "Hero": "-0.49"}, "1.99"),
        (CONVERTED, {"Small Blind": "-5", "Hero": "5"}, "0"),
        (THRICE, {"aa11": "-2", "bb22": "-5", "cc33": "-7", "Hero": "18"}, "4"),
        (RISK, {"aa11": "-0.1", "Hero": "-1.2"}, "1"),
        (OPEN, {"José": "-2", "Otto": "-0.2", "Hero": "2"}, "0.2"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_each_result_is_exact(text, nets, rake):
    record = record_of(text)
    assert results(record) == {name: Decimal(net) for name, net in nets.items()}
    assert (record.rake, record.names[record.hero]) == (Decimal(rake), "Hero")


def test_a_hand_tells_its_game_time_seats_dead_blind_and_time_out():
    record = record_of(SIDE_POT)
    assert (record.hand.setup.title, record.origin.currency) == ("Pot-Limit Omaha Hi/Lo", "EUR")
    assert record.played_at == datetime(2024, 3, 2, 20, 15, tzinfo=UTC)
    assert (record.chairs, [each.name for each in record.onlookers]) == ((0, 1, 3, 4), ["Idle"])
    assert Posted(2, Forced.DEAD_BLIND, 50, False) in record.hand.log
    assert [event.seat for event in record.hand.log if isinstance(event, Acted) and event.timed_out] == [2]


def test_each_win_gets_its_pot_half_and_board():
    awards = [(award.pot, award.half.name, award.seat) for award in record_of(SIDE_POT).hand.awards]
    assert awards == [(1, "high", 1), (1, "low", 3), (0, "high", 1), (0, "low", 0)]
    thrice = record_of(THRICE)
    assert [(award.run, cards_text(award.made.cards)[:2]) for award in thrice.hand.awards] == [
        (0, "As"),
        (1, "Qs"),
        (2, "As"),
    ]
    assert thrice.fees == {"Jackpot": 2}


def test_the_sites_odd_chip_stands_and_the_difference_is_kept():
    record = record_of(CAP)
    assert record.nets[1:] == record.computed_nets[:0:-1] == (Decimal("-0.50"), Decimal("-0.49"))


def test_a_limit_tournament_has_its_blinds_buy_in_bounty_and_prize():
    record = record_of(TOURNAMENT)
    tourney = record.origin.tourney
    assert (record.small_blind, record.hand.setup.big_blind, tourney.buy_in, tourney.currency) == (50, 100, 150, "INR")
    assert tourney.payouts == (("Otto", "bounty", 45, 0), ("Hero", "prize", Decimal("210.50"), 3))


@pytest.mark.parametrize(
    "prize, payouts",
    [("a $11 Step 2 ticket", [("Hero", "prize", 11, 2)]), ("a Sunday Million ticket", []), ("a seat in Step 2", [])],
)
def test_a_ticket_counts_at_its_price_and_without_one_is_not_taken_for_a_loss(prize, payouts):
    text = re.sub(r"Hero finished.*", f"Hero finished the tournament in 2nd place and received {prize}.", TOURNAMENT)
    assert list(record_of(text).origin.tourney.payouts[1:]) == payouts


@pytest.mark.parametrize(
    "header, title",
    [
        ("PokerStars Home Game Hand #9: {Club #1}  Hold'em Pot Limit (1/2)", "Pot-Limit Hold’em"),
        ("PokerStars Hand #9:  8-Game (Hold'em No Limit, $1/$2 USD)", "No-Limit Hold’em"),
        ("POKERSTARS GAME #9:  HOLD'EM NO LIMIT ($1/$2)", "No-Limit Hold’em"),
        ("Poker Hand #TM9: Tournament #5, Omaha fans' $5 Hold'em No Limit   - Level7(1/2(1))", "No-Limit Hold’em"),
    ],
)
def test_first_lines_as_the_sites_vary_them(header, title):
    text = f"{header} - 2024/03/02 15:20:00\n" + CASH_OUT.partition("\n")[2]
    assert record_of(text).hand.setup.title == title


@pytest.mark.parametrize(
    "bad, reason",
    [
        (CASH_OUT.partition("*** SUMMARY")[0], "cut off before its summary"),
        (CASH_OUT.partition("Total pot")[0], "cut off in its summary"),
        (CASH_OUT.partition("\n")[2], "its first line is missing"),
        (CASH_OUT.replace("*** FLOP", "Hand cancelled\n*** FLOP"), "cancelled"),
        (CASH_OUT.replace("Hold'em", "Razz"), "Razz"),
        (CASH_OUT.replace("Hold'em", "6+ Hold'em"), "6+ Hold'em"),
        (CASH_OUT.replace("PokerStars Zoom", "Other Room").replace("$3", "$300"), "from Other Room"),
        (CASH_OUT.replace("[Ks Kh]", "[Ks Ah]"), "Ah is dealt twice"),
        (CASH_OUT.replace("calls $94", "calls $95"), "inconsistent"),
        (CAP.replace("$39.50 from", "$39.60 from"), "the players put in 81.00"),
        (CAP.replace("Mina collected", "Otto collected"), "Otto wins after folding"),
        (CAP.replace("Mina: calls", "Nobody: calls"), "Nobody plays but has no seat"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_hand_is_named_with_its_line_and_its_neighbours_come_in(bad, reason):
    before, refused, after = outcomes(f"{RISK}\n{bad}\n\n{THRICE}")
    assert isinstance(before, Found) and isinstance(after, Found)
    assert reason in refused.reason
    assert RISK.count("\n") < refused.line < after.line


@pytest.mark.parametrize(
    "bad, reason",
    [
        (OPEN[:900], "cut off"),
        (OPEN.replace('"Omaha"', '"Stud"'), "it is Stud"),
        (OPEN.replace('"win_amount": 4', '"win_amount": 5'), "inconsistent"),
        (OPEN.replace('"seat": 2', '"seat": "two"'), "seat"),
        (OPEN.replace('"Check"', '"Dance", "amount": 1'), "Dance"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_open_hand_history_is_named_and_the_next_comes_in(bad, reason):
    refused, after = outcomes(f"{bad}\n\n{OPEN}")
    assert reason in refused.reason and "hand 2001" in refused.reason
    assert isinstance(after, Found)
