"""Beside the live table: the hand log, who is playing, the coach and a tournament's standings."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.screens.play.at_stake import CareerFigures, MatchFigures
from rundown_desktop.screens.play.hud import Hud
from rundown_desktop.screens.play.player_card import PlayersTab
from rundown_desktop.screens.play.standings import PlacesList, Standings, ladder
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.services.settings import Settings
from rundown_desktop.table.director import Director
from rundown_desktop.widgets.basics import STRETCH, column, row, show_page
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.destinations import ToHandRankings
from rundown_desktop.widgets.form import scrolling
from rundown_desktop.widgets.navigation import go
from rundown_engine.table.tournament import Tournament

if TYPE_CHECKING:
    from rundown_desktop.screens.play.live_coach import LiveCoach

WIDTH = theme.SIDE_PANEL_WIDTH
_WIDEST, _LARGE_TYPE_FROM, _SHARE_OF_THE_WINDOW = 440, 370, 0.23
_NARROWEST_COACH = 356
HAND, PLAYERS, COACH, RANKS = range(4)


class SidePanel(QFrame):
    """Every page but the log is made when it is first shown."""

    def __init__(
        self, director: Director, hud: Hud, preferences: Preferences, profile: ProfileStore, hand_store: HandStore
    ) -> None:
        super().__init__()
        self._director, self._hud, self._preferences, self._profile, self._hand_store = (
            director,
            hud,
            preferences,
            profile,
            hand_store,
        )
        self._tournament = director.game if isinstance(director.game, Tournament) else None
        self.setProperty("kind", "panel")
        self.setFixedWidth(WIDTH)
        names = {HAND: "Hand", PLAYERS: "Players", COACH: "Coach"} | ({RANKS: "Ranks"} if self._tournament else {})
        self.tabs = ChoiceButtons("side panel", names, kind="tab", spacing=0)
        for button in self.tabs.buttons.values():
            button.setProperty("narrow", True)
        self.log, self._stack = HandLog(), QStackedWidget()
        self._pages: dict[int, QWidget] = {HAND: self.log}
        self._stack.addWidget(self.log)
        self.tabs.chosen.connect(lambda: self.show_tab(self.tabs.value))
        add_shortcut(self, "V", lambda: self.show_tab((self.tabs.value + 1) % len(names)))
        self.tabs.setToolTip("V goes to the next tab")
        self.hand_rankings = KeyButton("What beats what", "?", lambda: go(self, ToHandRankings()), kind="link")
        layout = column(row(self.tabs, STRETCH), self._stack, row(STRETCH, self.hand_rankings, STRETCH))
        if self._tournament:
            self.standings = Standings()
            layout.insertWidget(0, self.standings)
            self._show_standings()
            director.standing_changed.connect(self._show_standings)
        elif director.recorder.is_career or director.recorder.is_match:
            self.at_stake = CareerFigures(director, profile) if director.recorder.is_career else MatchFigures(director)
            layout.insertWidget(0, self.at_stake)
        layout.setContentsMargins(12, 2, 6, 10)
        self.setLayout(layout)

    @cached_property
    def players(self) -> PlayersTab:
        return PlayersTab(self._director, self._hud, self._preferences, self._profile, self._hand_store)

    @cached_property
    def coach(self) -> "LiveCoach":
        from rundown_desktop.screens.play.live_coach import LiveCoach

        return LiveCoach(self._director, self._preferences)

    @cached_property
    def ranking(self) -> PlacesList:
        return PlacesList()

    def grow(self, window_width: int) -> None:
        width = max(WIDTH, min(_WIDEST, round(window_width * _SHARE_OF_THE_WINDOW)))
        self.setFixedWidth(max(width, _NARROWEST_COACH) if self.tabs.value == COACH else width)
        self.log.set_large(width >= _LARGE_TYPE_FROM)

    def show_tab(self, tab: int) -> None:
        if tab not in self._pages:
            self._pages[tab] = self.ranking if tab == RANKS else scrolling(self.coach if tab == COACH else self.players)
        self.tabs.choose(tab)
        self._show_ranking()
        show_page(self._stack, self._pages[tab])
        self.grow(self.window().width())
        self._director.hold_clock(tab == COACH)

    def show_player(self, chair: int) -> None:
        """A second click on the same seat goes back to the hand."""
        again = self.tabs.value == PLAYERS and self.players.chair == chair
        self.players.show_chair(chair)
        self.show_tab(HAND if again else PLAYERS)

    def refresh(self, settings: Settings) -> None:
        director = self._director
        self.log.tell(director.frame, settings, director.news, director.asides)
        if self.tabs.value == PLAYERS:
            self.players.refresh()

    def _show_standings(self) -> None:
        """Only between hands: the table is ahead of what the player has seen, and they would give a result away."""
        if self._tournament:
            self.standings.refresh(self._tournament)
            self._places = ladder(self._tournament)
            self._show_ranking()

    def _show_ranking(self) -> None:
        if self.tabs.value == RANKS:
            self.ranking.show_places(self._places)
