"""Which endings of a hand get a beat of their own, and what is said of them."""

from dataclasses import dataclass
from enum import Enum, auto

from rundown_desktop.amounts import Amounts
from rundown_desktop.felt.frame import Frame
from rundown_engine.events import Acted, Award, Posted, Returned
from rundown_engine.games import Limit
from rundown_engine.naming import SECOND_PERSON, listed
from rundown_engine.table.config import TableConfig

# In big blinds of profit.
_BIG_POT = {Limit.POT: 30, Limit.NO: 30, Limit.FIXED: 12}
_NEARLY_DOUBLED = 0.9  # Rake takes a little of it.
_MOST_NAMES = 2


class MomentKind(Enum):
    KNOCK_OUT = auto()
    SCOOP = auto()
    BIG_POT = auto()


@dataclass(frozen=True, slots=True)
class TableMoment:
    kind: MomentKind
    title: str
    detail: str
    winner: int
    """The chair that gained most."""
    busted: tuple[int, ...]
    is_big: bool
    """A scoop of a small pot is common, and is told without a show."""
    is_own_win: bool

    @property
    def sound(self) -> str:
        """Empty where the usual sound of an award will do."""
        if self.is_own_win:
            return "big-win" if self.is_big else "scoop"
        return "bust" if self.busted else ""


def nets(frame: Frame) -> dict[int, int]:
    """What each chair of a finished hand has gained."""
    gained = {chair: frame.seats[chair].won for chair in frame.chairs}
    for event in frame.story:
        match event:
            case Posted(seat, _, amount) | Acted(seat, _, amount):
                gained[frame.chairs[seat]] -= amount
            case Returned(seat, amount):
                gained[frame.chairs[seat]] += amount
    return gained


def big_pot(config: TableConfig) -> int:
    """The profit from which a pot is a big one."""
    return _BIG_POT[config.limit] * config.big_blind


def scooper(frame: Frame) -> int | None:
    """The chair that took all of a hand with several halves or boards."""
    awards = [event for event in frame.story if isinstance(event, Award)]
    is_scoop = len({award.seat for award in awards}) == 1 and any(award.scoop for award in awards)
    return frame.chairs[awards[0].seat] if is_scoop else None


def moment_of(frame: Frame, amounts: Amounts, big: int, *, is_tournament: bool = False) -> TableMoment | None:
    """Only the last award of a hand has one."""
    if not frame.is_paid_out:
        return None
    gained, own = nets(frame), frame.own_chair
    winner = max(gained, key=lambda chair: (gained[chair], chair == own))
    busted = tuple(chair for chair in frame.chairs if not frame.seats[chair].stack)
    profit, is_big = amounts.signed(gained[winner]), gained[winner] >= big
    has_doubled = gained[winner] >= _NEARLY_DOUBLED * (frame.seats[winner].stack - gained[winner])
    name = _name(frame, winner)
    if busted and is_tournament:
        kind, title, detail = MomentKind.KNOCK_OUT, "Knock-out", f"{_who_is(frame, busted)} out"
    elif scooper(frame) is not None:
        kind, title, detail = MomentKind.SCOOP, "Scoop", f"{name} {profit}"
    elif busted:
        kind, title, detail = MomentKind.KNOCK_OUT, "Stacked", f"{_who_is(frame, busted)} out of chips"
    elif has_doubled or is_big:
        kind, title, detail = MomentKind.BIG_POT, "Double up" if has_doubled else "Big pot", f"{name} {profit}"
    else:
        return None
    return TableMoment(kind, title, detail, winner, busted, is_big or has_doubled or bool(busted), winner == own)


def _name(frame: Frame, chair: int) -> str:
    return SECOND_PERSON if chair == frame.own_chair else frame.seats[chair].name


def _who_is(frame: Frame, chairs: tuple[int, ...]) -> str:
    if frame.own_chair in chairs:
        return "You are"
    if len(chairs) > _MOST_NAMES:
        return f"{len(chairs)} players are"
    return listed([_name(frame, chair) for chair in chairs]) + (" is" if len(chairs) == 1 else " are")
