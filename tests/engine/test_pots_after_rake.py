import pytest

from rundown_engine.betting_state import BettingState
from rundown_engine.events import Acted
from rundown_engine.notation import deal


@pytest.mark.parametrize(
    ("line", "pots"),
    [
        ("30 fold", [(20, (1,)), (20, (1,))]),
        ("30 90 call", [(175, (0, 1))]),
        ("30 90 call Qs9s4d 180 fold", [(175, (0,)), (180, (0,))]),
    ],
    ids=["no flop, no rake", "a flop is to come", "an uncalled bet is not raked"],
)
def test_the_pots_are_those_that_the_house_leaves(line, pots):
    hand = deal("omaha", [1000, 1000], raked=True).play(line)
    last = max(place for place, event in enumerate(hand.log) if isinstance(event, Acted))
    state = BettingState.after_events(hand.setup, hand.log[: last + 1])
    assert [(pot.amount, pot.seats) for pot in state.pots_after_rake()] == pots
