"""An export that is imported again is the same hand."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest

from rundown_engine.history.formats.settlement import CannotHoldError
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from rundown_engine.history.origin import RUNDOWN, Payout, PayoutKind
from tests.engine.history.samples import BY_SITE, CASES, PHH, SITES, TOURNAMENT, outcomes, record_of, results

USDC = (CASES / "defaults" / "four-letter-currency.ohh").read_text(encoding="utf-8")
TEXTS = {
    **BY_SITE,
    "PokerStars and GGPoker": SITES,
    "no site or date": PHH,
    "a card room": f"{PHH}\nvenue = 'Harbour Club'\nhand = 4\ncurrency_symbol = 'R$'\n",
    "played here": f"{PHH}\nvenue = '{RUNDOWN}'\nhand = 4\n",
    "a site named like a hand": f"{PHH}\nvenue = 'x PokerStars Hand #1: *** SUMMARY ***'\nhand = 4\n",
    **{code: USDC.replace("USDC", code) for code in ("USDC", "mBTC", "kr", "GOLD 2")},
}


def kept(record):
    origin, tourney = record.origin, record.origin.tourney
    cost = tourney and (tourney.id, tourney.buy_in, tourney.currency)
    return origin.source, origin.purse, origin.key, cost, record.played_at, sorted(results(record).values())


@pytest.mark.parametrize("format_name", EXPORT_FORMATS)
@pytest.mark.parametrize("name", TEXTS)
def test_an_export_keeps_its_source_currency_time_and_results(name, format_name):
    write, checked = EXPORT_FORMATS[format_name].write, 0
    for found in outcomes(TEXTS[name]):
        with suppress(CannotHoldError):
            once = record_of(write(found.record))
            assert kept(record_of(write(once))) == kept(once) == kept(found.record)
            checked += 1
    assert checked


def test_a_note_that_is_cut_off_changes_nothing():
    text = EXPORT_FORMATS["pokerstars"].write(record_of(USDC))
    origin = record_of(text[: text.index("USDC", text.index("Rundown export")) + 3]).origin
    assert (origin.site, origin.currency) == ("PokerStars", "USDC")


def test_a_rebuy_is_not_written_in_the_field_that_open_hand_history_dropped():
    record = record_of(TOURNAMENT)
    tourney = replace(record.origin.tourney, payouts=(Payout("Hero", PayoutKind.REBUY, 5),))
    text = EXPORT_FORMATS["ohh"].write(replace(record, origin=replace(record.origin, tourney=tourney)))
    history = json.loads(text)["ohh"]
    assert "tournament_rebuys" not in history and record_of(text).origin.tourney == tourney
    del history["rundown_payouts"]
    history["tournament_rebuys"] = [{"player_id": history["hero_player_id"], "rebuy_action": "Rebuy", "amount": 5}]
    assert record_of(json.dumps({"ohh": history})).origin.tourney == tourney
