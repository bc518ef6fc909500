"""Each player's share of the pot while an all-in is dealt out."""

from functools import cache, lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.jobs import run_job
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.games import Game

_REMEMBERED = 32


class _RunOut(NamedTuple):
    game: Game
    holes: tuple[Cards, ...]
    boards: tuple[Cards, ...]


def is_run_out(frame: Frame) -> bool:
    """Whether every live hand is face up, with cards to come."""
    live = [frame.seats[chair] for chair in frame.chairs if frame.seats[chair].in_hand]
    face_up = all(seat.shown and not seat.won and UNKNOWN not in seat.cards for seat in live)
    boards = frame.boards or (frame.board,)
    known = all(UNKNOWN not in board for board in boards)
    return len(live) > 1 and face_up and known and any(len(board) < 5 for board in boards)


@lru_cache(maxsize=_REMEMBERED)
def shares_over(game: Game, holes: tuple[Cards, ...], boards: tuple[Cards, ...]) -> tuple[float, ...]:
    """Each hand's share of a pot that is divided between these boards. One board's cards cannot come on another."""
    from rundown_bots.odds.equity import shares_over_boards  # numpy loads on the thread that first needs it.

    return shares_over_boards(game, holes, boards)


class RunOuts(QObject):
    counted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._shares: dict[_RunOut, tuple[float, ...]] = {}

    def shares(self, frame: Frame) -> dict[int, float]:
        """By chair. Empty outside a run-out, and until `counted`."""
        if not is_run_out(frame):
            return {}
        live = {chair: frame.seats[chair] for chair in frame.chairs if frame.seats[chair].in_hand}
        run_out = _RunOut(frame.game, tuple(seat.cards for seat in live.values()), frame.boards or (frame.board,))
        if run_out not in self._shares:
            if len(self._shares) >= _REMEMBERED:
                del self._shares[next(iter(self._shares))]
            self._shares[run_out] = ()
            run_job(self, partial(shares_over, *run_out), partial(self._keep, run_out))
        return dict(zip(live, self._shares[run_out], strict=False))

    def _keep(self, run_out: _RunOut, shares: tuple[float, ...]) -> None:
        self._shares[run_out] = shares
        self.counted.emit()


@cache
def run_outs() -> RunOuts:
    """One for all tables, so that an answer may outlive the table that asked."""
    return RunOuts()
