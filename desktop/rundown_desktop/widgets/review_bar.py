"""How many of some hands still wait for the coach, with a way to start or stop."""

from PySide6.QtWidgets import QWidget

from rundown_desktop.figures import counted
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.widgets.basics import label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.waiting import progress_bar
from rundown_engine.library.reviews import ReviewTotals
from rundown_engine.library.search import Filter


class ReviewBar(QWidget):
    def __init__(self, reviewer: Reviewer) -> None:
        super().__init__()
        self._reviewer, self._wanted, self._stops = reviewer, Filter(), False
        self.words, self._bar = label(kind="quiet"), progress_bar("hands reviewed")
        self._bar.setFixedWidth(90)
        self.button = KeyButton("Review them", action=self._toggle)
        self.setLayout(row(self.words, self._bar, self.button))
        self.hide()

    def show_totals(self, wanted: Filter, totals: ReviewTotals) -> None:
        self._wanted = wanted
        self.setVisible(totals.waiting + totals.unsolved > 0)
        self.words.setText(
            f"{counted(totals.waiting)} to review" if totals.waiting else f"{counted(totals.unsolved)} to solve"
        )
        self._bar.setRange(0, max(1, totals.graded + totals.waiting))
        self._bar.setValue(totals.graded - (0 if totals.waiting else totals.unsolved))
        self._show_work()

    def _show_work(self) -> None:
        self._stops = self._reviewer.is_working
        self._bar.setVisible(self._stops)
        self.button.setText("Stop" if self._stops else "Review them")

    def _toggle(self) -> None:
        if self._stops:
            self._reviewer.stop()
        else:
            self._reviewer.ask_for(self._wanted)
        self._show_work()
