"""The Learn place: its front page, and the way from each of its pages to the next."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from rundown_bots.coach.leaks.catalogue import leak_named
from rundown_bots.coach.leaks.decisions import PlayKind
from rundown_bots.coach.leaks.leak import Leak
from rundown_bots.practice.drills.catalogue import DRILLS
from rundown_bots.practice.drills.rating import PUZZLE_RECORD
from rundown_bots.practice.drills.scores import SCORES
from rundown_bots.practice.drills.themes import THEMES
from rundown_bots.practice.lessons.course import ABOUT_THE_RULES, LESSONS, Lesson
from rundown_bots.practice.lessons.progress import COURSE_PROGRESS, FirstHand, pass_mark
from rundown_bots.practice.next_step import Activity
from rundown_bots.practice.trainer.attempt import Scenario
from rundown_bots.practice.trainer.leak_drill import MOST_EXAMPLES, leak_drill
from rundown_bots.practice.trainer.ready_spots import READY_SPOTS, scenario_of
from rundown_desktop.screens.learn.conclusion import Conclusion
from rundown_desktop.screens.learn.course_page import CoursePage
from rundown_desktop.screens.learn.drill_page import DrillPage
from rundown_desktop.screens.learn.first_hand_page import FirstHandPage
from rundown_desktop.screens.learn.fresh_page import FreshPuzzlePage
from rundown_desktop.screens.learn.home import LearnHome
from rundown_desktop.screens.learn.lesson_page import LessonPage
from rundown_desktop.screens.learn.line_page import LinePage
from rundown_desktop.screens.learn.own_mistakes import OwnMistakes
from rundown_desktop.screens.learn.practice_menu import PracticeMenu, SpotsPage
from rundown_desktop.screens.learn.puzzle_page import PuzzlePage
from rundown_desktop.screens.learn.spot_form import SpotForm
from rundown_desktop.screens.learn.trainer_page import TrainerPage
from rundown_desktop.screens.learn.trainer_record import TrainerRecord
from rundown_desktop.services.documents import Documents
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.table.question_panel import Answer
from rundown_desktop.widgets.destinations import ToGentleGame, ToPage
from rundown_desktop.widgets.navigation import Pages, go, go_back
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES
from rundown_engine.library.records import RecordError
from rundown_engine.library.reviews import Mistake
from rundown_engine.library.store import Store

_PAINT_AFTER_MS = 5


def _drill_of(leak: Leak, examples: Sequence[tuple[int, int]], store: Store) -> Scenario:
    readable = []
    for hand_id, place in examples:
        with suppress(RecordError):
            readable.append((store.hand(hand_id), place))
    return leak_drill(leak, readable)


class LearnScreen(Pages):
    def __init__(
        self, preferences: Preferences, hand_store: HandStore, documents: Documents, reviewer: Reviewer
    ) -> None:
        super().__init__()
        self._preferences, self._hand_store = preferences, hand_store
        self._documents, self._reviewer = documents, reviewer
        self.scores = documents.open(SCORES)
        self.progress, self.rating = documents.open(COURSE_PROGRESS), documents.open(PUZZLE_RECORD)
        self.mistakes = OwnMistakes(self, hand_store, reviewer)
        self.record = TrainerRecord(documents)
        self.home = LearnHome(preferences, self.progress, self.mistakes, self.record)
        self.addWidget(self.home)
        self.home.step_chosen.connect(self._take_step)
        self.home.course.clicked.connect(lambda: self.open_lesson())
        self.home.fresh.clicked.connect(lambda: self._start_puzzles())
        self.home.own_mistakes.clicked.connect(self._open_mistakes)
        self.home.practice.clicked.connect(lambda: self.open(self.practice))

    @cached_property
    def course(self) -> CoursePage:
        page = CoursePage(self.progress, self._preferences)
        page.chosen.connect(self.open_lesson)
        page.first_hand_chosen.connect(self._resume_first_hand)
        return page

    @cached_property
    def first_hand(self) -> FirstHandPage:
        page = FirstHandPage(self._preferences)
        page.played.connect(self._on_first_hand_played)
        page.skipped.connect(self._on_first_hand_skipped)
        return page

    @cached_property
    def lesson(self) -> LessonPage:
        page = LessonPage(self._preferences, self.progress)
        page.finished.connect(self._conclude_lesson)
        return page

    @cached_property
    def conclusion(self) -> Conclusion:
        return Conclusion()

    @cached_property
    def fresh(self) -> FreshPuzzlePage:
        return FreshPuzzlePage(self._preferences, self.rating, self.scores)

    @cached_property
    def puzzles(self) -> PuzzlePage:
        page = PuzzlePage(self._preferences, self._hand_store)
        page.finished.connect(self._conclude_puzzles)
        return page

    @cached_property
    def practice(self) -> PracticeMenu:
        page = PracticeMenu(self._preferences, self.scores, self.record)
        page.chosen.connect(self.open_drill)
        page.line.clicked.connect(lambda: self.open(self.line))
        page.missed.clicked.connect(self._train_missed_spots)
        page.ready_spots.clicked.connect(lambda: self.open(self.spots))
        page.own_spot.clicked.connect(lambda: self.open(self.spot_form))
        return page

    @cached_property
    def spots(self) -> SpotsPage:
        page = SpotsPage(self._preferences)
        page.chosen.connect(self.open_drill)
        return page

    @cached_property
    def drill(self) -> DrillPage:
        return DrillPage(self._preferences, self.scores)

    @cached_property
    def spot_form(self) -> SpotForm:
        form = SpotForm(self._preferences, self._documents)
        form.ready.connect(self.train)
        return form

    @cached_property
    def line(self) -> LinePage:
        page = LinePage(self._preferences, self._documents)
        page.ready.connect(self.train)
        return page

    @cached_property
    def trainer(self) -> TrainerPage:
        return TrainerPage(self._preferences, self.record)

    @property
    def is_practising(self) -> bool:
        return self.isVisible() and isinstance(self.currentWidget(), TrainerPage)

    def turn_to(self, page: QWidget) -> None:
        if isinstance(table := self.currentWidget(), TrainerPage | FirstHandPage) and page is not table:
            table.stop()
        if self.indexOf(page) < 0:  # Building a page and painting it each take long, so input gets a turn between.
            self.setUpdatesEnabled(False)
            QTimer.singleShot(_PAINT_AFTER_MS, self, partial(self.setUpdatesEnabled, True))
        super().turn_to(page)

    def _take_step(self, step: Lesson | Activity) -> None:
        match step:
            case Activity.FIRST_HAND:
                self._resume_first_hand()
            case Activity.OWN_MISTAKES:
                self._open_mistakes()
            case Activity.MISSED_SPOTS:
                self._train_missed_spots()
            case Activity.FRESH_PUZZLE:
                self._start_puzzles()
            case Lesson():
                self.open_lesson(step.key)

    # The course.

    def open_first_hand(self, knows_holdem: bool) -> None:
        self.open(self.first_hand)
        self.first_hand.start(knows_holdem)
        self._once_loaded(partial(self._note_first_hand, FirstHand.STARTED, is_new_to_poker=not knows_holdem))

    def _resume_first_hand(self) -> None:
        self.open(self.first_hand)
        self.first_hand.start(knows_holdem=not self.progress.value.is_new_to_poker)

    def _once_loaded(self, action: Callable[[], object]) -> None:
        if self.progress.is_loaded:
            action()
        else:
            self.progress.loaded.connect(action, Qt.ConnectionType.SingleShotConnection)

    def _note_first_hand(self, state: FirstHand, is_new_to_poker: bool | None = None) -> None:
        course = self.progress.value
        if is_new_to_poker is not None:
            course = replace(course, is_new_to_poker=is_new_to_poker)
        self.progress.change(course if course.first_hand is FirstHand.PLAYED else replace(course, first_hand=state))

    def _on_first_hand_played(self) -> None:
        self._note_first_hand(FirstHand.PLAYED)
        course = self.progress.value
        take_a_seat = [] if course.is_new_to_poker else [self._gentle_game]
        self.first_hand.ways_on = [*take_a_seat, self._way_on(next(iter(course.to_pass), None))]

    def _on_first_hand_skipped(self) -> None:
        self._note_first_hand(FirstHand.SKIPPED)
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

    def _go_on_with(self, lesson: Lesson) -> None:
        """In place of the page on show, so that Back leads to where the player began."""
        self.turn_to(self.lesson)
        self.lesson.start(lesson)

    def _way_on(self, lesson: Lesson | None) -> Answer:
        if lesson is None:
            return Answer("Solve a puzzle", "Return", self._start_puzzles, "primary")
        return Answer(f"Next: {lesson.title}", "Return", partial(self._go_on_with, lesson), "primary")

    @property
    def _gentle_game(self) -> Answer:
        return Answer("Take a seat", "T", partial(go, self, ToGentleGame()))

    def _conclude_lesson(self, lesson: Lesson, marks: Sequence[bool]) -> None:
        score, needed = f"{sum(marks)} of {len(marks)} steps without a miss.", pass_mark(len(marks))
        onward = self._way_on(self.progress.value.after_lesson(lesson.key))
        self.turn_to(self.conclusion)
        self.conclusion.setWindowTitle(lesson.title)
        if sum(marks) >= needed:
            practise = Answer("Practise this", "P", partial(self.open_drill, lesson.practice, lesson.game))
            beside = [practise] if lesson.practice else []
            if lesson in ABOUT_THE_RULES:
                beside.insert(0, self._gentle_game)
            self.conclusion.say(f"Passed: {lesson.title}", score, *beside, onward, marks=marks, success=True)
            return
        if self.progress.value.of(lesson.key).is_passed:
            title, words = "Worth another go", f"{score} Your earlier pass still counts."
        else:
            title, words = "Not passed yet", f"{score} A pass takes {needed}. The second time is easier."
        again = Answer("Take it again", "Return", partial(self._go_on_with, lesson), "primary")
        self.conclusion.say(title, words, onward._replace(key="N", kind=""), again, marks=marks)

    # Puzzles.

    def _open_mistakes(self) -> None:
        self.mistakes.next_round(self.solve)

    def solve(self, mistakes: Sequence[Mistake]) -> None:
        """A round of the player's own mistakes."""
        if mistakes:
            self.open(self.puzzles)
            self.puzzles.start(mistakes)
        else:
            self.open(self.conclusion)
            self.conclusion.setWindowTitle("Your mistakes")
            play = Answer("Go and play", "Return", partial(go, self, ToPage("play")), "primary")
            fresh = Answer("Solve a fresh puzzle", "F", self._start_puzzles)
            self.conclusion.say("No mistake to put right", self.mistakes.outlook, fresh, play)

    def _conclude_puzzles(self, marks: Sequence[bool]) -> None:
        if not marks:  # None of their hands could be read, and a notice has said so.
            go_back(self)
            return
        words = "Each comes back after a day or more, until you have learnt it."
        if not all(marks):
            words = "What you missed comes back in ten minutes."
        self.turn_to(self.conclusion)
        self.conclusion.setWindowTitle("Your mistakes")
        done = Answer("Done", "Return", partial(go_back, self), "primary")
        self.conclusion.say(f"{sum(marks):,} of {len(marks):,} put right", words, done, marks=marks, success=all(marks))

    def _start_puzzles(self, theme: str = "", game: str = "") -> None:
        self.open(self.fresh)
        self.fresh.start(theme, game)

    # Practice.

    def open_drill(self, key: str, game: str = "") -> None:
        """A key of `DRILLS`, `THEMES` or `READY_SPOTS`. Without a game, it is the one that was last chosen there."""
        if key in DRILLS:
            self.open(self.drill)
            self.drill.start(DRILLS[key], game)
        elif key in THEMES:
            self._start_puzzles(key, game)
        elif key in READY_SPOTS:
            spot, rules = READY_SPOTS[key], GAMES[game or self.spots.game.value]
            self.train(scenario_of(spot, rules, self._preferences.settings.level))
        else:
            raise InvalidInputError(
                f"{key!r} is not a drill; choose from {', '.join([*DRILLS, *THEMES, *READY_SPOTS])}"
            )

    def drill_leak(self, key: str, game: str, examples: Sequence[tuple[int, int]]) -> None:
        """`examples` are the ids of hands, each with a place in its log."""
        leak = leak_named(key)
        if leak.lean.play is PlayKind.POOR_SPLIT:
            self.open_drill("arranging" if GAMES[game].boards > 1 else "splitting", game)
            return
        self.open(self.trainer)
        self.trainer.expect(leak.title)
        read = partial(_drill_of, leak, examples[:MOST_EXAMPLES])
        self._hand_store.read(self.trainer, read, self.trainer.start, key="leak")

    def _train_missed_spots(self) -> None:
        self.train(Scenario("Missed spots", "", ()))

    def train(self, scenario: Scenario) -> None:
        self.open(self.trainer)
        self.trainer.start(scenario)
