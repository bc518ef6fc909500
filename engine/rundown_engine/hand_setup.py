"""Everything that is fixed before a hand's first card. Seats count from the button's left; the last has the button."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game, Limit

RAKE_PERCENT = Decimal(3)
RAKE_CAP_IN_BIG_BLINDS = 3
_MIDDLE_POSITIONS = ("UTG", "UTG+1", "UTG+2", "MP", "LJ", "HJ", "CO")
_ORDER_OF_APPEARANCE = ("CO", "UTG", "MP", "HJ", "UTG+1", "LJ", "UTG+2")


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The options that change how a hand plays."""

    cap_raises: bool = True  # B6
    odd_chip_to_omaha: bool = False  # P3
    bet_before_arranging: bool = False  # S1
    short_ante_wins_all_antes: bool = False  # Only for PHH files that say `ante_trimming_status = false`.


@dataclass(frozen=True, slots=True)
class Rake:
    percent: Decimal
    cap: int


@dataclass(frozen=True, slots=True)
class Setup:
    game: Game
    limit: Limit
    stacks: tuple[int, ...]
    antes: tuple[int, ...]
    blinds: tuple[int, ...]
    """What each seat owes as a blind or straddle. The first to act sits left of the largest."""
    min_bet: int
    big_bet: int
    """The bet of the last two rounds in fixed-limit."""
    posts: tuple[int, ...] = ()
    """Live blinds posted out of turn (O6, O7), which do not change who acts first."""
    dead_blinds: tuple[int, ...] = ()
    rake: Rake | None = None
    house: HouseRules = field(default_factory=HouseRules)

    def __post_init__(self) -> None:
        count = len(self.stacks)
        if not 2 <= count <= self.game.max_players:
            raise InvalidInputError(f"{self.game.label} is dealt to 2 to {self.game.max_players} players, not {count}")
        for name in ("antes", "blinds", "posts", "dead_blinds"):
            amounts = getattr(self, name) or (0,) * count
            object.__setattr__(self, name, amounts)
            if len(amounts) != count:
                raise InvalidInputError(f"there are {count} players but {len(amounts)} {name.replace('_', ' ')}")
            if min(amounts) < 0:
                raise InvalidInputError(f"{name.replace('_', ' ')} cannot be negative")
        if min(self.stacks) <= 0:
            raise InvalidInputError("every player needs a stack above zero")
        if min(self.min_bet, self.big_bet) <= 0:
            raise InvalidInputError("the smallest bet must be above zero")
        if self.rake and not (0 <= self.rake.percent <= 100 and self.rake.cap >= 0):
            raise InvalidInputError("rake is 0 to 100 percent, with a cap of zero or more")

    @property
    def blind_order(self) -> tuple[int, ...]:
        """The seats in the order in which they post: heads-up the button is first (O4)."""
        count = len(self.stacks)
        return (1, 0) if count == 2 and self.blinds[0] >= self.blinds[1] else tuple(range(count))

    @property
    def small_blind(self) -> int:
        return self.blinds[self.blind_order[0]]

    @property
    def big_blind(self) -> int:
        return self.blinds[self.blind_order[1]] or self.min_bet

    @property
    def first_to_act(self) -> int:
        if not any(self.blinds):
            return 0
        return (max(reversed(self.blind_order), key=self.blinds.__getitem__) + 1) % len(self.stacks)

    @property
    def title(self) -> str:
        return f"{self.limit.label} {self.game.label}"

    @property
    def positions(self) -> tuple[str, ...]:
        """O2: six-handed, SB, BB, UTG, MP, CO, BTN."""
        if len(self.stacks) == 2:
            return ("BB" if self.blind_order[0] else "SB", "BTN")
        return _positions(len(self.stacks))


@cache
def _positions(players: int) -> tuple[str, ...]:
    in_use = _ORDER_OF_APPEARANCE[: players - 3]
    return ("SB", "BB", *(name for name in _MIDDLE_POSITIONS if name in in_use), "BTN")


def standard_setup(
    game: Game,
    limit: Limit,
    stacks: tuple[int, ...],
    small_blind: int,
    big_blind: int,
    *,
    ante: int = 0,
    raked: bool = False,
    button_posts_big_blind: bool = False,
    posts: tuple[int, ...] = (),
    dead_blinds: tuple[int, ...] = (),
    house: HouseRules | None = None,
) -> Setup:
    """Two blinds in their usual seats (O2, O4), and the same ante from everyone."""
    count = len(stacks)
    swapped = count == 2 and not button_posts_big_blind
    blinds = (big_blind, small_blind) if swapped else (small_blind, big_blind) + (0,) * (count - 2)
    rake = Rake(RAKE_PERCENT, RAKE_CAP_IN_BIG_BLINDS * big_blind) if raked else None
    antes = (ante,) * count
    return Setup(
        game, limit, stacks, antes, blinds, big_blind, 2 * big_blind, posts, dead_blinds, rake, house or HouseRules()
    )
