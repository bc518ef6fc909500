"""The Study screen: charts before the flop, and the solver after it."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from rundown_bots.study.leads import ChartMoment
from rundown_bots.study.plan import StudyPlan
from rundown_bots.study.solution_files import SolutionFiles
from rundown_desktop.screens.tools.study.charts_page import ChartsPage
from rundown_desktop.screens.tools.study.painting import paint_in_a_moment
from rundown_desktop.screens.tools.study.solver_page import SolverPage
from rundown_desktop.services.documents import Documents
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, row, show_page
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_desktop.widgets.choices import ChoiceButtons

_BUILD_EVERY_MS = 60


class StudyScreen(QWidget):
    def __init__(self, preferences: Preferences, documents: Documents, hand_store: HandStore, solutions: Path) -> None:
        """`solutions` is the folder for those of saved spots."""
        super().__init__()
        self._hand_store, self._files = hand_store, SolutionFiles(solutions)
        self._preferences, self._documents = preferences, documents
        self.parts = ChoiceButtons("part", {"charts": "Before the flop", "solver": "After the flop"})
        self.parts.setToolTip("B and A")
        self.charts, self._pages, self._toolbars = (
            ChartsPage(preferences, documents),
            QStackedWidget(),
            QStackedWidget(),
        )
        self._toolbars.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._toolbars.setFixedHeight(44)
        top = row(self.parts, 4, self._toolbars, spacing=6)
        top.setStretch(2, 1)
        content = QWidget()
        content.setLayout(column(top, self._pages))
        self.setLayout(row(content, margin=10))
        self.parts.chosen.connect(lambda: self.show_part(self.parts.value))
        self.charts.flop_wanted.connect(self._carry)
        add_shortcut(self, "B", lambda: self.show_part("charts"))
        add_shortcut(self, "A", lambda: self.show_part("solver"))
        preferences.changed.connect(self.update)
        self.show_part("charts")
        self._steps, self._builder = self._building_steps(), QTimer(self, interval=_BUILD_EVERY_MS)
        self._builder.timeout.connect(self._build_one)

    def _building_steps(self) -> Iterator[None]:
        """The solver's pages, each in a moment of its own, so that no click has to wait for several."""
        for make in (lambda: self.solver, lambda: self.solver.form, lambda: self.solver.solution):
            page = make()
            yield
            stack = self._pages if isinstance(page, SolverPage) else self.solver
            if stack.indexOf(page) < 0:
                stack.addWidget(page)
            page.ensurePolished()
            yield

    def _build_one(self) -> None:
        if not self.charts.is_working and next(self._steps, False) is False:
            self._builder.stop()

    @cached_property
    def solver(self) -> SolverPage:
        return SolverPage(self._preferences, self._documents, self._hand_store, self._files)

    @property
    def is_working(self) -> bool:
        return self.charts.is_working or ("solver" in vars(self) and self.solver.is_working)

    def show_part(self, part: str) -> None:
        page: ChartsPage | SolverPage = getattr(self, part)
        if isinstance(page, SolverPage) and not page.is_in_use:
            flop = self.charts.chart.flop if self.charts.chart else None
            page.show_form(flop if isinstance(flop, StudyPlan) else None)
        self.parts.choose(part)
        self.setFocus()
        show_page(self._toolbars, page.toolbar)
        show_page(self._pages, page)

    def open_moment(self, moment: StudyPlan | ChartMoment) -> None:
        """Open a moment of a replay. A spot after the flop is solved at once."""
        if isinstance(moment, ChartMoment):
            self.charts.show_moment(moment)
            self.show_part("charts")
        else:
            self.solver.solve(moment)
            self.show_part("solver")

    def showEvent(self, event: QShowEvent) -> None:
        paint_in_a_moment(self)
        self._builder.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._builder.stop()

    def _carry(self, plan: StudyPlan) -> None:
        self.solver.carry(plan)
        self.show_part("solver")
        self.solver.form.board.setFocus()
        self.solver.form.board.selectAll()
