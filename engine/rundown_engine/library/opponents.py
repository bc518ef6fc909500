"""The other players in the stored hands, and the player's results against each."""

import re
from dataclasses import replace
from typing import NamedTuple

from rundown_engine.library.search import Filter
from rundown_engine.library.stat_flags import SAW_FLOP
from rundown_engine.library.stats import Scope, Stats, combined, stats_by_purse
from rundown_engine.library.store import Store

# Where these sources have no name to give, they number the seats.
_NUMBERED_SEATS = {
    "Files": re.compile(r"p\d+"),
    "iPoker": re.compile(r"Player ?\d+"),
    "partypoker": re.compile(r"Player\d+"),
}


class Person(NamedTuple):
    """One name on two sites is two people."""

    source: str
    name: str

    @property
    def is_a_seat_number(self) -> bool:
        pattern = _NUMBERED_SEATS.get(self.source)
        return bool(pattern and pattern.fullmatch(self.name))

    def scope(self, wanted: Filter) -> Scope:
        return Scope(replace(wanted, source=self.source), self.name)


class SeenOpponent(NamedTuple):
    person: Person
    hands: int


class OpponentRecord(NamedTuple):
    stats: Stats
    """Their own, over all currencies."""
    first_seen: int | None
    last_seen: int | None
    hands_together: int
    """The hands in which both were dealt in."""
    flops_together: int
    won_bb: float
    """What the player won from them, in big blinds."""


def everyone(store: Store, wanted: Filter) -> list[SeenOpponent]:
    """The most seen first, without the player's own names. Matches between bots count only if `wanted` asks."""
    condition, values = wanted.sql("seats")
    if wanted.source is None and wanted.sitting is None:
        condition += " AND source != 'Arena'"
    rows = store.rows(
        "SELECT source, seats.name, count(*) FROM hands NOT INDEXED CROSS JOIN seats ON id = hand_id "
        f"WHERE {condition} AND NOT is_anonymous GROUP BY seats.name, source "
        "HAVING NOT max(is_own AND seats.seat = hands.seat) ORDER BY 3 DESC, 2, 1",
        *values,
    )
    found = (SeenOpponent(Person(str(source), str(name)), hands) for source, name, hands in rows)
    return [met for met in found if not met.person.is_a_seat_number]


def record_of(store: Store, person: Person, wanted: Filter) -> OpponentRecord:
    """A hand's win comes from its losers, and a loss goes to its winners, each by their share."""
    scope = person.scope(wanted)
    source, values = scope.sql()
    together = "is_own AND seats.seat != hands.seat"
    other_side = "SELECT total(each.net) FROM seats AS each WHERE each.hand_id = id AND each.net * hands.net < 0"
    won = f"1.0 * hands.net * seats.net / ({other_side}) / big_blind"
    (facts,) = store.rows(
        f"SELECT min(played_at + 0), max(played_at + 0), ifnull(sum({together}), 0), "
        f"ifnull(sum({together} AND hands.traits & seats.traits & {SAW_FLOP}), 0), "
        f"total(CASE WHEN {together} AND hands.net * seats.net < 0 THEN {won} END) {source}",
        *values,
    )
    return OpponentRecord(combined(stats_by_purse(store, scope).values()), *facts)


def is_only_a_position(store: Store, name: str) -> bool:
    """Whether the name is in stored hands, and all of those are anonymous."""
    query = "SELECT min(is_anonymous) FROM seats JOIN hands ON id = hand_id WHERE seats.name = ? AND NOT deleted"
    return bool(store.rows(query, name)[0][0])
