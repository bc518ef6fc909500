"""Review's front page: the sittings, each of which opens its game review."""

from functools import cached_property, partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop.screens.review.sittings.game_review_page import GameReviewPage
from rundown_desktop.screens.review.sittings.mistakes_page import MistakesPage
from rundown_desktop.screens.review.sittings.reading import read_sittings
from rundown_desktop.screens.review.sittings.sitting_list import SittingList
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.widgets.basics import column
from rundown_desktop.widgets.buttons import gold_button, large_button
from rundown_desktop.widgets.destinations import ToGameReview, ToImport, ToPage
from rundown_desktop.widgets.navigation import Pages, go
from rundown_desktop.widgets.page import EmptyPage, Page, page_heading, page_layout
from rundown_engine.library.search import Filter
from rundown_engine.library.sittings import SittingRow

_NEW_GRADES_EVERY_MS = 4000
"""Adding up a large library takes a while, and would keep the coach from storing its grades."""


class SittingsScreen(Pages):
    def __init__(self, preferences: Preferences, hand_store: HandStore, reviewer: Reviewer) -> None:
        super().__init__()
        self._preferences, self._hand_store, self._reviewer = preferences, hand_store, reviewer
        self.list = SittingList(preferences)
        self.review = gold_button("Game review", self._review_chosen)
        words = "Each has a game review: your accuracy, what the cards did, the key hands, and one leak to fix."
        self._listing = QWidget()
        self._listing.setLayout(page_layout(page_heading("Your sittings", words, self.review), self.list))
        self.empty = EmptyPage(
            "graph",
            "No sitting to review yet",
            "Play a few hands, and the coach goes through them with you: what you did well, what cost chips, "
            "and what was only luck. Hand histories from most poker sites work too.",
            gold_button("Go and play", lambda: go(self, ToPage("play"))),
            large_button("Import hands", "I", lambda: go(self, ToImport())),
        )
        self._front = Page("Sittings")
        self._front.setLayout(column(self._listing, self.empty))
        self._front.setFocusProxy(self.list)
        for part in (self._listing, self.empty):
            part.hide()
        self.addWidget(self._front)
        self._new_grades = QTimer(self, singleShot=True, interval=_NEW_GRADES_EVERY_MS)
        self._new_grades.timeout.connect(self._refresh)
        self.list.clicked.connect(self._review_chosen)
        hand_store.grades_changed.connect(lambda: self._new_grades.isActive() or self._new_grades.start())
        for signal in (hand_store.hands_changed, hand_store.hand_stored, self.currentChanged):
            signal.connect(self._refresh)

    @cached_property
    def game_review(self) -> GameReviewPage:
        page = GameReviewPage(self._preferences, self._hand_store, self._reviewer)
        page.mistakes_requested.connect(self._list_mistakes)
        return page

    @cached_property
    def mistakes(self) -> MistakesPage:
        return MistakesPage(self._preferences, self._hand_store)

    def show_list(self) -> None:
        self.turn_to(self._front)
        self.list.setFocus()

    def show_game_review(self, sitting: str) -> None:
        self.turn_to(self.game_review)
        self.game_review.open(sitting)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _list_mistakes(self, sitting: SittingRow) -> None:
        self.open(self.mistakes)
        self.mistakes.open(sitting)

    def _refresh(self) -> None:
        if self.isVisible() and self.currentWidget() is self._front:
            self._hand_store.read(self, partial(read_sittings, wanted=Filter()), self._show, key="sittings")

    def _show(self, rows: list[SittingRow]) -> None:
        was_hidden = self._listing.isHidden()
        self.list.show_rows(rows)
        self._listing.setVisible(bool(rows))
        self.empty.setVisible(not rows)
        if was_hidden and self.list.isVisible():
            self.list.setFocus()

    def _review_chosen(self) -> None:
        if sitting := self.list.chosen:
            go(self, ToGameReview(sitting.id))
