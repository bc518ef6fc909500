"""What the engine refuses, each with a message that is fit to show to a player."""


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
