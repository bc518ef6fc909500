"""The files in a watched folder, each with its size and time."""

import os
import stat
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rundown_engine.history.formats.files import is_litter
from rundown_engine.progress import Progress

MOST_FILES = 200_000
_BEING_DOWNLOADED = (".crdownload", ".download", ".part", ".partial")


class ListedFile(NamedTuple):
    path: str
    size: int
    modified_ns: int


@dataclass(slots=True)
class Listing:
    files: dict[str, ListedFile] = field(default_factory=dict)
    """By `name_of` their paths."""
    is_missing: bool = False
    problem: str = ""
    """Why some of its files, or all, could not be listed."""


def name_of(path: str) -> str:
    """A path as text that can be stored and shown, even if the system's own bytes for it are not UTF-8."""
    return path.encode(errors="backslashreplace").decode()


def list_folder(folder: str, library_folder: Path, progress: Progress) -> Listing:
    """Leaves out what is hidden or empty, and the library's folder: closing its file would release SQLite's locks."""
    listing, waiting = Listing(), [folder]
    while waiting and not progress.is_cancelled:
        current = waiting.pop()
        try:
            if not library_folder.samefile(current):
                waiting += _list_files(current, listing.files)
        except OSError as error:
            if not isinstance(error, FileNotFoundError | NotADirectoryError):
                listing.problem = f"{name_of(current)} cannot be read: {error.strerror or error}"
            elif current == folder:
                listing.is_missing = True
        if len(listing.files) > MOST_FILES:
            return Listing(problem=f"It holds more than {MOST_FILES:,} files. Choose the site's own folder in it")
    return listing


def _list_files(folder: str, files: dict[str, ListedFile]) -> list[str]:
    """Returns its subfolders."""
    subfolders = []
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith(".") or entry.name.endswith(_BEING_DOWNLOADED) or is_litter([entry.name]):
                continue
            if entry.is_dir(follow_symlinks=False):
                subfolders.append(entry.path)
                continue
            try:
                # On Windows, the entry's own size stands still while a site holds the file open.
                facts = os.stat(entry.path)  # noqa: PTH116 - a Path for each of so many files costs more than this call.
            except FileNotFoundError:  # It has just been moved, or is a link that leads nowhere.
                continue
            except OSError:
                files[name_of(entry.path)] = ListedFile(entry.path, 0, 0)  # Opening it will name the cause.
                continue
            if stat.S_ISREG(facts.st_mode) and facts.st_size:
                files[name_of(entry.path)] = ListedFile(entry.path, facts.st_size, facts.st_mtime_ns)
    return subfolders
