"""What each seat did in a hand, in the terms that statistics count."""

from typing import NamedTuple

from rundown_engine.events import Acted, Award, BoardDealt, Collected, Posted, Verb
from rundown_engine.hand import Hand

# The library stores these bits. They are plain numbers, because an import sets millions of them.
COULD_ENTER = 1 << 0
ENTERED = 1 << 1
RAISED = 1 << 2
COULD_THREE_BET = 1 << 3
THREE_BET = 1 << 4
COULD_CONTINUE = 1 << 5
CONTINUED = 1 << 6
SAW_FLOP = 1 << 7
SHOWDOWN = 1 << 8
WON_SHOWDOWN = 1 << 9
SPLIT_SHOWDOWN = 1 << 10
SCOOPED = 1 << 11
HALVED = 1 << 12
QUARTERED = 1 << 13
ALL_IN = 1 << 14

_NEARLY_HALF = 0.4
_FOLD, _CHECK, _CALL = Verb.FOLD, Verb.CHECK, Verb.CALL


class Conduct(NamedTuple):
    """Each list has an item a seat."""

    traits: list[int]
    attacks: list[int]
    """Bets and raises after the flop."""
    responses: list[int]
    """Calls and folds after the flop."""
    ran_out: bool
    """Whether cards were still to come when the betting ended between two or more players."""


def conduct_of(hand: Hand) -> Conduct:
    count = len(hand.setup.stacks)
    traits, attacks, responses = [0] * count, [0] * count, [0] * count
    stacks, live, bets = list(hand.setup.stacks), set(range(count)), [0] * count
    street = last_street = raises = price = 0
    raiser = -1
    for event in hand.log:
        if type(event) is Acted:
            seat, verb, last_street = event.seat, event.verb, street
            attack = verb is not _FOLD and verb is not _CALL and verb is not _CHECK
            if not street:
                found = COULD_ENTER | (ENTERED | RAISED if attack else ENTERED if verb is _CALL else 0)
                # A raise is no choice for a stack that cannot cover the call, or against nobody with chips.
                if raises == 1 and (attack or (stacks[seat] + bets[seat] > price and _has_rival(seat, live, stacks))):
                    found |= COULD_THREE_BET | THREE_BET * attack
                traits[seat] |= found
                bets[seat] = event.to
                if attack:
                    raises, raiser, price = raises + 1, seat, event.to
            else:
                if street == 1 and seat == raiser and verb is not _FOLD:
                    traits[seat] |= COULD_CONTINUE | CONTINUED * attack
                if attack or seat == raiser:
                    raiser = -1
                attacks[seat] += attack
                responses[seat] += verb is _CALL or verb is _FOLD
            stacks[seat] -= event.added
            if verb is _FOLD:
                live.discard(seat)
        elif type(event) is Posted:
            stacks[event.seat] -= event.amount
            bets[event.seat] += event.amount * event.kind.is_live
        elif type(event) is BoardDealt and not event.run:
            street = event.street
            for seat in live if street == 1 else ():
                traits[seat] |= SAW_FLOP
    anyone_all_in = not all(map(stacks.__getitem__, live))
    if len(live) > 1:
        _showdown(hand, live, traits)
    for seat in live if anyone_all_in else ():
        traits[seat] |= ALL_IN
    return Conduct(traits, attacks, responses, len(live) > 1 and last_street < 3 == street)


def _has_rival(seat: int, live: set[int], stacks: list[int]) -> bool:
    return any(stacks[other] for other in live if other != seat)


def _showdown(hand: Hand, live: set[int], traits: list[int]) -> None:
    pots = next((event.pots for event in reversed(hand.log) if type(event) is Collected), ())
    awards = [event for event in hand.log if type(event) is Award and len(pots[event.pot].seats) > 1]
    for seat in live:
        won = sum([award.amount for award in awards if award.seat == seat])
        traits[seat] |= SHOWDOWN | WON_SHOWDOWN * (won > 0 if awards else hand.nets[seat] > 0)
        if len(hand.setup.game.halves) > 1:
            at_stake = sum([award.amount for award in awards if seat in pots[award.pot].seats])
            share = SCOOPED if won >= at_stake else HALVED if won >= _NEARLY_HALF * at_stake else QUARTERED
            traits[seat] |= SPLIT_SHOWDOWN | share * (won > 0)
