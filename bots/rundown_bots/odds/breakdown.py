"""What a range holds, kind by kind.

>>> from rundown_bots.odds.notation.listing import parse_range
>>> from rundown_engine.cards import parse_cards
>>> from rundown_engine.games import GAMES
>>> holdem = GAMES["holdem"]
>>> made, *_ = breakdown(holdem, parse_range("AA,KK", holdem).listed(), parse_cards("Kh9s2s")).sections
>>> [(share.name, share.count, round(share.share, 2)) for share in made.shares]
[('Set', 3, 0.33), ('Overpair', 6, 0.67)]
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints, mask_of
from rundown_bots.odds.kinds.board import WRAPS, HighHits, LowHits
from rundown_bots.odds.kinds.tree import KindNode, Labels, first_that_fits, tree_of
from rundown_bots.odds.ranges import Range, check_hole_size
from rundown_bots.odds.starting_hands import sensibly_arranged
from rundown_bots.odds.starting_kinds import starting_kinds
from rundown_engine.cards import Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game
from rundown_engine.kinds.flushes import FLUSH_DRAW_GROUPS
from rundown_engine.kinds.lows import LowKind
from rundown_engine.kinds.made import MADE_GROUPS, MadeKind


class Sorting(NamedTuple):
    """One way to sort holdings, in which each is of exactly one kind."""

    title: str
    kinds: tuple[KindNode, ...]


@dataclass(frozen=True, slots=True)
class KindShare:
    name: str
    share: float
    """Of the whole range's weight, from 0 to 1."""
    count: int
    """Its holdings, whatever they weigh."""
    children: tuple["KindShare", ...] = ()


@dataclass(frozen=True, slots=True)
class BreakdownSection:
    title: str
    shares: tuple[KindShare, ...]
    """They add up to 1, and the children of each add up to it."""


@dataclass(frozen=True, slots=True)
class Breakdown:
    sections: tuple[BreakdownSection, ...]
    count: int
    """The holdings that were sorted."""
    is_sample: bool


def breakdown(game: Game, holdings: Range, board: Cards = (), gone: Cards = ()) -> Breakdown:
    """Of the holdings that need no card of the board and none that is `gone`. Before the flop, by starting hands."""
    check_hole_size(game, holdings.holes)
    if (live := holdings.without(mask_of(board + gone))) is None:
        raise InvalidInputError("all of the range needs cards that are in use")
    holes = live.holes if live.arranged else sensibly_arranged(game, live.holes)
    weights = live.weights / live.weights.sum()
    sections = [BreakdownSection(title, shares_of(kinds, weights)) for title, kinds in sortings(game, holes, board)]
    return Breakdown(tuple(sections), len(live), live.is_sample)


def shares_of(kinds: Iterable[KindNode], weights: Floats) -> tuple[KindShare, ...]:
    return tuple(
        KindShare(kind.name, float(weights[kind.rows].sum()), len(kind.rows), shares_of(kind.children, weights))
        for kind in kinds
    )


def sortings(game: Game, holes: Ints, board: Cards) -> list[Sorting]:
    """By made hand, draw, blocker and low, leaving out what the board rules out. SOHE rows have their pair first."""
    if not board:
        return [Sorting("Starting hands", starting_kinds(game, holes, arranged=True))]
    found: list[Sorting] = []
    for half in game.halves:
        if not half.low:
            high = HighHits(half, holes, board)
        for title, levels in _low_levels(LowHits(half, holes, board), high) if half.low else _high_levels(high):
            kinds = tree_of(levels)
            # The last name is always the lack of a draw, a blocker or a low.
            if title == "Made hands" or [kind.name for kind in kinds] != [levels[0].names[-1]]:
                found.append(Sorting(f"{half.label}: {title.lower()}" if game.is_arranged else title, kinds))
    return found


def _high_levels(hits: HighHits) -> list[tuple[str, list[Labels]]]:
    is_wrap, nut_outs = hits.straight_draws.is_among(WRAPS.values()), hits.nut_straight_outs
    to_the_nuts = {
        "All to the nuts": is_wrap & (nut_outs == hits.straight_outs),
        "Some to the nuts": is_wrap & (nut_outs > 0),
        "None to the nuts": is_wrap,
    }
    return [
        ("Made hands", grouped(hits.made, MADE_GROUPS)),
        ("Flush draws", grouped(hits.flush_draws, FLUSH_DRAW_GROUPS)),
        ("Straight draws", [*grouped(hits.straight_draws, {"Wrap": WRAPS.values()}), first_that_fits(to_the_nuts, "")]),
        ("Blockers", [hits.blockers]),
    ]


def _low_levels(hits: LowHits, high: HighHits) -> list[tuple[str, list[Labels]]]:
    has_low = hits.lows.is_at_least(LowKind.WEAK_DRAW)
    with_high = {
        "With two pair or better": has_low & (high.made.is_at_least(MadeKind.BOTTOM_TWO)),
        "With one pair": has_low & (high.made.is_at_least(MadeKind.UNDERPAIR)),
        "With no high": has_low,
    }
    can_change = hits.lows.is_among([LowKind.NUT, LowKind.NUT_DRAW]) & (len(hits.board) < 5)
    protection = {"With a backup": can_change & hits.is_protected, "Can be counterfeited": can_change}
    return [("Lows", [hits.lows, first_that_fits(with_high, ""), first_that_fits(protection, "")])]


def grouped(labels: Labels, groups: Mapping[str, Iterable[str]]) -> list[Labels]:
    """Two levels of a tree: each name's group, then the name. A name with no group stands for itself."""
    group_of = {name: group for group, names in groups.items() for name in names}
    tops = [group_of.get(name, name) for name in labels.names]
    names = tuple(dict.fromkeys(tops))
    within = tuple(name if name in group_of else "" for name in labels.names)
    return [Labels(names, np.array([names.index(top) for top in tops])[labels.places]), Labels(within, labels.places)]
