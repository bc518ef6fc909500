"""Each hand is stored once, whatever form it comes in, and no other hand is taken for it."""

import io
from contextlib import closing
from pathlib import Path

import pytest

from rundown_engine.history.formats.files import Pasted
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from rundown_engine.library import marks
from rundown_engine.library.exporting import Export
from rundown_engine.library.importing import import_hands
from rundown_engine.library.search import Filter, find, summaries, with_keys
from rundown_engine.library.store import Store
from tests.engine.history.samples import BY_SITE, OPEN, PHH, SITES
from tests.engine.library.damage import root_of, zero_page

CASES = Path(__file__).parents[2] / "cases" / "defaults"
HALF, WHOLE, SAME_NUMBER, SAME_NUMBER_OHH = (
    (CASES / name).read_text(encoding="utf-8")
    for name in ("half-written.phh", "completed.phh", "same-number.txt", "same-number.ohh")
)
FIRST_OHH = SAME_NUMBER_OHH.split("\n")[0]
FIRST_TEXT = SAME_NUMBER.split("\n\n\n")[0]


def added(store, *texts):
    report = import_hands(store, list(map(Pasted, texts)))
    assert report.skipped == []
    return report.imported


def exported(store, format_name):
    Export(find(store, Filter()), format_name).write(store, out := io.StringIO())
    return out.getvalue()


@pytest.fixture
def other(tmp_path):
    with closing(Store(tmp_path / "other" / "library")) as store:
        yield store


@pytest.mark.parametrize("text", [SAME_NUMBER, SAME_NUMBER_OHH], ids=["PokerStars", "OHH"])
@pytest.mark.parametrize("format_name", EXPORT_FORMATS)
def test_two_hands_of_one_number_are_both_stored_and_known_again_in_any_format(store, other, text, format_name):
    report = import_hands(store, [Pasted(text)])
    assert [row.net for row in summaries(store, with_keys(store, report.keys))] == [100, -50]
    export = exported(store, format_name)
    assert (added(store, text, export), added(other, export), added(other, text)) == (0, 2, 0)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (FIRST_OHH, "03-02T20", "03-09T20"),
        (FIRST_OHH, "T20:00", "T21:00"),
        (FIRST_OHH, "Larkspur", "Teasel"),
        (FIRST_OHH, '"starting_stack": 100', '"starting_stack": 90'),
        (FIRST_OHH, '"amount": 2.5', '"amount": 1.5'),
        (FIRST_TEXT, "Ah Kd", "Ac Kd"),
    ],
    ids=["day", "hour", "table", "stacks", "bet", "card"],
)
def test_one_fact_can_tell_two_hands_of_one_number_apart(store, text, old, new):
    assert [added(store, each) for each in (text, text.replace(old, new)) * 2] == [1, 1, 0, 0]


@pytest.mark.parametrize(("old", "new"), [("Osric", "Villain"), (" ET", " CET"), ("Larkspur", "1"), ("Ah Kd", "Kd Ah")])
def test_a_converters_changes_make_no_new_hand(store, old, new):
    assert added(store, FIRST_TEXT, FIRST_TEXT.replace(old, new)) == 1


def test_the_second_hand_of_a_number_is_known_after_the_first_has_gone(store):
    added(store, SAME_NUMBER_OHH)
    marks.set_deleted(store, [1], True)
    marks.purge(store)
    assert (added(store, SAME_NUMBER_OHH), added(store, SAME_NUMBER_OHH), store.hand_count()) == (1, 0, 2)


def test_a_repair_keeps_both_hands_of_a_number(store):
    added(store, SAME_NUMBER)
    before = store.rows("SELECT id, key, net FROM hands")
    store.close()
    zero_page(store.path, root_of(store.path, "hands"))
    store.recover()
    assert store.rows("SELECT id, key, net FROM hands") == before


def test_a_phh_hand_that_was_read_at_any_point_of_its_writing_gives_way_to_the_whole_one(store):
    for end in range(len(HALF) - 1, len(WHOLE) + 1):
        import_hands(store, [Pasted(WHOLE[:end])])
        marks.bookmark(store, [1], True)
        assert store.hand_count() == 1, WHOLE[:end]
    assert added(store, HALF) == 0
    record = store.hand(1)
    assert (record.id, record.names, record.played_at.year) == ("61", ("Osric", "Tibor", "Marnie"), 2026)
    assert store.rows("SELECT source, bookmarked FROM hands") == [("Harbour Club", 1)]


def test_a_result_that_was_written_last_counts(store):
    added(store, WHOLE)
    assert import_hands(store, [Pasted(f"{WHOLE}finishing_stacks = [199, 198, 202]\n")]).completed == 1
    assert store.rows("SELECT net FROM seats ORDER BY seat") == [(-1,), (-2,), (2,)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_clubs_hand_as_phh_and_as_ohh_is_one_hand(store, order):
    as_phh = (
        "variant = 'PO'\nantes = [0, 0]\nblinds_or_straddles = [0.5, 1]\nmin_bet = 1\nstarting_stacks = [100, 100]\n"
        "actions = ['d dh p1 ????????', 'd dh p2 ????????', 'p2 cbr 3', 'p1 f']\nplayers = ['Osric', 'Marnie']\n"
        "venue = 'Harbour Club'\nhand = 1\nyear = 2026\nmonth = 3\nday = 2\n"
    )
    assert added(store, *(as_phh, FIRST_OHH)[::order]) == 1
    assert store.rows("SELECT name, net > 0, is_own FROM hands") == [("Marnie", 1, 1)]


@pytest.mark.parametrize(
    ("old", "new"), [("61", "62"), ("61", "6"), ("Harbour", "Hill"), ("day = 15", "day = 16"), ("Tibor", "Ulla")]
)
def test_hands_that_were_played_alike_stay_apart_if_anything_else_differs(store, old, new):
    text = WHOLE if old != "Tibor" else WHOLE.replace("hand = 61\n", "")
    assert added(store, text, text.replace(old, new)) == 2


@pytest.mark.parametrize("format_name", EXPORT_FORMATS)
def test_no_export_of_any_sites_hands_adds_or_replaces_one(store, other, format_name):
    texts = [*BY_SITE.values(), SITES, OPEN, PHH, HALF]
    count, records = added(store, *texts), store.rows("SELECT * FROM records")
    export = exported(store, format_name)
    assert (added(store, export), store.rows("SELECT * FROM records")) == (0, records)
    assert (added(other, export, *texts), other.hand_count()) == (count, count)
