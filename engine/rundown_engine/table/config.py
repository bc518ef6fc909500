"""What is played at a table, and under which clocks (T1, T2, T3)."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game, Limit, game_named
from rundown_engine.hand_setup import HouseRules
from rundown_engine.table.options import ActionOptions, BombPots, DoubleBoard, When

MOST_CHAIRS = 10
LISTED_STAKES = ((5, 10), (10, 20), (25, 50), (50, 100), (100, 200), (250, 500), (500, 1000))
USUAL_CHAIRS = 6
LISTED_SPEEDS = {"relaxed": 37.5, "normal": 25.0, "fast": 12.0}
UNTIMED = "untimed"
"""The speed of a listed table with no clock."""
LISTED_TIME_BANK = 30.0
LISTED_TIME_BANK_REFILL = 1.0
FIRST_RAKED_BIG_BLIND = 20
MIN_BUY_IN_BIG_BLINDS = 20
USUAL_BUY_IN_BIG_BLINDS = 100
MAX_BUY_IN_BIG_BLINDS = 150
_AS_THE_GAME_HAS_IT = -1


class ListedKind(NamedTuple):
    label: str
    options: ActionOptions


LISTED_KINDS = {
    "classic": ListedKind("Classic", ActionOptions()),
    "action": ListedKind(
        "Action",
        ActionOptions(
            straddle=When.ASK,
            bomb_pots=BombPots.EACH_ORBIT,
            double_board=DoubleBoard.IN_BOMB_POTS,
            run_it_twice=When.ASK,
        ),
    ),
    "straddle": ListedKind("Straddle", ActionOptions(straddle=When.ALWAYS, run_it_twice=When.ASK)),
    "bomb-pots": ListedKind(
        "Bomb pots", ActionOptions(bomb_pots=BombPots.EVERY_HAND, double_board=DoubleBoard.IN_BOMB_POTS)
    ),
}


@dataclass(frozen=True, slots=True)
class TableConfig:
    game_name: str = "omaha"
    limit: Limit = Limit.POT
    chairs: int = 6
    small_blind: int = 5
    big_blind: int = 10
    ante: int = 0
    raked: bool = False
    decision_seconds: float | None = LISTED_SPEEDS["normal"]
    """None is no clock."""
    time_bank: float = 0
    timeout_limit: int = 1
    """T4: a player sits out after this many time-outs in a row."""
    arrange_seconds: float | None = _AS_THE_GAME_HAS_IT
    """None is no clock."""
    button_posts_big_blind: bool = False
    house: HouseRules = field(default_factory=HouseRules)
    options: ActionOptions = field(default_factory=ActionOptions)
    time_bank_refill: float = 0
    """Seconds that a player gets back with each hand, up to `time_bank`."""

    def __post_init__(self) -> None:
        if self.arrange_seconds == _AS_THE_GAME_HAS_IT:
            object.__setattr__(self, "arrange_seconds", usual_arrange_seconds(self.game))
        most = most_chairs(self.game)
        if not 2 <= self.chairs <= most:
            raise InvalidInputError(
                f"{self.game.label} seats 2 to {most} players, not {self.chairs}"
                + (": one deck has too few cards for more" if most < MOST_CHAIRS and self.chairs > most else "")
            )
        if not 0 < self.small_blind <= self.big_blind:
            raise InvalidInputError("the small blind must be at least 1, and no larger than the big blind")
        if self.ante < 0 or self.time_bank < 0 or self.timeout_limit < 1:
            raise InvalidInputError("the ante and the time bank cannot be negative, nor the time-out limit below 1")
        if self.options.straddle is not When.NEVER and not can_straddle(self.limit, self.chairs):
            raise InvalidInputError("a straddle needs three or more seats, and pot-limit or no-limit")
        if self.options != self.options.for_game(self.game):
            raise InvalidInputError(f"{self.game.label} has no double board, and is not run twice")
        most = self.game.most_players(self.options.boards(bomb_pot=True))
        if min(self.chairs, self.game.max_players) > most:
            raise InvalidInputError(
                f"{self.game.label} on two boards seats {most}: one deck has too few cards for more"
            )

    @property
    def game(self) -> Game:
        return game_named(self.game_name)

    @property
    def title(self) -> str:
        return f"{self.limit.label} {self.game.label}"

    @property
    def size_label(self) -> str:
        return size_label(self.chairs)

    @property
    def stakes_label(self) -> str:
        return f"{self.small_blind:,}-{self.big_blind:,}" + (f" ante {self.ante:,}" if self.ante else "")

    @property
    def buy_in_range(self) -> tuple[int, int]:
        return MIN_BUY_IN_BIG_BLINDS * self.big_blind, MAX_BUY_IN_BIG_BLINDS * self.big_blind


def can_straddle(limit: Limit, chairs: int) -> bool:
    return chairs >= 3 and limit is not Limit.FIXED


def most_chairs(game: Game) -> int:
    return game.max_players + game.spare_chairs


def listed_sizes(game: Game) -> tuple[int, int]:
    """T1, X6: the chairs of a game's listed tables, the usual size first."""
    return min(USUAL_CHAIRS, game.max_players), 2


def usual_arrange_seconds(game: Game) -> float:
    """A game without arranging keeps SOHE's, for a home game that is changed to it."""
    return game.arranging.seconds if game.arranging else 25


def size_label(chairs: int) -> str:
    return "Heads-up" if chairs == 2 else f"{chairs}-max"


def listed_table(
    game_name: str = "omaha",
    limit: Limit | None = None,
    stakes: tuple[int, int] = LISTED_STAKES[0],
    chairs: int | None = None,
    speed: str = "normal",
    kind: str = "classic",
    time_bank: float = 0,
) -> TableConfig:
    """`speed` is one of `LISTED_SPEEDS` or `UNTIMED`, and `kind` one of `LISTED_KINDS`.

    A kind's options are left out where H1 or X6 allow none. The usual `time_bank` is `LISTED_TIME_BANK`.
    """
    game = game_named(game_name)
    limit, options = limit or game.default_limit, LISTED_KINDS[kind].options.for_game(game)
    chairs = listed_sizes(game)[0] if chairs is None else chairs
    if not can_straddle(limit, chairs):
        options = replace(options, straddle=When.NEVER)
    table = TableConfig(game_name, limit, chairs, *stakes, raked=stakes[1] >= FIRST_RAKED_BIG_BLIND, options=options)
    if speed == UNTIMED:
        return replace(table, decision_seconds=None, arrange_seconds=None)
    refill = LISTED_TIME_BANK_REFILL if time_bank else 0
    return replace(table, decision_seconds=LISTED_SPEEDS[speed], time_bank=time_bank, time_bank_refill=refill)
