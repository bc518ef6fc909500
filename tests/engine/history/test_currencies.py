import re
from decimal import Decimal

import pytest

from rundown_desktop.amounts import money_text
from rundown_engine.history.currencies import currency_in
from tests.engine.history.samples import CAP, OPEN, PHH, record_of, results, site_hand

DOLLARS = {
    "PokerStars": CAP.replace(" USD", ""),
    "888poker": site_hand("888poker", 3),
    "partypoker": site_hand("partypoker", 3).replace(" USD", ""),
    "winning": site_hand("winning", 1),
    "ignition": site_hand("ignition", 1),
    "winamax": site_hand("winamax", 1).replace("€", "$"),
}


@pytest.mark.parametrize("site", DOLLARS)
@pytest.mark.parametrize(
    "symbol, code", [("R$", "BRL"), ("C$", "CAD"), ("NT$", "TWD"), ("HK$", "HKD"), ("US$", "USD"), ("₽", "RUB")]
)
def test_each_symbol_is_its_own_currency(site, symbol, code):
    record = record_of(DOLLARS[site].replace("$", symbol))
    assert (record.origin.currency, results(record)) == (code, results(record_of(DOLLARS[site])))


@pytest.mark.parametrize(
    "text, code",
    [
        ("$1/$2 CAD", "CAD"),
        ("CAD$1", "CAD"),
        ("Mex$10", "MXN"),
        ("RD$5", "RD$"),
        ("1/2 USDC", "USDC"),
        ("0.5/1 mBTC", "mBTC"),
        ("SEK 50/SEK 100", "SEK"),
        ("0,50 zł", "PLN"),
        ("14,384.51kr", "kr"),
        ("$1/$2 - $40 CAP", "USD"),
        ("100/200", ""),
        ("Freeroll", ""),
    ],
)
def test_a_code_outranks_a_symbol_and_an_unknown_symbol_is_no_us_dollar(text, code):
    assert currency_in(text) == code


@pytest.mark.parametrize(
    "fields, code",
    [("currency_symbol = '£'", "GBP"), ("currency_symbol = '$'\ncurrency = 'CAD'", "CAD"), ("currency = 'R$'", "BRL")],
)
def test_a_phh_hand_may_give_only_a_symbol(fields, code):
    record = record_of(f"{PHH}\n{fields}\n")
    assert (record.origin.purse, record.unit) == (code, Decimal("0.01"))


@pytest.mark.parametrize("written, purse", [("usdc", "USDC"), ("mBTC", "mBTC"), ("XPM", "chips")])
def test_open_hand_history_has_any_code(written, purse):
    before, _, after = OPEN.partition('"currency": "')
    assert record_of(f'{before}"currency": "{written}{after[3:]}').origin.purse == purse


def test_ipokers_account_tells_which_crown_is_meant():
    text = re.sub("<tablecurrency>.*</tablecurrency>", "", site_hand("ipoker", 1)).replace("€", "kr")
    text = re.sub("<currency>.*?</currency>", "", text).replace("<gametype>", "<currency>NOK</currency><gametype>")
    assert record_of(text).origin.currency == "NOK"


@pytest.mark.parametrize(
    "site, real, play",
    [
        ("888poker", "Real Money", "Practice Play"),
        ("partypoker", "Real Money", "Play Money"),
        ("winamax", "real money", "play money"),
        ("ipoker", "<mode>real", "<mode>fun"),
    ],
)
def test_play_money_is_no_money_whatever_its_symbol(site, real, play):
    assert record_of(site_hand(site, 1).replace(real, play)).origin.purse == "chips"


def test_the_app_tells_the_dollars_apart():
    shown = [money_text(Decimal("1.5"), code) for code in ("USD", "BRL", "TWD", "USDC", "")]
    assert shown == ["$1.50", "R$1.50", "NT$1.50", "1.50 USDC", "1.50"]
