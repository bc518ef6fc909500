"""The Settings screen. Each change takes effect and is stored at once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSlider, QStackedWidget, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.frame import Frame, beats, opening_frame
from rundown_desktop.felt.view import FeltView
from rundown_desktop.screens.settings.bet_sizes import BetSizesForm
from rundown_desktop.screens.settings.library_page import LibraryPage
from rundown_desktop.services.folder_watcher import FolderWatcher
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import LONGEST_NAME, AfterFold, Speed
from rundown_desktop.services.sounds import Sounds
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row, show_page
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.page import Page, page_layout
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import SECOND_PERSON
from rundown_engine.notation import deal
from rundown_engine.table.options import When
from rundown_engine.view import seen_by

if TYPE_CHECKING:
    from rundown_desktop.widgets.watched_folders import WatchedFoldersPanel

_Choice = tuple[str, str, Mapping[Any, str]]
"""A setting's field, its heading and its options."""

_SECOND_STEP_MS = 30  # The controls come first, so that the window is not held for all of it at once.
_PAGES = {
    "look": "Look and sound",
    "playing": "Playing",
    "bet_sizes": "Bet sizes",
    "folders": "Watched folders",
    "library": "Your library",
}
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
    ("after_fold", "After I fold", {AfterFold.WATCH: "Watch", AfterFold.QUICK: "Fast-forward", AfterFold.SKIP: "Skip"}),
    ("lights_playing_cards", "The cards that make my hand", {True: "Lit up", False: "Plain"}),
    ("muck_losers", "A beaten hand", {False: "Ask me", True: "Never show it"}),
    ("straddle", "Straddle, where it is my choice", _STANDING_ANSWERS),
    ("run_it_twice", "Run it twice, where it is my choice", _STANDING_ANSWERS),
    ("hud", "Opponents’ figures (HUD)", {False: "Hidden", True: "On the table"}),
    ("shows_styles", "Opponents’ styles", {False: "I find them out", True: "Tell me"}),
    ("table_talk", "Opponents react", {True: "Now and then", False: "Never"}),
)
_MEANINGS = {
    "after_fold": "How much you see of the rest of the hand.",
    "lights_playing_cards": "From the flop on, which of your cards and the board’s play.",
    "muck_losers": "At showdown you may show it, or muck it: give it up unseen.",
    "straddle": "A third blind of two big blinds, to act last before the flop.",
    "run_it_twice": "In an all-in, the rest of the board is dealt twice, for half each.",
    "hud": "How often each plays and raises, under their seat.",
    "shows_styles": "Whether a player’s card says how they play before you ask.",
    "table_talk": "A face or a remark when a hand ends.",
}


class SettingsScreen(Page):
    def __init__(self, preferences: Preferences, hand_store: HandStore, watcher: FolderWatcher, folder: Path) -> None:
        super().__init__("Settings")
        self._preferences, self._hand_store, self._watcher, self._folder = preferences, hand_store, watcher, folder
        self.name = QLineEdit(preferences.settings.name)
        self.name.setMaxLength(LONGEST_NAME)
        self.name.setPlaceholderText(SECOND_PERSON)
        self.name.setAccessibleName("your name")
        self.name.textEdited.connect(self._rename)
        self.choices: dict[str, ChoiceButtons] = {}
        self.volume = QSlider(Qt.Orientation.Horizontal)
        self.volume.setRange(0, 100)
        self.volume.setSingleStep(5)
        self.volume.setTracking(False)
        self.volume.setAccessibleName("volume")
        self.volume.setValue(preferences.settings.volume)
        self.volume.valueChanged.connect(self._set_volume)
        self._sounds = Sounds(preferences, self)
        self.preview = FeltView()
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.preview.setAccessibleName("preview of the table")
        self.tabs = ChoiceButtons("settings page", _PAGES, kind="tab")
        self._lay_out()
        preferences.changed.connect(self._show_settings)
        QTimer.singleShot(_SECOND_STEP_MS, self, self._finish_loading)

    def _finish_loading(self) -> None:
        self._show_settings()
        self._sounds.load()

    @cached_property
    def playing(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(12)
        for place, (field, heading, options) in enumerate(_PLAY):
            words = column(label(heading, "heading"), label(_MEANINGS[field], "quiet", wrap=True), spacing=2)
            card = column(STRETCH, words, STRETCH, self._choices(field, heading, options), STRETCH, spacing=4)
            card.setContentsMargins(20, 6, 20, 6)
            grid.addWidget(panel(card), *divmod(place, 2))
            grid.setRowStretch(place // 2, 1)
            grid.setColumnStretch(place % 2, 1)
        return panel(grid, "plain")

    @cached_property
    def bet_sizes(self) -> BetSizesForm:
        return BetSizesForm(self._preferences)

    @cached_property
    def folders(self) -> "WatchedFoldersPanel":
        from rundown_desktop.widgets.watched_folders import WatchedFoldersPanel  # It loads every file format.

        return WatchedFoldersPanel(self._hand_store, self._watcher)

    @cached_property
    def library(self) -> LibraryPage:
        return LibraryPage(self._folder)

    def _lay_out(self) -> None:
        look = self._look_form()
        look.setMinimumWidth(460)
        pages = QStackedWidget()
        both = row(look, self.preview, spacing=12)
        both.setStretch(0, 2)
        both.setStretch(1, 3)
        self.look = panel(both, "plain")
        pages.addWidget(self.look)
        self.tabs.chosen.connect(lambda: show_page(pages, getattr(self, self.tabs.value)))
        self.setLayout(page_layout(row(label("Settings", "title"), 20, self.tabs, STRETCH), pages))

    def _look_form(self) -> QWidget:
        choices = {heading: self._choices(field, heading, options) for field, heading, options in _LOOK}
        rows = {"Your name": self.name, **choices, "Volume": self.volume}
        grid = QGridLayout()
        grid.setSpacing(14)
        for place, (heading, widget) in enumerate(rows.items()):
            grid.addWidget(label(heading), place, 0)
            grid.addWidget(widget, place, 1)
            grid.setRowStretch(place, 1)
        grid.setColumnStretch(1, 1)
        return panel(column(grid, margin=20))

    def _choices(self, field: str, heading: str, options: Mapping[Any, str]) -> ChoiceButtons:
        choices = self.choices[field] = ChoiceButtons(heading.lower(), options)
        choices.choose(getattr(self._preferences.settings, field))
        choices.chosen.connect(lambda: self._preferences.change(**{field: choices.value}))
        return choices

    def _show_settings(self) -> None:
        settings = self._preferences.settings
        for field, choices in self.choices.items():
            choices.choose(getattr(settings, field))
        self.volume.setEnabled(settings.sound)
        self.preview.show_frame(_sample_table(), settings)

    def _set_volume(self, percent: int) -> None:
        self._preferences.change(volume=percent)
        self._sounds.play("chips")

    def _rename(self, text: str) -> None:
        name = " ".join("".join(character for character in text if character.isprintable()).split())
        self._preferences.change(name=name or SECOND_PERSON)


@cache
def _sample_table() -> Frame:
    hand = deal("omaha", [1000] * 3, holes="AsKhQdJc").play("pot call call Td9c2h check 70")
    record = HandRecord("1", hand, (SECOND_PERSON, "Mina", "Otto"), (0, 1, 2), 3, hero=0)
    # Naming the hand would build the ranking tables, and hold the window.
    opening = replace(opening_frame(record, 0), names_own_hand=False)
    return list(beats(opening, (seen_by(0, event) for event in hand.log)))[-1].frame
