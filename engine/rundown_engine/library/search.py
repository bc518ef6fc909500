"""Finding hands: filters, orders, and the rows of the list."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import compress
from typing import NamedTuple, Protocol

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES
from rundown_engine.history.origin import PLAY_CHIPS, RUNDOWN, TOURNAMENT_CHIPS
from rundown_engine.library import stat_flags
from rundown_engine.library.board_filter import board_conditions
from rundown_engine.library.habits import AGGRESSION, Habit
from rundown_engine.library.hand_kinds import DRAWS, MADE_HANDS
from rundown_engine.library.line_filter import line_pattern
from rundown_engine.library.situations import POSITIONS
from rundown_engine.library.store import Store

_BY_POSITION = (
    "CASE position " + " ".join(f"WHEN '{name}' THEN {place}" for place, name in enumerate(POSITIONS)) + " END"
)
_HOLE_LENGTH = f"CASE game {' '.join(f'WHEN {name!r} THEN {2 * game.hole_size}' for name, game in GAMES.items())} END"
_STAKES = re.compile(r"[0-9]+(\.[0-9]+)?-[0-9]+(\.[0-9]+)?")
_BIG_BLIND_VALUE = "CAST(substr(stakes, instr(stakes, '-') + 1) AS REAL)"
_GRADE = "(SELECT worst FROM reviews WHERE hand_id = id AND (worst OR weight))"
"""A hand without a decision has a review that weighs nothing, and no grade."""
_LOSS = "(SELECT total(loss) FROM mistakes WHERE hand_id = id)"
ORDERS = {
    "date": ("played_at",),
    "added": (),
    "game": ("game", "betting_limit"),
    "sitting": ("min(played_at) OVER (PARTITION BY sitting)", "sitting", "played_at"),
    "stakes": ("purse", _BIG_BLIND_VALUE),
    "position": (_BY_POSITION,),
    "cards": ("hole_ranks",),
    "pot": ("1.0 * pot / big_blind",),
    "result": ("1.0 * net / big_blind",),
    "showdown": (f"traits & {stat_flags.SHOWDOWN}",),
    "all-in": (f"traits & {stat_flags.ALL_IN}",),
    "source": ("source",),
    "loss": (f"CASE WHEN id IN (SELECT hand_id FROM mistakes) THEN {_LOSS} END", _GRADE),
}
"""Pots, results and losses compare in big blinds, so that stakes and currencies can be mixed."""


class HandSource(Protocol):
    def sql(self) -> tuple[str, list[object]]:
        """A query from its FROM on, with the hands' `id` among its columns, and its values."""


