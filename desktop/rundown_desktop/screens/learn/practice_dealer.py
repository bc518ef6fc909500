"""The table loop of one practice hand: no clock, and nothing stored."""

from PySide6.QtCore import QObject

from rundown_bots.practice.drills.attempt import Attempt
from rundown_desktop.felt.frame import Frame, beats, opening_frame
from rundown_desktop.services.jobs import drop_jobs
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.table.loop import Prompt, TableLoop
from rundown_engine.actions import Action
from rundown_engine.hand import Hand
from rundown_engine.table.config import TableConfig
from rundown_engine.table.players import Player
from rundown_engine.table.state import Lineup, TableState
from rundown_engine.table.table import Table
from rundown_engine.view import SeatView


class _OneHandTable(Table):
    """It never deals another hand, so its own stakes and blinds play no part."""

    def __init__(self, attempt: Attempt) -> None:
        record, setup = attempt.record, attempt.record.hand.setup
        players = {
            chair: Player(record.names[seat], setup.stacks[seat], None if seat == attempt.seat else attempt.bots[seat])
            for seat, chair in enumerate(record.chairs)
        }
        config, lineup = TableConfig(setup.game.name, setup.limit, len(players)), Lineup(record.chairs, 0, 0)
        super().__init__(TableState(config, players, attempt.seed, lineup=lineup, names=record.names))
        self.hand, self._attempt = record.hand, attempt

    def automatic_action(self) -> Action | None:
        return self._attempt.automatic_action(self.current_hand)


class PracticeDealer(TableLoop):
    def __init__(self, attempt: Attempt, preferences: Preferences, parent: QObject) -> None:
        self._opening = opening_frame(attempt.record, attempt.record.chairs[attempt.seat])
        super().__init__(self._opening, preferences, parent)
        self.attempt, self._table = attempt, _OneHandTable(attempt)
        # The scripted actions lead up to the spot, so they are played without being shown.
        while not (self.hand.to_show or self.hand.finished) and (action := self.table.automatic_action()):
            self.table.act(action)
        self._join_hand(self._opening)

    @property
    def table(self) -> Table:
        return self._table

    @property
    def hand(self) -> Hand:
        return self.table.current_hand

    @property
    def question(self) -> SeatView | None:
        """While it is the player's turn."""
        return None if self.prompt is Prompt.NOTHING else self.view

    @property
    def is_over(self) -> bool:
        return self.hand.finished and not self._beats

    @property
    def face_up(self) -> Frame:
        """The table with every card that was dealt."""
        return list(beats(self._opening, self.hand.log))[-1].frame

    def stop(self) -> None:
        self.paused = True
        self._wait.stop()
        drop_jobs(self)
