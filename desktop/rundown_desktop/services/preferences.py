"""The settings and the home game presets, held in memory and saved whenever they change."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from rundown_desktop.services.documents import Documents
from rundown_desktop.services.settings import SETTINGS, Settings
from rundown_engine.table.home import PRESETS, Presets


class Preferences(QObject):
    changed = Signal()
    """The settings have changed."""

    def __init__(self, documents: Documents) -> None:
        super().__init__(documents)
        self._documents = documents
        self.settings = documents.at_opening(SETTINGS) or Settings()
        self.presets = documents.at_opening(PRESETS) or Presets()

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)
        self._documents.save(SETTINGS, self.settings)
        self.changed.emit()

    def change_presets(self, presets: Presets) -> None:
        self.presets = presets
        self._documents.save(PRESETS, presets)

    def save_again(self) -> None:
        self._documents.save(SETTINGS, self.settings)
        self._documents.save(PRESETS, self.presets)
