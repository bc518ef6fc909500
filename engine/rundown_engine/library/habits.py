"""The figures that a tracker gives: what each counts, out of what, and how it is put to the player."""

from typing import NamedTuple

from rundown_engine.events import Street, Verb
from rundown_engine.library import stat_flags as flags

ATTACKED, ACTED = -1, -2
"""In place of a bit, for what is counted by action and not by hand."""


class Habit(NamedTuple):
    key: str
    label: str
    did: int
    could: int
    meaning: str
    verbs: tuple[Verb, ...] = ()
    """The actions that take a chance of it. There are none for a figure that the cards decide."""


_FOLDS, _CALLS, _BETS = (Verb.FOLD,), (Verb.CALL,), (Verb.BET, Verb.RAISE)


VPIP = Habit(
    "vpip",
    "VPIP",
    flags.ENTERED,
    flags.COULD_ENTER,
    "Called or raised before the flop, of the hands with a decision there. Higher is looser.",
    _CALLS + _BETS,
)
PFR = Habit(
    "pfr", "PFR", flags.RAISED, flags.COULD_ENTER, "Raised before the flop, of the hands with a decision there.", _BETS
)
THREE_BET = Habit(
    "three_bet",
    "3-bet",
    flags.THREE_BET,
    flags.COULD_THREE_BET,
    "Re-raised when facing one raise before the flop.",
    _BETS,
)
FOLD_TO_THREE_BET = Habit(
    "fold_to_three_bet",
    "Fold to 3-bet",
    flags.FOLDED_TO_THREE_BET,
    flags.FACED_THREE_BET,
    "Made the first raise, and folded to the re-raise.",
    _FOLDS,
)
FOUR_BET = Habit(
    "four_bet",
    "4-bet",
    flags.FOUR_BET,
    flags.COULD_FOUR_BET,
    "Made the first raise, and raised again when re-raised.",
    _BETS,
)
STEAL = Habit(
    "steal",
    "Steal",
    flags.STOLE,
    flags.COULD_STEAL,
    "Raised from the cut-off, the button or the small blind, when everyone before had folded.",
    _BETS,
)
FOLD_TO_STEAL = Habit(
    "fold_to_steal",
    "Fold to steal",
    flags.FOLDED_TO_STEAL,
    flags.FACED_STEAL,
    "Folded a blind or a straddle to a steal that nobody had called or raised.",
    _FOLDS,
)
CONTINUATION_BET = Habit(
    "continuation_bet",
    "C-bet",
    flags.CONTINUED,
    flags.COULD_CONTINUE,
    "Continuation bet: bet the flop as the last raiser before it, when nobody had bet first.",
    _BETS,
)
FOLD_TO_CONTINUATION_BET = Habit(
    "fold_to_continuation_bet",
    "Fold to c-bet",
    flags.FOLDED_TO_CONTINUATION,
    flags.FACED_CONTINUATION,
    "Folded to a continuation bet on the flop that nobody had raised.",
    _FOLDS,
)
LEAD = Habit(
    "lead",
    "Lead",
    flags.LED,
    flags.COULD_LEAD,
    "Donk bet: made the flop’s first bet before the last pre-flop raiser had acted.",
    _BETS,
)
CHECK_RAISE = Habit(
    "check_raise",
    "Check-raise",
    flags.CHECK_RAISED,
    flags.COULD_CHECK_RAISE,
    "Raised after checking and being bet into. The flop, the turn and the river are each a chance.",
    _BETS,
)
AGGRESSION = Habit(
    "aggression", "Aggression", ATTACKED, ACTED, "Bets and raises after the flop, of all actions but checks.", _BETS
)
WENT_TO_SHOWDOWN = Habit(
    "went_to_showdown", "To showdown", flags.SHOWDOWN, flags.SAW_FLOP, "Reached the showdown after seeing a flop."
)
WON_AT_SHOWDOWN = Habit(
    "won_at_showdown", "Won there", flags.WON_SHOWDOWN, flags.SHOWDOWN, "Won at least part of a pot at the showdown."
)
WON_WHEN_SAW_FLOP = Habit(
    "won_when_saw_flop",
    "Won when saw flop",
    flags.WON_AFTER_FLOP,
    flags.SAW_FLOP,
    "Won any part of a pot after seeing the flop.",
)
LIMP = Habit(
    "limp",
    "Limp",
    flags.LIMPED,
    flags.COULD_LIMP,
    "Called, of the first decisions with no raise ahead, outside the big blind.",
    _CALLS,
)
LIMP_RAISE = Habit(
    "limp_raise",
    "Limp-raise",
    flags.LIMP_RAISED,
    flags.COULD_LIMP_RAISE,
    "Limped, and re-raised when somebody raised.",
    _BETS,
)
COLD_CALL = Habit(
    "cold_call",
    "Cold call",
    flags.COLD_CALLED,
    flags.COULD_COLD_CALL,
    "Called, of the first decisions with a raise ahead, outside the blinds.",
    _CALLS,
)
SQUEEZE = Habit(
    "squeeze",
    "Squeeze",
    flags.SQUEEZED,
    flags.COULD_SQUEEZE,
    "Re-raised when facing one raise and a call of it before the flop.",
    _BETS,
)
DELAYED_CONTINUATION_BET = Habit(
    "delayed_continuation_bet",
    "Delayed c-bet",
    flags.DELAYED,
    flags.COULD_DELAY,
    "Passed up a c-bet on a flop that nobody bet, and made the turn’s first bet.",
    _BETS,
)


