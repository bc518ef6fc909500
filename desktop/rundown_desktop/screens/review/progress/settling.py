"""Working out new all-ins in the background, with a bar that shows how far that has come."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rundown_desktop.services.library import Library
from rundown_desktop.widgets.basics import label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.waiting import Job, progress_bar
from rundown_engine.errors import StoreError
from rundown_engine.library import luck
from rundown_engine.library.store import Store


def _settle(ids: list[int], store: Store, job: Job) -> None:
    from rundown_bots.odds.all_in import expected_nets

    luck.settle_all_ins(store, ids, expected_nets, job)


class Settling(QWidget):
    settled = Signal()
    """Some or all of them. Until then, an all-in counts as it fell."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._job: Job | None = None
        self.is_stopped = False
        self._bar = progress_bar("all-ins worked out")
        self._bar.setFixedWidth(56)
        stop = KeyButton("Stop", action=self.stop, kind="legend")
        self.setLayout(row(label("Counting all-ins", "quiet"), self._bar, stop))
        self.hide()

    def stop(self) -> None:
        self.is_stopped = True
        if self._job:
            self._job.cancelled.set()

    def start(self, ids: list[int]) -> None:
        if ids and not self._job and not self.is_stopped:
            self._job = Job()
            self._timer = self._job.show_on(self._bar)
            self.show()
            self._library.work_aside(partial(_settle, ids), self._job, self._end, self._end)

    def _end(self, error: BaseException | None) -> None:
        self.is_stopped |= error is not None or bool(self._job and self._job.cancelled.is_set())
        self._job = None
        self._timer.deleteLater()
        self.hide()
        self.settled.emit()
        if isinstance(error, StoreError):
            self._library.notice.emit(str(error))
        elif error:
            raise error
