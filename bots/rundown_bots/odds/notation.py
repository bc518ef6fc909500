"""Ranges in the notation of ProPokerTools. docs/odds.md lists what is supported.

>>> from rundown_engine.games import GAMES
>>> len(parse_range("AxAyxy", GAMES["omaha"]).listed())
864
"""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rundown_bots.odds.arrays import Bools, Ints
from rundown_bots.odds.holdings import Holdings, all_holdings
from rundown_bots.odds.pattern_text import RangeSyntaxError, Reader, read_patterns
from rundown_bots.odds.patterns import FULL_WEIGHT, AllOf, AnyOf, Not, Percentiles, Rule, Weighted
from rundown_bots.odds.ranges import Range
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game

LONGEST_RANGE = 1000
DEEPEST_BRACKETS = 20
MOST_PATTERNS = 250
MOST_LISTED = 1 << 20
_PERCENT = re.compile(r"([0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:%?-([0-9]+(?:\.[0-9]+)?))?%")
_MACROS = {"ds": "xxyy", "ss": "xxyz", "np": "!RR", "op": "RRON", "tp": "RROO", "nt": "!RRR"}


@dataclass(frozen=True)
class ParsedRange:
    rule: Rule
    size: int

    def matches(self, holes: Ints) -> Bools:
        """For each row of cards."""
        blocks = np.array_split(holes, len(holes) // 4096 + 1)
        return np.concatenate([self.rule.weigh(Holdings.of(block)) > 0 for block in blocks])

    def listed(self) -> Range:
        """Every holding; or, of more than `MOST_LISTED`, one picked at random from each run of a few."""
        blocks = [(block, self.rule.weigh(block).ravel()) for block in all_holdings(self.size)]
        count = sum(int(np.count_nonzero(weights)) for _, weights in blocks)
        if not count:
            raise InvalidInputError("the range is empty: no hand fits it")
        run, rng, holes, weights = -(-count // MOST_LISTED), np.random.default_rng(0), [], []
        for block, of_block in blocks:
            places = np.flatnonzero(of_block)
            picks = np.arange(0, len(places), run)
            picks += rng.integers(run, size=len(picks))
            places = places[picks[picks < len(places)]]
            holes.append(block.cards(places))
            weights.append(of_block[places])
        return Range(np.concatenate(holes), np.concatenate(weights), is_sample=run > 1)


def parse_range(text: str, game: Game) -> ParsedRange:
    if len(text) > LONGEST_RANGE:
        raise InvalidInputError(f"a range is at most {LONGEST_RANGE:,} characters long, not {len(text):,}")
    parser = _Parser(text, game)
    rule = parser.any_of(0)
    if not parser.reader.is_done:
        raise parser.reader.unexpected()
    return ParsedRange(rule, game.hole_size)


@lru_cache(maxsize=12)
def listed_range(text: str, game: Game) -> Range:
    return parse_range(text, game).listed()


class _Parser:
    """`,` binds loosest, then `@`, then `:` and `!` from left to right."""

    def __init__(self, text: str, game: Game) -> None:
        self.reader, self._game, self._patterns = Reader(text), game, 0

    def any_of(self, depth: int) -> Rule:
        rules = [self._weighted(depth)]
        while self.reader.take(","):
            rules.append(self._weighted(depth))
        return AnyOf(tuple(rules))

    def _weighted(self, depth: int) -> Rule:
        rule = self._all_of(depth)
        if not self.reader.take("@"):
            return rule
        start, digits = self.reader.position, self.reader.take_match(re.compile(r"[0-9]+"))
        if not digits or not 1 <= int(digits[0]) <= FULL_WEIGHT:
            raise RangeSyntaxError(f"a weight is a whole number from 1 to {FULL_WEIGHT}", start)
        return Weighted(rule, int(digits[0]))

    def _all_of(self, depth: int) -> Rule:
        rules = [] if self.reader.next == "!" else [self._simple(depth)]
        while (joint := self.reader.take(":!")) or self.reader.next == "$":
            rules.append(Not(self._simple(depth)) if joint == "!" else self._simple(depth))
        return AllOf(tuple(rules))

    def _simple(self, depth: int) -> Rule:
        reader, start = self.reader, self.reader.position
        if reader.take("("):
            if depth == DEEPEST_BRACKETS:
                raise RangeSyntaxError(f"brackets nest at most {DEEPEST_BRACKETS} deep", start)
            rule = self.any_of(depth + 1)
            if not reader.take(")"):
                raise RangeSyntaxError("this ( is never closed", start) if reader.is_done else reader.unexpected()
            return rule
        rules = self._percentiles(start) or self._macro(start) or read_patterns(reader, self._game.hole_size)
        self._patterns += len(rules)
        if self._patterns > MOST_PATTERNS:
            raise RangeSyntaxError(f"a range has at most {MOST_PATTERNS} patterns, with its spans spelt out", start)
        return AnyOf(tuple(rules))

    def _percentiles(self, start: int) -> list[Rule]:
        if not (found := self.reader.take_match(_PERCENT)):
            return []
        best, worst = (float(found[1]), float(found[2])) if found[2] else (0, float(found[1]))
        if not best <= worst <= 100:
            raise RangeSyntaxError("percentages rise from 0 to at most 100, as in 10%-30%", start)
        return [Percentiles(self._game, best, worst)]

    def _macro(self, start: int) -> list[Rule]:
        if not self.reader.take("$"):
            return []
        name = self.reader.take_match(re.compile("|".join(_MACROS)))
        if not name:
            raise RangeSyntaxError(f"after $ comes one of {', '.join(_MACROS)}", start)
        try:
            return [parse_range(_MACROS[name[0]], self._game).rule]
        except RangeSyntaxError:
            raise RangeSyntaxError(f"${name[0]} needs more than {self._game.hole_size} cards", start) from None
