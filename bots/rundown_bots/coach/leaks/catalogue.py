"""The leaks that the coach looks for.

A review is stored with its chances of each leak, so a change to where a leak counts needs a new `COACH_VERSION`.
"""

from collections.abc import Callable
from typing import NamedTuple

from rundown_bots.coach.grading import MIXED_IN
from rundown_bots.coach.leaks.spots import LeakSpot, PlayKind
from rundown_bots.coach.verdicts import Fault
from rundown_engine.events import Street

_LATE_POSITIONS = ("CO", "BTN", "SB", "BB")
# On the river, by equity against the range: below the first a bet is a bluff, and above the second it is not thin.
_WEAK, _STRONG = 0.3, 0.9


class Lean(NamedTuple):
    """Which play is made too often or too seldom, and the kinds of mistake that come of it."""

    play: PlayKind
    too_often: bool
    faults: tuple[Fault, ...]


class Leak(NamedTuple):
    key: str
    """Stored reviews name the leak by this key, so it must not change."""
    title: str
    where: Callable[[LeakSpot], bool]
    lean: Lean
    measure: str
    """What its frequency counts."""
    lesson: str
    drill: str
    """A key of a drill, a puzzle theme or a ready-made spot."""
    unless: tuple[str, ...] = ()
    """Leaks with the same mistakes. Where one of them is found, it is the better name."""


_FOLDS = Lean(PlayKind.FOLD, True, (Fault.FOLDED,))
_GIVES_UP = Lean(PlayKind.STAY, False, (Fault.FOLDED,))
_STAYS = Lean(PlayKind.STAY, True, (Fault.CALLED, Fault.OVERPLAYED))
_CALLS = Lean(PlayKind.CALL, True, (Fault.CALLED,))
_LIMPS = Lean(PlayKind.CALL, True, (Fault.CALLED, Fault.PASSIVE))
_BETS = Lean(PlayKind.BET, True, (Fault.OVERPLAYED,))
_HOLDS_BACK = Lean(PlayKind.BET, False, (Fault.PASSIVE,))
_BETS_LARGE = Lean(PlayKind.LARGE_BET, True, (Fault.SIZE,))
_BETS_SMALL = Lean(PlayKind.LARGE_BET, False, (Fault.SIZE,))
_SPLITS = Lean(PlayKind.POOR_SPLIT, True, (Fault.SPLIT,))


def _unraised(spot: LeakSpot) -> bool:
    """Before the flop, with a blind to call."""
    return spot.street is Street.PREFLOP and not spot.bets and spot.position != "BB" and PlayKind.FOLD in spot.balanced


def _first_in_early(spot: LeakSpot) -> bool:
    return _unraised(spot) and spot.is_first_in and spot.position not in _LATE_POSITIONS


def _first_in_late(spot: LeakSpot) -> bool:
    return _unraised(spot) and spot.is_first_in and spot.position in _LATE_POSITIONS


def _first_in_without_a_raising_hand(spot: LeakSpot) -> bool:
    return _unraised(spot) and spot.is_first_in and spot.balanced.get(PlayKind.BET, 0) < MIXED_IN


def _behind_limpers(spot: LeakSpot) -> bool:
    return spot.street is Street.PREFLOP and not spot.bets and not spot.is_first_in


def _facing_an_open(spot: LeakSpot) -> bool:
    return spot.street is Street.PREFLOP and spot.bets == 1


def _in_the_big_blind(spot: LeakSpot) -> bool:
    return _facing_an_open(spot) and spot.position == "BB"


def _facing_a_raise_elsewhere(spot: LeakSpot) -> bool:
    """An open outside the big blind, or a re-raise with nothing put in yet."""
    is_cold = spot.street is Street.PREFLOP and spot.bets > 1 and not spot.has_entered
    return is_cold or (_facing_an_open(spot) and spot.position != "BB")


def _facing_a_three_bet(spot: LeakSpot) -> bool:
    return spot.street is Street.PREFLOP and spot.bets == 2 and spot.has_entered


def _facing_a_four_bet(spot: LeakSpot) -> bool:
    return spot.street is Street.PREFLOP and spot.bets > 2 and spot.has_entered


def _after_the_flop(spot: LeakSpot) -> bool:
    return spot.street in (Street.FLOP, Street.TURN, Street.RIVER)


def _cards_to_come(spot: LeakSpot) -> bool:
    return spot.street in (Street.FLOP, Street.TURN)


def _could_continue(spot: LeakSpot) -> bool:
    return spot.street is Street.FLOP and not spot.bets and spot.had_the_lead


def _could_bet_otherwise(spot: LeakSpot) -> bool:
    return _cards_to_come(spot) and not spot.bets and not _could_continue(spot)


def _facing_a_bet(spot: LeakSpot) -> bool:
    """On the flop or the turn. A raise counts too."""
    return _cards_to_come(spot) and spot.bets > 0


