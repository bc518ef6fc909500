"""Each site's own format, on made-up hands whose results were worked out on paper."""

import csv
import io
import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from rundown_engine.cards import cards_text
from rundown_engine.events import Acted, BoardDealt, Verb
from rundown_engine.history.formats.reading import Found
from rundown_engine.history.formats.site_text.money import local_amount
from rundown_engine.history.recorded.replay import has_worked_out_rake
from tests.engine.history.samples import BY_SITE, OPEN, outcomes, record_of, results, site_hand

ADA, BO, CY = "Ada @ aaaaaaaaa1", 'B "o" @ x @ bbbbbbbbb2', "Cy @ ccccccccc3"
# Each hand's game and blinds, currency, results and rake.
EXPECTED = {
    "winamax": [
        ("omaha pot 1-2", "EUR", {"Zoë": "41", "Bo calls": "-1", "Hero": "-40", "Late": "-3"}, "3"),
        ("holdem no 100-200", "", {"Hero": "-3000", "Zoë": "3000"}, "0"),
        ("holdem no 0.01-0.02", "EUR", {"Hero": "0.22", "Zoë": "-0.02"}, "0"),
    ],
    "888poker": [
        ("omaha8 pot 10-20", "USD", {"Zoë": "-180", "Bo": "-10", "Hero": "216.50", "Late": "-30"}, "3.50"),
        ("holdem no 1000-2000", "", {"Hero": "1600", "Zoë": "-1600"}, "0"),
        ("omaha5 pot 0.5-1", "USD", {"Hero": "0.50", "Zoë": "-0.50"}, "0"),
    ],
    "partypoker": [
        ("omaha8 pot 0.1-0.25", "EUR", {"Zoë": "0.07", "Bo": "-0.10", "Hero": "0.06", "Late": "-0.35"}, "0.32"),
        ("holdem no 100-200", "", {"Hero": "710", "Zoë": "-500", "Bo": "-210"}, "0"),
        ("omaha pot 0.1-0.25", "USD", {"Hero": "1.80", "Player1": "0.25"}, "0.20"),
    ],
    "ipoker": [
        ("omaha5 pot 5-10", "EUR", {"Zoë & Co": "-300", "Bo": "-5", "Hero": "302"}, "3"),
        ("holdem no 50-100", "SEK", {"Hero": "900", "Zoë": "-1000"}, "100"),
        ("holdem no 50-100", "", {"Hero": "-80", "Zoë": "80"}, "0"),
    ],
    "winning": [
        ("omaha pot 1-2", "USD", {"Zoë": "1.40", "Bo": "-1", "Hero": "1.40", "Late": "-3"}, "0.96"),
        ("holdem no 250-500", "", {"Hero": "300", "Zoë": "-300"}, "0"),
        ("holdem fixed 2-4", "USD", {"Zoë": "15", "Hero": "-4", "(no name)": "-12"}, "0.76"),
    ],
    "ignition": [
        ("omaha pot 0.25-0.5", "USD", {"Dealer": "-5.50", "Small Blind": "-0.25", "Big Blind": "5.19"}, "0.56"),
        ("holdem no 50-100", "", {"Dealer": "260", "Small Blind": "-200", "Big Blind": "-60"}, "0"),
        ("holdem no 0.1-0.25", "USD", {}, "0"),
    ],
    "pokernow": [
        ("holdem no 0.5-1", "", {ADA: "10", BO: "-9", CY: "-1"}, "0"),
        ("omaha pot 0.5-1", "", {ADA: "1.50", BO: "-3", CY: "1.50"}, "0"),
        ("holdem no 0.5-1", "", {ADA: "-0.50", BO: "0.25", CY: "0.25"}, "0"),
    ],
    "converters": [
        ("omaha5 pot 0.05-0.1", "USDT", {"Hero": "1.17", "5e5e5e5e": "-0.20"}, "0.02"),
        ("omaha pot 1-2", "USD", {"Hero": "-16", "Zoë": "15"}, "1"),
        ("holdem no 100-200", "", {"Hero": "1125", "Bo": "-125", "Zoë": "-1000"}, "0"),
    ],
}


