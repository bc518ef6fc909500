"""`rundown play`: open the app at a table."""

import click

from rundown_desktop.cli.options import game_option, limit_option
from rundown_desktop.cli.windows import open_app
from rundown_engine.games import Limit
from rundown_engine.table.config import listed_table


@click.command()
@game_option
@limit_option
@click.option("--seats", type=int, help="Players at the table, you included.  [default: 6; 3 for omaha3b]")
@click.option("--seed", type=int, help="Repeat the same cards and the same play by the bots.")
def play(game: str, limit: str | None, seats: int | None, seed: int | None) -> int:
    """Open the app straight at a 5-10 table."""
    return open_app(listed_table(game, Limit(limit) if limit else None, chairs=seats), seed)
