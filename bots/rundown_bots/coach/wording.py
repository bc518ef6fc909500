"""The sentences of a review, made from its figures."""

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import Advice, Grade, Option
from rundown_engine.naming import sentence_case

_DOING = {"fold": "folding", "check": "checking", "call": "calling", "bet": "betting", "raise": "raising"}


def big_blinds(amount: float) -> str:
    return f"{amount:.1f} bb" if abs(amount) < 9.95 else f"{amount:,.0f} bb"


def standing(advice: Advice, holding: str, against: str) -> str:
    needs = f", and a call needs {advice.price:.0%}" if advice.price else ""
    return f"With {holding} you have {advice.equity:.0%} against {against}{needs}."


def rank_words(top: float) -> str:
    return f"the top {max(top, 0.01):.0%}" if top <= 0.5 else f"the bottom {max(1 - top, 0.01):.0%}"


def starting_standing(holding: str, top: float, width: float, spot: str) -> str:
    usual = f"a strong player {spot} about {width:.0%} here" if spot else ""
    return f"{sentence_case(holding)}: in {rank_words(top)} of starting hands" + (f", and {usual}." if usual else ".")


def verdict(advice: Advice, played: Option | None) -> str:
    """With no option played, what to do; else how it compares."""
    best, reason = advice.best, _reason(advice, played)
    if played is None:
        close = [each for each in advice.options if each.action != best.action and not grade_of(advice, each).is_fault]
        if close:
            return f"It is close between {_DOING[best.action]} and {_DOING[close[0].action]}."
        return f"{sentence_case(_DOING[best.action])} looks best{reason}."
    grade = grade_of(advice, played)
    if grade is Grade.BEST:
        return f"{sentence_case(_DOING[best.action])} is best{reason}."
    better = _DOING[best.action]
    if best.action == played.action:
        better = f"a {'larger' if (best.to or 0) > (played.to or 0) else 'smaller'} {best.action}"
    if grade is Grade.FINE:
        return f"{sentence_case(_DOING[played.action])} is fine: {better} is ahead, but not clearly."
    return f"{sentence_case(better)} is worth about {big_blinds(best.ev_bb - played.ev_bb)} more{reason}."


def _reason(advice: Advice, played: Option | None) -> str:
    best, to_come = advice.best, 0 < advice.street < 3
    pushed = next(
        (option for option in advice.options if option.to and (option.played or not played or not played.to)), None
    )
    if best.action == "fold":
        if pushed and pushed.played:
            return f": it wins at once only {pushed.all_fold:.0%} of the time, and has {pushed.share:.0%} if called"
        return ": the betting to come would cost you much of that share" * (advice.equity > advice.price and to_come)
    if best.to:
        if best.share >= 0.5:
            return f": you have {best.share:.0%} even against the hands that call"
        when_called = f", and you have {best.share:.0%} when called" * (best.share >= 0.1)
        return f": it wins at once {best.all_fold:.0%} of the time{when_called}" if best.all_fold >= 0.1 else ""
    if pushed and pushed.share < 0.5 and (pushed.played or best.action == "check"):
        return f": the hands that call a {pushed.action} leave you {pushed.share:.0%}, and too few fold"
    if best.action == "call" and advice.equity < advice.price:
        return ": you stand to win more later when you hit" * to_come
    return ": it keeps worse hands in, and lets them bet" * (advice.equity > 0.65 and pushed is not None)


def split_verdict(advice: Advice, played: Option | None) -> str:
    best = advice.best
    halves = f"{best.holdem_share:.0%} of the Hold’em half and {best.omaha_share:.0%} of the Omaha half"
    if played is None or played is best:
        return f"Keeping [{best.holdem[:2]} {best.holdem[2:]}] for Hold’em takes the most: {halves}."
    lost = "Omaha" if best.omaha_share - played.omaha_share > best.holdem_share - played.holdem_share else "Hold’em"
    return (
        f"The best split takes {halves}. Yours takes {played.holdem_share:.0%} and {played.omaha_share:.0%},"
        f" and gives up {best.share - played.share:.1%} of the pot, mostly in {lost}."
    )
