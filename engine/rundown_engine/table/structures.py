"""What a tournament is made of: its levels and its prizes (M1)."""

from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Limit, game_named
from rundown_engine.table.config import LISTED_SPEEDS, TableConfig

MOST_ENTRANTS = 100
_FIRST_BIG_BLINDS = (50, 80)
_BIG_BLINDS_OF_A_DECADE = (100, 150, 200, 300, 400, 600, 800)
_FIRST_LEVEL_WITH_ANTES = 4


class BlindLevel(NamedTuple):
    small_blind: int
    big_blind: int
    ante: int


def level(number: int) -> BlindLevel:
    """Counted from 1, and without end."""
    decade, step = divmod(number - 1 - len(_FIRST_BIG_BLINDS), len(_BIG_BLINDS_OF_A_DECADE))
    big = _FIRST_BIG_BLINDS[number - 1] if decade < 0 else _BIG_BLINDS_OF_A_DECADE[step] * 10**decade
    return BlindLevel(big // 2, big, big // 10 if number >= _FIRST_LEVEL_WITH_ANTES else 0)


class Pace(NamedTuple):
    """Levels last a number of the player's hands, so that pausing or thinking never costs a blind."""

    label: str
    stack: int
    hands_a_level: int


class PayoutScheme(NamedTuple):
    label: str
    field_paid: float
    """The fraction of a large field that is paid."""
    most_paid_at_one_table: int
    steepness: float


PACES = {"deep": Pace("Deep", 10_000, 15), "standard": Pace("Standard", 5000, 10), "turbo": Pace("Turbo", 2500, 6)}
PAYOUTS = {
    "standard": PayoutScheme("Standard", 0.15, 3, 0.85),
    "flat": PayoutScheme("Flat", 0.3, 4, 0.5),
    "winner": PayoutScheme("Winner takes all", 0, 1, 1),
}


@dataclass(frozen=True, slots=True)
class TournamentConfig:
    game_name: str = "omaha"
    limit: Limit = Limit.POT
    entrants: int = 6
    chairs: int = 6
    buy_in: int = 500
    pace: str = "standard"
    payout: str = "standard"
    decision_seconds: float | None = LISTED_SPEEDS["normal"]

    def __post_init__(self) -> None:
        game = game_named(self.game_name)
        if not 2 <= self.entrants <= MOST_ENTRANTS:
            raise InvalidInputError(f"a tournament has 2 to {MOST_ENTRANTS} entrants, not {self.entrants}")
        if not 2 <= self.chairs <= game.max_players:
            raise InvalidInputError(f"a {game.label} tournament table seats 2 to {game.max_players}, not {self.chairs}")
        if self.chairs == 2 and self.entrants > 2:
            raise InvalidInputError("tables of two would leave an odd player without a game; seat three or more")
        if self.buy_in < 1:
            raise InvalidInputError("the buy-in must be at least 1")
        if self.pace not in PACES or self.payout not in PAYOUTS:
            raise InvalidInputError(f"the paces are {', '.join(PACES)}, and the payouts {', '.join(PAYOUTS)}")

    @property
    def kind_label(self) -> str:
        return f"{self.entrants}-player {'sit-and-go' if self.entrants <= self.chairs else 'tournament'}"

    @property
    def kind_with_article(self) -> str:
        """For the start of a sentence: `A 6-player sit-and-go`, but `An 8-player tournament`."""
        starts_with_a_vowel = self.entrants in (11, 18) or str(self.entrants).startswith("8")
        return f"{'An' if starts_with_a_vowel else 'A'} {self.kind_label}"

    @property
    def prizes(self) -> list[int]:
        """For first place, second and so on. They add up to the buy-ins."""
        payout, pool = PAYOUTS[self.payout], self.buy_in * self.entrants
        paid = max(
            min(payout.most_paid_at_one_table, ceil(self.entrants / 3)), round(self.entrants * payout.field_paid)
        )
        weights = [place**-payout.steepness for place in range(1, paid + 1)]
        lower = [int(pool * weight / sum(weights)) for weight in weights[1:]]
        return [pool - sum(lower), *lower]

    def table_at(self, level_number: int) -> TableConfig:
        chairs = min(self.chairs, self.entrants)
        table = TableConfig(self.game_name, self.limit, chairs, *level(level_number))
        return replace(table, decision_seconds=self.decision_seconds)
