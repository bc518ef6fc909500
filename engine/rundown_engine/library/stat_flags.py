"""What each seat did in a hand, in the terms that statistics count. docs/statistics.md has the definitions."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rundown_engine.betting_state import BettingState
from rundown_engine.events import Acted, Award, BoardDealt, Collected, Posted, Verb
from rundown_engine.games import Limit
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
COULD_STEAL = 1 << 15
STOLE = 1 << 16
FACED_STEAL = 1 << 17
FOLDED_TO_STEAL = 1 << 18
FACED_THREE_BET = 1 << 19
FOLDED_TO_THREE_BET = 1 << 20
COULD_FOUR_BET = 1 << 21
FOUR_BET = 1 << 22
FACED_CONTINUATION = 1 << 23
FOLDED_TO_CONTINUATION = 1 << 24
COULD_LEAD = 1 << 25
LED = 1 << 26
SAW_TURN = 1 << 27
SAW_RIVER = 1 << 28
# These two have a bit each for the flop, the turn and the river.
COULD_CHECK_RAISE = 0b111 << 29
CHECK_RAISED = 0b111 << 32
# And these two for each board of Three-Board Omaha.
CONTESTED_BOARD = 0b111 << 35
WON_BOARD = 0b111 << 38

SAW_STREET = (0, SAW_FLOP, SAW_TURN, SAW_RIVER)
_COULD_CHECK_RAISE_ON = (0, 1 << 29, 1 << 30, 1 << 31)
_CHECK_RAISED_ON = (0, 1 << 32, 1 << 33, 1 << 34)

_WON_FIRST_BOARD = 1 << 38
_NEARLY_HALF = 0.4
_FOLD, _CHECK, _CALL, _BET, _RAISE = Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.BET, Verb.RAISE


class SeatStatFlags(NamedTuple):
    """Each list has an item a seat."""

    traits: list[int]
    attacks: list[int]
    """Bets and raises after the flop."""
    responses: list[int]
    """Calls and folds after the flop."""
    ran_out: bool
    """Whether cards were still to come when the betting ended between two or more players."""


_Move = tuple[int, Acted, int]
"""An action's place in the log, its event, and all the chips put in up to and with it."""


class _Rules:
    """Asks `BettingState` whether a seat could raise.

    Following it takes longer than all the rest of filing a hand, so it is followed only as far as a question needs.
    """

    def __init__(self, hand: Hand, cap: int) -> None:
        setup = hand.setup
        self._setup = replace(setup, stacks=tuple([min(stack, cap) for stack in setup.stacks])) if cap else setup
        self._log = hand.log
        self._state: BettingState | None = None
        self._events_followed = 0
        self._caps_raises = setup.house.cap_raises and setup.limit is Limit.FIXED

    def can_raise(self, move: _Move, bettor: int) -> bool:
        """`bettor` made the bet or posted the blind that the move answers. Moves must come in their order."""
        place, event, pot = move
        if event.verb is _RAISE or event.verb is _BET:  # A site's raise counts, whatever our rules say.
            return True
        stacks = self._setup.stacks
        if stacks[event.seat] > pot < stacks[bettor] and not self._caps_raises:  # Neither can be short of chips.
            return True
        state = self._state or BettingState.start(self._setup)
        for earlier in self._log[self._events_followed : place]:
            state = state.after_event(earlier)
        self._state, self._events_followed = state, place
        turn = state.round.turn_of(event.seat)
        return turn is not None and turn.can_raise


def stat_flags_of(hand: Hand, cap: int = 0) -> SeatStatFlags:
    """`cap` is the most that a site let a player put in."""
    count = len(hand.setup.stacks)
    traits, attacks, responses = [0] * count, [0] * count, [0] * count
    live, all_in, pot = set(range(count)), set(), 0
    moves: list[_Move] = []
    streets = [moves]
    for place, event in enumerate(hand.log):
        if type(event) is Acted:
            pot += event.added
            moves.append((place, event, pot))
            if event.verb is _FOLD:
                live.discard(event.seat)
            elif event.all_in:
                all_in.add(event.seat)
        elif type(event) is Posted:
            pot += event.amount
            if event.all_in:
                all_in.add(event.seat)
        elif type(event) is BoardDealt and not event.run:
            streets.append(moves := [])
            for seat in live:
                traits[seat] |= SAW_STREET[event.street]

    rules = _Rules(hand, cap)
    raisers = _before_the_flop(streets[0], hand, rules, traits)
    if len(streets) > 1 and raisers:
        _against_the_raiser(streets[1], raisers[-1], traits)
    for street, moves in enumerate(streets[1:], 1):
        _after_the_flop(moves, street, rules, traits, attacks, responses)
    if len(live) > 1:
        _showdown(hand, live, traits)
    if not all_in.isdisjoint(live):
        for seat in live:
            traits[seat] |= ALL_IN
    ran_out = len(live) > 1 and len(streets) == len(SAW_STREET) and not streets[-1]
    return SeatStatFlags(traits, attacks, responses, ran_out)


