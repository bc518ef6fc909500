"""The breakdown of one player of a spot."""

from dataclasses import replace

from rundown_bots.odds.breakdown import Breakdown, breakdown
from rundown_bots.odds.range_text import as_range
from rundown_bots.odds.spot import Spot

_MOST_SORTED = 300_000


def breakdown_of(spot: Spot, seat: int) -> Breakdown:
    """Without the holdings that need a known card. A double board has the sections of one board, then the other's."""
    others = replace(spot, holdings=(*spot.holdings[:seat], None, *spot.holdings[seat + 1 :]))
    holdings = as_range(spot.game, spot.holdings[seat], others.known, most=_MOST_SORTED)
    if not spot.second_board:
        return breakdown(spot.game, holdings, spot.board)
    both = [breakdown(spot.game, holdings, board) for board in spot.boards]
    sections = [
        replace(section, title=f"Board {number} · {section.title}")
        for number, found in enumerate(both, 1)
        for section in found.sections
    ]
    return replace(both[0], sections=tuple(sections))
