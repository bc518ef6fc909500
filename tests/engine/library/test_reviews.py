from dataclasses import replace

import pytest

from rundown_engine.history.record import HandRecord
from rundown_engine.library import marks, puzzles, reviews
from rundown_engine.library.reviews import Mistake
from rundown_engine.library.search import Filter, find, summaries
from rundown_engine.library.store import Store
from rundown_engine.notation import deal

RECORD = HandRecord("", deal("omaha", [1000] * 2, holes="AsAhKsKh").play("pot fold"), ("You", "Bo"), (0, 1), 2, 0)
MINUTE, DAY = 60, 86_400
SMALL, LARGE = Mistake(1, 5, 0, "Folded too much", 2.0, "{}"), Mistake(2, 5, 0, "Folded too much", 9.0, "{}")


@pytest.fixture
def store(tmp_path):
    """Hands 1 and 2 have a mistake, 3 has none, and 4, of another sitting, has not been reviewed."""
    opened = Store(tmp_path / "library")
    for number, sitting in enumerate("aaab"):
        opened.add_hand(sitting, replace(RECORD, id=str(number)), 0)
    for hand_id, worst, mistakes in ((1, 2, [SMALL]), (2, 4, [LARGE]), (3, 0, [])):
        reviews.put(opened, hand_id, 1, worst, mistakes, reviews.StoredReview(weight=1))
    yield opened
    opened.close()


def test_totals_and_the_costliest_first(store):
    assert reviews.totals(store, Filter()) == (3, 1, 2, 11.0, 0)
    assert reviews.costliest(store, Filter(sitting="a")) == [LARGE, SMALL]
    assert reviews.costliest(store, Filter(sitting="b")) == []


def test_first_looks_wait_for_a_solve_the_costliest_first(store):
    assert reviews.costliest_unsolved(store, Filter()) is None
    for hand_id, mistakes in ((1, [SMALL]), (2, [LARGE]), (3, [])):
        reviews.put(store, hand_id, 1, 2, mistakes, whole=reviews.StoredReview(is_final=False))
    assert (reviews.totals(store, Filter()).unsolved, reviews.costliest_unsolved(store, Filter())) == (3, 2)
    reviews.put(store, 2, 1, 2, [LARGE])
    assert reviews.costliest_unsolved(store, Filter()) == 1


def test_hands_are_found_by_their_worst_grade(store):
    assert find(store, Filter(least_grade=2)) == [2, 1]
    assert find(store, Filter(least_grade=4)) == [2]
    assert find(store, Filter(most_grade=1)) == [3]


def test_a_new_coach_reviews_again_and_keeps_what_was_learnt(store):
    puzzles.answer(store, LARGE, True, now=0)
    reviews.forget_other_versions(store, 2)
    assert reviews.unreviewed(store, Filter()) == [4, 3, 2, 1]
    assert reviews.unreviewed(store, Filter(), latest=2) == [4, 3]
    assert puzzles.counts(store, Filter(), now=1).total == 0
    reviews.put(store, 2, 2, 4, [LARGE])
    assert puzzles.counts(store, Filter(), now=1) == (0, 1, 0, DAY)


def test_a_deleted_hand_takes_its_mistakes_with_it(store):
    marks.set_deleted(store, [2], True)
    assert puzzles.due(store, now=0, most=9) == [SMALL]
    marks.purge(store)
    reviews.put(store, 2, 1, 4, [LARGE])
    puzzles.answer(store, LARGE, True, now=0)
    assert store.rows("SELECT hand_id FROM mistakes UNION SELECT hand_id FROM puzzles") == [(1,)]


def test_a_puzzle_comes_back_ever_later_until_it_is_learnt(store):
    now = 0
    for right, wait in ((True, DAY), (False, 10 * MINUTE), (True, DAY), (True, 4 * DAY)):
        puzzles.answer(store, SMALL, right, now)
        now += wait
        assert puzzles.due(store, now - 1, most=9) == [LARGE]
        assert puzzles.due(store, now, most=9) == [SMALL, LARGE]
    puzzles.answer(store, SMALL, True, now)
    assert puzzles.counts(store, Filter(), now + 999 * DAY) == (1, 0, 1, None)


def test_right_answers_in_one_go_learn_nothing(store):
    for now in range(3):
        puzzles.answer(store, SMALL, True, now)
    assert puzzles.counts(store, Filter(), now=3) == (1, 1, 0, DAY)


def test_the_list_has_each_grade_and_sorts_by_loss_with_ungraded_hands_last(store):
    assert find(store, Filter(), "loss") == [2, 1, 3, 4]
    assert [(hand.grade, hand.loss) for hand in summaries(store, [2, 3, 4])] == [(4, 9), (0, 0), (None, 0)]


def test_a_hand_without_a_decision_has_no_grade_in_the_list(store):
    reviews.put(store, 3, 1, 0, whole=reviews.StoredReview(weight=0))
    assert summaries(store, [3])[0].grade is None


def test_leaks_are_looked_for_in_the_latest_graded_hands_that_fit(store, monkeypatch):
    for hand_id in (3, 4):
        reviews.put(store, hand_id, 1, 2, [SMALL._replace(hand_id=hand_id)], reviews.StoredReview(decisions="[]"))
    assert [row[0] for row in reviews.graded_decisions(store, Filter(sitting="a"))] == [3]
    assert find(store, Filter(places=((4, 5), (4, 8), (1, 5)))) == [4, 1] and find(store, Filter(places=())) == []
    monkeypatch.setattr(reviews, "MOST_GRADED_HANDS", 1)
    assert [row[0] for row in reviews.graded_decisions(store, Filter())] == [4]
    assert [(row.hand_id, row.place, row.loss) for row in reviews.losses(store, Filter())] == [(4, 5, 2)]
    reviews.forget_other_versions(store, 2)
    assert reviews.graded_decisions(store, Filter()) == []
