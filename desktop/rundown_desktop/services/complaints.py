"""The one line on standard error with which a command, or an app that cannot start, names its trouble."""

import sys
from contextlib import suppress

BAD_INPUT = 2


def printable(text: str) -> str:
    """One line, with no control character that a file's text could send to the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def complain(message: str) -> None:
    with suppress(OSError):  # If standard error is on a full disk, the exit status is all that can be said.
        print(f"rundown: {printable(message)}", file=sys.stderr, flush=True)
