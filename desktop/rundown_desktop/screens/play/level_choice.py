"""How well the bots of the next game play. Each form that seats bots has one, and they share the setting."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from rundown_bots.play.cast import MIXED
from rundown_bots.play.levels import LEVELS
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.form import Dropdown

_MIXED_MEANS = "Regulars of several levels, and two weak players."


class LevelChoice(Dropdown):
    def __init__(self, preferences: Preferences) -> None:
        levels = {name: f"{level.label} bots" for name, level in LEVELS.items()} | {MIXED: "Mixed levels"}
        super().__init__("level of the bots", levels)
        self._preferences = preferences
        for place, meaning in enumerate((*(level.description for level in LEVELS.values()), _MIXED_MEANS)):
            self.setItemData(place, meaning, Qt.ItemDataRole.ToolTipRole)
        self.currentIndexChanged.connect(lambda: self.setToolTip(self.currentData(Qt.ItemDataRole.ToolTipRole)))
        self.chosen.connect(self._store)

    def showEvent(self, event: QShowEvent) -> None:
        self.choose(self._preferences.settings.table_level)

    def _store(self) -> None:
        if self.value == MIXED:
            self._preferences.change(mixed_levels=True)
        else:
            self._preferences.change(mixed_levels=False, level=self.value)
