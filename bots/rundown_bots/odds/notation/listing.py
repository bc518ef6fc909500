"""Ranges in the notation of ProPokerTools and of Hold'em players. docs/odds.md lists what is supported.

>>> from rundown_engine.games import GAMES
>>> len(parse_range("AxAyxy", GAMES["omaha"]).listed())
864
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from rundown_bots.odds.arrays import Bools, Ints
from rundown_bots.odds.holdings import Holdings, all_holdings
from rundown_bots.odds.notation.holdem import WeightedList
from rundown_bots.odds.notation.kind_words import OfKind
from rundown_bots.odds.notation.patterns import AllOf, AnyOf, Not, Pattern, Rule, Weighted
from rundown_bots.odds.notation.range_cache import RangeCache
from rundown_bots.odds.notation.range_parser import read_rule
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.spare_memory import mark_as_spare
from rundown_engine.cards import Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game

MOST_LISTED = 1 << 20
_ROWS_AT_A_TIME = 4096
_remembered = RangeCache(most_ranges=12, most_holdings=3 * MOST_LISTED)
mark_as_spare(_remembered.clear)


@dataclass(frozen=True)
class ParsedRange:
    rule: Rule
    size: int

    def matches(self, holes: Ints) -> Bools:
        """For each row of cards."""
        blocks = np.array_split(holes, len(holes) // _ROWS_AT_A_TIME + 1)
        return np.concatenate([self.rule.weigh(Holdings.of(block)) > 0 for block in blocks])

    def listed(self) -> Range:
        """Every holding; or, of more than `MOST_LISTED`, one picked at random from each run of a few.

        Kinds of hands are too slow to test on 20 million holdings, so the picking comes before them.
        """
        loose = _without_kinds(self.rule, self.size)
        blocks = [(block, loose.weigh(block).ravel()) for block in all_holdings(self.size)]
        count = sum(int(np.count_nonzero(weights)) for _, weights in blocks)
        run, rng, holes, weights = max(1, -(-count // MOST_LISTED)), np.random.default_rng(0), [], []
        for block, of_block in blocks:
            places = np.flatnonzero(of_block)
            places = places[one_of_each_run(len(places), run, rng)]
            if loose != self.rule:
                of_block = self.rule.weigh(replace(block, wanted=places)).ravel()
                places = places[of_block[places] > 0]
            holes.append(block.cards(places))
            weights.append(of_block[places])
        if not any(map(len, holes)):
            raise InvalidInputError(f"the range is empty: no hand{' of a large sample' if run > 1 else ''} fits it")
        return Range(np.concatenate(holes), np.concatenate(weights), is_sample=run > 1)


def parse_range(text: str, game: Game, board: Cards = (), saved: Mapping[str, str] | None = None) -> ParsedRange:
    """Kinds of hands such as `set+` need the board, and `#name` needs the `saved` texts by name."""
    return ParsedRange(read_rule(text, game, board, saved or {}), game.hole_size)


def listed_range(text: str, game: Game, board: Cards = (), saved: Mapping[str, str] | None = None) -> Range:
    """The last few that name no kind of hand are remembered."""
    parsed = parse_range(text, game, board, saved)
    has_kinds = _without_kinds(parsed.rule, parsed.size) != parsed.rule
    return parsed.listed() if has_kinds else _remembered.get(parsed, parsed.listed)


def one_of_each_run(count: int, run: int, rng: np.random.Generator) -> Ints:
    """A fair sample of the numbers below `count`, with none twice."""
    picks = np.arange(0, count, run)
    picks += rng.integers(run, size=len(picks))
    return picks[picks < count]


def _without_kinds(rule: Rule, size: int, is_negated: bool = False) -> Rule:
    """A rule that takes every holding that this one could."""
    match rule:
        case OfKind():
            return Not(Pattern((), size)) if is_negated else Pattern((), size)
        case AnyOf(rules) | AllOf(rules):
            return type(rule)(tuple(_without_kinds(each, size, is_negated) for each in rules))
        case WeightedList(rules) if any(_without_kinds(each, size) != each for each in rules):
            return Not(Pattern((), size)) if is_negated else Pattern((), size)
        case Not(inner):
            return Not(_without_kinds(inner, size, not is_negated))
        case Weighted(inner, weight):
            return Weighted(_without_kinds(inner, size, is_negated), weight)
    return rule
