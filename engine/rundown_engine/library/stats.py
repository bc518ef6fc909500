"""A player's results and habits, added up over the hands that a filter picks."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from math import sqrt
from typing import Any, NamedTuple

from rundown_engine.library import stat_flags
from rundown_engine.library.search import POSITIONS, Filter
from rundown_engine.library.store import Store

_Z_95 = 1.96
FEWEST_HANDS_FOR_AN_INTERVAL = 30
"""Below this, the spread of the results so far says too little about the next."""
LUCK_STEPS = 1000
"""How many parts of a chip `result_columns` counts luck in."""
_ATTACKED, _ACTED = -1, -2  # Counted by action, not by hand.


class Habit(NamedTuple):
    key: str
    label: str
    did: int
    could: int
    meaning: str


HABITS = (
    Habit(
        "vpip",
        "VPIP",
        stat_flags.ENTERED,
        stat_flags.COULD_ENTER,
        "Called or raised before the flop, of the hands with a decision there. Higher is looser.",
    ),
    Habit(
        "pfr",
        "PFR",
        stat_flags.RAISED,
        stat_flags.COULD_ENTER,
        "Raised before the flop, of the same hands. Far below VPIP means much limping and calling.",
    ),
    Habit(
        "three_bet",
        "3-bet",
        stat_flags.THREE_BET,
        stat_flags.COULD_THREE_BET,
        "Re-raised when facing one raise before the flop.",
    ),
    Habit(
        "continuation_bet",
        "C-bet",
        stat_flags.CONTINUED,
        stat_flags.COULD_CONTINUE,
        "Continuation bet: bet the flop as the last raiser before it, when nobody had bet first.",
    ),
    Habit("aggression", "Aggression", _ATTACKED, _ACTED, "Bets and raises after the flop, of all actions but checks."),
    Habit(
        "went_to_showdown",
        "To showdown",
        stat_flags.SHOWDOWN,
        stat_flags.SAW_FLOP,
        "Reached the showdown after seeing a flop.",
    ),
    Habit(
        "won_at_showdown",
        "Won there",
        stat_flags.WON_SHOWDOWN,
        stat_flags.SHOWDOWN,
        "Won at least part of a pot at the showdown.",
    ),
)
SHARES = (
    Habit(
        "scoops",
        "Scoops",
        stat_flags.SCOOPED,
        stat_flags.SPLIT_SHOWDOWN,
        "Won the whole pot, of the showdowns in split games.",
    ),
    Habit("halves", "Halves", stat_flags.HALVED, stat_flags.SPLIT_SHOWDOWN, "Won half of it, or more but not all."),
    Habit(
        "quarters",
        "Quarters",
        stat_flags.QUARTERED,
        stat_flags.SPLIT_SHOWDOWN,
        "Won only a shared half: a quarter or so.",
    ),
)
_BITS = {bit for habit in (*HABITS, *SHARES) for bit in (habit.did, habit.could) if bit > 0}


class Rate(NamedTuple):
    did: int
    could: int

    @property
    def percent(self) -> float | None:
        return 100 * self.did / self.could if self.could else None


@dataclass(slots=True)
class Tally:
    hands: int = 0
    net_bb: float = 0
    luck_bb: float = 0
    showdown_bb: float = 0
    squares: float = 0
    net: Decimal = Decimal(0)
    """Means something only within one purse."""
    counts: Counter[int] = field(default_factory=Counter)

    @property
    def adjusted_bb(self) -> float:
        return self.net_bb - self.luck_bb

    def per_100(self, big_blinds: float) -> float | None:
        return 100 * big_blinds / self.hands if self.hands else None

    @property
    def interval(self) -> float | None:
        """Half the width of the 95% interval of bb/100."""
        if self.hands < FEWEST_HANDS_FOR_AN_INTERVAL:
            return None
        variance = max(0, self.squares - self.net_bb**2 / self.hands) / (self.hands - 1)
        return 100 * _Z_95 * sqrt(variance / self.hands)

    def rate(self, habit: Habit) -> Rate:
        return Rate(self.counts[habit.did], self.counts[habit.could])

    def add(self, other: "Tally") -> None:
        self.hands += other.hands
        self.net_bb += other.net_bb
        self.luck_bb += other.luck_bb
        self.showdown_bb += other.showdown_bb
        self.squares += other.squares
        self.net += other.net
        self.counts.update(other.counts)


@dataclass(slots=True)
class Stats:
    overall: Tally = field(default_factory=Tally)
    by_position: dict[str, Tally] = field(default_factory=dict)
    by_game: dict[str, Tally] = field(default_factory=dict)


class Scope(NamedTuple):
    """Whose hands, and which. With no name it is the player's own, which matches between bots are not."""

    wanted: Filter = Filter()
    player: str | None = None

    @property
    def seat(self) -> str:
        return "hands" if self.player is None else "seats"

    def sql(self) -> tuple[str, list[object]]:
        condition, values = self.wanted.sql(self.seat)
        condition += " AND big_blind > 0"  # Only a damaged row has none.
        if self.player is not None:
            tables = "seats CROSS JOIN hands ON id = hand_id WHERE seats.name = ?"
            return f"FROM {tables} AND {condition}", [self.player, *values]
        no_bots = " AND source != 'Arena'" if self.wanted.source is None and self.wanted.sitting is None else ""
        return f"FROM hands NOT INDEXED WHERE is_own AND {condition}{no_bots}", values


