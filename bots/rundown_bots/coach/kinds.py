"""An opponent's range, by kind of hand."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from rundown_bots.classic.reading import Reading
from rundown_bots.coach.verdicts import Likely
from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.tables import high_strengths, tables_of
from rundown_engine.cards import ACE, DECK, Cards
from rundown_engine.games import Half
from rundown_engine.ranking import Category, category_of, ranks_of

_SAMPLE = 160
_SMALLEST_SHOWN = 0.03
# How often a hand must get to a straight or flush to count as a draw: an open-ender does, a gutshot does not.
_DRAW_CHANCE = {3: 0.27, 4: 0.17, 5: 2}
_TEN = ACE - 4
_MADE = {
    Category.THREE_OF_A_KIND: "Set or trips",
    Category.STRAIGHT: "Straight",
    Category.FLUSH: "Flush",
    Category.FULL_HOUSE: "Full house or better",
}
_ORDER = (
    *reversed(_MADE.values()),
    *("Two pair", "Pair + draw", "Top pair or better", "Draw only", "Lower pair", "Nothing"),
    *("Nut low", "Other low", "Low draw", "No low"),
    *("Aces", "Big pair", "Other pair", "High cards", "Connected", "Other hands"),
)


def likely_kinds(reading: Reading, seat: int) -> Iterator[Likely]:
    weights = (reading.weights[seat] * reading.free).astype(np.float64).cumsum()
    picks = np.searchsorted(weights, (np.arange(_SAMPLE) + 0.5) / _SAMPLE * weights[-1])
    holes = [tuple(DECK[card] for card in hole) for hole in reading.holes[picks].tolist()]
    board, halves = reading.view.board, reading.game.halves
    for index, half in enumerate(halves):
        if half.low and not board:
            continue
        if half.low:
            names = _low_kinds(half, reading.holes[picks], board)
        elif board:
            chances = _draw_chances(reading, index)[reading.order[picks]].tolist()
            names = [_high_kind(half, hole, board, chance) for hole, chance in zip(holes, chances, strict=True)]
        else:
            names = [_starting_kind(half.cards_of(hole)) for hole in holes]
        counts = Counter(names)
        kinds = tuple((name, counts[name] / _SAMPLE) for name in _ORDER if counts[name] >= _SMALLEST_SHOWN * _SAMPLE)
        yield Likely(seat, half.label if len(halves) > 1 else "", kinds)


def _draw_chances(reading: Reading, half: int) -> Floats:
    categories = np.array([category_of(strength) if strength else 0 for strength in high_strengths().tolist()])
    made = np.isin(categories, (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH))
    grid = reading.grid
    chances: Floats = (made[grid.strengths[half]] & grid.possible).sum(axis=0) / grid.possible.sum(axis=0).clip(1)
    return chances


def _high_kind(half: Half, hole: Cards, board: Cards, draw_chance: float) -> str:
    made = half.best(hole, board)
    if made is None:
        return "Nothing"
    category, draws = category_of(made.strength), draw_chance >= _DRAW_CHANCE[len(board)]
    if category >= Category.STRAIGHT:
        return _MADE[min(category, Category.FULL_HOUSE)]
    # A pair on the board is everybody's.
    own, out = {card.rank for card in half.cards_of(hole)}, Counter(card.rank for card in board)
    sets = Counter(ranks_of(made.strength))
    paired = [rank for rank, count in sets.items() if count > max(1, out[rank]) and rank in own]
    if paired and category is Category.THREE_OF_A_KIND:
        return _MADE[category]
    if len(paired) > 1:
        return "Two pair"
    if not paired:
        return "Draw only" if draws else "Nothing"
    return "Pair + draw" if draws else "Top pair or better" if paired[0] >= max(out) else "Lower pair"


def _low_kinds(half: Half, holes: Ints, board: Cards) -> list[str]:
    tables = tables_of(half)
    if tables.by_masks is None:
        return []
    own, out = np.bitwise_or.reduce(tables.mask_bits[holes], axis=1), np.bitwise_or.reduce(tables.mask_bits[[*board]])
    lows = tables.by_masks[out, own]
    draws = tables.by_masks[out | 1 << np.arange(8)[:, None], own].any(axis=0) & (len(board) < 5)
    nuts = (lows > 0) & (lows == tables.by_masks[out].max())
    return list(np.select([nuts, lows > 0, draws], ["Nut low", "Other low", "Low draw"], "No low").tolist())


def _starting_kind(own: Cards) -> str:
    counts = Counter(card.rank for card in own)
    if pairs := [rank for rank, count in counts.items() if count > 1]:
        return "Aces" if max(pairs) == ACE else "Big pair" if max(pairs) >= _TEN else "Other pair"
    needed = min(len(own), 4)
    if sum(rank >= _TEN for rank in counts) >= min(needed, 3):
        return "High cards"
    ranks = sorted(counts)
    close = any(high - low <= needed for low, high in zip(ranks, ranks[needed - 1 :], strict=False))
    return "Connected" if close else "Other hands"
