from datetime import date, timedelta

import pytest

from rundown_desktop.services.card_filter import card_test
from rundown_engine.errors import InvalidInputError
from rundown_engine.history.formats.files import Pasted
from rundown_engine.library import marks
from rundown_engine.library.importing import import_hands
from rundown_engine.library.search import ORDERS, Filter, choices, find, summaries
from tests.engine.history.samples import SITES

AWKWARD = "50%_'; DROP TABLE hands; --"


@pytest.fixture(autouse=True)
def hands(store):
    """Their ids are the last digits of their numbers."""
    import_hands(store, [Pasted(SITES)])


@pytest.mark.parametrize(
    "wanted, ids",
    [
        (Filter(game="omaha8"), {1}),
        (Filter(limit="fixed"), {3}),
        (Filter(since=date(2012, 1, 1), until=date(2020, 1, 1)), {5}),
        (Filter(sitting="GGPoker 2024-03-04"), {6, 7}),
        (Filter(source="ggpoker", showdown=True, game="holdem"), {7}),
        (Filter(purse="USD", stakes="1-2"), {2, 4}),
        (Filter(position="BB"), {3, 5, 7}),
        (Filter(least_pot=40.5, most_pot=100), {2, 4}),
        (Filter(showdown=False), {5}),
        (Filter(all_in=True), {1, 2, 3, 6, 7}),
        (Filter(words="mina"), {3, 4}),
        (Filter(words="om1006"), {6}),
    ],
)
def test_each_filter_picks_its_hands(store, wanted, ids):
    assert set(find(store, wanted)) == ids


@pytest.mark.parametrize("text, ids", [("AA", {2, 6}), ("QQ,TT", {1, 3, 4, 7}), ("AA:cc", {6}), ("AAK94", {6})])
def test_cards_are_found_by_range_in_every_game_that_can_hold_it(store, text, ids):
    assert set(find(store, Filter(), cards=card_test(text))) == ids


def test_a_bad_range_is_named():
    with pytest.raises(InvalidInputError, match="no range"):
        card_test("AA((")


def test_orders(store):
    assert find(store, Filter()) == [7, 6, 3, 2, 1, 5, 4]
    assert find(store, Filter(), "result", descending=False) == [7, 1, 3, 4, 5, 6, 2]
    assert find(store, Filter(), "pot")[:3] == [7, 2, 4]
    for order in ORDERS:
        assert find(store, Filter(), order) == find(store, Filter(), order, descending=False)[::-1]


def test_a_leaks_hands_are_in_the_order_of_what_that_leak_cost(store):
    examples = Filter(places=((3, 9), (6, 4), (1, 7), (3, 12)))
    assert find(store, examples, "loss") == [3, 6, 1]
    assert find(store, examples, "loss", descending=False) == [1, 6, 3]
    assert find(store, examples) == [6, 3, 1]


def test_capitals_do_not_decide_the_order_of_choices(store):
    marks.add_tags(store, [2], ["Turn", "bluff"])
    assert choices(store).tags == ["bluff", "Turn"]


def test_marks_are_text_and_come_back_with_a_deleted_hand(store):
    marks.bookmark(store, [2], True)
    marks.annotate(store, 2, [AWKWARD, "Ärger"], "Größe\nsecond line")
    marks.add_tags(store, [2, 3], ["river"])
    marks.set_deleted(store, [2], True)
    assert (store.hand_count(), choices(store).tags) == (6, ["river"])
    marks.set_deleted(store, [2], False)
    (row,) = summaries(store, [2])
    assert (row.bookmarked, set(row.tags), row.note) == (True, {AWKWARD, "Ärger", "river"}, "Größe\nsecond line")
    for wanted in (Filter(bookmarked=True), Filter(tag=AWKWARD), Filter(words="%"), Filter(words="GRÖSSE")):
        assert find(store, wanted) == [2]


def test_both_days_of_a_span_count(store):
    day = store.hand(5).played_at.astimezone().date()
    assert find(store, Filter(since=day, until=day)) == [5]
    assert 5 not in find(store, Filter(until=day - timedelta(1))) + find(store, Filter(since=day + timedelta(1)))
