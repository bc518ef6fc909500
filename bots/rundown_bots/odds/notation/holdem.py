"""What Hold'em players and solvers write that ProPokerTools does not: `AKs`, `Axo`, `AKhh` and `AA:0.5`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.odds.holdings import Holdings, all_holdings
from rundown_bots.odds.notation.patterns import CardPattern, Rule, Wanted, only
from rundown_bots.odds.notation.scanner import RangeScanner, RangeSyntaxError
from rundown_engine.cards import RANKS, SUITS

_RANK = f"(?:10|[{RANKS.lower()}])"
_SUIT = f"[{SUITS}]"
_ENDS = r"(?=$|[-+,:!)@$\]])"
_HAND = re.compile(rf"({_RANK})({_RANK}|x)([so]|({_SUIT})\4?)?{_ENDS}")
_ONE_SUIT_AND_X = re.compile(rf"({_RANK})({_SUIT})x({_SUIT}?){_ENDS}")
_NUMBER = r"(?:[0-9]*\.[0-9]+|[0-9]+\.?)(?:e-[0-9]+)?"
# A hand or a span of hands, as a list from another program has them.
_LISTED_HANDS = rf"(?:{_RANK}{_SUIT}?(?:{_RANK}|x)[{SUITS}o]{{0,2}}(?:\+|-(?=\w))?){{1,2}}"
_GAP_BETWEEN_HANDS = re.compile(
    rf"(?<![^\s,;(])({_LISTED_HANDS}(?:[:@]{_NUMBER})?)[\s;](?=\s*{_LISTED_HANDS}(?![^\s,;:@)]))", re.IGNORECASE
)
_PERCENT_AFTER_HANDS = re.compile(rf"({_LISTED_HANDS}):({_NUMBER})%(?=$|[,)])")
_WEIGHT = re.compile(rf":({_NUMBER})(?=$|[,)])")
_DECIMAL_COMMA = re.compile(r":0,([0-9]+)(?=$|[,)])")


def with_commas(text: str) -> str:
    """Lists of hands are also written with spaces, semicolons or line breaks between them. Positions stay the same.

    >>> with_commas("QQ+ AKs:0.5; AhJh")
    'QQ+,AKs:0.5, AhJh'
    """
    # The name of a saved range may hold spaces.
    return text if "#" in text else _GAP_BETWEEN_HANDS.sub(r"\1,", text)


def read_hands(scanner: RangeScanner) -> list[tuple[CardPattern, ...]]:
    """Empty where what comes next is not written in this way. The kicker `x` is any lower card."""
    start = scanner.position
    if found := scanner.take_match(_HAND):
        high, low, suffix = found[1], found[2], found[3] or ""
        if suffix in ("c", "d", "h") and high == low:  # A pair with one card of that suit.
            suits: tuple[Wanted, Wanted] = (only(SUITS.index(suffix)), None)
        else:
            suits = _suits(high.upper(), low.upper().replace("X", "x"), suffix, start)
    elif found := scanner.take_match(_ONE_SUIT_AND_X):
        high, low = found[1], "x"
        suits = (only(SUITS.index(found[2])), only(SUITS.index(found[3])) if found[3] else None)
    else:
        return []
    if low != "x":
        ranks = [sorted((_rank(high), _rank(low)), reverse=True)]
    elif scanner.next in ("+", "-") or not _rank(high):
        raise RangeSyntaxError("x is any lower card, so it takes no + or -, and cannot follow a 2", start)
    else:
        ranks = [[_rank(high), kicker] for kicker in range(_rank(high))]
    return [tuple(CardPattern(only(rank), suit) for rank, suit in zip(each, suits, strict=True)) for each in ranks]


def _rank(text: str) -> int:
    return RANKS.index(text.upper().replace("10", "T"))


def _suits(high: str, low: str, suffix: str, start: int) -> tuple[Wanted, Wanted]:
    if not suffix:
        return None, None
    if suffix == "o":
        return "x", "y"
    if high == low:
        raise RangeSyntaxError(f"a pair cannot be suited; write {high}{low}", start)
    if suffix == "s":
        return "x", "x"
    if len(suffix) == 1:
        raise RangeSyntaxError(
            f"{high}{low}{suffix} is unclear; write {high}{suffix}{low}{suffix} for two cards of that suit,"
            f" or {high}[{low.replace('x', '*')}{suffix}] for one",
            start,
        )
    return only(SUITS.index(suffix[0])), only(SUITS.index(suffix[0]))


def refuse_a_percent_as_weight(scanner: RangeScanner) -> None:
    """Some programs mean half weight by `AA:50%`, and ProPokerTools the aces among the best half of all hands."""
    if found := scanner.peek(_PERCENT_AFTER_HANDS):
        percent = found[2]
        raise RangeSyntaxError(
            f":{percent}% is unclear; write :{float(percent) / 100:g} for a weight, or put {percent}%: first for those"
            f" among the best {percent}% of hands",
            scanner.position,
        )


def weight_follows(scanner: RangeScanner) -> bool:
    return bool(scanner.peek(_WEIGHT))


def read_weight(scanner: RangeScanner) -> float | None:
    """From 0 to 1. None where no weight comes next."""
    start = scanner.position
    if found := scanner.peek(_DECIMAL_COMMA):
        problem = f":0,{found[1]} is unclear; write :0.{found[1]} for a weight, or :0.0 if another hand follows"
        raise RangeSyntaxError(problem, start)
    if not (found := scanner.take_match(_WEIGHT)):
        return None
    if (weight := float(found[1])) > 1:
        raise RangeSyntaxError("a weight after a colon is from 0 to 1, as in AA:0.5", start)
    return weight


@dataclass(frozen=True, slots=True)
class WeightedList:
    """Where entries overlap the narrower one decides, so `22+,AA:0.5` has half of the aces. Of equals, the later."""

    rules: tuple[Rule, ...]
    """The widest first."""
    weights: tuple[float, ...]

    @classmethod
    def of(cls, entries: Iterable[tuple[Rule, float]]) -> "WeightedList":
        return cls(*zip(*sorted(entries, key=lambda entry: -_count(entry[0])), strict=True))

    def weigh(self, holdings: Holdings) -> Floats:
        weights = np.zeros(holdings.shape, dtype=np.float32)
        for rule, weight in zip(self.rules, self.weights, strict=True):
            own = rule.weigh(holdings)
            weights[own > 0] = own[own > 0] * weight
        return weights


def _count(rule: Rule) -> int:
    return sum(int(np.count_nonzero(rule.weigh(block))) for block in all_holdings(2))
