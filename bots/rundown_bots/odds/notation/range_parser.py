"""Reading a range's text into a rule: how patterns, percentages, macros, kinds and saved ranges are joined."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from rundown_bots.odds.notation import holdem
from rundown_bots.odds.notation.kind_words import WORDS, Classifier, OfKind
from rundown_bots.odds.notation.limits import DEEPEST_BRACKETS, check_length, most_patterns, too_many_patterns
from rundown_bots.odds.notation.pattern_text import (
    RANK_MACROS,
    read_patterns,
)
from rundown_bots.odds.notation.patterns import FULL_WEIGHT, AllOf, AnyOf, Not, Percentiles, Rule, Weighted
from rundown_bots.odds.notation.saved_ranges import NAME, text_named
from rundown_bots.odds.notation.scanner import RangeScanner, RangeSyntaxError
from rundown_engine.cards import Cards
from rundown_engine.games import Game

_NUMBER = r"([0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
# ProPokerTools marks its ranking for six seats with 6h. There is one ranking here.
_PERCENT = re.compile(f"{_NUMBER}(?:(?:%(?:6h)?)?-{_NUMBER})?%(?:6h)?")
_WEIGHT = re.compile("[0-9]+")
_FRACTION_AFTER_COLON = re.compile(r":(?:[01]?\.[0-9]+|[01])(?=$|[,)])")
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
        self._is_holdem = game.hole_size == 2
        self._patterns = 0
        self._open_names: list[str] = []

    def whole(self, text: str, depth: int) -> Rule:
        check_length(text, self._game.hole_size)
        scanner = RangeScanner(holdem.with_commas(text) if self._is_holdem else text)
        rule = self._any_of(scanner, depth)
        if not scanner.is_done:
            raise scanner.unexpected()
        return rule

    def _any_of(self, scanner: RangeScanner, depth: int) -> Rule:
        if self._is_holdem:
            return self._holdem_list(scanner, depth)
        rules = [self._weighted(scanner, depth)]
        while scanner.take(","):
            rules.append(self._weighted(scanner, depth))
        return AnyOf(tuple(rules))

    def _holdem_list(self, scanner: RangeScanner, depth: int) -> Rule:
        rules: list[Rule] = []
        weights: list[float | None] = []
        # Programs that export a list may end it with a comma.
        while not rules or (scanner.take(",") and not scanner.is_done):
            holdem.refuse_a_percent_as_weight(scanner)
            rules.append(self._weighted(scanner, depth))
            weights.append(holdem.read_weight(scanner))
        if all(weight is None for weight in weights):
            return AnyOf(tuple(rules))
        return holdem.WeightedList.of(zip(rules, [1 if weight is None else weight for weight in weights], strict=True))

    def _weighted(self, scanner: RangeScanner, depth: int) -> Rule:
        rule = self._all_of(scanner, depth)
        if not scanner.take("@"):
            return rule
        start, digits = scanner.position, scanner.take_match(_WEIGHT)
        if not digits or not 1 <= int(digits[0]) <= FULL_WEIGHT:
            raise RangeSyntaxError(f"a weight is a whole number from 1 to {FULL_WEIGHT}", start)
        return Weighted(rule, int(digits[0]))

    def _all_of(self, scanner: RangeScanner, depth: int) -> Rule:
        rules = [] if scanner.next == "!" else [self._simple(scanner, depth)]
        while not self._weight_follows(scanner) and ((joint := scanner.take(":!")) or scanner.next == "$"):
            is_excluded = joint == "!" or scanner.take("!")  # `:!` says the same as `!`.
            rule = self._simple(scanner, depth)
            rules.append(Not(rule) if is_excluded else rule)
        return AllOf(tuple(rules))

    def _weight_follows(self, scanner: RangeScanner) -> bool:
        if self._is_holdem:
            return holdem.weight_follows(scanner)
        if scanner.peek(_FRACTION_AFTER_COLON):
            raise RangeSyntaxError(
                f"in {self._game.label} a weight is a percent after @, as in AA@50", scanner.position
            )
        return False

    def _simple(self, scanner: RangeScanner, depth: int) -> Rule:
        start = scanner.position
        if scanner.next in ("(", "#") and depth == DEEPEST_BRACKETS:
            raise RangeSyntaxError(f"brackets and saved ranges nest at most {DEEPEST_BRACKETS} deep", start)
        if scanner.take("("):
            rule = self._any_of(scanner, depth + 1)
            if not scanner.take(")"):
                raise RangeSyntaxError("this ( is never closed", start) if scanner.is_done else scanner.unexpected()
            return rule
        if scanner.take("#"):
            return self._saved_range(scanner, start, depth + 1)
        rules = self._percentiles(scanner) or self._macro(scanner) or self._kind(scanner) or self._cards(scanner)
        self._patterns += len(rules)
        if self._patterns > most_patterns(self._game.hole_size):
            raise too_many_patterns(self._game.hole_size, start)
        return AnyOf(tuple(rules))

    def _saved_range(self, scanner: RangeScanner, start: int, depth: int) -> Rule:
        if not (found := scanner.take_match(NAME)):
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

    def _percentiles(self, scanner: RangeScanner) -> list[Rule]:
        start = scanner.position
        if not (found := scanner.take_match(_PERCENT)):
            return []
        best, worst = sorted((float(found[1]), float(found[2] or 0)))
        if worst > 100:
            raise RangeSyntaxError("a percentage is at most 100", start)
        return [Percentiles(self._game, best, worst)]

    def _macro(self, scanner: RangeScanner) -> list[Rule]:
        start = scanner.position
        if found := scanner.take_match(_MACRO):
            try:
                # A parser of its own, so that the only possible fault is a hand with too few cards.
                inner = _Parser(self._game, (), {})
                rule = inner.whole(_MACROS[found[1]], depth=0)
            except RangeSyntaxError:
                raise RangeSyntaxError(f"{found[0]} needs more than {self._game.hole_size} cards", start) from None
            self._patterns += inner._patterns - 1
            return [rule]
        if scanner.peek(_UNKNOWN_MACRO):
            raise RangeSyntaxError(f"after $ comes one of {', '.join([*_MACROS, *RANK_MACROS])}", start)
        return []

    def _kind(self, scanner: RangeScanner) -> list[Rule]:
        start, found = scanner.position, scanner.peek(_WORD)
        if not found or not (word := WORDS.get(found[0].replace("-", ""))):
            return []
        if word.is_low and not any(half.low for half in self._game.halves):
            raise RangeSyntaxError(f"{found[0]} needs a Hi/Lo game", start)
        if word.needs_board and not self._board:
            raise RangeSyntaxError(f"{found[0]} needs a board", start)
        scanner.take_match(_WORD)
        return [OfKind(self._classifier, word, scanner.take("+-") if word.needs_board else "")]

    def _cards(self, scanner: RangeScanner) -> list[Rule]:
        word = scanner.peek(_WORD)
        try:
            return read_patterns(scanner, self._game.hole_size)
        except RangeSyntaxError as error:
            if word and (close := get_close_matches(word[0], WORDS, n=1, cutoff=0.75)):
                raise RangeSyntaxError(
                    f"{error.problem}; the nearest kind of hand is {close[0]}", error.position
                ) from None
            raise
