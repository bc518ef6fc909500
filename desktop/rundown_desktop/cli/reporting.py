"""How every command prints."""

import sys
from decimal import Decimal

BAD_INPUT = 2


def printable(text: str) -> str:
    """One line, with no control character that a file's text could send to the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def json_number(amount: Decimal) -> int | float:
    # A float prints back exactly the digits that it was made from, up to 15 of them.
    return int(amount) if amount == int(amount) else float(amount)


def complain(message: str) -> None:
    print(f"rundown: {printable(message)}", file=sys.stderr, flush=True)
