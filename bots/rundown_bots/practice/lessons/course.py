"""The lessons in order."""

from collections.abc import Callable
from typing import NamedTuple

from rundown_bots.practice.drills.problem import Problem
from rundown_bots.practice.lessons import (
    basics,
    before_the_flop,
    big_pots,
    draws,
    from_scratch,
    split_pots,
    three_boards,
)


class Lesson(NamedTuple):
    key: str
    """Progress is kept under it."""
    title: str
    summary: str
    steps: Callable[[], list[Problem]]
    """It works out the lesson's figures, which can take a second."""
    practice: str
    """The key of the drill, puzzle theme or ready-made spot to go on with. Empty for a game at a real table."""
    game: str = "omaha"


class Chapter(NamedTuple):
    title: str
    lessons: tuple[Lesson, ...]


CHAPTERS = (
    Chapter(
        "New to poker",
        (
            Lesson(
                "hand-ranks", "What beats what", "From a pair to a full house", from_scratch.what_beats_what, "showdown"
            ),
            Lesson("betting", "Bets and blinds", "Check, call, raise and fold", from_scratch.bets_and_blinds, ""),
        ),
    ),
    Chapter(
        "The rules of Omaha",
        (
            Lesson("two-and-three", "Two and three", "Why one heart is no flush", basics.two_and_three, "showdown"),
            Lesson("pot-raise", "The pot raise", "The largest raise, in your head", basics.the_pot_raise, "pot-raise"),
        ),
    ),
    Chapter(
        "Before the flop",
        (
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
        ),
    ),
    Chapter(
        "Draws",
        (
            Lesson("nut-draws", "The nuts and nut draws", "Why second best costs stacks", draws.nut_draws, "turn-bets"),
            Lesson("wraps", "Wraps", "Straight draws that beat made hands", draws.wraps, "outs"),
            Lesson("blockers", "Blockers", "Which hands to bluff with", draws.blockers, "flush-puzzles"),
        ),
    ),
    Chapter(
        "Big pots",
        (
            Lesson(
                "stack-to-pot",
                "Stack to pot",
                "When aces go all-in, and when not",
                big_pots.stack_to_pot,
                "short-stacks",
            ),
            Lesson("multiway", "Multiway pots", "Someone always has it", big_pots.multiway, "multiway-pots"),
            Lesson("river", "The river", "Thin value, and folding to a raise", big_pots.the_river, "river-value"),
        ),
    ),
    Chapter(
        "Other games",
        (
            Lesson(
                "hi-lo",
                "Hi/Lo: scoop and quarter",
                "Play for both halves",
                split_pots.scoop_and_quarter,
                "showdown",
                "omaha8",
            ),
            Lesson(
                "sohe",
                "Splitting in SOHE",
                "Two hands from six cards",
                split_pots.splitting_in_sohe,
                "splitting",
                "sohe",
            ),
            Lesson(
                "three-boards",
                "Three-Board Omaha",
                "Three hands from twelve cards",
                three_boards.three_boards,
                "arranging",
                "omaha3b",
            ),
        ),
    ),
)
LESSONS = {lesson.key: lesson for chapter in CHAPTERS for lesson in chapter.lessons}
ABOUT_THE_RULES = (*CHAPTERS[0].lessons, *CHAPTERS[1].lessons)
