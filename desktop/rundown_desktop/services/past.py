"""What the player's games leave behind, besides hands and chips."""

from dataclasses import dataclass, field
from typing import Any

from rundown_bots.career.matches import MATCHES, Matches
from rundown_bots.career.opponents import OPPONENTS, Opponents
from rundown_bots.career.progress import CAREER, Career
from rundown_engine.documents import Document, DocumentKind

PAST_KINDS: dict[str, DocumentKind[Any]] = {"career": CAREER, "opponents": OPPONENTS, "matches": MATCHES}
"""By field of `Past`."""


@dataclass(frozen=True, slots=True)
class Past:
    career: Career = field(default_factory=Career)
    opponents: Opponents = field(default_factory=Opponents)
    matches: Matches = field(default_factory=Matches)

    @property
    def has_work_left(self) -> bool:
        """Hands that the coach has yet to rate, or master to play."""
        return bool(self.career.unrated) or any(match.waits_for_master for match in self.matches.played)

    def documents(self, since: "Past | None" = None) -> list[Document]:
        """Of the parts that are not those of `since`."""
        changed = (name for name in PAST_KINDS if getattr(self, name) is not getattr(since, name, None))
        return [PAST_KINDS[name].write(getattr(self, name)) for name in changed]
