"""A dialog for long work: how far it has come, and a way to stop it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from rundown_desktop.services.worker import Progress
from rundown_desktop.widgets.messages import Message

_STEPS = 1000
_LOOK_EVERY_MS = 60


def progress_bar(name: str) -> QProgressBar:
    bar = QProgressBar(maximum=_STEPS, textVisible=False)
    bar.setFixedHeight(6)
    bar.setAccessibleName(name)
    return bar


class Job(Progress):
    """Progress that a bar can show."""

    def show_on(self, bar: QProgressBar) -> QTimer:
        timer = QTimer(bar, interval=_LOOK_EVERY_MS)
        timer.timeout.connect(lambda: bar.setValue(round(self.fraction * _STEPS)))
        timer.start()
        return timer


class Waiting(Message):
    """It stays until `finish`, since work that is cancelled still has to wind up."""

    def __init__(self, parent: QWidget, title: str, text: str, *, cancellable: bool = True) -> None:
        self.job, self.bar = Job(), progress_bar(title)
        super().__init__(parent, title, text, {"Cancel": None}, self.bar)
        self.buttons["Cancel"].setVisible(cancellable)
        if cancellable:
            self.job.show_on(self.bar)
        else:
            self.bar.setMaximum(0)
        self.open()

    def done(self, result: int) -> None:
        self.job.cancelled.set()
        self.buttons["Cancel"].setEnabled(False)

    def finish(self) -> None:
        super().done(0)
