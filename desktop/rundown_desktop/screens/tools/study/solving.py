"""Solves in the background, and the panel that shows one going on."""

from collections.abc import Callable
from functools import partial
from math import log10
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from rundown_bots.solver.rounds import SolveStatus
from rundown_bots.study.streets import SolveRequest
from rundown_desktop import theme
from rundown_desktop.screens.tools.study.words import REFUSED, memory_words
from rundown_desktop.services.jobs import drop_jobs, has_jobs, run_job, send_to_window
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.plot import Axis, Curve, Plot
from rundown_desktop.widgets.waiting import progress_bar
from rundown_engine.progress import Progress

T = TypeVar("T")
_DECADES = 3
"""The graph runs from the whole pot down to a thousandth of it."""


class _ExploitabilityPlot(Plot):
    """On a logarithmic scale."""

    def __init__(self) -> None:
        super().__init__("exploitability by round")
        self.points: list[SolveStatus] = []
        self.target = 0.01

    def redraw(self) -> None:
        rounds = [point.rounds for point in self.points]
        levels = [log10(max(point.exploitability, 1e-9)) for point in self.points]
        x = Axis(0, max([60, *(1.15 * each for each in rounds)]), {})
        y = Axis(-_DECADES, 0, {-power: f"{100 * 10**-power:g}%" for power in range(_DECADES + 1)})
        goal, name = log10(max(self.target, 1e-9)), f"Target {100 * self.target:g}%"
        target = Curve((x.low, x.high), (goal, goal), theme.GOOD, Qt.PenStyle.DashLine, name=name)
        self.show_curves([Curve(rounds, levels, theme.ACCENT, has_end_dot=True), target], x, y)


class SolvingPanel(QWidget):
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._progress = Progress()
        self.title, self.about = label(kind="heading"), label(kind="quiet", wrap=True)
        self.figure, self.bar, self.graph = label(), progress_bar("solving"), _ExploitabilityPlot()
        self.enough = KeyButton("Stop, and show it as it is", "S", lambda: self._progress.cancel())
        self.cancel = KeyButton("Cancel", "Esc", self._cancel)
        meaning = label("Exploitability: what a perfect opponent could still gain, as a share of the pot.", "note")
        layout = column(
            self.title,
            self.about,
            self.graph,
            self.bar,
            row(column(self.figure, meaning, spacing=2), STRETCH, self.enough, self.cancel),
            spacing=10,
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)

    @property
    def is_working(self) -> bool:
        return has_jobs(self)

    def run(
        self,
        title: str,
        about: str,
        until: float,
        job: Callable[[SolveRequest], T],
        then: Callable[[T], object],
        failed: Callable[[BaseException], object],
    ) -> None:
        self.title.setText(title)
        self._about = about
        self.about.setText(about)
        self.figure.setText("Dealing out the ranges…")
        self.graph.points, self.graph.target = [], until
        self.graph.redraw()
        self.bar.setValue(0)
        on_progress, on_start = partial(send_to_window, self._on_progress), partial(send_to_window, self._on_started)
        request = SolveRequest(until, on_progress, on_start)
        self._progress = run_job(self, partial(job, request), then, failed, key="solve", catch=REFUSED)

    def drop(self) -> None:
        drop_jobs(self)

    def _cancel(self) -> None:
        self.drop()
        self.cancelled.emit()

    def _on_started(self, size: int) -> None:
        """Opening a saved spot takes a solve for each street, and another for each street's locks."""
        self.graph.points = []
        self.about.setText(f"{self._about} It takes {memory_words(size)}.")

    def _on_progress(self, progress: SolveStatus) -> None:
        self.graph.points.append(progress)
        # The error falls about as the rounds to the power 1.7.
        done = min(1, self.graph.target / max(progress.exploitability, 1e-9)) ** (1 / 1.7)
        self.bar.setValue(round(done * self.bar.maximum()))
        self.figure.setText(f"Round {progress.rounds:,}: exploitable for {progress.exploitability:.2%} of the pot")
        self.graph.redraw()
