"""Where a screen can send the player, with `widgets.navigation.go`. Only the window knows which screen shows each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rundown_bots.practice.trainer.attempt import Scenario
    from rundown_desktop.felt.frame import Frame
    from rundown_desktop.widgets.hand_filters import Selection
    from rundown_engine.history.record import HandRecord
    from rundown_engine.library.reviews import Mistake


class Destination:
    """To add one, give it a case in `Window._open`.

    The first window loads them all, and each method that a dataclass generates would delay it.
    """


@dataclass(eq=False, repr=False)
class ToPage(Destination):
    name: str
    """A key of `shell.window.PAGES`."""


@dataclass(eq=False, repr=False)
class ToReplay(Destination):
    hand_id: int
    walk: Sequence[int] | None = None
    """The hands that Previous and Next go through. By default, those of the hand's sitting."""
    places: Mapping[int, int] | None = None
    """By hand, the place in its log at which it opens. By default, at the deal."""
    asks_first: bool = False
    """Whether the player tries each mistake again before its answer is shown."""


@dataclass(eq=False, repr=False)
class ToGameReview(Destination):
    sitting: str


@dataclass(eq=False, repr=False)
class ToPuzzles(Destination):
    mistakes: Sequence["Mistake"]


@dataclass(eq=False, repr=False)
class ToHands(Destination):
    selection: "Selection"


@dataclass(eq=False, repr=False)
class ToOpponent(Destination):
    source: str
    name: str


class ToImport(Destination):
    """This and the next four open over the screen, which stays."""


class ToExport(Destination):
    """Of the whole library."""


class ToBackup(Destination):
    """Write one."""


class ToRestore(Destination):
    """Put a backup in the library's place."""


class ToAbout(Destination):
    """The version and the licences."""


class ToHandRankings(Destination):
    """The page of Help."""


@dataclass(eq=False, repr=False)
class ToLesson(Destination):
    key: str = ""
    """An empty one opens the course."""


@dataclass(eq=False, repr=False)
class ToDrill(Destination):
    key: str
    game: str = ""


@dataclass(eq=False, repr=False)
class ToTrainer(Destination):
    scenario: "Scenario"


@dataclass(eq=False, repr=False)
class ToLeakDrill(Destination):
    key: str
    """For `coach.leaks.catalogue.leak_named`."""
    game: str
    examples: Sequence[tuple[int, int]]
    """The player's decisions in that game that showed it, the costliest first: a hand's id, and a place in its log."""


@dataclass(eq=False, repr=False)
class ToGuidedHand(Destination):
    """A beginner's first hand."""

    knows_holdem: bool = False


class ToGentleGame(Destination):
    """The game in progress or, without one, Omaha against gentle bots with no clock."""


@dataclass(eq=False, repr=False)
class ToPlayAgain(Destination):
    """Take over a seat against the bots. For a moment of a replay, `events_seen` is `len(frame.story)`."""

    record: "HandRecord"
    seat: int
    events_seen: int


@dataclass(eq=False, repr=False)
class ToStudy(Destination):
    """A moment of a replay, in the charts or the solver, with the ranges that its actions suggest."""

    record: "HandRecord"
    seat: int
    events_seen: int


@dataclass(eq=False, repr=False)
class ToOdds(Destination):
    frame: "Frame"
