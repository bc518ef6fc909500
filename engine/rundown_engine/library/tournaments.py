"""A player's tournaments: those played here, and those that a site's hands and summaries tell of."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from rundown_engine.history.origin import PLAY_CHIPS, RUNDOWN, TOURNAMENT_CHIPS, PayoutKind
from rundown_engine.library import summary_rows
from rundown_engine.library.database import explained
from rundown_engine.library.search import Filter
from rundown_engine.library.stats import Scope
from rundown_engine.library.store import Store, TournamentResult
from rundown_engine.library.summary_rows import SummaryFacts

_TOURNAMENTS_WITH_HANDS = (
    f"SELECT DISTINCT sitting FROM hands WHERE purse = '{TOURNAMENT_CHIPS}' AND is_own AND NOT deleted"
)
_AMOUNT = re.compile(r"-?[0-9]+(\.[0-9]+)?(E[+-][0-9]{1,2})?")


class TournamentEntry(NamedTuple):
    """What neither a site's hands nor its summary tell is None."""

    played_at: int | None
    source: str
    game: str
    purse: str
    """What the buy-in and the prizes are paid in."""
    cost: Decimal | None
    """With re-entries and rebuys."""
    won: Decimal | None
    """With bounties."""
    place: int | None
    entrants: int | None = None

    @property
    def net(self) -> Decimal | None:
        return None if self.cost is None or self.won is None or self.place is None else self.won - self.cost


def entries(store: Store, scope: Scope) -> list[TournamentEntry]:
    """The latest first."""
    return sorted(by_sitting(store, scope).values(), key=lambda entry: -(entry.played_at or 0))


def by_sitting(store: Store, scope: Scope) -> dict[str, TournamentEntry]:
    """One whose hands the library lacks counts too, unless the filter asks about hands."""
    scope = Scope(replace(scope.wanted, purse=TOURNAMENT_CHIPS, stakes=None, position=None), scope.player)
    source, values = scope.sql()
    played = store.rows(
        f"SELECT sitting, max(played_at + 0), source, game, {scope.seat}.name {source} GROUP BY sitting", *values
    )
    names = {sitting: name for sitting, *_, name in played}
    from_hands = dict(_from_hands(store, played, is_own=scope.player is None))
    told = dict(_from_summaries(store, from_hands, names, scope.player))
    if scope.player is None:
        told |= {result.id: _played_here(result) for result in store.results()}
    found = {sitting: totals.entry() for sitting, totals in from_hands.items()}
    listed = {sitting for (sitting,) in store.rows(_TOURNAMENTS_WITH_HANDS)} if told.keys() - found.keys() else set()
    for sitting, entry in told.items():
        if sitting in found or (sitting not in listed and _fits_without_hands(scope.wanted, sitting, entry)):
            found[sitting] = entry
    return found


def _fits_without_hands(wanted: Filter, sitting: str, entry: TournamentEntry) -> bool:
    day = datetime.fromtimestamp(entry.played_at).date() if entry.played_at else None
    asks_no_more = replace(wanted, game=None, since=None, until=None, sitting=None, source=None, purse=None) == Filter()
    return (
        asks_no_more
        and wanted.game in (None, entry.game)
        and wanted.sitting in (None, sitting)
        and (wanted.source or entry.source).casefold() == entry.source.casefold()
        and (wanted.since is None or (day is not None and day >= wanted.since))
        and (wanted.until is None or (day is not None and day <= wanted.until))
    )


def _played_here(result: TournamentResult) -> TournamentEntry:
    finished, money = _time_in(result.finished_at), (Decimal(result.buy_in), Decimal(result.prize))
    return TournamentEntry(finished, RUNDOWN, result.game, PLAY_CHIPS, *money, result.place, result.entrants)


def _time_in(text: str) -> int | None:
    """One damaged letter must not fail the whole list."""
    try:
        return int(datetime.fromisoformat(text).timestamp())
    except (ValueError, OverflowError, OSError):
        return None


