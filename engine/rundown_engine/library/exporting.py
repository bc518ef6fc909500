"""Writing the library's hands to a file."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from rundown_engine.errors import RundownError
from rundown_engine.history.formats.settlement import CannotHoldError
from rundown_engine.history.formats.writing import EXPORT_FORMATS, without_unseen_cards
from rundown_engine.library.store import RecordError, Store

_HANDS_A_REPORT = 50


@dataclass(slots=True)
class ExportReport:
    exported: int = 0
    left_out: dict[str, int] = field(default_factory=dict)
    """How many hands for each reason."""
    cancelled: bool = False


@dataclass(frozen=True, slots=True)
class Export:
    ids: Sequence[int]
    format: str
    all_cards: bool = False

    def write(
        self, store: Store, out: TextIO, go_on: Callable[[float], bool] = lambda _: True, *, lone: bool = False
    ) -> ExportReport:
        """A `lone` PHH hand has no table header, as a `.phh` file must."""
        report, chosen = ExportReport(), EXPORT_FORMATS[self.format]
        for done, hand_id in enumerate(self.ids):
            if done % _HANDS_A_REPORT == 0 and not go_on(done / len(self.ids)):
                return ExportReport(cancelled=True)
            try:
                record = store.hand(hand_id)
                text = chosen.write(record if self.all_cards else without_unseen_cards(record))
            except (CannotHoldError, RecordError) as error:
                report.left_out[str(error)] = report.left_out.get(str(error), 0) + 1
                continue
            report.exported += 1
            header = f"[{report.exported}]\n" if self.format == "phh" and not lone else ""
            out.write(header + text + chosen.gap)
        return report

    def save(self, store: Store, path: Path, go_on: Callable[[float], bool] = lambda _: True) -> ExportReport:
        """A file that is there is replaced only by a whole export that holds a hand."""
        lone = len(self.ids) == 1 and path.suffix.lower() != ".phhs"
        with draft_of(path, store) as draft:
            with draft.open("w", encoding="utf-8", newline="\n") as out:
                report = self.write(store, out, go_on, lone=lone)
            if report.exported:
                draft.replace(path.resolve())
        return report


@contextmanager
def draft_of(path: Path, store: Store) -> Iterator[Path]:
    """A name to write under beside a file, so that a failure or a kill leaves the file as it was."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".rundown-{os.getpid()}.part"
    try:
        if target.parent == store.path.resolve().parent and target.name.startswith(store.path.name):
            raise RundownError(f"{path} is the library itself; choose another name")
        if target.exists() and not target.is_file():
            raise RundownError(f"{path} is a folder or a device, not a file")
        draft.write_bytes(b"")
        yield draft
    except OSError as error:
        raise RundownError(f"{path} cannot be written: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
