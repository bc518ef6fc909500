"""How every command prints."""

import sys

BAD_INPUT = 2


def printable(text: str) -> str:
    """One line, with no control character that a file's text could send to the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def complain(message: str) -> None:
    print(f"rundown: {printable(message)}", file=sys.stderr, flush=True)
