"""Beside the replayer's table: which hand it is, its marks, and its story so far."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy

from rundown_desktop import theme
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.screens.review.hands import wording
from rundown_desktop.screens.review.hands.notes import edit_notes
from rundown_desktop.screens.review.hands.replay_coach import ReplayCoach
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_engine.history.record import HandRecord
from rundown_engine.library import marks
from rundown_engine.library.search import HandSummary, summaries

_LONGEST_NOTE = 160


class ReplaySide(QFrame):
    def __init__(self, preferences: Preferences, hand_store: HandStore) -> None:
        super().__init__()
        self._preferences, self._hand_store, self._hand_id = preferences, hand_store, 0
        self._afterword: list[str] = []
        self.setProperty("kind", "panel")
        self.title, self.subtitle = label(kind="heading"), label(kind="quiet", wrap=True)
        self.note, self.log = label(kind="warning", wrap=True), HandLog()
        self.coach = ReplayCoach(preferences, self.log)
        self.subtitle.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        for text in (self.subtitle, self.note):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.bookmark = KeyButton("Bookmark", "B", self._bookmark)
        self.bookmark.setCheckable(True)
        self.notes = KeyButton("Note", "N", lambda: edit_notes(self, hand_store, [self._hand_id]))
        # Side by side, to leave the log and the review their room in a small window.
        self.subtitle.setFont(theme.font(12))
        self.subtitle.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        heading = row(self.title, self.subtitle)
        heading.setStretch(1, 1)
        layout = column(heading, self.note, self.coach, spacing=2)
        layout.setContentsMargins(12, 8, 10, 8)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        hand_store.marks_changed.connect(self._read_marks)

    def show_hand(self, summary: HandSummary, record: HandRecord) -> None:
        self._hand_id, self._afterword = summary.id, wording.afterword(record)
        self.title.setText(f"Hand {summary.id}")
        self.subtitle.setText(wording.description(record))
        self._show_marks([summary])

    def show_frame(self, frame: Frame, *, at_end: bool) -> None:
        self.log.tell(frame, self._preferences.settings, afterword=self._afterword if at_end else ())

    def _bookmark(self) -> None:
        self._hand_store.mark(partial(marks.bookmark, ids=[self._hand_id], marked=self.bookmark.isChecked()))

    def _read_marks(self) -> None:
        self._hand_store.read(self, partial(summaries, ids=[self._hand_id]), self._show_marks)

    def _show_marks(self, rows: list[HandSummary]) -> None:
        for hand in rows:
            if hand.id == self._hand_id:
                self.bookmark.setChecked(bool(hand.bookmarked))
                text = " · ".join(filter(None, [", ".join(hand.tags), " ".join(str(hand.note or "").split())]))
                self.note.setText(text if len(text) <= _LONGEST_NOTE else f"{text[:_LONGEST_NOTE]}…")
                self.note.setVisible(bool(text))
