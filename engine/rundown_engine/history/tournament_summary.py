"""What a site's summary file tells of one player's tournament."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from rundown_engine.games import Game
from rundown_engine.history.origin import tournament_sitting


@dataclass(frozen=True, slots=True)
class TournamentSummary:
    """None stands for what the file does not tell, which the tournament's hands still may."""

    site: str
    id: str
    """As in the hands' `Tourney.id`."""
    game: Game | None
    """None also for a mix of games."""
    started_at: datetime | None
    currency: str
    """Of every amount here; empty for play chips."""
    buy_in: Decimal | None
    """Of one entry, with its fee and its bounty."""
    entrants: int | None
    player: str = ""
    """Empty where the file lists everyone and does not say which is the player."""
    entries: int = 1
    """The first, and each re-entry."""
    rebuys: Decimal | None = None
    """What all rebuys and add-ons cost."""
    place: int | None = None
    """Of the last entry."""
    prize: Decimal | None = None
    """Of all entries. A ticket counts at its price, as the tournament that it enters is charged in full."""
    bounties: Decimal | None = None
    """0 where the site counts them in the prize."""

    @property
    def sitting(self) -> str:
        """The same as that of the tournament's hands."""
        return tournament_sitting(self.site, self.id)

    @property
    def completeness(self) -> tuple[int, int]:
        """Sites write a summary again after each entry. Of two for one tournament, the more complete counts."""
        return self.entries, sum(told is not None for told in (self.place, self.prize, self.rebuys, self.bounties))
