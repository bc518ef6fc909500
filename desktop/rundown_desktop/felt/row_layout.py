"""The table of a game with three boards of its own: a row for each, with every player's hand for it alongside."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSizeF

from rundown_desktop.felt import layout

MIDDLE = layout.TableMiddle(
    rail=QRectF(8, 70, 984, 530),
    corner=110,
    pot=QRectF(380, 139, 240, 34),
    title=QRectF(316, 510, 368, 19),
    readout=QRectF(312, 91, 376, 46),
)
_TOPS = (180, 274, 368)
_CARD = QSizeF(52, 66)
_STEP = 56
_FANNED_CARD = QSizeF(46, 66)
_FANNED_STEP = 31
_NAME_HEIGHT = 20
_LOOSE_CARD = QSizeF(52, 70)
_LOOSE_STEP, _LOOSE_FANNED_STEP, _LOOSE_FACE_DOWN_STEP = 56, 23, 11
_HAND_SIZE = 4

BOARDS = tuple(tuple(QRectF(QPointF(243 + place * _STEP, top), _CARD) for place in range(5)) for top in _TOPS)
BANDS = tuple(QRectF(50, top - 4, 900, 91) for top in _TOPS)
NUMBERS = tuple(QRectF(216, top + _CARD.height() / 2 - 10, 20, 20) for top in _TOPS)


@dataclass(frozen=True)
class RowSeatPlace(layout.SeatPlace):
    hands_left: float
    names: tuple[QRectF, ...]
    """Below each of its hands."""

    def cards(self, count: int, *, split: bool = False, face_down: bool = False) -> list[QRectF]:
        """Once split, four in each row. Until then they lie at the seat."""
        if split:
            size, step = (_CARD, _STEP) if self.is_own else (_FANNED_CARD, _FANNED_STEP)
            corners = (divmod(place, _HAND_SIZE) for place in range(count))
            return [QRectF(QPointF(self.hands_left + step * place, _TOPS[row]), size) for row, place in corners]
        if self.is_own:
            size, step, top = _LOOSE_CARD, _LOOSE_STEP, self.plate.top() - _LOOSE_CARD.height() - 7
        else:
            size, top = QSizeF(46, 64), self.plate.top() - 50
            step = _LOOSE_FACE_DOWN_STEP if face_down else _LOOSE_FANNED_STEP
        left = self.plate.center().x() - (step * (count - 1) + size.width()) / 2
        return [QRectF(QPointF(left + step * place, top), size) for place in range(count)]


def _place(plate: QPointF, bet: QPointF, hands_left: float, names_left: float, names_width: float) -> RowSeatPlace:
    own = layout.places(2)[0]
    names = tuple(QRectF(names_left, top + _CARD.height() + 1, names_width, _NAME_HEIGHT) for top in _TOPS)
    plate_rect, bet_rect = QRectF(own.plate), QRectF(own.bet)
    plate_rect.moveCenter(plate)
    bet_rect.moveCenter(bet)
    return RowSeatPlace(plate_rect, bet_rect, plate_rect == own.plate, hands_left, names)


@cache
def places(chair_count: int) -> tuple[RowSeatPlace, ...]:
    """Clockwise from the player's own. Each opponent sits above their hands."""
    return (
        _place(layout.places(2)[0].plate.center(), QPointF(500, 472), 555, 216, 578),
        _place(QPointF(160, 79), QPointF(312, 156), 62, 48, 166),
        _place(QPointF(840, 79), QPointF(688, 156), 808, 796, 162),
    )[:chair_count]
