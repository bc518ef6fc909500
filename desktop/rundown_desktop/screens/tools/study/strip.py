"""The action of a hand from left to right: a box for each turn, with what can be done there."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text
from rundown_desktop.screens.tools.study.painting import draw_hand, hand_width
from rundown_desktop.services.preferences import Preferences
from rundown_engine.cards import Cards
from rundown_engine.naming import spoken

_HEAD, _LINE, _FOOT, _GAP = 26, 19, 5, 5
_NARROWEST, _WIDEST, _CARD_HEIGHT = 94, 124, 34
_SCROLL_BAR = 8


class StripAction(NamedTuple):
    text: str
    colour: str
    is_taken: bool
    take: Callable[[], object]


class StripBox(NamedTuple):
    title: str
    note: str
    visit: Callable[[], object]
    options: tuple[StripAction, ...] = ()
    cards: Cards = ()
    caption: str = ""
    """For a box with neither options nor cards."""
    is_current: bool = False
    is_locked: bool = False


class _Button(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class _OptionButton(_Button):
    option: StripAction

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.clicked.connect(lambda: self.option.take())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect, option = QPainter(self), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), self.option
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill = option.colour if option.is_taken else theme.EDGE if self.underMouse() else None
        draw_box(painter, rect, 5, fill, theme.TEXT if self.hasFocus() else "")
        ink = theme.GROUND if option.is_taken else theme.TEXT if self.underMouse() else theme.QUIET
        draw_text(painter, rect.adjusted(5, 0, -2, 0), option.text, 13, ink, bold=option.is_taken, align=LEFT)


class BoxButton(_Button):
    box: StripBox

    def __init__(self, parent: QWidget, preferences: Preferences) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.options: list[_OptionButton] = []
        self.clicked.connect(lambda: self.box.visit())

    def show_box(self, box: StripBox) -> None:
        self.box = box
        self.setAccessibleName(f"{box.title}, {box.note} {spoken(box.cards)}{box.caption}".strip())
        while len(self.options) < len(box.options):
            self.options.append(_OptionButton(self))
        for place, button in enumerate(self.options):
            if place < len(box.options):
                button.option = option = box.options[place]
                button.setAccessibleName(f"{box.title}: {option.text}{', taken' if option.is_taken else ''}")
                button.setGeometry(4, _HEAD + place * _LINE, self.width() - 8, _LINE)
            button.setVisible(place < len(box.options))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect, box = QPainter(self), QRectF(self.rect()).adjusted(1, 1, -1, -1), self.box
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = theme.TEXT if self.hasFocus() else theme.ACCENT if box.is_current else ""
        draw_box(painter, rect, 9, theme.RAISED if box.is_current or self.underMouse() else theme.PANEL, edge, 1.5)
        head = QRectF(9, 3, self.width() - 18, _HEAD - 3)
        ink = theme.ACCENT if box.is_current else theme.TEXT
        draw_text(painter, head.adjusted(0, 0, -0.4 * head.width(), 0), box.title, 13, ink, bold=True, align=LEFT)
        note, note_ink = ("locked", theme.ACCENT) if box.is_locked else (box.note, theme.QUIET)
        draw_text(painter, head.adjusted(0.45 * head.width(), 0, 0, 0), note, 11, note_ink, align=RIGHT)
        body = QRectF(6, _HEAD, self.width() - 12, self.height() - _HEAD - _FOOT)
        x, y = body.center().x() - hand_width(len(box.cards), _CARD_HEIGHT) / 2, body.center().y() - _CARD_HEIGHT / 2
        draw_hand(painter, x, y, box.cards, _CARD_HEIGHT, self._preferences.settings.four_colours)
        draw_text(painter, body, box.caption, 13, theme.QUIET)


class Strip(QScrollArea):
    """Its buttons are used again, since a long line has fifty."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self._content = preferences, QWidget()
        self._buttons: list[BoxButton] = []
        self.boxes: Sequence[StripBox] = ()
        self.setWidget(self._content)
        self.setAccessibleName("the action so far")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(_HEAD + 3 * _LINE + _FOOT + _SCROLL_BAR)

    @property
    def buttons(self) -> list[BoxButton]:
        return self._buttons[: len(self.boxes)]

    def show_boxes(self, boxes: Sequence[StripBox]) -> None:
        self.boxes, left = boxes, 0
        height = _HEAD + max(3, *(len(box.options) for box in boxes)) * _LINE + _FOOT
        usual = max(_NARROWEST, min(_WIDEST, (self.width() + _GAP) // len(boxes) - _GAP))
        while len(self._buttons) < len(boxes):
            self._buttons.append(BoxButton(self._content, self._preferences))
        for button, box in zip(self._buttons, boxes, strict=False):
            button.setGeometry(left, 0, max(usual, hand_width(len(box.cards), _CARD_HEIGHT) + 20), height)
            button.show_box(box)
            button.show()
            left += button.width() + _GAP
        for button in self._buttons[len(boxes) :]:
            button.hide()
        self._content.resize(QSize(left - _GAP, height))
        self.setFixedHeight(height + _SCROLL_BAR)
        QTimer.singleShot(0, self, self._scroll_to_current)

    def _scroll_to_current(self) -> None:
        for button in self.buttons:
            if button.box.is_current:
                self.ensureWidgetVisible(button, _WIDEST, 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar, turned = self.horizontalScrollBar(), event.angleDelta()
        bar.setValue(bar.value() - (turned.x() or turned.y()))
