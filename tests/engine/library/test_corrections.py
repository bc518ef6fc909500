"""An upgrade puts right what 0.2.0 misread. That release itself made the library, from `FILES`."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from rundown_bots.odds.all_in import expected_nets
from rundown_engine.library import luck, marks, refiling
from rundown_engine.library.backup import restore
from rundown_engine.library.importing import import_hands
from rundown_engine.library.search import Filter, find, summaries
from rundown_engine.library.stats import Scope, stats_by_purse
from rundown_engine.library.store import LIBRARY_FILE, Store
from rundown_engine.library.upgrade_report import UPGRADE_REPORT

TESTS = Path(__file__).parents[2]
MISREAD = TESTS / "data" / "0.2.0-misread.rundown"
DEFAULTS = ("half-written.phh", "completed.phh", "partypoker-cut.txt", "other-dollars.txt", "month-first.txt")
DATES = ("day-first.txt", "zones.txt", "zone-and-symbol.phh")
RESULTS = ("coinpoker-splash.txt", "ggpoker-insurance-*.txt", "pokernow-seven-deuce-bounty.csv")
FILES = [path for name in (*DEFAULTS, *DATES, *RESULTS) for path in sorted(TESTS.glob(f"cases/*/{name}"))]


@pytest.fixture
def upgraded(tmp_path):
    (tmp_path / "old").mkdir()
    with closing(Store(Path(shutil.copy(MISREAD, tmp_path / "old" / LIBRARY_FILE)))) as store:
        yield store


def counted(store):
    luck.settle_all_ins(store, luck.unsettled(store, Scope()), expected_nets)
    query = (
        "SELECT source, sitting, number, played_at, purse, decimals, pot, seats.name, seats.net, seats.luck, "
        "seats.traits, body FROM hands JOIN seats ON id = seats.hand_id JOIN records ON id = records.hand_id "
        "WHERE NOT deleted"
    )
    return sorted(store.rows(query), key=str)


def test_it_then_counts_just_what_a_new_import_of_the_same_files_does(upgraded, store):
    import_hands(store, FILES)
    assert counted(upgraded) == counted(store)
    assert {"BRL", "CAD", "TWD", "GBP"} < stats_by_purse(upgraded, Scope(player="Marnie")).keys()
    report = import_hands(upgraded, FILES)
    assert (report.imported, report.completed) == (0, 0)
    upgraded.verify()


def test_a_backup_from_that_release_is_put_right_too(upgraded, store):
    restore(store, MISREAD)
    assert counted(store) == counted(upgraded)


def test_other_processes_read_the_same(upgraded, tmp_path, monkeypatch):
    monkeypatch.setattr(refiling, "_LOTS_WORTH_PROCESSES", 1)

    with closing(Store(Path(shutil.copy(MISREAD, tmp_path / "spread")), cores=2)) as spread:
        assert counted(spread) == counted(upgraded)


def test_a_hand_that_was_stored_twice_is_one_with_the_marks_and_grades_of_both(upgraded):
    (row,) = summaries(upgraded, [1, 2])
    assert (row.name, row.bookmarked, sorted(row.tags)) == ("Marnie", True, ["button", "steal"])
    assert (row.note, row.grade, row.loss) == ("Against Tibor\n\nToo small?", 2, 1.5)


def test_a_hand_that_was_cut_off_stops_counting_until_it_comes_whole(upgraded):
    marks.purge(upgraded)
    upgraded.recover()
    assert find(upgraded, Filter(words="Side pot")) == []
    assert import_hands(upgraded, [TESTS / "cases" / "defaults" / "partypoker-whole.txt"]).imported == 1
    assert find(upgraded, Filter(words="Side pot")) == [3]
    record = upgraded.hand(3)
    assert record.nets[record.names.index("Osric")] == -15


def test_the_player_is_told_how_many_hands_changed(upgraded):
    report = UPGRADE_REPORT.read(upgraded.document(UPGRADE_REPORT.name))
    assert (report.merged, report.refused, report.corrected > 10) == (1, 1, True)
