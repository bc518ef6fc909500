"""What a repair saved. It is stored in the repaired library until the player has been told."""

from dataclasses import dataclass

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

    @property
    def fell_short(self) -> bool:
        return bool(self.without_record or self.lost or self.incomplete)


REPAIR = DocumentKind("repair report", 1, Repair)