def _tallies(store: Store, seat: str, keys: str, source: str, values: Iterable[object]) -> dict[Any, Tally]:
    won = f"(1.0 * {seat}.net / big_blind)"
    rows = store.rows(
        f"SELECT {seat}.traits + 0, decimals + 0, count(*), total({won}), total({seat}.luck / big_blind), "
        f"total({won} * {won}), total({seat}.net), total({seat}.attacks), total({seat}.responses), {keys} "
        f"{source} GROUP BY 1, 2, {keys}",
        *values,
    )
    tallies: dict[Any, Tally] = defaultdict(Tally)
    for bits, decimals, hands, net_bb, luck_bb, squares, chips, attacks, responses, *key in rows:
        counts = Counter({bit: hands for bit in _BITS if int(bits) & bit})
        counts.update({_ATTACKED: int(attacks), _ACTED: int(attacks + responses)})
        at_showdown = net_bb if int(bits) & stat_flags.SHOWDOWN else 0
        net = Decimal(int(chips)).scaleb(-int(decimals) if 0 <= decimals < 20 else 0)
        tallies[tuple(map(str, key))].add(Tally(hands, net_bb, luck_bb, at_showdown, squares, net, counts))
    return tallies


def stats_by_purse(store: Store, scope: Scope) -> dict[str, Stats]:
    """Play chips, tournament chips and each currency apart, the most played first."""
    tallies = _tallies(store, scope.seat, f"purse, game, {scope.seat}.position", *scope.sql())
    purses: dict[str, Stats] = defaultdict(Stats)
    for purse, game, position in sorted(tallies, key=lambda key: (*POSITIONS, key[2]).index(key[2])):
        stats, tally = purses[purse], tallies[purse, game, position]
        stats.overall.add(tally)
        stats.by_game.setdefault(game, Tally()).add(tally)
        stats.by_position.setdefault(position, Tally()).add(tally)
    return dict(sorted(purses.items(), key=lambda item: -item[1].overall.hands))


def table_tallies(store: Store, sitting: str) -> dict[str, Tally]:
    """Of everyone who played in one sitting, by name."""
    source = "FROM hands CROSS JOIN seats ON id = hand_id WHERE sitting = ? AND NOT deleted AND big_blind > 0"
    return {name: tally for (name,), tally in _tallies(store, "seats", "seats.name", source, [sitting]).items()}


def purses(store: Store, scope: Scope) -> list[str]:
    """The most played first."""
    source, values = scope.sql()
    return [str(purse) for (purse,) in store.rows(f"SELECT purse {source} GROUP BY 1 ORDER BY count(*) DESC", *values)]


def result_columns(store: Store, scope: Scope) -> list[str]:
    """Whole numbers with commas between, a hand each in no order: the time, id, net and luck, the big blind, the
    decimals, and whether it saw a showdown. A Python object for each would take longer than the query."""
    source, values = scope.sql()
    seat = scope.seat
    columns = ("ifnull(played_at, 0)", "id", f"{seat}.net", f"{seat}.luck * {LUCK_STEPS}", "big_blind", "decimals")
    joined = (f"group_concat(CAST({each} AS INTEGER))" for each in (*columns, f"{seat}.traits & {stat_flags.SHOWDOWN}"))
    return [text or "" for text in store.rows(f"SELECT {', '.join(joined)} {source}", *values)[0]]


def most_seen_players(store: Store, count: int) -> list[str]:
    query = (
        "SELECT seats.name FROM seats JOIN hands ON id = hand_id WHERE NOT deleted GROUP BY 1 ORDER BY count(*) DESC"
    )
    return [str(name) for (name,) in store.rows(f"{query} LIMIT ?", count)]
