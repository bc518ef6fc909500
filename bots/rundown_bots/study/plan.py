"""A spot as the student set it up, and the document in which spots are saved."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any, Literal

from rundown_engine.documents import DocumentKind
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street, Verb
from rundown_engine.games import Limit

LONGEST_NAME, MOST_SAVED = 80, 500
Size = float | Literal["all-in"]
"""In percent of the pot."""
ANY_BET = "bet or raise"
"""In a lock by frequency, it stands for all the sizes."""


class LockRule(StrEnum):
    """The ways in which a player's play can be locked."""

    FREQUENCY = "frequency"
    NEVER_BLUFFS = "never bluffs"
    BLUFFS_TOO_MUCH = "bluffs too much"
    NEVER_SLOWPLAYS = "never slowplays"
    NEVER_BETS = "never bets"
    CALLS_TOO_MUCH = "calls too much"
    FOLDS_TOO_MUCH = "folds too much"
    NEVER_FOLDS = "never folds"
    ALWAYS = "always"


@dataclass(frozen=True)
class LockedPlay:
    line: tuple[str | int, ...]
    """The street's actions before the decision."""
    habit: LockRule
    step: str | int = ""
    hands: str = ""
    """With `step`, for `ALWAYS`: the action, and the range that takes it. Empty for every hand."""
    share: float = 0
    """With `step`, for `FREQUENCY`: how much of the range takes the action."""
    basis: str = ""
    """The measured figure that the share came from, if any."""


@dataclass(frozen=True)
class StreetPlan:
    card: str = ""
    """The card that opens the street, or one for each board. Empty for the spot's own street."""
    line: tuple[str | int, ...] = ()
    locks: tuple[LockedPlay, ...] = ()
    are_free: bool = False
    """Whether locked players adjust wherever they have no lock. If not, they play there as they did."""


@dataclass(frozen=True)
class SpecialSizes:
    """None is any street, or any player."""

    street: Street | None
    player: int | None
    bets: tuple[Size, ...]
    raises: tuple[Size, ...]


@dataclass(frozen=True)
class Lead:
    """The betting that led to a spot, from which each player's range is judged. Amounts are in chips."""

    stacks: tuple[int, ...]
    antes: tuple[int, ...]
    blinds: tuple[int, ...]
    posts: tuple[int, ...]
    dead_blinds: tuple[int, ...]
    is_raked: bool
    is_bomb_pot: bool
    streets: tuple[tuple[tuple[int, Verb, int], ...], ...]
    """For each earlier street, its actions: the seat, what it did, and the chips that it added."""
    seats: tuple[int, ...]
    is_from_chart: bool
    """If not, real players made these actions, and their ranges allow for a slip now and then."""


@dataclass(frozen=True)
class StudyPlan:
    """Amounts are in chips, and the players are in the order in which they act."""

    game: str = "omaha"
    limit: Limit = Limit.POT
    board: str = ""
    pot: int = 750
    stacks: tuple[int, ...] = (9650, 9650)
    big_blind: int = 100
    names: tuple[str, ...] = ("OOP", "IP")
    ranges: tuple[str, ...] = ("", "")
    """In the notation. An empty one is taken from `lead`, or without a lead is any cards."""
    lead: Lead | None = None
    bets: tuple[Size, ...] = (50, 100)
    raises: tuple[Size, ...] = (100,)
    most_raises: int = 3
    """Bets and raises on one street."""
    rake_percent: Decimal = Decimal(0)
    rake_cap: int = 0
    is_fine: bool = False
    """Whether to go on to a quarter of the usual exploitability."""
    holdings: int | None = None
    """The size of a large range's sample, if not the usual one."""
    second_board: str = ""
    played: tuple[str | int, ...] = ()
    """What was really done on this street, so that the tree has those sizes."""
    added_hands: tuple[tuple[int, str], ...] = ()
    """A player and a hand that must be in that player's sample."""
    streets: tuple[StreetPlan, ...] = (StreetPlan(),)
    """The way taken through the tree."""
    special_sizes: tuple[SpecialSizes, ...] = ()
    claims: tuple[int, ...] = ()
    """Where there is a side pot already: how much of the pot each player can win."""
    prizes: tuple[int, ...] = ()
    other_stacks: tuple[int, ...] = ()
    """With prizes, those of everyone who is not in this pot."""
    left_out: tuple[str, ...] = ()
    """Those who fold on this street with no bet to call, or where more began it than the solver takes."""
    imported: tuple[tuple[int, str], ...] = ()
    """A player and their range as another solver wrote it. A range that is typed takes its place."""

    @property
    def title(self) -> str:
        return f"{self.names[0]} against {', '.join(self.names[1:])} on {' and '.join(self.board_texts)}"

    @property
    def board_texts(self) -> tuple[str, ...]:
        return (self.board, self.second_board) if self.second_board else (self.board,)

    def with_usual_betting(self) -> "StudyPlan":
        """The tree grows steeply with the players, so more of them start with fewer sizes."""
        players = len(self.names)
        bets = StudyPlan.bets if players <= 3 else (75,)
        return replace(self, bets=bets, most_raises=StudyPlan.most_raises if players == 2 else 2)

    def following(self, old: "StudyPlan") -> "StudyPlan":
        """After a change, with only as much of the old way through the tree, and of its locks, as still applies."""
        if (self.pot, self.stacks, self.limit) != (old.pot, old.stacks, old.limit):
            is_same_pot = self.pot == old.pot and [*map(bool, self.stacks)] == [*map(bool, old.stacks)]
            return replace(self, played=(), claims=self.claims if is_same_pot else (), streets=(StreetPlan(),))
        spot = (
            "game",
            "board_texts",
            "ranges",
            "imported",
            "holdings",
            "bets",
            "raises",
            "most_raises",
            "special_sizes",
        )
        if any(getattr(self, name) != getattr(old, name) for name in spot):
            return replace(self, streets=(StreetPlan(line=old.streets[0].line),))
        return self


@dataclass(frozen=True)
class SavedSpots:
    plans: dict[str, StudyPlan] = field(default_factory=dict)
    """By name, the newest first."""
    cap_in_mb: int = 2048
    """On the size of their solutions' files."""

    def with_plan(self, name: str, plan: StudyPlan) -> "SavedSpots":
        """It takes the place of a spot of that name."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InvalidInputError(f"a name has 1 to {LONGEST_NAME} characters")
        others = self.without(name).plans
        if len(others) >= MOST_SAVED:
            raise InvalidInputError(f"at most {MOST_SAVED} spots can be saved; delete one first")
        return replace(self, plans={name: plan, **others})

    def without(self, name: str) -> "SavedSpots":
        return replace(self, plans={other: plan for other, plan in self.plans.items() if other != name})


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """Its spots had two players with one stack, and its locked players were free everywhere else."""
    for plan in old.get("plans", {}).values():
        if "stack" in plan:
            plan["stacks"] = [plan.pop("stack")] * 2
        for street in plan.get("streets", ()):
            street["are_free"] = bool(street.get("locks"))
    return old


SAVED_SPOTS = DocumentKind("study spots", 2, SavedSpots, migrations=(_from_version_1,))
