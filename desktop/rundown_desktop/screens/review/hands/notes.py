"""Writing tags and a note on stored hands."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from rundown_desktop.figures import counted, hand_name
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.widgets.basics import column
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_desktop.widgets.messages import Message
from rundown_engine.library import marks
from rundown_engine.library.search import HandSummary, summaries


def edit_notes(parent: QWidget, hand_store: HandStore, ids: Sequence[int]) -> None:
    def ask(rows: list[HandSummary]) -> None:
        if rows:
            NotesDialog(parent, hand_store, ids, rows[0]).open()

    hand_store.read(parent, partial(summaries, ids=ids[:1]), ask)


class NotesDialog(Message):
    """One hand's tags and note, or tags to add to several."""

    def __init__(self, parent: QWidget, hand_store: HandStore, ids: Sequence[int], first: HandSummary) -> None:
        self._hand_store, self._ids, is_one = hand_store, ids, len(ids) == 1
        self.tags = QLineEdit(", ".join(first.tags) if is_one else "")
        self.tags.setPlaceholderText("bluff, river, ask the group")
        self.tags.setAccessibleName("tags")
        self.note = QPlainTextEdit(str(first.note or ""))
        self.note.setPlaceholderText("What do you want to remember about this hand?")
        self.note.setAccessibleName("note")
        self.note.setTabChangesFocus(True)
        fields = QWidget()
        fields.setLayout(column(self.tags, self.note) if is_one else column(self.tags))
        title = (
            f"{hand_name(first.id, first.number, first.source)}: tags and note"
            if is_one
            else f"Add tags to {counted(len(ids))}"
        )
        super().__init__(parent, title, "Put commas between tags.", {"Cancel": None, "Save": self._save}, fields)
        add_shortcut(self, "Ctrl+Return", self.buttons["Save"].click)
        self.tags.setFocus()

    def _save(self) -> None:
        tags = marks.tags_in(self.tags.text())
        if len(self._ids) == 1:
            note = self.note.toPlainText()
            self._hand_store.mark(partial(marks.annotate, hand_id=self._ids[0], tags=tags, note=note))
        else:
            self._hand_store.mark(partial(marks.add_tags, ids=self._ids, tags=tags))
