"""Small hands, each with one habit of a site or a converter."""

import json
from decimal import Decimal

import pytest

from rundown_bots.odds.all_in import expected_nets
from rundown_desktop.cli.replay import as_lines
from rundown_desktop.screens.review.hands.steps import replay_steps
from rundown_engine.cards import cards_text
from rundown_engine.events import Posted
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from rundown_engine.library.luck import luck_in
from tests.engine.history.samples import CASES, outcomes, record_of, results

FOLDER = CASES / "import"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"), parse_float=Decimal)


def case(name):
    (path,) = FOLDER.glob(f"{name}.*")
    return path.read_text(encoding="utf-8")


def nets(**by_name):
    return {name.removeprefix("_"): Decimal(net) for name, net in by_name.items()}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_result_is_right_in_the_record_the_replayer_and_every_export(name):
    record = record_of(FOLDER / name)
    expected = {player: net for player, net in EXPECTED[name]["net"].items() if net}
    assert results(record) == expected
    frame = replay_steps(record)[-1].frame
    assert (tuple(frame.seats[chair].stack for chair in record.chairs), sum(frame.pots)) == (record.hand.stacks, 0)
    for format_name, export in EXPORT_FORMATS.items():
        if format_name != "ohh" or record.hand.setup.boards == 1:
            again = record_of(export.write(record))
            assert (results(again), again.rake) == (expected, record.rake), format_name
            luck = luck_in(record.hand, expected_nets, quickly=True)
            assert luck_in(again.hand, expected_nets, quickly=True) == pytest.approx(luck), format_name


@pytest.mark.parametrize(
    "name, sentence",
    [
        ("ggpoker-insurance-premium", "Hero pays 5.00 for insurance"),
        ("ggpoker-insurance-payout", "Hero gets 12.00 from insurance"),
        ("pokernow-seven-deuce-bounty", "Bo @ b2b2b2b2b2 pays 50 for the 7-2 bounty"),
        ("coinpoker-splash", "The house adds 1.10 to the pot"),
        ("coinpoker-cash-out-with-no-line", "Hero gets 6.95 for cashing out; the house keeps 7.70"),
    ],
)
def test_the_replay_tells_of_money_beside_the_pot(name, sentence):
    assert f"  {sentence}" in as_lines(record_of(case(name)))


def test_an_insured_all_in_is_adjusted_to_its_equity():
    record = record_of(case("ggpoker-insurance-payout"))
    adjusted = record.hand.nets[record.hero] - luck_in(record.hand, expected_nets)[record.hero]
    # Of 40 rivers, two queens and the seven spades that do not pair the board beat three jacks.
    assert adjusted == pytest.approx(3200 * 31 / 40 - 1600)


def test_a_loser_whose_cash_out_has_no_line_keeps_it_beside_the_winners_pot():
    text = case("coinpoker-cash-out-with-no-line").replace("₮6.95", "₮7.70")
    record = record_of(text.replace("*** SUMMARY", "1b1b1b1b collected ₮0.60 from pot\n*** SUMMARY"))
    assert results(record) == nets(Hero="3.70", _1b1b1b1b="-3.40", _3c3c3c3c="-0.10")
    assert [record.names[award.seat] for award in record.hand.awards] == ["Hero"]


def edited(name, *changes):
    text = case(name)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


