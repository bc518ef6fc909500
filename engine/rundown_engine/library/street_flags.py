"""The definitions of the figures: which chances each move of one betting round was, and which of them it took."""

from collections.abc import Callable, Iterator
from enum import Enum, auto

from rundown_engine.events import Street, Verb
from rundown_engine.library import stat_flags as flags

Seating = tuple[tuple[int, ...], int, tuple[str, ...]]
"""The blinds, the seat that acts first, and the positions."""
Move = tuple[int, Verb]
"""The seat, and what it did."""
MayRaise = Callable[[int, int], bool]
"""Given a move's number in its round, and the seat whose bet or blind it answers. Ask in the order of the moves."""

_FOLD, _CHECK, _CALL, _BET, _RAISE = Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.BET, Verb.RAISE


class Initiative(Enum):
    """Where the last raiser before the flop stands as a street begins."""

    HELD = auto()
    """They have made the only bet of each street since."""
    PASSED = auto()
    """They held it a street ago and checked, and nobody bet."""
    GONE = auto()


def _stealing_seats(blinds: tuple[int, ...], first_to_act: int) -> frozenset[int]:
    """Those with a blind still to act behind them, and at most one other player. A straddle is a blind.

    >>> sorted(_stealing_seats((5, 10, 0, 0, 0, 0), 2))  # The small blind, the cut-off and the button.
    [0, 4, 5]
    """
    order = [*range(first_to_act, len(blinds)), *range(first_to_act)]
    behind = {seat: [blinds[other] for other in order[place + 1 :]] for place, seat in enumerate(order)}
    return frozenset(seat for seat, posted in behind.items() if any(posted) and posted.count(0) <= 1)


def before_the_flop(seating: Seating, moves: tuple[Move, ...], may_raise: MayRaise) -> Iterator[int]:
    """The flags of each move."""
    blinds, first_to_act, positions = seating
    stealing_seats = _stealing_seats(blinds, first_to_act)
    raisers: list[int] = []
    have_acted: set[int] = set()
    limpers: set[int] = set()
    is_unopened, is_steal, is_raise_called = True, False, False
    for number, (seat, verb) in enumerate(moves):
        folds, calls, raises = verb is _FOLD, verb is _CALL, verb is _RAISE or verb is _BET
        found = flags.COULD_ENTER | flags.ENTERED * (raises or calls) | flags.RAISED * raises
        if is_unopened and seat in stealing_seats and may_raise(number, blinds.index(max(blinds))):
            found |= flags.COULD_STEAL | flags.STOLE * raises
        elif is_steal and blinds[seat]:
            found |= flags.FACED_STEAL | flags.FOLDED_TO_STEAL * folds
        if seat not in have_acted and not raisers and positions[seat] != "BB":
            found |= flags.COULD_LIMP | flags.LIMPED * calls
        elif seat not in have_acted and raisers and not blinds[seat]:
            found |= flags.COULD_COLD_CALL | flags.COLD_CALLED * calls
        elif seat in limpers and raisers and may_raise(number, raisers[-1]):
            found |= flags.COULD_LIMP_RAISE | flags.LIMP_RAISED * raises
        if len(raisers) == 1 and may_raise(number, raisers[-1]):
            found |= flags.COULD_THREE_BET | flags.THREE_BET * raises
            if is_raise_called:
                found |= flags.COULD_SQUEEZE | flags.SQUEEZED * raises
        elif len(raisers) == 2 and seat == raisers[0]:
            found |= flags.FACED_THREE_BET | flags.FOLDED_TO_THREE_BET * folds
            if may_raise(number, raisers[-1]):
                found |= flags.COULD_FOUR_BET | flags.FOUR_BET * raises
        yield found
        have_acted.add(seat)
        (limpers.add if found & flags.LIMPED else limpers.discard)(seat)
        if not folds:
            is_unopened, is_steal, is_raise_called = False, bool(found & flags.STOLE), calls and bool(raisers)
        if raises:
            raisers.append(seat)


def after_the_flop(
    street: int, raiser: int, initiative: Initiative, moves: tuple[Move, ...], may_raise: MayRaise
) -> Iterator[int]:
    """The flags of each move. `raiser` was the last before the flop."""
    is_raiser_to_come = any(seat == raiser for seat, _ in moves)  # One who is all-in cannot be led into.
    checkers: set[int] = set()
    bettor: int | None = None
    faces_continuation = False
    for number, (seat, verb) in enumerate(moves):
        found, bets, raises = 0, verb is _BET, verb is _RAISE
        if bettor is None and seat == raiser:
            is_raiser_to_come = False
            if initiative is Initiative.HELD and verb is not _FOLD:
                found = flags.COULD_CONTINUE_ON[street] | flags.CONTINUED_ON[street] * bets
            elif initiative is Initiative.PASSED and street == Street.TURN and verb is not _FOLD:
                found = flags.COULD_DELAY | flags.DELAYED * bets
        elif bettor is None and is_raiser_to_come:
            if street == Street.FLOP:
                found = flags.COULD_LEAD | flags.LED * bets
            elif initiative is Initiative.PASSED:
                found = flags.COULD_PROBE_ON[street] | flags.PROBED_ON[street] * bets
        elif bettor is not None:
            if faces_continuation:
                found = flags.FACED_CONTINUATION_ON[street] | flags.FOLDED_TO_CONTINUATION_ON[street] * (verb is _FOLD)
            if (faces_continuation or seat in checkers) and may_raise(number, bettor):
                if faces_continuation:
                    found |= flags.COULD_RAISE_CONTINUATION_ON[street] | flags.RAISED_CONTINUATION_ON[street] * raises
                if seat in checkers:
                    found |= flags.COULD_CHECK_RAISE_ON[street] | flags.CHECK_RAISED_ON[street] * raises
        yield found
        (checkers.add if verb is _CHECK else checkers.discard)(seat)
        if bets or raises:
            bettor, faces_continuation = seat, bool(found & flags.CONTINUED_ON[street])


def initiative_after(street: int, moves: tuple[Move, ...], found: int) -> Initiative:
    """`found` is the flags of all the street's moves together."""
    bets = sum(verb is _BET or verb is _RAISE for _, verb in moves)
    if found & flags.CONTINUED_ON[street] and bets == 1:
        return Initiative.HELD
    return Initiative.PASSED if found & flags.COULD_CONTINUE_ON[street] and not bets else Initiative.GONE
