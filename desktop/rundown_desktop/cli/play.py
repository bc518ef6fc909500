"""`rundown play`: open the app at a table."""

import click

from rundown_desktop.cli.windows import open_app
from rundown_engine.games import GAMES, Limit
from rundown_engine.table.config import listed_table


@click.command()
@click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), default="omaha", show_default=True)
@click.option(
    "--limit",
    type=click.Choice([limit.value for limit in Limit], case_sensitive=False),
    help="[default: pot; no for holdem]",
)
@click.option("--seats", type=int, default=6, show_default=True, help="Players at the table, you included.")
@click.option("--seed", type=int, help="Repeat the same cards and the same play by the bots.")
def play(game: str, limit: str | None, seats: int, seed: int | None) -> int:
    """Open the app straight at a 5-10 table."""
    return open_app(listed_table(game, Limit(limit) if limit else None, chairs=seats), seed)