VARIANTS = {
    "a raise leaves out the automatic big blind": (
        edited(
            "coinpoker-autobb",
            *("Hero: checks", "Hero: raises ₮0.25 to ₮0.50", "3c3c3c3c: checks\n*", "3c3c3c3c: calls ₮0.50\n*"),
            *("₮0.57", "₮1.57", "pot ₮0.60", "pot ₮1.60"),
        ),
        nets(_2b2b2b2b="-0.10", _3c3c3c3c="-0.75", Hero="0.82"),
    ),
    "a cash-out that only the summary tells": (
        edited("coinpoker-both-cash-out", "Hero cashed out the hand for ₮1.12 | Cash Out Fee ₮0.02\n", ""),
        nets(Hero="-1.88", _2e2e2e2e="1.47"),
    ),
    "a cash-out that is also written as a win": (
        edited("coinpoker-both-cash-out", "*** SUMMARY", "2e2e2e2e collected ₮4.47 from pot\n*** SUMMARY"),
        nets(Hero="-1.88", _2e2e2e2e="1.47"),
    ),
    "a cash-out beside the win of another pot": (
        edited("coinpoker-both-cash-out", "*** SUMMARY", "2e2e2e2e collected ₮1 from pot\n*** SUMMARY"),
        nets(Hero="-1.88", _2e2e2e2e="2.47"),
    ),
    "a tax that did come out of the pot": (
        edited("ggpoker-tax", "$2.89", "$2.87"),
        nets(_1f1f1f1f="-1.55", _2a2a2a2a="-0.05", Hero="1.32"),
    ),
    "a raise that is mucked when called": (
        edited(
            "ggpoker-bet-and-muck",
            *("Hero: checks\n1e1e1e1e: Bet & Muck $1", "Hero: bets $1\n1e1e1e1e: Bet & Muck $1 to $2"),
            *("$3.42", "$5.42", "$3.6 ", "$5.6 "),
        ),
        nets(_1e1e1e1e="-2.75", _2f2f2f2f="-0.10", Hero="2.67"),
    ),
    "three all-ins on the ante": (
        edited(
            "888-all-in-on-the-ante",
            *("Seat 4: Bo", "Seat 2: Cy ( $3,000 )\nSeat 4: Bo", "Bo posts", "Cy posts ante [$3,000]\nBo posts"),
            *("Bo collected [ $3,800 ]", "Cy shows [ Kc, 3d ]\nBo collected [ $5,700 ]\nCy collected [ $2,200 ]"),
        ),
        nets(Ada=-3000, Bo=3800, Cy=-800),
    ),
    "a rounded call that differs from the rounded bet": (
        edited("partypoker-rounded-amounts", "calls (380624)", "calls (380620)", "bets (900000)", "bets (900004)"),
        nets(Player1=-12500, Hero=-693125, Player3=705625),
    ),
    "an empty river": (
        edited("pokerstars-empty-turn", "2d] []", "2d] [7s]", "2d] [3s]", "2d 7s] []"),
        nets(Ada="5.20", Bo="-0.25", Cy="-5.50"),
    ),
    "a level that the header never updates": (
        edited("antes-after-the-deal", "(100/200)", "(10/20)"),
        nets(Ada=350, Bo=-125, Cy=-225),
    ),
    "an all-in raise with one amount, and a dead small blind": (
        edited(
            "coinpoker",
            *(
                "Hero: ALLIN ₮2.50",
                "Hero: raises ₮2.50 and is all-in",
                "collected ₮3 from ",
                "collected ₮3.05 from side-",
            ),
            *("*** HOLE", "5e5e5e5e: posts small blind (dead) ₮0.05\n*** HOLE", "₮3.15", "₮3.20"),
        ),
        nets(Hero="1.55", _1a1a1a1a="-0.10", _5e5e5e5e="-1.55", _6f6f6f6f="-0.05"),
    ),
    "a newcomer at Unibet posts before the blinds": (
        edited(
            "unibet",
            *("Seat 4: Cy (€3.30)", "Seat 4: Cy (€3.30)\nSeat 5: Di (€9)", "Bo folds", "Bo folds\nDi folds"),
            *("Bo posts", "Di posts missed small blind €0.05\nDi posts new player's blind €0.10\nBo posts"),
            *("€6.35", "€6.50", "€6.65", "€6.80"),
        ),
        nets(Hero="3.20", Bo="-0.05", Cy="-3.30", Di="-0.15"),
    ),
    "KingsClub runs it twice, and leaves out a win": (
        edited(
            "kingsclub",
            *("*** TURN *** [Kh 8s 4d] [2c]\nHero bets 110\nCy folds", "{}", "raises to 58", "raises to 373"),
            *("calls 58", "calls 373, and is all in", "(1,320.50) +70", "(1,250) -0.50", "(315) -71", "(385.50) -0.50"),
        ).format(
            "Hero shows [Ks Kc Jd Ts]\nCy shows [7c 6c 5d 2d]\n"
            "*** BOARD 1 - RIVER *** [Kh 8s 4d 2c] [2h]\n*** BOARD 2 - RIVER *** [- - - 5s] [Qd]"
        ),
        nets(Ada=-1, Hero="-0.50", Cy="-0.50"),
    ),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_others_of_the_same_kinds(name):
    text, expected = VARIANTS[name]
    record = record_of(text)
    assert results(record) == expected
    assert results(record_of(EXPORT_FORMATS["pokerstars"].write(record))) == expected


def test_kingsclubs_second_board_shares_the_cards_that_it_gives_as_dashes():
    hand = record_of(VARIANTS["KingsClub runs it twice, and leaves out a win"][0]).hand
    assert [cards_text(board) for board in hand.boards] == ["Kh8s4d2c2h", "Kh8s4d5sQd"]


def test_a_newcomers_post_leaves_the_blinds_with_their_own_players():
    record = record_of(VARIANTS["a newcomer at Unibet posts before the blinds"][0])
    posts = [(record.names[event.seat], event.kind) for event in record.hand.log if isinstance(event, Posted)]
    assert posts == [("Bo", "small blind"), ("Cy", "big blind"), ("Di", "dead small blind"), ("Di", "big blind")]


def test_a_larger_ante_stays_in_the_pot_while_another_player_has_chips():
    text = edited("antes-after-the-deal", "Cy: posts an ante of 25", "Cy: posts an ante of 200", "575", "750")
    assert record_of(text).hand.setup.antes == (25, 200, 25)


# With no card to come there is nothing to cash out.
ALL_IN_ON_THE_RIVER = edited(
    "coinpoker-cash-out-with-no-line",
    *("*** TURN *** [Kd 8s 3c] [2h]\n*** RIVER *** [Kd 8s 3c 2h] [Js]\n", ""),
    *("Hero: bets", "*** TURN *** [Kd 8s 3c] [2h]\n*** RIVER *** [Kd 8s 3c 2h] [Js]\nHero: bets"),
)


def test_only_the_winners_of_the_main_pot_share_a_splash():
    text = edited(
        "coinpoker-cash-out-with-no-line",
        *("3c3c3c3c (₮12 in chips)", "3c3c3c3c (₮0.10 in chips)\nSPLASH dropped ₮1", "3c3c3c3c: folds\n", ""),
        *(
            "Hero collected ₮6.95",
            "3c3c3c3c: shows [Qs Tc 9d Ah]\n3c3c3c3c collected ₮0.28 from pot\nHero collected ₮7.42",
        ),
        *("2h", "7h", "₮8.10", "₮9.10"),
    )
    record = record_of(text)
    assert results(record) == nets(_1b1b1b1b=-4, Hero="3.42", _3c3c3c3c="1.18")
    assert record.computed_nets == record.nets


@pytest.mark.parametrize(
    "text, reason",
    [
        (edited("coinpoker", "collected ₮3 ", "collected ₮2 "), "the players put in 3.15"),
        (edited("coinpoker", "*** SHOWDOWN ***", "*** HAND CANCELLED ***"), "cancelled"),
        (edited("partypoker-rounded-amounts", "(380624)", "(370000)"), "inconsistent"),
        (edited("pppoker-short-all-in", "17000 and is all-in", "17000"), "inconsistent"),
        (edited("ggpoker-insurance-payout", "get main compensation of", "is paid by"), "paid beside the pot"),
        (edited("kingsclub", "Rake 2\n", ""), "inconsistent"),
        (edited("coinpoker-cash-out-with-no-line", "₮6.95", "₮69.50"), "69.50 is paid out"),
        (ALL_IN_ON_THE_RIVER, "6.95 is paid out"),
    ],
    ids=range(8),
)
def test_what_does_not_add_up_is_still_refused(text, reason):
    (refused,) = outcomes(text)
    assert reason in refused.reason


@pytest.mark.parametrize(
    "text, facts",
    [
        (case("betclic"), "Betclic EUR Pot-Limit Omaha Hero 2026-05-16 19:30"),
        (case("unibet"), "Unibet EUR Pot-Limit Omaha Hero 2026-07-04 18:25"),
        (
            case("coinpoker").replace("₮", "").replace("CEST", "GMT"),
            "CoinPoker USDT Pot-Limit Omaha Hero 2026-03-02 20:15",
        ),
        (
            edited("unibet", "Unibet Hand #7000000121", "Game #7: Table €10 PL", "[Unibet_00000000000000a1]", ""),
            "Unibet EUR Pot-Limit Omaha Hero 2026-07-04 18:25",
        ),
        (case("winning-draw-for-the-button"), "Winning tournament Pot-Limit Omaha Hero 2020-02-08 19:00"),
    ],
    ids=range(5),
)
def test_a_hand_has_its_site_money_game_player_and_time(text, facts):
    record = record_of(text)
    told = record.origin.site, record.origin.purse, record.hand.setup.title, record.names[record.hero]
    assert f"{' '.join(told)} {record.played_at:%Y-%m-%d %H:%M}" == facts


@pytest.mark.parametrize("named", ["Tournament #5: ", "Tournament (Daily #2) #5, ", "Tournament (Main)#5, "])
def test_a_skins_tournament_chips_are_no_money(named):
    origin = record_of(edited("skin-of-pokerstars", ":  Hold'em", f": {named}Hold'em")).origin
    assert (origin.purse, origin.tourney.id, origin.tourney.buy_in) == ("tournament", "5", None)


def test_a_betclic_tournament_tells_its_buy_in_prize_and_bounty():
    text = edited("betclic", "Cash Game", "Spin", "€", "", "Table ID", "Buy In: 2.00€\nTable ID")
    tourney = record_of(f"{text}Hero won Bounty 1.25 EUR\nHero finished 1st and wins 6.00 EUR\n").origin.tourney
    assert (tourney.buy_in, tourney.currency) == (2, "EUR")
    assert tourney.payouts == (("Hero", "bounty", Decimal("1.25"), 0), ("Hero", "prize", 6, 1))


TEXT_CASES = [name for name in EXPECTED if name.endswith(".txt")]
SAVINGS = {
    "UTF-16 with Windows' line ends": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "blank lines and trailing spaces": lambda text: text.replace("\n", "  \n\n").encode(),
    "quoted in a reply": lambda text: ("Ann wrote:\n> " + text.replace("\n", "\n> ")).encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_all_sites_in_one_file_as_people_save_it(saving, tmp_path):
    texts = [(FOLDER / name).read_text(encoding="utf-8") for name in TEXT_CASES]
    groups = [[text] for text in texts] if "reply" in saving else [texts]
    records = []
    for group in groups:
        (tmp_path / "hands.txt").write_bytes(SAVINGS[saving]("\n".join(group)))
        records += [getattr(outcome, "record", outcome) for outcome in outcomes(tmp_path / "hands.txt")]
    assert records == [record_of(text) for text in texts]


@pytest.mark.parametrize("name", ["pokerstars-spanish", "pokerstars-portuguese", "betclic", "unibet"])
def test_a_file_in_windows_western_encoding(name, tmp_path):
    (tmp_path / "hand.txt").write_bytes(case(name).encode("cp1252"))
    assert record_of(tmp_path / "hand.txt") == record_of(case(name))
