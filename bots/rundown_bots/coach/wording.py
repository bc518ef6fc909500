"""Verdicts, and the words for a review's figures."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rundown_bots.coach.grading import grade_of, noise
from rundown_bots.coach.verdicts import Advice, Grade, GradedOption
from rundown_engine.cards import Card, cards_text
from rundown_engine.naming import sentence_case

_DOING = {
    "fold": "folding",
    "check": "checking",
    "call": "calling",
    "bet": "betting",
    "raise": "raising",
    "split": "splitting",
    "arrange": "arranging",
}
_FAULTS = {Grade.INACCURACY: "an inaccuracy", Grade.MISTAKE: "a mistake", Grade.BLUNDER: "a blunder"}
_FEWEST_PERCENT_NAMED = 10
_GAP_WORTH_A_WORD = 0.02
"""Of the pot, or of the better play's value where that is more."""


def shown(cards: Iterable[Card]) -> str:
    """Cards within a sentence, marked so that a screen can give them their suits and colours."""
    return f"[{cards_text(cards, ' ')}]"


def big_blinds(amount: float) -> str:
    return f"{amount:.1f} bb" if abs(amount) < 9.95 else f"{amount:,.0f} bb"


def frequency_percents(options: Sequence[GradedOption]) -> dict[GradedOption, int]:
    """Whole percents that keep their sum, which rounding each by itself does not."""
    percents = {option: int(100 * option.frequency) for option in options}
    missing = round(100 * sum(option.frequency for option in options)) - sum(percents.values())
    for option in sorted(options, key=lambda option: percents[option] - 100 * option.frequency)[:missing]:
        percents[option] += 1
    return percents


def percent(share: float) -> str:
    """A small share is never rounded to 0%, nor a large one to 100%.

    >>> [percent(share) for share in (0, 0.003, 0.25, 0.997, 1)]
    ['0%', '<1%', '25%', '>99%', '100%']
    """
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 - 1e-6 else f"{share:.0%}"


def equity_sentence(advice: Advice, holding: str) -> str:
    needs = f", and a call needs {advice.price:.0%}" if advice.price else ""
    return f"Your hand: {holding}. It has {percent(advice.equity)} against the likely hands{needs}."


def rank_words(top: float) -> str:
    return f"the top {max(top, 0.01):.0%}" if top <= 0.5 else f"the bottom {max(1 - top, 0.01):.0%}"


def starting_hand_sentence(holding: str, top: float) -> str:
    return f"{sentence_case(holding)}: in {rank_words(top)} of starting hands."


def choice_name(option: GradedOption) -> str:
    """For an option that `sets_hands`."""
    return "arrangement" if option.hands else "split"


def verdict(advice: Advice, played: GradedOption | None) -> tuple[str, str]:
    """A heading, and a line below it on the other options. With no option played, what to do."""
    best = advice.best
    if played is None and best.sets_hands:
        return f"The best {choice_name(best)}", ""
    if played is None:
        also = [each for each in advice.options if each.action != best.action and _is_as_good(advice, each)]
        return f"Best is to {best.action}", f"{sentence_case(doing(also[0]))} is fine too" if also else ""
    grade = grade_of(advice, played)
    is_same_action = played.action == best.action
    subject = sentence_case(doing(played))
    if played.sets_hands:
        subject = f"That {choice_name(played)}"
    elif is_same_action and grade.is_fault:
        subject = f"That {played.action} size"
    if grade is Grade.BEST:
        return f"{subject} was right", ""
    better = f"another {choice_name(played)}" if played.sets_hands else doing(best, played)
    if grade is Grade.FINE:
        return f"{subject} was fine", f"{sentence_case(better)} is {_how_much_better(advice, played)}"
    return f"{subject} was {_FAULTS[grade]}", f"Best was {better if is_same_action else f'to {best.action}'}"


def is_clearly_better(advice: Advice, one: GradedOption, other: GradedOption) -> bool:
    return one.ev_bb - other.ev_bb > max(noise(one, other), _GAP_WORTH_A_WORD * max(advice.pot_bb, one.ev_bb))


def is_excused_by_habits(advice: Advice, played: GradedOption) -> bool:
    """Whether the play would be a fault against balanced opponents, and is none against these."""
    return _is_a_fault_only_if(advice, played, lambda option: replace(option, against_them_bb=None))


