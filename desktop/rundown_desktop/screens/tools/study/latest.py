"""Background work of which only the newest request counts."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject

from rundown_desktop.services.worker import Worker

T = TypeVar("T")


class Latest(QObject):
    """A job that has been overtaken is skipped, or its outcome dropped."""

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._worker, self._request = Worker(name, self), object()
        self.is_busy = False

    def run(
        self,
        job: Callable[[], T],
        then: Callable[[T], object],
        failed: Callable[[BaseException], object] | None = None,
    ) -> None:
        request = self._request = object()
        self.is_busy = True

        def done(outcome: tuple[T] | None) -> None:
            if outcome and request is self._request:
                self.is_busy = False
                then(outcome[0])

        def went_wrong(error: BaseException) -> None:
            if request is self._request:
                self.is_busy = False
                if failed is None:
                    raise error
                failed(error)

        self._worker.run(lambda: (job(),) if request is self._request else None, done, went_wrong)

    def drop(self) -> None:
        self._request, self.is_busy = object(), False

    def shut_down(self) -> None:
        self.drop()
        self._worker.close(cancel=True)
