"""The bits that tell what a seat did in a hand. docs/statistics.md has the definitions."""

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
COULD_LIMP = 1 << 41
LIMPED = 1 << 42
COULD_LIMP_RAISE = 1 << 43
LIMP_RAISED = 1 << 44
COULD_COLD_CALL = 1 << 45
COLD_CALLED = 1 << 46
COULD_SQUEEZE = 1 << 47
SQUEEZED = 1 << 48
WON_AFTER_FLOP = 1 << 49
COULD_DELAY = 1 << 60
DELAYED = 1 << 61

# By street, from before the flop.
SAW_STREET = (0, SAW_FLOP, SAW_TURN, SAW_RIVER)
COULD_CHECK_RAISE_ON = (0, 1 << 29, 1 << 30, 1 << 31)
CHECK_RAISED_ON = (0, 1 << 32, 1 << 33, 1 << 34)
COULD_CONTINUE_ON = (0, COULD_CONTINUE, 1 << 62, 1 << 63)
CONTINUED_ON = (0, CONTINUED, 1 << 64, 1 << 65)
FACED_CONTINUATION_ON = (0, FACED_CONTINUATION, 1 << 66, 1 << 67)
FOLDED_TO_CONTINUATION_ON = (0, FOLDED_TO_CONTINUATION, 1 << 68, 1 << 69)
COULD_RAISE_CONTINUATION_ON = (0, 1 << 70, 1 << 71, 1 << 72)
RAISED_CONTINUATION_ON = (0, 1 << 73, 1 << 74, 1 << 75)
COULD_PROBE_ON = (0, 0, 1 << 76, 1 << 77)
PROBED_ON = (0, 0, 1 << 78, 1 << 79)

# One SQLite integer cannot hold them all, so `traits` has the first bits and `more_traits` the rest.
FIRST_COLUMN_BITS = 60
FIRST_COLUMN = (1 << FIRST_COLUMN_BITS) - 1
LATER_FIGURES = (1 << 80) - 1 - FIRST_COLUMN
"""The bits above these are the seat's `situations`."""
COUNTED_COLUMNS = ("traits", "more_traits", "attacks", "responses")


def joined(traits: int, more_traits: int) -> int:
    return traits | more_traits << FIRST_COLUMN_BITS


def in_sql(seat: str, mask: int) -> str:
    """A row's bits of a mask that lies within one column. `seat` is the table."""
    return f"({seat}.traits & {mask})" if mask & FIRST_COLUMN else f"({seat}.more_traits & {mask >> FIRST_COLUMN_BITS})"
