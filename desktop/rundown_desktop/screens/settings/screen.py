"""The Settings screen. Each change takes effect and is stored at once."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from rundown_desktop.services.library import Library
from rundown_desktop.services.settings import LONGEST_NAME, Speed
from rundown_desktop.widgets.basics import STRETCH, centred, column, label, panel, row
from rundown_desktop.widgets.card_row import CardRow
from rundown_desktop.widgets.choices import Choices
from rundown_engine.cards import parse_cards
from rundown_engine.naming import SECOND_PERSON

# A setting's field, its heading and its options.
_CHOICES: tuple[tuple[str, str, Mapping[Any, str]], ...] = (
    ("four_colours", "Deck", {True: "Four colours", False: "Two colours"}),
    ("speed", "Motion", {Speed.SLOW: "Slow", Speed.NORMAL: "Normal", Speed.FAST: "Fast", Speed.NONE: "None"}),
    ("sound", "Sound", {True: "On", False: "Muted"}),
    ("in_big_blinds", "Amounts", {False: "Chips", True: "Big blinds"}),
    ("finish_after_fold", "After I fold", {False: "Watch the hand", True: "Deal the next at once"}),
    ("muck_losers", "A beaten hand", {False: "Ask show or muck", True: "Muck it"}),
    ("hud", "Opponents’ figures (HUD)", {False: "Hidden", True: "On the table"}),
)


class SettingsScreen(QWidget):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.name = QLineEdit(library.settings.name)
        self.name.setMaxLength(LONGEST_NAME)
        self.name.setPlaceholderText(SECOND_PERSON)
        self.name.setAccessibleName("your name")
        self.name.textEdited.connect(self._rename)
        self.choices = {field: self._choices(field, heading, options) for field, heading, options in _CHOICES}

        grid = QGridLayout()
        grid.setContentsMargins(24, 24, 24, 24)
        grid.setSpacing(16)
        rows = [("Your name", self.name), *((heading, self.choices[field]) for field, heading, _ in _CHOICES)]
        for place, (heading, widget) in enumerate(rows):
            grid.addWidget(label(heading), place, 0)
            grid.addWidget(widget, place, 1)
        grid.setColumnStretch(1, 1)
        folder = label(f"Your hands, chips and settings stay on this computer, in {library.folder}", "quiet", wrap=True)
        folder.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        heading_row = row(label("Settings", "title"), STRETCH, CardRow(parse_cards("AsKhQdJc"), 52, library))
        content = QWidget()
        content.setLayout(column(heading_row, panel(grid), folder, STRETCH, spacing=12))
        self.setLayout(centred(content, 680))

    def _choices(self, field: str, heading: str, options: Mapping[Any, str]) -> Choices:
        choices = Choices(heading.lower(), options)
        choices.choose(getattr(self._library.settings, field))
        choices.chosen.connect(lambda: self._library.change_settings(**{field: choices.value}))
        self._library.settings_changed.connect(lambda: choices.choose(getattr(self._library.settings, field)))
        return choices

    def _rename(self, text: str) -> None:
        name = " ".join("".join(character for character in text if character.isprintable()).split())
        self._library.change_settings(name=name or SECOND_PERSON)
