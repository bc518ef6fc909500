"""Asking for the name to save something under."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from rundown_desktop.widgets.messages import Message
from rundown_engine.errors import InvalidInputError
from rundown_engine.naming import sentence_case


def ask_for_a_name(
    window: QWidget, title: str, field: QLineEdit, describe: Callable[[str], str], save: Callable[[str], object]
) -> None:
    """`describe` says what saving under a name would do, or raises `InvalidInputError` if that name cannot be used."""
    dialog = Message(window, title, "", {"Cancel": None, "Save": lambda: save(field.text())}, field)

    def check() -> None:
        try:
            words, can_save = describe(field.text()), bool(field.text())
        except InvalidInputError as error:
            words, can_save = f"{sentence_case(str(error)).removesuffix('.')}.", False
        dialog.text.setText(words)
        dialog.buttons["Save"].setEnabled(can_save)

    field.textChanged.connect(check)
    check()
    dialog.open()
    field.setFocus()
    field.selectAll()
