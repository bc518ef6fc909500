"""The subcommands, and how any of them ends."""

import errno
import io
import os
import sys
from importlib import metadata

import click

from rundown_bots.odds.compiled import kernel_name
from rundown_desktop.cli.arena import arena
from rundown_desktop.cli.equity import equity
from rundown_desktop.cli.export import export
from rundown_desktop.cli.import_hands import import_hands
from rundown_desktop.cli.open_files import names_a_file, open_files
from rundown_desktop.cli.play import play
from rundown_desktop.cli.ranges import ranges
from rundown_desktop.cli.replay import replay
from rundown_desktop.cli.review import review
from rundown_desktop.cli.selftest import selftest
from rundown_desktop.cli.solve import solve
from rundown_desktop.cli.split import split
from rundown_desktop.cli.stats import stats
from rundown_desktop.cli.windows import open_app
from rundown_desktop.services.complaints import BAD_INPUT, complain
from rundown_engine.errors import RundownError

INTERRUPTED = 130


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--version", is_flag=True, help="Show the version, and which simulation kernel runs.")
@click.pass_context
def rundown(context: click.Context, version: bool) -> int:
    """Omaha poker against simulation bots, offline. With no command, opens the app."""
    if version:
        click.echo(f"Rundown {metadata.version('rundown-poker')}, simulating with the {kernel_name()} kernel")
        context.exit()
    return 0 if context.invoked_subcommand else open_app()


rundown.add_command(play)
rundown.add_command(open_files)
rundown.add_command(replay)
rundown.add_command(selftest)
rundown.add_command(equity)
rundown.add_command(split)
rundown.add_command(solve)
rundown.add_command(ranges)
rundown.add_command(arena)
rundown.add_command(review)
rundown.add_command(import_hands)
rundown.add_command(export)
rundown.add_command(stats)


def _prepare_output() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may hold a character that the terminal lacks. Windows's encoding for pipes lacks even the minus sign.
        sys.stdout.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def run_command(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    _prepare_output()
    if arguments and not arguments[0].startswith("-") and names_a_file(arguments[0]):
        arguments = ["open", *arguments]
    try:
        with rundown.make_context("rundown", arguments) as context:
            return int(rundown.invoke(context) or 0)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        complain(error.format_message())
    except RundownError as error:
        complain(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # Python flushes standard output once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return BAD_INPUT
