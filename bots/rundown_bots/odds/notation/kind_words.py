"""Kinds of hands in a range, such as `set+`, `nfd` and `wrap`. Every name that a breakdown shows is such a word."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Bools, Ints, mask_of, masks_of
from rundown_bots.odds.holdings import Holdings
from rundown_bots.odds.kinds.board import WRAPS, HighHits, LowHits
from rundown_bots.odds.kinds.starting import high_levels
from rundown_bots.odds.kinds.tree import Labels, first_that_fits
from rundown_bots.odds.notation.patterns import FULL_WEIGHT
from rundown_bots.odds.starting_hands import sensibly_arranged
from rundown_engine.cards import Cards
from rundown_engine.games import Game, Half
from rundown_engine.kinds.blockers import BlockerKind
from rundown_engine.kinds.flushes import FLUSH_DRAW_GROUPS, FLUSH_DRAWS, FlushDrawKind
from rundown_engine.kinds.lows import LOW_DRAWS, LOWS, LowKind
from rundown_engine.kinds.made import MADE_GROUPS, MadeKind
from rundown_engine.kinds.straights import StraightDrawKind


class _OneHalf:
    """The ways to sort some holdings for one half."""

    def __init__(self, half: Half, holes: Ints, board: Cards) -> None:
        self._half, self._holes, self._board = half, holes, board

    @cached_property
    def high(self) -> HighHits:
        return HighHits(self._half, self._holes, self._board)

    @cached_property
    def low(self) -> LowHits:
        return LowHits(self._half, self._holes, self._board)

    @cached_property
    def starting(self) -> tuple[Labels, Labels, Labels]:
        return high_levels(self._holes[:, self._half.first_card : self._half.last_card])


class Word(NamedTuple):
    labels: Callable[[_OneHalf], Labels]
    names: Sequence[str]
    """Neighbours among the labels' names, best first."""
    is_low: bool = False
    needs_board: bool = True


def _words(
    labels: Callable[[_OneHalf], Labels], names: Sequence[str], more: dict[str, Sequence[str]], **options: bool
) -> dict[str, Word]:
    meanings: dict[str, Sequence[str]] = {**{name: [name] for name in names}, **more}
    return {re.sub("[ -]", "", word.lower()): Word(labels, each, **options) for word, each in meanings.items()}


def _yes_or_no(name: str, test: Callable[[_OneHalf], Bools], **options: bool) -> dict[str, Word]:
    return _words(lambda half: first_that_fits({name: test(half)}, ""), [name], {}, **options)


def _is_nut_wrap(half: _OneHalf) -> Bools:
    hits = half.high
    found: Bools = hits.straight_draws.is_among(WRAPS.values()) & (hits.nut_straight_outs == hits.straight_outs)
    return found


_ONE_PAIR = [MadeKind.OVERPAIR, *MADE_GROUPS["Top pair"], *MADE_GROUPS["Lower pair"]]
WORDS = {
    **_words(
        lambda half: half.high.made,
        list(MadeKind),
        {**MADE_GROUPS, "pair": _ONE_PAIR, "2pair": MADE_GROUPS["Two pair"], "tptk": [MadeKind.TOP_PAIR_TOP_KICKER]},
    ),
    **_words(
        lambda half: half.high.flush_draws,
        list(FlushDrawKind),
        {
            **FLUSH_DRAW_GROUPS,
            "nfd": [FlushDrawKind.NUT],
            "fd": FLUSH_DRAWS,
            "bdfd": FLUSH_DRAW_GROUPS["Backdoor flush draw"],
        },
    ),
    **_words(
        lambda half: half.high.straight_draws,
        [*WRAPS.values(), *StraightDrawKind],
        {
            **{f"wrap{outs}": [name] for outs, name in WRAPS.items()},
            "wrap": list(WRAPS.values()),
            "straight draw": [*WRAPS.values(), StraightDrawKind.OPEN_ENDED, StraightDrawKind.GUTSHOT],
            "oesd": [StraightDrawKind.OPEN_ENDED],
            "redraw": [StraightDrawKind.REDRAW],
        },
    ),
    **_words(
        lambda half: half.high.blockers,
        list(BlockerKind),
        {"blocker": list(BlockerKind)[:-1], "nut blocker": [BlockerKind.NUT_FLUSH]},
    ),
    **_words(
        lambda half: half.low.lows,
        list(LowKind),
        {"low": LOWS, "low draw": LOW_DRAWS, "nld": [LowKind.NUT_DRAW]},
        is_low=True,
    ),
    **_yes_or_no("nuts", lambda half: half.high.is_nuts),
    **_yes_or_no("nut wrap", _is_nut_wrap),
    **_yes_or_no("backup", lambda half: half.low.is_protected, is_low=True),
    **_words(
        lambda half: half.starting[0], ["Broadways", "Rundowns", "Suited aces", "Connectors"], {}, needs_board=False
    ),
    **_words(
        lambda half: half.starting[2],
        ["Triple-suited", "Double-suited", "Single-suited", "Rainbow"],
        {},
        needs_board=False,
    ),
}
"""By their letters and digits alone."""


class Classifier:
    """Sorts holdings once for all the words of one range."""

    def __init__(self, game: Game, board: Cards) -> None:
        self.game, self.board = game, board
        self._last: tuple[Holdings, Ints, list[_OneHalf]] | None = None

    def halves_of(self, holdings: Holdings) -> tuple[Ints, list[_OneHalf]]:
        """After the places of the holdings that matter and need no card of the board."""
        last = self._last
        if last is None or last[0] is not holdings:
            places = np.arange(np.prod(holdings.shape)) if holdings.wanted is None else holdings.wanted
            holes = holdings.cards(places)
            is_free = masks_of(holes) & np.uint64(mask_of(self.board)) == 0
            holes = sensibly_arranged(self.game, holes[is_free])
            last = holdings, places[is_free], [_OneHalf(half, holes, self.board) for half in self.game.halves]
            self._last = last
        return last[1:]


@dataclass(frozen=True, slots=True)
class OfKind:
    """In SOHE, met where either half is of the kind."""

    classifier: Classifier
    word: Word
    direction: str = ""
    """`+` for this kind or better, `-` for this kind or worse."""

    def weigh(self, holdings: Holdings) -> Ints:
        places, halves = self.classifier.halves_of(holdings)
        weights = np.zeros(holdings.shape, dtype=np.uint8)
        for half, sorted_half in zip(self.classifier.game.halves, halves, strict=True):
            if half.low == self.word.is_low and len(places):
                weights.put(places[self._fits(self.word.labels(sorted_half))], FULL_WEIGHT)
        return weights

    def _fits(self, labels: Labels) -> Bools:
        fits, names = labels.is_among(self.word.names), self.word.names
        if self.direction == "+":
            return labels.is_at_least(names[-1])
        return fits | ~labels.is_at_least(names[-1]) if self.direction else fits
