"""The solutions of saved spots, a file for each spot's name, under a cap on their size."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from rundown_bots.solver.solution import Arrays
from rundown_bots.study.walk import Walk
from rundown_engine.documents import storable
from rundown_engine.errors import RundownError

VERSION = 1
_UNREADABLE = (OSError, ValueError, KeyError, EOFError, BadZipFile)


@dataclass(frozen=True)
class SolutionFiles:
    """A file only saves time: a spot whose file is gone, damaged or out of date is solved again."""

    folder: Path

    @property
    def bytes_used(self) -> int:
        return sum(each.st_size for each in self._files().values())

    def has(self, name: str) -> bool:
        return self._path(name).exists()

    def save(self, name: str, walk: Walk, most_bytes: int) -> None:
        """A kill leaves every earlier file whole. Room is made afterwards, from those opened longest ago."""
        arrays: dict[str, Any] = {
            f"{key}/{part}": array
            for street in walk.streets[: walk.depth + 1]
            for key, solution in street.by_key().items()
            for part, array in solution.arrays().items()
        }
        if (size := sum(array.nbytes for array in arrays.values())) > most_bytes:
            raise RundownError(f"its solution takes {size >> 20:,} MB, which is more than the cap")
        path = self._path(name)
        try:
            with self._draft() as draft:
                with draft.open("wb") as file:
                    np.savez(file, version=VERSION, **arrays)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
        except OSError as error:
            raise RundownError(f"its solution could not be written to {self.folder}: {error.strerror}") from error
        self.keep_within(most_bytes, spared=path)

    def read(self, name: str) -> Mapping[str, Arrays]:
        """By the key of each solve."""
        found: dict[str, Arrays] = {}
        try:
            with self._path(name).open("rb") as file, np.load(file) as archive:
                for entry in archive.files if archive["version"] == VERSION else ():
                    key, _, part = entry.partition("/")
                    found.setdefault(key, {})[part] = archive[entry]
        except _UNREADABLE:
            return {}
        with suppress(OSError):
            self._path(name).touch()
        return found

    def delete(self, name: str) -> None:
        with suppress(OSError):
            self._path(name).unlink()

    def keep_within(self, most_bytes: int, spared: Path | None = None) -> None:
        files = self._files()
        used = sum(each.st_size for each in files.values())
        for path in sorted(files, key=lambda path: files[path].st_mtime_ns):
            if used > most_bytes and path != spared:
                with suppress(OSError):
                    path.unlink()
                    used -= files[path].st_size

    def _path(self, name: str) -> Path:
        return self.folder / f"{hashlib.sha256(storable(name).encode()).hexdigest()[:32]}.npz"

    def _files(self) -> dict[Path, os.stat_result]:
        found = {}
        for path in self.folder.glob("*.npz"):
            with suppress(OSError):
                found[path] = path.stat()
        return found

    @contextmanager
    def _draft(self) -> Iterator[Path]:
        """It always has one name, so the next save clears what a kill left."""
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self.folder / "draft.part"
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
