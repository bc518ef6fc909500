"""The situations that a figure is split by. A seat's flags hold them as small numbers, above the figures' bits."""

from typing import NamedTuple

POSITIONS = ("UTG", "UTG+1", "UTG+2", "MP", "LJ", "HJ", "CO", "BTN", "SB", "BB")
DEPTHS = (30, 70, 130, 200)
"""In big blinds, where each band of effective stacks ends."""
_DEPTH_NAMES = ("Under 30 bb", "30 to 70 bb", "70 to 130 bb", "130 to 200 bb", "200 bb and up")


class FigureSplit(NamedTuple):
    key: str
    label: str
    first_bit: int
    names: tuple[str, ...]
    meaning: str

    @property
    def mask(self) -> int:
        return (1 << len(self.names).bit_length()) - 1 << self.first_bit

    def flags_for(self, row: int) -> int:
        """A row past the last counts as the last. The library stores these numbers, with 0 for no row."""
        return min(row + 1, len(self.names)) << self.first_bit


POSITION = FigureSplit("position", "Position", 80, POSITIONS, "")
POT_MET = FigureSplit(
    "pot",
    "Kind of pot",
    84,
    ("Unopened", "Limped", "Raised", "3-bet or more"),
    "As it was at the first decision",
)
PLAYERS_MET = FigureSplit(
    "players",
    "Players in the pot",
    87,
    ("Nobody in yet", "One in", "Two in", "Three or more in"),
    "Who had called or raised before the first decision",
)
DEPTH_DEALT = FigureSplit("stack", "Stack depth", 90, _DEPTH_NAMES, "At the deal, up to the largest other stack")
POT_ON_FLOP = FigureSplit(
    "pot",
    "Kind of pot",
    93,
    ("Limped", "Single-raised", "3-bet", "4-bet or more", "Bomb pot"),  # In the order of `PotKind`.
    "By the raises before the flop",
)
PLAYERS_ON_FLOP = FigureSplit(
    "players", "Players in the pot", 96, ("Heads-up", "Three", "Four or more"), "Who saw the flop"
)
DEPTH_ON_FLOP = FigureSplit(
    "stack", "Stack depth", 98, _DEPTH_NAMES, "At the deal, up to the largest other stack that saw the flop"
)

# Each holds only what was known before the decision. Split by the final pot, VPIP would be 100% in every 3-bet pot.
BEFORE_THE_FLOP = (POSITION, POT_MET, PLAYERS_MET, DEPTH_DEALT)
AFTER_THE_FLOP = (POSITION, POT_ON_FLOP, PLAYERS_ON_FLOP, DEPTH_ON_FLOP)
