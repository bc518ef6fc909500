"""Starting, continuing and ending games, one at a time."""

import gc
from collections.abc import Callable
from datetime import datetime
from functools import partial

from PySide6.QtCore import QObject, QTimer

from rundown_bots.autoplay import warm_up
from rundown_bots.career.duplicate import match_game
from rundown_bots.career.ladder import RUNGS, rung_at
from rundown_bots.odds.spare_memory import empty_spare_caches
from rundown_desktop.screens.play import new_game
from rundown_desktop.screens.play.ending import TournamentEnding
from rundown_desktop.screens.play.leaving import holds_cards, question_before_leaving
from rundown_desktop.screens.play.lobby import LastSitting
from rundown_desktop.screens.play.match_result import MatchResult
from rundown_desktop.screens.play.other_tables import OtherTables
from rundown_desktop.screens.play.scorer import Scorer
from rundown_desktop.screens.play.stage import PlayPages
from rundown_desktop.screens.play.table_screen import TableScreen
from rundown_desktop.services.account import Account
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import run_job
from rundown_desktop.services.memory import give_back_freed_memory
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.services.settings import Experience, Speed
from rundown_desktop.services.sounds import Sounds
from rundown_desktop.table.director import Director
from rundown_desktop.table.loop import BOTS_QUEUE
from rundown_desktop.widgets.messages import Message
from rundown_engine.errors import RundownError
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.library.store import TournamentResult
from rundown_engine.naming import ordinal
from rundown_engine.table.cash import CashGame
from rundown_engine.table.config import TableConfig
from rundown_engine.table.home import HomeGame
from rundown_engine.table.live import LiveGame, resume, save
from rundown_engine.table.saved import SavedGame
from rundown_engine.table.state import Finish
from rundown_engine.table.structures import TournamentConfig
from rundown_engine.table.tournament import Tournament

# Once the table is on screen: until then, loading on another thread would compete with building it.
_WARM_UP_AFTER_MS = 120
_NEXT_PAGE_MS = 2
_Seating = Callable[[], LiveGame | None]
"""Makes the next game, once the last has been left. None if it can no longer be played."""


