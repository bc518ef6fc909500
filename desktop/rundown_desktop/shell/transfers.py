"""Bringing hands in and out of the library, and backing it up, each with its dialogs."""

import os
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from io import StringIO
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from rundown_desktop.figures import counted, export_notes, import_notes
from rundown_desktop.services.library import Library
from rundown_desktop.shell.export_dialog import ExportDialog
from rundown_desktop.widgets.messages import Message
from rundown_desktop.widgets.reasons import tell_with_reasons
from rundown_desktop.widgets.waiting import ProgressDialog
from rundown_desktop.widgets.watched_folders import WHAT_WATCHING_DOES, WatchedFoldersPanel
from rundown_desktop.widgets.whose_cards import ask_whose_cards
from rundown_engine.cores import usable_cores
from rundown_engine.errors import RundownError
from rundown_engine.history.formats.files import Pasted, Source
from rundown_engine.history.formats.refusals import READABLE
from rundown_engine.history.formats.writing import EXPORT_FORMATS
from rundown_engine.library import automatic_backups
from rundown_engine.library.exporting import Export, ExportReport
from rundown_engine.library.importing import ImportReport, import_hands
from rundown_engine.library.recovery.outcome import Repair
from rundown_engine.library.search import Filter, find, in_order_of_play, with_keys
from rundown_engine.library.store import Store
from rundown_engine.progress import Cancelled, Progress

_BACKUPS = f"Rundown backups (*{automatic_backups.SUFFIX})"

T = TypeVar("T")


