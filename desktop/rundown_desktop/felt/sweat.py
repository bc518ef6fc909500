"""An all-in as it is dealt out: a card at a time, with the odds as a bar and the river's outs as cards."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import cos, pi
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_suit, draw_text, text_width
from rundown_desktop.felt.frame import Beat, Frame
from rundown_desktop.felt.items import CardPicture
from rundown_desktop.felt.run_out import is_run_out, shares_over
from rundown_engine.cards import DECK, UNKNOWN, Cards
from rundown_engine.events import BoardDealt
from rundown_engine.games import FULL_BOARD, Game
from rundown_engine.naming import SECOND_PERSON, rank_text

_OUT_WIDTH, _OUT_HEIGHT = 21, 27


def is_sweat(frame: Frame) -> bool:
    """From when the hands are turned up until the last card has been seen."""
    if is_run_out(frame):
        return True
    live = [frame.seats[chair] for chair in frame.chairs if frame.seats[chair].in_hand]
    return len(live) > 1 and all(seat.shown for seat in live) and isinstance(frame.story[-1], BoardDealt)


def card_by_card(before: Frame, beat: Beat) -> Iterator[Beat]:
    """An all-in's flop as three beats, where there is one board. Any other beat stays whole."""
    event = beat.events[0] if beat.events else None
    if not (isinstance(event, BoardDealt) and len(event.cards) > 1 and is_run_out(before)) or beat.frame.boards:
        yield beat
        return
    for count, card in enumerate(event.cards, 1):
        part = replace(before, board=event.cards[:count], names_own_hand=False, announcement=())
        yield Beat((replace(event, cards=(card,)),), beat.frame if count == len(event.cards) else part)


class Outs(NamedTuple):
    place: int
    """Of the hand that needs them."""
    cards: Cards
    wins: bool
    """Whether they give it the largest share, and not merely a share."""


def outs_on_the_turn(game: Game, holes: tuple[Cards, ...], board: Cards, own: int | None) -> Outs | None:
    """For the player if they are behind, and else for the best placed of the others. None where all are level."""
    now = shares_over(game, holes, (board,))
    behind = [place for place, share in enumerate(now) if share < max(now) - 1e-9]
    if not behind:
        return None
    place = own if own is not None and own in behind else max(behind, key=now.__getitem__)
    unseen = sorted(set(DECK) - set(sum(holes, board)), reverse=True)
    after = {card: shares_over(game, holes, ((*board, card),)) for card in unseen}
    best = tuple(card for card, shares in after.items() if sorted(shares)[-2] < shares[place])
    # In a split game an underdog often takes part of the pot on any card, and such a card is no out.
    least = min(shares[place] for shares in after.values())
    if not best and least and all(shares[place] == least for shares in after.values()):
        return None
    return Outs(place, best or tuple(card for card, shares in after.items() if shares[place] > least), bool(best))


def has_only_the_river_to_come(frame: Frame) -> bool:
    return is_run_out(frame) and not frame.boards and len(frame.board) == FULL_BOARD - 1


def outs_words(outs: Outs, name: str) -> str:
    has, is_ = ("have", "are") if name == SECOND_PERSON else ("has", "is")
    if not outs.cards:
        return f"{name} {is_} drawing dead"
    count = f"{len(outs.cards)} {'out' if len(outs.cards) == 1 else 'outs'}"
    return f"{name} {has} {count}" + ("" if outs.wins else " to share the pot")


@dataclass(frozen=True, slots=True)
class OutsRow:
    words: str
    cards: Cards
    four_colours: bool

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        step = min(_OUT_WIDTH + 2, (rect.width() - 12) / max(1, len(self.cards)))
        width = min(rect.width(), max(step * len(self.cards), text_width(self.words, 14, bold=True)) + 16)
        draw_box(painter, QRectF(rect.center().x() - width / 2, 1, width, rect.height() + 2), 9, theme.ON_FELT)
        draw_text(painter, QRectF(6, 1, rect.width() - 12, 18), self.words, 14, bold=True)
        colours = theme.FOUR_COLOURS if self.four_colours else theme.TWO_COLOURS
        for number, card in enumerate(self.cards):
            face = QRectF(rect.center().x() + step * (number - len(self.cards) / 2) + 1, 19, step - 2, _OUT_HEIGHT)
            draw_box(painter, face, 3, theme.CARD_FACE)
            draw_text(painter, face.adjusted(0, 0, 0, -12), rank_text(card.rank), 14, colours[card.suit], bold=True)
            draw_suit(painter, card.suit, face.center().x() - 5, face.bottom() - 12, 10, colours[card.suit])


@dataclass(frozen=True, slots=True)
class OddsBar:
    """Each part is a name, a colour and a share of the pot."""

    parts: tuple[tuple[str, str, float], ...]

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(rect, rect.height() / 2, rect.height() / 2)
        painter.save()
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        painter.fillRect(rect, QColor(theme.GROUND))
        left = rect.left()
        for name, colour, share in self.parts:
            part = QRectF(left + 1, rect.top(), max(0, share * rect.width() - 2), rect.height())
            painter.fillRect(part, QColor(colour))
            if text_width(name, 13, bold=True) + 8 < part.width():
                draw_text(painter, part, name, 13, theme.GROUND, bold=True)
            left += share * rect.width()
        painter.restore()
        draw_box(painter, rect, rect.height() / 2, None, theme.GROUND, 2)


@dataclass(frozen=True, slots=True)
class TurningCard:
    face: CardPicture
    turned: float
    """From 0, face down, to 1."""

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        side = cos(pi * self.turned)
        painter.translate(rect.center())
        painter.scale(max(0.02, abs(side)), 1 + 0.12 * (1 - abs(side)))
        painter.translate(-rect.center())
        (self.face if side < 0 else replace(self.face, card=UNKNOWN, lit=False)).paint(painter, rect)


def between(before: Mapping[int, float], after: Mapping[int, float], done: float) -> Mapping[int, float]:
    """The shares on their way from one card's to the next's."""
    if done >= 1 or before.keys() != after.keys():
        return after
    return {chair: before[chair] + done * (share - before[chair]) for chair, share in after.items()}
