"""A tournament's other tables, playing real hands in the background."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, QTimer

from rundown_bots.autoplay import hand_in_steps, prize_pool_at
from rundown_desktop.services.jobs import run_job
from rundown_desktop.table.director import Director
from rundown_engine.table.table import Table
from rundown_engine.table.tournament import Tournament


class OtherTables(QObject):
    """Each plays a hand for each of the player's. One that is slower falls behind, and nobody waits for it.

    A job is one decision, and the window's event loop starts the next. A large field's hands take a second of Python,
    and as one job they would take the interpreter lock back after each of the hundreds of calls that paint a frame.
    """

    def __init__(self, tournament: Tournament, director: Director) -> None:
        super().__init__(director)
        self._tournament = tournament
        self._lent: set[int] = set()
        self._to_play: deque[tuple[int, Table, Iterator[bool]]] = deque()
        self._played: dict[int, Table] = {}
        director.dealt.connect(self._lend)
        director.between_hands.connect(self._take_back)

    def _lend(self) -> None:
        tournament, was_idle = self._tournament, not self._to_play
        for number in tournament.tables.keys() - self._lent - {tournament.state.own_table}:
            self._lent.add(number)
            table = tournament.lend_table(number)
            self._to_play.append((number, table, hand_in_steps(table, prize_pool_at(tournament, table))))
        if was_idle:
            self._start_a_step()

    def _start_a_step(self) -> None:
        if self._to_play:
            run_job(self, partial(next, self._to_play[0][2], False), self._on_step)

    def _on_step(self, goes_on: bool) -> None:
        if not goes_on:
            number, table, _ = self._to_play.popleft()
            self._played[number] = table
        if self._to_play:
            QTimer.singleShot(0, self, self._start_a_step)  # After whatever the window has waiting.

    def _take_back(self) -> None:
        while self._played:
            number, table = self._played.popitem()
            self._lent.remove(number)
            self._tournament.take_back(number, table)
