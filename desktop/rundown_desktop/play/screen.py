"""The Play screen: the lobby, or the one table that the player sits at."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from rundown_desktop.library import Library
from rundown_desktop.play import bot_turns
from rundown_desktop.play.lobby import Lobby
from rundown_desktop.play.new_game import listed_game
from rundown_desktop.sounds import Sounds
from rundown_desktop.widgets.messages import Message
from rundown_desktop.worker import Worker
from rundown_engine.errors import RundownError
from rundown_engine.history.database import STARTING_BANKROLL
from rundown_engine.table.cash import CashGame
from rundown_engine.table.config import TableConfig

if TYPE_CHECKING:
    from rundown_desktop.play.table_screen import TableScreen


class PlayScreen(QStackedWidget):
    replay_requested = Signal(int)
    status_changed = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._worker = Worker("bots", self)
        self._sounds: Sounds | None = None
        self._next_game: Callable[[], CashGame] | None = None
        self.table: TableScreen | None = None
        self.status = ""
        self.lobby = Lobby(library)
        self.addWidget(self.lobby)
        self.lobby.play_now.connect(lambda: self.play(library.settings.table))
        self.lobby.listed.sit_down.connect(self._sit_down)
        self.lobby.continue_game.connect(self._continue)
        self.lobby.leave_game.connect(self._leave_saved_game)

    @property
    def chips_at_table(self) -> int:
        saved = self._library.saved_game
        return saved.chips_at_table if saved else 0

    def play(self, config: TableConfig, seed: int | None = None, buy_in: int | None = None) -> None:
        """Sit down at a listed table. Chips are free, so a short bankroll is refilled and stops nobody."""
        library = self._library

        def new_game() -> CashGame:
            chips = buy_in or library.settings.buy_in_big_blinds * config.big_blind
            while library.bankroll < chips:
                library.refill(STARTING_BANKROLL)
            return listed_game(config, chips, library.settings, library.bankroll, seed)

        self.start(new_game)

    def start(self, new_game: Callable[[], CashGame]) -> None:
        """A saved game is first left by T5, so that no hand is ever wiped out by starting another."""
        if self._library.saved_game:
            self._next_game = new_game
            self._leave_saved_game()
        else:
            self._open(new_game())

    def pause(self) -> None:
        if self.table:
            self.table.director.set_paused(True)

    def shut_down(self) -> None:
        self.pause()
        self._worker.close()

    def _sit_down(self) -> None:
        listed = self.lobby.listed
        if chips := listed.buy_in.value:
            self._library.change_settings(buy_in_big_blinds=chips // listed.config.big_blind)
            self.play(listed.config, buy_in=chips)

    def _continue(self) -> None:
        if self.table:
            self.setCurrentWidget(self.table)
            self.table.director.set_paused(False)
        elif saved := self._library.saved_game:
            try:
                game = saved.resume()
            except RundownError as error:
                text = f"{error}. Your hands and chips are safe."
                Message(self, "The saved game cannot be continued", text).open()
                self._library.save_game(None)
                self.lobby.refresh()
            else:
                self._open(game)

    def _leave_saved_game(self) -> None:
        self._continue()
        if self.table:
            self.table.director.leave()

    def _open(self, game: CashGame) -> None:
        # The table's modules load only now, so that they do not delay the first window.
        from rundown_desktop.play.director import Director
        from rundown_desktop.play.table_screen import TableScreen

        if self._sounds is None:
            self._sounds = Sounds(self._library, self._worker, self)
            self._worker.run(bot_turns.warm_up)
        director = Director(game, self._library, self._worker, self)
        self.table = TableScreen(director, self._library, self._sounds)
        self.table.replay_requested.connect(self.replay_requested)
        self.table.lobby_requested.connect(lambda: self.setCurrentWidget(self.lobby))
        director.standing_changed.connect(self._show_status)
        director.ended.connect(self._on_ended)
        self.addWidget(self.table)
        self.setCurrentWidget(self.table)
        self._show_status()
        director.start()

    def _show_status(self) -> None:
        self.status = ""
        if self.table:
            game, config = self.table.director.game, self.table.director.table.config
            hand = f"hand {max(1, game.table.state.hand_number)}"
            net = self._library.settings.amounts(config.big_blind).signed(game.state.net)
            self.status = " · ".join((config.title, config.size_label, config.stakes_label, hand, f"sitting {net}"))
        self.status_changed.emit()

    def _on_ended(self) -> None:
        table, self.table = self.table, None
        if table:
            game = table.director.game
            net = self._library.settings.amounts(game.table.config.big_blind).signed(game.state.net)
            self.lobby.farewell.setText(f"Your last sitting: {net}")
            self.removeWidget(table)
            table.deleteLater()
        self.lobby.refresh()
        self._show_status()
        new_game, self._next_game = self._next_game, None
        if new_game:
            self._open(new_game())
