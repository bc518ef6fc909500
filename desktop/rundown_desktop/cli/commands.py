"""The subcommands, and how any of them ends."""

import errno
import io
import os
import sys
from importlib import import_module

import click

from rundown_bots.loop_builds import checked_build
from rundown_desktop.cli.open_files import names_a_file
from rundown_desktop.cli.windows import open_app
from rundown_desktop.services.complaints import BAD_INPUT, complain
from rundown_engine.errors import RundownError

INTERRUPTED = 130
# For each command, the module of this package that holds it, under the module's own name.
_COMMANDS = {
    "arena": "arena",
    "arrange": "arrange",
    "equity": "equity",
    "export": "export",
    "import": "import_hands",
    "open": "open_files",
    "play": "play",
    "ranges": "ranges",
    "replay": "replay",
    "review": "review",
    "selftest": "selftest",
    "solve": "solve",
    "split": "split",
    "stats": "stats",
}


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--version", is_flag=True, help="Show the version, and which build of the compiled loops runs.")
@click.pass_context
def rundown(context: click.Context, version: bool) -> int:
    """Omaha poker against simulation bots, offline. With no command, opens the app."""
    if version:
        from importlib import metadata

        click.echo(f"Rundown {metadata.version('rundown-poker')}, with {checked_build().name} loops")
        context.exit()
    return 0 if context.invoked_subcommand else open_app()


def _load_commands(first_argument: str) -> None:
    """Only the one that is named, since importing them all takes longer than many a command's work."""
    for name in [first_argument] if first_argument in _COMMANDS else _COMMANDS:
        module = _COMMANDS[name]
        rundown.add_command(getattr(import_module(f"rundown_desktop.cli.{module}"), module), name)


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
    if arguments and arguments[0] != "--version":
        _load_commands(arguments[0])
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
