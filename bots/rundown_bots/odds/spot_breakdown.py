"""The breakdown of one player of a spot."""

from dataclasses import replace

import numpy as np

from rundown_bots.odds.breakdown import Breakdown, breakdown
from rundown_bots.odds.range_text import as_range
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.spot import BoardHands, Spot
from rundown_bots.odds.three_boards.flops import flops_of
from rundown_engine.cards import Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES

_MOST_SORTED = 300_000
_ARRANGED_SAMPLE = 5000


def breakdown_of(spot: Spot, seat: int) -> Breakdown:
    """Without the holdings that need a known card. With several boards it has the sections of each in turn."""
    gone = replace(spot, holdings=(*spot.holdings[:seat], None, *spot.holdings[seat + 1 :])).known
    if spot.game.boards > 1:
        omaha = GAMES["omaha"]
        hands = zip(_board_hands(spot, seat, gone), spot.boards, strict=True)
        by_board = [breakdown(omaha, holdings, board) for holdings, board in hands]
    else:
        holdings = as_range(spot.game, spot.holdings[seat], gone, most=_MOST_SORTED)
        if not spot.second_board:
            return breakdown(spot.game, holdings, spot.board)
        by_board = [breakdown(spot.game, holdings, board) for board in spot.boards]
    sections = [
        replace(section, title=f"Board {number} · {section.title}")
        for number, found in enumerate(by_board, 1)
        for section in found.sections
    ]
    return replace(max(by_board, key=lambda found: found.count), sections=tuple(sections))


def _board_hands(spot: Spot, seat: int, gone: Cards) -> list[Range]:
    """The fours that a player of Three-Board Omaha may have on each board."""
    holding, game = spot.holdings[seat], spot.game
    if holding is None or (isinstance(holding, Range) and not holding.arranged):
        if not spot.board:
            raise InvalidInputError("twelve cards are arranged on the flops, so give those")
        flops = flops_of(spot.boards)
        loose = holding or Range(
            flops.dealt(np.random.default_rng(0), _ARRANGED_SAMPLE, gone)[:, : game.hole_size], is_sample=True
        )
        holes = flops.arranger(len(spot.holdings) - 1).arranged(loose.holes.astype(np.uint8))
        holding = Range(holes, loose.weights, is_sample=loose.is_sample)
    if isinstance(holding, Range):
        columns = np.hsplit(holding.holes, game.boards)
        return [Range(fours, holding.weights, is_sample=holding.is_sample) for fours in columns]
    parts = (
        holding.hands
        if isinstance(holding, BoardHands)
        else game.hands_of(holding)
        if isinstance(holding, tuple)
        else ()
    )
    own = tuple(card for part in parts if isinstance(part, tuple) for card in part)
    return [as_range(GAMES["omaha"], part, gone if isinstance(part, tuple) else gone + own) for part in parts]