def hand(site, number):
    found = outcomes(BY_SITE[site])[number - 1]
    assert isinstance(found, Found), found
    return found.record


@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize("site", EXPECTED)
def test_each_hand_has_its_game_stakes_player_and_exact_result(site, number):
    record, (described, currency, nets, rake) = hand(site, number), EXPECTED[site][number - 1]
    setup = record.hand.setup
    blinds = "-".join(f"{record.value(blind).normalize():f}" for blind in (record.small_blind, setup.big_blind))
    assert (f"{setup.game.name} {setup.limit.value} {blinds}", record.origin.currency) == (described, currency)
    assert (results(record), record.rake) == ({name: Decimal(net) for name, net in nets.items()}, Decimal(rake))
    assert record.names[record.hero] == {"ignition": "Big Blind", "pokernow": ADA}.get(site, "Hero")


def test_a_rake_that_is_not_stated_is_worked_out_and_said_so():
    said = {(site, n) for site in EXPECTED for n in (1, 2, 3) if has_worked_out_rake(hand(site, n))}
    first_hands = {(site, 1) for site in ("888poker", "partypoker", "ipoker", "ignition")}
    assert said == {*first_hands, ("ipoker", 2), ("converters", 2)}


@pytest.mark.parametrize(
    "site, number, time",
    [
        ("winamax", 1, (2024, 5, 1, 18, 0, 0)),
        ("888poker", 1, (2024, 5, 2, 21, 30, 0)),
        ("partypoker", 1, (2013, 5, 3, 18, 52, 0)),
        ("partypoker", 3, (2024, 5, 5, 16, 55, 26)),
        ("ipoker", 1, (2014, 5, 6, 18, 26, 13)),
        ("winning", 3, (2016, 10, 2, 21, 0, 4)),
        ("ignition", 1, (2024, 5, 8, 16, 41, 32)),
        ("pokernow", 1, (2024, 5, 9, 20, 0, 1)),
    ],
)
def test_times_are_read_in_each_sites_form_and_zone(site, number, time):
    zone = None if site in ("888poker", "ipoker", "winning") else UTC  # These three write the player's own time.
    assert hand(site, number).played_at == datetime(*time, tzinfo=zone).astimezone(UTC)


@pytest.mark.parametrize(
    "site, number, tourney",
    [
        ("winamax", 2, ("5551", 5, "EUR", ())),
        ("888poker", 2, ("8001", 5, "USD", ())),
        ("partypoker", 2, ("9001", 11, "USD", (("Zoë", "prize", 20, 3),))),
        ("ipoker", 3, ("4400001", 11, "USD", (("Hero", "prize", 30, 2),))),
        ("winning", 2, ("1100", None, "", ())),
        ("ignition", 2, ("1200", None, "USD", (("Big Blind", "prize", 12, 3),))),
    ],
)
def test_a_tournament_has_its_number_cost_and_prizes(site, number, tourney):
    found = hand(site, number).origin.tourney
    assert (found.id, found.buy_in, found.currency, found.payouts) == tourney


def test_card_letters_follow_the_players_country():
    dutch, swedish = hand("888poker", 1), hand("888poker", 2)
    assert (cards_text(dutch.hand.holes[dutch.hero]), cards_text(dutch.hand.board)) == ("KcKhQdJs", "KsQh9c")
    assert cards_text(swedish.hand.board) == "Qh7c2s3dAh"


@pytest.mark.parametrize("text", ["1.2345", "12,34,5", "-5", "", "$", "1 2"])
def test_a_number_of_no_country_is_refused(text):
    with pytest.raises(ValueError, match="not an amount"):
        local_amount(text)


