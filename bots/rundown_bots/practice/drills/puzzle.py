"""One of the player's own mistakes, to get right this time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rundown_bots.coach.explaining.reasons import as_if_played
from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.review import moments_of
from rundown_bots.coach.verdicts import Advice, GradedDecision, GradedOption, in_button_order
from rundown_bots.coach.wording import shown
from rundown_bots.odds.three_boards.arrangements import Arrangements
from rundown_bots.practice.drills import arranging
from rundown_bots.practice.drills.problem import Arrange, Pick, Problem, Verdict
from rundown_engine.cards import Cards, parse_cards
from rundown_engine.events import Acted, Verb
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import sentence_case
from rundown_engine.view import SeatView

_RULE = "You went wrong here once. Any play that the coach grades best or fine is right."


def pose(record: HandRecord, decision: GradedDecision, amount: Callable[[int], str]) -> Problem:
    """The hand stops just before the decision, so nothing of what came later can be shown."""
    view = next(moment.view for moment in moments_of(record, record.hero or 0) if moment.place == decision.place)
    before = replace(record, hand=record.hand._replace(log=record.hand.log[: decision.place]))

    advice, played = decision.advice, decision.played
    if played.hands:
        ranked = Arrangements(view.hole, view.boards, view.opponents)
        return Problem(before, (Arrange(arranging.PROMPT),), partial(arranging.verdict_on, ranked, view.boards), _RULE)
    footnote = f"When you played this hand, you chose to {_words(view, amount, played)}."
    if not played.holdem:
        return choice_among(before, view, advice, advice.options, amount, _RULE, footnote)

    def judge_split(pair: Cards) -> Verdict:
        answer = next(each for each in advice.options if set(parse_cards(each.holdem)) == set(pair))
        return _verdict(advice, view, answer, footnote)

    return Problem(before, (Arrange("Which two cards play Hold’em?"),), judge_split, _RULE)


def _words(view: SeatView, amount: Callable[[int], str], option: GradedOption) -> str:
    if option.holdem:
        return f"keep {shown(parse_cards(option.holdem))} for Hold’em"
    chips = view.to_call if option.action == "call" else option.to
    verb = "raise to" if option.action == "raise" else option.action
    return f"{verb} {amount(chips)}" if chips else verb


def _button_text(view: SeatView, amount: Callable[[int], str], option: GradedOption) -> str:
    if _as_event(view, option).all_in:
        return f"All-in {amount(option.to or view.to_call)}"
    return sentence_case(_words(view, amount, option))


def choice_among(
    record: HandRecord,
    view: SeatView,
    advice: Advice,
    offered: Sequence[GradedOption],
    amount: Callable[[int], str],
    rule: str,
    footnote: str = "",
) -> Problem:
    """Each answer is explained in advance, since that can take longer than a click should."""
    options = in_button_order(offered)
    texts = tuple(_button_text(view, amount, option) for option in options)
    pick = Pick("What is your play?", texts, tuple(option.action for option in options))
    verdicts = [_verdict(advice, view, each, footnote)._replace(played=_as_event(view, each)) for each in options]
    return Problem(record, (pick,), verdicts.__getitem__, rule)


def _as_event(view: SeatView, option: GradedOption) -> Acted:
    own_bet = view.bets[view.seat]
    added = option.to - own_bet if option.to else view.to_call if option.action == "call" else 0
    return Acted(view.seat, Verb[option.action.upper()], added, own_bet + added, added == view.stack)


def _verdict(advice: Advice, view: SeatView, answer: GradedOption, footnote: str) -> Verdict:
    told = as_if_played(advice, view, answer)
    return Verdict(not grade_of(advice, answer).is_fault, told.reason.verdict, (), footnote=footnote, advice=told)
