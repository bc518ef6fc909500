"""One lesson, step by step. A wrong answer is explained and asked again, and the first answers decide the result."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rundown_bots.practice.drills.problem import Problem
from rundown_bots.practice.lessons.course import ABOUT_THE_RULES, LESSONS, Lesson
from rundown_bots.practice.lessons.progress import CourseProgress
from rundown_desktop import theme
from rundown_desktop.screens.learn.classroom import LARGE_TEXT, for_a_beginner
from rundown_desktop.screens.learn.problem_view import ProblemView
from rundown_desktop.screens.learn.rank_list import RankList
from rundown_desktop.screens.learn.step_marks import StepMarks
from rundown_desktop.services.documents import StoredDocument
from rundown_desktop.services.jobs import run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.basics import STRETCH, label, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton


class LessonPage(ProblemView):
    finished = Signal(object, object)
    """With the lesson, and whether each of its steps was right at the first try."""

    def __init__(self, preferences: Preferences, progress: StoredDocument[CourseProgress]) -> None:
        super().__init__(preferences)
        self._progress = progress
        self.lesson = next(iter(LESSONS.values()))
        self.in_chips = True
        self.step = 0
        self._steps: list[Problem] = []
        self._first_tries: list[bool] = []
        self._looked_up: QWidget | None = None
        self._has_chosen = self._has_room = False
        """Until the player chooses what to look up, it goes by the lesson and the room."""
        self.title, self.count, self.marks = label(), label(kind="section"), StepMarks()
        self.heading.addLayout(row(self.title, STRETCH, self.count))
        self.heading.addWidget(self.marks)
        set_kind(self.rule, "")
        self.ranks = RankList(preferences)
        self.teacher.insertWidget(2, self.ranks, 1000)
        self.look_ups = {
            page: KeyButton(text, key, partial(self._look_up, page), kind="small")
            for page, text, key in ((self.ranks, "Hand ranks", "K"), (self.log, "The hand so far", "L"))
        }
        self.teacher.addLayout(row(*self.look_ups.values()))
        for button in self.look_ups.values():
            button.setCheckable(True)
        self.felt.extras = lambda frame: for_a_beginner(frame, self._settings) if self.lesson in ABOUT_THE_RULES else ()
        self.answered.connect(self._on_answered)
        self.next_requested.connect(self._go_on)

    def fit_text(self, pixels: int) -> None:
        super().fit_text(pixels)
        self.rule.setFont(theme.font(pixels + 2))
        self.title.setFont(theme.font(pixels + 3, bold=True))
        self._has_room = pixels >= LARGE_TEXT
        self._refresh()

    def start(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._has_chosen = False
        self.setWindowTitle(lesson.title)
        self.title.setText(lesson.title)
        self.count.clear()
        self.marks.show_marks((), 0)
        self.wait()
        for widget in (self.ranks, *self.look_ups.values()):
            widget.hide()
        run_job(self, lesson.steps, self._on_ready, key="steps")

    @property
    def _settings(self) -> Settings:
        """Lit any sooner, the cards that play would give the answer away."""
        return replace(super()._settings, lights_playing_cards=bool(self.verdict) and self.lesson in ABOUT_THE_RULES)

    def _on_ready(self, steps: list[Problem]) -> None:
        self._steps = steps
        progress = self._progress.value.of(self.lesson.key)
        self._first_tries = list(progress.answers[: len(steps) - 1])
        self._show_step(min(progress.step, len(self._first_tries)))

    def _show_step(self, step: int) -> None:
        self.step = step
        self.count.setText(f"{step + 1} OF {len(self._steps)}")
        self.marks.show_marks(self._first_tries, len(self._steps), step)
        self.pose(self._steps[step])

    def _terms_on_the_felt(self) -> list[str]:
        return [] if self.lesson in ABOUT_THE_RULES else super()._terms_on_the_felt()

    def _on_answered(self) -> None:
        right = not (self.verdict and self.verdict.is_a_miss)
        self.next_text = "Try again" if not right else "Next" if self.step + 1 < len(self._steps) else "Finish"
        if len(self._first_tries) == self.step:
            self._first_tries.append(right)
            self.marks.show_marks(self._first_tries, len(self._steps))
            course, key = self._progress.value, self.lesson.key
            self._progress.change(course.with_lesson(key, course.of(key).after(right, len(self._steps))))

    def _go_on(self) -> None:
        if self.verdict is None or self.verdict.is_a_miss:
            self._show_step(self.step)
        elif self.step + 1 < len(self._steps):
            self._show_step(self.step + 1)
        else:
            self.finished.emit(self.lesson, self._first_tries)

    def _look_up(self, page: QWidget) -> None:
        self._looked_up = None if self._looked_up is page else page
        self._has_chosen = True
        self._refresh()

    def _beside_the_question(self, problem: Problem) -> QWidget | None:
        return self._looked_up or (self.close_up if problem.face_up else None)

    def _looked_up_unasked(self, problem: Problem) -> QWidget | None:
        if self.lesson.key == "hand-ranks" or (self._has_room and self.lesson.key == "two-and-three"):
            return self.ranks
        return self.log if self._has_room and not problem.face_up else None

    def _refresh(self) -> None:
        if self.problem and not self._has_chosen:
            self._looked_up = self._looked_up_unasked(self.problem)
        super()._refresh()
        may_look = self.is_unanswered and self.arrange.isHidden()
        self.ranks.setVisible(may_look and self._looked_up is self.ranks)
        for page, button in self.look_ups.items():
            button.setVisible(may_look)
            button.setChecked(self._looked_up is page)
