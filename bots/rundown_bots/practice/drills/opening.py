"""Open or fold, by position."""

import random

from rundown_bots.practice.drills import preflop
from rundown_bots.practice.drills.preflop import SpotChart
from rundown_bots.practice.drills.problem import AnswerFigures, Pick, Problem, Verdict, counted, seated
from rundown_engine.cards import Cards
from rundown_engine.games import Game

FOLD, OPEN, LIMP = "Fold", "Open", "Limp"
_NAMES = {"fold": FOLD, "raise": OPEN, "call": LIMP}
_HEADLINES = {FOLD: "This is a fold.", OPEN: "This is an open.", LIMP: "This is a limp."}
_OPENERS = preflop.IN_ORDER[:-1]


def deal(game: Game, rng: random.Random) -> Problem:
    seat = rng.choice(_OPENERS)
    return pose(game, SpotChart(preflop.spot_after(game, (), seat)).draw_hole(rng), seat)


def pose(game: Game, hole: Cards, seat: int) -> Problem:
    """Only the small blind may limp."""
    charts = {each: SpotChart(preflop.spot_after(game, (), each)) for each in _OPENERS}
    plays = {each: [_NAMES[action] for action in chart.right_plays(hole)] for each, chart in charts.items()}
    hand, right = preflop.hand_at(charts[seat].spot, hole), plays[seat]
    positions, may_limp = hand.setup.positions, seat == preflop.SMALL_BLIND
    lead = "You are first to act" if seat == _OPENERS[0] else "It is folded to you"
    actions = ("fold", "call", "raise") if may_limp else ("fold", "raise")
    ask = Pick(
        f"{lead}, {positions[seat]}. {'Fold, limp or open' if may_limp else 'Open or fold'}?",
        tuple(_NAMES[action] for action in actions),
        actions,
    )
    headline = f"It is close: {' or '.join(right).lower()}." if right[1:] else _HEADLINES[right[0]]
    behind, shares = counted(len(_OPENERS) - _OPENERS.index(seat), "player"), charts[seat].shares
    limps = f" and limps *{shares['call']:.0%}*" if may_limp else ""
    paragraphs = [
        f"{preflop.hand_rank_words(game, hole)} With {behind} still to act, the balanced strategy opens "
        f"*{shares['raise']:.0%}*{limps}.",
        " ".join(preflop.merits(game, hole)),
    ]
    rows = [
        (positions[each], f"{chart.shares['raise']:.0%}", " or ".join(plays[each]).capitalize())
        for each, chart in charts.items()
    ]
    figures = AnswerFigures(("Seat", "Opens", "This hand"), rows, _OPENERS.index(seat))

    def judge(answer: int) -> Verdict:
        return Verdict(ask.options[answer] in right, headline, paragraphs, figures, preflop.FOOTNOTE)

    return Problem(seated(hand, seat), (ask,), judge, preflop.RULE)
