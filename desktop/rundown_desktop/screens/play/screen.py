"""The Play screen: it makes each page when it is first opened, and hands what they ask for to the host."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from rundown_desktop.screens.play.stage import PlayPages
from rundown_desktop.services.account import Account
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_engine.table.config import UNTIMED, listed_table

if TYPE_CHECKING:
    from rundown_desktop.screens.play.career_page import CareerPage
    from rundown_desktop.screens.play.duplicate_page import DuplicatePage
    from rundown_desktop.screens.play.home_games import HomeGames
    from rundown_desktop.screens.play.host import Host
    from rundown_desktop.screens.play.listed_tables import ListedTables
    from rundown_desktop.screens.play.opponents_page import OpponentsPage
    from rundown_desktop.screens.play.tournaments import TournamentsPage

_GENTLE_LEVELS = ("beginner", "casual")
_CATCH_UP_AFTER_MS = 1500  # By then the window has loaded the host on another thread.


class PlayScreen(PlayPages):
    def __init__(
        self, preferences: Preferences, account: Account, profile: ProfileStore, hand_store: HandStore
    ) -> None:
        super().__init__(preferences, account, profile)
        self._profile, self._hand_store = profile, hand_store
        self.lobby.game_chosen.connect(self._play)
        self.lobby.continue_game.connect(lambda: self.host.continue_game())
        self.lobby.leave_game.connect(lambda: self.host.leave_game())
        for wanted in (self.page_wanted, self.lobby.page_wanted):
            wanted.connect(self.open_page)
        self.career_left.connect(lambda rung: self.career.come_from(rung))
        if profile.value.has_work_left:
            QTimer.singleShot(_CATCH_UP_AFTER_MS, self, lambda: self.host)

    def open_page(self, name: str) -> None:
        self.open(getattr(self, name))

    def _play(self, game_name: str) -> None:
        """At the table that was last chosen, or the one that the player still sits at."""
        from rundown_desktop.screens.play.listed_tables import with_game

        settings, saved = self._preferences.settings, self._account.saved_game
        table = with_game(settings.table, settings.table_kind, game_name)
        if saved and saved.chips_at_table and saved.table.config == table:
            self.host.continue_game()
        else:
            self.host.play(table, remember=True)

    def play_gently(self) -> None:
        if self._account.saved_game:
            self.host.continue_game()
        else:
            table, level = listed_table(speed=UNTIMED), self._preferences.settings.table_level
            level = level if level in _GENTLE_LEVELS else _GENTLE_LEVELS[0]
            self._preferences.change(table=table, table_kind="classic", level=level, mixed_levels=False)
            self.host.play(table)

    @cached_property
    def host(self) -> "Host":
        """The rules, the bots and the table would delay the first window."""
        from rundown_desktop.screens.play.host import Host

        return Host(self, self._preferences, self._account, self._profile, self._hand_store)

    @cached_property
    def listed(self) -> "ListedTables":
        from rundown_desktop.screens.play.listed_tables import ListedTables

        page = ListedTables(self._preferences, self._account)
        page.sit_down.connect(lambda config, buy_in: self.host.play(config, buy_in=buy_in))
        return page

    @cached_property
    def home(self) -> "HomeGames":
        from rundown_desktop.screens.play.home_games import HomeGames

        page = HomeGames(self._preferences)
        page.start_requested.connect(lambda plan: self.host.host_home_game(plan))
        return page

    @cached_property
    def tournaments(self) -> "TournamentsPage":
        from rundown_desktop.screens.play.tournaments import TournamentsPage

        page = TournamentsPage(self._preferences, self._account, self._hand_store)
        page.start_requested.connect(lambda config: self.host.enter(config))
        page.continue_requested.connect(lambda: self.host.continue_game())
        return page

    @cached_property
    def career(self) -> "CareerPage":
        from rundown_desktop.screens.play.career_page import CareerPage

        page = CareerPage(self._preferences, self._account, self._profile)
        page.start_requested.connect(lambda rung: self.host.play_career(rung))
        return page

    @cached_property
    def duplicate(self) -> "DuplicatePage":
        from rundown_desktop.screens.play.duplicate_page import DuplicatePage

        page = DuplicatePage(self._preferences, self._profile)
        page.start_requested.connect(lambda seed: self.host.play_match(seed))
        page.opened.connect(lambda sitting: self.host.show_match(sitting))
        return page

    @cached_property
    def opponents(self) -> "OpponentsPage":
        from rundown_desktop.screens.play.opponents_page import OpponentsPage

        return OpponentsPage(self._preferences, self._profile, self._hand_store)
