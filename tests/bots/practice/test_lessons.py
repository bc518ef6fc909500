import re
from functools import cache
from pathlib import Path

import pytest

from rundown_bots.coach.advice import advise
from rundown_bots.coach.captioned_cards import CaptionedCards
from rundown_bots.coach.explanation import Tone
from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import Grade
from rundown_bots.practice import lessons
from rundown_bots.practice.drills.catalogue import DRILLS
from rundown_bots.practice.drills.problem import Act, Number, Pick
from rundown_bots.practice.drills.themes import THEMES
from rundown_bots.practice.glossary.finding import pieces, search
from rundown_bots.practice.glossary.terms import TERMS
from rundown_bots.practice.lessons.course import CHAPTERS, LESSONS
from rundown_bots.practice.lessons.from_scratch import HAND_RANKS
from rundown_bots.practice.lessons.progress import COURSE_PROGRESS, CourseProgress, FirstHand, LessonProgress
from rundown_bots.practice.lessons.steps import BUTTON_AGAINST_BLIND, scene
from rundown_bots.practice.next_step import Activity, next_step
from rundown_bots.practice.trainer.ready_spots import READY_SPOTS
from rundown_engine.documents import Document
from rundown_engine.draws import describe
from rundown_engine.games import HIGH
from rundown_engine.ranking import Category
from rundown_engine.view import action_for, view_of
from tests.bots.practice.test_drills import arrangements_to_try


@cache
def steps_of(key):
    return LESSONS[key].steps()


def answers_to(step):
    hand, answers = step.record.hand, [()]
    for ask in step.asks:
        if isinstance(ask, Pick):
            options = range(len(ask.options))
        elif isinstance(ask, Number):
            options = range((ask.most or 600) + 1)
        elif isinstance(ask, Act):
            options = [action_for(hand.turn.seat, each) for each in ("fold", "call", hand.turn.max_to) if each]
        else:
            options = arrangements_to_try(step.record)
        answers = [(*given, option) for option in options for given in answers]
    return answers


@pytest.mark.parametrize("key", LESSONS)
def test_every_step_has_a_right_and_a_wrong_answer(key):
    for step in steps_of(key):
        assert {step.judge(*answer).right for answer in answers_to(step)} == {True, False}, step.rule


@pytest.mark.parametrize("key", [key for key in LESSONS if key != "sohe"])
def test_the_coach_agrees_with_the_plays_that_are_taught(key):
    for step in (step for step in steps_of(key) if isinstance(step.asks[0], Act)):
        seat = step.record.hero
        advice = advise(view_of(step.record.hand, seat))
        taught = [
            option
            for option in advice.options
            if step.judge(action_for(seat, option.to or option.action.replace("check", "call"))).right
        ]
        assert {grade_of(advice, option) for option in taught} & {Grade.BEST, Grade.FINE}, step.rule


def test_a_small_bet_does_not_pass_where_the_size_is_the_lesson():
    step = steps_of("blockers")[1]
    turn = step.record.hand.turn
    assert [step.judge(action_for(turn.seat, to)).right for to in (turn.min_to, turn.max_to)] == [False, True]


def test_no_percentage_is_written_by_hand():
    for path in Path(lessons.__file__).parent.glob("*.py"):
        assert re.findall(r"(?<![.\d])\d+%", path.read_text(encoding="utf-8")) == [], path.name


