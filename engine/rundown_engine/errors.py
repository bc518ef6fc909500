"""What the engine refuses, each with a message that is fit to show to a player."""

from enum import StrEnum
from numbers import Integral
from typing import TypeVar

Member = TypeVar("Member", bound=StrEnum)


class RundownError(Exception):
    """The base of every error that names its own cause."""


class InvalidInputError(RundownError, ValueError):
    """Text or values that describe nothing: a card `Zz`, or eight players at a seven-seat game."""


class IllegalActionError(RundownError, ValueError):
    """A well-formed action that the rules do not allow at this point."""

    def __init__(self, reason: str, allowed: str = "") -> None:
        super().__init__(f"{reason}; {allowed}" if allowed else reason)
        self.reason = reason


class StoreError(RundownError):
    """The library could not be read or written. What it already holds is untouched."""


class DamagedStoreError(StoreError):
    pass


class NewerStoreError(StoreError):
    pass


def check_whole_number(what: str, value: object, least: int, most: int) -> None:
    """
    >>> check_whole_number("a stack in big blinds", 10**12, 1, 100_000)
    Traceback (most recent call last):
    rundown_engine.errors.InvalidInputError: a stack in big blinds is a whole number from 1 to 100,000
    """
    if not (isinstance(value, Integral) and least <= int(value) <= most):
        raise InvalidInputError(f"{what} is a whole number from {least:,} to {most:,}")


def member_named(choices: type[Member], name: str, what: str) -> Member:
    try:
        return choices(name)
    except ValueError:
        raise InvalidInputError(f"{name!r} is not {what}; choose {', '.join(choices)}") from None
