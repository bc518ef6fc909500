"""Each opponent's habits at this table so far."""

from collections.abc import Iterator, Mapping
from html import escape

from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from rundown_desktop import figures, theme
from rundown_desktop.felt.composition import Key, Kind, Placed, place_of
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.items import Figures
from rundown_desktop.services.library import Library
from rundown_engine.cards import UNKNOWN
from rundown_engine.library.stats import HABITS, Tally, table_tallies

_SHORT_NAMES = ("VP", "PF", "3B", "CB", "AG", "SD", "WS")


class Hud(QObject):
    """It counts the stored hands of one sitting, since a bot's name does not keep its style from table to table."""

    changed = Signal()

    def __init__(self, library: Library, sitting: str, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._sitting = library, sitting
        self.tallies: Mapping[str, Tally] = {}
        self._is_stale = True
        library.settings_changed.connect(self._count)
        self._count()

    def hand_ended(self) -> None:
        self._is_stale = True
        self._count()

    def _count(self) -> None:
        if self._library.settings.hud and self._is_stale:
            self._is_stale, sitting = False, self._sitting
            self._library.read(lambda store: table_tallies(store, sitting), self._take)

    def _take(self, tallies: Mapping[str, Tally]) -> None:
        if isValid(self):  # The player may have left the table meanwhile.
            self.tallies = tallies
            self.changed.emit()

    def pictures(self, frame: Frame) -> Iterator[Placed]:
        """They lie on the backs of the cards, and make way when those are turned up."""
        for chair, seat in frame.seats.items() if self._library.settings.hud else ():
            if chair != frame.own_chair and set(seat.cards) <= {UNKNOWN}:
                tally = self.tallies.get(seat.name, Tally())
                cells = [
                    (name, figures.percent_text(tally.rate(habit)).rstrip("%"))
                    for name, habit in zip(_SHORT_NAMES, HABITS, strict=True)
                ]
                cells.insert(3, ("#", str(tally.hands)))
                yield Key(Kind.HUD, chair), Figures(tuple(cells)), place_of(frame, chair).hud

    def html(self, name: str) -> str:
        """The same figures in full, each with its sample."""
        if not (self._library.settings.hud and (tally := self.tallies.get(name))):
            return ""
        rows = (
            f"<tr><td>{short}&nbsp;</td><td>{escape(habit.label)}&nbsp;</td>"
            f"<td align='right' style='color: {theme.TEXT}'>{figures.percent_text(tally.rate(habit))}</td>"
            f"<td>&nbsp;of {tally.rate(habit).could:,}</td></tr>"
            for short, habit in zip(_SHORT_NAMES, HABITS, strict=True)
        )
        return f"<table style='color: {theme.QUIET}; font-size: 13px'>{''.join(rows)}</table>"
