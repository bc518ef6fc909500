"""Boards for a report: a few flops that stand for all, and the kinds by which boards are grouped."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from itertools import combinations

import numpy as np

from rundown_engine.cards import ACE, DECK, RANKS, Card, Cards
from rundown_engine.games import FLOP_SIZE

ALL_FLOPS = 1755
"""Those that differ in more than the names of the suits."""
_FITTING_ROUNDS = 50
_STRAIGHTS = [{(low + step) % len(RANKS) for step in range(5)} for low in range(-1, ACE - 3)]
_HEIGHTS = ((ACE, "Ace"), (ACE - 2, "King or queen"), (ACE - 4, "Jack or ten"), (0, "Nine or lower"))


def _suits(board: Cards) -> str:
    return ("Rainbow", "Two-tone", "Monotone")[_most_alike([card.suit for card in board]) - 1]


def _pairing(board: Cards) -> str:
    return ("Unpaired", "Paired", "Trips")[_most_alike([card.rank for card in board]) - 1]


def _height(card: Card) -> str:
    return next(name for lowest, name in _HEIGHTS if card.rank >= lowest)


def _straights(board: Cards) -> int:
    ranks = {card.rank for card in board}
    return sum(len(ranks & straight) >= 3 for straight in _STRAIGHTS)


def _most_alike(values: list[int]) -> int:
    return max(Counter(values).values())


def _flush_card(board: Cards) -> str:
    count = sum(card.suit == board[-1].suit for card in board)
    if count >= 3:
        return "Makes a flush" if count == 3 else "Adds to a flush"
    return "Brings a flush draw" if count == 2 and len(board) == FLOP_SIZE + 1 else "No help to a flush"


def _against_the_board(board: Cards) -> str:
    rank, before = board[-1].rank, [card.rank for card in board[:-1]]
    if rank in before:
        return "Pairs the board"
    return "Overcard" if rank > max(before) else "Undercard" if rank < min(before) else "In between"


FLOP_KINDS: Mapping[str, Callable[[Cards], str]] = {
    "High card": lambda board: _height(max(board)),
    "Suits": _suits,
    "Pairing": _pairing,
    "Straights": lambda board: "Straight possible" if _straights(board) else "No straight",
}
CARD_KINDS: Mapping[str, Callable[[Cards], str]] = {
    "Against the board": _against_the_board,
    "Flushes": _flush_card,
    "Straights": lambda board: "New straights" if _straights(board) > _straights(board[:-1]) else "No new straight",
    "Rank": lambda board: _height(board[-1]),
}
"""By the last card."""


@cache
def weighted_flops(count: int) -> dict[Cards, float]:
    """Each with the share of all flops that it stands for.

    Within each mix of suits and pairing, the flops are even steps through the ranks. The weights are then fitted, so
    that each of the kinds by which a report groups flops has its true share.
    """
    every = _distinct_flops()
    if count >= len(every):
        return every
    by_kind: dict[tuple[str, str], list[Cards]] = defaultdict(list)
    for flop in sorted(every, key=lambda flop: (flop[0].rank, bool(_straights(flop)), flop[1].rank, flop[2].rank)):
        by_kind[_suits(flop), _pairing(flop)].append(flop)
    ends = {kind: np.cumsum([every[flop] for flop in flops]) for kind, flops in by_kind.items()}
    places = dict.fromkeys(by_kind, 1)
    for _ in range(count - len(places)):
        places[max(places, key=lambda kind: ends[kind][-1] / (places[kind] + 0.5))] += 1
    found: dict[Cards, float] = defaultdict(float)
    for kind, flops in by_kind.items():
        step = float(ends[kind][-1]) / places[kind]
        for place in np.searchsorted(ends[kind], step * (np.arange(places[kind]) + 0.5)).tolist():
            found[flops[place]] += step
    # Shuffled, so that a report which is partly done already has flops of every kind.
    picked = list(found)
    picked = [picked[place] for place in np.random.default_rng(0).permutation(len(picked))]
    weights, margins = np.array([found[flop] for flop in picked]), []
    for kind_of in FLOP_KINDS.values():
        shares: dict[str, float] = defaultdict(float)
        for flop, share in every.items():
            shares[kind_of(flop)] += share
        margins += [(np.array([kind_of(flop) == name for flop in picked]), share) for name, share in shares.items()]
    for rows, share in margins * _FITTING_ROUNDS:
        weights[rows] *= share / weights[rows].sum()
    return dict(zip(picked, weights.tolist(), strict=True))


def _distinct_flops() -> dict[Cards, float]:
    examples: dict[object, Cards] = {}
    counts: Counter[Cards] = Counter()
    for flop in combinations(reversed(DECK), FLOP_SIZE):
        by_suit = sorted(tuple(card.rank for card in flop if card.suit == suit) for suit in range(4))
        counts[examples.setdefault(tuple(by_suit), flop)] += 1
    flops, total = list(counts), counts.total()
    return {flops[place]: counts[flops[place]] / total for place in np.random.default_rng(0).permutation(len(flops))}
