"""The menu bar."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

if TYPE_CHECKING:
    from rundown_desktop.window import Window


def add_file_menu(window: "Window") -> None:
    """What the entries do is loaded when one is first chosen."""
    groups: list[list[tuple[str, str, Callable[[], object]]]] = [
        [
            ("&Import hands…", "Ctrl+O", lambda: window.transfers().choose_files()),
            ("Import a &folder…", "Ctrl+Shift+O", lambda: window.transfers().choose_folder()),
            ("&Paste hands", "Ctrl+V", lambda: window.transfers().paste()),
            ("&Export all hands…", "", lambda: window.transfers().export_all()),
        ],
        [
            ("&Back up the library…", "", lambda: window.transfers().back_up()),
            ("&Restore a backup…", "", lambda: window.transfers().restore()),
        ],
        [("&Quit", "Ctrl+Q", window.close)],
    ]
    menu = window.menuBar().addMenu("&File")
    for group in groups:
        menu.addSeparator()
        for text, key, action in group:
            menu.addAction(text, QKeySequence(key), action)
