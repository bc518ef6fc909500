"""The coach in the trainer: each decision gets its verdict as soon as it is made."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.explaining.reasons import as_if_played
from rundown_bots.coach.moments import Moment, moments
from rundown_bots.coach.review import graded, judge
from rundown_bots.coach.verdicts import Advice, GradedDecision, GradedOption
from rundown_desktop.coach.graded_log import GradedLog
from rundown_desktop.coach.words import amount_of
from rundown_desktop.felt.frame import Frame
from rundown_desktop.figures import counted
from rundown_desktop.services.settings import Settings
from rundown_engine.hand import Hand


class Played(NamedTuple):
    """A decision of the player's."""

    before: Hand
    after: Hand
    seat: int
    choice: tuple[Advice, GradedOption] | None
    """Where the choices were weighed beforehand."""


def _verdict(played: Played, left_out: tuple[str, ...]) -> tuple[Moment, GradedDecision] | None:
    """None for a step that is no decision, such as showing a hand."""
    place = len(played.before.log)
    moment = next((moment for moment in moments(played.after, played.seat) if moment.place >= place), None)
    if moment and played.choice:
        advice, option = played.choice
        return moment, graded(moment.place, as_if_played(advice, moment.view, option))
    return moment and (moment, judge(moment, depth=Depth.FIRST_LOOK, left_out=left_out))


class TrainerGrades(GradedLog):
    graded = Signal(Played, GradedDecision)
    """Again once a first look has been sharpened."""

    def __init__(self, log: QWidget) -> None:
        super().__init__(log)
        self._left_out: tuple[str, ...] = ()
        self._earlier: list[float] = []
        """The loss of each decision of the hands before this one, or 0 where it was no fault."""
        self._played: dict[int, Played] = {}
        self._told: dict[int, GradedDecision] = {}
        self._look: tuple[Frame, Settings] | None = None
        self._place = 0
        self.chosen.connect(self._show)
        self.sharpened.connect(lambda: self._show(self._place))

    def start_spot(self, left_out: tuple[str, ...]) -> None:
        self.clear()
        self._earlier, self._left_out = [], left_out
        self._show_tally()

    def clear(self) -> None:
        self._earlier, self._played, self._told = self._losses, {}, {}
        super().clear()

    def grade(self, played: Played, frame: Frame, settings: Settings) -> None:
        self._look = frame, settings
        self.jobs.first(partial(_verdict, played, self._left_out), partial(self._take, played))

    def _take(self, played: Played, found: tuple[Moment, GradedDecision] | None) -> None:
        if found:
            self._played[found[1].place] = played
            self.add(*found, is_final=played.choice is not None)
            self._show(found[1].place)

    def _show(self, place: int) -> None:
        self._place = place
        if self._look:
            self.show_decision(place, *self._look)
        self._show_tally()
        for each, decision in self.decisions.items():
            if self._told.get(each) is not decision:
                self._told[each] = decision
                self.graded.emit(self._played[each], decision)

    @property
    def _losses(self) -> list[float]:
        return [*self._earlier, *(each.loss_bb * each.grade.is_fault for each in self.decisions.values())]

    def _show_tally(self) -> None:
        if not (losses := self._losses):
            self.status.setText("Each decision is graded as you make it.")
            return
        lost = ""
        if any(losses) and self._look:
            frame, settings = self._look
            lost = f", {amount_of(-sum(losses), frame.amounts(settings.in_big_blinds))}"
        self.status.setText(f"{losses.count(0):,} of {counted(len(losses), 'decision')} right{lost}")
