"""What the writers need to know about a finished hand, whoever worked out its result."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rundown_engine.errors import RundownError
from rundown_engine.events import Award
from rundown_engine.games import HIGH
from rundown_engine.history.origin import key_of_numbered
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
    """A hand keeps its number only where that and the site's name identify it. Elsewhere it goes by its key."""
    is_known_by_it = record.origin.site == site and record.origin.key in (0, key_of_numbered(site, record.id))
    return record.id if record.as_recorded and is_known_by_it else str(record.origin.key or record.id)


def distinct(names: Iterable[str]) -> list[str]:
    """The first to have a name keeps it.

    >>> distinct(["Al", "Al", "Al 2"])
    ['Al', 'Al 3', 'Al 2']
    """
    wanted = list(names)
    given: list[str] = []
    for name in wanted:
        spare = (f"{name} {number}" for number in range(2, len(wanted) + 2))
        given.append(next(each for each in spare if each not in (*wanted, *given)) if name in given else name)
    return given


def with_distinct_names(record: HandRecord, spelled: Callable[[str], str] = str.strip) -> HandRecord:
    """For formats that tell players by name. The player whose history it is comes first, and so keeps theirs."""
    old = [*record.names, *(onlooker.name for onlooker in record.onlookers)]
    order = sorted(range(len(old)), key=lambda place: place != record.hero)
    by_place = dict(zip(order, distinct(spelled(old[place]) or f"p{place + 1}" for place in order), strict=True))
    new = [by_place[place] for place in range(len(old))]
    if new == old:
        return record
    record = replace(record, names=tuple(new[: len(record.names)]))
    if record.as_recorded:
        renamed = zip(record.onlookers, new[len(record.names) :], strict=True)
        onlookers = tuple(onlooker._replace(name=name) for onlooker, name in renamed)
        record = replace(record, as_recorded=replace(record.as_recorded, onlookers=onlookers))
    if tourney := record.origin.tourney:
        now = {old[place]: new[place] for place in reversed(order)}
        payouts = tuple(payout._replace(name=now.get(payout.name, payout.name)) for payout in tourney.payouts)
        record = replace(record, origin=replace(record.origin, tourney=replace(tourney, payouts=payouts)))
    return record
