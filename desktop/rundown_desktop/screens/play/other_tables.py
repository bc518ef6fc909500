"""A tournament's other tables, playing real hands in the background."""

from functools import partial

from PySide6.QtCore import QObject

from rundown_bots.autoplay import play_hand, prize_pool_at
from rundown_desktop.services.jobs import run_job
from rundown_desktop.table.director import Director
from rundown_engine.table.table import Table
from rundown_engine.table.tournament import Tournament


class OtherTables(QObject):
    """Each plays a hand for each of the player's. One that is slower falls behind, and nobody waits for it."""

    def __init__(self, tournament: Tournament, director: Director) -> None:
        super().__init__(director)
        self._tournament = tournament
        self._lent: set[int] = set()
        self._played: dict[int, Table] = {}
        director.dealt.connect(self._lend)
        director.between_hands.connect(self._take_back)

    def _lend(self) -> None:
        tournament = self._tournament
        for number in tournament.tables.keys() - self._lent - {tournament.state.own_table}:
            self._lent.add(number)
            table = tournament.lend_table(number)
            job = partial(play_hand, table, prize_pool_at(tournament, table))
            run_job(self, job, partial(self._played.__setitem__, number))

    def _take_back(self) -> None:
        while self._played:
            number, table = self._played.popitem()
            self._lent.remove(number)
            self._tournament.take_back(number, table)
