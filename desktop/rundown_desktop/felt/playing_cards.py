"""Which of the player's cards, and which of the board's, make their hand as it stands."""

from collections.abc import Mapping
from functools import lru_cache

from rundown_desktop.felt.frame import Frame
from rundown_engine.cards import UNKNOWN, Card, Cards
from rundown_engine.games import Game

_HALF_MARKS = {"high": "Hi", "low": "Lo", "holdem": "H", "omaha": "O"}


def playing_cards(frame: Frame) -> Mapping[Card, str]:
    """Each card that plays. Where the player has several hands, its text says in which: "Hi Lo", or a board's number.

    Empty before the flop, and once the pot is being paid, when the winner's cards light up instead.
    """
    seat = frame.seats.get(frame.own_chair)
    if seat is None or not (seat.in_hand and frame.names_own_hand) or frame.awards:
        return {}
    if len(seat.cards) != frame.game.hole_size or seat.arranged != frame.game.is_arranged:
        return {}
    return _marks(frame.game, seat.cards, frame.boards if len(set(frame.boards)) > 1 else (frame.board,))


@lru_cache(maxsize=4)
def _marks(game: Game, hole: Cards, boards: tuple[Cards, ...]) -> Mapping[Card, str]:
    marks: dict[Card, dict[str, None]] = {}
    for index, board in enumerate(boards):
        for half in () if UNKNOWN in hole + board else game.halves_on(index):
            made = half.best(hole, board)
            half_mark = _HALF_MARKS[half.name] if len(game.halves) > 1 else ""
            for card in made.cards if made else ():
                is_used_on_several = len(boards) > 1 and game.boards == 1 and card in hole
                marks.setdefault(card, {})[str(index + 1) if is_used_on_several else half_mark] = None
    return {card: " ".join(words) for card, words in marks.items()}
