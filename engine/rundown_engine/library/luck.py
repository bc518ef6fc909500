"""How much of each all-in's result was the run-out. It takes simulation, so it is worked out after hands are stored."""

from collections.abc import Callable, Sequence

from rundown_engine.events import INSURANCE, CashedOut, PaidBesidePot, Raked
from rundown_engine.hand import Hand
from rundown_engine.library.records import RecordError
from rundown_engine.library.stat_flags import SHOWDOWN
from rundown_engine.library.stats import Scope
from rundown_engine.library.store import Store
from rundown_engine.progress import Progress

ExpectedNets = Callable[[Hand, bool], tuple[float, ...] | None]

MOST_COUNTED_EXACTLY = 300
_HANDS_A_TRANSACTION = 20


def luck_in(hand: Hand, expected_nets: ExpectedNets, *, quickly: bool = False) -> list[float]:
    """Each seat's result less its equity. A player who cashed out has sold their luck, and keeps what they got.

    Whether insurance pays or costs is decided by the same cards as the pot, so it is part of the luck.
    """
    taken = [event.by_pot for event in hand.log if isinstance(event, Raked)]
    others = tuple(event for event in hand.log if not isinstance(event, Raked))
    all_taken = (Raked(tuple(map(sum, zip(*taken, strict=True)))),) if taken else ()
    expected = list(expected_nets(hand._replace(log=others + all_taken), quickly) or ())
    if not expected:
        return [0] * len(hand.nets)
    for event in hand.log:
        if isinstance(event, PaidBesidePot) and event.reason == INSURANCE:
            expected[event.seat] -= event.amount
    sold = {event.seat for event in hand.log if isinstance(event, CashedOut)}
    return [0 if seat in sold else net - fair for seat, (net, fair) in enumerate(zip(hand.nets, expected, strict=True))]


def unsettled(store: Store, scope: Scope) -> list[int]:
    """The player's all-ins that have yet to be worked out, the latest first."""
    source, values = scope.sql()
    waiting = f"id IN (SELECT hand_id FROM unsettled_all_ins) AND {scope.seat}.traits & {SHOWDOWN}"
    return [hand_id for (hand_id,) in store.rows(f"SELECT id {source} AND {waiting} ORDER BY id DESC", *values)]


def settle_all_ins(
    store: Store, ids: Sequence[int], expected_nets: ExpectedNets, progress: Progress | None = None
) -> None:
    """If it is cancelled, the rest waits for the next time."""
    progress = progress or Progress()
    for start in range(0, len(ids), _HANDS_A_TRANSACTION):
        progress.report(start / len(ids))
        if progress.is_cancelled:
            return
        batch, rows = ids[start : start + _HANDS_A_TRANSACTION], []
        for hand_id in batch:
            try:
                lucks = luck_in(store.hand(hand_id).hand, expected_nets, quickly=len(ids) > MOST_COUNTED_EXACTLY)
            except RecordError:
                continue  # Its actual result counts, unadjusted.
            rows += [(luck, hand_id, seat) for seat, luck in enumerate(lucks) if luck]
        with store.transaction() as connection:
            connection.executemany("UPDATE seats SET luck = ? WHERE hand_id = ? AND seat = ?", rows)
            connection.executemany("UPDATE hands SET luck = ? WHERE id = ? AND seat = ?", rows)
            connection.executemany("DELETE FROM unsettled_all_ins WHERE hand_id = ?", [(each,) for each in batch])
