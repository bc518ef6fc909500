"""Working out new all-ins in the background, with a bar that shows how far that has come."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.widgets.basics import label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.waiting import progress_bar, show_progress
from rundown_engine.errors import StoreError
from rundown_engine.library import luck
from rundown_engine.library.store import Store
from rundown_engine.progress import Cancelled, Progress


def _settle(ids: list[int], store: Store, job: Progress) -> None:
    from rundown_bots.odds.all_in import expected_nets

    luck.settle_all_ins(store, ids, expected_nets, job)


class AllInProgress(QWidget):
    settled = Signal()
    """Some or all of the all-ins now have their expected value. Until then, each counts at its real result."""

    def __init__(self, hand_store: HandStore) -> None:
        super().__init__()
        self._hand_store = hand_store
        self._job: Progress | None = None
        self.is_stopped = False
        self._bar = progress_bar("all-ins worked out")
        self._bar.setFixedWidth(56)
        stop = KeyButton("Stop", action=self.stop, kind="legend")
        self.setLayout(row(label("Counting all-ins", "quiet"), self._bar, stop))
        self.hide()

    def stop(self) -> None:
        self.is_stopped = True
        if self._job:
            self._job.cancel()

    def start(self, ids: list[int]) -> None:
        if ids and not self._job and not self.is_stopped:
            self._job = Progress()
            self._timer = show_progress(self._job, self._bar)
            self.show()
            self._hand_store.work_aside(self, partial(_settle, ids), self._end, self._end, self._job)

    def _end(self, error: BaseException | None) -> None:
        self.is_stopped |= error is not None or bool(self._job and self._job.is_cancelled)
        self._job = None
        self._timer.deleteLater()
        self.hide()
        self.settled.emit()
        if isinstance(error, StoreError):
            self._hand_store.notice.emit(str(error))
        elif error and not isinstance(error, Cancelled):
            raise error
