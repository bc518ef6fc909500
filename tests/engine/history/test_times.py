import re
import time
from datetime import UTC, datetime

import pytest

from rundown_engine.history.formats.reading import FORMATS, Found
from rundown_engine.history.formats.times import time_in
from tests.engine.history.samples import BY_SITE, CASH_OUT, PHH, RISK, outcomes, record_of, site_hand


@pytest.fixture
def computer_in(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("a process cannot change its zone here")

    def move(place):
        monkeypatch.setenv("TZ", place)
        time.tzset()

    yield move
    monkeypatch.undo()
    time.tzset()


def utc(moment):
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M}"


def stars_hand(when, number=1):
    header = f"PokerStars Hand #{number}:  Hold'em No Limit ($1/$2 USD) - {when}\n"
    return header + CASH_OUT.partition("\n")[2]


@pytest.mark.parametrize(
    "written, moment",
    [
        ("2026/01/15 20:00:00 CST", "2026-01-16 02:00"),
        ("2026/01/15 20:00:00 AKST", "2026-01-16 05:00"),
        ("2026/01/15 20:00:00 SAST", "2026-01-15 18:00"),
        ("2026/01/15 20:00:00 NST", "2026-01-15 23:30"),
        ("2026/01/15 20:00:00 ACDT", "2026-01-15 09:30"),
        ("2026/07/15 20:00:00 CET", "2026-07-15 18:00"),
        ("2026/07/15 20:00:00 ET", "2026-07-16 00:00"),
        ("2026/07/15 20:00:00 -05", "2026-07-16 01:00"),
        ("2026/07/15 20:00:00 UTC +3", "2026-07-15 17:00"),
        ("2026/07/15 20:00:00 -00:30", "2026-07-15 20:30"),
        ("2026/01/16 8:00:00 CUST [2026/01/15 20:00:00 ET]", "2026-01-16 01:00"),
        ("2026/07/15 18:30 UTC [2026/07/15 19:30 CET]", "2026-07-15 18:30"),
        ("2012/04/11 01:59:39 GMT Daylight Time", "2012-04-11 00:59"),
        ("2016/04/05 08:08:59 Eastern Daylight Time", "2016-04-05 12:08"),
        ("2008/08/17 - 01:28:46 (ET)", "2008-08-17 05:28"),
        ("25/01/2026 20:00:00 ET", "2026-01-26 01:00"),
        ("05.01.2026 20:00:00 MEZ [05.01.2026 14:00:00 ET]", "2026-01-05 19:00"),
        ("1/25/2026 8:00:00 pm ET", "2026-01-26 01:00"),
        ("1/25/2026 12:05:00 AM ET", "2026-01-25 05:05"),
        ("Jan 25, 2026 20:00:00 EST", "2026-01-26 01:00"),
        ("20:00:00 ET - 2026/01/25", "2026-01-26 01:00"),
    ],
)
def test_a_first_line_gives_its_moment(written, moment):
    assert utc(record_of(stars_hand(written)).played_at) == moment


def test_a_zone_may_stand_before_the_time(computer_in):
    computer_in("JST-9")
    assert utc(time_in("Pot Limit Omaha - UTC 18:25:00 2026/07/04")) == "2026-07-04 18:25"


@pytest.mark.parametrize("text", [RISK, site_hand("888poker", 1), site_hand("winning", 3), site_hand("ipoker", 1)])
def test_a_site_that_names_no_zone_has_the_players_own(computer_in, text):
    computer_in("UTC0")
    as_written = record_of(text).played_at
    computer_in("JST-9")
    assert (as_written - record_of(text).played_at).total_seconds() == 9 * 3600


@pytest.mark.parametrize("site", ["winamax", "ignition", "pokernow", "partypoker"])
def test_other_sites_times_are_the_same_on_every_computer(computer_in, site):
    times = [found.record.played_at for found in outcomes(BY_SITE[site])]
    computer_in("JST-9")
    assert [found.record.played_at for found in outcomes(BY_SITE[site])] == times


@pytest.mark.parametrize("zone, moment", [("CST", "12:00"), ("QQT", "12:00"), ("IST", "14:30")])
def test_a_shared_or_unknown_abbreviation_is_the_computers_own_zone(computer_in, zone, moment):
    computer_in("CST-8")
    assert utc(time_in(f"2026/01/15 20:00:00 {zone}")) == f"2026-01-15 {moment}"


@pytest.mark.parametrize(
    "fields, moment",
    [
        ("time_zone_abbreviation = 'ET'", "2026-01-16 07:00"),
        ("time_zone_abbreviation = 'utc+2'", "2026-01-16 00:00"),
        ("time_zone = 'PST'", "2026-01-16 10:00"),
        ("time_zone = 'Asia/Shanghai'\ntime_zone_abbreviation = 'CST'", "2026-01-15 18:00"),
        ("", "2026-01-15 17:00"),
    ],
)
def test_a_phh_hand_has_its_zone_and_one_key_on_every_computer(computer_in, fields, moment):
    text = f"{PHH}\nyear = 2026\nmonth = 1\nday = 16\ntime = 02:00:00\n{fields}\n"
    key = record_of(text).origin.key
    computer_in("JST-9")
    assert (utc(record_of(text).played_at), record_of(text).origin.key) == (moment, key)


def test_a_phh_time_may_be_in_quotes():
    text = f"{PHH}\nyear = 2026\nmonth = 1\nday = 16\ntime = '20:30'\ntime_zone = 'UTC'\n"
    assert utc(record_of(text).played_at) == "2026-01-16 20:30"


@pytest.mark.parametrize(
    "dates, days",
    [
        ("04/12 04/13", "Apr12 Apr13"),
        ("04/30 05/01", "Apr30 May01"),
        ("12/04 13/04", "Apr12 Apr13"),
        ("01/02 07/09 03/03 12/25", "Jan02 Jul09 Mar03 Dec25"),
        ("04/11 04/12", "Apr11 Apr12"),
        ("11/04 12/04", "Apr11 Apr12"),
        ("04/12", "Dec04"),
    ],
)
def test_a_files_dates_tell_their_order_and_each_stored_hand_keeps_it(dates, days):
    hands = [stars_hand(f"{date}/2026 12:00:00 UTC", number) for number, date in enumerate(dates.split())]
    found = outcomes("\n\n".join(hands))
    assert " ".join(f"{each.record.played_at:%b%d}" for each in found) == days
    assert [FORMATS[each.format].read(each.text) for each in found] == [each.record for each in found]


@pytest.mark.parametrize("site", ["888poker", "ipoker"])
def test_other_sites_files_may_be_month_first(site):
    hand = site_hand(site, 1)
    written = re.search(r"\d\d \d\d \d{4}|(?<=<startdate>)\S+", hand)[0]
    first, _ = outcomes("\n\n".join(hand.replace(written, f"04/{day}/2026") for day in (12, 13)))
    assert first.record.played_at.astimezone().date() == datetime(2026, 4, 12).date()


def test_hands_that_wait_for_their_dates_order_outlive_a_fault_in_the_file():
    first, fault = outcomes("\n\n".join([stars_hand("04/12/2026 12:00:00 UTC")] * 2) + "\nchat" * 300_000)
    assert isinstance(first, Found) and "without a new hand" in fault.reason
