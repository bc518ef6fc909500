"""What a review says. Plain data, so that it can be stored and shown without the simulation."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from rundown_bots.coach.explanation import Reason
from rundown_engine.events import Street

COACH_VERSION = 3
"""Goes up with any change to what the coach would say, so that stored reviews are made again."""
CAVEAT = "Estimates against balanced play, from samples of each range."


class Grade(StrEnum):
    BEST = "best"
    FINE = "fine"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def severity(self) -> int:
        return list(Grade).index(self)

    @property
    def is_fault(self) -> bool:
        """Whether the loss is beyond the noise."""
        return self not in (Grade.BEST, Grade.FINE)


class Source(StrEnum):
    """Where the balanced play comes from."""

    TABLES = "tables"
    SOLVE = "solve"
    SIMULATION = "simulation"
    """A split or an arrangement, and the betting before the flops of Three-Board Omaha."""


class Fault(StrEnum):
    """The kinds of mistake."""

    FOLDED = "Folded too much"
    CALLED = "Called too much"
    PASSIVE = "Missed a bet or raise"
    OVERPLAYED = "Bet or raised too much"
    SIZE = "Wrong size"
    SPLIT = "Poor split"


@dataclass(frozen=True, slots=True)
class GradedOption:
    action: str
    """`fold`, `check`, `call`, `bet`, `raise`, `split` or `arrange`."""
    to: int | None
    """In the engine's chips, for a bet or raise."""
    ev_bb: float
    """From that moment on, so a fold is 0."""
    error_bb: float
    """Another estimate of the value is within this about nine times in ten."""
    played: bool = False
    all_fold: float = 0
    """The chance that a bet or raise takes the pot at once."""
    share: float = 0
    """Of the pot: against the hands that would stay, or for a split, against any."""
    holdem: str = ""
    omaha: str = ""
    holdem_share: float = 0
    omaha_share: float = 0
    frequency: float = 0
    """How often the balanced strategy plays it with this hand."""
    against_them_bb: float | None = None
    """Its value against these very opponents, where their record says enough."""
    gap_error_bb: float = 0
    """A smaller gap to the best option may be noise. It is less than the two errors, which mostly move together."""
    hands: tuple[str, ...] = ()
    shares: tuple[float, ...] = ()
    """These two have an item for each board of an arrangement."""

    @property
    def answer(self) -> str | int:
        """As a bot gives one."""
        return self.to or ("fold" if self.action == "fold" else "call")

    @property
    def sets_hands(self) -> bool:
        """Whether it is a split or an arrangement, and no bet."""
        return self.action in ("split", "arrange")


def in_button_order(options: Iterable[GradedOption]) -> list[GradedOption]:
    """As on the table, which no change in the values disturbs."""
    return sorted(options, key=lambda option: (option.action != "fold", option.to or 0))


@dataclass(frozen=True, slots=True)
class LikelyKinds:
    """What one opponent holds for one half of the pot."""

    seat: int
    half: str
    """Empty in a game of one half."""
    kinds: tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Advice:
    """One spot, judged on what the seat could see."""

    street: Street
    position: str
    equity: float
    """Against the ranges that the actions so far suggest."""
    price: float
    """The equity that a call needs; 0 where there is nothing to call."""
    stack_to_pot: float
    pot_bb: float
    options: tuple[GradedOption, ...]
    """The best first."""
    likely: tuple[LikelyKinds, ...]
    why: str
    source: Source = Source.SIMULATION
    is_first_in: bool = False
    """Before the flop with nobody in yet. `equity` is then against a caller, and `price` is 0."""
    decisions_seen: int = 0
    """How many decisions have been seen of the opponent who is known best."""
    left_out: tuple[str, ...] = ()
    """Sentences on what the values should count and cannot, such as a site's rake."""
    quartered: float = 0
    """How often the seat shares one half of the pot and loses the other."""
    counts_prizes: bool = False
    is_fixed_limit: bool = False
    reason: Reason = field(default_factory=Reason)
    """The parts of `why`, with a picture."""

    @property
    def best(self) -> GradedOption:
        return self.options[0]

    @property
    def best_against_them(self) -> GradedOption | None:
        known = [option for option in self.options if option.against_them_bb is not None]
        return max(known, key=lambda option: option.against_them_bb or 0, default=None)


@dataclass(frozen=True, slots=True)
class GradedDecision:
    place: int
    """The index of its event in the hand's log."""
    advice: Advice
    loss_bb: float
    grade: Grade
    fault: Fault | None

    @property
    def played(self) -> GradedOption:
        return next(option for option in self.advice.options if option.played)


@dataclass(frozen=True, slots=True)
class Review:
    seat: int
    decisions: tuple[GradedDecision, ...] = ()
    message: str = ""
    """Why there are no grades, where there are none."""
    is_final: bool = True
    """False for a first look that a solve will replace."""

    @property
    def loss_bb(self) -> float:
        """The sum over the faults alone. Other losses are within the estimates' error."""
        return sum(decision.loss_bb for decision in self.decisions if decision.grade.is_fault)

    @property
    def worst(self) -> Grade | None:
        return max((decision.grade for decision in self.decisions), key=lambda grade: grade.severity, default=None)
