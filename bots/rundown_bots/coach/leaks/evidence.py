"""From a review to its chances of each leak, and from many chances to the leaks that they show."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from math import ceil, floor, hypot, sqrt
from typing import NamedTuple

from rundown_bots.coach.leaks.catalogue import LEAKS, Leak
from rundown_bots.coach.leaks.spots import LeakSpot, spots_in
from rundown_bots.coach.verdicts import Fault, Review
from rundown_engine.hand import Hand

FEWEST_MISTAKES, FEWEST_CHANCES = 3, 5
LEAST_LOSS = 2
"""In big blinds. Less than this is a few close spots, which the coach may well have misjudged."""
_Z_99 = 2.58  # Some forty leaks are tried, so at 95% confidence one would be reported by chance.
_DOUBT = 0.03
"""Added to each chance's variance, since the tables and solves are not sure even of an "always" or a "never"."""
_TOLERANCE = 0.1
"""However large the sample, a frequency may be off by this part of itself, or of its opposite if that is rarer."""


class Chance(NamedTuple):
    """One decision, as evidence for or against one leak."""

    leak: str
    place: int
    did: bool
    balanced: float
    """How often the balanced strategy does it there, with the same cards."""
    loss: float
    """In big blinds, where the decision was a mistake of this leak. Else 0."""


class LeakTotals(NamedTuple):
    """Sums over the chances of one leak in one game."""

    leak: str
    game: str
    chances: int
    did: int
    balanced: float
    balanced_squares: float
    mistakes: int
    loss: float


class Proof(Enum):
    FOUND = auto()
    TOO_LITTLE = auto()
    """The frequency is off, but there are too few mistakes or chances, or they cost next to nothing."""
    ON_TARGET = auto()
    OPPOSITE = auto()
    """The frequency is off the other way."""


class Finding(NamedTuple):
    leak: Leak
    proof: Proof
    chances: int
    did: int
    target: tuple[int, int]
    """In percent: where a balanced player's frequency would lie, in these very spots and with the same cards."""
    mistakes: int
    loss: float
    game: str
    """Where it cost the most."""

    @property
    def percent(self) -> int:
        return round(100 * self.did / self.chances)


def chances_in(hand: Hand, review: Review) -> Iterator[Chance]:
    for spot in spots_in(hand, review):
        for leak in LEAKS.values():
            play = leak.lean.play
            if play in spot.balanced and leak.where(spot):
                loss = spot.decision.loss_bb if _is_mistake_of(leak, spot) else 0
                yield Chance(leak.key, spot.decision.place, play in spot.played, min(1, spot.balanced[play]), loss)


def _is_mistake_of(leak: Leak, spot: LeakSpot) -> bool:
    decision, lean = spot.decision, leak.lean
    if decision.fault not in lean.faults or (lean.play in spot.played) != lean.too_often:
        return False
    was_too_large = (decision.played.to or 0) > (decision.advice.best.to or 0)
    return decision.fault is not Fault.SIZE or was_too_large == lean.too_often


def findings(totals: Iterable[LeakTotals]) -> list[Finding]:
    """The leaks that have a mistake and that the player's frequency does not contradict, the costliest first."""
    by_leak = defaultdict(list)
    for each in totals:
        if each.leak in LEAKS:
            by_leak[each.leak].append(each)
    weighed = [_weighed(LEAKS[key], of_games) for key, of_games in by_leak.items()]
    weighed = [each for each in weighed if each.mistakes and each.proof is not Proof.OPPOSITE]
    found = {each.leak.key for each in weighed if each.proof is Proof.FOUND}
    # A mistake that fits two leaks is reported under one.
    narrow = [each for each in weighed if each.leak.unless and each.leak.key in found]
    narrow = [each for each in narrow if found.isdisjoint(each.leak.unless)]
    replaced = {key for each in narrow for key in each.leak.unless}
    kept = narrow + [each for each in weighed if not (each.leak.unless or each.leak.key in replaced)]
    return sorted(kept, key=lambda each: -each.loss)


def _weighed(leak: Leak, of_games: Sequence[LeakTotals]) -> Finding:
    chances, did, balanced, squares, mistakes, loss = map(sum, zip(*(each[2:] for each in of_games), strict=True))
    usual = min(1, max(0, balanced / chances))
    spread = sqrt(max(0, balanced - squares) + _DOUBT * chances) / chances
    reach = hypot(_Z_99 * spread, _TOLERANCE * min(usual, 1 - usual))
    low, high = floor(100 * max(0, usual - reach)), ceil(100 * min(1, usual + reach))
    game = max(of_games, key=lambda each: each.loss).game
    finding = Finding(leak, Proof.ON_TARGET, chances, did, (low, high), mistakes, loss, game)
    if low <= finding.percent <= high:
        return finding
    if (finding.percent > high) != leak.lean.too_often:
        return finding._replace(proof=Proof.OPPOSITE)
    is_enough = mistakes >= FEWEST_MISTAKES and chances >= FEWEST_CHANCES and loss >= LEAST_LOSS
    return finding._replace(proof=Proof.FOUND if is_enough else Proof.TOO_LITTLE)