def _on(
    street: Street,
    key: str,
    label: str,
    did: tuple[int, ...],
    could: tuple[int, ...],
    meaning: str,
    verbs: tuple[Verb, ...] = _BETS,
) -> Habit:
    """The texts name this street as {0}, and the one before it as {1}."""
    names = street.label.lower(), Street(street - 1).label.lower()
    label = label.format(*names).capitalize()
    return Habit(key.format(*names), label, did[street], could[street], meaning.format(*names), verbs)


_LATER_STREETS = (Street.TURN, Street.RIVER)
CONTINUATION_BET_ON = {Street.FLOP: CONTINUATION_BET} | {
    street: _on(
        street,
        "{0}_continuation_bet",
        "{0} c-bet",
        flags.CONTINUED_ON,
        flags.COULD_CONTINUE_ON,
        "Bet the {0} with no bet ahead, after a c-bet on the {1} that nobody raised.",
    )
    for street in _LATER_STREETS
}
FOLD_TO_CONTINUATION_BET_ON = {Street.FLOP: FOLD_TO_CONTINUATION_BET} | {
    street: _on(
        street,
        "fold_to_{0}_continuation_bet",
        "Fold to {0} c-bet",
        flags.FOLDED_TO_CONTINUATION_ON,
        flags.FACED_CONTINUATION_ON,
        "Folded to a c-bet on the {0} that nobody had raised.",
        _FOLDS,
    )
    for street in _LATER_STREETS
}
RAISE_CONTINUATION_BET_ON = {
    street: _on(
        street,
        "raise_{0}_continuation_bet",
        "Raise {0} c-bet",
        flags.RAISED_CONTINUATION_ON,
        flags.COULD_RAISE_CONTINUATION_ON,
        "Raised a c-bet on the {0} that nobody else had raised.",
    )
    for street in CONTINUATION_BET_ON
}
CHECK_RAISE_ON = {
    street: _on(
        street,
        "{0}_check_raise",
        "{0} check-raise",
        flags.CHECK_RAISED_ON,
        flags.COULD_CHECK_RAISE_ON,
        "Raised on the {0} after checking and being bet into.",
    )
    for street in CONTINUATION_BET_ON
}
PROBE_ON = {
    street: _on(
        street,
        "{0}_probe",
        "{0} probe",
        flags.PROBED_ON,
        flags.COULD_PROBE_ON,
        "Bet the {0} ahead of the pre-flop raiser, who had passed up a c-bet on a {1} that nobody bet.",
    )
    for street in _LATER_STREETS
}

BEFORE_THE_FLOP = (
    VPIP,
    PFR,
    LIMP,
    LIMP_RAISE,
    COLD_CALL,
    THREE_BET,
    SQUEEZE,
    FOLD_TO_THREE_BET,
    FOUR_BET,
    STEAL,
    FOLD_TO_STEAL,
)
_BY_STREET = (
    CONTINUATION_BET_ON,
    {Street.TURN: DELAYED_CONTINUATION_BET},
    FOLD_TO_CONTINUATION_BET_ON,
    RAISE_CONTINUATION_BET_ON,
    CHECK_RAISE_ON,
    {Street.FLOP: LEAD},
    PROBE_ON,
)
GROUPS = {
    "Before the flop": BEFORE_THE_FLOP,
    **{street.label: tuple(each[street] for each in _BY_STREET if street in each) for street in CONTINUATION_BET_ON},
    "All streets": (AGGRESSION, CHECK_RAISE, WON_WHEN_SAW_FLOP, WENT_TO_SHOWDOWN, WON_AT_SHOWDOWN),
}
"""All the figures of every game, in the order in which they are shown."""
BY_STAGE = {
    "Before the flop": (VPIP, PFR, THREE_BET, FOLD_TO_THREE_BET, FOUR_BET, STEAL, FOLD_TO_STEAL),
    "After the flop": (
        *(CONTINUATION_BET, FOLD_TO_CONTINUATION_BET, LEAD, CHECK_RAISE),
        *(AGGRESSION, WENT_TO_SHOWDOWN, WON_AT_SHOWDOWN),
    ),
}
"""The main ones, for tables that have a column for each."""
HABITS = (
    *(VPIP, PFR, THREE_BET, CONTINUATION_BET, AGGRESSION, WENT_TO_SHOWDOWN, WON_AT_SHOWDOWN),
    *(STEAL, FOLD_TO_STEAL, FOUR_BET, FOLD_TO_THREE_BET, FOLD_TO_CONTINUATION_BET, CHECK_RAISE, LEAD),
)
"""Those on a player's card at the table. Programs may know them by their places."""
SHARES = (
    Habit(
        "scoops", "Scoops", flags.SCOOPED, flags.SPLIT_SHOWDOWN, "Won the whole pot, of the showdowns in split games."
    ),
    Habit("halves", "Halves", flags.HALVED, flags.SPLIT_SHOWDOWN, "Won half of it, or more but not all."),
    Habit(
        "quarters", "Quarters", flags.QUARTERED, flags.SPLIT_SHOWDOWN, "Won less: a shared half, or one board of three."
    ),
    Habit(
        "boards_won",
        "Boards won",
        flags.WON_BOARD,
        flags.CONTESTED_BOARD,
        "Won or shared a board, of those shown down in Three-Board Omaha.",
    ),
)
EVERY_HABIT = (*(habit for habits in GROUPS.values() for habit in habits), *SHARES)
