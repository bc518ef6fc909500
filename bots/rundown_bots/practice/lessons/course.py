"""The lessons in order, and how far the player has come."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rundown_bots.practice.drills.problem import Problem
from rundown_bots.practice.lessons import basics, before_the_flop, big_pots, draws, split_pots
from rundown_engine.documents import DocumentKind


class Lesson(NamedTuple):
    key: str
    """Progress is kept under it."""
    title: str
    summary: str
    steps: Callable[[], list[Problem]]
    """It works out the lesson's figures, which can take a second."""
    practice: str
    """The key of the drill, puzzle theme or ready-made spot to go on with."""
    game: str = "omaha"


LESSONS = {
    lesson.key: lesson
    for lesson in (
        Lesson("two-and-three", "Two and three", "Why one heart is no flush", basics.two_and_three, "showdown"),
        Lesson("pot-raise", "The pot raise", "The largest raise, in your head", basics.the_pot_raise, "pot-raise"),
        Lesson(
            "starting-hands",
            "Starting hands",
            "Four cards that work together",
            before_the_flop.starting_hands,
            "opening",
        ),
        Lesson("position", "Position", "One hand from three seats", before_the_flop.position, "raiser-in-position"),
        Lesson(
            "facing-a-raise",
            "Facing a raise",
            "Defending the blind, and 3-bets",
            before_the_flop.facing_a_raise,
            "facing-open",
        ),
        Lesson("nut-draws", "The nuts and nut draws", "Why second best costs stacks", draws.nut_draws, "turn-bets"),
        Lesson("wraps", "Wraps", "Straight draws that beat made hands", draws.wraps, "outs"),
        Lesson("blockers", "Blockers", "Which hands to bluff with", draws.blockers, "flush-puzzles"),
        Lesson(
            "stack-to-pot", "Stack to pot", "When aces go all-in, and when not", big_pots.stack_to_pot, "short-stacks"
        ),
        Lesson("multiway", "Multiway pots", "Someone always has it", big_pots.multiway, "multiway-pots"),
        Lesson("river", "The river", "Thin value, and folding to a raise", big_pots.the_river, "river-value"),
        Lesson(
            "hi-lo",
            "Hi/Lo: scoop and quarter",
            "Play for both halves",
            split_pots.scoop_and_quarter,
            "showdown",
            "omaha8",
        ),
        Lesson(
            "sohe", "Splitting in SOHE", "Two hands from six cards", split_pots.splitting_in_sohe, "splitting", "sohe"
        ),
    )
}


@dataclass(frozen=True, slots=True)
class LessonProgress:
    answers: tuple[bool, ...] = ()
    """Of the attempt under way, so that it goes on where it was left."""
    best: int = 0
    """The most right answers of a finished attempt."""
    out_of: int = 0
    """0 until it has been finished."""

    def after(self, right: bool, steps: int) -> "LessonProgress":
        answers = (*self.answers, right)
        if len(answers) < steps:
            return replace(self, answers=answers)
        return LessonProgress((), min(steps, max(self.best, sum(answers))), steps)


@dataclass(frozen=True, slots=True)
class CourseProgress:
    by_lesson: dict[str, LessonProgress] = field(default_factory=dict)

    def of(self, key: str) -> LessonProgress:
        return self.by_lesson.get(key, LessonProgress())

    def with_lesson(self, key: str, progress: LessonProgress) -> "CourseProgress":
        return CourseProgress(self.by_lesson | {key: progress})

    @property
    def unfinished(self) -> list[Lesson]:
        return [lesson for lesson in LESSONS.values() if not self.of(lesson.key).out_of]


COURSE_PROGRESS = DocumentKind("course progress", 1, CourseProgress)
