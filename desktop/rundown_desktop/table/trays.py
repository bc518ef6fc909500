"""The player's cards and a tray for each hand. Cards are moved by dragging, by clicks or by their keys."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_card, draw_text
from rundown_desktop.felt.speech import announce
from rundown_desktop.table.placing import Placing
from rundown_desktop.table.tray_layouts import RowForEachBoard, SideBySide, TrayLayout
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_engine.cards import UNKNOWN, Card, Cards, sorted_for_reading
from rundown_engine.games import GAMES, Game
from rundown_engine.naming import spoken

CARD_KEYS = "1234567890-="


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
        self.game, self.four_colours = GAMES["sohe"], True
        self.cards: Cards = ()
        """In reading order, which gives each its key."""
        self.flops: tuple[Cards, ...] = ()
        self.placing = Placing(self.game)
        self._drag: _Drag | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("your cards")
        self._card_keys = [add_shortcut(self, key, partial(self._press, place)) for place, key in enumerate(CARD_KEYS)]
        self._arrows = [add_shortcut(self, key, partial(self._step, by)) for key, by in (("Up", -1), ("Down", 1))]

    @property
    def placed(self) -> Cards:
        return self.placing.placed

    @property
    def spots(self) -> TrayLayout:
        room = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        if self.flops:
            return RowForEachBoard(room, self.game, self.cards, self.placing, self.flops)
        return SideBySide(room, self.game, self.cards, self.placing)

    def deal(self, game: Game, cards: Cards, flops: tuple[Cards, ...] = (), placed: Cards = ()) -> None:
        """`flops` are those that the hands are set against, if any."""
        self.game, self.cards, self.flops, self.placing = game, sorted_for_reading(cards), flops, Placing(game, placed)
        for place, key in enumerate(self._card_keys):
            key.setEnabled(place < len(cards))
        for key in self._arrows:
            key.setEnabled(bool(flops))
        self._on_changed()

    def place(self, cards: Cards) -> None:
        self._change(partial(self.placing.set, cards))

    def undo(self) -> None:
        self._change(self.placing.undo)

    def places(self) -> dict[Card, QRectF]:
        spots = self.spots
        in_slots = {card: slot for card, slot in zip(self.placed, spots.slots, strict=True) if card != UNKNOWN}
        return spots.loose_places() | in_slots

    def _change(self, move: Callable[[], object]) -> None:
        move()
        self._on_changed()

    def _on_changed(self) -> None:
        self._drag = None
        keyed = ", ".join(f"{key} {card.name}" for key, card in zip(CARD_KEYS, self.cards, strict=False))
        self.setAccessibleDescription(". ".join([keyed, *map(self._hand_words, range(len(self.placing.hands)))]))
        self.update()
        self.changed.emit()

    def _hand_words(self, hand: int) -> str:
        cards = tuple(self.placed[place] for place in self.placing.hands[hand] if self.placed[place] != UNKNOWN)
        where = (
            f"On board {hand + 1}, {spoken(self.flops[hand])}" if self.flops else f"In {self.game.hands[hand].label}"
        )
        return ". ".join(filter(None, (f"{where}: {spoken(cards) or 'none yet'}", self.spots.names()[hand])))

    def _press(self, place: int) -> None:
        card, before = self.cards[place], self.placing.active
        self._click(card)
        announce(self, self._hand_words(before if card in self.placed else self.placing.active))

    def _step(self, by: int) -> None:
        self._change(partial(self.placing.step, by))
        announce(self, self._hand_words(self.placing.active))

    def _click(self, card: Card) -> None:
        self._change(partial(self.placing.click, card, tuple(each for each in self.cards if each not in self.placed)))

    def _card_at(self, point: QPointF) -> Card | None:
        return next((card for card, rect in self.places().items() if rect.contains(point)), None)

    def _hand_at(self, point: QPointF) -> int | None:
        return next((hand for hand, tray in enumerate(self.spots.trays) if tray.contains(point)), None)

    def _drop(self, card: Card, point: QPointF) -> None:
        placing, spots, target, hand = self.placing, self.spots, self._card_at(point), self._hand_at(point)
        if hand is not None:
            nearest = min(placing.hands[hand], key=lambda place: abs(spots.slots[place].center().x() - point.x()))
            gap = placing.gap_in(hand)
            placing.put(card, nearest if gap is None or target is not None else gap)
        elif card in self.placed and spots.loose_tray.contains(point):
            if target is None:
                placing.take_back(card)
            else:
                placing.put(target, self.placed.index(card))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is not Qt.MouseButton.LeftButton:
            return
        if (card := self._card_at(event.position())) is not None:
            self._drag = _Drag(card, event.position(), event.position())
        elif (hand := self._hand_at(event.position())) is not None and self.placing.gap_in(hand) is not None:
            self.placing.active = hand
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if drag := self._drag:
            drag.now = event.position()
            drag.moved |= (drag.now - drag.start).manhattanLength() >= QApplication.startDragDistance()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and drag.moved:
            self._change(partial(self._drop, drag.card, event.position()))
        elif drag:
            self._click(drag.card)

    def hideEvent(self, event: QHideEvent) -> None:
        self._drag = None  # When time runs out in the middle of a drag, the card was never dropped.

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, spots = QPainter(self), self.spots
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        drag = self._drag if self._drag and self._drag.moved else None
        for hand, tray in enumerate((*spots.trays, spots.loose_tray)):
            lit = tray.contains(drag.now) if drag else hand == self.placing.active and not self.placing.is_whole
            draw_box(painter, tray, 12, "#2b2a22" if lit else theme.GROUND, theme.ACCENT if lit else theme.LINE, 1.5)
        spots.paint(painter, self.four_colours)
        painter.setPen(QPen(QColor(theme.QUIET), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for slot in spots.slots:
            painter.drawRoundedRect(slot.adjusted(1, 1, -1, -1), 7, 7)
        places = self.places()
        for key, card in zip(CARD_KEYS, self.cards, strict=False):
            if not drag or card != drag.card:
                self._paint_card(painter, places[card], card, key)
        if drag:
            held = places[drag.card].translated(drag.now - drag.start)
            held.moveLeft(max(6, min(self.width() - held.width() - 6, held.left())))
            held.moveTop(max(6, min(self.height() - held.height() - 6, held.top())))
            painter.translate(held.center())
            painter.rotate(5)
            held.moveCenter(QPointF())
            draw_card(painter, held, drag.card, self.four_colours)
            draw_box(painter, held, held.width() / 10, None, theme.ACCENT, 3)

    def _paint_card(self, painter: QPainter, rect: QRectF, card: Card, key: str) -> None:
        """Its key is in the corner that rank and suit leave free."""
        draw_card(painter, rect, card, self.four_colours)
        corner = QRectF(rect.left() + 3, rect.bottom() - 19, 15, 16)
        draw_box(painter, corner, 4, theme.LINE)
        draw_text(painter, corner, key, 11, bold=True)
