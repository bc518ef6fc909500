"""The career's tables, from the lowest stakes up."""

from dataclasses import dataclass, replace

from rundown_engine.table.config import USUAL_BUY_IN_BIG_BLINDS, TableConfig

FIRST_BANKROLL = 5000
BUY_INS_TO_MOVE_UP, BUY_INS_TO_STAY = 4, 2
HANDS_TO_MOVE_UP = 30
"""Rated hands at one's own table."""


@dataclass(frozen=True, slots=True)
class Rung:
    name: str
    small_blind: int
    rating: int
    """The rating that a player needs to move up to it."""
    regulars: tuple[str, ...]
    weak_players: tuple[str, ...]

    @property
    def big_blind(self) -> int:
        return 2 * self.small_blind

    @property
    def buy_in(self) -> int:
        return USUAL_BUY_IN_BIG_BLINDS * self.big_blind

    @property
    def bankroll_to_enter(self) -> int:
        return BUY_INS_TO_MOVE_UP * self.buy_in

    @property
    def bankroll_to_stay(self) -> int:
        return BUY_INS_TO_STAY * self.buy_in

    @property
    def lineup(self) -> tuple[str, ...]:
        return self.regulars + self.weak_players

    @property
    def table(self) -> TableConfig:
        return TableConfig(small_blind=self.small_blind, big_blind=self.big_blind)

    def table_with_clock_of(self, other: TableConfig) -> TableConfig:
        return replace(
            self.table,
            decision_seconds=other.decision_seconds,
            time_bank=other.time_bank,
            time_bank_refill=other.time_bank_refill,
        )


RUNGS = (
    Rung("The kitchen table", 5, 0, ("Carla", "Theo", "Abel"), ("Gus", "Pia")),
    Rung("The back room", 10, 1100, ("Mina", "Vera", "Jamal"), ("Otto", "Kiki")),
    Rung("The card club", 25, 1250, ("Hugo", "Tess", "Rex"), ("Bruno", "Lola")),
    Rung("The riverboat", 50, 1400, ("Ines", "Lena", "Nadia", "Hugo"), ("Wanda",)),
    Rung("The casino floor", 100, 1550, ("Zara", "Noor", "Felix", "Tess"), ("Paco",)),
    Rung("The high-limit room", 250, 1700, ("Kenji", "Dario", "Priya", "Greta"), ("Omar",)),
    Rung("The masters’ game", 500, 1800, ("Sasha", "Leila", "Viktor", "Amara"), ("Yuri",)),
)


def rung_at(big_blind: int) -> int:
    """The place in `RUNGS` of the table with these stakes."""
    return max((place for place, rung in enumerate(RUNGS) if rung.big_blind <= big_blind), default=0)
