"""A moment of a hand as a question for the Odds screen."""

from typing import NamedTuple

from rundown_bots.odds.spot_text import holding_text
from rundown_desktop.felt.composition import reading_order
from rundown_desktop.felt.frame import Frame, SeatFrame
from rundown_engine.cards import UNKNOWN, cards_text
from rundown_engine.events import Acted, Mucked, Verb


class Question(NamedTuple):
    game: str
    hands: list[tuple[str, str]]
    """Each player's name and hand."""
    board: str = ""
    dead: str = ""


def question_at(frame: Frame) -> Question:
    """Only the cards that the frame shows. Once one player is left, the last to give up counts as still in."""
    chairs = [chair for chair in frame.chairs if frame.seats[chair].in_hand]
    gave_up = [e for e in frame.story if isinstance(e, Mucked) or (isinstance(e, Acted) and e.verb is Verb.FOLD)]
    if len(chairs) < 2:
        chairs.append(frame.chairs[gave_up[-1].seat])
    chairs.sort(key=lambda chair: chair != frame.own_chair)
    hands = [(frame.seats[chair].name, _hand_text(frame, frame.seats[chair])) for chair in chairs]
    dead = [card for chair in frame.chairs if chair not in chairs for card in frame.seats[chair].cards]
    dead += {card: None for board in frame.boards for card in board if card not in frame.board}
    return Question(
        frame.game.name, hands, cards_text(frame.board), cards_text(card for card in dead if card != UNKNOWN)
    )


def _hand_text(frame: Frame, seat: SeatFrame) -> str:
    if set(seat.cards) <= {UNKNOWN}:
        return ""
    if frame.game.is_arranged and not seat.arranged:
        return f"({cards_text(reading_order(seat)).replace('??', '*')})"  # As a range, it is split sensibly.
    return holding_text(reading_order(seat), frame.game)
