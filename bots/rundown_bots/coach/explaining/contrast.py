"""Which two options a reason compares, and which part of their values tells them apart."""

from typing import NamedTuple

from rundown_bots.coach.explanation import Cause
from rundown_bots.coach.grading import grade_of, pot_of
from rundown_bots.coach.verdicts import Advice, GradedOption
from rundown_bots.coach.wording import is_clearly_better, is_excused_by_habits, is_excused_by_noise
from rundown_engine.events import Street

MANY_FOLDS = 0.15
_CLEARLY_MORE_FOLDS = 0.06
_PRICES_PART = 0.25
_STRONG, _WELL_AHEAD, _NEARLY_SURE = 0.55, 0.65, 0.8
"""Equities against the likely hands."""


class Contrast(NamedTuple):
    right: GradedOption
    """The play that the reason speaks for: the one that was made if it is no fault, and else the best."""
    other: GradedOption | None
    """None where there is no other kind of play."""
    cause: Cause


def contrast_in(advice: Advice, opponents: int, *, is_raked: bool) -> Contrast:
    played = played_in(advice)
    if played and grade_of(advice, played).is_fault:
        right, other = advice.best, played
    elif played and is_excused_by_habits(advice, played):
        return Contrast(played, advice.best, Cause.THESE_OPPONENTS)
    elif played and is_excused_by_noise(advice, played):
        return Contrast(played, advice.best, Cause.UNSURE)
    else:
        return _contrast_without_a_fault(advice, played or advice.best, opponents, is_raked)
    return Contrast(right, other, _cause(advice, right, other, opponents, is_raked))


def _contrast_without_a_fault(advice: Advice, right: GradedOption, opponents: int, is_raked: bool) -> Contrast:
    """The play is compared with the one that a player would most likely have weighed it against."""
    others = [option for option in advice.options if option.action != right.action]
    if not others:
        return Contrast(right, None, Cause.CLOSE)
    rival, call = others[0], _passive_in(advice)
    fold = next((option for option in others if option.action == "fold"), None)
    if right.action == "fold" and call and not advice.is_first_in:
        if advice.equity < advice.price:
            return Contrast(right, call, Cause.PRICE_MISSED)
        rival = call
    elif right is call and fold and is_clearly_better(advice, right, fold):
        # Unless it is a strong hand that chose not to raise, the reason to give is why it stays in at all.
        is_slow_play = rival.to and advice.equity >= _STRONG and is_clearly_better(advice, right, rival)
        rival = rival if is_slow_play else fold
    if not is_clearly_better(advice, right, rival):
        return Contrast(right, rival, Cause.CLOSE)
    return Contrast(right, rival, _cause(advice, right, rival, opponents, is_raked))


def played_in(advice: Advice) -> GradedOption | None:
    return next((option for option in advice.options if option.played), None)


def has_betting_to_come(advice: Advice) -> bool:
    call_to_pot = advice.price / (1 - advice.price)
    return advice.street < Street.RIVER and advice.stack_to_pot > call_to_pot + 0.1


def _passive_in(advice: Advice) -> GradedOption | None:
    return next((option for option in advice.options if option.action in ("check", "call")), None)


def _cause(advice: Advice, right: GradedOption, other: GradedOption, opponents: int, is_raked: bool) -> Cause:
    passive = _passive_in(advice)
    if right.to and other.to:
        return _cause_of_size(right, other, opponents)
    if right.to:
        # A raise gains over a fold what the call gains, and then what raising adds to that.
        if other.action == "fold" and passive and passive.ev_bb >= right.ev_bb / 2 and not advice.is_first_in:
            return _cause_to_stay(advice, passive)
        return _cause_to_bet(advice, right, max(0, other.ev_bb), opponents)
    if other.to:
        return _cause_not_to_bet(advice, right, other, opponents)
    if right.action != "fold":
        return _cause_to_stay(advice, right)
    # A hand that only just misses the price, and loses far more than that, loses it in the later bets.
    short_by = (advice.price - advice.equity) * pot_of(advice)
    if short_by > (-_PRICES_PART * other.ev_bb if has_betting_to_come(advice) else 0):
        return Cause.PRICE_MISSED
    if has_betting_to_come(advice):
        return Cause.LATER_LOSSES
    if advice.counts_prizes:
        return Cause.PRIZES
    return Cause.RAKE if is_raked else Cause.UNCLEAR


def _cause_to_stay(advice: Advice, passive: GradedOption) -> Cause:
    if passive.action == "check":
        return Cause.FREE_CHECK
    if advice.equity >= advice.price:
        return Cause.PRICE_MET
    return Cause.LATER_WINNINGS if has_betting_to_come(advice) else Cause.UNCLEAR


def _cause_to_bet(advice: Advice, bet: GradedOption, without_betting: float, opponents: int) -> Cause:
    """A bet's gain has two parts: the pots that it takes at once, and the rest, which it makes when it is called."""
    from_folds = bet.all_fold * (advice.pot_bb - without_betting)
    when_called = bet.ev_bb - without_betting - from_folds
    leads = is_ahead(bet, opponents)
    if bet.all_fold >= MANY_FOLDS and (not leads or (from_folds > when_called and advice.equity < _NEARLY_SURE)):
        return Cause.THEY_FOLD
    return Cause.WORSE_HANDS_PAY if leads else Cause.UNCLEAR


def _cause_not_to_bet(advice: Advice, right: GradedOption, bet: GradedOption, opponents: int) -> Cause:
    if not is_ahead(bet, opponents):
        return Cause.BETTER_HANDS_STAY
    if right.action == "fold":
        return Cause.PRIZES if advice.counts_prizes else Cause.UNCLEAR
    if advice.equity >= _STRONG and (bet.all_fold >= MANY_FOLDS or bet.share >= _WELL_AHEAD):
        return Cause.WORSE_HANDS_FOLD
    return Cause.TOO_THIN if advice.street and bet.share < _WELL_AHEAD else Cause.UNCLEAR


def _cause_of_size(right: GradedOption, other: GradedOption, opponents: int) -> Cause:
    more_folds = right.all_fold - other.all_fold
    if (right.to or 0) > (other.to or 0):
        if is_ahead(right, opponents):
            return Cause.LARGER_WINS_MORE
        return Cause.LARGER_FOLDS_MORE if more_folds >= _CLEARLY_MORE_FOLDS else Cause.UNCLEAR
    if other.share < 0.5:
        return Cause.SMALLER_RISKS_LESS
    return Cause.SMALLER_IS_CALLED if more_folds < 0 else Cause.UNCLEAR


def is_ahead(bet: GradedOption, opponents: int) -> bool:
    """Whether it gets back more than it puts in when it is called. Of several opponents, two may call."""
    return bet.share >= (0.5 if opponents == 1 else 0.42)
