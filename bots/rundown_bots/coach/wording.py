"""The sentences of a review, made from its figures."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rundown_bots.coach.grading import MIXED_IN, grade_of, noise
from rundown_bots.coach.verdicts import Advice, Grade, GradedOption
from rundown_engine.cards import Card, cards_text
from rundown_engine.events import Street
from rundown_engine.naming import sentence_case

_DOING = {"fold": "folding", "check": "checking", "call": "calling", "bet": "betting", "raise": "raising"}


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


def equity_sentence(advice: Advice, holding: str, against: str) -> str:
    needs = f", and a call needs {advice.price:.0%}" if advice.price else ""
    return f"With {holding} you have {advice.equity:.0%} against {against}{needs}."


def rank_words(top: float) -> str:
    return f"the top {max(top, 0.01):.0%}" if top <= 0.5 else f"the bottom {max(1 - top, 0.01):.0%}"


def starting_hand_sentence(holding: str, top: float, width: float, spot: str) -> str:
    usual = f"a strong player {spot} about {width:.0%} here" if spot else ""
    return f"{sentence_case(holding)}: in {rank_words(top)} of starting hands" + (f", and {usual}." if usual else ".")


def verdict(advice: Advice, played: GradedOption | None) -> str:
    """With no option played, what to do; else how it compares."""
    best = advice.best
    mixed = _mix(advice)
    if played is None:
        return f"It is close: {mixed}." if mixed else f"{sentence_case(_doing(best))} is best{_reason(advice, None)}."
    grade = grade_of(advice, played)
    if grade is Grade.BEST or (played.frequency >= MIXED_IN and mixed):
        if mixed:
            return f"{sentence_case(_doing(played))} is {'right' if grade is Grade.BEST else 'fine'}: {mixed}."
        return f"{sentence_case(_doing(played))} is best{_reason(advice, played)}."
    better, loss = _doing(best, played), best.ev_bb - played.ev_bb
    if played.frequency >= MIXED_IN:
        return f"That size is one of the balanced strategy’s own, though {better} is more usual."
    if grade is Grade.FINE and advice.is_first_in and played.action == "call":
        return f"Limping costs little here, but {better} is the balanced play."
    if grade is Grade.FINE and loss <= noise(best, played):
        return f"{sentence_case(_doing(played))} is fine: {better} is more usual, but not clearly worth more."
    if grade is Grade.FINE:
        return f"Against balanced play, {better} is worth about {big_blinds(loss)} more."
    return f"{sentence_case(better)} is worth about {big_blinds(loss)} more{_reason(advice, played)}."


def against_them(advice: Advice, played: GradedOption | None) -> str:
    """The best play against these opponents. Empty unless it clearly differs from the balanced play."""
    theirs, best = advice.best_against_them, advice.best
    if theirs is None:
        return ""
    whom = f"Going by {advice.decisions_seen:,} decisions seen at this table"
    loss = (theirs.against_them_bb or 0) - ((played or best).against_them_bb or 0)
    if played and best.ev_bb - played.ev_bb > max(noise(best, played), loss) and not grade_of(advice, played).is_fault:
        return f"{whom}, though, {_doing(played)} is as good as anything here."
    if loss > noise(theirs, played or best) and theirs is not best:
        return f"{whom}, {_doing(theirs, played or best)} wins about {big_blinds(loss)} more against this opposition."
    return ""


def _doing(option: GradedOption, instead_of: GradedOption | None = None) -> str:
    if instead_of and option.action == instead_of.action:
        return f"a {'larger' if (option.to or 0) > (instead_of.to or 0) else 'smaller'} {option.action}"
    return _DOING[option.action]


def _mix(advice: Advice) -> str:
    """Such as `the balanced strategy calls 60% and raises 40% of the time`. Empty where it has one action."""
    totals: Counter[str] = Counter()
    for option, percent in frequency_percents(advice.options).items():
        totals[option.action] += percent
    parts = [f"{action}s {total}%" for action, total in totals.most_common() if total / 100 >= MIXED_IN]
    if len(parts) < 2:
        return ""
    return f"with this hand the balanced strategy {', '.join(parts[:-1])} and {parts[-1]} of the time"


def _reason(advice: Advice, played: GradedOption | None) -> str:
    best, to_come = (
        advice.best,
        advice.street < Street.RIVER and advice.stack_to_pot > advice.price / (1 - advice.price) + 0.1,
    )
    bet = played if played and played.to else next((option for option in advice.options if option.to), None)
    if best.to and bet and bet.action == best.action and bet is not best:
        folds = f": yours wins at once {bet.all_fold:.0%} of the time, against {best.all_fold:.0%}"
        return folds if abs(bet.all_fold - best.all_fold) >= 0.1 else ""
    if best.to:
        if best.share >= 0.55:
            return f": you have {best.share:.0%} even against the hands that call or raise"
        stays = f", and you have {best.share:.0%} against the hands that stay" if best.share >= 0.1 else ""
        return f": it wins at once {best.all_fold:.0%} of the time{stays}" if best.all_fold >= 0.15 else ""
    if bet and bet.played and bet.share < 0.5:
        wins = (
            f"wins at once only {bet.all_fold:.0%} of the time" if bet.all_fold >= 0.02 else "hardly ever wins at once"
        )
        return f": a {bet.action} {wins}, and has {bet.share:.0%} if they stay"
    if best.action == "fold":
        share = "your share" if advice.street else f"your {advice.equity:.0%} share"
        is_priced_in = advice.equity > advice.price > 0 and to_come
        return f": the betting to come would cost you much of {share}" if is_priced_in else ""
    if best.action == "call" and advice.equity < advice.price and to_come:
        return ": you stand to win more later when you hit"
    if bet and bet.share < 0.5 and best.action == "check":
        return f": the hands that stay against a {bet.action} leave you {bet.share:.0%}"
    return ": it keeps worse hands in" if bet and advice.equity > 0.65 and played in (None, best, bet) else ""


def split_verdict(advice: Advice, played: GradedOption | None) -> str:
    best = advice.best
    halves = f"{best.holdem_share:.0%} of the Hold’em half and {best.omaha_share:.0%} of the Omaha half"
    if played is None or played is best:
        return f"Keeping [{best.holdem[:2]} {best.holdem[2:]}] for Hold’em takes the most: {halves}."
    lost = "Omaha" if best.omaha_share - played.omaha_share > best.holdem_share - played.holdem_share else "Hold’em"
    return (
        f"The best split takes {halves}. Yours takes {played.holdem_share:.0%} and {played.omaha_share:.0%},"
        f" and gives up {best.share - played.share:.1%} of the pot, mostly in {lost}."
    )
