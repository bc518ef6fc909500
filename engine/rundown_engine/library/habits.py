"""The figures that a tracker gives: what each counts, out of what, and how it is put to the player."""

from typing import NamedTuple

from rundown_engine.library import stat_flags as flags

ATTACKED, ACTED = -1, -2
"""In place of a bit, for what is counted by action and not by hand."""


class Habit(NamedTuple):
    key: str
    label: str
    did: int
    could: int
    meaning: str


VPIP = Habit(
    "vpip",
    "VPIP",
    flags.ENTERED,
    flags.COULD_ENTER,
    "Called or raised before the flop, of the hands with a decision there. Higher is looser.",
)
PFR = Habit(
    "pfr",
    "PFR",
    flags.RAISED,
    flags.COULD_ENTER,
    "Raised before the flop, of the hands with a decision there.",
)
THREE_BET = Habit(
    "three_bet", "3-bet", flags.THREE_BET, flags.COULD_THREE_BET, "Re-raised when facing one raise before the flop."
)
FOLD_TO_THREE_BET = Habit(
    "fold_to_three_bet",
    "Fold to 3-bet",
    flags.FOLDED_TO_THREE_BET,
    flags.FACED_THREE_BET,
    "Made the first raise, and folded to the re-raise.",
)
FOUR_BET = Habit(
    "four_bet",
    "4-bet",
    flags.FOUR_BET,
    flags.COULD_FOUR_BET,
    "Made the first raise, and raised again when re-raised.",
)
STEAL = Habit(
    "steal",
    "Steal",
    flags.STOLE,
    flags.COULD_STEAL,
    "Raised from the cut-off, the button or the small blind, when everyone before had folded.",
)
FOLD_TO_STEAL = Habit(
    "fold_to_steal",
    "Fold to steal",
    flags.FOLDED_TO_STEAL,
    flags.FACED_STEAL,
    "Folded a blind or a straddle to a steal that nobody had called or raised.",
)
CONTINUATION_BET = Habit(
    "continuation_bet",
    "C-bet",
    flags.CONTINUED,
    flags.COULD_CONTINUE,
    "Continuation bet: bet the flop as the last raiser before it, when nobody had bet first.",
)
FOLD_TO_CONTINUATION_BET = Habit(
    "fold_to_continuation_bet",
    "Fold to c-bet",
    flags.FOLDED_TO_CONTINUATION,
    flags.FACED_CONTINUATION,
    "Folded to a continuation bet on the flop that nobody had raised.",
)
LEAD = Habit(
    "lead",
    "Lead",
    flags.LED,
    flags.COULD_LEAD,
    "Donk bet: made the flop’s first bet before the last pre-flop raiser had acted.",
)
CHECK_RAISE = Habit(
    "check_raise",
    "Check-raise",
    flags.CHECK_RAISED,
    flags.COULD_CHECK_RAISE,
    "Raised after checking and being bet into. The flop, the turn and the river are each a chance.",
)
AGGRESSION = Habit(
    "aggression", "Aggression", ATTACKED, ACTED, "Bets and raises after the flop, of all actions but checks."
)
WENT_TO_SHOWDOWN = Habit(
    "went_to_showdown", "To showdown", flags.SHOWDOWN, flags.SAW_FLOP, "Reached the showdown after seeing a flop."
)
WON_AT_SHOWDOWN = Habit(
    "won_at_showdown", "Won there", flags.WON_SHOWDOWN, flags.SHOWDOWN, "Won at least part of a pot at the showdown."
)

BY_STAGE = {
    "Before the flop": (VPIP, PFR, THREE_BET, FOLD_TO_THREE_BET, FOUR_BET, STEAL, FOLD_TO_STEAL),
    "After the flop": (
        *(CONTINUATION_BET, FOLD_TO_CONTINUATION_BET, LEAD, CHECK_RAISE),
        *(AGGRESSION, WENT_TO_SHOWDOWN, WON_AT_SHOWDOWN),
    ),
}
"""In the order in which they are shown."""
HABITS = (
    *(VPIP, PFR, THREE_BET, CONTINUATION_BET, AGGRESSION, WENT_TO_SHOWDOWN, WON_AT_SHOWDOWN),
    *(STEAL, FOLD_TO_STEAL, FOUR_BET, FOLD_TO_THREE_BET, FOLD_TO_CONTINUATION_BET, CHECK_RAISE, LEAD),
)
"""A new one goes last, since programs may know these by their places."""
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
