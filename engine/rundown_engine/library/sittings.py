"""The player's sittings with their results and accuracy, and the hands of one."""

from typing import NamedTuple

from rundown_engine.history.origin import TOURNAMENT_CHIPS
from rundown_engine.library import marks, tournaments
from rundown_engine.library.search import Filter
from rundown_engine.library.stats import Scope
from rundown_engine.library.store import Store

_TEXT_COLUMNS = ("sitting", "number", "source", "game", "betting_limit", "stakes", "purse", "hole", "board")


class SittingRow(NamedTuple):
    id: str
    source: str
    game: str
    limit: str
    stakes: str
    purse: str
    started_at: int | None
    hands: int
    games: int
    stakes_played: int
    purses: int
    """These three count the different ones."""
    net: float
    """In the purse's unit."""
    net_bb: float
    reviewed: int
    faulty: int
    """How many of the reviewed hands have a mistake."""
    points: float
    weight: float
    """As in `StoredReview`."""
    is_career: bool
    tournament: tournaments.TournamentEntry | None = None
    match_code: str = ""
    """Of a duplicate match. The hands do not tell it, so it is for the caller to fill in."""


class SittingHand(NamedTuple):
    id: int
    number: str
    source: str
    net: int
    pot: int
    big_blind: int
    decimals: int
    hole: str
    board: str
    is_reviewed: bool
    has_grades: bool
    """False for a reviewed hand too, where the coach found nothing that it could grade."""
    is_final: bool
    best_gain: float
    is_hinted: bool


def _has_tag(tag: str) -> str:
    return f"EXISTS (SELECT 1 FROM tags WHERE tags.hand_id = id AND tag = '{tag}')"


def _reviewed_hands(wanted: Filter) -> tuple[str, list[object]]:
    source, values = Scope(wanted).sql()
    # The casts let a damaged row through, to count as what it can.
    texts = (f"CAST({name} AS TEXT) AS {name}" for name in _TEXT_COLUMNS)
    numbers = (f"CAST({name} AS INTEGER) AS {name}" for name in ("played_at", "net", "pot", "big_blind"))
    columns = ", ".join(["id", *texts, *numbers, "min(max(decimals + 0, 0), 18) AS decimals"])
    return f"(SELECT {columns} {source} AND big_blind + 0 >= 1) LEFT JOIN reviews ON hand_id = id", values


def sittings(store: Store, wanted: Filter) -> list[SittingRow]:
    """The latest first. A sitting's game and stakes are those that it began with."""
    hands, values = _reviewed_hands(wanted)
    # With one `min` and no `max`, SQLite takes the plain columns from the row that has the minimum.
    query = (
        "SELECT sitting, source, game, betting_limit, stakes, purse, min(played_at), count(*), "
        "count(DISTINCT game), count(DISTINCT stakes), count(DISTINCT purse), "
        "total(net / CAST('1e' || decimals AS REAL)), total(1.0 * net / big_blind), count(version), "
        "count(*) FILTER (WHERE id IN (SELECT hand_id FROM mistakes)), total(points), total(weight), "
        f"total({_has_tag(marks.CAREER)}) = count(*) "
        f"FROM {hands} GROUP BY sitting ORDER BY avg(played_at) DESC, avg(id) DESC"
    )
    rows = [SittingRow(*row) for row in store.rows(query, *values)]
    if all(row.purse != TOURNAMENT_CHIPS for row in rows):
        return rows
    entries = tournaments.by_sitting(store, Scope(wanted))
    return [row._replace(tournament=entries.get(row.id)) for row in rows]


def hands_of(store: Store, sitting: str) -> list[SittingHand]:
    """In the order of play."""
    hands, values = _reviewed_hands(Filter(sitting=sitting))
    query = (
        "SELECT id, number, source, net, pot, big_blind, decimals, hole, board, version IS NOT NULL, "
        f"ifnull(weight, 0) > 0, ifnull(is_final, 0), ifnull(best_gain, 0), "
        f"{_has_tag(marks.HINTED)} FROM {hands} ORDER BY played_at, id"
    )
    return [SittingHand(*row) for row in store.rows(query, *values)]


def accuracy_elsewhere(store: Store, sitting: str) -> tuple[int, float, float]:
    """The number of graded hands in all other sittings, and the sums of their points and weights."""
    query = (
        "SELECT count(*), total(points), total(weight) FROM reviews CROSS JOIN hands ON id = hand_id "
        "WHERE weight > 0 AND is_own AND NOT deleted AND source != 'Arena' AND sitting != ?"
    )
    hands, points, weight = store.rows(query, sitting)[0]
    return hands, points, weight
