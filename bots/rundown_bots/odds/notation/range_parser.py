"""Reading a range's text into a rule: how patterns, percentages, macros, kinds and saved ranges are joined."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from rundown_bots.odds.notation.kind_words import WORDS, Classifier, OfKind
from rundown_bots.odds.notation.pattern_text import (
    MOST_PATTERNS,
    RANK_MACROS,
    RangeScanner,
    RangeSyntaxError,
    read_patterns,
    too_many_patterns,
)
from rundown_bots.odds.notation.patterns import FULL_WEIGHT, AllOf, AnyOf, Not, Percentiles, Rule, Weighted
from rundown_bots.odds.notation.saved_ranges import NAME, text_named
from rundown_engine.cards import Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game

LONGEST_RANGE = 1000
DEEPEST_BRACKETS = 20
_NUMBER = r"([0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
# ProPokerTools marks its ranking for six seats with 6h. There is one ranking here.
_PERCENT = re.compile(f"{_NUMBER}(?:(?:%(?:6h)?)?-{_NUMBER})?%(?:6h)?")
_WEIGHT = re.compile("[0-9]+")
_WORD = re.compile("[a-z0-9]+(?:-[a-z][a-z0-9]*)*")
_MACROS = {
    "ds": "xxyy",
    "ss": "xxyz",
    "np": "!RR",
    "op": "RRON",
    "tp": "RROO",
    "nt": "!RRR",
    "0g": "AKQJ-",
    "1g": "AKQT-,AKJT-,AQJT-",
    "2g": "AKQ9-,AKT9-,AJT9-",
    "s": "xx",
    "o": "xy",
}
_MACRO = re.compile(rf"\$({'|'.join(_MACROS)})")
_UNKNOWN_MACRO = re.compile(rf"\$(?![{''.join(RANK_MACROS).lower()}])")


def read_rule(text: str, game: Game, board: Cards, saved: Mapping[str, str]) -> Rule:
    return _Parser(game, board, saved).whole(text, depth=0)


class _Parser:
    """`,` binds loosest, then `@`, then `:` and `!` from left to right."""

    def __init__(self, game: Game, board: Cards, saved: Mapping[str, str]) -> None:
        self._game, self._board, self._saved = game, board, saved
        self._classifier = Classifier(game, board)
        self._patterns = 0
        self._open_names: list[str] = []

    def whole(self, text: str, depth: int) -> Rule:
        if len(text) > LONGEST_RANGE:
            raise InvalidInputError(f"a range is at most {LONGEST_RANGE:,} characters long, not {len(text):,}")
        reader = RangeScanner(text)
        rule = self._any_of(reader, depth)
        if not reader.is_done:
            raise reader.unexpected()
        return rule

    def _any_of(self, reader: RangeScanner, depth: int) -> Rule:
        rules = [self._weighted(reader, depth)]
        while reader.take(","):
            rules.append(self._weighted(reader, depth))
        return AnyOf(tuple(rules))

    def _weighted(self, reader: RangeScanner, depth: int) -> Rule:
        rule = self._all_of(reader, depth)
        if not reader.take("@"):
            return rule
        start, digits = reader.position, reader.take_match(_WEIGHT)
        if not digits or not 1 <= int(digits[0]) <= FULL_WEIGHT:
            raise RangeSyntaxError(f"a weight is a whole number from 1 to {FULL_WEIGHT}", start)
        return Weighted(rule, int(digits[0]))

    def _all_of(self, reader: RangeScanner, depth: int) -> Rule:
        rules = [] if reader.next == "!" else [self._simple(reader, depth)]
        while (joint := reader.take(":!")) or reader.next == "$":
            is_excluded = joint == "!" or reader.take("!")  # `:!` says the same as `!`.
            rule = self._simple(reader, depth)
            rules.append(Not(rule) if is_excluded else rule)
        return AllOf(tuple(rules))

    def _simple(self, reader: RangeScanner, depth: int) -> Rule:
        start = reader.position
        if reader.next in ("(", "#") and depth == DEEPEST_BRACKETS:
            raise RangeSyntaxError(f"brackets and saved ranges nest at most {DEEPEST_BRACKETS} deep", start)
        if reader.take("("):
            rule = self._any_of(reader, depth + 1)
            if not reader.take(")"):
                raise RangeSyntaxError("this ( is never closed", start) if reader.is_done else reader.unexpected()
            return rule
        if reader.take("#"):
            return self._saved_range(reader, start, depth + 1)
        rules = self._percentiles(reader) or self._macro(reader) or self._kind(reader) or self._cards(reader)
        self._patterns += len(rules)
        if self._patterns > MOST_PATTERNS:
            raise too_many_patterns(start)
        return AnyOf(tuple(rules))

    def _saved_range(self, reader: RangeScanner, start: int, depth: int) -> Rule:
        if not (found := reader.take_match(NAME)):
            raise RangeSyntaxError("after # comes the name of a saved range", start)
        name, text = found[0], text_named(found[0], self._saved)
        if text is None:
            raise RangeSyntaxError(f"no range is saved as #{name}", start)
        if name in self._open_names:
            raise RangeSyntaxError(f"#{name} is made from itself", start)
        self._open_names.append(name)
        try:
            rule = self.whole("*" if text.lower() == "random" else text, depth)
        except RangeSyntaxError as error:
            raise RangeSyntaxError(f"in #{name}, {error.problem}", start) from error
        self._open_names.pop()
        return rule

    def _percentiles(self, reader: RangeScanner) -> list[Rule]:
        start = reader.position
        if not (found := reader.take_match(_PERCENT)):
            return []
        best, worst = sorted((float(found[1]), float(found[2] or 0)))
        if worst > 100:
            raise RangeSyntaxError("a percentage is at most 100", start)
        return [Percentiles(self._game, best, worst)]

    def _macro(self, reader: RangeScanner) -> list[Rule]:
        start = reader.position
        if found := reader.take_match(_MACRO):
            try:
                # A parser of its own, so that the only possible fault is a hand with too few cards.
                inner = _Parser(self._game, (), {})
                rule = inner.whole(_MACROS[found[1]], depth=0)
            except RangeSyntaxError:
                raise RangeSyntaxError(f"{found[0]} needs more than {self._game.hole_size} cards", start) from None
            self._patterns += inner._patterns - 1
            return [rule]
        if reader.peek(_UNKNOWN_MACRO):
            raise RangeSyntaxError(f"after $ comes one of {', '.join([*_MACROS, *RANK_MACROS])}", start)
        return []

    def _kind(self, reader: RangeScanner) -> list[Rule]:
        start, found = reader.position, reader.peek(_WORD)
        if not found or not (word := WORDS.get(found[0].replace("-", ""))):
            return []
        if word.is_low and not any(half.low for half in self._game.halves):
            raise RangeSyntaxError(f"{found[0]} needs a Hi/Lo game", start)
        if word.needs_board and not self._board:
            raise RangeSyntaxError(f"{found[0]} needs a board", start)
        reader.take_match(_WORD)
        return [OfKind(self._classifier, word, reader.take("+-") if word.needs_board else "")]

    def _cards(self, reader: RangeScanner) -> list[Rule]:
        word = reader.peek(_WORD)
        try:
            return read_patterns(reader, self._game.hole_size)
        except RangeSyntaxError as error:
            if word and (close := get_close_matches(word[0], WORDS, n=1, cutoff=0.75)):
                raise RangeSyntaxError(
                    f"{error.problem}; the nearest kind of hand is {close[0]}", error.position
                ) from None
            raise
