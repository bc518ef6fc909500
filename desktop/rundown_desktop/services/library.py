"""The player's library as the screens use it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import Signal

from rundown_desktop.services.past import PAST_KINDS, Past
from rundown_desktop.services.repair_notice import repair_notice, upgrade_notice
from rundown_desktop.services.settings import SETTINGS, Settings
from rundown_desktop.services.store_access import StoreAccess, log
from rundown_desktop.services.worker import Progress
from rundown_engine.cores import usable_cores
from rundown_engine.documents import Document, DocumentKind
from rundown_engine.errors import DamagedStoreError, NewerStoreError, StoreError
from rundown_engine.ids import new_id
from rundown_engine.library import automatic_backups, marks
from rundown_engine.library.automatic_backups import Backup, Reason
from rundown_engine.library.progress import Report, ignore, until_cancelled
from rundown_engine.library.recovery.backup_offer import offered_backup
from rundown_engine.library.recovery.outcome import REPAIR, Repair
from rundown_engine.library.store import LIBRARY_FILE as LIBRARY_FILE
from rundown_engine.library.store import Store, TournamentResult
from rundown_engine.library.upgrade_report import UPGRADE_REPORT
from rundown_engine.table.home import PRESETS, Presets
from rundown_engine.table.saved import SAVED_GAME, SavedGame

if TYPE_CHECKING:
    from rundown_engine.history.record import HandRecord

T = TypeVar("T")
_Failed = Callable[[BaseException], object]
_READ_AT_OPENING: tuple[DocumentKind[Any], ...] = (
    SETTINGS,
    PRESETS,
    SAVED_GAME,
    REPAIR,
    UPGRADE_REPORT,
    *PAST_KINDS.values(),
)


def opened_store(folder: Path, report: Callable[..., object] = ignore) -> Store:
    """Upgraded or repaired as far as the first window needs. Either can take long, so any thread may call this."""
    store = Store(folder / LIBRARY_FILE, report=report, cores=usable_cores())
    try:
        try:
            _refuse_newer(store)
            store.unsettled_buy_in()
        except DamagedStoreError:
            store.recover()
            _refuse_newer(store)
        for kind in _READ_AT_OPENING:
            store.report_if_unreadable(kind)
    except BaseException:
        store.close()
        raise
    return store


def _refuse_newer(store: Store) -> None:
    for kind in _READ_AT_OPENING:
        if document := store.document(kind.name):
            kind.refuse_newer(document)


class Library(StoreAccess):
    """The bankroll, the settings, the saved game and the past are also held here, so that reading them never waits."""

    settings_changed = Signal()
    refilled = Signal()
    hand_stored = Signal(int)
    hands_changed = Signal()
    """Hands were imported, deleted or brought back."""
    marks_changed = Signal()
    past_changed = Signal()
    opponent_marked = Signal()
    opponent_wanted = Signal(str, str)
    """The player asks for someone's page, by source and name. Without a name, for the search among them."""
    grades_changed = Signal()
    backup_offered = Signal(str)
    """In place of a `notice` of a repair, when `offered_backup` may hold what the repair could not save."""
    _loss_reported = Signal()

    def __init__(self, folder: Path, store: Store | None = None) -> None:
        """`store` is from `opened_store`, if that has been called already."""
        super().__init__(store or opened_store(folder))
        self.folder = folder
        self.opening_notices: list[str] = []
        self.repair: Repair | None = None
        self.offered_backup: Backup | None = None
        # All is read before the first write, since from then on the connection belongs to the other thread.
        self.bankroll, unsettled = self._store.bankroll(), self._store.unsettled_buy_in()
        stored = {kind.name: self._store.document(kind.name) for kind in _READ_AT_OPENING}

        def value_of(kind: DocumentKind[T]) -> T | None:
            return self._value_of(kind, stored[kind.name], self.opening_notices.append)

        self.settings = value_of(SETTINGS) or Settings()
        self.presets = value_of(PRESETS) or Presets()
        self.past = Past(**{name: value_of(kind) or kind.shape() for name, kind in PAST_KINDS.items()})
        self.saved_game: SavedGame | None = value_of(SAVED_GAME)
        if unsettled and not self.saved_game:
            self._refund(*unsettled)
            self.opening_notices.append(
                f"Your tournament cannot go on, so its buy-in of {unsettled[1]:,} is back in your bankroll."
            )
        if upgrade := value_of(UPGRADE_REPORT):
            self.opening_notices.append(upgrade_notice(upgrade))
            self._write(lambda store: store.remove(UPGRADE_REPORT.name))
        if repair := value_of(REPAIR):
            self.opening_notices.insert(0, self._take_in(repair))
        self.repair_ended.connect(self._on_repair_ended)
        self._loss_reported.connect(self._on_loss_reported)

    # Documents.

    def _value_of(self, kind: DocumentKind[T], document: Document | None, tell: Callable[[str], object]) -> T | None:
        """What cannot be read whole is kept under another name, with a notice, before anything is written over it."""
        if document is None:
            return None
        value = None
        try:
            value = kind.read(document)
            if not (unread := kind.unread_fields(document)):
                return value
            trouble = f"Part of your {kind.name} could not be read: {', '.join(unread[:5])}."
        except NewerStoreError:
            raise
        except StoreError as error:
            trouble = str(error)
        readable_part = None if value is None else kind.write(value)

        def set_aside(store: Store) -> None:
            with store.transaction():
                if store.document(kind.name) == document:
                    store.set_aside(kind.name)
                    if readable_part:
                        store.put(readable_part)

        self._write(set_aside)
        is_game_over = kind.name == SAVED_GAME.name and value is None
        chips = "The chips that you had in it are back in your bankroll." if is_game_over else "Your chips are safe."
        tell(f"{trouble} A copy is kept in the library. {chips}")
        return value

    def load(self, kind: DocumentKind[T], then: Callable[[T | None], object]) -> None:
        """A document that the first window does not need. One from a newer version gets a notice, and no answer."""

        def read(store: Store) -> T | None:
            if store.report_if_unreadable(kind):
                self._loss_reported.emit()
            return self._value_of(kind, store.document(kind.name), self.notice.emit)

        self.read(read, then)

    def keep(self, kind: DocumentKind[T], value: T) -> None:
        document = kind.write(value)
        self._write(lambda store: store.put(document))

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.keep(SETTINGS, self.settings)
        self.settings_changed.emit()

    def change_presets(self, presets: Presets) -> None:
        self.presets = presets
        self.keep(PRESETS, presets)

    def change_past(self, **changes: Any) -> None:
        self._write(self._keeping(replace(self.past, **changes)))
        self.past_changed.emit()

    def mark_opponent(self, name: str, **fields: Any) -> None:
        """With the player's note, tag or wish to see the style."""
        self.change_past(opponents=self.past.opponents.changed({name: fields}))
        self.opponent_marked.emit()

    def _keeping(self, past: Past, *, whole: bool = False) -> Callable[[Store], None]:
        documents, self.past = past.documents(None if whole else self.past), past

        def write(store: Store) -> None:
            with store.transaction():
                for document in documents:
                    store.put(document)

        return write

    # Chips and games.

    def refill(self, amount: int) -> None:
        key = new_id()
        self._write(lambda store: store.transfer(key, "refill", amount))
        self.bankroll += amount
        self.refilled.emit()

    def save_game(self, game: SavedGame | None, together_with: Callable[[Store], object] = ignore) -> None:
        """None says that no game is in progress. The other write shares its transaction."""
        self._write(self._saving(game, together_with))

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
            self._refund(tournament.id, tournament.config.buy_in)
        self.refilled.emit()

    def _refund(self, tournament_id: str, buy_in: int) -> None:
        self._write(lambda store: store.refund_buy_in(tournament_id, buy_in))
        self.bankroll += buy_in

    def enter_tournament(self, key: str, buy_in: int, game: SavedGame) -> None:
        self.save_game(game, lambda store: store.pay_buy_in(key, buy_in))
        self.bankroll -= buy_in

    def finish_tournament(self, result: TournamentResult) -> None:
        self.save_game(None, lambda store: store.add_result(result))
        self.bankroll += result.prize

    def store_hand(
        self, sitting: str, record: "HandRecord", bankroll_change: int, game: SavedGame, past: Past | None = None
    ) -> None:
        """The hand, its bankroll change, and the game and the past as they stand after it, in one transaction."""
        keep_past = self._keeping(past or self.past)
        ids: list[int] = []
        tags = [marks.HINTED] if game.table.hinted else []

        def add(store: Store) -> None:
            ids.append(store.add_hand(sitting, record, bankroll_change, tournament=game.tournament is not None))
            marks.add_tags(store, ids[-1:], tags)
            keep_past(store)

        self._write(self._saving(game, add), lambda: self.hand_stored.emit(ids[-1]))
        self.bankroll += bankroll_change
        self.past_changed.emit()

    # Marks.

    def mark(self, write: Callable[[Store], object]) -> None:
        self._write(write)
        self.marks_changed.emit()

    def set_deleted(self, ids: Sequence[int], deleted: bool) -> None:
        self._write(lambda store: marks.set_deleted(store, ids, deleted))
        self.hands_changed.emit()

    # Backups.

    def back_up(self, path: Path, job: Progress, then: Callable[[bool], object], failed: _Failed) -> None:
        """With the writes that are still held. `then` is told False if the job was cancelled."""
        from rundown_engine.library.backup import back_up

        self.work_aside(lambda store, job: back_up(store, path, job, self._held_writes()), job, then, failed)

    def check(self) -> None:
        """Read all of it in the background, to find damage while the backups are still good."""

        def verify(store: Store, job: Progress) -> None:
            with until_cancelled(job) as report:
                store.verify(report)

        self.work_aside(verify, Progress(), ignore, partial(log.warning, "The library could not be checked: %s"))

    def back_up_if_due(self, now: datetime, failed: _Failed = ignore) -> None:
        def back_up(store: Store, job: Progress) -> None:
            if automatic_backups.is_due(store.path, now) and store.hand_count():
                with until_cancelled(job) as report:
                    automatic_backups.make(store.connection, store.path, Reason.DAILY, now, report)

        self.work_aside(back_up, Progress(), ignore, failed)

    def restore(self, path: Path, then: Callable[[Path], object], failed: _Failed, report: Report = ignore) -> None:
        """Once it has succeeded, this object holds old values and writes nothing more: open the folder again."""
        from rundown_engine.library.backup import restore

        self._replace_contents(lambda store: restore(store, path, _refuse_newer, report), then, failed)

    def fill_in(
        self, path: Path, repair: Repair, then: Callable[[int], object], failed: _Failed, report: Report
    ) -> None:
        """Add from a backup what a repair could not save. Afterwards, as after `restore`, open the folder again."""
        from rundown_engine.library.filling_in import fill_in

        self._replace_contents(lambda store: fill_in(store, path, repair, report), then, failed)

    def _replace_contents(self, change: Callable[[Store], T], then: Callable[[T], object], failed: _Failed) -> None:
        def run() -> T:
            self._flush()
            with self._file_in_use:
                result = change(self._store)
            self._is_replaced = True
            return result

        self._cancel_jobs()
        self._aside.run(ignore, lambda _: self._worker.run(run, then, failed))

    # Repairs.

    def _on_repair_ended(self, has_succeeded: bool) -> None:
        """What this object holds is known to be right, whatever became of it in the file."""
        if not has_succeeded:
            return
        bankroll, key = self.bankroll, new_id()
        self._write(lambda store: store.transfer(key, "repair", bankroll - store.bankroll()))
        self.keep(SETTINGS, self.settings)
        self.keep(PRESETS, self.presets)
        self._write(self._keeping(self.past, whole=True))
        self.save_game(self.saved_game)
        self.load(REPAIR, self._note_what_was_put_back)
        self.hands_changed.emit()

    def _note_what_was_put_back(self, repair: Repair | None) -> None:
        if repair:
            repair = repair.without(
                [kind.name for kind in _READ_AT_OPENING], self.repair if self.offered_backup else None
            )
            self.keep(REPAIR, repair)
            self._tell_of_repair(repair)

    def _on_loss_reported(self) -> None:
        self.load(REPAIR, self._tell_of_repair)

    def _tell_of_repair(self, repair: Repair | None) -> None:
        if repair:
            text = self._take_in(repair)
            (self.backup_offered if self.offered_backup else self.notice).emit(text)

    def _take_in(self, repair: Repair) -> str:
        self.repair, self.offered_backup = repair, offered_backup(self._store.path, repair)
        at_table = self.saved_game.chips_at_table if self.saved_game else 0
        return repair_notice(repair, self.folder, self.bankroll - at_table)  # The figure that the window shows.

    def decline_backup(self) -> None:
        """An offer that gets no answer is made again at the next start."""
        self.offered_backup = None
        self._write(lambda store: store.remove(REPAIR.name))

    def close(self) -> None:
        self._stop_threads()
        with suppress(StoreError):  # Both are done the next time.
            if self.repair and not self.offered_backup:
                self._store.remove(REPAIR.name)
            marks.purge(self._store)
        self._store.close()
