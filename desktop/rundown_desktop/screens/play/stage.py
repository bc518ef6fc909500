"""The pages of the Play screen: the lobby, the table of the one game that the player is in, and its ending."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from rundown_desktop.screens.play.lobby import Lobby
from rundown_desktop.screens.play.welcome import Welcome
from rundown_desktop.services.account import Account
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.destinations import ToReplay
from rundown_desktop.widgets.navigation import Pages, go

if TYPE_CHECKING:
    from rundown_desktop.screens.play.ending import TournamentEnding
    from rundown_desktop.screens.play.match_result import MatchResult
    from rundown_desktop.screens.play.table_screen import TableScreen


class PlayPages(Pages):
    status_changed = Signal()
    page_wanted = Signal(str)
    career_left = Signal(int)
    """With the rung of the table."""

    def __init__(self, preferences: Preferences, account: Account, profile: ProfileStore) -> None:
        super().__init__()
        self._preferences, self._account = preferences, account
        self.table: TableScreen | None = None
        self.ending: TournamentEnding | MatchResult | None = None
        self.status = ""
        self.lobby = Lobby(preferences, account, profile)
        self.welcome = Welcome(preferences) if preferences.settings.experience is None else None
        self.addWidget(self.welcome or self.lobby)
        preferences.changed.connect(self._end_the_welcome)

    def _end_the_welcome(self) -> None:
        if self.welcome and self._preferences.settings.experience:
            welcome, self.welcome = self.welcome, None
            self.insertWidget(0, self.lobby)
            if self.currentWidget() is welcome:
                self.turn_to(self.lobby)
            self.removeWidget(welcome)
            welcome.deleteLater()

    def show_table(self, table: "TableScreen | None") -> None:
        """None closes the table and goes back to the lobby."""
        self.show_ending(None)
        old, self.table = self.table, table
        if old:
            self.removeWidget(old)
            old.deleteLater()
        if table:
            table.replay_requested.connect(lambda hand_id: go(self, ToReplay(hand_id)))
            table.director.standing_changed.connect(self.show_status)
            table.setFocusProxy(table.felt)
            self.turn_to(table)
            table.felt.setFocus()
        else:
            self.setFocus()
        self.lobby.refresh()
        self.show_status()

    def show_ending(self, ending: "TournamentEnding | MatchResult | None") -> None:
        """None goes back to the lobby."""
        old, self.ending = self.ending, ending
        if old:
            self.setFocus()
            self.removeWidget(old)
            old.deleteLater()
        if ending:
            self.open(ending)
        else:
            self.turn_to(self.lobby)

    def show_status(self) -> None:
        self.status = ""
        if self.table and (saved := self._account.saved_game):
            table = saved.table
            parts = [table.config.title, saved.summary, f"hand {max(1, table.hand_number)}"]
            if saved.cash:
                parts.append(f"net {self._preferences.settings.amounts(table.config.big_blind).signed(saved.cash.net)}")
            self.status = " · ".join(parts)
        self.status_changed.emit()

    def pause(self) -> None:
        if self.table:
            self.table.director.set_paused(True)
