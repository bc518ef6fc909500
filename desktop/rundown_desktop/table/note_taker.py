"""What the bots learn from each hand, worked out off the window's thread."""

import logging
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from rundown_bots.autoplay import notes_after
from rundown_desktop.services.jobs import has_jobs, run_job
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.table.loop import BOTS_QUEUE
from rundown_engine.table.players import Player
from rundown_engine.table.table import Table
from rundown_engine.view import SeenHand, as_seen

if TYPE_CHECKING:
    from rundown_bots.career.remembering import Memory

log = logging.getLogger(__name__)

_Learnt = tuple[list[str], dict[str, "Memory"]]


def _learn(hand: SeenHand, notes: Sequence[str], own_seat: int | None, memories: Mapping[str, str]) -> _Learnt:
    from rundown_bots.career.remembering import remember  # numpy loads on the thread that first needs it.

    return notes_after(hand, notes), {} if own_seat is None else remember(hand, own_seat, memories)


class NoteTaker(QObject):
    """The table's notes on everyone last for the sitting. Each character's memory of the player lasts for good."""

    finished = Signal()

    def __init__(self, profile: ProfileStore, parent: QObject) -> None:
        super().__init__(parent)
        self._profile = profile

    @property
    def is_busy(self) -> bool:
        return has_jobs(self)

    def adopt_notes_of(self, table: Table) -> None:
        """A game that 0.1.0 saved has only the table's notes on the player, which become each bot's memory."""
        opponents, notes = self._profile.opponents, table.human.notes
        if notes and not opponents.by_name:
            memories = {player.name: {"memory": notes} for player in table.players.values() if player.bot}
            self._profile.change(opponents=opponents.changed(memories))

    def take(self, table: Table) -> None:
        """Call once after each hand, while its players are still in their chairs."""
        players, opponents = [table.player_in(seat) for seat in range(len(table.chairs))], self._profile.opponents
        memories = {player.name: opponents.of(player.name).memory for player in players if player.bot}
        notes = [player.notes for player in players]
        job = partial(_learn, as_seen(table.current_hand), notes, table.human_seat, memories)
        run_job(self, job, partial(self._keep, players), self._give_up, queue=BOTS_QUEUE, catch=Exception)

    def _keep(self, players: list[Player], learnt: _Learnt) -> None:
        notes, memories = learnt
        for player, text in zip(players, notes, strict=True):
            player.notes = text
        changes = {name: {"memory": each.text, "impression": each.impression} for name, each in memories.items()}
        self._profile.change(opponents=self._profile.opponents.changed(changes))
        self.finished.emit()

    def _give_up(self, error: BaseException) -> None:
        log.error("The bots learnt nothing from the last hand", exc_info=error)
        self.finished.emit()
