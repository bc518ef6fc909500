"""Beside the live table: the hand log, who is playing, and the coach."""

from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStackedWidget, QTextBrowser

from rundown_bots.classic.styles import persona
from rundown_desktop import theme
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.screens.play.hud import Hud
from rundown_desktop.screens.play.standings import Standings
from rundown_desktop.services.library import Library
from rundown_desktop.services.settings import Settings
from rundown_desktop.table.director import Director
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_desktop.widgets.choices import Choices
from rundown_desktop.widgets.form import scrolling
from rundown_engine.errors import InvalidInputError
from rundown_engine.table.tournament import Tournament

if TYPE_CHECKING:
    from rundown_desktop.screens.play.live_coach import LiveCoach

WIDTH = theme.SIDE_PANEL_WIDTH
_COACH = 2


class SidePanel(QFrame):
    def __init__(self, director: Director, hud: Hud, library: Library) -> None:
        super().__init__()
        self._director, self._hud, self._library = director, hud, library
        self.setProperty("kind", "panel")
        self.setFixedWidth(WIDTH)
        self.tabs = Choices("side panel", {0: "Hand", 1: "Players", _COACH: "Coach"}, kind="tab")
        self.log, self.players = HandLog(), QTextBrowser()
        self.players.setAccessibleName("players")
        self.players.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._players_html = ""
        pages = self._pages = QStackedWidget()
        pages.addWidget(self.log)
        pages.addWidget(self.players)
        self.tabs.chosen.connect(self._show_tab)
        add_shortcut(self, "V", self._next_tab)
        self.tabs.setToolTip("V goes to the next tab")
        layout = column(row(self.tabs, STRETCH), pages)
        if isinstance(game := director.game, Tournament):
            self.standings = Standings()
            layout.insertWidget(0, self.standings)
            self.standings.refresh(game)
            director.standing_changed.connect(lambda: self.standings.refresh(game))
        layout.setContentsMargins(12, 2, 6, 10)
        self.setLayout(layout)

    @cached_property
    def coach(self) -> "LiveCoach":
        from rundown_desktop.screens.play.live_coach import LiveCoach

        coach = LiveCoach(self._director, self._library)
        self._pages.addWidget(scrolling(coach))
        return coach

    def _next_tab(self) -> None:
        self.tabs.choose((self.tabs.value + 1) % len(self.tabs.buttons))
        self._show_tab()

    def _show_tab(self) -> None:
        if self.tabs.value == _COACH:
            self.coach.show()
        self._pages.setCurrentIndex(self.tabs.value)

    def refresh(self, settings: Settings) -> None:
        director = self._director
        self.log.tell(director.frame, settings, director.news)
        html = "".join(
            f"<p><b>{escape(player.name)}</b><br><span style='color: {theme.QUIET}'>{_described(player.bot)}</span></p>"
            + self._hud.html(player.name)
            for _, player in sorted(director.table.players.items())
        )
        if html != self._players_html:
            self._players_html = html
            self.players.setHtml(html)


def _described(bot: str | None) -> str:
    if bot is None:
        return "That’s you."
    try:
        level, style = persona(bot)
    except InvalidInputError:
        return ""
    return f"{level.label}. {style.description}"
