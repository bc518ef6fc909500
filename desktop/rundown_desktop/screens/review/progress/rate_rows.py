"""Rows of figures, each beside the balanced one. A click on a figure asks for its hands."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from rundown_desktop import figures, theme
from rundown_desktop.felt.drawing import RIGHT, draw_box
from rundown_desktop.widgets.basics import label
from rundown_desktop.widgets.buttons import KeyButton
from rundown_engine.library.figure_counts import BesideBalanced
from rundown_engine.library.stats import Rate

_NARROWEST_BAR = 60


class _Bar(QWidget):
    """The figure as a length, with a mark at the balanced one. Without room it draws nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._percent = 0.0
        self._balanced: float | None = None
        self.setMinimumHeight(16)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_rate(self, percent: float, balanced: float | None) -> None:
        self._percent, self._balanced = percent, balanced
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.width() < _NARROWEST_BAR:
            return
        width, middle = self.width() - 3, self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_box(painter, QRectF(0, middle - 4, width + 3, 8), 4, theme.LINE)
            draw_box(painter, QRectF(0, middle - 4, width * self._percent / 100, 8), 4, theme.QUIET)
            if self._balanced is not None:
                draw_box(painter, QRectF(width * self._balanced / 100, middle - 8, 3, 16), 1, theme.ACCENT)


class RateRow:
    def __init__(self, name: str, *, opens: bool) -> None:
        self._name = name
        self.link = KeyButton(f"{name} ›", kind="figure-name") if opens else None
        self.bar = _Bar()
        self.percent, self.sample = KeyButton(kind="figure"), KeyButton(kind="figure-sample")
        self.balanced = label(kind="quiet")
        self.balanced.setAlignment(RIGHT)
        self.sample.setToolTip("List every hand with a chance of it")
        self.cells = (self.link or label(name), self.bar, self.percent, self.sample, self.balanced)

    def show_rate(self, rate: Rate, comparison: BesideBalanced) -> None:
        self.percent.setText(figures.percent_text(rate))
        self.percent.setToolTip(f"{rate.did:,} of {rate.could:,}. Click to list these hands")
        self.percent.setAccessibleName(f"{self._name}: {self.percent.text()}, list the hands")
        self.percent.setEnabled(rate.did > 0)
        self.sample.setText(f"of {rate.could:,}")
        self.sample.setAccessibleName(f"{self._name}: list all {rate.could:,} chances")
        self.sample.setEnabled(rate.could > 0)
        self.balanced.setText(figures.balanced_text(comparison))
        self.balanced.setToolTip(figures.comparison_text(comparison))
        self.bar.show_rate(rate.percent or 0, comparison.balanced if comparison.is_telling else None)


class RateRows(QWidget):
    opened = Signal(int)
    """With the row's place."""
    hands_requested = Signal(int, object)
    """With the row's place, and True for the chances that were taken or None for all."""

    def __init__(self, heading: str, names: Sequence[str], *, opens: bool = False) -> None:
        """With `opens`, each name is a link."""
        super().__init__()
        self.rows = [RateRow(name, opens=opens) for name in names]
        grid, self._balanced = QGridLayout(self), label("BALANCED", "section")
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(2 if opens else 8)
        self._balanced.setToolTip(figures.BALANCED_SOURCE)
        grid.addWidget(label(heading.upper(), "section"), 0, 0, 1, 3)
        grid.addWidget(self._balanced, 0, 3, 1, 2, Qt.AlignmentFlag.AlignRight)
        grid.setRowMinimumHeight(0, 24)
        grid.setColumnStretch(0, 3 if opens else 2)
        grid.setColumnStretch(1, 2 if opens else 3)
        for column, width in enumerate((0, 0, 48, 62, 36)):
            grid.setColumnMinimumWidth(column, width)
        for place, row in enumerate(self.rows):
            for column, cell in enumerate(row.cells):
                grid.addWidget(cell, place + 1, column)
            grid.setRowStretch(place + 1, 1)
            row.percent.clicked.connect(partial(self._ask_for_hands, place, True))
            row.sample.clicked.connect(partial(self._ask_for_hands, place, None))
            if row.link:
                row.link.clicked.connect(partial(self._open, place))

    def show_balanced(self, is_shown: bool) -> None:
        for cell in (self._balanced, *(row.balanced for row in self.rows)):
            cell.setVisible(is_shown)

    def _ask_for_hands(self, place: int, taken: bool | None, *_: object) -> None:
        self.hands_requested.emit(place, taken)

    def _open(self, place: int, *_: object) -> None:
        self.opened.emit(place)
