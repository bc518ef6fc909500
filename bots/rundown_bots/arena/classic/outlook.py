"""What the betting still to come adds to, or takes from, a share of the pot.

Each curve solves a small game for every share from 0 to 1: one round, one bet size, against an opponent who plays as
read. The nuts get paid and middling hands get pushed around, which is why a draw to the nuts is worth more.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rundown_bots.arena.classic import habits, tuning
from rundown_bots.arena.classic.reads import Read, Tendency, bluffing_of
from rundown_bots.arena.classic.replies import CALL, FOLD, PUSH, reply_chances, top
from rundown_bots.odds.arrays import Floats
from rundown_engine.events import Street, Verb

SHARES = 100
_SHARE = np.linspace(0, 1, SHARES + 1)
_FROM_THE_TOP = (np.arange(40) + 0.5) / 40
_EVERY_HAND = np.full(len(_FROM_THE_TOP), 1 / len(_FROM_THE_TOP))
_STEPS = 20
_ROLES = {Verb.CHECK: ("first", "last"), Verb.CALL: ("waits", "takes over"), Verb.BET: ("leads", "leads")}


class _Opponent(NamedTuple):
    """Frequencies in twentieths, so that curves can be kept."""

    leads: int
    stabs: int
    bluffs: int
    stays: int
    raises: int


def curves(read: Read, last: Verb, street: Street, bet: float, depth: float, blur: float) -> Floats:
    """By position (out, in) and share in hundredths: what the round adds, in pots.

    `last` is how the opponent ended the round before. `bet` and `depth`, the stack, are in pots too.
    `blur` is how far a share holds against good and bad hands alike.
    """
    bet = round(min(bet, depth) * 10) / 10
    if not bet:
        return np.zeros((2, SHARES + 1))
    price = bet / (1 + 2 * bet)
    first, second = (habits.bet_into(street, role) for role in _ROLES[last])
    leads, stabs = read.frequency(first), read.frequency(second)
    bluffs = read.frequency(bluffing_of(street, bet, 0, (leads + stabs) / (first.usual + second.usual)))
    stays = read.frequency(habits.stay_against(street, price, last))
    raises = stays * read.frequency(habits.raise_over(1, price))
    opponent = _Opponent(*[round(frequency * _STEPS) for frequency in (leads, stabs, bluffs, stays, raises)])
    raised = max(bet, round(min(depth, bet * tuning.FUTURE_RAISE) * 2) / 2) if depth > bet else bet
    return _curves(opponent, street is Street.RIVER, bet, raised, blur)


@lru_cache(maxsize=4096)
def _curves(opponent: _Opponent, river: bool, bet: float, raised: float, blur: float) -> Floats:
    leads, stabs, bluffs, stays, raises = [steps / _STEPS for steps in opponent]
    wins = (1 - blur) * top(_SHARE[:, None], 1 - _FROM_THE_TOP, 0.1) + blur * _SHARE[:, None]

    def split(hands: Floats, stay: float, push: float, bluff_share: float) -> Floats:
        return hands * reply_chances(hands + 1e-9, Tendency(stay, push, bluff_share), river)

    def shown_down(hands: Floats, paid: float) -> Floats:
        value: Floats = wins @ hands * (1 + 2 * paid) - paid * hands.sum()
        return value

    def facing_a_bet(hands: Floats) -> Floats:
        reply = split(hands, max(stays, tuning.FUTURE_STAYS_AFTER_A_BET), 0, 0)
        raising = reply[FOLD].sum() * (1 + bet) + shown_down(reply[CALL], raised)
        best: Floats = np.maximum(shown_down(hands, bet).clip(0), raising * (_SHARE > 0.5) * (raised > bet))
        return best

    def betting(hands: Floats) -> Floats:
        reply = split(hands, stays, raises * (raised > bet), bluffs / 2)
        when_raised = np.maximum(shown_down(reply[PUSH], raised), -bet * reply[PUSH].sum())
        value: Floats = reply[FOLD].sum() + shown_down(reply[CALL], bet) + when_raised
        return value

    checked_to, first = split(_EVERY_HAND, 1, stabs, bluffs), split(_EVERY_HAND, 1, leads, bluffs)
    out_of_position = np.maximum(betting(_EVERY_HAND), shown_down(checked_to[CALL], 0) + facing_a_bet(checked_to[PUSH]))
    in_position = facing_a_bet(first[PUSH]) + np.maximum(shown_down(first[CALL], 0), betting(first[CALL]))
    # The small game knows just how its opponent plays. The real one does not, so some of its gain is taken back.
    gains: Floats = np.array([out_of_position, in_position]) - _SHARE
    gains -= tuning.FUTURE_DOUBT * gains.clip(0)
    return gains