class Host(QObject):
    def __init__(
        self,
        screen: PlayPages,
        preferences: Preferences,
        account: Account,
        profile: ProfileStore,
        hand_store: HandStore,
    ) -> None:
        super().__init__(screen)
        self._screen, self._preferences, self._account, self._profile, self._hand_store = (
            screen,
            preferences,
            account,
            profile,
            hand_store,
        )
        self._sounds = Sounds(preferences, self)
        self._next_game: _Seating | None = None
        Scorer(profile, self)
        QTimer.singleShot(_WARM_UP_AFTER_MS, self, self._warm_up)

    def _warm_up(self) -> None:
        self._sounds.load()
        # What is loaded by then is never freed. Freezing it keeps full garbage collections short.
        run_job(self, partial(warm_up, self._preferences.settings.table.game), lambda _: gc.freeze(), queue=BOTS_QUEUE)

    def play(
        self, config: TableConfig, seed: int | None = None, buy_in: int | None = None, *, remember: bool = False
    ) -> None:
        """Sit down at a listed table. With `remember`, it is the one that Play now opens from then on."""

        def seat() -> CashGame:
            if remember:
                self._preferences.change(table=config)
            chips = buy_in or self._preferences.settings.buy_in_big_blinds * config.big_blind
            self._afford(chips)
            return new_game.listed_game(config, chips, self._preferences.settings, self._account.bankroll, seed)

        self._start(seat)

    def host_home_game(self, plan: HomeGame, seed: int | None = None) -> None:
        self._start(partial(new_game.home_game, plan, self._preferences.settings, seed))

    def enter(self, config: TournamentConfig, seed: int | None = None) -> None:
        def seat() -> Tournament:
            self._afford(config.buy_in)
            game = new_game.tournament(config, self._preferences.settings, seed)
            self._account.enter_tournament(game.state.id, config.buy_in, save(game))
            return game

        self._start(seat)

    def play_career(self, rung: int, seed: int | None = None) -> None:
        """At the player's own table of the ladder, or a lower one."""

        def seat() -> CashGame | None:
            career = self._profile.career
            if career.is_broke:
                return None
            return new_game.career_game(
                RUNGS[min(rung, career.rung)], career.bankroll, self._preferences.settings, seed
            )

        saved = self._account.saved_game
        if saved and saved.cash and saved.cash.is_career and rung_at(saved.table.config.big_blind) == rung:
            self.continue_game()
        else:
            self._start(seat)

    def play_match(self, seed: int) -> None:
        """A try that was left unfinished goes on from its next hand."""

        def seat() -> CashGame:
            unfinished = next((each for each in self._profile.matches.tries_at(seed) if not each.is_finished), None)
            game = match_game(seed, unfinished.hands_played if unfinished else 0, self._preferences.settings.name)
            if unfinished:
                game.state.id, game.state.net = unfinished.sitting, unfinished.net
            return game

        saved = self._account.saved_game
        if saved and saved.cash and saved.cash.is_match and saved.table.seed == seed:
            self.continue_game()
        else:
            self._start(seat)

    def show_match(self, sitting: str) -> None:
        page = MatchResult(self._preferences, self._profile, self._hand_store, sitting)
        self._screen.show_ending(page)

    def leave_game(self) -> None:
        self._start(None)

    def _afford(self, chips: int) -> None:
        """Play chips are free, so a bankroll that is too small is refilled."""
        while self._account.bankroll < chips:
            self._account.refill(STARTING_BANKROLL)

    def _start(self, seat: _Seating | None) -> None:
        """A saved game's hand is first played to its end (T5), so that starting a new game cannot undo a hand."""

        def leave_then_start() -> None:
            self._next_game = seat
            self.continue_game()
            if self._screen.table and self._next_game is seat:  # Else the table is the next game's already.
                self._screen.table.director.leave()

        if saved := self._account.saved_game:
            if question := self._question_before_leaving(saved, leave_then_start, starts_another=seat is not None):
                question.open()
            else:
                leave_then_start()
        elif seat:
            self._open_new(seat)

    def _question_before_leaving(
        self, saved: SavedGame, leave: Callable[[], object], *, starts_another: bool
    ) -> Message | None:
        if table := self._screen.table:
            game, is_in_a_hand = table.director.game, table.director.has_a_hand_to_lose
        else:
            try:
                game = resume(saved)
            except RundownError:
                return None  # `continue_game` tells of the damage.
            is_in_a_hand = holds_cards(game)
        return question_before_leaving(
            self._screen, game, leave, is_in_a_hand=is_in_a_hand, starts_another=starts_another
        )

    def _open_new(self, seat: _Seating) -> None:
        self._profile.change(opponents=self._profile.opponents.without_extras())
        if game := seat():
            self._open(game)

    def continue_game(self) -> None:
        if table := self._screen.table:
            self._screen.turn_to(table)  # A game that was being left can end at this very moment.
            table.director.set_paused(False)
        elif saved := self._account.saved_game:
            try:
                game = resume(saved)
            except RundownError as error:
                self._account.set_game_aside()
                self._screen.lobby.refresh()
                text = f"Its record is damaged: {error}. Your hands and chips are safe."
                Message(self._screen, "The saved game cannot be continued", text).open()
            else:
                self._open(game)

    def _open(self, game: LiveGame) -> None:
        if self._preferences.settings.experience is None:
            self._preferences.change(experience=Experience.NOT_ASKED)
        director = Director(game, self._preferences, self._account, self._profile, self)
        if isinstance(game, Tournament):
            OtherTables(game, director)
        director.dealt.connect(self._free_memory)
        director.prompted.connect(lambda: run_job(self, give_back_freed_memory, key="trim"))
        director.ended.connect(partial(self._on_ended, game))
        self._screen.show_table(
            TableScreen(director, self._preferences, self._account, self._profile, self._hand_store, self._sounds)
        )
        director.start()
        self._screen.show_status()

    def _free_memory(self) -> None:
        empty_spare_caches()  # On this thread, since some hold Qt's pictures.
        run_job(self, give_back_freed_memory, queue=BOTS_QUEUE)

    def _on_ended(self, game: LiveGame) -> None:
        next_game, self._next_game = self._next_game, None
        if isinstance(game, CashGame):
            self._finish_cash_game(game)
        else:
            self._finish_tournament(game)
        ended = self._screen.table
        if next_game:
            self._open_new(next_game)
        if self._screen.table is ended:
            self._screen.show_table(None)
        if not next_game:
            self._soon(partial(self._show_what_follows, game))

    def _soon(self, show: Callable[[], object]) -> None:
        """Each page takes its own turn of the event loop, unless the player has sat down again by then."""
        QTimer.singleShot(_NEXT_PAGE_MS, self, lambda: self._screen.table or show())

    def _show_what_follows(self, game: LiveGame) -> None:
        if match := self._profile.matches.of_sitting(game.state.id):
            self._screen.page_wanted.emit("duplicate")
            if match.is_finished:
                self._soon(partial(self.show_match, match.sitting))
        elif isinstance(game, CashGame) and game.state.is_career:
            self._screen.page_wanted.emit("career")
            self._screen.career_left.emit(rung_at(game.table.config.big_blind))
        elif isinstance(game, Tournament) and game.state.result:
            self._show_ending(game, game.state.result)

    def _finish_cash_game(self, game: CashGame) -> None:
        net = self._preferences.settings.amounts(game.table.config.big_blind).signed(game.state.net)
        state = game.state
        kind = "duplicate match" if state.is_match else "last career sitting" if state.is_career else "last sitting"
        self._offer_review(game, f"Your {kind}: {net}")
        self._account.save_game(None)

    def _finish_tournament(self, game: Tournament) -> None:
        config, finish = game.state.config, game.state.result
        if finish is None:
            return
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        facts = config.game_name, config.limit, config.entrants, config.buy_in, finish.place, finish.prize
        self._account.finish_tournament(TournamentResult(game.state.id, now, *facts))
        self._offer_review(game, f"You finished {ordinal(finish.place)} of {config.entrants}")

    def _offer_review(self, game: LiveGame, result: str) -> None:
        was_dealt = game.table.state.hand_number > 0
        self._screen.lobby.last_sitting = LastSitting(game.state.id, result, game.table.config) if was_dealt else None

    def _show_ending(self, game: Tournament, finish: Finish) -> None:
        ending = TournamentEnding(game, finish, moves=self._preferences.settings.speed is not Speed.NONE)
        ending.review_requested.connect(lambda: self._screen.lobby.open_review(game.state.id))
        ending.again_requested.connect(lambda: self.enter(game.state.config))
        self._screen.show_ending(ending)
        if finish.prize:
            self._sounds.play("win")