@dataclass(frozen=True, slots=True)
class Filter:
    """A field that is None lets every hand through."""

    game: str | None = None
    limit: str | None = None
    since: date | None = None
    until: date | None = None
    """Both days count, in the computer's time zone."""
    sitting: str | None = None
    source: str | None = None
    purse: str | None = None
    stakes: str | None = None
    position: str | None = None
    least_pot: float | None = None
    most_pot: float | None = None
    """In big blinds."""
    showdown: bool | None = None
    all_in: bool | None = None
    bookmarked: bool | None = None
    least_grade: int | None = None
    most_grade: int | None = None
    """The severity of the worst grade in a hand that the coach has reviewed."""
    tag: str | None = None
    words: str | None = None
    """In a note or a tag, or the whole of a player's name or a hand's number, the list's or the site's."""
    pot_kind: int | None = None
    """A `PotKind`. This and `multiway` pick only hands in which the seat saw the flop."""
    multiway: bool | None = None
    least_street: int | None = None
    most_street: int | None = None
    """The last `Street` that the seat saw."""
    made: str | None = None
    draw: str | None = None
    """Keys of `MADE_HANDS` and `DRAWS`. They are known only for the seat that a hand is listed from."""
    dealt_in: str | None = None
    flop_with: str | None = None
    """A player's exact name: one who was dealt in, and one who saw the flop together with the seat."""
    places: tuple[tuple[int, int], ...] | None = None
    """Just these hands, by their ids, each with the place in its log that is of interest, the costliest first."""
    is_money: bool | None = None
    """Whether its purse is a currency."""
    line: str | None = None
    """The seat's actions, such as "raise / bet / check-call"."""
    board: str | None = None
    """Cards and kinds of flop, such as "AK two-tone"."""
    holding_among: str | None = None
    """What `with_cards` found."""
    chance_of: Habit | None = None
    taken: bool | None = None
    """The seat had a chance of this figure, and took one or none."""
    situation: tuple[int, int] | None = None
    """A mask of `situations`, and the value that the seat has there."""
    counted_in: HandSource | None = None
    """The hands of a figure, which may be another player's."""

    def __post_init__(self) -> None:
        if self.made is not None and self.made not in MADE_HANDS:
            raise InvalidInputError(f"{self.made!r} is not a made hand; choose from {', '.join(MADE_HANDS)}")
        if self.draw is not None and self.draw not in DRAWS:
            raise InvalidInputError(f"{self.draw!r} is not a draw; choose from {', '.join(DRAWS)}")
        if self.line is not None:
            line_pattern(self.line)
        if self.board is not None:
            board_conditions(self.board)

    @property
    def is_about_a_seat(self) -> bool:
        """Whether it can pick one seat of a hand and not another."""
        return self.sql("seats") != self.sql()

    def sql(self, seat: str = "hands") -> tuple[str, list[object]]:
        """A condition on `hands`, and its values. `seat` is the table whose seat the hand is seen from."""
        saw_flop = f"{seat}.traits & {stat_flags.SAW_FLOP}"
        street = " + ".join(f"({seat}.traits & {bit} > 0)" for bit in stat_flags.SAW_STREET[1:])
        with_name = "NOT is_anonymous AND id IN (SELECT hand_id FROM seats WHERE name = ?"
        ids = None if self.places is None else json.dumps([hand_id for hand_id, _ in self.places])
        tests: list[tuple[str, object]] = [
            ("game = ?", self.game),
            ("betting_limit = ?", self.limit),
            ("played_at >= ?", self.since and _start_of(self.since)),
            ("played_at < ?", self.until and _start_of(self.until, days_later=1)),
            ("sitting = ?", self.sitting),
            ("source = ? COLLATE NOCASE", self.source),
            ("purse = ? COLLATE NOCASE", self.purse),
            ("stakes = ?", self.stakes),
            (f"{seat}.position = ?", self.position),
            ("pot >= ? * big_blind", self.least_pot),
            ("pot <= ? * big_blind", self.most_pot),
            (f"({seat}.traits & {stat_flags.SHOWDOWN} > 0) = ?", self.showdown),
            (f"({seat}.traits & {stat_flags.ALL_IN} > 0) = ?", self.all_in),
            ("bookmarked = ?", self.bookmarked),
            ("id IN (SELECT hand_id FROM reviews WHERE worst >= ?)", self.least_grade),
            ("id IN (SELECT hand_id FROM reviews WHERE worst <= ?)", self.most_grade),
            ("id IN (SELECT hand_id FROM tags WHERE tag = ?)", self.tag),
            (f"pot_kind = ? AND {saw_flop}", self.pot_kind),
            (f"(flop_players > 2) = ? AND {saw_flop}", self.multiway),
            (f"{street} >= ?", self.least_street),
            (f"{street} <= ?", self.most_street),
            (f"made & ? AND {seat}.seat = hands.seat", self.made and MADE_HANDS[self.made]),
            (f"made & ? AND {seat}.seat = hands.seat", self.draw and DRAWS[self.draw]),
            (f"{with_name})", self.dealt_in),
            (f"{saw_flop} AND {with_name} AND traits & {stat_flags.SAW_FLOP})", self.flop_with),
            ("id IN (SELECT value FROM json_each(?))", ids),
            (f"(purse NOT IN ('{PLAY_CHIPS}', '{TOURNAMENT_CHIPS}')) = ?", self.is_money),
            (f"{seat}.line GLOB ?", self.line and line_pattern(self.line)),
            (f"id IN (SELECT value FROM json_each(?)) AND {seat}.seat = hands.seat", self.holding_among),
        ]
        used = [(test, [value] * test.count("?")) for test, value in tests if value is not None]
        used += self._other_conditions(seat)
        return " AND ".join(["deleted = 0", *(test for test, _ in used)]), [each for _, some in used for each in some]

    def _other_conditions(self, seat: str) -> Iterator[tuple[str, list[object]]]:
        """Those that have no value, or several."""
        if habit := self.chance_of:
            did, could = stat_flags.in_sql(seat, habit.did), stat_flags.in_sql(seat, habit.could)
            if habit is AGGRESSION:
                did, could = f"{seat}.attacks", f"{seat}.attacks + {seat}.responses"
            yield could if self.taken is None else did if self.taken else f"{could} AND NOT {did}", []
        if self.situation:
            mask, value = self.situation
            yield f"{stat_flags.in_sql(seat, mask)} = ?", [value >> stat_flags.FIRST_COLUMN_BITS]
        if self.board is not None:
            yield from board_conditions(self.board)
        if self.words is not None:
            number = _AS_A_NUMBER.sub("", self.words)
            listed_as = int(number.replace(",", "")) if _LISTED_NUMBER.fullmatch(number) else None
            yield _HAS_WORDS, [self.words, number, listed_as, *[self.words] * 3]
        if self.counted_in:
            source, values = self.counted_in.sql()
            yield f"+id IN (SELECT id {source})", values


