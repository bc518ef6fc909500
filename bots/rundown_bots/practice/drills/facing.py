"""Fold, call or re-raise before the flop: against an open, a 3-bet or a 4-bet."""

import random
from collections.abc import Sequence

from rundown_bots.practice.drills import preflop
from rundown_bots.practice.drills.preflop import SpotChart
from rundown_bots.practice.drills.problem import AnswerFigures, Pick, Problem, Verdict, seated
from rundown_engine.cards import Cards
from rundown_engine.games import Game

_RAISES = ("open", "3-bet", "4-bet", "5-bet")


def deal(raises: int, game: Game, rng: random.Random) -> Problem:
    """`raises` is 1 to face an open, 2 for a 3-bet and 3 for a 4-bet."""
    two = sorted(rng.sample(preflop.IN_ORDER, 2), key=preflop.IN_ORDER.index)
    raisers, seat = [two[turn % 2] for turn in range(raises)], two[raises % 2]
    return pose(game, SpotChart(preflop.spot_after(game, raisers, seat)).draw_hole(rng), raisers, seat)


def pose(game: Game, hole: Cards, raisers: Sequence[int], seat: int) -> Problem:
    chart = SpotChart(preflop.spot_after(game, raisers, seat))
    hand, right, own = preflop.hand_at(chart.spot, hole), chart.right_plays(hole), chart.frequencies(hole)
    positions, rival, actions = hand.setup.positions, raisers[-1], chart.spot.actions
    faced = _RAISES[len(raisers) - 1]
    names = {"fold": "fold", "call": "call", "raise": _RAISES[len(raisers)]}
    ask = Pick(
        f"{positions[rival]} {faced}s, and you are {positions[seat]}. What is your play?",
        tuple(names[action].capitalize() for action in actions),
        tuple(actions),
    )
    plays = " or ".join(names[action] for action in right)
    headline = f"It is close: {plays}." if right[1:] else f"This is a {plays}."
    rivals_share = SpotChart(preflop.spot_after(game, raisers[:-1], rival)).shares["raise"]
    of_what = "the hands that it opened" if len(raisers) > 2 else "its hands"
    paragraphs = [
        f"{preflop.hand_rank_words(game, hole)} {positions[rival]} {faced}s *{rivals_share:.0%}* of {of_what}. "
        f"A call needs {chart.spot.point.state.price(seat):.0%}, and leaves you "
        f"{'in' if seat > rival else 'out of'} position.",
        " ".join(preflop.merits(game, hole)),
    ]
    rows = [(names[action].capitalize(), f"{own[action]:.0%}", f"{chart.shares[action]:.0%}") for action in actions]

    def judge(answer: int) -> Verdict:
        figures = AnswerFigures(("Play", "This hand", "Your range"), rows, actions.index(right[0]), answer)
        return Verdict(actions[answer] in right, headline, paragraphs, figures, preflop.FOOTNOTE)

    return Problem(seated(hand, seat), (ask,), judge, preflop.RULE)
