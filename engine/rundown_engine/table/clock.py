"""A countdown that is told the time (T4, T6)."""

from dataclasses import dataclass

GRACE_SECONDS = 2.0
WARNING_SECONDS = 6.0
# The app tells the time several times a second, so a longer silence means that the computer slept.
LONGEST_SILENCE = 3.0


@dataclass(slots=True)
class Clock:
    allowed: float
    bank: float = 0
    used: float = 0
    grace: float = 0
    """Time that passes before the countdown goes on."""
    told_at: float | None = None
    """When it was last told the time; None while it is stopped."""

    @property
    def left(self) -> float:
        """Without the time bank."""
        return max(0.0, self.allowed - self.used)

    @property
    def bank_left(self) -> float:
        return max(0.0, self.bank - max(0.0, self.used - self.allowed))

    @property
    def is_low(self) -> bool:
        """Whether to warn the player."""
        return self.left + self.bank_left <= min(WARNING_SECONDS, self.allowed / 2)

    @property
    def expired(self) -> bool:
        return self.used >= self.allowed + self.bank

    def tell(self, now: float) -> None:
        """Count the time since the last call. The first call after a stop only starts the clock."""
        passed = 0.0 if self.told_at is None else max(0.0, now - self.told_at)
        self.told_at = now
        if passed > LONGEST_SILENCE:
            self.grace = GRACE_SECONDS
            return
        free = min(self.grace, passed)
        self.grace -= free
        self.used += passed - free

    def stop(self) -> None:
        self.told_at = None
        self.grace = GRACE_SECONDS
