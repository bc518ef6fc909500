"""Reviews made to order, for tests that must not depend on what the coach thinks."""

from rundown_bots.coach.grading import fault_of
from rundown_bots.coach.verdicts import Advice, Grade, GradedDecision, GradedOption, Review
from rundown_engine.betting_state import before_each_action
from rundown_engine.events import Verb


def faulting_the_last_decision(hand, seat, better, *, equity=0.5, loss=4.0):
    """`better` is `fold`, `call` or an amount. The balanced strategy always plays that, and never what was played."""
    actions = list(before_each_action(hand.setup, hand.log))
    place, state, event = next(each for each in reversed(actions) if each[2].seat == seat)
    turn = state.turn
    played = {Verb.FOLD: "fold", Verb.CHECK: "call", Verb.CALL: "call"}.get(event.verb, event.to)
    answers = [better, played, "call", "fold" if turn.call else None, turn.max_to]

    def option(answer):
        to = answer if isinstance(answer, int) else None
        action = "raise" if to else "check" if answer == "call" and not turn.call else answer
        return GradedOption(
            action, to, loss if answer == better else 0, 0, answer == played, frequency=answer == better
        )

    options = tuple(map(option, dict.fromkeys(filter(None, answers))))
    is_first_in = all(earlier.verb is Verb.FOLD for at, _, earlier in actions if at < place)
    advice = Advice(
        state.street, hand.setup.positions[seat], equity, 0, 1, 10, options, (), "", is_first_in=is_first_in
    )
    if played == better:
        return Review(seat, (GradedDecision(place, advice, 0, Grade.BEST, None),))
    return Review(seat, (GradedDecision(place, advice, loss, Grade.MISTAKE, fault_of(advice, options[1])),))
