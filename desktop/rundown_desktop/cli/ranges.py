"""`rundown ranges`: the trained strategy before the flop."""

import json
from math import isfinite
from typing import TYPE_CHECKING, Any

import click

from rundown_desktop.cli.equity import saved_ranges_for
from rundown_desktop.cli.options import game_option, json_option, limit_option
from rundown_desktop.cli.terminal import columns
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand_setup import Straddler

if TYPE_CHECKING:
    from rundown_bots.odds.arrays import Floats, Ints
    from rundown_bots.strategy.preflop import Chart

_MOST_HOLDINGS = 60_000


@click.command()
@game_option
@limit_option
@click.option("--seats", type=int, default=6, show_default=True)
@click.option("--stack", type=float, default=100, show_default=True, metavar="BB")
@click.option("--ante", type=float, default=0, metavar="BB")
@click.option("--straddle", type=click.Choice([each.value for each in Straddler], case_sensitive=False))
@click.option("--rake", "raked", is_flag=True, help="With the listed tables' rake.")
@click.option("--line", default="", help='The actions so far, such as "fold fold raise".')
@click.option("--hand", default="*", help="Only these: cards, or a range.")
@json_option
def ranges(
    game: str,
    limit: str | None,
    seats: int,
    stack: float,
    ante: float,
    straddle: str | None,
    raked: bool,
    line: str,
    hand: str,
    as_json: bool,
) -> None:
    """Show how the balanced strategy plays each kind of hand before the flop."""
    from rundown_bots.odds.range_text import read_range
    from rundown_bots.odds.starting_kinds import starting_kinds
    from rundown_bots.strategy.coverage import borrowed_for
    from rundown_bots.strategy.preflop import PreflopSpot, table_setup

    rules = GAMES[game]
    setup = table_setup(
        rules,
        seats,
        stack,
        limit=Limit(limit) if limit else None,
        ante=ante,
        straddle=Straddler(straddle) if straddle else None,
        raked=raked,
    )
    spot = PreflopSpot.start(setup).after(*line.lower().replace(",", " ").split())
    position, hands = spot.position, read_range(rules, hand, most=_MOST_HOLDINGS, saved=saved_ranges_for([hand]))
    chart = spot.chart(hands.holes)
    whole = _figures(chart, hands.weights, slice(None))
    kinds: list[dict[str, Any]] = [
        {"name": kind.name} | _figures(chart, hands.weights, kind.rows)
        for kind in starting_kinds(rules, hands.holes, arranged=True)
    ]
    raise_to = spot.raise_to and spot.raise_to / setup.big_blind
    borrowed = borrowed_for(setup)
    if as_json:
        fields = {
            "position": position,
            "frequencies": whole["frequencies"],
            "values": whole["values"],
            "kinds": kinds,
            "raise_to": raise_to,
            "reach": whole["reach"],
            "sampled": hands.is_sample,
            "borrowed": borrowed and {name: value for name, value in borrowed._asdict().items() if value},
        }
        click.echo(json.dumps(fields))
        return
    names = {
        "fold": "Fold",
        "call": "Call" if spot.point.menu.turn.call else "Check",
        "raise": f"Raise to {raise_to or 0:g}",
    }
    rows = [[position, "Share", *(names[action] for action in spot.actions)]]
    for each in (*kinds, whole | {"name": "All"}):
        if each["share"] >= 0.0005:
            cells = (_cell(each["frequencies"][action], each["values"][action]) for action in spot.actions)
            rows.append([each["name"], f"{each['share']:.1%}", *cells])
    click.echo(columns(rows))
    sample = f", by a sample of {len(hands):,}" if hands.is_sample else ""
    click.echo(f"How often, and the value in big blinds. {whole['reach']:.1%} of these hands get here{sample}.")
    if any(whole["values"][action] is None for action in spot.actions):
        click.echo("The strategy never limps here, so a limp has no value to show.")
    if borrowed:
        click.echo(borrowed.sentence)


def _cell(frequency: float, value: float | None) -> str:
    return f"{frequency:4.0%} " + ("-" if value is None else f"{value:+z.2f}").rjust(6)


def _figures(chart: "Chart", weights: "Floats", rows: "Ints | slice") -> dict[str, Any]:
    from rundown_bots.strategy.preflop import ACTIONS

    here = chart.reach * weights + 1e-30
    values = chart.values[:, rows] @ here[rows] / here[rows].sum()
    return {
        "share": float(here[rows].sum() / here.sum()),
        "reach": float(here[rows].sum() / weights[rows].sum()),
        "frequencies": dict(zip(ACTIONS, chart.overall(weights, rows).tolist(), strict=True)),
        "values": {
            action: value if isfinite(value) else None for action, value in zip(ACTIONS, values.tolist(), strict=True)
        },
    }
