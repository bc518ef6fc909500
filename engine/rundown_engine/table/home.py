"""A home game's plan (T2), and the presets that keep plans by name."""

from dataclasses import dataclass, field

from rundown_engine.documents import DocumentKind
from rundown_engine.errors import InvalidInputError
from rundown_engine.table.config import TableConfig

LARGEST_STACK = 9_999_999
SHORTEST_CLOCK, LONGEST_CLOCK = 5, 600


@dataclass(frozen=True, slots=True)
class HomeSeat:
    stack: int = 1000
    bot: str = ""
    """A character's name; empty for any bot, and for the human's own seat, which is the first."""


@dataclass(frozen=True, slots=True)
class HomeGame:
    table: TableConfig = field(default_factory=TableConfig)
    seats: tuple[HomeSeat, ...] = (HomeSeat(),) * 6

    def __post_init__(self) -> None:
        table = self.table
        if len(self.seats) != table.chairs:
            raise InvalidInputError(f"{table.chairs} seats need {table.chairs} stacks, not {len(self.seats)}")
        for number, seat in enumerate(self.seats, 1):
            if not table.big_blind <= seat.stack <= LARGEST_STACK:
                raise InvalidInputError(
                    f"seat {number} needs a stack from the big blind up to {LARGEST_STACK:,}, the most that fits a seat"
                )
            if seat.bot and any(other.bot == seat.bot for other in self.seats[: number - 1]):
                raise InvalidInputError(f"{seat.bot} cannot sit in two seats")
        for name, seconds in (("betting", table.decision_seconds), ("arranging", table.arrange_seconds)):
            if seconds is not None and not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
                raise InvalidInputError(f"the {name} clock is {SHORTEST_CLOCK} to {LONGEST_CLOCK} seconds, or none")


@dataclass(frozen=True, slots=True)
class Presets:
    home_games: dict[str, HomeGame] = field(default_factory=dict)


PRESETS = DocumentKind("presets", 1, Presets)
