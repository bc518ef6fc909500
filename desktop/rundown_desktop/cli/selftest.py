"""`rundown selftest`: check that this installation plays, saves and replays."""

import os

import click

from rundown_desktop.cli.windows import has_screen, require_qt


@click.command()
def selftest() -> int:
    """Play hands of each game through the real window in a temporary folder, save them and replay them."""
    if not has_screen():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    require_qt()
    from rundown_desktop.shell.selftest import run_selftest

    return run_selftest(click.echo)
