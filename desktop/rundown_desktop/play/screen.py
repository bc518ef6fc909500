"""The Play screen: the lobby, or the one game that the player is in."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from rundown_bots.autoplay import warm_up
from rundown_desktop.library import Library
from rundown_desktop.play import new_game
from rundown_desktop.play.lobby import Lobby
from rundown_desktop.sounds import Sounds
from rundown_desktop.widgets.messages import Message
from rundown_desktop.worker import Worker
from rundown_engine.errors import RundownError
from rundown_engine.history.database import STARTING_BANKROLL
from rundown_engine.history.store import TournamentResult
from rundown_engine.table.cash import CashGame
from rundown_engine.table.config import TableConfig
from rundown_engine.table.home import HomeGame
from rundown_engine.table.saved import LiveGame, SavedGame
from rundown_engine.table.structures import TournamentConfig
from rundown_engine.table.tournament import Tournament, ordinal

if TYPE_CHECKING:
    from rundown_desktop.play.table_screen import TableScreen


class PlayScreen(QStackedWidget):
    replay_requested = Signal(int)
    status_changed = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._bots, self._other_tables = Worker("bots", self), Worker("other tables", self)
        self._sounds: Sounds | None = None
        self._next_game: Callable[[], LiveGame] | None = None
        self.table: TableScreen | None = None
        self.status = ""
        self.lobby = Lobby(library)
        self.addWidget(self.lobby)
        self.lobby.play_now.connect(lambda: self.play(library.settings.table))
        self.lobby.listed.sit_down.connect(self._sit_down)
        self.lobby.home_game_requested.connect(self.host)
        self.lobby.tournament_requested.connect(self.enter)
        self.lobby.continue_game.connect(self._continue)
        self.lobby.leave_game.connect(lambda: self._start(None))

    def play(self, config: TableConfig, seed: int | None = None, buy_in: int | None = None) -> None:
        """Sit down at a listed table."""

        def seat() -> CashGame:
            chips = buy_in or self._library.settings.buy_in_big_blinds * config.big_blind
            self._afford(chips)
            return new_game.listed_game(config, chips, self._library.settings, self._library.bankroll, seed)

        self._start(seat)

    def host(self, plan: HomeGame, seed: int | None = None) -> None:
        self._start(partial(new_game.home_game, plan, self._library.settings, seed))

    def enter(self, config: TournamentConfig, seed: int | None = None) -> None:
        def seat() -> Tournament:
            self._afford(config.buy_in)
            game = new_game.tournament(config, self._library.settings, seed)
            self._library.enter_tournament(game.state.id, config.buy_in, SavedGame.of(game))
            return game

        self._start(seat)

    def pause(self) -> None:
        if self.table:
            self.table.director.set_paused(True)

    def shut_down(self) -> None:
        self.pause()
        self._bots.close(cancel=True)
        self._other_tables.close(cancel=True)

    def _afford(self, chips: int) -> None:
        """Chips are free, so a short bankroll is refilled and stops nobody."""
        while self._library.bankroll < chips:
            self._library.refill(STARTING_BANKROLL)

    def _sit_down(self) -> None:
        listed = self.lobby.listed
        if chips := listed.buy_in.value:
            self._library.change_settings(buy_in_big_blinds=chips // listed.config.big_blind)
            self.play(listed.config, buy_in=chips)

    def _start(self, seat: Callable[[], LiveGame] | None) -> None:
        """A saved game is first left by T5, so that no hand is ever wiped out by starting another."""

        def leave_then_start() -> None:
            self._next_game = seat
            self._continue()
            if self.table:
                self.table.director.leave()

        saved = self._library.saved_game
        if saved and saved.tournament:
            text = "You have a tournament in progress. Leaving it gives up your chips there."
            Message(self, "Give up the tournament?", text, {"Give up": leave_then_start, "Keep it": None}).open()
        elif saved:
            leave_then_start()
        elif seat:
            self._open(seat())

    def _continue(self) -> None:
        if self.table:
            self.setCurrentWidget(self.table)
            self.table.director.set_paused(False)
        elif saved := self._library.saved_game:
            try:
                game = saved.resume()
            except RundownError as error:
                self._library.set_game_aside()
                self.lobby.refresh()
                text = f"Its record is damaged: {error}. Your hands and chips are safe."
                Message(self, "The saved game cannot be continued", text).open()
            else:
                self._open(game)

    def _open(self, game: LiveGame) -> None:
        # The table's modules load only now, so that they do not delay the first window.
        from rundown_desktop.play.director import Director
        from rundown_desktop.play.other_tables import OtherTables
        from rundown_desktop.play.table_screen import TableScreen

        if self._sounds is None:
            self._sounds = Sounds(self._library, self._bots, self)
            self._bots.run(warm_up)
        director = Director(game, self._library, self._bots, self)
        if isinstance(game, Tournament):
            OtherTables(game, director, self._other_tables)
        self.table = TableScreen(director, self._library, self._sounds)
        self.table.replay_requested.connect(self.replay_requested)
        self.table.lobby_requested.connect(lambda: self.setCurrentWidget(self.lobby))
        director.standing_changed.connect(self._show_status)
        director.ended.connect(partial(self._on_ended, game))
        self.addWidget(self.table)
        self.setCurrentWidget(self.table)
        self.table.felt.setFocus()
        director.start()
        self._show_status()

    def _show_status(self) -> None:
        self.status = ""
        if self.table and (saved := self._library.saved_game):
            parts = [saved.table.config.title, new_game.game_summary(saved), f"hand {max(1, saved.table.hand_number)}"]
            if saved.cash:
                parts.append(
                    f"net {self._library.settings.amounts(saved.table.config.big_blind).signed(saved.cash.net)}"
                )
            self.status = " · ".join(parts)
        self.status_changed.emit()

    def _on_ended(self, game: LiveGame) -> None:
        next_game, self._next_game = self._next_game, None
        if isinstance(game, CashGame):
            net = self._library.settings.amounts(game.table.config.big_blind).signed(game.state.net)
            self.lobby.farewell.setText(f"Your last sitting: {net}")
            self._library.save_game(None)
        else:
            self._finish_tournament(game, announce=next_game is None)
        table, self.table = self.table, None
        if table:
            self.removeWidget(table)
            table.deleteLater()
        self.lobby.refresh()
        self._show_status()
        if next_game:
            self._open(next_game())

    def _finish_tournament(self, game: Tournament, *, announce: bool) -> None:
        config, finish = game.state.config, game.state.result
        if finish is None:
            return
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        facts = config.game_name, config.limit, config.entrants, config.buy_in, finish.place, finish.prize
        self._library.finish_tournament(TournamentResult(game.state.id, now, *facts))
        outcome = f"You finished {ordinal(finish.place)} of {config.entrants}"
        self.lobby.farewell.setText(outcome)
        if announce:
            prize = f"Your prize of {finish.prize:,} is in your bankroll." if finish.prize else "No prize this time."
            Message(self, "You won the tournament" if finish.place == 1 else outcome, prize).open()