_AS_A_NUMBER = re.compile(r"^(hand\b)?\s*#?\s*|:$", re.IGNORECASE)
_LISTED_NUMBER = re.compile(r"[0-9][0-9,]{0,17}")
# The list numbers an imported hand by its id, and one that was played here as its table did.
_HAS_WORDS = f"""(number COLLATE NOCASE IN (?, ?) OR id = ? AND source != '{RUNDOWN}' OR id IN (
    SELECT hand_id FROM notes WHERE instr(folded(note), folded(?))
    UNION ALL SELECT hand_id FROM tags WHERE instr(folded(tag), folded(?))
    UNION ALL SELECT hand_id FROM seats WHERE name = ? COLLATE NOCASE))"""


def _start_of(day: date, days_later: int = 0) -> float:
    day = min(max(day, date(1971, 1, 1)), date(2999, 1, 1))  # Not every system can count further.
    return datetime.combine(day + timedelta(days_later), time()).timestamp()


CardTest = Callable[[str, str], Sequence[bool]]
"""Given a game's name and many hands' private cards in one text, says which of the hands are wanted."""


def _holding(store: Store, wanted: Filter, cards: CardTest) -> str:
    """The ids of the hands that fit, as JSON."""
    condition, values = wanted.sql()
    kept: list[int] = []
    query = f"SELECT game, json_group_array(id), group_concat(hole, '') FROM hands NOT INDEXED WHERE {condition}"
    for game, of_game, holes in store.rows(f"{query} AND length(hole) = {_HOLE_LENGTH} GROUP BY game", *values):
        kept += compress(json.loads(of_game), cards(game, holes))
    return json.dumps(kept)


def with_cards(store: Store, wanted: Filter, cards: CardTest) -> Filter:
    """Narrowed to the hands stored now whose private cards fit. Only the seat that a hand is listed from can fit."""
    return replace(wanted, holding_among=_holding(store, wanted, cards))


def find(
    store: Store, wanted: Filter, order: str = "date", *, descending: bool = True, cards: CardTest | None = None
) -> list[int]:
    """Rows are joined in SQLite, since a Python object for each of 100,000 would take longer than the search."""
    condition, values = (Filter(holding_among=_holding(store, wanted, cards)) if cards else wanted).sql()
    keys = ", ".join(f"{key} {'DESC' if descending else 'ASC'}" for key in (*ORDERS[order], "id"))
    query = f"SELECT json_group_array(id) FROM (SELECT id FROM hands WHERE {condition} ORDER BY {keys})"
    ids: list[int] = json.loads(store.rows(query, *values)[0][0])
    if order == "loss" and wanted.places:  # A hand's other mistakes are not what was asked for.
        ranks = {hand_id: rank for rank, (hand_id, _) in enumerate(reversed(wanted.places))}
        ids.sort(key=ranks.__getitem__, reverse=descending)
    return ids