def _facing_a_bet_heads_up(spot: LeakSpot) -> bool:
    return _facing_a_bet(spot) and spot.opponents == 1


def _facing_a_bet_multiway(spot: LeakSpot) -> bool:
    return _facing_a_bet(spot) and spot.opponents > 1


def _could_bet_the_river(spot: LeakSpot) -> bool:
    return spot.street is Street.RIVER and not spot.bets


def _could_bluff(spot: LeakSpot) -> bool:
    return _could_bet_the_river(spot) and spot.equity < _WEAK


def _could_bluff_with_the_wrong_hand(spot: LeakSpot) -> bool:
    return _could_bluff(spot) and spot.balanced.get(PlayKind.BET, 0) < MIXED_IN


def _could_bet_for_value(spot: LeakSpot) -> bool:
    return _could_bet_the_river(spot) and spot.equity >= _WEAK


def _could_bet_thinly(spot: LeakSpot) -> bool:
    return _could_bet_for_value(spot) and spot.equity < _STRONG


def _could_bet_a_strong_hand(spot: LeakSpot) -> bool:
    return _could_bet_the_river(spot) and spot.equity >= _STRONG


def _facing_the_river(spot: LeakSpot) -> bool:
    """A bet or a raise."""
    return spot.street is Street.RIVER and spot.bets > 0


def _facing_a_river_bet(spot: LeakSpot) -> bool:
    return spot.street is Street.RIVER and spot.bets == 1


def _facing_a_river_raise(spot: LeakSpot) -> bool:
    return spot.street is Street.RIVER and spot.bets > 1


def _splitting(spot: LeakSpot) -> bool:
    return spot.street is None