@lru_cache(maxsize=256)
def _stealing_seats(blinds: tuple[int, ...], first_to_act: int) -> frozenset[int]:
    """Those with a blind still to act behind them, and at most one other player. A straddle is a blind.

    >>> sorted(_stealing_seats((5, 10, 0, 0, 0, 0), 2))  # The small blind, the cut-off and the button.
    [0, 4, 5]
    """
    order = [*range(first_to_act, len(blinds)), *range(first_to_act)]
    behind = {seat: [blinds[other] for other in order[place + 1 :]] for place, seat in enumerate(order)}
    return frozenset(seat for seat, posted in behind.items() if any(posted) and posted.count(0) <= 1)


def _before_the_flop(moves: list[_Move], hand: Hand, rules: _Rules, traits: list[int]) -> list[int]:
    """Returns who raised, in order."""
    blinds = hand.setup.blinds
    stealing_seats = _stealing_seats(blinds, hand.setup.first_to_act)
    raisers: list[int] = []
    is_unopened, is_steal = True, False
    for move in moves:
        event = move[1]
        seat, folds, raises = event.seat, event.verb is _FOLD, event.verb is _RAISE or event.verb is _BET
        found = COULD_ENTER | (ENTERED | RAISED if raises else ENTERED if event.verb is _CALL else 0)
        if is_unopened and seat in stealing_seats and rules.can_raise(move, blinds.index(max(blinds))):
            found |= COULD_STEAL | (STOLE if raises else 0)
        elif is_steal and blinds[seat]:
            found |= FACED_STEAL | (FOLDED_TO_STEAL if folds else 0)
        if len(raisers) == 1 and rules.can_raise(move, raisers[-1]):
            found |= COULD_THREE_BET | (THREE_BET if raises else 0)
        elif len(raisers) == 2 and seat == raisers[0]:
            found |= FACED_THREE_BET | (FOLDED_TO_THREE_BET if folds else 0)
            if rules.can_raise(move, raisers[-1]):
                found |= COULD_FOUR_BET | (FOUR_BET if raises else 0)
        traits[seat] |= found
        if not folds:
            is_unopened, is_steal = False, bool(found & STOLE)
        if raises:
            raisers.append(seat)
    return raisers


def _against_the_raiser(flop: list[_Move], raiser: int, traits: list[int]) -> None:
    """Leads into the last raiser before the flop, their continuation bet, and the answers to it."""
    is_raiser_to_come = any(event.seat == raiser for _, event, _ in flop)
    has_continued = False
    for _, event, _ in flop:
        seat, verb = event.seat, event.verb
        if has_continued:
            traits[seat] |= FACED_CONTINUATION | (FOLDED_TO_CONTINUATION if verb is _FOLD else 0)
            if verb is _RAISE:
                return
        elif seat == raiser:
            if verb is not _FOLD:
                traits[seat] |= COULD_CONTINUE | (CONTINUED if verb is _BET else 0)
            if verb is not _BET:
                return
            has_continued = True
        elif is_raiser_to_come:  # One who is all-in cannot be led into.
            traits[seat] |= COULD_LEAD | (LED if verb is _BET else 0)
            if verb is _BET:
                return


def _after_the_flop(
    moves: list[_Move], street: int, rules: _Rules, traits: list[int], attacks: list[int], responses: list[int]
) -> None:
    checkers, bettor = set(), 0
    for move in moves:
        seat, verb = move[1].seat, move[1].verb
        if verb is _CHECK:
            checkers.add(seat)
            continue
        if seat in checkers:
            checkers.remove(seat)
            if rules.can_raise(move, bettor):
                traits[seat] |= _COULD_CHECK_RAISE_ON[street] | (_CHECK_RAISED_ON[street] if verb is _RAISE else 0)
        if verb is _FOLD or verb is _CALL:
            responses[seat] += 1
        else:
            attacks[seat] += 1
            bettor = seat


def _showdown(hand: Hand, live: set[int], traits: list[int]) -> None:
    pots = next((event.pots for event in reversed(hand.log) if type(event) is Collected), ())
    awards = [event for event in hand.log if type(event) is Award and len(pots[event.pot].seats) > 1]
    for seat in live:
        won = sum([award.amount for award in awards if award.seat == seat])
        has_won = won > 0 if awards else hand.nets[seat] > 0
        traits[seat] |= SHOWDOWN | (WON_SHOWDOWN if has_won else 0)
        if hand.setup.game.boards > 1:
            traits[seat] |= CONTESTED_BOARD | sum(
                {_WON_FIRST_BOARD << each.run for each in awards if each.seat == seat}
            )
        if len(hand.setup.game.halves) * hand.setup.game.boards > 1:
            at_stake = sum([award.amount for award in awards if seat in pots[award.pot].seats])
            share = SCOOPED if won >= at_stake else HALVED if won >= _NEARLY_HALF * at_stake else QUARTERED
            traits[seat] |= SPLIT_SHOWDOWN | (share if won else 0)
