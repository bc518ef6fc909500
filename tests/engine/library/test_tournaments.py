from contextlib import closing
from datetime import date, datetime
from decimal import Decimal

import pytest

from rundown_desktop.figures import tournament_totals
from rundown_engine.history.formats.files import Pasted
from rundown_engine.library import automatic_backups
from rundown_engine.library.automatic_backups import BackupReason
from rundown_engine.library.filling_in import fill_in
from rundown_engine.library.importing import import_hands
from rundown_engine.library.search import Filter
from rundown_engine.library.stats import Scope
from rundown_engine.library.tournaments import entries
from tests.engine.history.samples import TOURNAMENT, record_of, site_hand
from tests.engine.history.test_summaries import GG, STARS, WINAMAX
from tests.engine.library.damage import last_repair, opened_as_the_app_does, overwrite

OWN = Scope()
HERO = record_of(TOURNAMENT).names[record_of(TOURNAMENT).hero]


def test_a_bounty_counts_although_the_player_won_it_in_another_position(store):
    last = site_hand("ignition", 2)
    earlier = last.replace("#1202", "#1201").replace("03:36:25", "03:30:00").replace(" [ME]", "")
    earlier = earlier.replace("146: Dealer", "146: Dealer [ME]")
    earlier = earlier.replace("*** SUMMARY", "Dealer : BOUNTY PRIZE [$5]\n*** SUMMARY")
    assert import_hands(store, [Pasted(earlier), Pasted(last)]).imported == 2
    assert [(entry.won, entry.place) for entry in entries(store, Scope())] == [(17, 3)]


def told(store, scope=OWN):
    return {entry.source: entry[3:] for entry in entries(store, scope)}


def summary_of_the_hands(text):
    """Of the tournament of `TOURNAMENT`, whose hand tells a buy-in in rupees, a bounty and third place."""
    return Pasted(text.replace("7001", record_of(TOURNAMENT).origin.tourney.id).replace("A, (b)", HERO))


def test_summaries_count_every_entry_rebuy_and_bounty_once(store):
    sources = list(map(Pasted, (STARS, GG, WINAMAX)))
    first, again = import_hands(store, sources), import_hands(store, sources)
    assert [(each.summaries, each.known_summaries, each.skipped) for each in (first, again)] == [(3, 0, []), (0, 3, [])]
    assert told(store) == {
        "PokerStars": ("USD", 47, Decimal("1722.75"), 3, 1204),
        "GGPoker": ("USD", 75, Decimal("1080.1"), 12, 400),
        "Winamax": ("EUR", 33, Decimal("1285.29"), 2, 120),
    }
    assert tournament_totals(entries(store, OWN))[0].startswith("USD: 2 finished, 2 paid, net +$2,680.85")


@pytest.mark.parametrize("order", [1, -1])
def test_the_summary_of_the_last_entry_stands(store, order):
    import_hands(store, [Pasted(WINAMAX.partition("\n\n")[0]), Pasted(WINAMAX)][::order])
    assert told(store)["Winamax"][1] == 33


def test_a_summary_and_its_hands_are_one_tournament_and_no_currency_is_added_to_another(store):
    import_hands(store, [Pasted(TOURNAMENT), summary_of_the_hands(STARS.partition("You made")[0])])
    assert [entry[3:] for entry in entries(store, OWN)] == [("USD", 20, Decimal("700.25"), 3, 1204)]


def test_a_list_that_names_nobody_is_read_for_the_hero_of_its_hands(store):
    import_hands(store, [summary_of_the_hands(STARS.partition("You finished")[0])])
    assert [entry.net for entry in entries(store, OWN)] == [None]
    import_hands(store, [Pasted(TOURNAMENT)])
    assert [(entry.place, entry.won) for entry in entries(store, OWN)] == [(3, Decimal("700.25"))]


def test_a_player_who_busts_twice_has_paid_twice(store):
    import_hands(store, [Pasted(TOURNAMENT)])
    (once,) = entries(store, OWN)
    import_hands(store, [Pasted(TOURNAMENT.replace("#1003", "#1013"))])
    assert [entry.cost for entry in entries(store, OWN)] == [2 * once.cost]


@pytest.mark.parametrize(
    ("scope", "sources"),
    [
        (Scope(Filter(game="omaha5")), {"GGPoker"}),
        (Scope(Filter(source="winamax")), {"Winamax"}),
        (Scope(Filter(since=date(2026, 3, 4))), set()),
        (Scope(Filter(until=date(2026, 3, 4))), {"GGPoker", "Winamax", "PokerStars"}),
        (Scope(Filter(showdown=True)), set()),
        (Scope(player="Hero"), {"GGPoker", "Winamax"}),
    ],
)
def test_filters_pick_tournaments_without_hands_too(store, scope, sources):
    import_hands(store, list(map(Pasted, (STARS, GG, WINAMAX))))
    assert told(store, scope).keys() == sources


def test_a_changed_summary_is_noticed_told_and_mended_from_the_backup(store):
    import_hands(store, list(map(Pasted, (GG, WINAMAX))))
    before, backup = (
        told(store),
        automatic_backups.make(store.connection, store.path, BackupReason.DAILY, datetime.now()),
    )
    store.close()
    overwrite(store.path, store.path.read_bytes().index(b'"1080.1"') + 1, b"9")
    with closing(opened_as_the_app_does(store.path)) as repaired:
        repair = last_repair(repaired)
        assert (told(repaired).keys(), repair.incomplete) == ({"Winamax"}, ("tournament_summaries",))
        fill_in(repaired, backup.with_name(repair.backup), repair)
        assert told(repaired) == before
