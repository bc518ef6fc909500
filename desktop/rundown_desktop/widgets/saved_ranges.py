"""The player's named ranges, as a menu for any field that takes a range."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu

from rundown_bots.odds.notation.saved_ranges import LONGEST_NAME, SAVED_RANGES, SavedRanges, text_named
from rundown_bots.odds.spot_text import check_range
from rundown_desktop.services.documents import Documents
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.messages import Message
from rundown_desktop.widgets.name_dialog import ask_for_a_name
from rundown_engine.games import Game

_WIDEST_PREVIEW = 220
_HOW_TO_USE = "Type # and the name wherever a range goes, alone or as a part of another."


class SavedRangesButton(KeyButton):
    """Puts a saved range into a field, or saves what the field holds."""

    def __init__(self, field: QLineEdit, documents: Documents, game: Callable[[], Game]) -> None:
        super().__init__("Saved ranges", kind="row", action=self._open_menu)
        self._field, self._saved, self._game = field, documents.open(SAVED_RANGES), game
        self.choices = QMenu(self)

    def _open_menu(self) -> None:
        menu, texts = self.choices, self._saved.value.texts
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        for name, text in texts.items():
            preview = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, _WIDEST_PREVIEW)
            menu.addAction(f"{name}\t{preview}", partial(self._field.setText, f"#{name}"))
        menu.addSeparator()
        save = menu.addAction("Save this range…", self._ask_for_a_name)
        save.setEnabled(self._saved.is_loaded and bool(self._field.text().strip()))
        if texts:
            editing, deleting = menu.addMenu("Spell out"), menu.addMenu("Delete")
            for name, text in texts.items():
                editing.addAction(name, partial(self._field.setText, text))
                deleting.addAction(name, partial(self._confirm_deleting, name))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _ask_for_a_name(self) -> None:
        text = self._field.text()
        name = QLineEdit(maxLength=LONGEST_NAME, placeholderText="Such as Button open")
        name.setAccessibleName("name of the range")

        def describe(typed: str) -> str:
            self._with(typed or "_", text)
            old = text_named(typed.strip().removeprefix("#"), self._saved.value.texts)
            return f"This replaces {old}" if old else _HOW_TO_USE

        def save(typed: str) -> None:
            self._saved.change(self._with(typed, text))

        ask_for_a_name(self.window(), "Save this range", name, describe, save)

    def _with(self, name: str, text: str) -> SavedRanges:
        saved = self._saved.value.with_range(name, text)
        check_range(text, self._game(), saved.texts)
        return saved

    def _confirm_deleting(self, name: str) -> None:
        answers = {"Delete": lambda: self._saved.change(self._saved.value.without(name)), "Keep": None}
        Message(self.window(), f"Delete {name}?", self._saved.value.texts[name], answers).open()
