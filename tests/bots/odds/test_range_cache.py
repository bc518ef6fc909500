from rundown_bots.odds.notation.listing import listed_range
from rundown_bots.odds.notation.range_cache import RangeCache
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.spare_memory import empty_spare_caches
from rundown_engine.games import GAMES


def listings(cache, sizes):
    """The sizes that had to be listed."""
    made = []
    for size in sizes:
        cache.get(size, lambda size=size: made.append(size) or Range([[card, 51] for card in range(size)]))
    return made


def test_the_range_that_was_used_longest_ago_goes_first():
    assert listings(RangeCache(most_ranges=2, most_holdings=100), [1, 2, 1, 3, 1, 2]) == [1, 2, 3, 2]


def test_wide_ranges_push_out_more():
    assert listings(RangeCache(most_ranges=12, most_holdings=10), [1, 2, 3, 7, 3, 7, 2, 11, 11]) == [
        1,
        2,
        3,
        7,
        2,
        11,
        11,
    ]


def test_a_listed_range_is_kept_until_it_is_forgotten():
    first = listed_range("AA", GAMES["holdem"])
    assert listed_range("AA", GAMES["holdem"]) is first
    empty_spare_caches()
    assert listed_range("AA", GAMES["holdem"]) is not first
