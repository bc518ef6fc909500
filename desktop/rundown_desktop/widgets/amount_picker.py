"""An amount within a range, by slider, wheel or typing. A typed amount is never changed behind the player's back."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSlider

from rundown_desktop.amounts import Amounts
from rundown_desktop.widgets.basics import set_kind

_NOTCHES = 200
_WHEEL_NOTCH = 120


class AmountPicker(QObject):
    """Its owner lays out `slider` and `field`."""

    changed = Signal()

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self.least = self.most = self.step = 1
        self._amounts = Amounts()
        self._wheel = 0
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, _NOTCHES)
        self.slider.setPageStep(_NOTCHES // 10)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.setAccessibleName(f"{name} slider")
        self.field = QLineEdit()
        self.field.setMaxLength(18)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setAccessibleName(name)
        self.slider.valueChanged.connect(self._slid)
        self.field.textChanged.connect(self._text_changed)
        self.slider.installEventFilter(self)
        self.field.installEventFilter(self)

    def set_range(self, least: int, most: int, step: int, amounts: Amounts, value: int) -> None:
        self.least, self.most, self.step, self._amounts = least, most, step, amounts
        self.slider.setEnabled(most > least)
        self.set_value(value)

    @property
    def value(self) -> int | None:
        """None while the field holds no amount within the range."""
        chips = self._amounts.parse(self.field.text())
        return chips if chips is not None and self.least <= chips <= self.most else None

    @property
    def problem(self) -> str:
        if self.value is not None:
            return ""
        least, most = self._amounts.text(self.least), self._amounts.text(self.most)
        return f"Enter {least} to {most}" if self.most > self.least else f"It must be {least}"

    def set_value(self, chips: int) -> None:
        text = self._amounts.editable(max(self.least, min(self.most, chips)))
        if text == self.field.text():
            self._text_changed()
        else:
            self.field.setText(text)

    def nudge(self, steps: int) -> None:
        self.set_value((self._amounts.parse(self.field.text()) or self.least) + steps * self.step)

    def roll(self, event: QWheelEvent) -> None:
        """A touchpad sends fractions of a notch, which add up."""
        self._wheel += event.angleDelta().y()
        if steps := int(self._wheel / _WHEEL_NOTCH):
            self._wheel -= steps * _WHEEL_NOTCH
            self.nudge(steps)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):
            self.roll(event)
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            keys = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
            if watched is self.slider:
                keys |= {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}
            if steps := keys.get(Qt.Key(event.key())):
                self.nudge(steps)
                return True
        return False

    def _slid(self, notch: int) -> None:
        # Squared, so that the small sizes of a deep stack get room.
        chips = self.least + (self.most - self.least) * (notch / _NOTCHES) ** 2
        grain = max(1, self.step // 2)
        self.set_value({0: self.least, _NOTCHES: self.most}.get(notch, round(chips / grain) * grain))

    def _text_changed(self) -> None:
        value = self.value
        if value is not None and not self.slider.isSliderDown():
            self.slider.blockSignals(True)
            self.slider.setValue(round(_NOTCHES * ((value - self.least) / max(1, self.most - self.least)) ** 0.5))
            self.slider.blockSignals(False)
        set_kind(self.field, "invalid" if value is None else "")
        self.changed.emit()
