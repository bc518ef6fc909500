"""Asking which hands to export, and how."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from rundown_desktop.figures import counted
from rundown_desktop.widgets.basics import column, label
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.messages import Message
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from rundown_engine.library.exporting import Export

_MOST_TO_COPY = 2000
_USES = {
    "phh": "Holds every game. With all cards included, nothing about the hand is lost.",
    "pokerstars": "For trackers and forums. It cannot hold SOHE or Three-Board Omaha.",
    "ohh": "JSON for trackers and your own scripts. It cannot hold SOHE or Three-Board Omaha.",
}


class ExportDialog(Message):
    def __init__(
        self,
        parent: QWidget,
        chosen: Sequence[int],
        listed: Sequence[int],
        save: Callable[[Export], object],
        copy: Callable[[Export], object],
    ) -> None:
        self._ids = {"chosen": chosen, "listed": listed}
        self.which = ChoiceButtons(
            "hands", {"chosen": f"The {len(chosen):,} selected", "listed": f"All {len(listed):,} listed"}
        )
        self.format = ChoiceButtons("format", {name: each.label for name, each in EXPORT_FORMATS.items()})
        self.all_cards = QCheckBox("Include opponents’ cards that were never shown")
        self._use = label(kind="quiet")
        has_choice, options = len(listed) > len(chosen), QWidget()
        fields = self.format, self._use, self.all_cards
        options.setLayout(column(self.which, *fields) if has_choice else column(*fields))
        answers = {"Cancel": None, "Copy": lambda: copy(self.export), "Save…": lambda: save(self.export)}
        title = "Export hands" if has_choice else f"Export {counted(len(chosen))}"
        super().__init__(parent, title, "Save a file, or copy the text to paste elsewhere.", answers, options)
        self.which.chosen.connect(self._explain)
        self.format.chosen.connect(self._explain)
        self._explain()

    @property
    def export(self) -> Export:
        return Export(self._ids[self.which.value], self.format.value, self.all_cards.isChecked())

    def _explain(self) -> None:
        self._use.setText(_USES[self.format.value])
        self.buttons["Copy"].setEnabled(len(self.export.ids) <= _MOST_TO_COPY)
