"""One of a few, as a row of buttons."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QWidget

from rundown_desktop.widgets.buttons import KeyButton


class ChoiceButtons(QWidget):
    chosen = Signal()
    """By the player; `choose` is silent."""

    def __init__(
        self, name: str, options: Mapping[Any, str], *, columns: int = 0, kind: str = "", spacing: int = 6
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons: dict[Any, QPushButton] = {}
        self._group = QButtonGroup(self)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(spacing)
        for place, (value, text) in enumerate(options.items()):
            button = self.buttons[value] = KeyButton(text, kind=kind)
            button.setCheckable(True)
            button.setAccessibleName(f"{name}: {text}")
            self._group.addButton(button)
            grid.addWidget(button, *divmod(place, columns or len(options)))
        self.choose(next(iter(options)))
        self._group.buttonClicked.connect(self.chosen)

    @property
    def value(self) -> Any:
        return next((value for value, button in self.buttons.items() if button.isChecked()), None)

    def choose(self, value: Any) -> None:
        """None unchecks them all, unless it is an option."""
        if value in self.buttons:
            self.buttons[value].setChecked(True)
        elif value is None and (checked := self._group.checkedButton()):
            self._group.setExclusive(False)
            checked.setChecked(False)
            self._group.setExclusive(True)
