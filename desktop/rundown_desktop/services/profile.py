"""The player's career, opponents and duplicate matches, held in memory and saved whenever they change."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from rundown_bots.career.matches import MATCHES, Matches
from rundown_bots.career.opponents import OPPONENTS, Opponents
from rundown_bots.career.progress import CAREER, Career
from rundown_desktop.services.documents import Documents
from rundown_desktop.services.store_access import StoreAccess
from rundown_engine.documents import Document, DocumentKind
from rundown_engine.library.store import Store

PROFILE_KINDS: dict[str, DocumentKind[Any]] = {"career": CAREER, "opponents": OPPONENTS, "matches": MATCHES}
"""By field of `Profile`."""


@dataclass(frozen=True, slots=True)
class Profile:
    career: Career = field(default_factory=Career)
    opponents: Opponents = field(default_factory=Opponents)
    matches: Matches = field(default_factory=Matches)

    @property
    def has_work_left(self) -> bool:
        """Whether the coach has hands to grade, or master has hands of a match to play."""
        return bool(self.career.unrated) or any(match.has_work_left for match in self.matches.played)

    def documents(self, since: "Profile | None" = None) -> list[Document]:
        """Of the parts that have changed since that profile."""
        changed = (name for name in PROFILE_KINDS if getattr(self, name) is not getattr(since, name, None))
        return [PROFILE_KINDS[name].write(getattr(self, name)) for name in changed]


class ProfileStore(QObject):
    changed = Signal()
    opponent_marked = Signal()

    def __init__(self, access: StoreAccess, documents: Documents) -> None:
        super().__init__(access)
        self._access = access
        self.value = Profile(
            **{name: documents.at_opening(kind) or kind.shape() for name, kind in PROFILE_KINDS.items()}
        )

    @property
    def career(self) -> Career:
        return self.value.career

    @property
    def opponents(self) -> Opponents:
        return self.value.opponents

    @property
    def matches(self) -> Matches:
        return self.value.matches

    def change(self, **parts: Any) -> None:
        self._access.write(self.adopt(replace(self.value, **parts)))
        self.changed.emit()

    def mark_opponent(self, name: str, **fields: Any) -> None:
        """With the player's note, tag or wish to see the style."""
        self.change(opponents=self.opponents.changed({name: fields}))
        self.opponent_marked.emit()

    def save_again(self) -> None:
        self._access.write(self.adopt(self.value, whole=True))

    def adopt(self, profile: Profile, *, whole: bool = False) -> Callable[[Store], None]:
        """Take the new value, and return the write that saves it, for a transaction of the caller's."""
        documents, self.value = profile.documents(None if whole else self.value), profile

        def write(store: Store) -> None:
            with store.transaction():
                for document in documents:
                    store.put(document)

        return write
