"""Options that several commands share."""

import click

from rundown_engine.cores import MOST_THREADS
from rundown_engine.games import GAMES, Limit

game_option = click.option(
    "--game", type=click.Choice(list(GAMES), case_sensitive=False), default="omaha", show_default=True
)
limit_option = click.option(
    "--limit",
    type=click.Choice([limit.value for limit in Limit], case_sensitive=False),
    help="[default: pot; no for holdem]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON in place of text.")
seed_option = click.option("--seed", type=int, help="Makes the result repeat.")
threads_option = click.option("--threads", type=click.IntRange(1, MOST_THREADS), help="[default: every core]")
