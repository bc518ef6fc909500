"""What a repair saved. It is stored in the repaired library until the player has been told."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rundown_engine.documents import DocumentKind


@dataclass(frozen=True, slots=True)
class Repair:
    hands: int
    """That can be replayed."""
    without_record: int = 0
    """Hands that are still listed and counted, but cannot be replayed."""
    lost: int = 0
    """Hands that left only a trace."""
    incomplete: tuple[str, ...] = ()
    """The tables that may lack rows which nothing could rebuild. `records` says that more hands may be lost."""
    is_bankroll_estimated: bool = False
    kept_as: str = ""
    """The damaged file's new name. Empty if the file was missing."""
    documents: tuple[str, ...] = ()
    """The names of those that were lost. One that has been stored under such a name since was begun afresh."""
    backup: str | None = None
    """The name of the automatic backup that can make up for the loss, or empty. 0.2.0 did not note it."""
    is_file_sound: bool = False
    """Nothing needed repair, but `documents` could not be read."""

    @property
    def fell_short(self) -> bool:
        return bool(self.without_record or self.lost or self.incomplete or self.documents)

    def without(self, held: Collection[str], unanswered: "Repair | None") -> "Repair":
        """Once a running app has put back the bankroll and the documents that it `held`.

        What an `unanswered` earlier repair lost, the app never had.
        """
        earlier = unanswered or Repair(0)
        lost = tuple(name for name in self.documents if name not in held or name in earlier.documents)
        return replace(self, documents=lost, is_bankroll_estimated=earlier.is_bankroll_estimated)

    def after(self, earlier: "Repair") -> "Repair":
        """With the losses and the backup of an earlier one."""
        return replace(
            earlier if self.is_file_sound else self,
            lost=self.lost + earlier.lost,
            incomplete=tuple(sorted({*self.incomplete, *earlier.incomplete})),
            is_bankroll_estimated=self.is_bankroll_estimated or earlier.is_bankroll_estimated,
            documents=tuple(sorted({*self.documents, *earlier.documents})),
            backup=earlier.backup,
        )


REPAIR = DocumentKind("repair report", 1, Repair)
