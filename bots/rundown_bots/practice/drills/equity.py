"""Guess the equity."""

import random
from collections.abc import Iterator, Sequence
from functools import partial

from rundown_bots.coach.captioned_cards import captioned
from rundown_bots.coach.explanation import Tone
from rundown_bots.odds.equity import Odds, equity
from rundown_bots.odds.spot import Spot
from rundown_bots.practice.drills.dealing import PLAYABLE, checked_to, holes_and_board
from rundown_bots.practice.drills.outs import is_behind, next_cards_for
from rundown_bots.practice.drills.problem import AnswerFigures, Number, Paragraph, Problem, Verdict, counted, seated
from rundown_engine.cards import Cards
from rundown_engine.draws import phrases
from rundown_engine.games import Game
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import sentence_case

CLOSE_ENOUGH = 5
"""In points of equity."""
_RULE = f"Your equity is your share of the pot on average, over all boards. Within {CLOSE_ENOUGH} points is right."
_LOPSIDED = 0.12
_COIN_FLIP = range(48, 53)
# The share that a call needs when no more bets can follow, largest bet first.
_PRICES = (("a pot-sized bet", 1 / 3), ("half the pot", 1 / 4), ("a third of the pot", 1 / 5))


def _odds(game: Game, holes: Sequence[Cards], board: Cards) -> Odds:
    return equity(Spot(game, tuple(holes), board), exact=True, threads=1)


def deal(game: Game, rng: random.Random) -> Problem:
    board_size = rng.choice((0, 3, 3, 3, 4))
    while True:
        holes, board = holes_and_board(game, rng, 2, board_size, PLAYABLE)
        odds = _odds(game, holes, board)
        if min(player.equity for player in odds.players) > _LOPSIDED:
            return pose(game, holes, board, odds)


def pose(
    game: Game, holes: Sequence[Cards], board: Cards, odds: Odds | None = None, *, in_brief: bool = False
) -> Problem:
    """The first hand is the player's. `in_brief` leaves only the picture, for a lesson that has its own words."""
    record = seated(checked_to(game, holes, board), 0)
    ask = Number("With no more betting, what is your share of the pot?", 100, "%")
    judge = partial(_judge, record, odds or _odds(game, holes, board), in_brief)
    return Problem(record, (ask,), judge, _RULE, face_up=True)


def _judge(record: HandRecord, odds: Odds, in_brief: bool, answer: int) -> Verdict:
    game, share = record.hand.setup.game, round(100 * odds.players[0].equity)
    miss = answer - share
    off = f"Your guess is {counted(abs(miss), 'point')} too {'high' if miss > 0 else 'low'}." if miss else "Spot on."
    is_right, headline = abs(miss) <= CLOSE_ENOUGH, f"You have {share}%. {off}"
    if in_brief:
        hands = zip(record.names, record.hand.holes, (share, 100 - share), strict=True)
        return Verdict(is_right, headline, [captioned(f"{name}: {own}% of the pot", hole) for name, hole, own in hands])
    by_row = {
        "Equity": [player.equity for player in odds.players],
        "Wins it all": [player.win for player in odds.players],
        "Shares it": [player.tie for player in odds.players],
    }
    for place, half in enumerate(game.halves if game.halves[1:] else ()):
        by_row[f"{sentence_case(half.label)} half"] = [player.halves[place].share for player in odds.players]
    rows = [(name, *(f"{figure:.1%}" for figure in figures)) for name, figures in by_row.items()]
    return Verdict(
        is_right,
        headline,
        [*_hands_so_far(record), _what_it_is_worth(share)],
        AnswerFigures(("", *record.names), rows, 0),
        f"Exact: all {odds.trials:,} boards counted.",
    )


def _hands_so_far(record: HandRecord) -> Iterator[Paragraph]:
    game, holes, board = record.hand.setup.game, record.hand.holes, record.hand.board
    for name, hole, other in zip(record.names, holes, holes[::-1], strict=True):
        # The count of a straight draw ignores the other hand, so the true count of outs replaces it.
        held = [
            phrase.split(", ")[0] if " out" in phrase else phrase
            for half in game.halves
            for phrase in phrases(half, hole, board)
        ]
        yield f"*{name}:* {'; '.join(held)}."
        if board and is_behind(game, hole, other, board):
            outs = [card for cards in next_cards_for(game, hole, other, board).outs.values() for card in cards]
            who = "You are" if hole == holes[0] else f"{name} is"
            caption = f"{who} behind, with {counted(len(outs), 'out')} on the next card"
            yield (captioned(caption, outs, Tone.GOOD if hole == holes[0] else Tone.BAD) if outs else f"{caption}.")


def _what_it_is_worth(percent: int) -> str:
    """It goes by the figures as they are printed, so that it never argues with them."""
    if percent in _COIN_FLIP:
        return "It is a coin flip: neither hand is a real favourite."
    if percent > _COIN_FLIP[-1]:
        return "You are the favourite, so every chip that goes in now earns you something."
    for bet, needed in _PRICES:
        if percent == round(100 * needed):
            return f"Your {percent}% about breaks even when you call {bet} all-in, which needs {needed:.0%}."
        if percent > 100 * needed:
            return f"Your {percent}% is enough to call {bet} all-in, which needs {needed:.0%}."
    return f"Your {percent}% is too little to call even {bet} all-in, which needs {needed:.0%}."
