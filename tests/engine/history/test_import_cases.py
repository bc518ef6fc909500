"""Small hands, each with one habit of a site or a converter."""

import json
from decimal import Decimal

import pytest

from rundown_bots.odds.all_in import expected_nets
from rundown_desktop.cli.replay import as_lines
from rundown_desktop.screens.review.hands.steps import replay_steps
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from rundown_engine.library.luck import luck_in
from tests.engine.history.samples import CASES, record_of, results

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