# fmt: off
_BEFORE_THE_FLOP = (
    Leak("loose-early", "Opens too loose early", _first_in_early, _BETS,
         "Raised first in before the cut-off", "position", "opening"),
    Leak("tight-early", "Opens too tight early", _first_in_early, _GIVES_UP,
         "Played first in before the cut-off", "starting-hands", "opening"),
    Leak("loose-late", "Steals too much", _first_in_late, _BETS,
         "Raised first in from the cut-off on", "starting-hands", "opening"),
    Leak("tight-late", "Steals too little", _first_in_late, _GIVES_UP,
         "Played first in from the cut-off on", "position", "opening"),
    Leak("wrong-opens", "Opens the wrong hands", _first_in_without_a_raising_hand, _BETS,
         "Raised first in with hands that hardly ever should", "starting-hands", "opening",
         unless=("loose-early", "loose-late")),
    Leak("limps", "Limps too much", _unraised, _LIMPS,
         "Just called the blind in an unraised pot", "starting-hands", "opening"),
    Leak("raises-limpers", "Raises limpers too loosely", _behind_limpers, _BETS,
         "Raised after someone had limped", "starting-hands", "multiway-pots"),
    Leak("folds-to-limpers", "Folds too much behind limpers", _behind_limpers, _FOLDS,
         "Folded after someone had limped", "starting-hands", "multiway-pots"),
    Leak("tight-blind", "Defends the big blind too little", _in_the_big_blind, _GIVES_UP,
         "Called or re-raised one raise in the big blind", "facing-a-raise", "blind-defence"),
    Leak("loose-blind", "Defends the big blind too much", _in_the_big_blind, _CALLS,
         "Called one raise in the big blind", "facing-a-raise", "blind-defence"),
    Leak("loose-calls", "Calls raises too loosely", _facing_a_raise_elsewhere, _CALLS,
         "Called an open outside the big blind, or a re-raise cold", "facing-a-raise", "facing-open"),
    Leak("tight-calls", "Folds too much to a raise", _facing_a_raise_elsewhere, _FOLDS,
         "Folded to an open outside the big blind, or a re-raise cold", "facing-a-raise", "facing-open"),
    Leak("few-3-bets", "3-bets too little", _facing_an_open, _HOLDS_BACK,
         "Re-raised when facing one raise", "facing-a-raise", "facing-open"),
    Leak("many-3-bets", "3-bets too loosely", _facing_an_open, _BETS,
         "Re-raised when facing one raise", "facing-a-raise", "facing-open"),
    Leak("folds-to-3-bets", "Folds too much to 3-bets", _facing_a_three_bet, _FOLDS,
         "Folded to a 3-bet after coming in", "facing-a-raise", "facing-3-bet"),
    Leak("calls-3-bets", "Calls 3-bets too loosely", _facing_a_three_bet, _CALLS,
         "Called a 3-bet after coming in", "facing-a-raise", "facing-3-bet"),
    Leak("few-4-bets", "4-bets too little", _facing_a_three_bet, _HOLDS_BACK,
         "Raised a 3-bet after coming in", "stack-to-pot", "facing-3-bet"),
    Leak("many-4-bets", "4-bets too loosely", _facing_a_three_bet, _BETS,
         "Raised a 3-bet after coming in", "stack-to-pot", "facing-3-bet"),
    Leak("folds-to-4-bets", "Folds too much to 4-bets", _facing_a_four_bet, _FOLDS,
         "Folded to a 4-bet or more after coming in", "stack-to-pot", "facing-4-bet"),
    Leak("loose-to-4-bets", "Goes too far against 4-bets", _facing_a_four_bet, _STAYS,
         "Went on against a 4-bet or more", "stack-to-pot", "facing-4-bet"),
    Leak("poor-splits", "Splits badly in SOHE", _splitting, _SPLITS,
         "Chose a split clearly worse than the best", "sohe", "splitting"),
)
_FLOP_AND_TURN = (
    Leak("many-c-bets", "C-bets too much", _could_continue, _BETS,
         "Bet the flop as the last raiser", "position", "raiser-in-position"),
    Leak("few-c-bets", "C-bets too little", _could_continue, _HOLDS_BACK,
         "Bet the flop as the last raiser", "position", "raiser-in-position"),
    Leak("loose-bets", "Bets flops and turns too loosely", _could_bet_otherwise, _BETS,
         "Bet the flop or turn, apart from c-bets", "nut-draws", "turn-value"),
    Leak("free-cards", "Gives too many free cards", _could_bet_otherwise, _HOLDS_BACK,
         "Bet the flop or turn, apart from c-bets", "wraps", "turn-value"),
    Leak("folds-early", "Folds too much on the flop and turn", _facing_a_bet, _FOLDS,
         "Folded to a bet on the flop or turn", "wraps", "turn-bets"),
    Leak("chases", "Chases too much", _facing_a_bet_heads_up, _CALLS,
         "Called a flop or turn bet against one player", "nut-draws", "turn-bets"),
    Leak("loose-multiway", "Calls too loosely in multiway pots", _facing_a_bet_multiway, _CALLS,
         "Called a flop or turn bet against several players", "multiway", "multiway-pots"),
    Leak("slow-plays", "Slow-plays too much", _facing_a_bet, _HOLDS_BACK,
         "Raised a bet on the flop or turn", "stack-to-pot", "turn-bets"),
    Leak("overplays", "Overplays flops and turns", _facing_a_bet, _BETS,
         "Raised a bet on the flop or turn", "stack-to-pot", "turn-bets"),
    Leak("large-bets", "Bets too large", _after_the_flop, _BETS_LARGE,
         "Chose a size near the pot or above, after the flop", "stack-to-pot", "raiser-in-position"),
    Leak("small-bets", "Bets too small", _after_the_flop, _BETS_SMALL,
         "Chose a size near the pot or above, after the flop", "pot-raise", "raiser-in-position"),
)
_RIVER = (
    Leak("thin-value", "Misses thin value", _could_bet_thinly, _HOLDS_BACK,
         "Bet the river with a medium hand", "river", "river-value"),
    Leak("too-thin", "Value-bets too thinly", _could_bet_for_value, _BETS,
         "Bet the river with a medium or strong hand", "river", "river-value"),
    Leak("checks-strong", "Checks strong rivers", _could_bet_a_strong_hand, _HOLDS_BACK,
         "Bet the river with a strong hand", "river", "river-value"),
    Leak("many-bluffs", "Bluffs the river too much", _could_bluff, _BETS,
         "Bet the river with a weak hand", "blockers", "river-value"),
    Leak("few-bluffs", "Bluffs the river too little", _could_bluff, _HOLDS_BACK,
         "Bet the river with a weak hand", "blockers", "river-value"),
    Leak("wrong-bluffs", "Bluffs the wrong hands", _could_bluff_with_the_wrong_hand, _BETS,
         "Bluffed the river with hands that hardly ever should", "blockers", "flush-puzzles", unless=("many-bluffs",)),
    Leak("pays-bets", "Pays off river bets", _facing_a_river_bet, _CALLS,
         "Called a bet on the river", "river", "river-bets"),
    Leak("pays-raises", "Pays off river raises", _facing_a_river_raise, _CALLS,
         "Called a raise on the river", "river", "river-raises"),
    Leak("folds-rivers", "Folds too much on the river", _facing_the_river, _FOLDS,
         "Folded to a bet or raise on the river", "blockers", "river-bets"),
    Leak("few-river-raises", "Misses river raises", _facing_the_river, _HOLDS_BACK,
         "Raised when facing a bet on the river", "river", "river-bets"),
    Leak("many-river-raises", "Raises rivers too loosely", _facing_the_river, _BETS,
         "Raised when facing a bet on the river", "river", "river-bets"),
)
# fmt: on
LEAKS = {leak.key: leak for leak in (*_BEFORE_THE_FLOP, *_FLOP_AND_TURN, *_RIVER)}