def test_a_double_board_bomb_pot_is_dealt_street_by_street_and_paid_board_by_board():
    played = hand("pokernow", 2).hand
    assert (played.setup.kind_label, played.setup.antes) == ("Double-board bomb pot", (300,) * 3)
    assert [(each.street, each.run) for each in played.log if isinstance(each, BoardDealt)] == [
        (street, run) for street in (1, 2, 3) for run in (0, 1)
    ]
    assert [(award.run, award.board_count, award.seat) for award in played.awards] == [(0, 2, 1), (1, 2, 0)]


def test_betting_that_is_written_once_for_each_board_counts_once():
    played = hand("converters", 2).hand
    assert [cards_text(board) for board in played.boards] == ["Ah7c2d", "QsQd4c"]
    assert [each.verb for each in played.log if isinstance(each, Acted)] == [Verb.BET, Verb.RAISE, Verb.FOLD]


def test_a_second_run_is_no_double_board_and_a_full_call_of_a_short_blind_is_no_raise():
    played = hand("pokernow", 3).hand
    assert (played.setup.boards, len(played.boards)) == (1, 2)
    assert [each.verb for each in played.log if isinstance(each, Acted)] == [Verb.CALL, Verb.FOLD]


def test_streets_that_a_file_leaves_out_are_dealt_where_the_betting_shows():
    log = hand("ignition", 2).hand.log
    told = [
        each.street.name if isinstance(each, BoardDealt) else each.verb
        for each in log
        if type(each) in (Acted, BoardDealt)
    ]
    assert told == ["raise", "call", "FLOP", "check", "check", "TURN", "check", "bet", "fold", "RIVER"]


def test_positions_follow_the_blinds_however_seats_and_posts_are_listed():
    assert hand("ignition", 2).names == ("Small Blind", "Big Blind", "Dealer")
    assert hand("converters", 3).names == ("Bo", "Zoë", "Hero")
    newcomer = hand("partypoker", 1)
    assert newcomer.names == ("Bo", "Hero", "Late", "Zoë")
    assert "no stack for Late" in newcomer.as_recorded.remarks[0]


@pytest.mark.parametrize(
    "site, right, wrong",
    [
        ("winamax", "Hero calls 8€", "Hero tosses in 8€"),
        ("888poker", "Late posts dead blind [$ 10 + $ 20]", "Late pays a fine [$ 10]"),
        ("partypoker", "Zoë raises [€1 EUR]", "Zoë doubles [€1 EUR]"),
        ("winning", "Late posts dead $3.00", "Late owes $3.00"),
        ("ignition", "Dealer : Calls $3.75", "Dealer : Matches $3.75"),
        ("pokernow", '"" calls 4.00', '"" matches 4.00'),
        ("converters", "Bo: posts an ante of 25", "Bo: chips in 25"),
    ],
)
def test_a_line_that_moves_chips_and_is_not_understood_is_named_with_its_number(site, right, wrong):
    text = "\n\n" + BY_SITE[site].replace(right, wrong)
    (refused,) = [each for each in outcomes(text) if not isinstance(each, Found)]
    line = text.count("\n", 0, text.index(wrong)) + 1
    assert wrong.strip('" ') in refused.reason and f"is not understood (at line {line})" in refused.reason


