"""How far the player has come in the career, as it is stored."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rundown_bots.career.ladder import FIRST_BANKROLL, HANDS_TO_MOVE_UP, RUNGS, Rung, rung_at
from rundown_bots.career.rating import PROVISIONAL_HANDS, Rating, ratings
from rundown_engine.documents import DocumentKind
from rundown_engine.errors import IllegalActionError, InvalidInputError

_HANDS_KEPT = 800
"""By then a hand has a hundredth of its first weight in the rating."""


@dataclass(frozen=True, slots=True)
class UnratedHand:
    """All that the coach needs. It is kept here, so that deleting a hand from the library cannot hide it."""

    text: str
    """As `saved_hand` writes it."""
    seat: int
    big_blind: int
    habits: tuple[str, ...] = ()


class Goal(NamedTuple):
    label: str
    reached: int
    needed: int

    @property
    def is_met(self) -> bool:
        return self.reached >= self.needed


@dataclass(frozen=True)
class Career:
    bankroll: int = FIRST_BANKROLL
    """With the chips that are at a career table."""
    rung: int = 0
    best_rung: int = 0
    hands: int = 0
    rated_at_rung: int = 0
    restarts: int = 0
    errors: tuple[tuple[float, ...], ...] = ()
    """Of each decision in the latest rated hands, the oldest first."""
    unrated: tuple[UnratedHand, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.rung <= self.best_rung < len(RUNGS):
            raise InvalidInputError("its table is not on the ladder")
        if min(self.bankroll, self.hands, self.rated_at_rung, self.restarts) < 0:
            raise InvalidInputError("it counts less than nothing")
        if not all(0 <= error <= 1 for hand in self.errors for error in hand):
            raise InvalidInputError("a decision's error is not between 0 and 1")

    @cached_property
    def ratings(self) -> list[Rating]:
        return list(ratings(self.errors))

    @property
    def rating(self) -> Rating:
        return self.ratings[-1]

    @property
    def provisional_for(self) -> int:
        """How many more rated hands it takes until the rating means something."""
        return max(0, PROVISIONAL_HANDS - len(self.errors))

    @property
    def rating_text(self) -> str:
        """A provisional one has a question mark, as in chess."""
        return f"{self.rating.points:,}{'?' if self.provisional_for else ''}" if self.errors else "Unrated"

    @property
    def rating_meaning(self) -> str:
        if not self.errors:
            return "Play career hands to get one"
        if hands := self.provisional_for:
            return f"Provisional for {hands} more rated hand{'s' if hands > 1 else ''}"
        return f"Give or take {round(self.rating.margin, -1):,}"

    @property
    def next_rung(self) -> Rung | None:
        return RUNGS[self.rung + 1] if self.rung + 1 < len(RUNGS) else None

    @property
    def goals(self) -> tuple[Goal, ...]:
        """What moving up takes. There are none at the top."""
        if not (above := self.next_rung):
            return ()
        return (
            Goal("Career chips", self.bankroll, above.bankroll_to_enter),
            Goal("Rating", self.rating.points, above.rating),
            Goal("Rated hands", self.rated_at_rung, HANDS_TO_MOVE_UP),
        )

    @property
    def can_move_up(self) -> bool:
        return bool(self.goals) and all(goal.is_met for goal in self.goals)

    @property
    def is_broke(self) -> bool:
        return self.bankroll < RUNGS[0].table.buy_in_range[0]

    def after_hand(self, net: int, to_rate: UnratedHand | None) -> "Career":
        """It moves down at once to a table that the bankroll can bear."""
        bankroll, rung = max(0, self.bankroll + net), self.rung
        while rung and bankroll < RUNGS[rung].bankroll_to_stay:
            rung -= 1
        return replace(
            self,
            bankroll=bankroll,
            rung=rung,
            hands=self.hands + 1,
            rated_at_rung=self.rated_at_rung if rung == self.rung else 0,
            unrated=(*self.unrated, to_rate) if to_rate else self.unrated,
        )

    def with_oldest_rated(self, errors: tuple[float, ...]) -> "Career":
        """A hand without a decision counts for nothing."""
        hand, *rest = self.unrated
        if not errors:
            return replace(self, unrated=tuple(rest))
        is_at_rung = rung_at(hand.big_blind) == self.rung
        return replace(
            self,
            rated_at_rung=self.rated_at_rung + 1 if is_at_rung else self.rated_at_rung,
            errors=(*self.errors, tuple(round(error, 3) for error in errors))[-_HANDS_KEPT:],
            unrated=tuple(rest),
        )

    def moved_up(self) -> "Career":
        if not self.can_move_up:
            raise IllegalActionError("the next table is not open yet")
        return replace(self, rung=self.rung + 1, best_rung=max(self.best_rung, self.rung + 1), rated_at_rung=0)

    def started_again(self) -> "Career":
        """The rating is the player's and not the bankroll's, so it stays."""
        if not self.is_broke:
            raise IllegalActionError("a career goes on while it can pay a buy-in")
        return replace(self, bankroll=FIRST_BANKROLL, rung=0, hands=0, rated_at_rung=0, restarts=self.restarts + 1)


CAREER = DocumentKind("career", 1, Career)
