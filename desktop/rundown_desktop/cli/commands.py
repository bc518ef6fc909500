"""The subcommands, and how any of them ends."""

import os
import sys

import click

from rundown_desktop.cli.play import play
from rundown_desktop.cli.replay import replay
from rundown_desktop.cli.reporting import BAD_INPUT, complain
from rundown_desktop.cli.selftest import selftest
from rundown_desktop.cli.windows import open_app
from rundown_engine.errors import RundownError

INTERRUPTED = 130


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rundown-poker", prog_name="Rundown")
@click.pass_context
def rundown(context: click.Context) -> int:
    """Omaha poker against simulation bots, offline. With no command, opens the app."""
    return 0 if context.invoked_subcommand else open_app()


rundown.add_command(play)
rundown.add_command(replay)
rundown.add_command(selftest)


def run_command(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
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
    except BrokenPipeError:
        # Python flushes standard output once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return BAD_INPUT
