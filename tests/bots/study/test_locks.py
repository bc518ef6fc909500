import numpy as np
import pytest

from rundown_bots.solver.street_play import SolvedDecision
from rundown_bots.study.locks import locked_strategy
from rundown_bots.study.plan import ANY_BET, LockedPlay, LockRule


@pytest.mark.parametrize(
    ("share", "expected"), [(0.375, [0.25, 0.25, 1, 0]), (0.125, [0, 0, 0.5, 0]), (0.875, [1, 1, 1, 0.5])]
)
def test_hands_that_mix_change_alike_and_first_whatever_the_noise_in_their_values(share, expected):
    # The nuts and a bluff that both mix, a hand that must bet, and one that must check.
    bets = np.array([0.5, 0.5, 1, 0])
    values = np.array([[200.0, 5, 50, 30], [197, 5.2, 60, 20]])
    decision = SolvedDecision((), 0, ("check", 100), np.array([1 - bets, bets]), values, np.full(4, 0.25))
    strategy = locked_strategy(decision, LockedPlay((), LockRule.FREQUENCY, ANY_BET, share=share), equities=None)
    assert strategy[1] == pytest.approx(expected)
