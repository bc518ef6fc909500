"""The Train screen: its first page, a drill, a sitting's mistakes, or the practice table."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from rundown_bots.coach.drills.attempt import Scenario
from rundown_bots.coach.drills.catalogue import DRILLS, Drill
from rundown_bots.coach.drills.scores import SCORES
from rundown_desktop.screens.train.drill_page import DrillPage
from rundown_desktop.screens.train.home import TrainHome
from rundown_desktop.screens.train.practice_table import PracticeTable
from rundown_desktop.screens.train.puzzle_page import PuzzlePage
from rundown_desktop.screens.train.sitting_page import SittingPage
from rundown_desktop.screens.train.spot_form import SpotForm
from rundown_desktop.services.library import Library
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.services.stored_document import Kept
from rundown_desktop.services.worker import Worker
from rundown_desktop.widgets.basics import show_page
from rundown_engine.library.reviews import Mistake


class TrainScreen(QStackedWidget):
    replay_requested = Signal(int, object)
    replay_wanted = Signal(int, int)
    """With a puzzle's hand, and the place of its decision in the log. The puzzle stays on this screen meanwhile."""

    def __init__(self, library: Library, reviewer: Reviewer) -> None:
        super().__init__()
        self._library, self._reviewer = library, reviewer
        self._worker = Worker("training", self)
        self._after_practice: Callable[[], object] = self.show_home
        self.scores = Kept(library, SCORES, self)
        self.home = TrainHome(library, self.scores, reviewer)
        self._after_puzzles: QWidget = self.home
        self.addWidget(self.home)
        self.home.mistakes.sittings_requested.connect(self.review_sitting)
        self.home.mistakes.puzzles_requested.connect(self._solve)
        self.home.drill_requested.connect(self.start_drill)
        self.home.spot_requested.connect(lambda: self._show(self.spot_form))

    @cached_property
    def drill(self) -> DrillPage:
        page = DrillPage(self._library, self.scores, self._worker)
        page.closed.connect(self.show_home)
        return page

    @cached_property
    def spot_form(self) -> SpotForm:
        form = SpotForm(self._library, self._worker)
        form.closed.connect(self.show_home)
        back = partial(self._show, form)
        form.ready.connect(lambda scenario: self.practise(scenario, "Your spot", "Change the spot", back))
        return form

    @cached_property
    def table(self) -> PracticeTable:
        table = PracticeTable(self._library, self._worker)
        table.closed.connect(self._leave_table)
        return table

    @cached_property
    def sitting(self) -> SittingPage:
        page = SittingPage(self._library, self._reviewer)
        page.closed.connect(self.show_home)
        page.replay_requested.connect(self.replay_requested)
        page.puzzles_requested.connect(self._solve)
        return page

    @cached_property
    def puzzles(self) -> PuzzlePage:
        page = PuzzlePage(self._library)
        page.closed.connect(lambda: self._show(self._after_puzzles))
        page.replay_wanted.connect(self.replay_wanted)
        return page

    @property
    def is_practising(self) -> bool:
        return self.isVisible() and isinstance(self.currentWidget(), PracticeTable)

    def show_sitting(self) -> None:
        self._show(self.sitting)

    def review_sitting(self, sitting: str = "") -> None:
        self.show_sitting()
        self.sitting.open(sitting)

    def _solve(self, mistakes: list[Mistake]) -> None:
        self._after_puzzles = self.sitting if isinstance(self.currentWidget(), SittingPage) else self.home
        self._show(self.puzzles)
        self.puzzles.start(mistakes)

    def show_home(self) -> None:
        self._show(self.home)

    def open_lesson(self, key: str = "") -> None:
        """An empty key opens the course."""
        self.show_home()

    def open_drill(self, key: str) -> None:
        self.start_drill(DRILLS[key])

    def start_drill(self, drill: Drill) -> None:
        self._show(self.drill)
        self.drill.start(drill)

    def practise(self, scenario: Scenario, title: str, back: str, go_back: Callable[[], object]) -> None:
        self._after_practice = go_back
        self._show(self.table)
        self.table.start(scenario, title, back)

    def shut_down(self) -> None:
        if "table" in vars(self):
            self.table.stop()
            self.table.grades.looks.close()
        self._worker.close(cancel=True)

    def _leave_table(self) -> None:
        self.table.stop()
        self.show_home()
        self._after_practice()

    def _show(self, page: QWidget) -> None:
        self.setFocus()
        show_page(self, page)
