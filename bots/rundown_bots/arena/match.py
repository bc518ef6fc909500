"""A whole match: its blocks on all cores, and the result with its error."""

import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, wait
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from itertools import count, pairwise
from math import sqrt
from typing import Any

from rundown_bots.arena.blocks import BIG_BLIND, ArenaHand, BotTally, Terms, play_block
from rundown_bots.arena.entrants import Entrant
from rundown_engine.cores import MOST_THREADS, usable_cores
from rundown_engine.errors import InvalidInputError, check_whole_number
from rundown_engine.hand import Hand
from rundown_engine.processes import SPAWN, worker_pool
from rundown_engine.progress import Progress

MOST_HANDS = 10_000_000
# Blocks depend on the length of the match alone, so that a seed gives the same result on any number of cores.
# Their number doubles as the match grows fourfold, so the bots also get longer to learn.
_HANDS_FOR_ONE_BLOCK = 100
# Student's t for 95%, where the series in `_t_value` is not yet close.
_T_VALUES = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}
_shared: dict[str, Any] = {}

_Block = tuple[list[BotTally], list[ArenaHand]]


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    bb_per_100: float
    ci95: float
    """Half the width of the 95% interval."""
    vpip: float
    pfr: float
    ms_per_decision: float


@dataclass(frozen=True, slots=True)
class Result:
    hands: int
    bots: list[Score]
    teams: list[Score] = field(default_factory=list)
    """Where a bot has several seats: for each different bot, the mean of its seats."""


def play_match(
    terms: Terms,
    hands: int,
    *,
    processes: int | None = None,
    progress: Progress | None = None,
    on_hand: Callable[[Hand, ArenaHand], None] | None = None,
) -> Result:
    """`hands` is rounded up to whole sets, and to two at least. `on_hand` gets each hand, and who sat where.

    Cancelling `progress` raises `Cancelled`.
    """
    check_whole_number("the number of hands", hands, 1, MOST_HANDS)
    if processes is not None:
        check_whole_number("the number of processes", processes, 1, MOST_THREADS)
    terms = replace(terms, keeps_hands=on_hand is not None)
    setup, seats = terms.setup, len(terms.bots)
    with redirect_stdout(sys.stderr):
        for name in dict.fromkeys(terms.bots):
            Entrant(name)  # Fails here, before any process is started.
    sets = max(2, -(-hands // seats))
    block_count = 1 << (max(1, sets * seats // _HANDS_FOR_ONE_BLOCK).bit_length() - 1) // 2
    blocks = [range(*ends) for ends in pairwise(sets * block // block_count for block in range(block_count + 1))]

    def report(sets_done: int) -> None:
        if progress:
            progress.checkpoint(sets_done / sets, f"{sets_done * seats:,} of {sets * seats:,} hands")

    tallies = []
    for block, played in _played(terms, blocks, processes, report):
        tallies.append(block)
        if on_hand:
            for each in played:
                on_hand(reduce(Hand.apply, each.actions, Hand.start(setup)), each)
    by_bot = list(zip(terms.bots, zip(*tallies, strict=True), strict=True))
    names = dict.fromkeys(terms.bots) if len(set(terms.bots)) < seats else ()
    teams = [_score(name, [own for other, own in by_bot if other == name], seats) for name in names]
    return Result(sets * seats, [_score(name, [own], seats) for name, own in by_bot], teams)


def _score(name: str, members: Sequence[Sequence[BotTally]], seats: int) -> Score:
    """The hands of a set share their cards, so only whole sets count as independent."""
    nets = zip(*[[net for tally in member for net in tally.nets] for member in members], strict=True)
    rates = [100 * statistics.fmean(of_set) / BIG_BLIND / seats for of_set in nets]
    hands, tallies = len(rates) * seats * len(members), [tally for member in members for tally in member]
    return Score(
        name,
        statistics.fmean(rates),
        _t_value(len(rates) - 1) * statistics.stdev(rates) / sqrt(len(rates)),
        100 * sum(tally.entered for tally in tallies) / hands,
        100 * sum(tally.raised for tally in tallies) / hands,
        1000 * sum(tally.seconds for tally in tallies) / max(1, sum(tally.decisions for tally in tallies)),
    )


def _t_value(freedom: int) -> float:
    return _T_VALUES.get(freedom) or 1.95996 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


def _played(
    terms: Terms, blocks: list[range], processes: int | None, report: Callable[[int], None]
) -> Iterator[_Block]:
    processes = min(processes or usable_cores(), len(blocks))
    if processes == 1:
        done = count(1)
        yield from (play_block(terms, block, lambda: report(next(done))) for block in blocks)
        return
    played, stop = SPAWN.Value("q", 0), SPAWN.Event()
    with worker_pool(processes, partial(_share, played, stop)) as pool:
        try:
            futures = [pool.submit(play_block, terms, block, _count_set) for block in blocks]
            for future in futures:
                while not wait([future], timeout=0.2).done:
                    report(played.value)
                yield future.result()
        except BrokenExecutor:
            raise InvalidInputError("a bot ended the process that it was playing in") from None
        finally:
            stop.set()


def _share(played: Any, stop: Any) -> None:
    _shared.update(played=played, stop=stop)


def _count_set() -> None:
    if _shared["stop"].is_set():
        raise InterruptedError
    with _shared["played"].get_lock():
        _shared["played"].value += 1
