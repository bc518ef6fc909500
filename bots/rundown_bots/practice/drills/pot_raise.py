"""What is the pot-limit raise? (B2)"""

import random
from functools import partial

from rundown_bots.practice.drills.dealing import dealt, holes_and_board, next_street
from rundown_bots.practice.drills.problem import AnswerFigures, Number, Problem, Verdict, seated
from rundown_engine.actions import Action, Call, Fold, Raise
from rundown_engine.betting import Turn
from rundown_engine.games import Game, Limit
from rundown_engine.hand import Hand, Phase

_RULE = "The pot on the table includes every bet in front of the players. Give your whole bet for this round."
_BLINDS = ((1, 2), (2, 5), (5, 10), (5, 10), (10, 20), (25, 50))
_STACK_IN_BIG_BLINDS = 1000
_LARGEST_ANSWER_IN_BIG_BLINDS = 250
_FOLDS, _RAISES, _STOPS = 0.3, 0.3, 0.4


def deal(game: Game, rng: random.Random) -> Problem:
    """Plays at random until someone faces a bet on the street in mind, with chips for any raise."""
    while True:
        holes, board = holes_and_board(game, rng, 6, rng.choice((0, 0, 3, 3, 4, 5)))
        blinds = rng.choice(_BLINDS)
        hand = dealt(game, holes, Limit.POT, blinds, _STACK_IN_BIG_BLINDS * blinds[1])
        while hand.turn or (hand.phase is Phase.BOARD and hand.board != board):
            if (turn := hand.turn) is None:
                hand = next_street(hand, board)
            elif not turn.max_to or turn.max_to > _LARGEST_ANSWER_IN_BIG_BLINDS * blinds[1]:
                break
            elif hand.board == board and turn.call and rng.random() < _STOPS / (1 + (hand.round.aggressor is None)):
                return pose(hand)
            else:
                hand = hand.apply(_any_action(hand, turn, rng))


def _any_action(hand: Hand, turn: Turn, rng: random.Random) -> Action:
    roll, betting = rng.random(), hand.round
    if roll < _RAISES and turn.min_to and turn.max_to:
        grain = hand.setup.big_blind
        part = betting.current_bet + round(rng.choice((0.5, 0.75)) * (betting.pot + turn.call) / grain) * grain
        return Raise(turn.seat, rng.choice((turn.max_to, min(turn.max_to, max(turn.min_to, part)))))
    return Fold(turn.seat) if turn.call and roll > 1 - _FOLDS else Call(turn.seat)


def pose(hand: Hand) -> Problem:
    """For the player to act, who faces a bet and has the chips to raise the pot."""
    assert hand.turn
    ask = Number("What is the most that you may raise to?")
    return Problem(seated(hand, hand.turn.seat), (ask,), partial(_judge, hand), _RULE)


def _judge(hand: Hand, answer: int) -> Verdict:
    assert hand.turn
    assert hand.turn.max_to
    seat, call, most = hand.turn.seat, hand.turn.call, hand.turn.max_to
    pot, bet, own = hand.round.pot, hand.round.current_bet, hand.round.bets[seat]
    slips = {
        bet + pot: "You left out your own call, which joins the pot before you raise.",
        pot + call: f"{answer:,} is what you raise by. It goes on top of the {bet:,} that you match.",
        pot: "That is the pot as it stands. You call first, and then raise by all that is in the middle.",
        most + own: f"Your {own:,} is already in, so your call is only {call:,}.",
        most - own: f"That is what you add. With the {own:,} that you have in, it makes {most:,}.",
    }
    paragraphs = [slips[answer]] if answer != most and answer in slips else []
    rest = pot - bet - own
    mine = f" Leave out the {own:,} that you have bet in this round." if own else ""
    paragraphs += [
        "# The quick way",
        f"Three times the last bet, plus all the rest.{mine}\n3 × {bet:,} + {rest:,} = *{most:,}*",
        "# The long way",
        "Call first. Then raise by everything that is in the middle.",
    ]
    rows = [
        ("The pot before you act", f"{pot:,}"),
        ("Your call", f"+ {call:,}"),
        ("You may raise by", f"= {pot + call:,}"),
        ("The bet that you match", f"+ {bet:,}"),
        ("Raise to", f"= {most:,}"),
    ]
    headline = f"You may raise to {most:,}" + ("." if answer == most else f", not {answer:,}.")
    return Verdict(
        answer == most,
        headline,
        paragraphs,
        AnswerFigures((), rows, len(rows) - 1),
        outcome=hand.apply(Raise(seat, most)),
    )