def _amount_in(text: object) -> Decimal | None:
    return Decimal(text) if isinstance(text, str) and _AMOUNT.fullmatch(text) else None


class _SiteTournament(NamedTuple):
    """The parts of a `TournamentEntry`, so that a summary can take the place of each one that it tells."""

    played_at: int | None
    source: str
    game: str
    currency: str = ""
    buy_in: Decimal | None = None
    entries: int = 1
    rebuys: Decimal = Decimal(0)
    prize: Decimal | None = None
    bounties: Decimal = Decimal(0)
    place: int | None = None
    entrants: int | None = None

    def entry(self) -> TournamentEntry:
        cost = None if self.buy_in is None else self.buy_in * self.entries + self.rebuys
        won = None if self.prize is None else self.prize + self.bounties
        purse = self.currency or PLAY_CHIPS
        return TournamentEntry(self.played_at, self.source, self.game, purse, cost, won, self.place, self.entrants)

    def with_summary(self, facts: SummaryFacts) -> "_SiteTournament":
        """Amounts in another currency than the summary's are dropped, not added."""
        is_same_money = facts.currency == self.currency or not self.currency
        known = self if is_same_money else _SiteTournament(*self[:3], entries=self.entries, place=self.place)
        if facts.place and not known.prize:  # A ticket of unknown price is not nothing.
            known = known._replace(prize=None)
        parts = ("currency", "buy_in", "rebuys", "prize", "bounties", "place", "entrants")
        told = {name: value for name in parts if (value := getattr(facts, name)) is not None}
        return known._replace(entries=max(known.entries, facts.entries), **told)


def _from_hands(
    store: Store, played: list[tuple[str, int | None, str, str, str]], *, is_own: bool
) -> Iterator[tuple[str, _SiteTournament]]:
    """The player's own name may change from hand to hand: at Ignition it is their position."""
    stakes = {sitting: (buy_in, currency) for sitting, buy_in, currency in store.rows("SELECT * FROM entries")}
    payouts = defaultdict(list)
    query = (
        "SELECT sitting, payouts.name, is_own AND payouts.name = hands.name, id, kind, amount, place "
        "FROM payouts CROSS JOIN hands ON id = hand_id WHERE NOT deleted ORDER BY played_at, id"
    )
    names = {sitting: name for sitting, *_, name in played}
    for sitting, name, is_the_players, hand_id, kind, amount, place in store.rows(query):
        if name == names.get(sitting) or (is_own and is_the_players):
            payouts[sitting].append((hand_id, kind, _amount_in(amount) or Decimal(0), place))
    for sitting, played_at, source, game, _ in played:
        buy_in, currency = stakes.get(sitting, (None, ""))
        totals: dict[str, Decimal] = defaultdict(Decimal)
        for _, kind, amount, _ in payouts[sitting]:
            totals[kind] += amount
        finishes = {hand_id: place for hand_id, _, _, place in payouts[sitting] if place}  # One for each entry.
        money = totals[PayoutKind.REBUY], totals[PayoutKind.PRIZE], totals[PayoutKind.BOUNTY]
        count, place = max(1, len(finishes)), next(reversed(finishes.values()), None)
        yield sitting, _SiteTournament(played_at, source, game, currency, _amount_in(buy_in), count, *money, place)


def _from_summaries(
    store: Store, from_hands: Mapping[str, _SiteTournament], names: Mapping[str, str], player: str | None
) -> Iterator[tuple[str, TournamentEntry]]:
    with explained(store.path):
        summaries = list(summary_rows.stored(store.connection))
    for summary in summaries:
        sitting, facts = summary.sitting, summary.facts
        if player is not None and facts.player not in ("", player):
            continue
        if not facts.player and sitting in names:
            facts = summary.facts_for(names[sitting])
        elif not facts.player and player is not None:
            continue
        started_at = int(facts.started_at.timestamp()) if facts.started_at else None
        known = from_hands.get(sitting) or _SiteTournament(started_at, facts.site, facts.game)
        yield sitting, known.with_summary(facts).entry()
