"""Fields for the lobby's forms."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from rundown_desktop import theme
from rundown_desktop.amounts import Amounts
from rundown_desktop.felt.drawing import LEFT, draw_text, text_width
from rundown_desktop.widgets.basics import column, label
from rundown_engine.errors import InvalidInputError

_WIDEST_LIST = 520


class Dropdown(QComboBox):
    chosen = Signal()
    """By the player; `choose` is silent."""

    def __init__(self, name: str, options: Mapping[Any, str], changed: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMaxVisibleItems(16)
        self.offer(options)
        self.activated.connect(self.chosen)
        if changed:
            self.chosen.connect(lambda: changed())

    def offer(self, options: Mapping[Any, str]) -> None:
        self._values = list(options)
        self.clear()
        self.addItems(list(options.values()))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def showPopup(self) -> None:
        """The open list may be wider than its field."""
        widest = text_width(max(map(self.itemText, range(self.count())), key=len, default=""), self.font().pixelSize())
        self.view().setMinimumWidth(min(_WIDEST_LIST, round(widest) + 56))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long choice off in the middle of a letter. Here it shrinks to fit."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            ink = theme.ACCENT if self.property("kind") == "in-use" else theme.TEXT
            room = QRectF(self.rect()).adjusted(11, 0, -24, 0)
            draw_text(
                painter,
                room,
                self.currentText(),
                self.font().pixelSize(),
                ink if self.isEnabled() else theme.DISABLED,
                align=LEFT,
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling a form must not change it.


class NumberField(QLineEdit):
    """Keeps what was typed. Reading it raises an error that names the field if that is no number."""

    def __init__(self, name: str, changed: Callable[[], object], placeholder: str = "") -> None:
        super().__init__()
        self._name = name
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(12)
        self.textEdited.connect(lambda: changed())

    def show_value(self, value: float | None) -> None:
        self.setText("" if value is None else f"{value:.10g}")

    @property
    def whole(self) -> int:
        number = Amounts().parse(self.text())
        if number is None:
            raise InvalidInputError(f"{self._name} must be a whole number")
        return number

    @property
    def seconds(self) -> float | None:
        """None where it is empty."""
        text = self.text().strip()
        if text and not re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
            raise InvalidInputError(f"{self._name} must be a number of seconds, or empty")
        return float(text) if text else None


def field_grid(fields: Mapping[str, QWidget], columns: int) -> QGridLayout:
    """Each field under its heading."""
    grid = QGridLayout()
    grid.setSpacing(10)
    for place, (heading, field) in enumerate(fields.items()):
        cell = column(label(heading.upper(), "section"), field, spacing=3)
        grid.addLayout(cell, *divmod(place, columns), Qt.AlignmentFlag.AlignVCenter)
        grid.setColumnStretch(place % columns, 1)
    return grid


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
