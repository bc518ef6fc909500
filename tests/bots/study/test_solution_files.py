import os
from dataclasses import replace

import numpy as np
import pytest

from rundown_bots.solver.solving import Solver
from rundown_bots.study.plan import LockedPlay, LockRule, StudyPlan
from rundown_bots.study.solution_files import SolutionFiles
from rundown_bots.study.streets import SolveRequest
from rundown_bots.study.walk import Walk
from rundown_engine.cards import parse_cards
from rundown_engine.errors import RundownError

REQUEST, PLENTY = SolveRequest(0), 1 << 30
TURN = StudyPlan(board="Kh9h4c2s", stacks=(900, 900), ranges=("#mine", "99,QJT"), bets=(100,), holdings=24)
NAMED = {"mine": "KK,AhQh"}


@pytest.fixture(scope="module")
def walk():
    locked = Walk.of(TURN, REQUEST, NAMED).locked((LockedPlay((), LockRule.NEVER_BLUFFS),), REQUEST)
    lock = LockedPlay(("check",), LockRule.FREQUENCY, "check", share=0.5)
    return locked.dealt(parse_cards("7d"), REQUEST).locked((lock,), REQUEST).after("check")


def opened(files, plan, named=NAMED):
    solves = []
    return Walk.of(plan, SolveRequest(0, on_start=solves.append, stored=files.read("spot")), named), len(solves)


def test_a_saved_solution_opens_as_it_was_without_solving(walk, tmp_path, monkeypatch):
    SolutionFiles(tmp_path / "new").save("spot", walk, PLENTY)
    monkeypatch.delattr(Solver, "solve")
    again, _ = opened(SolutionFiles(tmp_path / "new"), walk.plan)
    hand = np.array(parse_cards("AsAdQcJc"))
    assert not walk.streets[0].solution.has_exact_streets
    for old, new in zip(walk.streets, again.streets, strict=True):
        assert new.plays(("check",)).mix() == old.plays(("check",)).mix()
        assert new.looked_up((), hand).mix() == old.looked_up((), hand).mix()
        assert (new.solution.exploitability, new.solution.values) == (old.solution.exploitability, old.solution.values)


def test_a_changed_range_or_a_damaged_file_is_solved_again(walk, tmp_path):
    files = SolutionFiles(tmp_path)
    files.save("spot", walk, PLENTY)
    assert (opened(files, walk.plan)[1], opened(files, walk.plan, {"mine": "KK"})[1] >= 4) == (0, True)
    assert opened(files, replace(walk.plan, pot=751))[1] >= 4
    [path] = tmp_path.iterdir()
    whole = path.read_bytes()
    middle = len(whole) // 3
    for damaged in (b"", whole[:middle], whole[:middle] + b"x" * 999 + whole[middle + 999 :]):
        path.write_bytes(damaged)
        assert files.read("spot") == {}


def test_a_save_that_breaks_off_leaves_the_earlier_file_whole(walk, tmp_path, monkeypatch):
    def full_disk(file, **arrays):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    files = SolutionFiles(tmp_path)
    files.save("spot", walk, PLENTY)
    monkeypatch.setattr(np, "savez", full_disk)
    with pytest.raises(RundownError, match="No space left"):
        files.save("spot", walk, PLENTY)
    assert (opened(files, walk.plan)[1], len([*tmp_path.iterdir()])) == (0, 1)


def test_past_the_cap_the_solution_opened_longest_ago_goes(walk, tmp_path):
    files = SolutionFiles(tmp_path)
    first, second, third = "one", "../two", "three"
    for each in (first, second):
        files.save(each, walk, PLENTY)
    for path in tmp_path.iterdir():
        os.utime(path, (1, 1))
    files.read(first)
    files.save(third, walk, cap := files.bytes_used)
    assert ([files.has(each) for each in (first, second, third)], files.bytes_used) == ([True, False, True], cap)
    with pytest.raises(RundownError, match="more than the cap"):
        files.save(second, walk, 100)
    assert files.has(first)
