"""How far the player has come in the course."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from rundown_bots.practice.lessons.course import CHAPTERS, LESSONS, Lesson
from rundown_engine.documents import DocumentKind


def pass_mark(steps: int) -> int:
    """How many steps must be right at the first try."""
    return max(1, steps - 1)


@dataclass(frozen=True, slots=True)
class LessonProgress:
    answers: tuple[bool, ...] = ()
    """The first answer to each step of the attempt under way, so that it goes on where it was left."""
    best: int = 0
    """The most right answers of a finished attempt."""
    out_of: int = 0
    """0 until it has been finished."""

    @property
    def is_passed(self) -> bool:
        return self.best >= pass_mark(self.out_of)

    @property
    def step(self) -> int:
        """Where to go on, from 0. A step that was last missed is asked again."""
        return len(self.answers) - (self.answers[-1:] == (False,))

    def after(self, right: bool, steps: int) -> "LessonProgress":
        answers = (*self.answers, right)
        if len(answers) < steps:
            return replace(self, answers=answers)
        return LessonProgress((), min(steps, max(self.best, sum(answers))), steps)


class FirstHand(StrEnum):
    NOT_STARTED = "not started"
    STARTED = "started"
    SKIPPED = "skipped"
    PLAYED = "played"


@dataclass(frozen=True, slots=True)
class CourseProgress:
    by_lesson: dict[str, LessonProgress] = field(default_factory=dict)
    first_hand: FirstHand = FirstHand.NOT_STARTED
    is_new_to_poker: bool = False

    def of(self, key: str) -> LessonProgress:
        return self.by_lesson.get(key, LessonProgress())

    def with_lesson(self, key: str, progress: LessonProgress) -> "CourseProgress":
        return replace(self, by_lesson=self.by_lesson | {key: progress})

    @property
    def lessons(self) -> list[Lesson]:
        """The player's own course. For those who know poker, a lesson of the first chapter counts once it is passed."""
        optional = () if self.is_new_to_poker else CHAPTERS[0].lessons
        return [lesson for lesson in LESSONS.values() if lesson not in optional or self.of(lesson.key).is_passed]

    @property
    def to_pass(self) -> list[Lesson]:
        return [lesson for lesson in self.lessons if not self.of(lesson.key).is_passed]

    @property
    def under_way(self) -> Lesson | None:
        return next((lesson for lesson in self.to_pass if self.of(lesson.key).answers), None)

    def after_lesson(self, key: str) -> Lesson | None:
        """The next one that is still to be passed, and after the last, any that was left behind."""
        keys = list(LESSONS)
        later = [LESSONS[each] for each in keys[keys.index(key) + 1 :] if not self.of(each).is_passed]
        return next((lesson for lesson in (*later, *self.to_pass) if lesson.key != key), None)


COURSE_PROGRESS = DocumentKind("course progress", 1, CourseProgress)
