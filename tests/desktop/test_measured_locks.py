from dataclasses import replace

import pytest

from rundown_bots.study.leads import moment_of
from rundown_bots.study.plan import ANY_BET
from rundown_bots.study.streets import SolveRequest
from rundown_bots.study.walk import Walk
from rundown_desktop.screens.tools.study.measured_locks import measured_locks
from rundown_engine.errors import InvalidInputError
from rundown_engine.history.record import HandRecord
from rundown_engine.library.opponents import everyone
from rundown_engine.library.search import Filter
from rundown_engine.library.store import Store
from rundown_engine.notation import deal

REQUEST = SolveRequest(0)
TO_THE_TURN = "30 fold call Ad8c4h check 20 call Js check"


def holdem(line):
    return deal("holdem", (500, 500, 500), holes="2c7d AsAh KsKh").play(line)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """The big blind folds to 24 of 40 second barrels, and raises 4."""
    store = Store(tmp_path_factory.mktemp("measured") / "library")
    endings = ["fold"] * 24 + ["200 fold"] * 4 + ["call 3d check 300 fold"] * 12
    for number, ending in enumerate(endings):
        record = HandRecord(str(number), holdem(f"{TO_THE_TURN} 50 {ending}"), ("Sam", "Bea", "Me"), (0, 1, 2), 3, 2)
        store.add_hand("evening", record, 0)
    yield store
    store.close()


@pytest.fixture(scope="module")
def walk():
    hand = holdem(f"{TO_THE_TURN} 50")
    plan = replace(
        moment_of(hand, 2, len(hand.log)), ranges=("88,A5s,T9s,76s", "KK,AQs,65s"), bets=(50,), most_raises=2
    )
    return Walk.of(plan, REQUEST)


def test_an_opponent_and_the_pool_are_locked_at_their_figures(store, walk):
    [bea] = [each.person for each in everyone(store, Filter()) if each.person.name == "Bea"]
    for person, who in ((bea, "Bea"), (None, "the pool")):
        locks = measured_locks(store, walk, person)
        assert {(lock.line, lock.step, lock.share) for lock in locks} == {
            (("check", 50), "fold", 0.6),
            (("check", 50), ANY_BET, 0.1),
        }
        assert f"Fold to turn c-bet of {who}: 60%, 24 of 40" in [lock.basis for lock in locks]
    locked = walk.locked(locks, REQUEST)
    assert locked.street.plays(walk.line).mix().frequencies == pytest.approx((0.6, 0.3, 0.1), abs=0.02)
    assert measured_locks(store, locked, None) == locks


def test_too_few_chances_lock_nothing(store, walk):
    [sam] = [each.person for each in everyone(store, Filter()) if each.person.name == "Sam"]
    with pytest.raises(InvalidInputError, match="under 30 chances of Sam"):
        measured_locks(store, walk, sam)
