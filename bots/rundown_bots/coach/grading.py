"""From the values of a spot's options to the grade of one of them."""

from rundown_bots.coach.verdicts import Advice, Fault, Grade, GradedOption
from rundown_engine.events import Street

MIXED_IN = 0.1
"""From this frequency on, the balanced strategy is said to make a play."""
# A grade starts at a part of the pot, held between two numbers of big blinds.
_LARGE_STEPS = ((Grade.BLUNDER, 0.55, 2, 30), (Grade.MISTAKE, 0.17, 0.8, 10))
_INACCURACY_PARTS = {Street.PREFLOP: 0.03, Street.FLOP: 0.08, Street.TURN: 0.08, Street.RIVER: 0.05}
"""Before the flop a small loss counts sooner, since the same choice comes up in every round. On the flop and the turn
it counts later: those values rest on a simplified later street, an error that no other seed would show."""
_LEAST_FAULT, _SURE_FAULT = 0.25, 3
_FINEST_PART = 0.02
"""Of the pot. A bet's value rests on the replies to it, which a solve has no more exactly than that."""
_FIXED_LIMIT_MOST = 0.2
"""Of the upper numbers. No decision there can risk much of a large pot, and a bet won or lost is a great deal."""
_OF_THE_PRICE = 0.6
_AS_GOOD = 0.2
"""Of the smallest fault. A play that loses less is as good as the best."""
_SHARE_STEPS = {
    "split": ((Grade.BLUNDER, 0.08), (Grade.MISTAKE, 0.035), (Grade.INACCURACY, 0.012)),
    "arrange": ((Grade.BLUNDER, 0.12), (Grade.MISTAKE, 0.05), (Grade.INACCURACY, 0.02)),
}
_BETS = ("bet", "raise")


def grade_of(advice: Advice, option: GradedOption) -> Grade:
    """By what the play cost: against balanced opponents, or against these where that is known and is less."""
    best, theirs = advice.best, advice.best_against_them
    loss = best.ev_bb - option.ev_bb
    if option.sets_hands:
        reached = (grade for grade, share in _SHARE_STEPS[option.action] if best.share - option.share >= share)
        return Grade.BEST if loss <= 0 else Grade.FINE if loss <= noise(best, option) else next(reached, Grade.FINE)
    steps = _steps(pot_of(advice), advice.street, advice.is_fixed_limit)
    if option.to or (best.to and option.action != "fold"):
        steps = {grade: max(least, _FINEST_PART * pot_of(advice)) for grade, least in steps.items()}
    if not option.to and advice.price:
        # A call can lose no more than its price, however large the pot, so a fold or call is held against that too.
        passive = [each.ev_bb for each in advice.options if not each.to]
        if max(passive) - option.ev_bb >= max(_LEAST_FAULT, _OF_THE_PRICE * advice.price * pot_of(advice)):
            steps[Grade.INACCURACY] = min(steps[Grade.INACCURACY], _OF_THE_PRICE * advice.price * pot_of(advice))
    if loss <= _AS_GOOD * steps[Grade.INACCURACY]:
        return Grade.BEST
    if theirs and theirs.against_them_bb is not None and option.against_them_bb is not None:
        loss = min(loss, theirs.against_them_bb - option.against_them_bb)
    if loss <= noise(best, option):
        return Grade.FINE
    return next((grade for grade, least in steps.items() if loss >= least), Grade.FINE)


def smallest_fault(pot_bb: float, street: Street, is_fixed_limit: bool) -> float:
    """In big blinds, for the pot once called."""
    return _steps(pot_bb, street, is_fixed_limit)[Grade.INACCURACY]


def _steps(pot_bb: float, street: Street, is_fixed_limit: bool) -> dict[Grade, float]:
    scale = _FIXED_LIMIT_MOST if is_fixed_limit else 1
    steps = (*_LARGE_STEPS, (Grade.INACCURACY, _INACCURACY_PARTS[street], _LEAST_FAULT, _SURE_FAULT))
    return {grade: max(least, min(part * pot_bb, scale * most)) for grade, part, least, most in steps}


def noise(one: GradedOption, other: GradedOption) -> float:
    """The largest difference in big blinds that the errors of two values could explain."""
    return max(one.gap_error_bb, other.gap_error_bb)


def pot_of(advice: Advice) -> float:
    """In big blinds, once called."""
    return advice.pot_bb / (1 - advice.price)


def fault_of(advice: Advice, option: GradedOption) -> Fault:
    better = advice.best.action
    if option.sets_hands:
        return Fault.SPLIT
    if option.action == "fold":
        return Fault.FOLDED
    if option.action in _BETS:
        return Fault.SIZE if better in _BETS else Fault.OVERPLAYED
    # A call that loses chips was too loose, even where a bluff might have done better than a fold.
    return Fault.PASSIVE if better in _BETS and option.ev_bb >= 0 else Fault.CALLED
