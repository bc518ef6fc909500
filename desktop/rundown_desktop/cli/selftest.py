"""`rundown selftest`: check that this installation plays, saves and replays."""

import click


@click.command()
def selftest() -> int:
    """Play hands of each game through the real window in a temporary folder, save them and replay them."""
    from rundown_desktop.selftest import run_selftest

    return run_selftest(click.echo)