@pytest.mark.parametrize(
    ("key", "number", "words"),
    [
        ("two-and-three", 1, "Ace high"),
        ("two-and-three", 2, "pair of kings"),
        ("two-and-three", 4, "King high"),
        ("two-and-three", 5, "Nut flush"),
        ("nut-draws", 1, "third best"),
        ("nut-draws", 5, "nut flush draw"),
        ("wraps", 1, "straight draw, 8 outs"),
        ("wraps", 2, "wrap, 13 outs (all to the nuts)"),
        ("wraps", 3, "wrap, 13 outs (3 to the nuts)"),
        ("wraps", 4, "wrap, 20 outs (14 to the nuts)"),
        ("blockers", 1, "nut flush blocker"),
        ("blockers", 2, "Ace high · nut flush blocker"),
        ("blockers", 4, "Middle pair"),
        ("multiway", 2, "Bottom two"),
        ("multiway", 3, "Top set"),
        ("river", 2, "second best"),
        ("river", 3, "third best"),
    ],
)
def test_a_hand_is_what_its_lesson_calls_it(key, number, words):
    record = steps_of(key)[number - 1].record
    assert words in describe(record.hand.setup.game, record.hand.holes[record.hero], record.hand.board)


def test_three_pot_sized_bets_take_the_stack_of_a_raised_pot():
    two_bets = scene("BTN", "AsAh7d3c", f"{BUTTON_AGAINST_BLIND} QdTd5s pot call 2c pot call 9h")
    assert (two_bets.hand.round.pot, two_bets.after("pot").hand.stacks[1]) == (9 * 75, 0)


def test_every_lesson_leads_on_to_something_to_practise():
    keys = [*DRILLS, *THEMES, *READY_SPOTS]
    assert len(set(keys)) == len(keys)
    assert {lesson.practice for lesson in LESSONS.values()} <= {*keys, ""}


def test_a_lesson_keeps_its_best_attempt():
    progress = LessonProgress()
    for right in (True, True, False, True, False):
        progress = progress.after(right, steps=2)
    assert progress == LessonProgress(answers=(False,), best=2, out_of=2)
    assert (progress.step, progress.after(True, steps=3).step) == (0, 2)


def pictures(step):
    right = next(answer for answer in answers_to(step) if step.judge(*answer).right)
    return [each for each in step.judge(*right).paragraphs if isinstance(each, CaptionedCards)]


@pytest.mark.parametrize("key", LESSONS)
def test_a_picture_shows_only_what_the_table_allows(key):
    for step in steps_of(key):
        hand = step.record.hand
        own, board = hand.holes[step.record.hero], hand.board
        for picture in pictures(step):
            assert picture.cards or picture.from_board
            assert any(set(picture.from_board) <= set(each) for each in hand.boards)
            assert not set(picture.cards) & set(sum(hand.boards, ()))
            assert set(picture.cards) <= set(own) or not set(picture.cards) & set(own), picture
            if picture.from_board and picture.tone in (Tone.BAD, Tone.FAINT):
                is_better = HIGH.best(picture.cards, board).strength > HIGH.best(own, board).strength
                assert is_better == (picture.tone is Tone.BAD), picture


@pytest.mark.parametrize(("step", "counts"), [(0, [8]), (1, [13]), (2, [3, 10]), (3, [14, 6])])
def test_the_outs_of_a_wrap_are_shown_card_by_card(step, counts):
    assert [len(picture.cards) for picture in pictures(steps_of("wraps")[step])] == counts


def test_the_first_lesson_climbs_the_ranks_of_hands():
    shown = [[each.caption for each in pictures(step)] for step in steps_of("hand-ranks")]
    assert shown == [
        ["You: pair of kings", "Tess: pair of queens"],
        ["Tess: three nines", "You: two pair, kings and jacks"],
        ["You: king-high straight", "Tess: three nines"],
        ["Tess: king-high flush", "You: king-high straight"],
        ["You: full house, nines full of fours", "Tess: ace-high flush"],
    ]


def test_the_list_of_ranks_has_every_kind_in_order():
    assert [rank.caption.upper().replace(" ", "_") for rank in HAND_RANKS] == [kind.name for kind in Category][::-1]


def test_the_first_two_chapters_do_not_lean_on_holdem():
    for step in (step for chapter in CHAPTERS[:2] for lesson in chapter.lessons for step in steps_of(lesson.key)):
        verdict = step.judge(*answers_to(step)[0])
        assert "Hold’em" not in " ".join([step.rule, verdict.headline, *map(str, verdict.paragraphs)])


