"""The list of lessons, and one lesson step by step."""

from functools import partial

from PySide6.QtCore import Signal

from rundown_bots.practice.drills.problem import Problem
from rundown_bots.practice.lessons.course import LESSONS, CourseProgress, Lesson
from rundown_desktop import theme
from rundown_desktop.screens.learn.problem_view import ProblemView
from rundown_desktop.screens.learn.tiles import Tile, TilePage, emblem
from rundown_desktop.services.documents import StoredDocument
from rundown_desktop.services.jobs import run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.table.question_panel import Answer
from rundown_desktop.widgets.basics import label, set_kind
from rundown_desktop.widgets.buttons import KeyButton

_NUMBERS = {key: number for number, key in enumerate(LESSONS, 1)}
_EMBLEMS = {
    "two-and-three": "AhKs",
    "pot-raise": "AsAd",
    "starting-hands": "QsJs",
    "position": "Kd9d",
    "facing-a-raise": "Ts8s",
    "nut-draws": "AhQh",
    "wraps": "JhTd",
    "blockers": "AsJd",
    "stack-to-pot": "AcAh",
    "multiway": "KsKc",
    "river": "QdJd",
    "hi-lo": "Ad2d",
    "sohe": "8c8d",
}


class CoursePage(TilePage):
    def __init__(self, progress: StoredDocument[CourseProgress], preferences: Preferences) -> None:
        tiles = {
            key: Tile(f"{_NUMBERS[key]}. {each.title}", each.summary, emblem=emblem(_EMBLEMS[key], preferences))
            for key, each in LESSONS.items()
        }
        go_on = KeyButton("", "Return", kind="primary", large=True)
        go_on.setFixedSize(200, 58)
        words = "A few minutes each, played at the table. All that you need to know is Hold’em."
        super().__init__("From Hold’em to Omaha", words, tiles, go_on)
        self._progress, self.go_on = progress, go_on
        go_on.clicked.connect(self._go_on)
        progress.changed.connect(self._show_progress)
        self._show_progress()

    def _go_on(self) -> None:
        """Enter belongs to a lesson that has the keyboard's focus, if one has."""
        focused = [key for key, tile in self.tiles.items() if tile.hasFocus() and not self.go_on.underMouse()]
        self.chosen.emit(focused[0] if focused else self._next.key)

    @property
    def _next(self) -> Lesson:
        return next(iter(self._progress.value.unfinished or LESSONS.values()))

    def _show_progress(self) -> None:
        for key, tile in self.tiles.items():
            progress = self._progress.value.of(key)
            if progress.answers:
                tile.show_status(f"At step {len(progress.answers) + 1}")
            else:
                tile.show_status(f"Done: {progress.best} of {progress.out_of} right" if progress.out_of else "")
        self.go_on.setText(f"Play lesson {_NUMBERS[self._next.key]}")


class LessonPage(ProblemView):
    practice_wanted = Signal(str, str)
    """With the key of what goes with the lesson, and its game."""

    def __init__(self, preferences: Preferences, progress: StoredDocument[CourseProgress]) -> None:
        super().__init__(preferences, "All lessons")
        self._progress = progress
        self.lesson = next(iter(LESSONS.values()))
        self.in_chips = True
        self.step = 0
        self._steps: list[Problem] = []
        self.title, self.count = label(kind="heading", wrap=True), label(kind="section")
        self.heading.addWidget(self.count)
        self.heading.addWidget(self.title)
        self.heading.setSpacing(2)
        set_kind(self.rule, "")
        for text in (self.rule, self.explanation):
            text.setFont(theme.font(15))
        self.answered.connect(self._on_answered)
        self.next_requested.connect(self._go_on)

    def start(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.title.setText(lesson.title)
        self.count.setText(f"LESSON {_NUMBERS[lesson.key]}")
        self.wait()
        run_job(self, lesson.steps, self._on_ready, key="steps")

    @property
    def _next_lesson(self) -> Lesson | None:
        return next(iter(list(LESSONS.values())[_NUMBERS[self.lesson.key] :]), None)

    def _on_ready(self, steps: list[Problem]) -> None:
        self._steps = steps
        self._show_step(min(len(self._progress.value.of(self.lesson.key).answers), len(steps) - 1))

    def _show_step(self, step: int) -> None:
        self.step, self.next_text, self.also_offered = step, "Next", []
        if step == len(self._steps) - 1:
            practise = partial(self.practice_wanted.emit, self.lesson.practice, self.lesson.game)
            self.next_text = "Next lesson" if self._next_lesson else "Finish"
            self.also_offered = [Answer("Practise this", "P", practise)]
        self.count.setText(f"LESSON {_NUMBERS[self.lesson.key]} · STEP {step + 1} OF {len(self._steps)}")
        self.pose(self._steps[step])

    def _on_answered(self, right: bool) -> None:
        course, key = self._progress.value, self.lesson.key
        self._progress.change(course.with_lesson(key, course.of(key).after(right, len(self._steps))))

    def _go_on(self) -> None:
        if self.step + 1 < len(self._steps):
            self._show_step(self.step + 1)
        elif lesson := self._next_lesson:
            self.start(lesson)
        else:
            self.closed.emit()
