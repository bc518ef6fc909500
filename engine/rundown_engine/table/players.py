"""Somebody in a chair."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Player:
    name: str
    stack: int
    """As it stood after the last finished hand."""
    bot: str | None = None
    """The bot's level and style, or None for the human."""
    sitting_out: bool = False
    """Not dealt in from the next hand."""
    away: bool = False
    """T5: the table acts for them at once, in this hand too."""
    leaving: bool = False
    is_new: bool = False
    """Has yet to play a hand here, so has missed no blind, whatever they owe (O6)."""
    owes_big_blind: bool = False
    owes_small_blind: bool = False
    will_post: bool = True
    """O6, O7: pay what is owed to be dealt in early, and not wait for the big blind."""
    in_the_ring: bool = True
    """Whether the button and the small blind may come to them. False for a newcomer and after a hand sat out."""
    timeouts: int = 0
    time_bank: float = 0
    notes: str = field(default="", repr=False)
    """What the bots have seen of their play. Only the bots read or write this text."""
