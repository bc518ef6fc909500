"""Writing the library's hands to a file."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import TextIO

from rundown_engine.errors import RundownError
from rundown_engine.history.formats.settlement import CannotHoldError
from rundown_engine.history.formats.writing import EXPORT_FORMATS, without_unseen_cards
from rundown_engine.history.origin import Payout, PayoutKind, Tourney
from rundown_engine.history.record import HandRecord
from rundown_engine.library.drafts import cleared_after_a_kill
from rundown_engine.library.store import RecordError, Store

_HANDS_A_REPORT = 50


@dataclass(slots=True)
class ExportReport:
    exported: int = 0
    left_out: dict[str, int] = field(default_factory=dict)
    """How many hands for each reason."""
    cancelled: bool = False
    renamed: dict[str, str] = field(default_factory=dict)
    """For each name that the format could not hold, or that two players of a hand shared, the one written instead."""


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
        tournaments = _Tournaments(store)
        for done, hand_id in enumerate(self.ids):
            if done % _HANDS_A_REPORT == 0 and not go_on(done / len(self.ids)):
                return ExportReport(cancelled=True)
            try:
                stored = tournaments.told_in(hand_id, store.hand(hand_id))
                record = chosen.with_its_names(stored)
                text = chosen.write(record if self.all_cards else without_unseen_cards(record))
            except (CannotHoldError, RecordError) as error:
                report.left_out[str(error)] = report.left_out.get(str(error), 0) + 1
                continue
            report.exported += 1
            report.renamed |= {old: new for old, new in zip(stored.names, record.names, strict=True) if old != new}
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


class _Tournaments:
    """What the library knows of a tournament beyond the hand that is being written."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._results = {result.id: result for result in store.results()}
        self._known: dict[str, tuple[Tourney, int]] = {}

    def told_in(self, hand_id: int, record: HandRecord) -> HandRecord:
        """A tournament that was played here has its result in no hand, so its last one gets it."""
        sitting, tourney = record.origin.sitting, record.origin.tourney
        if tourney is None:
            return record
        if sitting not in self._known:
            self._known[sitting] = self._look_up(hand_id, record)
        start, last_id = self._known[sitting]
        tourney = replace(tourney, started_at=start.started_at, starting_stack=start.starting_stack)
        if result := self._results.get(sitting):
            tourney = replace(
                tourney, buy_in=Decimal(result.buy_in), has_one_table=result.entrants <= record.chair_count
            )
            if hand_id == last_id and record.hero is not None:
                prize = Payout(record.names[record.hero], PayoutKind.PRIZE, Decimal(result.prize), result.place)
                tourney = replace(tourney, payouts=(prize,))
        return replace(record, origin=replace(record.origin, tourney=tourney))

    def _look_up(self, hand_id: int, record: HandRecord) -> tuple[Tourney, int]:
        """How it started, and its last hand's id."""
        query = "SELECT id FROM hands WHERE sitting = ? AND NOT deleted ORDER BY played_at, id"
        ids = [found for (found,) in self._store.rows(query, record.origin.sitting)] or [hand_id]
        with suppress(RecordError):
            record = self._store.hand(ids[0])
        stack = record.value(record.hand.setup.stacks[record.hero or 0])
        return Tourney("", started_at=record.played_at, starting_stack=stack), ids[-1]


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
        with cleared_after_a_kill(draft, store.path):
            draft.write_bytes(b"")
            yield draft
    except OSError as error:
        raise RundownError(f"{path} cannot be written: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
