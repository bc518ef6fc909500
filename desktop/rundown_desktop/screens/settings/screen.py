"""The Settings screen. Each change takes effect and is stored at once."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSlider, QStackedWidget, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.frame import Frame, beats, opening_frame
from rundown_desktop.felt.view import FeltView
from rundown_desktop.screens.settings.bet_sizes import BetSizesForm
from rundown_desktop.services.library import Library
from rundown_desktop.services.settings import LONGEST_NAME, Speed
from rundown_desktop.services.sounds import Sounds
from rundown_desktop.services.worker import Worker
from rundown_desktop.widgets.basics import STRETCH, centred, column, label, panel, row
from rundown_desktop.widgets.choices import Choices
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import SECOND_PERSON
from rundown_engine.notation import deal
from rundown_engine.table.options import When
from rundown_engine.view import seen_by

_Choice = tuple[str, str, Mapping[Any, str]]
"""A setting's field, its heading and its options."""

_STANDING_ANSWERS = {When.NEVER: "Never", When.ASK: "Ask me", When.ALWAYS: "Always"}
_LOOK: tuple[_Choice, ...] = (
    ("felt", "Felt", {name: name.capitalize() for name in theme.FELTS}),
    ("card_back", "Card backs", {name: name.capitalize() for name in theme.CARD_BACKS}),
    ("four_colours", "Deck", {True: "Four colours", False: "Two colours"}),
    ("in_big_blinds", "Amounts", {False: "Chips", True: "Big blinds"}),
    ("speed", "Motion", {Speed.SLOW: "Slow", Speed.NORMAL: "Normal", Speed.FAST: "Fast", Speed.NONE: "None"}),
    ("sound", "Sound", {True: "On", False: "Muted"}),
)
_PLAY: tuple[_Choice, ...] = (
    ("finish_after_fold", "After I fold", {False: "Watch the hand", True: "Deal the next at once"}),
    ("muck_losers", "A beaten hand", {False: "Ask show or muck", True: "Muck it"}),
    ("straddle", "Straddle, where it is my choice", _STANDING_ANSWERS),
    ("run_it_twice", "Run it twice, where it is my choice", _STANDING_ANSWERS),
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
        self.choices = {field: self._choices(field, heading, options) for field, heading, options in _LOOK + _PLAY}
        self.volume = QSlider(Qt.Orientation.Horizontal)
        self.volume.setRange(0, 100)
        self.volume.setSingleStep(5)
        self.volume.setTracking(False)
        self.volume.setAccessibleName("volume")
        self.volume.setValue(library.settings.volume)
        self.volume.valueChanged.connect(self._set_volume)
        self._sounds = Sounds(library, self)
        self._sounds.load(Worker("sounds", self))
        self.preview, self._sample = FeltView(), _sample_table()
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.preview.setAccessibleName("preview of the table")
        self.bet_sizes = BetSizesForm(library)
        self.tabs = Choices("settings page", {0: "Look and sound", 1: "Playing", 2: "Bet sizes"}, kind="tab")
        self._lay_out()
        library.settings_changed.connect(self._show_settings)
        self._show_settings()

    def _lay_out(self) -> None:
        look = self._rows({"Your name": self.name}, _LOOK, {"Volume": self.volume})
        look.setFixedWidth(460)
        pages = QStackedWidget()
        pages.addWidget(panel(row(look, self.preview, spacing=12), "plain"))
        pages.addWidget(self._rows({}, _PLAY, {}))
        pages.addWidget(panel(column(self.bet_sizes, margin=20)))
        self.tabs.chosen.connect(lambda: pages.setCurrentIndex(self.tabs.value))
        folder = label(
            f"Your hands, chips and settings stay on this computer, in {self._library.folder}", "quiet", wrap=True
        )
        folder.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        content = QWidget()
        content.setLayout(
            column(row(label("Settings", "title"), 20, self.tabs, STRETCH), pages, folder, STRETCH, spacing=12)
        )
        self.setLayout(centred(content, 1080))

    def _rows(
        self, before: Mapping[str, QWidget], choices: tuple[_Choice, ...], after: Mapping[str, QWidget]
    ) -> QWidget:
        rows = {**before, **{heading: self.choices[field] for field, heading, _ in choices}, **after}
        grid = QGridLayout()
        grid.setSpacing(14)
        for place, (heading, widget) in enumerate(rows.items()):
            grid.addWidget(label(heading), place, 0)
            grid.addWidget(widget, place, 1)
        grid.setColumnStretch(1, 1)
        return panel(column(grid, STRETCH, margin=20))

    def _choices(self, field: str, heading: str, options: Mapping[Any, str]) -> Choices:
        choices = Choices(heading.lower(), options)
        choices.chosen.connect(lambda: self._library.change_settings(**{field: choices.value}))
        return choices

    def _show_settings(self) -> None:
        settings = self._library.settings
        for field, choices in self.choices.items():
            choices.choose(getattr(settings, field))
        self.volume.setEnabled(settings.sound)
        self.preview.show_frame(self._sample, settings)

    def _set_volume(self, percent: int) -> None:
        self._library.change_settings(volume=percent)
        self._sounds.play("chips")

    def _rename(self, text: str) -> None:
        name = " ".join("".join(character for character in text if character.isprintable()).split())
        self._library.change_settings(name=name or SECOND_PERSON)


def _sample_table() -> Frame:
    hand = deal("omaha", [1000] * 3, holes="AsKhQdJc").play("pot call call Td9c2h check 70")
    record = HandRecord("1", hand, (SECOND_PERSON, "Mina", "Otto"), (0, 1, 2), 3, hero=0)
    return list(beats(opening_frame(record, 0), (seen_by(0, event) for event in hand.log)))[-1].frame