class Transfers(QObject):
    imported = Signal()
    """The library has hands that it did not have."""
    opened = Signal(list)
    """With the ids of the hands to replay."""
    restored = Signal(str)
    """With what to tell the player. All that was read from the library before is out of date."""

    def __init__(self, window: QWidget, library: Library) -> None:
        super().__init__(window)
        self._window, self._library = window, library
        self._folder = Path.home()

    # In.

    def choose_way_in(self) -> None:
        answers: dict[str, Callable[[], object] | None] = {
            "Cancel": None,
            "Watch a folder…": self.watch_folders,
            "Paste": self.paste,
            "A folder…": self.choose_folder,
            "Files…": self.choose_files,
        }
        text = f"{READABLE}, also in zips. Watch a site’s history folder, and its new hands come in by themselves."
        Message(self._window, "Import hands", text, answers).open()

    def watch_folders(self) -> None:
        folders = WatchedFoldersPanel(self._library.hand_store, self._library.watcher, explains=False)
        folders.setMinimumSize(820, 440)
        Message(self._window, "Watched folders", WHAT_WATCHING_DOES, {"Close": None}, folders).open()

    def choose_files(self) -> None:
        self._choose("Import hands", QFileDialog.FileMode.ExistingFiles, self.bring_in)

    def choose_folder(self) -> None:
        self._choose("Import a folder of hands", QFileDialog.FileMode.Directory, self.bring_in)

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        """Files or text, dropped or pasted."""
        if data and (paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]):
            self.bring_in(paths)
        elif data and data.text().strip():
            self.bring_in([Pasted(data.text())])
        else:
            self._tell("Nothing to import", f"Copy the text of a hand history first. {READABLE}.")

    def bring_in(self, sources: Sequence[Source]) -> None:
        watcher = self._library.watcher

        def read(store: Store, job: Progress) -> tuple[ImportReport, list[Path]]:
            report = import_hands(store, sources, job, cores=usable_cores())
            return report, [each.absolute() for each in sources if isinstance(each, Path) and os.path.isdir(each)]  # noqa: PTH112 - Path.is_dir can raise.

        def tell(outcome: tuple[ImportReport, list[Path]]) -> None:
            report, folders = outcome
            may_watch = report.keys and watcher.is_loaded
            self._tell_of_import(report, [path for path in folders if may_watch and not watcher.covering(path)])

        self._run("Importing", "If you cancel, the hands that have come in so far stay.", read, tell)

    def open_files(self, paths: Sequence[Path]) -> None:
        """An import that ends in the replayer, and says nothing unless something was left out."""

        def read(store: Store, job: Progress) -> tuple[ImportReport, list[int]]:
            report = import_hands(store, paths, job, cores=usable_cores())
            return report, with_keys(store, report.keys)

        def show(outcome: tuple[ImportReport, list[int]]) -> None:
            report, ids = outcome
            if report.skipped or report.questions or report.cancelled or not ids:
                self._tell_of_import(report)
            elif report.imported:
                self.imported.emit()
            if ids and not report.cancelled:
                self.opened.emit(ids)

        self._run("Opening", ", ".join(path.name for path in paths[:5]), read, show)

    def _tell_of_import(self, report: ImportReport, to_watch: Sequence[Path] = ()) -> None:
        if report.imported:
            self.imported.emit()
        elif report.completed or report.summaries:
            self._library.hand_store.hands_changed.emit()
        parts = ["You cancelled. Importing again adds the rest."] if report.cancelled else []
        if report.already_had:
            parts.append(f"The library already had {counted(report.already_had)}.")
        parts += import_notes(report)
        parts.append(f"Skipped, each for the reason given: {len(report.skipped):,}." if report.skipped else "")
        title = f"Imported {counted(report.imported)}" if report.imported else "No new hands"
        title = "Imported tournament results" if report.summaries and not report.imported else title
        answers: dict[str, Callable[[], object] | None] = {}
        if to_watch:
            answers["Watch these folders" if to_watch[1:] else "Watch this folder"] = partial(self._watch, to_watch)
        text = " ".join(parts).strip() or "Nothing was skipped."
        told = tell_with_reasons(self._window, title, text, report.skipped, answers | {"OK": None})
        told.finished.connect(lambda: ask_whose_cards(self._window, self._library.hand_store, report.questions))

    def _watch(self, folders: Sequence[Path]) -> None:
        for path in folders:
            self._library.watcher.watch(path)
        self.watch_folders()

    # Out.

    def export_all(self) -> None:
        self._library.read(self, lambda store: find(store, Filter()), lambda ids: self.export(ids, ids))

    def export(self, chosen: Sequence[int], listed: Sequence[int]) -> None:
        if chosen:
            ExportDialog(self._window, chosen, listed, self._choose_export_file, self._copy).open()
        else:
            self._tell("Nothing to export", "The library holds no hands yet.")

    def _choose_export_file(self, export: Export) -> None:
        chosen, is_one = EXPORT_FORMATS[export.format], len(export.ids) == 1
        suffix = ".phh" if is_one and export.format == "phh" else chosen.suffix
        name = f"hand-{export.ids[0]}" if is_one else f"hands-{date.today()}"
        self._choose_new("Export hands", name + suffix, f"{chosen.label} (*{suffix})", partial(self._save, export))

    def _save(self, export: Export, path: Path) -> None:
        def write(store: Store, job: Progress) -> ExportReport:
            return _oldest_first(store, export).save(store, path, job)

        self._run("Exporting", str(path), write, partial(self._tell_of_export, "Exported", f"The file is {path}."))

    def _copy(self, export: Export) -> None:
        text = StringIO()

        def write(store: Store, job: Progress) -> ExportReport:
            text.seek(0)  # After a repair it begins again.
            text.truncate()
            return _oldest_first(store, export).write(store, text, job, lone=len(export.ids) == 1)

        def copy(report: ExportReport) -> None:
            if report.exported:
                QApplication.clipboard().setText(text.getvalue().rstrip() + "\n")
            self._tell_of_export("Copied", "The text is on the clipboard.", report)

        self._run("Copying", counted(len(export.ids)), write, copy)

    def _tell_of_export(self, did: str, where: str, report: ExportReport) -> None:
        reasons = [f"{counted(count)} left out: {reason}" for reason, count in report.left_out.items()]
        if report.exported:
            self._tell(f"{did} {counted(report.exported)}", where, reasons + export_notes(report))
        elif not report.cancelled:
            self._tell("Nothing was exported", "\n".join(reasons[:10]))

    # The whole library.

    def back_up(self) -> None:
        self._choose_new(
            "Back up the library", f"library-{date.today()}{automatic_backups.SUFFIX}", _BACKUPS, self._back_up_to
        )

    def _back_up_to(self, path: Path) -> None:
        waiting = ProgressDialog(self._window, "Backing up", str(path))

        def done(is_whole: bool) -> None:
            waiting.finish()
            if is_whole:
                self._tell("Backed up", f"Your hands, notes, chips, settings and saved game are in {path}.")

        self._library.back_up(path, waiting.progress, done, partial(self._fail, waiting, "Backing up"))

    def restore(self) -> None:
        self._choose("Restore a backup", QFileDialog.FileMode.ExistingFile, self._confirm_restore, _BACKUPS)

    def _confirm_restore(self, paths: Sequence[Path]) -> None:
        text = (
            f"Your hands, notes, chips, settings and saved game will be replaced by those in {paths[0]}. "
            "The library as it is now is backed up first."
        )
        answers = {"Restore": partial(self.restore_from, paths[0]), "Keep my library": None}
        Message(self._window, "Restore this backup?", text, answers).open()

    def restore_from(self, path: Path) -> None:
        waiting = self._waiting_to_the_end("Restoring", path)

        def done(kept: Path) -> None:
            waiting.finish()
            self.restored.emit(f"The library was restored from {path}. The one that it replaced is kept as {kept}.")

        self._library.restore(path, done, partial(self._fail, waiting, "Restoring"), waiting.progress)

    def fill_in(self, path: Path, repair: Repair) -> None:
        waiting = self._waiting_to_the_end("Adding what is missing", path)

        def done(hands: int) -> None:
            waiting.finish()
            with_hands = f", with {counted(hands)}" if hands else ""
            self.restored.emit(f"What was missing has been added from {path}{with_hands}.")

        self._library.fill_in(path, repair, done, partial(self._fail, waiting, "Adding"), waiting.progress)

    def _waiting_to_the_end(self, doing: str, path: Path) -> ProgressDialog:
        waiting = ProgressDialog(self._window, doing, str(path))
        waiting.buttons["Cancel"].hide()
        return waiting

    # What they share.

    def _run(self, doing: str, text: str, work: Callable[[Store, Progress], T], then: Callable[[T], object]) -> None:
        waiting = ProgressDialog(self._window, doing, text)

        def done(result: T) -> None:
            waiting.finish()
            then(result)

        self._library.work_aside(self, work, done, partial(self._fail, waiting, doing), waiting.progress)

    def _fail(self, waiting: ProgressDialog, doing: str, error: BaseException) -> None:
        waiting.finish()
        self._library.hand_store.hands_changed.emit()  # Some hands may have been imported before the failure.
        if isinstance(error, RundownError):
            self._tell(f"{doing} failed", str(error))
        elif not isinstance(error, Cancelled):
            raise error

    def _tell(self, title: str, text: str, reasons: Sequence[str] = ()) -> None:
        tell_with_reasons(self._window, title, text, reasons)

    def _choose(
        self, title: str, mode: QFileDialog.FileMode, then: Callable[[list[Path]], object], kinds: str = ""
    ) -> None:
        self._file_dialog(title, mode, ";;".join(filter(None, [kinds, "All files (*)"])), then).open()

    def _choose_new(self, title: str, name: str, kinds: str, then: Callable[[Path], object]) -> None:
        dialog = self._file_dialog(title, QFileDialog.FileMode.AnyFile, kinds, lambda paths: then(paths[0]))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.selectFile(name)
        dialog.open()

    def _file_dialog(
        self, title: str, mode: QFileDialog.FileMode, kinds: str, then: Callable[[list[Path]], object]
    ) -> QFileDialog:
        dialog = QFileDialog(self._window, title, str(self._folder), kinds)
        dialog.setFileMode(mode)

        def chosen() -> None:
            paths = [Path(name) for name in dialog.selectedFiles()]
            self._folder = paths[0].parent
            then(paths)

        dialog.accepted.connect(chosen)
        dialog.finished.connect(dialog.deleteLater)
        return dialog


def _oldest_first(store: Store, export: Export) -> Export:
    return Export(in_order_of_play(store, export.ids), export.format, export.all_cards, usable_cores())