def is_excused_by_noise(advice: Advice, played: GradedOption) -> bool:
    """Whether the play would be a fault if the values were exact, and is none since they are not."""
    return _is_a_fault_only_if(advice, played, lambda option: replace(option, gap_error_bb=0))


def _is_a_fault_only_if(advice: Advice, played: GradedOption, changed: Callable[[GradedOption], GradedOption]) -> bool:
    would_be = grade_of(replace(advice, options=tuple(map(changed, advice.options))), changed(played))
    return would_be.is_fault and not grade_of(advice, played).is_fault


def _is_as_good(advice: Advice, option: GradedOption) -> bool:
    is_behind = is_clearly_better(advice, advice.best, option) or is_excused_by_noise(advice, option)
    return not (is_behind or grade_of(advice, option).is_fault)


def _how_much_better(advice: Advice, played: GradedOption) -> str:
    if is_excused_by_noise(advice, played):
        return "perhaps better"
    if not is_clearly_better(advice, advice.best, played):
        return "about as good"
    return "the balanced play" if is_excused_by_habits(advice, played) else "a little better"


def figures_sentence(advice: Advice, played: GradedOption | None) -> str:
    """What a fault cost, and how the balanced strategy mixes its plays."""
    sentences = []
    if played and grade_of(advice, played).is_fault:
        loss = big_blinds(advice.best.ev_bb - played.ev_bb)
        sentences.append(f"{sentence_case(doing(advice.best, played))} is worth about {loss} more.")
    if mixed := _mix(advice):
        sentences.append(f"{sentence_case(mixed)}.")
    return " ".join(sentences)


def against_them(advice: Advice, played: GradedOption | None) -> str:
    """The best play against these opponents. Empty unless it clearly differs from the balanced play."""
    theirs, best = advice.best_against_them, advice.best
    if theirs is None:
        return ""
    whom = f"Going by {advice.decisions_seen:,} decisions seen at this table"
    loss = (theirs.against_them_bb or 0) - ((played or best).against_them_bb or 0)
    if played and best.ev_bb - played.ev_bb > max(noise(best, played), loss) and not grade_of(advice, played).is_fault:
        return f"{whom}, though, {doing(played)} is as good as anything here."
    if loss > noise(theirs, played or best) and theirs is not best:
        return f"{whom}, {doing(theirs, played or best)} wins about {big_blinds(loss)} more against this opposition."
    return ""


def doing(option: GradedOption, instead_of: GradedOption | None = None) -> str:
    if instead_of and option.action == instead_of.action:
        return f"a {'larger' if (option.to or 0) > (instead_of.to or 0) else 'smaller'} {option.action}"
    return _DOING[option.action]


def _mix(advice: Advice) -> str:
    """Such as `the balanced strategy calls 60% and raises 40% of the time`. Empty where it has one action."""
    totals: Counter[str] = Counter()
    for option, share in frequency_percents(advice.options).items():
        totals[option.action] += share
    parts = [f"{action}s {total}%" for action, total in totals.most_common() if total >= _FEWEST_PERCENT_NAMED]
    if len(parts) < 2:
        return ""
    return f"with this hand the balanced strategy {', '.join(parts[:-1])} and {parts[-1]} of the time"


def split_sentence(advice: Advice, played: GradedOption | None) -> str:
    best = advice.best
    if played is None or not grade_of(advice, played).is_fault:
        shown = played or best
        halves = f"{shown.holdem_share:.0%} of the Hold’em half and {shown.omaha_share:.0%} of the Omaha half"
        return f"This split takes {halves}, and no other takes {'more' if shown is best else 'much more'} in all."
    lost = "Omaha" if best.omaha_share - played.omaha_share > best.holdem_share - played.holdem_share else "Hold’em"
    kept = "Hold’em" if lost == "Omaha" else "Omaha"
    if best.omaha_share >= played.omaha_share and best.holdem_share >= played.holdem_share:
        return f"The best split is stronger in both halves, most of all in {lost}."
    return f"Your split gives up more in {lost} than it gains in {kept}."


def split_details(advice: Advice, played: GradedOption | None) -> str:
    best = advice.best
    keeps = f"Keeping [{best.holdem[:2]} {best.holdem[2:]}] for Hold’em takes {best.share:.1%} of the pot"
    return f"{keeps}." if played is None or played is best else f"{keeps}, and yours {played.share:.1%}."
