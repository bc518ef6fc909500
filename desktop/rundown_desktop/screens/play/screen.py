"""The Play screen: it hands what the lobby asks for to the host."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from rundown_bots.play.levels import LEVELS
from rundown_desktop.screens.play.stage import PlayPages
from rundown_desktop.services.account import Account
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.destinations import ToGameReview, ToLesson
from rundown_desktop.widgets.navigation import go
from rundown_engine.table.config import UNTIMED, listed_table

if TYPE_CHECKING:
    from rundown_desktop.screens.play.host import Host

_CATCH_UP_AFTER_MS = 1500  # By then the window has loaded the host on another thread.


class PlayScreen(PlayPages):
    def __init__(
        self, preferences: Preferences, account: Account, profile: ProfileStore, hand_store: HandStore
    ) -> None:
        super().__init__(preferences, account, profile, hand_store)
        self._profile, self._hand_store = profile, hand_store
        self._host: Host | None = None
        self.lobby.play_now.connect(lambda: self.host.play(preferences.settings.table))
        self.lobby.listed.sit_down.connect(lambda config, buy_in: self.host.play(config, buy_in=buy_in))
        self.lobby.home_game_requested.connect(lambda plan: self.host.host_home_game(plan))
        self.lobby.tournament_requested.connect(lambda config: self.host.enter(config))
        self.lobby.continue_game.connect(lambda: self.host.continue_game())
        self.lobby.leave_game.connect(lambda: self.host.leave_game())
        self.lobby.course_wanted.connect(lambda: go(self, ToLesson()))
        self.lobby.review_requested.connect(lambda sitting: go(self, ToGameReview(sitting)))
        self.lobby.career_requested.connect(lambda rung: self.host.play_career(rung))
        self.lobby.match_requested.connect(lambda seed: self.host.play_match(seed))
        self.lobby.match_opened.connect(lambda sitting: self.host.show_match(sitting))
        if profile.value.has_work_left:
            QTimer.singleShot(_CATCH_UP_AFTER_MS, self, lambda: self.host)

    def play_gently(self) -> None:
        if self._account.saved_game:
            self.host.continue_game()
        else:
            table = listed_table(speed=UNTIMED)
            self._preferences.change(table=table, table_kind="classic", level=next(iter(LEVELS)), mixed_levels=False)
            self.host.play(table)

    @property
    def host(self) -> "Host":
        """Made when first needed, since the rules, the bots and the table would delay the first window."""
        if self._host is None:
            from rundown_desktop.screens.play.host import Host

            self._host = Host(self, self._preferences, self._account, self._profile, self._hand_store)
        return self._host
