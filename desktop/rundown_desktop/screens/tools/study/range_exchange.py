"""The buttons that take a range from PioSOLVER or MonkerSolver, and that copy one for them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from rundown_bots.solver.spot import WeightedHands
from rundown_bots.study.plays import SizedAction
from rundown_bots.study.range_files import RangeFormat, listed_text, shortened, text_of_file
from rundown_desktop.odds_figures import hands_text
from rundown_desktop.screens.tools.study.words import REFUSED, full_name, refusal
from rundown_desktop.services.jobs import run_job
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.messages import Message
from rundown_engine.games import Game


class ImportButton(KeyButton):
    imported = Signal(str)
    """With a text that is known to be readable, or an empty one to forget the range."""

    def __init__(self, game: Callable[[], Game]) -> None:
        super().__init__("Import", kind="row", action=self._open_menu)
        self.setToolTip("A range from PioSOLVER or MonkerSolver")
        self._game, self.has_range, self.choices = game, False, QMenu(self)
        self.choices.addAction("Paste PioSOLVER’s or MonkerSolver’s text", self.paste)
        self.choices.addAction("Open a .txt, .rng or .csv file…", self._choose_file)
        self._forget = self.choices.addAction("Forget the imported range", partial(self.imported.emit, ""))

    def paste(self) -> None:
        self._read(partial(str, QApplication.clipboard().text()))

    def open_file(self, path: Path) -> None:
        self._read(partial(text_of_file, path))

    def _open_menu(self) -> None:
        self._forget.setVisible(self.has_range)
        self.choices.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _choose_file(self) -> None:
        dialog = QFileDialog(self, "Open a range", str(Path.home()), "Ranges (*.txt *.rng *.csv);;All files (*)")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.accepted.connect(lambda: self.open_file(Path(dialog.selectedFiles()[0])))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _read(self, text: Callable[[], str]) -> None:
        game = self._game()
        self.setText("Reading…")
        run_job(self, lambda: shortened(game, text()), self._on_read, self._refuse, key="read", catch=REFUSED)

    def _on_read(self, text: str) -> None:
        self.setText("Import")
        self.imported.emit(text)

    def _refuse(self, error: BaseException) -> None:
        self.setText("Import")
        Message(self.window(), "This range cannot be read", refusal(error)).open()


class ExportButton(KeyButton):
    _range_taking: Callable[[int | None], WeightedHands]

    def __init__(self, say: Callable[[str, str], object]) -> None:
        """`say` gets a sentence and its kind of label."""
        super().__init__("Copy", kind="small", action=self._open_menu)
        self.setToolTip("Copy a range as PioSOLVER’s or MonkerSolver’s text")
        self._say, self.choices = say, QMenu(self)
        self._actions: Sequence[SizedAction] = ()

    def offer(self, actions: Sequence[SizedAction], range_taking: Callable[[int | None], WeightedHands]) -> None:
        self._actions, self._range_taking = actions, range_taking

    def copy(self, form: RangeFormat, action: int | None) -> None:
        range_taking = self._range_taking

        def written() -> tuple[str, bool]:
            holes, weights, is_sample = range_taking(action)
            return listed_text(holes, weights, form), is_sample

        run_job(self, written, partial(self._on_written, form), key="copy")

    def _open_menu(self) -> None:
        self.choices.clear()
        for form in RangeFormat if self._actions else ():
            self.choices.addAction(f"For {form}").setEnabled(False)
            self.choices.addAction("    All hands that get here", partial(self.copy, form, None))
            for place, action in enumerate(self._actions):
                self.choices.addAction(f"    {full_name(action)}", partial(self.copy, form, place))
        self.choices.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _on_written(self, form: RangeFormat, written: tuple[str, bool]) -> None:
        text, is_sample = written
        if not text:
            self._say("No hand does that, so nothing was copied.", "caution")
            return
        QApplication.clipboard().setText(text)
        sample = " They are a sample of the range." if is_sample else ""
        self._say(f"Copied {hands_text(text.count(',') + 1)} for {form}.{sample}", "caution" if sample else "note")
