"""Bringing hands in and out, and backups."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from rundown_desktop.widgets.basics import STRETCH, column, label
from rundown_desktop.widgets.destinations import Destination, ToBackup, ToExport, ToImport, ToRestore
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.tiles import IconTile

_TASKS: tuple[tuple[str, str, str, Destination], ...] = (
    ("in", "Import hands", "From a poker site’s history files", ToImport()),
    ("out", "Export all hands", "For other trackers and solvers", ToExport()),
    ("safe", "Back up the library", "Hands, chips and settings in one file", ToBackup()),
    ("undo", "Restore a backup", "Your own, or an automatic one", ToRestore()),
)


class LibraryPage(QFrame):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tasks = {
            title: IconTile(icon, title, words, title[0], partial(go, self, destination))
            for icon, title, words, destination in _TASKS
        }
        grid = QGridLayout()
        grid.setSpacing(14)
        for place, tile in enumerate(self.tasks.values()):
            grid.addWidget(tile, *divmod(place, 2))
        where = label(f"Your hands, chips and settings stay on this computer, in {folder}", "quiet", wrap=True)
        where.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = column(grid, where, STRETCH, spacing=14)
        layout.setStretch(0, 1)
        self.setLayout(layout)
