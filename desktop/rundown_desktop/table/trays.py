"""Six cards in a Hold'em tray and an Omaha tray, moved by dragging, clicking or their numbers."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_card, draw_text
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_engine.cards import Card, Cards, sorted_for_reading
from rundown_engine.draws import SEPARATOR, phrases
from rundown_engine.games import HOLDEM_HALF, OMAHA_HALF, Half, with_chosen_first
from rundown_engine.naming import sentence_case, spoken

_CARD_SHAPE = 0.71
_STEP = 1.08  # From card to card, in card widths.
_PADDING = 6
_BETWEEN_TRAYS = 8
_TITLE_HEIGHT, _NAME_HEIGHT = 22, 24
_HINTS = {HOLDEM_HALF: "Drop two here", OMAHA_HALF: "Drag a card, click it or press its number"}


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
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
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

    @property
    def holdem(self) -> QRectF:
        """A quarter of the room for cards, as Omaha's tray starts with all six."""
        room = self.width() - _BETWEEN_TRAYS - 4 * _PADDING
        return QRectF(1, 1, room / 4 + 2 * _PADDING, self.height() - 2)

    @property
    def omaha(self) -> QRectF:
        return QRectF(self.rect()).adjusted(self.holdem.right() + _BETWEEN_TRAYS, 1, -1, -1)

    def _slots(self, tray: QRectF, count: int) -> list[QRectF]:
        room = tray.adjusted(0, _TITLE_HEIGHT, 0, -_NAME_HEIGHT)
        width = min((self.holdem.width() - 2 * _PADDING) / 2 / _STEP, room.height() * _CARD_SHAPE)
        card = QRectF(0, 0, width, width / _CARD_SHAPE)
        card.moveCenter(room.center())
        return [card.translated((place - (count - 1) / 2) * width * _STEP, 0) for place in range(count)]

    def places(self) -> dict[Card, QRectF]:
        """Until the pair is whole, the other cards stay where they are, so that a second click finds its card."""
        rest = [card for card in self.cards if len(self.pair) < 2 or card not in self.pair]
        places = dict(zip(rest, self._slots(self.omaha, len(rest)), strict=True))
        return places | dict(zip(self.pair, self._slots(self.holdem, 2), strict=False))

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
        if not (self.omaha if leaving else self.holdem).contains(point):
            return
        if target is None and not leaving and len(self.pair) == 2:
            target = self.pair[point.x() > self.holdem.center().x()]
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
        for tray, half in ((self.holdem, HOLDEM_HALF), (self.omaha, OMAHA_HALF)):
            lit = tray.contains(drag.now) if drag else half is HOLDEM_HALF and len(self.pair) < 2
            self._paint_tray(painter, tray, half, lit)
        painter.setPen(QPen(QColor(theme.QUIET), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for slot in self._slots(self.holdem, 2):
            painter.drawRoundedRect(slot.adjusted(1, 1, -1, -1), 7, 7)
        places = self.places()
        for number, card in enumerate(self.cards, 1):
            if not drag or card != drag.card:
                self._paint_card(painter, places[card], card, number)
        if drag:
            held = places[drag.card].translated(drag.now - drag.start)
            held.moveLeft(max(6, min(self.width() - held.width() - 6, held.left())))
            held.moveTop(max(6, min(self.height() - held.height() - 6, held.top())))
            painter.translate(held.center())
            painter.rotate(5)
            held.moveCenter(QPointF())
            draw_card(painter, held, drag.card, self.four_colours)
            draw_box(painter, held, held.width() / 10, None, theme.ACCENT, 3)

    def _paint_tray(self, painter: QPainter, tray: QRectF, half: Half, lit: bool) -> None:
        draw_box(painter, tray, 12, "#2b2a22" if lit else theme.GROUND, theme.ACCENT if lit else theme.LINE, 1.5)
        line = QRectF(tray.left() + 8, tray.top() + 3, tray.width() - 16, _TITLE_HEIGHT - 2)
        title = f"{half.label.upper()} · half the pot"
        draw_text(painter, line, title, 12, theme.ACCENT if lit else theme.QUIET, bold=True)
        line.moveBottom(tray.bottom() - 2)
        if len(self.pair) == 2:
            name = SEPARATOR.join(phrases(half, with_chosen_first(self.cards, self.pair), ()))
            draw_text(painter, line, sentence_case(name), 15)
        else:
            draw_text(painter, line, _HINTS[half], 13, theme.QUIET)

    def _paint_card(self, painter: QPainter, rect: QRectF, card: Card, number: int) -> None:
        """Its key is in the corner that rank and suit leave free."""
        draw_card(painter, rect, card, self.four_colours)
        key = QRectF(rect.left() + 3, rect.bottom() - 19, 15, 16)
        draw_box(painter, key, 4, theme.LINE)
        draw_text(painter, key, str(number), 11, bold=True)
