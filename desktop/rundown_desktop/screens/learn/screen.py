"""The Train screen: its first page, the course, a drill, puzzles, a sitting's mistakes, or the practice table."""

from functools import cached_property

from PySide6.QtWidgets import QWidget

from rundown_bots.practice.drills.attempt import Scenario
from rundown_bots.practice.drills.catalogue import DRILLS, Drill
from rundown_bots.practice.drills.rating import PUZZLE_RECORD
from rundown_bots.practice.drills.ready_spots import READY_SPOTS, scenario_of
from rundown_bots.practice.drills.scores import SCORES
from rundown_bots.practice.drills.themes import THEMES
from rundown_bots.practice.lessons.course import COURSE_PROGRESS, LESSONS
from rundown_desktop.screens.learn.course_page import CoursePage, LessonPage
from rundown_desktop.screens.learn.drill_page import DrillPage
from rundown_desktop.screens.learn.fresh_page import FreshPuzzlePage
from rundown_desktop.screens.learn.home import LearnHome
from rundown_desktop.screens.learn.practice_page import SpotPractice
from rundown_desktop.screens.learn.puzzle_page import PuzzlePage
from rundown_desktop.screens.learn.sitting_page import SittingPage
from rundown_desktop.screens.learn.spot_form import SpotForm
from rundown_desktop.screens.learn.spots_page import SpotsPage
from rundown_desktop.services.documents import Documents
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.widgets.destinations import ToReplay
from rundown_desktop.widgets.navigation import Pages, go, go_back
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES
from rundown_engine.library.reviews import Mistake


class LearnScreen(Pages):
    def __init__(
        self, preferences: Preferences, hand_store: HandStore, documents: Documents, reviewer: Reviewer
    ) -> None:
        super().__init__()
        self._preferences, self._hand_store, self._documents, self._reviewer = (
            preferences,
            hand_store,
            documents,
            reviewer,
        )
        self.scores = documents.open(SCORES)
        self.progress, self.rating = documents.open(COURSE_PROGRESS), documents.open(PUZZLE_RECORD)
        self.home = LearnHome(preferences, hand_store, self.scores, reviewer)
        self.addWidget(self.home)
        self.home.mistakes.sittings_requested.connect(self.review_sitting)
        self.home.mistakes.puzzles_requested.connect(self._solve)
        self.home.drill_requested.connect(self.start_drill)
        self.home.spot_requested.connect(lambda: self.open(self.spot_form))
        self.home.course.clicked.connect(lambda: self.open_lesson())
        self.home.fresh.clicked.connect(lambda: self._start_puzzles())
        self.home.ready_spots.clicked.connect(lambda: self.open(self.spots))
        for document in (self.progress, self.rating):
            document.changed.connect(lambda: self.home.show_progress(self.progress.value, self.rating.value.rating))

    @cached_property
    def course(self) -> CoursePage:
        page = CoursePage(self.progress, self._preferences)
        page.closed.connect(self._close_page)
        page.chosen.connect(self.open_lesson)
        return page

    @cached_property
    def lesson(self) -> LessonPage:
        page = LessonPage(self._preferences, self.progress)
        page.closed.connect(self._close_page)
        page.practice_wanted.connect(self.open_drill)
        return page

    @cached_property
    def fresh(self) -> FreshPuzzlePage:
        page = FreshPuzzlePage(self._preferences, self.rating, self.scores)
        page.closed.connect(self._close_page)
        return page

    @cached_property
    def spots(self) -> SpotsPage:
        page = SpotsPage(self._preferences)
        page.closed.connect(self._close_page)
        page.chosen.connect(self.open_drill)
        return page

    @cached_property
    def drill(self) -> DrillPage:
        page = DrillPage(self._preferences, self.scores)
        page.closed.connect(self._close_page)
        return page

    @cached_property
    def spot_form(self) -> SpotForm:
        form = SpotForm(self._preferences, self._documents)
        form.closed.connect(self._close_page)
        form.ready.connect(lambda scenario: self.practise(scenario, "Your spot"))
        return form

    @cached_property
    def table(self) -> SpotPractice:
        table = SpotPractice(self._preferences)
        table.closed.connect(self._close_page)
        return table

    @cached_property
    def sitting(self) -> SittingPage:
        page = SittingPage(self._preferences, self._hand_store, self._reviewer)
        page.closed.connect(self._close_page)
        page.replay_requested.connect(lambda hand_id, each: go(self, ToReplay(hand_id, list(dict(each)), dict(each))))
        page.puzzles_requested.connect(self._solve)
        return page

    @cached_property
    def puzzles(self) -> PuzzlePage:
        page = PuzzlePage(self._preferences, self._hand_store)
        page.closed.connect(self._close_page)
        page.replay_wanted.connect(lambda hand_id, place: go(self, ToReplay(hand_id, [hand_id], {hand_id: place})))
        return page

    @property
    def is_practising(self) -> bool:
        return self.isVisible() and isinstance(self.currentWidget(), SpotPractice)

    def show_sitting(self) -> None:
        self.open(self.sitting)

    def review_sitting(self, sitting: str = "") -> None:
        self.show_sitting()
        self.sitting.open(sitting)

    def _solve(self, mistakes: list[Mistake]) -> None:
        self.open(self.puzzles)
        self.puzzles.start(mistakes)

    def show_home(self) -> None:
        self.turn_to(self.home)

    def open_lesson(self, key: str = "") -> None:
        """A key of `LESSONS`. An empty one opens the course."""
        if not key:
            self.open(self.course)
        elif key in LESSONS:
            self.open(self.lesson)
            self.lesson.start(LESSONS[key])
        else:
            raise InvalidInputError(f"{key!r} is not a lesson; choose from {', '.join(LESSONS)}")

    def open_drill(self, key: str, game: str = "") -> None:
        """A key of `DRILLS`, `THEMES` or `READY_SPOTS`. Without a game, it is the one that was last chosen there."""
        if key in DRILLS:
            self.start_drill(DRILLS[key], game)
        elif key in THEMES:
            self._start_puzzles(key, game)
        elif key in READY_SPOTS:
            spot, rules = READY_SPOTS[key], GAMES[game or self.spots.game.value]
            scenario = scenario_of(spot, rules, self._preferences.settings.level)
            self.practise(scenario, spot.title)
        else:
            raise InvalidInputError(
                f"{key!r} is not a drill; choose from {', '.join([*DRILLS, *THEMES, *READY_SPOTS])}"
            )

    def start_drill(self, drill: Drill, game: str = "") -> None:
        self.open(self.drill)
        self.drill.start(drill, game)

    def _start_puzzles(self, theme: str = "", game: str = "") -> None:
        self.open(self.fresh)
        self.fresh.start(theme, game)

    def practise(self, scenario: Scenario, title: str) -> None:
        self.open(self.table)
        self.table.start(scenario, title, "Back")

    def turn_to(self, page: QWidget) -> None:
        if isinstance(practice := self.currentWidget(), SpotPractice) and page is not practice:
            practice.stop()
        super().turn_to(page)

    def _close_page(self) -> None:
        is_practice = isinstance(self.currentWidget(), SpotPractice)
        go_back(self)
        if is_practice and not self.isVisible():
            self.show_home()
