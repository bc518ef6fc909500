"""How a second copy of the app passes files to the running one: by a note in the data folder, with no socket."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from rundown_desktop.shell.qt_paths import name_for_qt
from rundown_engine.ids import new_id

_FOLDER = "inbox"
_NOTE = ".open"
_SEPARATOR = b"\0"  # The one byte that no path holds.
_PATIENCE_SECONDS = 10
_SECONDS_BETWEEN_LOOKS = 0.05


def hand_over(data_folder: Path, files: Sequence[Path], patience: float = _PATIENCE_SECONDS) -> bool:
    """False if nobody took the note. It is then withdrawn, so that no later start opens these files unasked."""
    draft = data_folder / _FOLDER / new_id()
    note, deadline = draft.with_suffix(_NOTE), time.monotonic() + patience
    try:
        draft.parent.mkdir(exist_ok=True)
        draft.write_bytes(_SEPARATOR.join(bytes(file.absolute()) for file in files))
        draft.rename(note)
    except OSError:
        return False
    while note.exists():
        if time.monotonic() > deadline:
            note.unlink(missing_ok=True)
            return False
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    return True


class Inbox(QObject):
    received = Signal(list)
    """With the paths."""

    def __init__(self, data_folder: Path) -> None:
        super().__init__()
        self._folder = data_folder / _FOLDER
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._take_notes)

    def open(self) -> None:
        with suppress(OSError):  # The second copy then says that it had no answer.
            self._folder.mkdir(exist_ok=True)
            self._watcher.addPath(name_for_qt(self._folder))
            self._take_notes()

    def _take_notes(self) -> None:
        files: list[Path] = []
        for note in self._folder.glob(f"*{_NOTE}"):
            with suppress(OSError):  # Its writer has just withdrawn it.
                names = note.read_bytes().split(_SEPARATOR)
                note.unlink()
                files += [Path(os.fsdecode(name)) for name in names]
        if files:
            self.received.emit(files)
