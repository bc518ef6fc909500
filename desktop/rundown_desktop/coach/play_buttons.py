"""The keys, looks and words of the table's buttons, for wherever a play is chosen or named."""

from collections.abc import Sequence
from typing import NamedTuple

from rundown_desktop.amounts import Amounts
from rundown_desktop.felt.frame import Frame

KINDS = {"F": "fold", "C": "call", "R": "raise"}
"""A button's look, by its key."""
_KEYS = {"fold": "F", "check": "C", "call": "C"}
_BETS = ("bet", "raise")


class PlayKey(NamedTuple):
    key: str
    kind: str


def keys_for(actions: Sequence[str]) -> list[PlayKey]:
    """Sizes come from the smallest up. The largest takes R, and the others are numbered, as splits are.

    >>> [each.key for each in keys_for(["fold", "call", "raise", "raise", "raise"])]
    ['F', 'C', '1', '2', 'R']
    """
    largest = max((place for place, action in enumerate(actions) if action in _BETS), default=None)
    keys, numbered = [], 0
    for place, action in enumerate(actions):
        if not (key := "R" if place == largest else _KEYS.get(action)):
            key = str(numbered := numbered + 1)
        keys.append(PlayKey(key, KINDS.get("R" if action in _BETS else key, "")))
    return keys


class Facing(NamedTuple):
    """What the player at the bottom of the table faces at a decision."""

    amounts: Amounts
    to_call: int
    stack: int
    bet: int

    @classmethod
    def in_frame(cls, frame: Frame, in_big_blinds: bool) -> "Facing":
        own, highest = frame.seats[frame.own_chair], max(seat.bet for seat in frame.seats.values())
        return cls(frame.amounts(in_big_blinds), min(own.stack, highest - own.bet), own.stack, own.bet)

    @property
    def is_call_all_in(self) -> bool:
        return 0 < self.to_call == self.stack
