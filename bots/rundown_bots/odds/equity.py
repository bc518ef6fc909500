"""Each player's share of the pot, were the hand checked down.

>>> from rundown_bots.odds.spot_text import read_spot
>>> odds = equity(read_spot("omaha", ["AsKsQdJd", "7h7c8h9c"]))
>>> odds.exact, odds.trials, round(odds.players[0].win * odds.trials)
(True, 1086008, 580965)
"""

import secrets
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from statistics import fmean
from threading import Event

from rundown_bots.odds.ranking.grid import warm_up
from rundown_bots.odds.ranking.jobs import Job, Sampler, exact_jobs, exact_size
from rundown_bots.odds.ranking.tally import PlayerOdds, Tally
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.three_boards.starting import starting_shares
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.cores import MOST_THREADS, usable_cores
from rundown_engine.errors import InvalidInputError, check_whole_number
from rundown_engine.games import GAMES, Game

USUAL_TRIALS = 1_000_000
CHEAP_EXACT_DEALS = 2_000_000
MOST_TRIALS = 10_000_000_000
_USUAL_JOBS = 200
_QUICK_TRIALS, _QUICK_ARRANGED_TRIALS = 20_000, 3000


@dataclass(frozen=True, slots=True)
class Odds:
    trials: int
    """Independent deals, or enumerated boards."""
    exact: bool
    seconds: float
    players: tuple[PlayerOdds, ...]
    progress: float
    """1 unless the run is still going, or was cancelled."""


def is_cheap_to_count(spot: Spot, most_deals: int = CHEAP_EXACT_DEALS) -> bool:
    seatings, boards = exact_size(spot)
    is_listed = not (spot.has_sampled_range or spot.has_twelve_to_arrange)
    return seatings * boards <= most_deals and is_listed


def equity(
    spot: Spot,
    *,
    trials: int | None = None,
    exact: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    cancel: Event | None = None,
) -> Odds:
    """With neither `trials` nor `exact`, it is exact where that is cheap. Once cancelled, it gives what it has."""
    with closing(sharpening(spot, trials=trials, exact=exact, seed=seed, threads=threads)) as steps:
        odds = next(steps)
        while odds.progress < 1 and not (cancel and cancel.is_set()):
            odds = next(steps)
    return odds


def sharpening(
    spot: Spot, *, trials: int | None = None, exact: bool = False, seed: int | None = None, threads: int | None = None
) -> Generator[Odds, None, None]:
    """The result so far, every few milliseconds. Close it to stop. Part of an exact count is no estimate."""
    if exact and trials is not None:
        raise InvalidInputError("ask for a number of trials or for an exact count, not both")
    for name, number, most in (("trials", trials, MOST_TRIALS), ("threads", threads, MOST_THREADS)):
        if number is not None:
            check_whole_number(f"the number of {name}", number, 1, most)
    warm_up(spot.game)
    began = time.perf_counter()
    exact = exact or (trials is None and is_cheap_to_count(spot))
    if exact:
        jobs, trials = exact_jobs(spot)
    else:
        sampler = Sampler(spot)
        trials = trials or min(USUAL_TRIALS, _USUAL_JOBS * sampler.deals_a_job)
        jobs = sampler.jobs(trials, secrets.randbits(64) if seed is None else seed)
    total = None
    with closing(_run(jobs, threads)) as tallies:
        for tally in tallies:
            total = total + tally if total else tally
            players = total.players(spot.game, exact=exact)
            finished = total.deals == trials
            yield Odds(total.deals, exact and finished, time.perf_counter() - began, players, total.deals / trials)


def _run(jobs: Iterator[Job], threads: int | None) -> Generator[Tally, None, None]:
    """In the order given, so that sums round the same way at any number of threads."""
    first = list(islice(jobs, 2))
    threads = 1 if len(first) < 2 else min(threads or usable_cores(), 4 * usable_cores())
    if threads == 1:
        yield from (job() for job in chain(first, jobs))
        return
    pool, running = ThreadPoolExecutor(threads, "simulation"), deque[Future[Tally]]()
    try:
        for job in chain(first, jobs):
            running.append(pool.submit(job))
            if len(running) > 4 * threads:
                yield running.popleft().result()
        yield from (future.result() for future in running)
    finally:
        pool.shutdown(cancel_futures=True)


def pot_shares(
    game: Game,
    holes: Sequence[Cards],
    board: Cards,
    dead: Cards = (),
    most_exact: int = CHEAP_EXACT_DEALS,
    second_board: Cards | None = None,
) -> tuple[float, ...]:
    """A quick, repeatable answer: exact where every hand is known. Empty or unknown hands are any cards.

    Running it twice (H4) changes nobody's share, so until the runs differ it needs no `second_board`.
    """
    if second_board is not None and second_board != board:
        return shares_over_boards(game, holes, (board, second_board), dead, most_exact)
    holdings = tuple(hole if hole and UNKNOWN not in hole else None for hole in holes)
    spot = Spot(game, holdings, board, dead, is_mid_flop=len(board) in (1, 2))
    odds = equity(spot, trials=None if is_cheap_to_count(spot, most_exact) else _QUICK_TRIALS, seed=0, threads=1)
    return tuple(player.equity for player in odds.players)


def shares_over_boards(
    game: Game, holes: Sequence[Cards], boards: Sequence[Cards], dead: Cards = (), most_exact: int = CHEAP_EXACT_DEALS
) -> tuple[float, ...]:
    """As `pot_shares`, for a pot that is divided between these boards. Two runs may share their first cards.

    Cards yet to come on one board change nobody's average on another, so each is counted alone.
    """
    if game.boards > 1 and not (all(boards) and all(hole and UNKNOWN not in hole for hole in holes)):
        return _shares_once_arranged(game, [hole if UNKNOWN not in hole else () for hole in holes], boards, dead)
    seen = dict.fromkeys(card for cards in (*boards, *holes, dead) for card in cards if card != UNKNOWN)
    on_one_board = game if game.boards == 1 else GAMES["omaha"]

    @cache
    def shares(board: Cards, hands: tuple[Cards, ...]) -> tuple[float, ...]:
        elsewhere = tuple(card for card in seen if card not in sum(hands, board))
        return pot_shares(on_one_board, hands, board, elsewhere, most_exact)

    by_board = [
        shares(board, tuple(hole if game.boards == 1 else game.hands[number].cards_of(hole) for hole in holes))
        for number, board in enumerate(boards)
    ]
    return tuple(map(fmean, zip(*by_board, strict=True)))


def _shares_once_arranged(
    game: Game, holes: Sequence[Cards], boards: Sequence[Cards], dead: Cards
) -> tuple[float, ...]:
    """Where a hand is unknown, or the flops have yet to come. Random fours would be far too weak to stand for it."""
    if not all(boards):
        return starting_shares(holes)
    spot = Spot(game, tuple(hole or None for hole in holes), dead=dead).on_boards(boards)
    return tuple(player.equity for player in equity(spot, trials=_QUICK_ARRANGED_TRIALS, seed=0, threads=1).players)
