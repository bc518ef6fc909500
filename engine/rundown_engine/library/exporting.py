"""Writing the library's hands to a file."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TextIO

from rundown_engine.errors import RundownError
from rundown_engine.history.formats.settlement import CannotHoldError
from rundown_engine.history.formats.writing import EXPORT_FORMATS, without_unseen_cards
from rundown_engine.history.origin import TOURNAMENT_CHIPS, Payout, PayoutKind
from rundown_engine.history.record import HandRecord
from rundown_engine.library.drafts import cleared_after_a_kill
from rundown_engine.library.records import RecordError, StoredRecord
from rundown_engine.library.store import Store, TournamentResult
from rundown_engine.processes import mapped_if_many
from rundown_engine.progress import Progress

_HANDS_A_LOT = 50
_LOTS_WORTH_PROCESSES = 40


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
    cores: int = 1

    def write(self, store: Store, out: TextIO, progress: Progress | None = None, *, lone: bool = False) -> ExportReport:
        """A `lone` PHH hand has no table header, as a `.phh` file must."""
        progress = progress or Progress()
        report, gap = ExportReport(), EXPORT_FORMATS[self.format].gap
        work = partial(_write_lot, self.format, self.all_cards)
        with closing(mapped_if_many(work, self._lots(store), self.cores, _LOTS_WORTH_PROCESSES)) as lots:
            for done, lot in enumerate(lots):
                progress.report(done * _HANDS_A_LOT / len(self.ids))
                if progress.is_cancelled:
                    return ExportReport(cancelled=True)
                report.renamed |= lot.renamed
                for reason in lot.left_out:
                    report.left_out[reason] = report.left_out.get(reason, 0) + 1
                for text in lot.texts:
                    report.exported += 1
                    header = f"[{report.exported}]\n" if self.format == "phh" and not lone else ""
                    out.write(header + text + gap)
        return report

    def _lots(self, store: Store) -> Iterator[list["_HandToWrite"]]:
        results = {result.id: result for result in store.results()}
        course_of = cache(lambda sitting: _TournamentCourse.of(store, sitting, results.get(sitting)))
        for start in range(0, len(self.ids), _HANDS_A_LOT):
            records = map(store.record, self.ids[start : start + _HANDS_A_LOT])
            yield [(each, course_of(each.sitting) if each.purse == TOURNAMENT_CHIPS else None) for each in records]

    def save(self, store: Store, path: Path, progress: Progress | None = None) -> ExportReport:
        """A file that is there is replaced only by a whole export that holds a hand."""
        lone = len(self.ids) == 1 and path.suffix.lower() != ".phhs"
        with draft_of(path, store) as draft:
            with draft.open("w", encoding="utf-8", newline="\n") as out:
                report = self.write(store, out, progress, lone=lone)
            if report.exported:
                draft.replace(path.resolve())
        return report


class _TournamentCourse(NamedTuple):
    """What the library knows of a tournament beyond the hand that is being written."""

    started_at: datetime | None
    starting_stack: Decimal | None
    last_hand_id: int | None
    result: TournamentResult | None
    """If it was played here."""

    @staticmethod
    def of(store: Store, sitting: str, result: TournamentResult | None) -> "_TournamentCourse":
        query = "SELECT id FROM hands WHERE sitting = ? AND NOT deleted ORDER BY played_at, id"
        ids = [hand_id for (hand_id,) in store.rows(query, sitting)]
        for hand_id in ids:
            with suppress(RecordError):
                first = store.hand(hand_id)
                stack = first.value(first.hand.setup.stacks[first.hero or 0])
                return _TournamentCourse(first.played_at, stack, ids[-1], result)
        return _TournamentCourse(None, None, None, result)

    def told_in(self, hand_id: int, record: HandRecord) -> HandRecord:
        """A tournament that was played here has its result in no hand, so its last one gets it."""
        if not (tourney := record.origin.tourney):
            return record
        tourney = replace(tourney, started_at=self.started_at, starting_stack=self.starting_stack)
        if result := self.result:
            tourney = replace(
                tourney, buy_in=Decimal(result.buy_in), has_one_table=result.entrants <= record.chair_count
            )
            if hand_id == self.last_hand_id and record.hero is not None:
                prize = Payout(record.names[record.hero], PayoutKind.PRIZE, Decimal(result.prize), result.place)
                tourney = replace(tourney, payouts=(prize,))
        return replace(record, origin=replace(record.origin, tourney=tourney))


_HandToWrite = tuple[StoredRecord, _TournamentCourse | None]


class _WrittenLot(NamedTuple):
    texts: list[str]
    left_out: list[str]
    """The reason for each."""
    renamed: dict[str, str]


def _write_lot(format_name: str, all_cards: bool, hands: list[_HandToWrite]) -> _WrittenLot:
    lot, chosen = _WrittenLot([], [], {}), EXPORT_FORMATS[format_name]
    for row, course in hands:
        try:
            stored = course.told_in(row.id, row.read()) if course else row.read()
            record = chosen.with_its_names(stored)
            lot.texts.append(chosen.write(record if all_cards else without_unseen_cards(record)))
        except (CannotHoldError, RecordError) as error:
            lot.left_out.append(str(error))
        else:
            lot.renamed.update((old, new) for old, new in zip(stored.names, record.names, strict=True) if old != new)
    return lot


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
