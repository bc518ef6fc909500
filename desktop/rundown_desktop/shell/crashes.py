"""The log file, and what happens to an error that nothing else caught."""

import logging
import sys
from pathlib import Path
from types import TracebackType

from rundown_desktop.shell.window import Window

LOG_FILE = "rundown.log"

log = logging.getLogger()


def report_errors(window: Window, folder: Path) -> logging.Handler:
    """Log every unexpected error, and say where in a dialog, one at a time."""
    path = folder / LOG_FILE
    handler = logging.FileHandler(path, encoding="utf-8", delay=True, errors="backslashreplace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    log.addHandler(handler)
    telling = False

    def done() -> None:
        nonlocal telling
        telling = False

    def on_error(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        nonlocal telling
        try:
            log.error("Unexpected error", exc_info=(kind, error, traceback))
            where = f"The details are in {path}."
        except OSError:
            where = f"The details could not be written to {path}."
        if not telling:
            telling = True
            text = f"{kind.__name__}: {error}\n\n{where} Your stored hands and chips are safe."
            window.tell(text, "Something went wrong").finished.connect(done)

    sys.excepthook = on_error
    return handler
