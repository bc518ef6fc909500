"""The first screen: one click to cards, and every kind of game to choose from."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from rundown_bots.play.cast import MIXED
from rundown_bots.play.levels import LEVELS
from rundown_desktop.screens.play.listed_tables import ListedTables
from rundown_desktop.services.account import Account
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.basics import STRETCH, centred, column, label, panel, row, show_page
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.card_row import CardRow
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.form import Dropdown
from rundown_engine.cards import parse_cards
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.table.config import LISTED_KINDS

if TYPE_CHECKING:
    from rundown_desktop.screens.play.career_page import CareerPage
    from rundown_desktop.screens.play.duplicate_page import DuplicatePage
    from rundown_desktop.screens.play.home_games import HomeGames
    from rundown_desktop.screens.play.opponents_page import OpponentsPage
    from rundown_desktop.screens.play.tournaments import TournamentsPage

_PAGES = {
    "listed": "Cash tables",
    "career": "Career",
    "duplicate": "Duplicate",
    "home": "Home game",
    "tournaments": "Tournament",
    "opponents": "Opponents",
}
_FREE_PLAY = ("listed", "home", "tournaments")
_MIXED_MEANS = "Regulars of several levels, and two weak players."


class Lobby(QWidget):
    play_now = Signal()
    continue_game = Signal()
    leave_game = Signal()
    course_wanted = Signal()
    review_requested = Signal(str)
    home_game_requested = Signal(object)
    tournament_requested = Signal(object)
    career_requested = Signal(int)
    match_requested = Signal(int)
    match_opened = Signal(str)

    def __init__(
        self, preferences: Preferences, account: Account, profile: ProfileStore, hand_store: HandStore
    ) -> None:
        super().__init__()
        self._preferences, self._account, self._profile, self._hand_store = preferences, account, profile, hand_store
        self.headline, self.detail, self.farewell = label(kind="title"), label(wrap=True), label()
        self.play = KeyButton("", "P", self._on_play, kind="primary", large=True)
        self.play.setFixedSize(200, 62)
        self.leave = KeyButton("Leave that game", "Q", self.leave_game.emit)
        self.leave.setFixedHeight(62)
        self.last_sitting = ""
        self.review = KeyButton("Review your sitting", "R", lambda: self.review_requested.emit(self.last_sitting))
        self.review.setFixedHeight(62)
        self.course = KeyButton("New to Omaha? Take the course", "C", self._take_course)
        self.course.setFixedHeight(62)
        refill = f"Refill +{STARTING_BANKROLL:,}"
        self.refill = KeyButton(refill, action=lambda: account.refill(STARTING_BANKROLL))
        self.refill.setToolTip("Play chips are free")
        self.tabs = ChoiceButtons("kind of game", _PAGES, kind="tab", spacing=0)
        levels = {name: f"{level.label} bots" for name, level in LEVELS.items()} | {MIXED: "Mixed levels"}
        self.level = Dropdown("level of the bots", levels)
        self.level.setFixedWidth(150)
        for place, meaning in enumerate((*(level.description for level in LEVELS.values()), _MIXED_MEANS)):
            self.level.setItemData(place, meaning, Qt.ItemDataRole.ToolTipRole)
        self.listed = ListedTables(preferences, account)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.listed)

        words = column(self.headline, self.detail, self.farewell, spacing=1)
        emblem = CardRow(parse_cards("JsTh9d8c"), 60, preferences)
        banner = row(emblem, 8, words, self.course, self.review, self.leave, self.play, spacing=10, margin=16)
        banner.setStretch(2, 1)
        content = QWidget()
        kinds = row(self.tabs, STRETCH, self.level, self.refill)
        body = column(panel(banner, "felt"), kinds, self._pages, spacing=10)
        body.setStretch(2, 1)
        content.setLayout(body)
        content.setMaximumHeight(700)
        self.setLayout(centred(content, 1080, margin=14))
        self.tabs.chosen.connect(lambda: self.show_tab(self.tabs.value))
        self.level.chosen.connect(self._on_level_chosen)
        preferences.changed.connect(self.refresh)

    @cached_property
    def home(self) -> "HomeGames":
        from rundown_desktop.screens.play.home_games import HomeGames

        page = HomeGames(self._preferences)
        page.start_requested.connect(self.home_game_requested)
        return page

    @cached_property
    def tournaments(self) -> "TournamentsPage":
        from rundown_desktop.screens.play.tournaments import TournamentsPage

        page = TournamentsPage(self._preferences, self._account, self._hand_store)
        page.start_requested.connect(self.tournament_requested)
        return page

    @cached_property
    def career(self) -> "CareerPage":
        from rundown_desktop.screens.play.career_page import CareerPage

        page = CareerPage(self._account, self._profile)
        page.start_requested.connect(self.career_requested)
        return page

    @cached_property
    def duplicate(self) -> "DuplicatePage":
        from rundown_desktop.screens.play.duplicate_page import DuplicatePage

        page = DuplicatePage(self._profile)
        page.start_requested.connect(self.match_requested)
        page.opened.connect(self.match_opened)
        return page

    @cached_property
    def opponents(self) -> "OpponentsPage":
        from rundown_desktop.screens.play.opponents_page import OpponentsPage

        return OpponentsPage(self._preferences, self._profile, self._hand_store)

    def show_tab(self, name: str) -> None:
        self.tabs.choose(name)
        if (focused := self.focusWidget()) and not self.tabs.isAncestorOf(focused):
            self.setFocus()  # Otherwise Qt would move the focus from the hidden page to the next button.
        for control in (self.level, self.refill):
            control.setVisible(name in _FREE_PLAY)
        show_page(self._pages, getattr(self, name))

    def refresh(self) -> None:
        saved = self._account.saved_game
        table = saved.table.config if saved else self._preferences.settings.table
        self.level.choose(self._preferences.settings.table_level)
        self.level.setToolTip(self.level.currentData(Qt.ItemDataRole.ToolTipRole))
        self.farewell.setVisible(saved is None and bool(self.farewell.text()))
        self.headline.setText(table.title)
        if saved:
            self.detail.setText(f"{saved.summary} · just as you left it")
        else:
            kind = LISTED_KINDS.get(self._preferences.settings.table_kind) if table.options.labels else None
            parts = table.size_label, table.stakes_label, kind and kind.label, "against bots, for play chips"
            self.detail.setText(" · ".join(filter(None, parts)))
        self.play.setText("Continue" if saved else "Play now")
        self.leave.setVisible(saved is not None)
        self.review.setVisible(saved is None and bool(self.last_sitting))
        self.course.setVisible(self._preferences.settings.offers_course and saved is None)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _on_level_chosen(self) -> None:
        if self.level.value == MIXED:
            self._preferences.change(mixed_levels=True)
        else:
            self._preferences.change(mixed_levels=False, level=self.level.value)

    def _take_course(self) -> None:
        self._preferences.change(offers_course=False)
        self.course_wanted.emit()

    def _on_play(self) -> None:
        (self.continue_game if self._account.saved_game else self.play_now).emit()
