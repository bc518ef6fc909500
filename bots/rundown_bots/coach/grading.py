"""From the values of a spot's options to the grade of one of them."""

from math import hypot

from rundown_bots.coach.verdicts import Advice, Fault, Grade, Option

NOISE_IN_ERRORS = 2
# A grade starts at a part of the pot, held between two numbers of big blinds.
_STEPS = ((Grade.BLUNDER, 0.55, 2, 30), (Grade.MISTAKE, 0.17, 0.8, 10), (Grade.INACCURACY, 0.05, 0.25, 3))
_SPLIT_STEPS = ((Grade.BLUNDER, 0.08), (Grade.MISTAKE, 0.035), (Grade.INACCURACY, 0.012))
_PUSHES = ("bet", "raise")


def grade_of(advice: Advice, option: Option) -> Grade:
    best = advice.best
    loss = best.ev_bb - option.ev_bb
    if loss <= 0:
        return Grade.BEST
    if loss <= NOISE_IN_ERRORS * hypot(best.error_bb, option.error_bb):
        return Grade.FINE
    if option.action == "split":
        return next((grade for grade, share in _SPLIT_STEPS if best.share - option.share >= share), Grade.FINE)
    pot = advice.pot_bb / (1 - advice.price)
    reached = (grade for grade, part, least, most in _STEPS if loss >= max(least, min(part * pot, most)))
    return next(reached, Grade.FINE)


def fault_of(advice: Advice, option: Option) -> Fault:
    better = advice.best.action
    if option.action == "split":
        return Fault.SPLIT
    if option.action == "fold":
        return Fault.FOLDED
    if option.action in _PUSHES:
        return Fault.SIZE if better in _PUSHES else Fault.OVERPLAYED
    # A call that loses chips was too loose, even where a bluff might have done better than a fold.
    return Fault.PASSIVE if better in _PUSHES and option.ev_bb >= 0 else Fault.CALLED
