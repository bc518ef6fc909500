"""Where a hand was played, and the number by which every library knows it."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

RUNDOWN = "Rundown"
POKERSTARS = "PokerStars"
GGPOKER = "GGPoker"
COINPOKER = "CoinPoker"
ARENA = "arena"
"""How the sitting of a match between bots starts."""
ARENA_TABLE = f"{RUNDOWN} {ARENA} "

PLAY_CHIPS = "chips"
TOURNAMENT_CHIPS = "tournament"

_SITES = {"pokerstars": POKERSTARS, "ggpoker": GGPOKER, "ggnetwork": GGPOKER, "rundown": RUNDOWN}
_KEY_SPAN = 10**17
_KEY = re.compile(r"9[0-9]{17}")


class PayoutKind(StrEnum):
    PRIZE = "prize"
    BOUNTY = "bounty"
    REBUY = "rebuy"


class Payout(NamedTuple):
    """Tournament money that changed hands during a hand. A rebuy is paid by the player, the others to them."""

    name: str
    kind: PayoutKind
    amount: Decimal
    place: int = 0


@dataclass(frozen=True, slots=True)
class Tourney:
    id: str
    buy_in: Decimal | None = None
    """With its fee and bounty."""
    currency: str = ""
    payouts: tuple[Payout, ...] = ()
    # Only an export fills these in, from the library's other hands of the tournament.
    started_at: datetime | None = field(default=None, compare=False)
    starting_stack: Decimal | None = field(default=None, compare=False)
    has_one_table: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Origin:
    site: str = ""
    sitting: str = ""
    table: str = ""
    currency: str = ""
    """Of the chips on the table; empty where they are not money."""
    tourney: Tourney | None = None
    key: int = field(default=0, compare=False)

    @property
    def source(self) -> str:
        if self.site == RUNDOWN and self.sitting.startswith(ARENA):
            return "Arena"
        return self.site or "Files"

    @property
    def purse(self) -> str:
        """Amounts add up only within one purse."""
        return TOURNAMENT_CHIPS if self.tourney else self.currency or PLAY_CHIPS


@lru_cache(maxsize=64)
def site_named(name: str) -> str:
    """One spelling for the sites whose hands also come in a format of their own."""
    return _SITES.get(name.lower().replace(" ", ""), name.strip())


def key_of(*identity: str) -> int:
    """18 digits that start with a 9. No site counts that high, so an export can give it as the hand's number."""
    digest = blake2b("\0".join(identity).encode(errors="replace"), digest_size=12).digest()
    return 9 * _KEY_SPAN + int.from_bytes(digest) % _KEY_SPAN


def is_key(number: str) -> bool:
    return bool(_KEY.fullmatch(number))


def key_of_numbered(site: str, number: str) -> int:
    return int(number) if is_key(number) else key_of(site.casefold(), number)


def tournament_sitting(site: str, number: str) -> str:
    return f"{site} tournament {number}".strip()


def origin_at_site(
    site: str,
    number: str,
    played_at: datetime | None,
    table: str = "",
    currency: str = "",
    tourney: Tourney | None = None,
) -> Origin:
    """A sitting is a tournament, or a day of cash games."""
    day = f"{played_at.astimezone(UTC):%Y-%m-%d}" if played_at else "undated"
    sitting = tournament_sitting(site, tourney.id) if tourney else f"{site} {day}"
    return Origin(site, sitting.strip(), table, "" if tourney else currency, tourney, key_of_numbered(site, number))


def table_in_exports(origin: Origin) -> str:
    """Other formats have no sitting, so the table's name keeps a match between bots from passing for the player's."""
    return f"{RUNDOWN} {origin.sitting}" if origin.source == "Arena" else origin.table or RUNDOWN


def from_arena(origin: Origin) -> Origin:
    """The reverse of `table_in_exports`."""
    return Origin(RUNDOWN, origin.table.removeprefix(f"{RUNDOWN} "), key=origin.key)
