"""Above the replayer's table: which hand it is, its bookmark and note, and the hands before and after it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rundown_desktop.coach.wrapping import size_text
from rundown_desktop.figures import hand_name
from rundown_desktop.screens.review.hands import wording
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.icon_button import IconButton
from rundown_engine.history.record import HandRecord
from rundown_engine.library import marks
from rundown_engine.library.search import HandSummary, summaries

_LONGEST_NOTE = 160
_LARGE_FROM = 1100


class ReplayHeading(QWidget):
    hand_requested = Signal(int)
    marks_read = Signal(bool, str)
    """With whether the hand is bookmarked, and its tags and note."""

    def __init__(self, hand_store: HandStore) -> None:
        super().__init__()
        self._hand_store, self.hand_id = hand_store, 0
        self.neighbours: Sequence[int | None] = (None, None)
        self.title, self.subtitle = label(kind="heading"), label(kind="note", wrap=True)
        self.star = label("★ Bookmarked", "caution")
        self.subtitle.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.subtitle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.earlier = IconButton("back", "previous hand", "PgUp", partial(self.go_to_neighbour, 0))
        self.later = IconButton("forward", "next hand", "PgDown", partial(self.go_to_neighbour, 1))
        self.options = KeyButton("This hand  ↓")
        for button in (self.earlier, self.later):
            button.setFixedSize(44, 44)
        self.options.setFixedHeight(44)
        words = column(row(self.title, self.star, STRETCH), self.subtitle, spacing=0)
        layout = row(self.earlier, self.later, 6, words, self.options, spacing=6)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        hand_store.marks_changed.connect(self._read_marks)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_large = self.width() >= _LARGE_FROM
        size_text(self.title, 22 if is_large else 17)
        size_text(self.subtitle, 15 if is_large else 12)

    def show_hand(self, summary: HandSummary, record: HandRecord) -> None:
        self.hand_id = summary.id
        self.title.setText(hand_name(summary.id, summary.number, summary.source))
        self.subtitle.setText(wording.description(record))
        self._show_marks([summary])

    def set_walk(self, ids: Sequence[int]) -> None:
        """The hands that Previous and Next go through."""
        padded = [None, *ids, None] if self.hand_id in ids else [None, self.hand_id, None]
        place = padded.index(self.hand_id)
        self.neighbours = padded[place - 1], padded[place + 1]
        self.earlier.setEnabled(self.neighbours[0] is not None)
        self.later.setEnabled(self.neighbours[1] is not None)

    def go_to_neighbour(self, side: int) -> None:
        if (hand_id := self.neighbours[side]) is not None:
            self.hand_requested.emit(hand_id)

    def bookmark(self, marked: bool) -> None:
        self._hand_store.mark(partial(marks.bookmark, ids=[self.hand_id], marked=marked))

    def _read_marks(self) -> None:
        self._hand_store.read(self, partial(summaries, ids=[self.hand_id]), self._show_marks)

    def _show_marks(self, rows: list[HandSummary]) -> None:
        for hand in rows:
            if hand.id == self.hand_id:
                self.star.setVisible(bool(hand.bookmarked))
                text = " · ".join(filter(None, [*wording.tags_text(hand.tags), " ".join(str(hand.note or "").split())]))
                shortened = text if len(text) <= _LONGEST_NOTE else f"{text[:_LONGEST_NOTE]}…"
                self.marks_read.emit(bool(hand.bookmarked), shortened)
