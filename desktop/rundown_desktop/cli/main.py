"""The `rundown` command."""

import sys


def main() -> None:
    # A player's name may hold a character that the terminal's encoding lacks.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    if len(sys.argv) == 1:  # With nothing to parse, the first window need not wait for the parser to load.
        from rundown_desktop.cli.windows import open_app

        sys.exit(open_app())
    from rundown_desktop.cli.commands import run_command

    sys.exit(run_command(sys.argv[1:]))
