"""`rundown stats`: a player's results and habits."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import click

from rundown_desktop import figures
from rundown_desktop.cli.reporting import json_number
from rundown_desktop.cli.stored import filter_from, open_store, with_filters
from rundown_desktop.cli.terminal import progress_line
from rundown_desktop.services.complaints import printable
from rundown_engine.errors import RundownError
from rundown_engine.library import luck, opponents, tournaments
from rundown_engine.library.habits import BY_STAGE, HABITS, SHARES
from rundown_engine.library.stats import HandTotals, Scope, Stats, combined, most_seen_players, stats_by_purse
from rundown_engine.library.store import Store


@click.command()
@click.option("--player", metavar="NAME", help="Anyone in the stored hands. [default: you, under any name]")
@with_filters
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def stats(player: str | None, as_json: bool, **filters: Any) -> int:
    """Print results and playing habits, with play chips and each currency apart."""
    scope = Scope(filter_from(**filters), player)
    with open_store() as store:
        _settle_all_ins(store, scope)
        purses, entries = stats_by_purse(store, scope), tournaments.entries(store, scope)
        others = "" if purses else ", ".join(most_seen_players(store, 5))
        if player is not None and not purses and not stats_by_purse(store, Scope(player=player)):
            if opponents.is_only_a_position(store, player):
                raise RundownError(f"{player!r} is a position at a site that names nobody, and not a player")
            hint = f"; some are {others}" if others else ""
            raise RundownError(f"no stored hand has a player named {player!r}{hint}")
    if as_json:
        click.echo(json.dumps(_as_object(purses, entries), default=json_number))
    elif purses or entries:
        click.echo("\n".join(map(printable, _as_lines(purses, entries))))
    else:
        hint = f" --player takes a name, such as {others}." if others else ""
        click.echo(printable(f"No hands to count.{hint}"))
    return 0


def _settle_all_ins(store: Store, scope: Scope) -> None:
    if ids := luck.unsettled(store, scope):
        from rundown_bots.odds.all_in import expected_nets  # Only new all-ins need numpy.

        with progress_line("Working out all-ins") as progress:
            luck.settle_all_ins(store, ids, expected_nets, progress)


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 4) + 0


def _tally_object(tally: HandTotals) -> dict[str, Any]:
    rates = {habit.key: tally.rate(habit) for habit in (*HABITS, *SHARES)}
    results = {
        "net_bb": tally.net_bb,
        "all_in_adjusted_bb": tally.adjusted_bb,
        "showdown_bb": tally.showdown_bb,
        "non_showdown_bb": tally.net_bb - tally.showdown_bb,
        "bb_per_100": tally.per_100(tally.net_bb),
        "ci95": tally.interval,
    }
    numbers = results | {key: rate.percent or 0 for key, rate in rates.items()}
    samples = {key: rate.could for key, rate in rates.items()}
    return {"hands": tally.hands} | {key: _rounded(number) for key, number in numbers.items()} | {"samples": samples}


def _as_object(purses: Mapping[str, Stats], entries: Sequence[tournaments.TournamentEntry]) -> dict[str, Any]:
    """Big blinds and percentages add up across purses. Amounts never do."""
    currencies = {
        purse: {
            "net": each.overall.net,
            **_tally_object(each.overall),
            "by_position": {position: _tally_object(tally) for position, tally in each.by_position.items()},
            "by_game": {game: _tally_object(tally) for game, tally in each.by_game.items()},
        }
        for purse, each in purses.items()
    }
    tournaments = [entry._asdict() | {"net": entry.net} for entry in entries]
    for tournament in tournaments:
        tournament["currency"] = tournament.pop("purse")
    return _tally_object(combined(purses.values()).overall) | {"currencies": currencies, "tournaments": tournaments}


def _as_lines(purses: Mapping[str, Stats], entries: list[tournaments.TournamentEntry]) -> Iterator[str]:
    for purse, each in purses.items():
        yield from _purse_lines(purse, each)
    if entries:
        yield "Tournaments"
        yield from _table([figures.TOURNAMENT_HEADINGS, *map(figures.entry_cells, entries)])
        yield from (f"  {line}" for line in figures.tournament_totals(entries))
        yield ""
    yield "Each percentage is followed by the number of chances that it counts."
    yield from (f"  {habit.label}: {habit.meaning}" for habit in chain(*BY_STAGE.values(), SHARES))


def _purse_lines(purse: str, stats: Stats) -> Iterator[str]:
    tally, signed = stats.overall, figures.signed
    net = figures.purse_text(tally.net, purse, signed=True)
    yield f"{figures.purse_label(purse)}: {figures.counted(tally.hands)}, {net}"
    yield (
        f"  {signed(tally.net_bb)} bb: {signed(tally.showdown_bb)} at showdown, "
        f"{signed(tally.net_bb - tally.showdown_bb)} without. All-in adjusted: {signed(tally.adjusted_bb)} bb."
    )
    yield f"  {figures.verdict(tally)}"
    games = {figures.game_label(game): each for game, each in stats.by_game.items()}
    for stage, habits in BY_STAGE.items():
        rows = [(stage, "Hands", "bb/100", *(habit.label for habit in habits))]
        for name, each in ({"All": tally} | stats.by_position | games).items():
            rates = (f"{figures.percent_text(rate)} ({rate.could:,})" for rate in map(each.rate, habits))
            rows.append((name, f"{each.hands:,}", figures.win_rate_text(each), *rates))
        yield from _table(rows)
    if split := tally.rate(SHARES[0]).could:
        shares = ", ".join(
            f"{habit.label.lower()} {figures.percent_text(tally.rate(habit))}"
            for habit in SHARES
            if tally.rate(habit).could
        )
        yield f"  In {figures.counted(split, 'showdown')} of split games: {shares}."
    yield ""


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    for first, *cells in rows:
        yield "  " + "  ".join([first.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
