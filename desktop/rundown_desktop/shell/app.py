"""Starting and ending the app."""

import builtins
import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QLockFile, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from rundown_desktop.services.complaints import BAD_INPUT, complain
from rundown_desktop.services.data_folder import data_folder
from rundown_desktop.shell.inbox import Inbox, hand_over
from rundown_desktop.theme import apply_theme
from rundown_engine.library.database import StoreError
from rundown_engine.table.config import TableConfig

# Python's default of 5 ms would let a thinking bot delay each of a frame's many calls from Qt into Python.
_THREAD_SWITCH_SECONDS = 0.0005


class AlreadyRunningError(StoreError):
    pass


class Application(QApplication):
    files_opened = Signal(list)
    """macOS passes no arguments for a double click. It starts the app if need be, and sends an event."""

    def event(self, event: QEvent) -> bool:
        # From a terminal, it also sends each word of the command line as a file.
        if isinstance(event, QFileOpenEvent) and event.file().lower().endswith((".phh", ".phhs")):
            self.files_opened.emit([Path(event.file())])
            return True
        return super().event(event)


def application() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = Application(["rundown"])
    if app.applicationName() != "Rundown":
        app.setApplicationName("Rundown")
        apply_theme(app)
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    return app


def lock_folder(folder: Path) -> QLockFile:
    """One copy of the app to a library. The lock of a copy that was killed is taken over."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"Rundown cannot write to {folder}: {error.strerror}.") from error
    lock = QLockFile(str(folder / "rundown.lock"))
    lock.setStaleLockTime(0)
    if lock.tryLock(0):
        return lock
    if lock.error() is QLockFile.LockError.LockFailedError:
        raise AlreadyRunningError("Rundown is already running. Switch to its window, or close it first.")
    raise StoreError(f"Rundown cannot write to {folder}: the folder is read-only, or the disk is full.")


def _load_quickly() -> None:
    # Loading makes many objects and no garbage, so collecting would only delay the first window.
    gc.disable()
    # PySide's import hook reads the source of every module to look for `__feature__`, which none of ours uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def run(table: TableConfig | None = None, seed: int | None = None, files: Sequence[Path] = ()) -> int:
    """Open the window, at a table or on files if given, and return the exit status once it is closed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl-C. The game is saved at every step.
    _load_quickly()
    from rundown_desktop.services.library import Library
    from rundown_desktop.shell.crashes import log, report_errors
    from rundown_desktop.shell.window import Window
    from rundown_desktop.widgets.messages import Message

    app, folder = application(), data_folder()
    try:
        lock = lock_folder(folder)
        library = Library(folder)
    except StoreError as error:
        gc.enable()
        if files and isinstance(error, AlreadyRunningError) and hand_over(folder, files):
            return 0
        complain(str(error))
        if app.platformName() != "offscreen":  # Nobody could close it there.
            Message(None, "Rundown cannot start", str(error)).exec()
        return BAD_INPUT
    window = Window(library)
    log_handler = report_errors(window, folder)

    def take_over(successor: Window) -> None:
        nonlocal window, log_handler
        log.removeHandler(log_handler)
        window, log_handler = successor, report_errors(successor, folder)
        window.replaced.connect(take_over)

    def open_files(paths: list[Path]) -> None:
        window.open_files(paths)

    window.replaced.connect(take_over)
    window.show()
    gc.freeze()
    gc.enable()
    if table:
        window.play.host.play(table, seed)
    if files:
        open_files(list(files))
    if isinstance(app, Application):
        app.files_opened.connect(open_files)
    inbox = Inbox(folder)
    inbox.received.connect(open_files)
    inbox.open()
    if library.opening_notices:
        window.tell("\n\n".join(library.opening_notices))
    status = app.exec()
    window.shut_down()
    lock.unlock()
    return status
