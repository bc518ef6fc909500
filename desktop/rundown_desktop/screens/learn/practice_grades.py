"""The coach at the practice table: each decision gets its verdict as soon as it is made."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.moments import Moment, moments
from rundown_bots.coach.review import judge
from rundown_bots.coach.verdicts import GradedDecision
from rundown_bots.coach.wording import big_blinds
from rundown_bots.practice.drills.problem import counted
from rundown_desktop import theme
from rundown_desktop.coach.graded_log import GradedLog
from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.preferences import Preferences
from rundown_engine.hand import Hand


def _first_look(hand: Hand, seat: int, place: int, left_out: tuple[str, ...]) -> tuple[Moment, GradedDecision] | None:
    """None for a step that is no decision, such as showing a hand."""
    moment = next((moment for moment in moments(hand, seat) if moment.place >= place), None)
    return moment and (moment, judge(moment, depth=Depth.FIRST_LOOK, left_out=left_out))


class PracticeGrades(GradedLog):
    def __init__(self, log: QWidget, preferences: Preferences) -> None:
        super().__init__(log)
        self._preferences = preferences
        self._left_out: tuple[str, ...] = ()
        self._earlier: list[GradedDecision] = []
        """Of the hands before this one, in the same spot."""
        self._frame: Frame | None = None
        self._place = 0
        self.status.setFont(theme.font(12))
        self.chosen.connect(self._show)
        self.sharpened.connect(lambda: self._show(self._place))

    def start_spot(self, left_out: tuple[str, ...]) -> None:
        self.clear()
        self._earlier, self._left_out = [], left_out
        self._show_tally()

    def clear(self) -> None:
        self._earlier += self.decisions.values()
        super().clear()

    def grade(self, hand: Hand, seat: int, place: int, frame: Frame) -> None:
        """The seat's decision at this place in the log."""
        self._frame = frame
        self.jobs.first(partial(_first_look, hand, seat, place, self._left_out), self._take)

    def _take(self, found: tuple[Moment, GradedDecision] | None) -> None:
        if found:
            self.add(*found)
            self._show(found[1].place)

    def _show(self, place: int) -> None:
        self._place = place
        if self._frame:
            self.show_decision(place, self._frame, self._preferences.settings)
        self._show_tally()

    def _show_tally(self) -> None:
        graded = [*self._earlier, *self.decisions.values()]
        losses = [decision.loss_bb for decision in graded if decision.grade.is_fault]
        if not graded:
            self.status.setText("Each decision is graded as you make it.")
            return
        lost = f", −{big_blinds(sum(losses))}" if losses else ""
        self.status.setText(f"{len(graded) - len(losses):,} of {counted(len(graded), 'decision')} right{lost}")
