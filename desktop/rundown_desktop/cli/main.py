"""The `rundown` command."""

import sys


def main() -> None:
    if len(sys.argv) == 1:  # With nothing to parse, the first window need not wait for the parser to load.
        from rundown_desktop.cli.windows import open_app

        sys.exit(open_app())
    from rundown_desktop.cli.commands import run_command

    sys.exit(run_command(sys.argv[1:]))
