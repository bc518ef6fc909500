"""In the bet panel's place: a sentence, and a few things to do about it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rundown_desktop.felt.speech import announce
from rundown_desktop.widgets.basics import STRETCH, column, label, row, set_kind
from rundown_desktop.widgets.buttons import GuardedButton


class Answer(NamedTuple):
    text: str
    key: str
    action: Callable[[], object]
    kind: str = ""


class QuestionPanel(QWidget):
    def __init__(self, button_width: int = 200) -> None:
        super().__init__()
        self._button_width = button_width
        self.message = label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setFixedHeight(42)
        self.buttons: dict[str, GuardedButton] = {}
        self._answers: dict[str, Answer] = {}
        self._row = row(STRETCH, STRETCH)
        self._row.addStrut(58)
        self.setLayout(column(self.message, self._row))

    def ask(self, message: str, *answers: Answer, quiet: bool = False) -> None:
        if answers and message != self.message.text():
            keys = [f"{answer.text}: {answer.key}" for answer in answers]
            announce(self.window(), f"{message} {'. '.join(keys)}" if message else "")
        self.message.setText(message)
        set_kind(self.message, "quiet" if quiet else "")
        self._answers = {answer.key: answer for answer in answers}
        for place, answer in enumerate(answers, 1):
            button = self.buttons.get(answer.key) or self._add_button(answer.key)
            if self._row.indexOf(button) != place:
                self._row.insertWidget(place, button)
            button.setText(answer.text)
            set_kind(button, answer.kind)
        for key, button in self.buttons.items():
            button.setVisible(key in self._answers)
            button.mean(self._answers[key].text if key in self._answers else None)

    @property
    def gold(self) -> GuardedButton | None:
        return next((self.buttons[key] for key, answer in self._answers.items() if answer.kind == "primary"), None)

    def _add_button(self, key: str) -> GuardedButton:
        button = self.buttons[key] = GuardedButton(key)
        button.setMinimumWidth(self._button_width)
        button.key_shortcut.setEnabled(key != "Space")  # The table screen takes Space at all times.
        button.triggered.connect(partial(self._answer, key))
        return button

    def _answer(self, key: str) -> None:
        self._answers[key].action()