@pytest.mark.parametrize(
    ("best", "out_of", "is_passed"),
    [(0, 0, False), (0, 5, False), (3, 5, False), (4, 5, True), (2, 4, False), (3, 4, True)],
)
def test_a_score_that_was_stored_as_done_is_passed_only_with_at_most_one_miss(best, out_of, is_passed):
    body = f'{{"by_lesson":{{"wraps":{{"answers":[],"best":{best},"out_of":{out_of}}}}}}}'
    course = COURSE_PROGRESS.read(Document("course progress", 1, body))
    assert (course.of("wraps").best, LESSONS["wraps"] not in course.to_pass) == (best, is_passed)


def passed(*keys, **fields):
    return CourseProgress({key: LessonProgress((), 5, 5) for key in keys}, **fields)


@pytest.mark.parametrize(
    ("course", "due", "step"),
    [
        (passed(), 0, LESSONS["two-and-three"]),
        (passed(), 3, Activity.OWN_MISTAKES),
        (passed(first_hand=FirstHand.STARTED), 3, Activity.FIRST_HAND),
        (passed(first_hand=FirstHand.SKIPPED, is_new_to_poker=True), 3, LESSONS["hand-ranks"]),
        (passed(first_hand=FirstHand.PLAYED), 3, LESSONS["two-and-three"]),
        (passed("two-and-three", "pot-raise", first_hand=FirstHand.PLAYED), 3, Activity.OWN_MISTAKES),
        (passed().with_lesson("wraps", LessonProgress((True,))), 3, LESSONS["wraps"]),
        (passed(*LESSONS), 0, Activity.FRESH_PUZZLE),
    ],
)
def test_the_next_step(course, due, step):
    assert next_step(course, due) is step


def test_somebody_who_plays_omaha_is_sent_to_the_course_only_once_they_have_begun_it():
    assert next_step(passed(), 0, plays_omaha=True) is Activity.FRESH_PUZZLE
    assert next_step(passed("two-and-three"), 0, plays_omaha=True) is LESSONS["pot-raise"]


def test_after_the_last_lesson_comes_one_that_was_left_behind():
    last = list(LESSONS)[-1]
    assert passed(*LESSONS.keys() - {"wraps"}).after_lesson(last).key == "wraps"
    assert passed(*LESSONS).after_lesson(last) is None


@pytest.mark.parametrize(
    "words",
    [
        *("nuts", "wrap", "blocker", "rundown", "quartered", "underfull", "gutshot", "redraw", "dangler", "scoop"),
        *("counterfeited", "backdoor", "double-suited", "3-bet", "equity", "kicker", "overpair", "second-nut"),
    ],
)
def test_a_word_of_the_coach_is_linked_and_explained(words):
    (term,) = [term for _, term in pieces(f"It is {words}, you see.") if term]
    assert search(words)[0] is term


@pytest.mark.parametrize(
    ("text", "names"),
    [("Half the pot asks for a quarter", []), ("A straight draw", ["Straight draw"]), (TERMS["Buy-in"].meaning, [])],
)
def test_a_word_is_not_linked_to_another_of_its_meanings(text, names):
    assert [term.name for _, term in pieces(text) if term] == names


def test_linking_leaves_a_sentence_whole_and_takes_no_part_of_a_word():
    assert [term for _, term in pieces("A minute’s setback in the outskirts") if term] == []
    for term in TERMS.values():
        assert "".join(words for words, _ in pieces(term.meaning)) == term.meaning


@pytest.mark.parametrize(("hole", "outs"), [("QsJhTd3c", 13), ("JsTh7d6c", 20)])
def test_the_wraps_of_the_glossary_have_their_outs(hole, outs):
    assert scene("BTN", hole, f"{BUTTON_AGAINST_BLIND} 9c8d2h").straight_draw.outs == outs
    assert f"has {outs}" in TERMS["Wrap"].meaning
