"""In the bet panel's place: a sentence, and up to two things to do about it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rundown_desktop.widgets.basics import STRETCH, column, label, row, set_kind
from rundown_desktop.widgets.buttons import GuardedButton


class Answer(NamedTuple):
    text: str
    key: str
    action: Callable[[], object]
    kind: str = ""


class QuestionPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.message = label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.message.setFixedHeight(42)
        self.buttons: dict[str, GuardedButton] = {}
        self._answers: dict[str, Answer] = {}
        self._row = row(STRETCH)
        self._row.addStrut(58)
        self.setLayout(column(self.message, self._row))

    def ask(self, message: str, *answers: Answer) -> None:
        self.message.setText(message)
        self._answers = {answer.key: answer for answer in answers}
        for answer in answers:
            button = self.buttons.get(answer.key) or self._add_button(answer.key)
            button.setText(answer.text)
            set_kind(button, answer.kind)
        for key, button in self.buttons.items():
            button.setVisible(key in self._answers)
            button.mean(self._answers[key].text if key in self._answers else None)

    def _add_button(self, key: str) -> GuardedButton:
        button = self.buttons[key] = GuardedButton(key)
        button.setMinimumWidth(200)
        button.key_shortcut.setEnabled(key != "Space")  # The table screen takes Space at all times.
        button.triggered.connect(partial(self._answer, key))
        self._row.addWidget(button)
        return button

    def _answer(self, key: str) -> None:
        self._answers[key].action()