@pytest.mark.parametrize(
    "site, number, right, wrong, reason",
    [
        ("winamax", 1, "Omaha pot", "Razz fixed", "it is Razz"),
        ("winamax", 1, "collected 81€", "collected 82€", "inconsistent"),
        ("888poker", 1, "396,50", "198,25", "the players put in 400.00, but 198.25 is paid out"),
        ("888poker", 2, "3 200", "3 100", "inconsistent"),
        ("partypoker", 1, "Omaha Hi-Lo", "7 Card Stud", "Stud, which Rundown does not play"),
        ("partypoker", 3, "Omaha Hi", "Short Deck", "Short Deck"),
        ("ipoker", 1, "</round>\n</game>", "", "cut off"),
        ("ipoker", 1, 'type="7"', 'type="77"', "type '77'"),
        ("ipoker", 1, "</players>", "</player>", "not XML"),
        ("ipoker", 2, "Holdem NL", "Six Plus Holdem NL", "Six Plus"),
        ("winning", 3, "(Hold'em)", "(Seven Cards Stud)", "Stud"),
        ("ignition", 1, "OMAHA Pot", "7CARD Fixed", "7CARD"),
        ("converters", 2, "Pot Limit", "Drawmaha Pot Limit", "Drawmaha"),
        ("converters", 2, "$31", "$13", "from Kitchen Club"),
    ],
)
def test_another_game_or_a_wrong_sum_is_refused_by_name(site, number, right, wrong, reason):
    (refused,) = outcomes(site_hand(site, number).replace(right, wrong))
    assert reason in refused.reason


def test_xml_entities_are_never_expanded():
    laughs = '<!DOCTYPE s [<!ENTITY a "boom"><!ENTITY b SYSTEM "names.txt">]>\n'
    text = site_hand("ipoker", 2).replace("Zoë", "&a;&b;")
    assert "&a;&b;" in record_of(laughs + text).names


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("oldest_first", [False, True])
def test_a_log_that_went_through_a_spreadsheet_gives_the_same_hands(separator, oldest_first):
    header, *rows = csv.reader(io.StringIO(BY_SITE["pokernow"]))
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows([header, *(rows[::-1] if oldest_first else rows)])
    assert [found.record for found in outcomes(saved.getvalue())] == [hand("pokernow", n) for n in (1, 2, 3)]


def test_a_log_from_2020_has_its_own_words():
    rows = [
        "-- starting hand #7 (dealer: A) --",
        "Players stacks: A (100) | B (100)",
        "A posts a small blind of 5",
        "B posts a big blind of 10",
        "A raises with 30",
        "B calls with 30",
        "flop:  [10♣, 6♣, 3♥]",
        "B raises and all in with 70",
        "A folds",
        "B gained 130",
        "-- ending hand #7 --",
    ]
    quoted = [row.replace("A", '""Al @ a1""').replace("B", '""Bo @ b2""') for row in rows]
    text = "entry,at,order\n" + "".join(f'"{row}",2020-06-01T10:00:00.000Z,1\n' for row in reversed(quoted))
    assert results(record_of(text)) == {"Al @ a1": -30, "Bo @ b2": 30}


def test_a_player_who_logs_in_during_a_hand_keeps_their_seat():
    later, call, earlier = BY_SITE["pokernow"].partition('"" calls 4.00"')
    start = later.index('"-- ending hand #1')
    change = '\n"The player ""B @ new"" changed the ID from bbbbbbbbb2 to new because authenticated login.",,'
    text = later[start:].replace("bbbbbbbbb2", "new") + call + earlier.replace("\n", change + "\n", 1)
    assert results(record_of(text)) == results(hand("pokernow", 1))


def test_a_small_blind_who_also_owes_a_big_one_does_not_change_the_stakes():
    owed = '"""Ada @ aaaaaaaaa1"" posts a missed big'
    text = BY_SITE["pokernow"].replace(owed, owed.replace(ADA, BO.replace('"', '""')))
    record = outcomes(text)[0].record
    assert (record.hand.setup.big_blind, results(record)) == (100, results(hand("pokernow", 1)))


def test_a_time_with_an_offset_is_moved_to_utc():
    found = outcomes(BY_SITE["pokernow"].replace(".250Z", "+05:30"))[0]
    assert found.record.played_at == datetime(2024, 5, 9, 14, 30, 1, tzinfo=UTC)


def test_a_stack_from_before_a_top_up_gives_way_to_the_chips_that_were_bet():
    record = record_of(site_hand("partypoker", 1).replace("( €3 EUR )", "( €1 EUR )"))
    assert (record.hand.setup.stacks[-1], results(record)) == (300, results(hand("partypoker", 1)))


