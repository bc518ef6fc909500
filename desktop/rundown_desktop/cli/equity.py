"""`rundown equity`: each hand's share of the pot."""

import json
from contextlib import closing
from dataclasses import asdict

import click

from rundown_desktop.cli.options import game_option, json_option, seed_option, threads_option
from rundown_desktop.cli.terminal import columns, progress_line
from rundown_desktop.odds_figures import error_text, figures, headings, method_text, percent

_LONGEST_LABEL = 40


@click.command()
@click.argument("hands", nargs=-1, required=True, metavar="HAND HAND...")
@game_option
@click.option("--board", default="", help="Three, four or five cards.")
@click.option("--dead", default="", help="Cards that are out of play.")
@click.option("--trials", type=click.IntRange(min=1), help="Simulate this many deals.")
@click.option("--exact", is_flag=True, help="Count every deal. Done anyway where that is cheap.")
@threads_option
@seed_option
@json_option
def equity(
    hands: tuple[str, ...],
    game: str,
    board: str,
    dead: str,
    trials: int | None,
    exact: bool,
    threads: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Show each hand's share of the pot.

    A HAND is cards (AsKsQdJd), the word random, or a range (AA, 15%, 'AxAyxy,KQJT'). In SOHE it is AsKs/QdJdTh9h.
    """
    from rundown_bots.odds.equity import sharpening
    from rundown_bots.odds.spot_text import read_spot

    spot = read_spot(game, hands, board, dead)
    steps = sharpening(spot, trials=trials, exact=exact, seed=seed, threads=threads)
    with progress_line() as show, closing(steps):
        for odds in steps:
            show(f"{odds.progress:.0%}")
    if as_json:
        players = [{"hand": text, **asdict(player)} for text, player in zip(hands, odds.players, strict=True)]
        click.echo(
            json.dumps({"trials": odds.trials, "exact": odds.exact, "seconds": odds.seconds, "players": players})
        )
        return
    rows = [["Hand", "Equity", *[""] * (not odds.exact), *headings(spot.game)]]
    for text, player in zip(hands, odds.players, strict=True):
        label = text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 3] + "..."
        rows.append(
            [label, percent(player.equity), *[error_text(player)] * (not odds.exact), *map(percent, figures(player))]
        )
    click.echo(f"{columns(rows)}\n{method_text(odds)}.")
