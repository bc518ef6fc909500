"""The one practice table. A page adds where its hands come from, and how its decisions are made and graded."""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from rundown_desktop.felt.frame import Beat, Frame
from rundown_desktop.felt.view import FeltView
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import Settings
from rundown_desktop.services.sounds import Sounds, sound_of
from rundown_desktop.widgets.basics import column, panel, row
from rundown_desktop.widgets.buttons import KeyButton

BUTTON_HEIGHT = 42
_SIDE_WIDTH, _SIDE_SHARE = 356, 0.27


class PracticeTable(QWidget):
    """The felt with the player's choices below it, and beside it the grades and the way back. Nothing is stored."""

    closed = Signal()

    def __init__(self, preferences: Preferences, way_back: str = "") -> None:
        super().__init__()
        self._preferences = preferences
        self._sounds = Sounds(preferences, self)
        self._sounds.load()
        self.felt = FeltView()
        self.back = KeyButton(way_back, "Esc", self.closed.emit)
        self.back.setFixedHeight(BUTTON_HEIGHT)
        if not way_back:  # It is a page of its own, which the top bar's Back leaves.
            self.back.hide()
        preferences.changed.connect(self.refresh)

    @property
    def settings(self) -> Settings:
        return self._preferences.settings

    def lay_out(self, choices: QLayout, grades: QLayout, *above_back: QLayout, margin: int = 0) -> None:
        side = self._side = panel(grades)
        side.setFixedWidth(_SIDE_WIDTH)
        table = column(self.felt, choices)
        table.setStretch(0, 1)
        both = row(table, column(side, *above_back, self.back, spacing=6), margin=margin)
        both.setStretch(0, 1)
        self.setLayout(both)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(max(_SIDE_WIDTH, round(self.width() * _SIDE_SHARE)))

    def refresh(self) -> None:
        """Show the hand as it stands, with the present settings."""
        raise NotImplementedError

    def show_frame(self, frame: Frame, to_act: Collection[int]) -> None:
        self.felt.show_frame(frame, self.settings, to_act)

    def show_beat(self, beat: Beat) -> None:
        self.felt.show_beat(beat, self.settings)
        if self.isVisible():
            self._sounds.play(sound_of(beat))
