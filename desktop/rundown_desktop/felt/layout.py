"""Where everything lies on the table, in scene units. The view scales the scene to fit."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

SCENE = QRectF(0, 0, 1000, 660)
RAIL = QRectF(58, 70, 884, 530)
POT = QRectF(370, 180, 260, 34)
TITLE = QRectF(316, 357, 368, 19)
READOUT = QRectF(312, 377, 376, 46)
CAPTION = QRectF(30, 621, 940, 38)
CLOCK = QRectF(284, 610, 96, 6)
BELOW_THE_HUD = 22
COUNTDOWN = QRectF(264, 572, 136, 34)

_PLATE = QSizeF(176, 54)
_TAG = QSizeF(150, 23)
_OWN_TAG = QSizeF(120, 24)
_BET = QSizeF(124, 30)
_BUTTON = QSizeF(26, 26)
_BOARD_CENTRE = QPointF(500, 286)
_BOARD_CARD = QSizeF(70, 100)
_BOARD_STEP = 76
_ROW_CARD_WIDTH = 54
_ROWS_HEIGHT = 144
_OWN_CARD = QSizeF(72, 102)
_SMALL_CARD = QSizeF(46, 64)
_NARROW_CARD = QSizeF(33, 64)  # Lets two hands lie apart within one seat's width.
_NARROW_GAP = 19
_FACE_DOWN_STEP = 19
_CARDS_ABOVE_PLATE = 50
_GAP_BETWEEN_HANDS = 16
_HUD_HEIGHT = 20

# A plate's centre, then its bet's. Each list runs clockwise from the player's left to the top; the right is mirrored.
_BOTTOM = (500, 591, 500, 439)
_TOP = (500, 79, 500, 163)
_TOP_WITH_ROOM = (500, 79, 640, 152)  # So that this seat's bet is not mistaken for the pot below it.
_LEFT_SIDE: dict[int, list[tuple[int, int, int, int]]] = {
    2: [],
    3: [(150, 170, 248, 256)],
    4: [(94, 330, 248, 296)],
    5: [(96, 455, 248, 400), (280, 86, 300, 172)],
    6: [(96, 455, 248, 400), (96, 205, 248, 250)],
    7: [(96, 470, 248, 410), (96, 250, 248, 292), (350, 79, 350, 163)],
    8: [(135, 510, 248, 412), (94, 335, 248, 301), (165, 130, 318, 164)],
    9: [(172, 526, 330, 439), (94, 370, 248, 404), (96, 205, 248, 250), (370, 79, 370, 163)],
    10: [(172, 526, 330, 439), (94, 376, 248, 342), (94, 228, 248, 262), (258, 82, 302, 168)],
}


class TableMiddle(NamedTuple):
    """The rail, and what lies on the cloth besides cards and bets."""

    rail: QRectF
    corner: float
    """The rail's radius."""
    pot: QRectF
    title: QRectF
    readout: QRectF


OVAL = TableMiddle(RAIL, RAIL.height() / 2, POT, TITLE, READOUT)


def _around(x: float, y: float, size: QSizeF) -> QRectF:
    return QRectF(QPointF(x - size.width() / 2, y - size.height() / 2), size)


@dataclass(frozen=True)
class SeatPlace:
    plate: QRectF
    bet: QRectF
    is_own: bool

    @property
    def tag(self) -> QRectF:
        if self.is_own:
            return QRectF(QPointF(self.plate.right() + 36, self.plate.center().y() - 12), _OWN_TAG)
        return _around(self.plate.center().x(), self.plate.bottom() + 8, _TAG)

    @property
    def share(self) -> QRectF:
        """In an all-in there is no bet and no clock. The player's bet lies too close under the read-out for it."""
        return _around(COUNTDOWN.center().x() + 14, self.plate.center().y(), _BET) if self.is_own else self.bet

    @property
    def hud(self) -> QRectF:
        """Where the tag would be. The tag then moves down by `BELOW_THE_HUD`."""
        return QRectF(self.plate.left(), self.plate.bottom(), self.plate.width(), _HUD_HEIGHT)

    @property
    def area(self) -> QRectF:
        """What a click on the seat may hit."""
        return self.plate.adjusted(0, -_CARDS_ABOVE_PLATE, 0, _HUD_HEIGHT)

    @property
    def button(self) -> QRectF:
        side = -1 if self.plate.center().x() > SCENE.center().x() else 1
        return _around(self.plate.center().x() + side * (_PLATE.width() / 2 + 19), self.plate.center().y(), _BUTTON)

    def cards(self, count: int, *, split: bool = False, face_down: bool = False) -> list[QRectF]:
        """With `split`, the first two lie apart from the rest. Cards that are face down lie closer together."""
        if self.is_own:
            gap = _GAP_BETWEEN_HANDS if split else 0
            size, step, top = _OWN_CARD, _OWN_CARD.width() + 5, self.plate.top() - _OWN_CARD.height() - 7
        else:
            size, top = _NARROW_CARD if split else _SMALL_CARD, self.plate.top() - _CARDS_ABOVE_PLATE
            gap = _NARROW_GAP if split else 0
            step = min(size.width() - 6, (_PLATE.width() - size.width() - gap) / max(1, count - 1))
            step = min(step, _FACE_DOWN_STEP) if face_down else step
        left = self.plate.center().x() - (step * (count - 1) + size.width() + gap) / 2
        return [QRectF(QPointF(left + step * place + (gap if place >= 2 else 0), top), size) for place in range(count)]


@cache
def places(chair_count: int) -> tuple[SeatPlace, ...]:
    """Clockwise from the player's own."""
    left = _LEFT_SIDE[chair_count]
    right = [(1000 - x, y, 1000 - bet_x, bet_y) for x, y, bet_x, bet_y in reversed(left)]
    top = [] if chair_count % 2 else [_TOP_WITH_ROOM if chair_count <= 6 else _TOP]
    spots = [_BOTTOM, *left, *top, *right]
    return tuple(
        SeatPlace(_around(x, y, _PLATE), _around(bet_x, bet_y, _BET), is_own=index == 0)
        for index, (x, y, bet_x, bet_y) in enumerate(spots)
    )


def clear_below(chair_count: int) -> float:
    """From here down there is nothing but the player's own seat."""
    own, *others = places(chair_count)
    return max(own.bet.bottom(), *(place.tag.bottom() for place in others))


BOARD = tuple(_around(500 + (place - 2) * _BOARD_STEP, _BOARD_CENTRE.y(), _BOARD_CARD) for place in range(5))


@cache
def board_rows(count: int, shared: int = 0) -> tuple[tuple[QRectF, ...], ...]:
    """Five slots for each board. The first `shared` cards are common to all, and keep the slots of a single board."""
    if count == 1:
        return (BOARD,)
    height, step = _ROWS_HEIGHT / count, _ROW_CARD_WIDTH + 6
    left = BOARD[shared - 1].right() + 6 if shared else _BOARD_CENTRE.x() - (5 * step - 6) / 2
    top = _BOARD_CENTRE.y() - _ROWS_HEIGHT / 2 + 2
    return tuple(
        BOARD[:shared]
        + tuple(
            QRectF(left + place * step, top + row * height, _ROW_CARD_WIDTH, height - 4) for place in range(5 - shared)
        )
        for row in range(count)
    )


def board_number(row: tuple[QRectF, ...]) -> QRectF:
    return _around(row[-1].right() + 10, row[-1].center().y(), QSizeF(17, 17))
