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
from rundown_engine.library.stats import HABITS, Tally, table_tallies

_SHORT_NAMES = dict(zip(HABITS, ("VP", "PF", "3B", "CB", "AG", "SD", "WS"), strict=False))
_ON_THE_TABLE = [habit for habit, short in _SHORT_NAMES.items() if short in ("VP", "PF", "AG")]


class Hud(QObject):
    """It counts the stored hands of one sitting, and only while somebody looks at the figures."""

    changed = Signal()

    def __init__(self, library: Library, sitting: str, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._sitting = library, sitting
        self.tallies: Mapping[str, Tally] = {}
        self._is_stale, self._is_being_read = True, False
        library.settings_changed.connect(self._count)
        self._count()

    def hand_ended(self) -> None:
        self._is_stale = True
        self._count()

    def set_being_read(self, is_being_read: bool) -> None:
        """Whether a player's figures are open beside the table."""
        self._is_being_read = is_being_read
        self._count()

    def _count(self) -> None:
        if self._is_stale and (self._library.settings.hud or self._is_being_read):
            self._is_stale, sitting = False, self._sitting
            self._library.read(lambda store: table_tallies(store, sitting), self._take)

    def _take(self, tallies: Mapping[str, Tally]) -> None:
        if isValid(self):  # The player may have left the table meanwhile.
            self.tallies = tallies
            self.changed.emit()

    def pictures(self, frame: Frame) -> Iterator[Placed]:
        """A line under each opponent's name."""
        for chair, seat in frame.seats.items() if self._library.settings.hud else ():
            if chair != frame.own_chair:
                tally = self.tallies.get(seat.name, Tally())
                cells = [
                    (_SHORT_NAMES[each], figures.percent_text(tally.rate(each)).rstrip("%")) for each in _ON_THE_TABLE
                ]
                yield Key(Kind.HUD, chair), Figures((*cells, ("#", str(tally.hands)))), place_of(frame, chair).hud

    def html(self, name: str) -> str:
        """All of the figures, each with its sample."""
        if not (tally := self.tallies.get(name)):
            return ""
        cells = [("Hands", "#", f"{tally.hands:,}", "")]
        for habit, short in _SHORT_NAMES.items():
            rate = tally.rate(habit)
            cells.append(
                (habit.label, short if habit in _ON_THE_TABLE else "", figures.percent_text(rate), f"of {rate.could:,}")
            )
        rows = (
            f"<tr><td>{escape(label)}{f' ({short})' if short else ''}</td>"
            f"<td align='right' style='color: {theme.TEXT}; font-weight: 600'>{value}</td>"
            f"<td align='right' style='font-size: 12px'>{sample}</td></tr>"
            for label, short, value, sample in cells
        )
        return f"<table width='100%' cellpadding='2' style='color: {theme.QUIET}'>{''.join(rows)}</table>"
