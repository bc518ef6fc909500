"""Six cards in a Hold'em tray and an Omaha tray, moved by dragging, clicking or their numbers."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_card, draw_text
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_engine.cards import Card, Cards, sorted_for_reading
from rundown_engine.draws import SEPARATOR, phrases
from rundown_engine.games import HOLDEM_HALF, OMAHA_HALF, with_pair_first
from rundown_engine.naming import sentence_case, spoken

HOLDEM_TRAY = QRectF(1, 1, 190, 178)
OMAHA_TRAY = QRectF(203, 1, 476, 178)
_CARD = QSizeF(70, 98)
_STEP = 76
_CARD_TOP = 32


def _slots(tray: QRectF, count: int) -> list[QRectF]:
    left = tray.center().x() - (_STEP * (count - 1) + _CARD.width()) / 2
    return [QRectF(QPointF(left + _STEP * place, _CARD_TOP), _CARD) for place in range(count)]


@dataclass
class _Drag:
    card: Card
    start: QPointF
    now: QPointF
    moved: bool = False


class Trays(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cards: Cards = ()
        """In reading order, which gives each its number."""
        self.pair: Cards = ()
        self.four_colours = True
        self._drag: _Drag | None = None
        self.setFixedSize(680, 180)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("your six cards")
        for place in range(6):
            add_shortcut(self, str(place + 1), partial(self._toggle_number, place))

    def deal(self, cards: Cards, pair: Cards) -> None:
        self.cards, self._drag = sorted_for_reading(cards), None
        self.set_pair(pair)

    def set_pair(self, pair: Cards) -> None:
        self.pair = pair
        numbered = ", ".join(f"{place} {card.name}" for place, card in enumerate(self.cards, 1))
        self.setAccessibleDescription(f"{numbered}. In Hold’em: {spoken(pair) or 'none yet'}")
        self.update()
        self.changed.emit()

    def places(self) -> dict[Card, QRectF]:
        """Until the pair is whole, the other cards stay where they are, so that a second click finds its card."""
        rest = [card for card in self.cards if len(self.pair) < 2 or card not in self.pair]
        places = dict(zip(rest, _slots(OMAHA_TRAY, len(rest)), strict=True))
        return places | dict(zip(self.pair, _slots(HOLDEM_TRAY, 2), strict=False))

    def _card_at(self, point: QPointF) -> Card | None:
        return next((card for card, rect in self.places().items() if rect.contains(point)), None)

    def _toggle_number(self, place: int) -> None:
        self._drag = None
        self._toggle(self.cards[place])

    def _toggle(self, card: Card) -> None:
        """A third card takes the place of the one that was picked first."""
        self.set_pair(
            tuple(other for other in self.pair if other != card) if card in self.pair else (*self.pair, card)[-2:]
        )

    def _drop(self, card: Card, point: QPointF) -> None:
        target, leaving = self._card_at(point), card in self.pair
        if not (OMAHA_TRAY if leaving else HOLDEM_TRAY).contains(point):
            return
        if target is None and not leaving and len(self.pair) == 2:
            target = self.pair[point.x() > HOLDEM_TRAY.center().x()]
        if target is None:
            self._toggle(card)
        else:
            swap = {card: target, target: card}
            self.set_pair(tuple(swap.get(each, each) for each in self.pair))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        card = self._card_at(event.position())
        if card is not None and event.button() is Qt.MouseButton.LeftButton:
            self._drag = _Drag(card, event.position(), event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if drag := self._drag:
            drag.now = event.position()
            drag.moved |= (drag.now - drag.start).manhattanLength() >= QApplication.startDragDistance()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and drag.moved:
            self._drop(drag.card, event.position())
        elif drag:
            self._toggle(drag.card)
        self.update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._drag = None  # When time runs out in the middle of a drag, the card was never dropped.

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        drag = self._drag if self._drag and self._drag.moved else None
        for tray, half in ((HOLDEM_TRAY, HOLDEM_HALF), (OMAHA_TRAY, OMAHA_HALF)):
            lit = tray.contains(drag.now) if drag else half is HOLDEM_HALF and len(self.pair) < 2
            draw_box(painter, tray, 12, "#2b2a22" if lit else theme.GROUND, theme.ACCENT if lit else theme.LINE, 1.5)
            title = QRectF(tray.left() + 6, 7, tray.width() - 12, 20)
            draw_text(
                painter,
                title,
                f"{half.label.upper()} · half the pot",
                12,
                theme.ACCENT if lit else theme.QUIET,
                bold=True,
            )
            if len(self.pair) == 2:
                name = SEPARATOR.join(phrases(half, with_pair_first(self.cards, self.pair), ()))
                draw_text(painter, title.translated(0, 146), sentence_case(name), 15)
        painter.setPen(QPen(QColor(theme.QUIET), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for slot in _slots(HOLDEM_TRAY, 2):
            painter.drawRoundedRect(slot.adjusted(1, 1, -1, -1), 7, 7)
        places = self.places()
        for number, card in enumerate(self.cards, 1):
            if not drag or card != drag.card:
                draw_card(painter, places[card], card, self.four_colours)
                under = QRectF(places[card].left(), places[card].bottom() + 4, _CARD.width(), 16)
                draw_text(painter, under, str(number), 12, theme.QUIET, bold=True)
        if drag:
            held = places[drag.card].translated(drag.now - drag.start)
            held.moveLeft(max(2, min(self.width() - held.width() - 2, held.left())))
            held.moveTop(max(2, min(self.height() - held.height() - 2, held.top())))
            draw_card(painter, held, drag.card, self.four_colours)
            draw_box(painter, held, 7, None, theme.ACCENT, 3)
