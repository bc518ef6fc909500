"""A button in the window's bar for what the watched folders have to tell.

They never open a dialog or raise the window, since the player may be at a site's table.
"""

from typing import TYPE_CHECKING

from rundown_desktop.figures import counted
from rundown_desktop.widgets.buttons import KeyButton

if TYPE_CHECKING:
    from rundown_desktop.shell.window import Window


class FolderNews(KeyButton):
    def __init__(self, window: "Window") -> None:
        super().__init__(action=self._open, kind="small")
        self._window, self._watcher = window, window.library.watcher
        self._new_hands = 0
        """Imported since the player last saw the Hands screen."""
        self._seen_missing: set[str] = set()
        self.hide()
        window.bar.add_news(self)
        self._watcher.changed.connect(self._refresh)
        self._watcher.imported.connect(self._count)
        for changed in (window.navigator.moved, window.play.status_changed):
            changed.connect(self._refresh)

    def _count(self, hands: int) -> None:
        self._new_hands += hands

    def _missing(self) -> set[str]:
        return {path for path, status in self._watcher.statuses.items() if status.is_missing or status.problem}

    def _trouble(self) -> str:
        watcher = self._watcher
        if watcher.failure:
            return "Import failed"
        if unseen := self._missing() - self._seen_missing:
            return "Folder missing" if watcher.statuses[min(unseen)].is_missing else "Folder not read"
        news = [watcher.statuses[folder.path] for folder in watcher.folders if watcher.has_news(folder)]
        if any(status.questions for status in news):
            return "Whose cards?"
        return "Hands skipped" if news else ""

    def _refresh(self) -> None:
        if self._window.page == "hands":
            self._new_hands = 0
        self._seen_missing &= self._missing()
        trouble = self._trouble()
        # A narrow window has no room for a long number, or for this beside a table's status.
        self.setText(trouble or (counted(self._new_hands, "new hand") if self._new_hands < 1000 else "New hands"))
        self.setToolTip("See the watched folders" if trouble else "From the watched folders")
        is_at_table = bool(self._window.bar.status.text)
        self.setVisible(bool(trouble or self._new_hands) and not is_at_table)

    def _open(self) -> None:
        if self._trouble():
            self._seen_missing = self._missing()
            self._window.transfers().watch_folders()
        else:
            self._window.hands.browser.show_newly_added()
            self._window.go_to("hands")
        self._refresh()