def test_a_hand_beyond_the_limit_of_actions_names_it():
    (refused,) = outcomes(site_hand("winamax", 1).replace("Late checks\n", "Late checks\n" * 1000))
    assert "more than 1,000 actions" in refused.reason


def test_a_dead_bet_stays_out_of_the_players_bet():
    posts = "Player Zoë has big blind (2)\nPlayer Bo posts (1) as a dead bet\nPlayer Bo posts (2)\n"
    text = (
        "Game started at: 2016/10/2 21:0:4\nGame ID: 9 1/2 Oak (Omaha)\nSeat 1 is the button\n"
        "Seat 1: Bo (50).\nSeat 2: Al (50).\nSeat 3: Zoë (50).\nPlayer Al has small blind (1)\n"
        f"{posts}Player Bo checks\nPlayer Al folds\nPlayer Zoë raises (4)\nPlayer Bo folds\n"
        "Uncalled bet (4) returned to Zoë\n------ Summary ------\nPot: 6. Rake 0\n"
        "*Player Zoë mucks (does not show cards). Bets: 2. Collects: 6. Wins: 4.\n"
    )
    assert results(record_of(text)) == {"Bo": -3, "Al": -1, "Zoë": 4}


@pytest.mark.parametrize("dash", "–—‑")
@pytest.mark.parametrize("site", ["winamax", "888poker", "partypoker", "ignition", "winning"])
def test_a_word_processor_may_have_changed_the_dashes(site, dash):
    text = BY_SITE[site].replace("-", dash) if site == "winamax" else BY_SITE[site].replace(" - ", f" {dash} ")
    told = [[(each.id, each.played_at, results(each)) for each in records_in(one)] for one in (text, BY_SITE[site])]
    assert told[0] == told[1]


def test_a_whole_number_in_json_may_have_a_decimal_point():
    assert records_in(re.sub(r"(: \d+)(?=[,}])", r"\1.0", OPEN)) == records_in(OPEN)


def test_a_bonus_beside_the_winnings_counts():
    record = record_of(OPEN.replace('"win_amount": 4', '"bonus_amount": 1.5, "win_amount": 4'))
    assert results(record)["Hero"] == Decimal("3.5")


def test_a_converter_may_give_a_raise_as_its_total():
    assert results(record_of(OPEN.replace("1.9000000000000001", "2"))) == results(record_of(OPEN))


def records_in(text):
    return [found.record for found in outcomes(text)]


@pytest.mark.parametrize("site", sorted(set(BY_SITE) - {"ipoker"}))
def test_a_text_from_a_web_page_may_have_no_plain_space(site):
    assert records_in(BY_SITE[site].replace(" ", "\xa0")) == records_in(BY_SITE[site])


@pytest.mark.parametrize("mark", ["> ", ">> "])
@pytest.mark.parametrize("site", ["converters", "winamax", "888poker", "partypoker", "ignition", "winning"])
def test_a_hand_may_be_quoted_as_in_a_reply(site, mark):
    quoted = "".join(mark + line for line in BY_SITE[site].splitlines(keepends=True))
    assert records_in(f"Ada wrote:\n{quoted}\n\nWhat would you do?") == records_in(BY_SITE[site])


@pytest.mark.parametrize("order", [(2, 1, 0), (1, 0, 2), (3, 0, 1, 2)], ids=["reversed", "time first", "numbered"])
def test_a_logs_columns_may_be_in_any_order(order):
    text = io.StringIO()
    for number, row in enumerate(csv.reader(io.StringIO(BY_SITE["pokernow"]))):
        csv.writer(text, delimiter=";").writerow([*row, number or ""][place] for place in order)
    assert records_in(text.getvalue()) == records_in(BY_SITE["pokernow"])
