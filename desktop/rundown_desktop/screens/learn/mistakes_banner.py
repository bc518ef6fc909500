"""The top of the Train screen: how the player's own mistakes stand."""

import time
from math import ceil

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from rundown_desktop.figures import counted
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.widgets.basics import column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_engine.library import puzzles, reviews
from rundown_engine.library.search import Filter

PUZZLES_A_ROUND = 20
_MINUTE_MS = 60_000


def _wait_text(seconds: float) -> str:
    minutes = max(1, ceil(seconds / 60))
    if minutes < 60:
        return counted(minutes, "minute")
    hours = round(minutes / 60)
    return counted(hours, "hour") if hours < 24 else counted(round(hours / 24), "day")


class MistakesBanner(QFrame):
    sittings_requested = Signal()
    puzzles_requested = Signal(object)

    def __init__(self, hand_store: HandStore, reviewer: Reviewer) -> None:
        super().__init__()
        self.setProperty("kind", "felt")
        self._hand_store, self._reviewer = hand_store, reviewer
        self.headline, self.detail = label("Your mistakes", "title"), label(wrap=True)
        self.sittings = KeyButton("Review a sitting", "R", self.sittings_requested.emit, large=True)
        self.solve = KeyButton("Solve puzzles", "P", self._solve, kind="primary", large=True)
        for button in (self.sittings, self.solve):
            button.setFixedSize(200, 58)
            button.setEnabled(False)
        layout = row(column(self.headline, self.detail, spacing=2), self.sittings, self.solve, spacing=10, margin=16)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._clock = QTimer(self, interval=_MINUTE_MS)
        self._clock.timeout.connect(self._refresh)
        reviewer.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._clock.start()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._clock.stop()

    def _refresh(self) -> None:
        if self.isVisible():
            self._hand_store.read(
                self,
                lambda store: (reviews.totals(store, Filter()), puzzles.counts(store, Filter(), time.time())),
                lambda found: self._show(*found),
            )

    def _show(self, totals: reviews.ReviewTotals, counts: puzzles.PuzzleCounts) -> None:
        self.sittings.setEnabled(bool(totals.graded or totals.waiting))
        self.solve.setEnabled(counts.due > 0)
        self.headline.setText(f"Your mistakes: {counts.total:,}" if counts.total else "Your mistakes")
        if counts.total:
            words = f"{counts.due:,} due now, {counts.later:,} coming back, {counts.learnt:,} learnt."
            if counts.next_at and not counts.due:
                words += f" The next is due in {_wait_text(counts.next_at - time.time())}."
        elif totals.graded:
            words = f"The coach has found none in {counted(totals.graded)}."
        elif totals.waiting:
            words = "Each mistake that the coach finds comes here as a puzzle."
        else:
            words = "Play or import hands. Each mistake that the coach finds comes here as a puzzle."
        if totals.waiting and self._reviewer.is_working:
            words += " Hands are being reviewed."
        self.detail.setText(words)

    def _solve(self) -> None:
        self._hand_store.read(
            self, lambda store: puzzles.due(store, time.time(), PUZZLES_A_ROUND), self.puzzles_requested.emit
        )
