"""A review as a game review's figures: how accurate its decisions were, and which of them deserves praise."""

from collections.abc import Iterable
from math import exp, sqrt
from typing import NamedTuple

from rundown_bots.coach.explanation import Cause
from rundown_bots.coach.grading import pot_of
from rundown_bots.coach.verdicts import Grade, GradedDecision, GradedOption
from rundown_bots.coach.wording import is_clearly_better

_LOSS_SCALE = 0.08
"""A fault that costs this part of the pot scores 37%. A mistake starts near 12%, and a blunder at 0."""
_LARGEST_POT = 55
"""In big blinds. As in the grades, a loss in a larger pot is measured against this one."""
_EASY_CALL = 0.12
"""With this much more equity than the price asks, nobody thinks of folding."""
_HOPELESS_BET = 0.2
_MERIT_OF_THE_OBVIOUS = 1e-4
"""So little that such a play is praised only where no other is."""


class Accuracy(NamedTuple):
    """A weighted mean, kept as its two sums so that hands add up."""

    points: float = 0
    weight: float = 0

    @property
    def percent(self) -> int | None:
        """100 only where no decision was a fault."""
        if not self.weight:
            return None
        return 100 if self.points >= self.weight else min(99, round(100 * self.points / self.weight))


class Praise(NamedTuple):
    decision: GradedDecision
    gain_bb: float
    """Over the best play of another kind."""
    merit: float
    """The gain, or a small part of it for a play that was obvious or hardly better."""


def accuracy_of(decisions: Iterable[GradedDecision]) -> Accuracy:
    """A decision weighs as the root of its pot, so that neither the many easy folds nor one huge pot decide it."""
    points = weight = 0.0
    for decision in decisions:
        pot = min(pot_of(decision.advice), _LARGEST_POT)
        score = exp(-decision.loss_bb / (_LOSS_SCALE * pot)) if decision.grade.is_fault else 1
        points, weight = points + score * sqrt(pot), weight + sqrt(pot)
    return Accuracy(points, weight)


def best_play(decisions: Iterable[GradedDecision]) -> Praise | None:
    """The right play that gained the most over one that a player might well have made instead."""
    found = []
    for decision in decisions:
        played = decision.played
        others = [each for each in decision.advice.options if each.action != played.action]
        is_right = decision.grade is Grade.BEST and decision.advice.reason.cause is not Cause.CLOSE
        if is_right and others and (gain := played.ev_bb - others[0].ev_bb) > 0:
            stands_out = is_clearly_better(decision.advice, played, others[0]) and _is_tempting(decision, others[0])
            if stands_out or (played.action != "fold" and decision.advice.street):
                found.append(Praise(decision, gain, gain if stands_out else gain * _MERIT_OF_THE_OBVIOUS))
    return max(found, key=lambda praise: praise.merit, default=None)


def _is_tempting(decision: GradedDecision, other: GradedOption) -> bool:
    """Nobody folds to an easy price or a free check, or pays to go on with next to nothing."""
    advice = decision.advice
    if other.action == "fold":
        return advice.equity < advice.price + _EASY_CALL and decision.played.action != "check"
    if decision.played.action == "fold":
        return bool(advice.price) and advice.equity > advice.price / 2
    return not other.to or other.share > _HOPELESS_BET
