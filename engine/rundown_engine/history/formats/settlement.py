"""What the writers need to know about a finished hand, whoever worked out its result."""

from rundown_engine.errors import RundownError
from rundown_engine.events import Award
from rundown_engine.games import HIGH
from rundown_engine.history.record import BOTTOMLESS_STACK, HandRecord


class CannotHoldError(RundownError):
    """The format has no way to tell this hand."""


def winnings(record: HandRecord) -> list[int]:
    """What each player takes from the pots, by a PHH file's own result."""
    return [
        net + stake.dead + stake.bet for net, stake in zip(record.chip_nets, record.hand.middle.stakes, strict=True)
    ]


def paid_awards(record: HandRecord, format_name: str) -> tuple[list[Award], list[int]]:
    """The awards that stand, and the pots that they come from."""
    hand = record.hand
    if hand.setup.game.is_arranged:
        raise CannotHoldError(f"{format_name} cannot hold {hand.setup.game.label}; PHH can")
    if BOTTOMLESS_STACK in hand.setup.stacks:
        raise CannotHoldError(f"{format_name} cannot hold a hand whose stacks are not known; PHH can")
    pots = [pot.amount for pot in hand.middle.pots]
    if not record.recorded_nets:
        return list(hand.awards), pots
    if min(winnings(record)) < 0 or sum(winnings(record)) > sum(pots):
        raise CannotHoldError(f"{format_name} cannot hold a result that does not follow from the bets; PHH can")
    return [Award(0, HIGH, seat, won, None) for seat, won in enumerate(winnings(record)) if won], [sum(pots)]


def number_in_exports(record: HandRecord, site: str) -> str:
    """A hand keeps its number only under the name of the site that gave it. Elsewhere it goes by its key."""
    return record.id if record.origin.site == site and record.as_recorded else str(record.origin.key or record.id)
