"""A hand that is cut off is refused, or else has the players and the result of the whole one."""

import re

import pytest

from rundown_engine.history.formats.reading import FAULT, FORMATS, Found
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from tests.engine.history.samples import BY_SITE, CASES, CASH_OUT, SIDE_POT, outcomes, record_of, results, site_hand

PARTY_SIDE_POT = (CASES / "defaults" / "partypoker-whole.txt").read_text(encoding="utf-8")
# The short stack is all-in for 100, and the others put in 3 more each. That is less than a usual rake.
POKER_888 = """***** 888poker Hand History for Game 7 *****
$0.50/$1 Blinds No Limit Holdem - *** 20 05 2024 21:30:00
Table Oak 6 Max (Real Money)
Seat 1 is the button
Seat 1: Al ( $100 )
Seat 2: Bo ( $103 )
Seat 3: Cy ( $103 )
Bo posts small blind [$0.50]
Cy posts big blind [$1]
Al raises [$100]
Bo raises [$102.50]
Cy calls [$102]
** Dealing flop ** [ 2c, 7d, 8s ]
** Dealing turn ** [ 3h ]
** Dealing river ** [ Jd ]
** Summary **
Al shows [ {} ]
Bo shows [ As, Ah ]
Cy shows [ {} ]
{}
"""
WINNING_JACKPOT = (
    site_hand("winning", 3)
    .replace(". JP fee 0.24", "")
    .replace(" (Hold'em)", " (JP) (Hold'em)")
    .replace("Collects: 23.", "Collects: 29.")
    .replace("Collects: 8.", "Collects: 2.")
)
TEXTS = {
    **BY_SITE,
    **{path.stem: path.read_text(encoding="utf-8") for path in sorted((CASES / "import").glob("*.txt"))},
    "a side pot at partypoker": PARTY_SIDE_POT,
    "both pots to one player": POKER_888.format("Ks, Kh", "Qs, Qh", "Bo collected [ $297 ]\nBo collected [ $6 ]"),
    "the side pot to another": POKER_888.format("Js, Jh", "Qs, Qh", "Al collected [ $297 ]\nBo collected [ $6 ]"),
    "a shared side pot": POKER_888.format(
        "Js, Jh", "Ac, Ad", "Al collected [ $297 ]\nBo collected [ $3 ]\nCy collected [ $3 ]"
    ),
    "both pots in one line": POKER_888.format("Ks, Kh", "Qs, Qh", "Bo collected [ $303 ]"),
    "a jackpot fee that is not written": WINNING_JACKPOT,
    "balances with no rake": re.sub(
        r".*[Cc]ash-?out.*\n| Rake: \S+|Cashed out  |, collected \$2.25", "", site_hand("partypoker", 3)
    ).replace("net +$0.25", "lost $2"),
    "PokerStars": SIDE_POT,
    "PHH export": EXPORT_FORMATS["phh"].write(record_of(CASH_OUT)),
}


def told(record):
    return record.names, results(record), record.rake


def cuts(text):
    """At each line's end, and within each amount of a line that pays somebody."""
    ends = {found.end() for found in re.finditer("\n", text)}
    for line in re.finditer(r"(?:wins|collected|Collects).*", text):
        ends |= {line.start() + digit.end() for digit in re.finditer(r"\d(?=[.,]?\d)", line[0])}
    return [text[:end] for end in sorted(ends)]


@pytest.mark.parametrize("name", TEXTS)
def test_a_file_cut_anywhere_gives_no_hand_a_wrong_result(name):
    whole = {found.record.id: told(found.record) for found in outcomes(TEXTS[name])}
    for text in cuts(TEXTS[name]):
        for found in outcomes(text):
            if isinstance(found, Found):
                assert told(found.record) == whole[found.record.id], text[-80:]
            else:
                assert FAULT not in found.reason


def test_a_cut_hand_is_named_as_such_but_one_that_is_already_stored_opens():
    text = PARTY_SIDE_POT.partition("Osric wins")[0]
    (refused,) = outcomes(text)
    assert refused.reason.startswith("hand 5501: it is cut off")
    assert FORMATS["partypoker"].read(text).id == "5501"


def test_an_xml_hand_may_lack_its_closing_tag_but_no_player():
    text = site_hand("ipoker", 2)
    assert record_of(text.removesuffix("</game>")) == record_of(text)
    folder = '<player seat="9" name="Late" chips="50" dealer="0" win="0" bet="0"/></players>'
    (refused,) = outcomes(text.replace("</players>", folder).removesuffix("</game>"))
    assert "cut off" in refused.reason


def test_an_xml_hand_that_lost_only_checks_is_not_won_by_a_fold():
    text = site_hand("ipoker", 2).replace('bet="1,100kr"', 'bet="1,000kr"').partition('<round no="2">')[0]
    (refused,) = outcomes(text)
    assert "cut off" in refused.reason


def test_a_showdown_whose_board_is_lost_with_the_summary_is_cut_off():
    text = site_hand("ignition", 2).partition("Board")[0]
    text = text.replace("*** SUMMARY", "Dealer : Showdown [As Ah]\nSmall Blind : Mucks [2c 3d]\n*** SUMMARY")
    (refused,) = outcomes(text)
    assert "cut off before its board" in refused.reason
