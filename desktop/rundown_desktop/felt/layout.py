"""Where everything lies on the table, in scene units. The view scales the scene to fit."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSizeF

SCENE = QRectF(0, 0, 1000, 640)
RAIL = QRectF(62, 78, 876, 476)
POT = QRectF(380, 178, 240, 34)
READOUT = QRectF(300, 325, 400, 54)
CAPTION = QRectF(60, 607, 880, 30)
CLOCK = QRectF(412, 592, 176, 6)
COUNTDOWN = QRectF(268, 543, 136, 34)

_PLATE = QSizeF(176, 54)
_TAG = QSizeF(160, 24)
_OWN_TAG = QSizeF(120, 24)
_BET = QSizeF(116, 30)
_BUTTON = QSizeF(26, 26)
_BOARD_CARD = QSizeF(68, 96)
_OWN_CARD = QSizeF(72, 102)
_SMALL_CARD = QSizeF(46, 64)
_NARROW_CARD = QSizeF(33, 64)  # Lets two hands lie apart within one seat's width.
_NARROW_GAP = 19
_CARDS_ABOVE_PLATE = 54
_GAP_BETWEEN_HANDS = 16
_HUD_HEIGHT = 38

# A plate's centre, then its bet's. Each list runs clockwise from the player's left to the top; the right is mirrored.
_BOTTOM = (500, 560, 500, 402)
_TOP = (500, 84, 500, 152)
_LEFT_SIDE: dict[int, list[tuple[int, int, int, int]]] = {
    2: [],
    3: [(150, 175, 256, 250)],
    4: [(94, 320, 242, 286)],
    5: [(110, 440, 260, 396), (290, 84, 320, 156)],
    6: [(110, 440, 260, 396), (110, 205, 256, 246)],
    7: [(110, 450, 260, 396), (100, 240, 250, 278), (365, 84, 375, 154)],
    8: [(135, 495, 285, 402), (94, 335, 242, 302), (175, 150, 320, 200)],
    9: [(175, 515, 325, 402), (94, 368, 242, 336), (105, 210, 255, 246), (375, 84, 385, 154)],
    10: [(175, 515, 325, 402), (94, 372, 242, 340), (94, 226, 244, 262), (258, 88, 310, 158)],
}


def _around(x: float, y: float, size: QSizeF) -> QRectF:
    return QRectF(QPointF(x - size.width() / 2, y - size.height() / 2), size)


@dataclass(frozen=True)
class Place:
    plate: QRectF
    bet: QRectF
    is_own: bool

    @property
    def tag(self) -> QRectF:
        if self.is_own:
            return QRectF(QPointF(self.plate.right() + 36, self.plate.center().y() - 12), _OWN_TAG)
        return _around(self.plate.center().x(), self.plate.bottom() + 10, _TAG)

    @property
    def hud(self) -> QRectF:
        return QRectF(self.plate.left(), self.plate.top() - _HUD_HEIGHT - 1, self.plate.width(), _HUD_HEIGHT)

    @property
    def button(self) -> QRectF:
        side = -1 if self.plate.center().x() > SCENE.center().x() else 1
        return _around(self.plate.center().x() + side * (_PLATE.width() / 2 + 19), self.plate.center().y(), _BUTTON)

    def cards(self, count: int, *, split: bool = False) -> list[QRectF]:
        """With `split`, the first two lie apart from the rest."""
        gap = _GAP_BETWEEN_HANDS * split
        if self.is_own:
            size, step, top = _OWN_CARD, _OWN_CARD.width() + 5, self.plate.top() - _OWN_CARD.height() - 7
        else:
            size, top = _NARROW_CARD if split else _SMALL_CARD, self.plate.top() - _CARDS_ABOVE_PLATE
            gap = _NARROW_GAP * split
            step = min(size.width() - 6, (_PLATE.width() - size.width() - gap) / max(1, count - 1))
        left = self.plate.center().x() - (step * (count - 1) + size.width() + gap) / 2
        return [QRectF(QPointF(left + step * place + gap * (place >= 2), top), size) for place in range(count)]


@cache
def places(chair_count: int) -> tuple[Place, ...]:
    """Clockwise from the player's own."""
    left = _LEFT_SIDE[chair_count]
    right = [(1000 - x, y, 1000 - bet_x, bet_y) for x, y, bet_x, bet_y in reversed(left)]
    spots = [_BOTTOM, *left, *([_TOP] if chair_count % 2 == 0 else []), *right]
    return tuple(
        Place(_around(x, y, _PLATE), _around(bet_x, bet_y, _BET), is_own=index == 0)
        for index, (x, y, bet_x, bet_y) in enumerate(spots)
    )


def clear_below(chair_count: int) -> float:
    """From here down there is nothing but the player's own seat."""
    own, *others = places(chair_count)
    return max(own.bet.bottom(), *(place.tag.bottom() for place in others))


BOARD = tuple(_around(500 + (place - 2) * 75, 270, _BOARD_CARD) for place in range(5))
