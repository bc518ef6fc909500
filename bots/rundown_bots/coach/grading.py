"""From the values of a spot's options to the grade of one of them."""

from math import hypot

from rundown_bots.coach.verdicts import Advice, Fault, Grade, GradedOption

NOISE_IN_ERRORS = 2
MIXED_IN, OFTEN = 0.1, 0.35
"""From these frequencies on, a play is fine, and as good as the best."""
# A grade starts at a part of the pot, held between two numbers of big blinds.
_STEPS = ((Grade.BLUNDER, 0.55, 2, 30), (Grade.MISTAKE, 0.17, 0.8, 10), (Grade.INACCURACY, 0.05, 0.25, 3))
_STARTING_STEPS = (*_STEPS[:2], (Grade.INACCURACY, 0.03, 0.25, 3))
"""Before the flop a small loss counts sooner, since the same choice comes up in every round."""
_HARDLY_EVER = 0.05
_SPLIT_STEPS = ((Grade.BLUNDER, 0.08), (Grade.MISTAKE, 0.035), (Grade.INACCURACY, 0.012))
_BETS = ("bet", "raise")
_BLUFFS_SHARE = 0.15
"""A bet is a bluff where it has less than this against the hands that stay."""


def grade_of(advice: Advice, option: GradedOption) -> Grade:
    """A play that the balanced strategy mixes in, or that is best against these opponents, is never a fault."""
    best, theirs = advice.best, advice.best_against_them
    loss = best.ev_bb - option.ev_bb
    if loss <= 0 or option.frequency >= OFTEN:
        return Grade.BEST
    if theirs and theirs.against_them_bb is not None and option.against_them_bb is not None:
        loss = min(loss, theirs.against_them_bb - option.against_them_bb)
    doubt = noise(best, option)
    if not (advice.street or option.to or option.holdem) and option.frequency < _HARDLY_EVER:
        doubt /= NOISE_IN_ERRORS  # The frequency is learnt apart from the value, and bears it out.
    if option.frequency >= MIXED_IN or loss <= doubt:
        return Grade.FINE
    if option.action == "split":
        return next((grade for grade, share in _SPLIT_STEPS if best.share - option.share >= share), Grade.FINE)
    grade = _grade_for(advice, loss)
    if grade.is_fault and advice.street and _is_bluff(best) and not option.to:
        # All that a bluff gains rests on the others folding, so leaving it out is an inaccuracy at worst.
        without_bluffs = max(each.ev_bb for each in advice.options if not _is_bluff(each))
        grade = _grade_for(advice, min(loss, without_bluffs - option.ev_bb))
        return grade if grade.is_fault else Grade.INACCURACY
    return grade


def _grade_for(advice: Advice, loss: float) -> Grade:
    steps = _STEPS if advice.street else _STARTING_STEPS
    reached = (grade for grade, part, least, most in steps if loss >= max(least, min(part * pot_of(advice), most)))
    return next(reached, Grade.FINE)


def _is_bluff(option: GradedOption) -> bool:
    return bool(option.to) and option.share < _BLUFFS_SHARE


def noise(one: GradedOption, other: GradedOption) -> float:
    """The largest difference in big blinds that the errors of two values could explain."""
    return NOISE_IN_ERRORS * hypot(one.error_bb, other.error_bb)


def pot_of(advice: Advice) -> float:
    """In big blinds, once called."""
    return advice.pot_bb / (1 - advice.price)


def fault_of(advice: Advice, option: GradedOption) -> Fault:
    better = advice.best.action
    if option.action == "split":
        return Fault.SPLIT
    if option.action == "fold":
        return Fault.FOLDED
    if option.action in _BETS:
        return Fault.SIZE if better in _BETS else Fault.OVERPLAYED
    # A call that loses chips was too loose, even where a bluff might have done better than a fold.
    return Fault.PASSIVE if better in _BETS and option.ev_bb >= 0 else Fault.CALLED
