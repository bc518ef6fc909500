"""How every command prints."""

import click

BAD_INPUT = 2


def printable(text: str) -> str:
    """One line, with no control character that a file's text could send to the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def complain(message: str) -> None:
    click.echo(f"rundown: {printable(message)}", err=True)
