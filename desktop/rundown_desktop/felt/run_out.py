"""Each player's share of the pot while an all-in is dealt out."""

from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.worker import Worker
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.games import Game

_REMEMBERED = 32


class _RunOut(NamedTuple):
    game: Game
    holes: tuple[Cards, ...]
    board: Cards


def is_run_out(frame: Frame) -> bool:
    """Whether every live hand is face up, with cards to come."""
    live = [frame.seats[chair] for chair in frame.chairs if frame.seats[chair].in_hand]
    face_up = all(seat.shown and not seat.won and UNKNOWN not in seat.cards for seat in live)
    return len(live) > 1 and face_up and len(frame.board) < 5 and UNKNOWN not in frame.board and not frame.boards


def _count(run_out: _RunOut) -> tuple[float, ...]:
    from rundown_bots.odds.equity import pot_shares  # numpy loads on the thread that first needs it.

    return pot_shares(*run_out)


class RunOuts(QObject):
    counted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._worker = Worker("run-outs", self)
        self._shares: dict[_RunOut, tuple[float, ...]] = {}

    def shares(self, frame: Frame) -> dict[int, float]:
        """By chair. Empty outside a run-out, and until `counted`."""
        if not is_run_out(frame):
            return {}
        live = {chair: frame.seats[chair] for chair in frame.chairs if frame.seats[chair].in_hand}
        run_out = _RunOut(frame.game, tuple(seat.cards for seat in live.values()), frame.board)
        if run_out not in self._shares:
            if len(self._shares) >= _REMEMBERED:
                del self._shares[next(iter(self._shares))]
            self._shares[run_out] = ()
            self._worker.run(partial(_count, run_out), partial(self._keep, run_out))
        return dict(zip(live, self._shares[run_out], strict=False))

    def _keep(self, run_out: _RunOut, shares: tuple[float, ...]) -> None:
        self._shares[run_out] = shares
        self.counted.emit()


@cache
def run_outs() -> RunOuts:
    """One for all tables, so that an answer may outlive the table that asked."""
    return RunOuts()
