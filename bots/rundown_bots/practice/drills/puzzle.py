"""One of the player's own mistakes, to get right this time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.review import moments_of
from rundown_bots.coach.verdicts import CAVEAT, Advice, GradedDecision, GradedOption
from rundown_bots.coach.wording import big_blinds, frequency_percents, shown
from rundown_bots.practice.drills.problem import AnswerFigures, Arrange, Pick, Problem, Verdict
from rundown_engine.cards import Cards, parse_cards
from rundown_engine.events import Acted, Verb
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import sentence_case
from rundown_engine.view import SeatView

Naming = Callable[[GradedOption], str]

_RULE = "You went wrong here once. Any play that the coach grades best or fine is right."


def pose(record: HandRecord, decision: GradedDecision, amount: Callable[[int], str]) -> Problem:
    """The hand stops just before the decision, so nothing of what came later can be shown."""
    view = next(moment.view for moment in moments_of(record, record.hero or 0) if moment.place == decision.place)
    before = replace(record, hand=record.hand._replace(log=record.hand.log[: decision.place]))

    name, advice = partial(option_words, view, amount), decision.advice
    in_the_hand = f"*When you played this hand,* you chose: {name(decision.played)}."
    if not decision.played.holdem:
        return choice_among(before, view, advice, advice.options, name, [advice.why, in_the_hand], _RULE)

    def judge_split(pair: Cards) -> Verdict:
        answer = next(each for each in advice.options if set(parse_cards(each.holdem)) == set(pair))
        # The coach calls the split of the real hand "yours".
        return _judge(advice, name, answer, [advice.why, in_the_hand] if answer.played else [in_the_hand])

    return Problem(before, (Arrange("Which two cards play Hold’em?"),), judge_split, _RULE)


def option_words(view: SeatView, amount: Callable[[int], str], option: GradedOption) -> str:
    if option.holdem:
        return shown(parse_cards(option.holdem))
    chips = view.to_call if option.action == "call" else option.to
    verb = "raise to" if option.action == "raise" else option.action
    return f"{verb} {amount(chips)}" if chips else verb


def choice_among(
    record: HandRecord,
    view: SeatView,
    advice: Advice,
    offered: Sequence[GradedOption],
    name: Naming,
    paragraphs: Sequence[str],
    rule: str,
) -> Problem:
    options = sorted(offered, key=lambda option: (option.action != "fold", option.to or 0))
    pick = Pick("What is your play?", tuple(sentence_case(name(option)) for option in options))

    def judge(place: int) -> Verdict:
        return _judge(advice, name, options[place], paragraphs)._replace(played=_as_event(view, options[place]))

    return Problem(record, (pick,), judge, rule)


def _as_event(view: SeatView, option: GradedOption) -> Acted:
    own_bet = view.bets[view.seat]
    added = option.to - own_bet if option.to else view.to_call if option.action == "call" else 0
    return Acted(view.seat, Verb[option.action.upper()], added, own_bet + added, added == view.stack)


def _judge(advice: Advice, name: Naming, answer: GradedOption, paragraphs: Sequence[str]) -> Verdict:
    grade = grade_of(advice, answer)
    best = f"The best {'pair' if answer.holdem else 'play'}: {name(advice.best)}."
    if grade.is_fault:
        headline = f"That gives up about {big_blinds(advice.best.ev_bb - answer.ev_bb)}. {best}"
    else:
        headline = best if answer is advice.best else f"That is fine. {best}"
    footnote = " ".join([CAVEAT, *advice.left_out])
    return Verdict(not grade.is_fault, headline, paragraphs, _figures(advice.options, name, answer), footnote)


def _figures(options: Sequence[GradedOption], name: Naming, answer: GradedOption) -> AnswerFigures:
    """The options come best first."""
    given = options.index(answer)
    if answer.holdem:
        shares = [(name(each), each.holdem_share, each.omaha_share, each.share) for each in options]
        rows = [(pair, *(f"{share:.1%}" for share in rest)) for pair, *rest in shares]
        return AnswerFigures(("Pair", "Hold’em", "Omaha", "Pot"), rows, 0, given)
    worth = [f"{each.ev_bb:+.1f} ± {each.error_bb:.1f}" if each.action != "fold" else "0" for each in options]
    percents = frequency_percents(options)
    rows = [
        (sentence_case(name(each)), f"{percents[each]}%", text.replace("-", "−"))
        for each, text in zip(options, worth, strict=True)
    ]
    return AnswerFigures(("Play", "Often", "Worth, bb"), rows, 0, given)
