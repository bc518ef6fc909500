"""What an upgrade changed in the stored hands. It is kept in the library until the player has been told."""

from dataclasses import dataclass

from rundown_engine.documents import DocumentKind

REFUSED = -1
"""In `hands.deleted`: an earlier version took the hand, but its text does not tell its result. It is hidden and never
purged, so that importing the whole of it brings it back with its marks."""


@dataclass(frozen=True, slots=True)
class UpgradeReport:
    """Each counts hands."""

    corrected: int = 0
    """In their result, currency, time or source."""
    merged: int = 0
    refused: int = 0


UPGRADE_REPORT = DocumentKind("upgrade report", 1, UpgradeReport)
