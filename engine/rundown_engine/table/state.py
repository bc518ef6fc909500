"""Games in progress as plain data, which is what gets stored. The lobby reads it without loading a table."""

from dataclasses import dataclass, field
from datetime import datetime

from rundown_engine.ids import new_id
from rundown_engine.table.clock import Clock
from rundown_engine.table.config import TableConfig
from rundown_engine.table.players import Player
from rundown_engine.table.structures import TournamentConfig

MATCH_HANDS = 20


@dataclass(frozen=True, slots=True)
class Lineup:
    chairs: tuple[int, ...]
    """The chair of each of the hand's seats: from the button's left round to the button."""
    small_blind: int
    big_blind: int

    @property
    def button(self) -> int:
        return self.chairs[-1]


@dataclass(slots=True)
class TableState:
    """All that is needed to bring a table back exactly as it was."""

    config: TableConfig
    players: dict[int, Player]
    """By chair."""
    seed: int | None = None
    missed_blinds_count: bool = True
    """False in a tournament (M1), where absent players are dealt in and pay their blinds (M3)."""
    first_button: int = 0
    hand_number: int = 0
    lineup: Lineup | None = None
    names: tuple[str, ...] = ()
    started_at: datetime | None = None
    deck: str = ""
    clock: Clock | None = None
    picked: str = ""
    """S3, X4: the cards that the human has placed but not confirmed, with `??` in the empty places."""
    hinted: bool = False
    """Whether the human has been shown advice in this hand."""
    hand: str = field(default="", repr=False)
    """The hand in progress as `saved_hand` writes it, as of the last `Table.snapshot`."""
    replies: dict[int, bool] = field(default_factory=dict)
    """By seat, the answers so far to the table's offer. They are forgotten with the next card."""
    hands_since_bomb_pot: int = 0
    last_bomb_button: int | None = None
    lineup_before_bomb_pot: Lineup | None = None
    """H2: where the blinds go on from, while `lineup` is a bomb pot's."""


@dataclass(slots=True)
class CashState:
    table: TableState
    buy_ins: dict[int, int]
    """What each chair sits down with, and rebuys for."""
    reserves: list[Player] = field(default_factory=list)
    """Bots who can take the chair of one that leaves."""
    uses_bankroll: bool = True
    """False in a home game, whose stacks are whatever its host says."""
    auto_rebuy: bool = True
    top_up_to: int = 0
    net: int = 0
    id: str = field(default_factory=new_id)
    auto_top_up: bool = False
    """Bring the player's stack back up to their buy-in before every hand."""
    is_career: bool = False
    """The chips are the career's, and the player's own bankroll stays as it is."""
    is_match: bool = False
    """A duplicate match: `MATCH_HANDS` hands, each from the same stacks."""


@dataclass(frozen=True, slots=True)
class Finish:
    name: str
    place: int
    prize: int


@dataclass(slots=True)
class TournamentState:
    config: TournamentConfig
    tables: dict[int, TableState]
    own_table: int
    hands_played: int = 0
    """At the human's table. They set the level for all."""
    finishes: list[Finish] = field(default_factory=list)
    result: Finish | None = None
    """The human's finish, which ends the game."""
    id: str = field(default_factory=new_id)
    places_to_the_money: int | None = None
    """As of the last hand, so that the bubble and its end are each announced once."""
