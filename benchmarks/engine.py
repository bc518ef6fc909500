"""Whole random 6-max PLO hands a second, beside PokerKit in the same run.

Both play by one random policy, from a fresh shuffle to the pots being paid.
"""

import random
import statistics
import time
import warnings

from pokerkit import Automation, PotLimitOmahaHoldem

from rundown_engine.actions import Call, Fold, Muck, Raise
from rundown_engine.dealer import dealt_on, shuffled
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand import Hand
from rundown_engine.hand_setup import standard_setup

FOLD, RAISE = 0.25, 0.2
STACKS = (1000,) * 6
ROUNDS = 5


def rundown_hand(rng):
    deck = shuffled(rng)
    hand = Hand.start(standard_setup(GAMES["omaha"], Limit.POT, STACKS, 5, 10))
    decisions = 0
    while not (hand := dealt_on(hand, deck)).finished:
        turn = hand.turn
        if turn is None:
            hand = hand.apply(Muck(hand.to_show[0]))
            continue
        roll = rng.random()
        decisions += 1
        if turn.call and roll < FOLD:
            hand = hand.apply(Fold(turn.seat))
        elif roll > 1 - RAISE and turn.can_raise:
            hand = hand.apply(Raise(turn.seat, rng.randint(turn.min_to, turn.max_to)))
        else:
            hand = hand.apply(Call(turn.seat))
    return decisions


def pokerkit_hand(rng):
    state = PotLimitOmahaHoldem.create_state(tuple(Automation), True, 0, (5, 10), 10, STACKS, len(STACKS))
    decisions = 0
    while state.status:
        roll = rng.random()
        decisions += 1
        if state.checking_or_calling_amount and roll < FOLD:
            state.fold()
        elif roll > 1 - RAISE and (least := state.min_completion_betting_or_raising_to_amount):
            state.complete_bet_or_raise_to(rng.randint(least, state.max_completion_betting_or_raising_to_amount))
        else:
            state.check_or_call()
    return decisions


def measure(play, hands, rng):
    start = time.process_time()
    decisions = sum(play(rng) for _ in range(hands))
    return hands / (time.process_time() - start), decisions / hands


def main():
    warnings.simplefilter("ignore")
    rng = random.Random(1)
    runs = {rundown_hand: [], pokerkit_hand: []}
    for _ in range(ROUNDS):
        runs[rundown_hand].append(measure(rundown_hand, 3000, rng))
        runs[pokerkit_hand].append(measure(pokerkit_hand, 150, rng))
    speeds = []
    for name, results in zip(("Rundown", "PokerKit"), runs.values(), strict=True):
        speed, decisions = (statistics.median(column) for column in zip(*results, strict=True))
        speeds.append(speed)
        print(f"{name:9} {speed:7.0f} hands a second, {decisions:.1f} decisions a hand")
    print(f"Ratio     {speeds[0] / speeds[1]:7.1f} (target: at least 20)")


if __name__ == "__main__":
    main()
