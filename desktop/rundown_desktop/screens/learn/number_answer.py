"""A whole number as an answer, typed or, where it has a range, slid to."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QSlider, QWidget

from rundown_bots.practice.drills.problem import Number
from rundown_desktop.amounts import Amounts
from rundown_desktop.widgets.basics import STRETCH, label, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton


class NumberAnswer(QWidget):
    given = Signal(object)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._ask, self._hint = Number(""), label("Type a number", "lead")
        self.field, self.slider, self._unit = QLineEdit(), QSlider(Qt.Orientation.Horizontal), label(kind="heading")
        self.field.setProperty("large", True)
        self.field.setFixedSize(116, 58)
        self.field.setMaxLength(9)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setAccessibleName("your answer")
        self.field.installEventFilter(self)
        self.slider.setFixedWidth(250)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.setAccessibleName("your answer, as a slider")
        self.submit = KeyButton("Answer", "Return", self._submit, kind="primary", large=True)
        self.submit.setFixedSize(170, 58)
        self.setLayout(row(STRETCH, self._hint, self.slider, self.field, self._unit, self.submit, STRETCH, spacing=12))
        self.slider.valueChanged.connect(lambda value: self.field.setText(str(value)))
        self.field.textEdited.connect(lambda: self._slide_to(self._typed or 0))

    def ask(self, ask: Number) -> None:
        self._ask = ask
        self._unit.setText(ask.unit)
        self._unit.setVisible(bool(ask.unit))
        self.slider.setVisible(ask.most is not None)
        self._hint.setVisible(ask.most is None)
        self._slide_to(0)
        self.field.clear()
        self.field.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.field.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A letter is no part of a number, so it stays the key of its button."""
        return event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.text().isalpha()

    @property
    def _typed(self) -> int | None:
        return Amounts().parse(self.field.text().strip().removesuffix(self._ask.unit))

    def _slide_to(self, value: int) -> None:
        set_kind(self.field, "")
        self.slider.blockSignals(True)
        self.slider.setRange(0, self._ask.most or 0)
        self.slider.setValue(value)
        self.slider.blockSignals(False)

    def _submit(self) -> None:
        typed, most = self._typed, self._ask.most
        if typed is not None and (most is None or typed <= most):
            self.given.emit(typed)
            return
        set_kind(self.field, "invalid")
        self.field.setFocus()
        self.field.selectAll()
        self.refused.emit("Type a whole number." if most is None else f"Type a whole number from 0 to {most}.")