def in_order_of_play(store: Store, ids: Sequence[int]) -> list[int]:
    query = "SELECT id FROM hands WHERE id IN (SELECT value FROM json_each(?)) ORDER BY played_at, id"
    return [hand_id for (hand_id,) in store.rows(query, json.dumps(list(ids)))]


def with_keys(store: Store, keys: Sequence[int]) -> list[int]:
    """In the order given, each hand once."""
    query = "SELECT hands.id FROM json_each(?) AS asked JOIN hands ON hands.key = asked.value ORDER BY asked.key"
    return [hand_id for (hand_id,) in store.rows(query, json.dumps(list(dict.fromkeys(keys))))]


class HandSummary(NamedTuple):
    """A row of the list, from the player's side or else the winner's. Reading it does not replay the hand."""

    id: int
    played_at: int | None
    source: str
    sitting: str
    game: str
    limit: str
    purse: str
    decimals: int
    stakes: str
    big_blind: int
    is_own: bool
    seat: int
    name: str
    position: str
    hole: str
    board: str
    pot: int
    net: int
    bookmarked: bool
    note: str | None
    tags: tuple[str, ...]
    grade: int | None = None
    """The severity of the coach's worst grade, once it has one."""
    loss: float = 0
    """What its mistakes cost, in big blinds."""
    number: str = ""
    """The site's, or the table's."""


def summaries(store: Store, ids: Sequence[int]) -> list[HandSummary]:
    """In the order given."""
    rows = store.rows(
        "SELECT id, played_at, source, sitting, game, betting_limit, purse, decimals, stakes, big_blind, is_own, seat, "
        "name, position, hole, board, pot, net, bookmarked, (SELECT note FROM notes WHERE hand_id = id), "
        "(SELECT json_group_array(CAST(tag AS TEXT)) FROM tags WHERE hand_id = id), "
        f"{_GRADE}, {_LOSS}, number FROM hands WHERE id IN (SELECT value FROM json_each(?))",
        json.dumps(list(ids)),
    )
    found = {
        row[0]: HandSummary._make((*row, tuple(json.loads(tags)), grade, loss, str(number)))
        for *row, tags, grade, loss, number in rows
    }
    return [found[hand_id] for hand_id in ids if hand_id in found]


class Sitting(NamedTuple):
    id: str
    source: str
    started_at: int | None
    hands: int
    game: str
    """The one that it began with."""


class FilterChoices(NamedTuple):
    """The values that the library's hands have, for filters to offer."""

    games: list[str]
    sources: list[str]
    stakes: list[tuple[str, str]]
    """Each with its purse."""
    sittings: list[Sitting]
    """The latest first."""
    tags: list[str]


def choices(store: Store) -> FilterChoices:
    """One pass over the hands serves them all. A damaged row offers nothing."""
    groups = store.rows(
        "SELECT sitting, source, game, purse, stakes, min(played_at + 0), count(*) FROM hands NOT INDEXED "
        "WHERE NOT deleted GROUP BY sitting, game, stakes, purse, source"
    )
    groups = [group for group in groups if set(map(type, group[:5])) == {str} and _STAKES.fullmatch(group[4])]
    sittings: dict[str, Sitting] = {}
    for sitting, source, game, _, _, started_at, hands in sorted(groups, key=lambda group: group[5] or 0):
        first = sittings.get(sitting, Sitting(sitting, source, started_at, 0, game))
        sittings[sitting] = first._replace(hands=first.hands + hands)
    stakes = {(purse, stakes) for _, _, _, purse, stakes, *_ in groups}
    tags = store.rows("SELECT DISTINCT tag FROM tags CROSS JOIN hands ON id = hand_id WHERE NOT deleted")
    return FilterChoices(
        sorted({group[2] for group in groups}),
        sorted({group[1] for group in groups}, key=str.casefold),
        sorted(stakes, key=lambda each: (each[0], *map(float, reversed(each[1].split("-"))))),
        [*reversed(sittings.values())],
        sorted((str(tag) for (tag,) in tags), key=str.casefold),
    )
