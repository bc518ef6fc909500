"""One of the player's own mistakes, to get right this time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rundown_bots.coach.drills.problem import Arrange, Figures, Pick, Problem, Verdict, shown
from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.review import moments_of
from rundown_bots.coach.verdicts import CAVEAT, Decision, Grade, Option
from rundown_bots.coach.wording import big_blinds
from rundown_engine.cards import Cards, parse_cards
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import sentence_case

Naming = Callable[[Option], str]

_RULE = "You went wrong here once. Any play that the coach grades best or fine is right."


def pose(record: HandRecord, decision: Decision, amount: Callable[[int], str]) -> Problem:
    """The hand stops just before the decision, so nothing of what came later can be shown."""
    view = next(moment.view for moment in moments_of(record, record.hero or 0) if moment.place == decision.place)
    before = replace(record, hand=record.hand._replace(log=record.hand.log[: decision.place]))

    def name(option: Option) -> str:
        if option.holdem:
            return shown(parse_cards(option.holdem))
        chips = view.to_call if option.action == "call" else option.to
        verb = "raise to" if option.action == "raise" else option.action
        return f"{verb} {amount(chips)}" if chips else verb

    if decision.played.holdem:
        ask = Arrange("Which two cards play Hold’em?")
        return Problem(before, (ask,), partial(_judge_split, decision, name), _RULE)
    options = sorted(decision.advice.options, key=lambda option: (option.action != "fold", option.to or 0))
    pick = Pick("What is your play?", tuple(sentence_case(name(option)) for option in options))
    return Problem(before, (pick,), lambda place: _judge(decision, name, options[place]), _RULE)


def _judge_split(decision: Decision, name: Naming, pair: Cards) -> Verdict:
    options = decision.advice.options
    return _judge(decision, name, next(each for each in options if set(parse_cards(each.holdem)) == set(pair)))


def _judge(decision: Decision, name: Naming, answer: Option) -> Verdict:
    advice, grade = decision.advice, grade_of(decision.advice, answer)
    best = f"The best {'pair' if answer.holdem else 'play'}: {name(advice.best)}."
    if grade.is_fault:
        headline = f"That gives up about {big_blinds(advice.best.ev_bb - answer.ev_bb)}. {best}"
    else:
        headline = best if grade is Grade.BEST else f"That is fine. {best}"
    paragraphs = [f"*In the hand:* {name(decision.played)}, graded {decision.grade}."]
    if answer.played or not answer.holdem:  # The coach calls the split of the real hand "yours".
        paragraphs.append(advice.why)
    return Verdict(not grade.is_fault, headline, paragraphs, _figures(advice.options, name, answer), CAVEAT)


def _figures(options: Sequence[Option], name: Naming, answer: Option) -> Figures:
    marked = options.index(answer)
    if answer.holdem:
        shares = [(name(each), each.holdem_share, each.omaha_share, each.share) for each in options]
        rows = [(pair, *(f"{share:.1%}" for share in rest)) for pair, *rest in shares]
        return Figures(("Pair", "Hold’em", "Omaha", "Pot"), rows, marked)
    worth = [f"{each.ev_bb:+.1f} ± {each.error_bb:.1f}" if each.action != "fold" else "0" for each in options]
    rows = [(sentence_case(name(each)), text.replace("-", "−")) for each, text in zip(options, worth, strict=True)]
    return Figures(("Play", "Worth, in bb"), rows, marked)
