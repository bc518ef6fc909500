"""Everything that is fixed before a hand's first card. Seats count from the button's left; the last has the button."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from functools import cache, lru_cache

from rundown_engine.errors import InvalidInputError, member_named
from rundown_engine.games import Game, Limit

RAKE_PERCENT = Decimal(3)
RAKE_CAP_IN_BIG_BLINDS = 3
STRADDLE_IN_BIG_BLINDS = 2
_MIDDLE_POSITIONS = ("UTG", "UTG+1", "UTG+2", "MP", "LJ", "HJ", "CO")
_ORDER_OF_APPEARANCE = ("CO", "UTG", "MP", "HJ", "UTG+1", "LJ", "UTG+2")


class Straddler(StrEnum):
    """H1: who may straddle."""

    UNDER_THE_GUN = "utg"
    BUTTON = "button"

    def seat(self, players: int) -> int:
        return players - 1 if self is Straddler.BUTTON else 2


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The options that change how a hand plays."""

    cap_raises: bool = True  # B6
    odd_chip_to_omaha: bool = False  # P3
    bet_before_arranging: bool = False  # S1
    short_ante_wins_all_antes: bool = False  # Only in PHH files, unless `ante_trimming_status` is true.


@dataclass(frozen=True, slots=True)
class Rake:
    percent: Decimal
    cap: int

    def taken_from(self, pot: int) -> int:
        """Rounded down to a whole chip (P7).

        >>> Rake(Decimal(3), cap=30).taken_from(199), Rake(Decimal(3), cap=30).taken_from(2000)
        (5, 30)
        """
        return min(self.cap, int(pot * self.percent // 100))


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
    bomb_pot: bool = False
    """H2: there are antes and no blinds, and betting starts on the flop."""
    boards: int = 1
    """The game's own, or 2 for a double board (H3). Running it twice is an action, `RunTwice`."""
    table_small_blind: int = 0
    """Names the stakes of a bomb pot, where nobody posts it. 0 is half of the big blind."""

    def __post_init__(self) -> None:
        count = len(self.stacks)
        if not 2 <= count <= self.game.max_players:
            raise InvalidInputError(f"{self.game.label} is dealt to 2 to {self.game.max_players} players, not {count}")
        for name in ("antes", "blinds", "posts", "dead_blinds"):
            amounts = getattr(self, name)
            if not amounts:
                object.__setattr__(self, name, (0,) * count)
            elif len(amounts) != count:
                raise InvalidInputError(f"there are {count} players but {len(amounts)} {name.replace('_', ' ')}")
            elif min(amounts) < 0:
                raise InvalidInputError(f"{name.replace('_', ' ')} cannot be negative")
        if min(self.stacks) <= 0:
            raise InvalidInputError("every player needs a stack above zero")
        if self.min_bet <= 0 or self.big_bet <= 0:
            raise InvalidInputError("the smallest bet must be above zero")
        if self.rake and not (0 <= self.rake.percent <= 100 and self.rake.cap >= 0):
            raise InvalidInputError("rake is 0 to 100 percent, with a cap of zero or more")
        if self.bomb_pot and (any(self.blinds) or any(self.posts) or not any(self.antes)):
            raise InvalidInputError("a bomb pot has antes and no blinds (H2)")
        if self.game.boards > 1:
            if self.boards not in (1, self.game.boards):
                raise InvalidInputError(f"{self.game.label} has {self.game.boards} boards, and no double board (X6)")
            object.__setattr__(self, "boards", self.game.boards)
        elif self.boards not in (1, 2):
            raise InvalidInputError("a hand is dealt on one board or two (H3)")
        if self.boards > 1 and count > (most := self.game.most_players(self.boards)):
            raise InvalidInputError(
                f"the deck holds two boards for {most} players of {self.game.label}, not {count} (H3)"
            )

    @property
    def blind_order(self) -> tuple[int, ...]:
        """The seats in the order in which they post: heads-up the button is first (O4)."""
        count = len(self.stacks)
        return (1, 0) if count == 2 and self.blinds[0] >= self.blinds[1] else tuple(range(count))

    @property
    def small_blind(self) -> int:
        if self.bomb_pot:
            return self.table_small_blind or self.min_bet // 2
        return self.blinds[self.blind_order[0]]

    @property
    def big_blind(self) -> int:
        return self.blinds[self.blind_order[1]] or self.min_bet

    @property
    def first_to_act(self) -> int:
        return _first_to_act(tuple(self.blinds), self.blind_order)

    @property
    def is_double_board(self) -> bool:
        return self.boards > self.game.boards

    @property
    def straddle(self) -> int:
        """The largest straddle, or 0."""
        return max(self.blinds[2:], default=0)

    def why_no_straddle(self, straddler: Straddler) -> str:
        """Empty where H1 allows it."""
        if len(self.stacks) < 3:
            return "a straddle needs three or more players"
        if self.limit is Limit.FIXED:
            return "there is no straddle in fixed-limit"
        if self.bomb_pot:
            return "there is no straddle in a bomb pot"
        if self.straddle:
            return "there is a straddle already"
        seat = straddler.seat(len(self.stacks))
        if self.stacks[seat] - self.antes[seat] - self.dead_blinds[seat] <= STRADDLE_IN_BIG_BLINDS * self.big_blind:
            return "a straddle must leave the player chips"
        return ""

    def with_straddle(self, straddler: Straddler) -> "Setup":
        """The straddle stands in for a live blind that the player owed."""
        if reason := self.why_no_straddle(straddler):
            raise InvalidInputError(f"{reason} (H1)")
        seat, blinds, posts = straddler.seat(len(self.stacks)), list(self.blinds), list(self.posts)
        blinds[seat], posts[seat] = STRADDLE_IN_BIG_BLINDS * self.big_blind, 0
        return replace(self, blinds=tuple(blinds), posts=tuple(posts))

    @property
    def title(self) -> str:
        return f"{self.limit.label} {self.game.label}"

    @property
    def kind_label(self) -> str:
        """What sets the hand apart from a plain one, such as `Double-board bomb pot`; empty if nothing does."""
        if self.bomb_pot:
            return "Double-board bomb pot" if self.is_double_board else "Bomb pot"
        if self.is_double_board:
            return "Double board with a straddle" if self.straddle else "Double board"
        return "Straddle" if self.straddle else ""

    @property
    def positions(self) -> tuple[str, ...]:
        """O2: six-handed, SB, BB, UTG, MP, CO, BTN."""
        if len(self.stacks) == 2:
            return ("BB" if self.blind_order[0] else "SB", "BTN")
        names = position_names(len(self.stacks))
        if self.blinds[0] and not self.blinds[1]:  # Sites deal without a small blind when that player has left.
            one_more = position_names(len(self.stacks) + 1)
            return one_more[1:] if len(one_more) > len(names) else ("BB", "UTG", *names[2:])
        return names


@lru_cache(maxsize=256)
def _first_to_act(blinds: tuple[int, ...], order: tuple[int, ...]) -> int:
    return (max(reversed(order), key=blinds.__getitem__) + 1) % len(blinds) if any(blinds) else 0


@cache
def position_names(players: int) -> tuple[str, ...]:
    """From the small blind round to the button, for three or more."""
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
    straddle: Straddler | str | None = None,
    bomb_ante: int = 0,
    boards: int = 1,
) -> Setup:
    """Two blinds in their usual seats (O2, O4), and the same ante from everyone.

    `straddle` is `"utg"` or `"button"` (H1). A `bomb_ante`, in chips, makes it a bomb pot: it takes the place of the
    blinds and the ante (H2). `boards` is 2 for a double board (H3).
    """
    count = len(stacks)
    if bomb_ante:
        blinds = (0,) * count
    elif count == 2 and not button_posts_big_blind:
        blinds = (big_blind, small_blind)
    else:
        blinds = (small_blind, big_blind) + (0,) * (count - 2)
    setup = Setup(
        game,
        limit,
        stacks,
        antes=(bomb_ante or ante,) * count,
        blinds=blinds,
        min_bet=big_blind,
        big_bet=2 * big_blind,
        posts=posts,
        dead_blinds=dead_blinds,
        rake=Rake(RAKE_PERCENT, RAKE_CAP_IN_BIG_BLINDS * big_blind) if raked else None,
        house=house or HouseRules(),
        bomb_pot=bomb_ante > 0,
        boards=boards,
        table_small_blind=small_blind if bomb_ante else 0,
    )
    return setup.with_straddle(member_named(Straddler, straddle, "a straddle")) if straddle else setup
