"""A hand together with who played it, where and when."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from rundown_engine.hand import Hand


@dataclass(frozen=True, slots=True)
class HandRecord:
    id: str
    hand: Hand
    names: tuple[str, ...]
    chairs: tuple[int, ...]
    """Where each of the hand's seats sat at the table, counted clockwise from 0."""
    chair_count: int
    hero: int | None = None
    """The seat of the player whose hand history this is."""
    played_at: datetime | None = None
    unit: Decimal = Decimal(1)
    """What one of the engine's chips is worth: a cent in a hand played for money."""
    recorded_nets: tuple[Decimal, ...] | None = None
    """The file's own results, kept only where they differ from the engine's."""

    def value(self, chips: int) -> Decimal:
        return chips * self.unit

    @property
    def computed_nets(self) -> tuple[Decimal, ...]:
        return tuple(map(self.value, self.hand.nets))

    @property
    def nets(self) -> tuple[Decimal, ...]:
        """Each player's result. Where the file records one, the record stands."""
        return self.recorded_nets or self.computed_nets

    @property
    def finished(self) -> bool:
        return self.hand.finished or self.recorded_nets is not None

    @property
    def rake(self) -> Decimal:
        if self.recorded_nets:
            return max(Decimal(0), -sum(self.recorded_nets, Decimal(0)))
        return self.value(self.hand.rake)
