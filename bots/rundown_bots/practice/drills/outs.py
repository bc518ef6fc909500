"""Count the outs."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rundown_bots.coach.captioned_cards import captioned
from rundown_bots.coach.explanation import Tone
from rundown_bots.odds.equity import pot_shares
from rundown_bots.practice.drills.dealing import checked_to, holes_and_board
from rundown_bots.practice.drills.problem import Number, Paragraph, Problem, Verdict, counted, seated
from rundown_engine.cards import DECK, Card, Cards, sorted_for_reading
from rundown_engine.draws import phrases
from rundown_engine.games import Game, Half
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import holding_name, short_name
from rundown_engine.ranking import NO_HAND, Category, category_of

_RULE = "You are behind. Count the unseen cards that put you alone in front. A tie is no out."
_MOST_OUTS = 30
_FEWEST_OUTS = (4, 6, 8, 9, 11)
_PAIRED_BOARDS, _WRAPS = 0.2, 0.35


class OutsCount(NamedTuple):
    outs: dict[str, list[Card]]
    """By the hand that they make."""
    ties: list[Card]
    spoiled: list[Card]
    """They make a straight or better, and still lose."""

    @property
    def total(self) -> int:
        return sum(map(len, self.outs.values()))


def _strength(half: Half, hole: Cards, board: Cards) -> int:
    return made.strength if (made := half.best(hole, board)) else NO_HAND


def is_behind(game: Game, own: Cards, other: Cards, board: Cards) -> bool:
    """Whether the hand would get nothing if the board ended here."""
    strengths = [(_strength(half, own, board), _strength(half, other, board)) for half in game.halves]
    return all(mine == NO_HAND or mine < theirs for mine, theirs in strengths)


def next_cards_for(game: Game, own: Cards, other: Cards, board: Cards) -> OutsCount:
    """An out puts the hand alone in front for at least one half."""
    found = OutsCount(defaultdict(list), [], [])
    for card in sorted_for_reading(set(DECK) - {*own, *other, *board}):
        after, ahead, tied, improved = (*board, card), [], False, False
        for half in game.halves:
            if made := half.best(own, after):
                theirs = _strength(half, other, after)
                if made.strength > theirs:
                    name = "low" if half.low else short_name(half, made)
                    ahead.append(f"{half.label} {name}" if game.is_arranged else name)
                tied |= made.strength == theirs
                if not half.low:
                    kind = category_of(made.strength)
                    improved |= kind >= Category.STRAIGHT and kind > category_of(_strength(half, own, board))
        if ahead:
            found.outs[" and ".join(ahead)].append(card)
        elif tied or improved:
            (found.ties if tied else found.spoiled).append(card)
    return found


def deal(game: Game, rng: random.Random) -> Problem:
    """A draw against a made hand. Left to chance, most boards would be paired and few draws would be wraps."""
    fewest, board_size = rng.choice(_FEWEST_OUTS), rng.choice((3, 4))
    may_pair, wants_wrap = rng.random() < _PAIRED_BOARDS, rng.random() < _WRAPS and game.hole_size > 2
    high = game.halves[-1 if game.is_arranged else 0]
    made = Category.TWO_PAIR if game.hole_size > 2 else Category.PAIR
    while True:
        (own, other), board = holes_and_board(game, rng, 2, board_size)
        if (
            (may_pair or len({card.rank for card in board}) == board_size)
            and category_of(_strength(high, other, board)) >= made
            and is_behind(game, own, other, board)
            and (not wants_wrap or any(phrase.startswith("wrap") for phrase in phrases(high, own, board)))
            and fewest <= next_cards_for(game, own, other, board).total <= _MOST_OUTS
        ):
            return pose(game, (own, other), board)


def pose(game: Game, holes: Sequence[Cards], board: Cards) -> Problem:
    """The first hand is the player's, and is behind."""
    record = seated(checked_to(game, holes, board), 0)
    where = "" if len(game.halves) == 1 else " in either half"
    ask = Number(f"How many {'turn' if len(board) == 3 else 'river'} cards put you ahead{where}?", _MOST_OUTS, "outs")
    return Problem(record, (ask,), partial(_judge, record), _RULE, face_up=True)


def _judge(record: HandRecord, answer: int) -> Verdict:
    game, (own, other), board = record.hand.setup.game, record.hand.holes, record.hand.board
    cards = next_cards_for(game, own, other, board)
    headline = f"You have {counted(cards.total, 'out')}" + ("." if answer == cards.total else f", not {answer}.")
    return Verdict(answer == cards.total, headline, list(_explanation(record, cards)))


def _explanation(record: HandRecord, cards: OutsCount) -> Iterator[Paragraph]:
    game, (own, other), board, rival = record.hand.setup.game, record.hand.holes, record.hand.board, record.names[1]
    yield f"*To beat:* {holding_name(game, other, board)}."
    for name, outs in sorted(cards.outs.items(), key=lambda group: -len(group[1])):
        yield captioned(f"{counted(len(outs), 'out')}: {name}", outs, Tone.GOOD)
    if cards.spoiled:
        yield captioned(f"No outs: you improve, but {rival} is still ahead", cards.spoiled, Tone.FAINT)
    if cards.ties:
        yield captioned("Only a tie", cards.ties, Tone.FAINT)
    unseen, share = len(DECK) - len(own + other + board), pot_shares(game, (own, other), board)[0]
    chance = f"{cards.total} of the {unseen} unseen cards is {cards.total / unseen:.0%}."
    if len(board) == 3:
        yield f"{chance} With the river too, and {rival}’s redraws, your share of the pot is {share:.0%}."
    elif cards.ties or game.halves[1:]:
        yield f"{chance} Your share of the pot is {share:.0%}."
    else:
        yield chance
