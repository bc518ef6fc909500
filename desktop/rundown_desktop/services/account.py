"""The bankroll and the game in progress. They change together, so each change is one transaction."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.profile import Profile, ProfileStore
from rundown_desktop.services.store_access import StoreAccess, ignore
from rundown_engine.ids import new_id
from rundown_engine.library import marks
from rundown_engine.library.store import Store, TournamentResult
from rundown_engine.table.saved import SAVED_GAME, SavedGame

if TYPE_CHECKING:
    from rundown_engine.history.record import HandRecord


class Account(QObject):
    refilled = Signal()

    def __init__(
        self, access: StoreAccess, bankroll: int, game: SavedGame | None, profile: ProfileStore, hand_store: HandStore
    ) -> None:
        super().__init__(access)
        self.bankroll, self.saved_game = bankroll, game
        self._access, self._profile, self._hand_store = access, profile, hand_store

    @property
    def chips_off_table(self) -> int:
        """The bankroll as the window shows it."""
        return self.bankroll - (self.saved_game.chips_at_table if self.saved_game else 0)

    def save_again(self) -> None:
        bankroll, key = self.bankroll, new_id()
        self._access.write(lambda store: store.transfer(key, "repair", bankroll - store.bankroll()))
        self.save_game(self.saved_game)

    def refill(self, amount: int) -> None:
        key = new_id()
        self._access.write(lambda store: store.transfer(key, "refill", amount))
        self.bankroll += amount
        self.refilled.emit()

    def save_game(self, game: SavedGame | None, together_with: Callable[[Store], object] = ignore) -> None:
        """None says that no game is in progress. The other write shares its transaction."""
        self._access.write(self._saving(game, together_with))

    def _saving(self, game: SavedGame | None, together_with: Callable[[Store], object]) -> Callable[[Store], None]:
        self.saved_game = game
        document = SAVED_GAME.write(game) if game else None

        def write(store: Store) -> None:
            with store.transaction():
                together_with(store)
                if document:
                    store.put(document)
                else:
                    store.remove(SAVED_GAME.name)

        return write

    def set_game_aside(self) -> None:
        """Chips at a cash table are part of the bankroll all along. A tournament's buy-in is paid back."""
        tournament = self.saved_game and self.saved_game.tournament
        self.save_game(None, lambda store: store.set_aside(SAVED_GAME.name))
        if tournament:
            self.refund_buy_in(tournament.id, tournament.config.buy_in)
        self.refilled.emit()

    def refund_buy_in(self, tournament_id: str, buy_in: int) -> None:
        self._access.write(lambda store: store.refund_buy_in(tournament_id, buy_in))
        self.bankroll += buy_in

    def enter_tournament(self, key: str, buy_in: int, game: SavedGame) -> None:
        self.save_game(game, lambda store: store.pay_buy_in(key, buy_in))
        self.bankroll -= buy_in

    def finish_tournament(self, result: TournamentResult) -> None:
        self.save_game(None, lambda store: store.add_result(result))
        self.bankroll += result.prize

    def store_hand(
        self, sitting: str, record: "HandRecord", bankroll_change: int, game: SavedGame, profile: Profile
    ) -> None:
        """The hand, its bankroll change, and the game and the profile as they stand after it, in one transaction."""
        save_profile = self._profile.adopt(profile)
        ids: list[int] = []
        tags = [marks.HINTED] if game.table.hinted else []
        if game.cash and game.cash.is_career:
            tags.append(marks.CAREER)

        def add(store: Store) -> None:
            ids.append(store.add_hand(sitting, record, bankroll_change, tournament=game.tournament is not None))
            marks.add_tags(store, ids[-1:], tags)
            save_profile(store)

        self._access.write(self._saving(game, add), lambda: self._hand_store.hand_stored.emit(ids[-1]))
        self.bankroll += bankroll_change
        self._profile.changed.emit()
