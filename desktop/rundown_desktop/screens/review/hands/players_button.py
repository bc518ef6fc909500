"""From a replayed hand to the page of one of its players."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.destinations import ToOpponent
from rundown_desktop.widgets.navigation import go
from rundown_engine.history.record import HandRecord
from rundown_engine.library.hand_kinds import is_anonymous
from rundown_engine.library.opponents import Person
from rundown_engine.naming import without_ids

_LONGEST_NAME = 40


class PlayersButton(KeyButton):
    def __init__(self) -> None:
        super().__init__("Players", "F", self._offer)
        self._by_chair: dict[int, Person] = {}
        self.names = QMenu(self)
        self.names.setAccessibleName("whose figures")

    def show_hand(self, record: HandRecord) -> None:
        self._by_chair = {}
        self.names.clear()
        for seat, (name, chair) in enumerate(zip(without_ids(record.names), record.chairs, strict=True)):
            person = Person(record.origin.source, record.names[seat])
            if seat != record.hero and not (is_anonymous(record) or person.is_a_seat_number):
                self._by_chair[chair] = person
                words = " ".join(name[:_LONGEST_NAME].split()).replace("&", "&&")  # A menu reads `&` and tabs.
                self.names.addAction(f"{words}\t{record.hand.setup.positions[seat]}", partial(self.open_chair, chair))
        self.setEnabled(bool(self._by_chair))
        self.setToolTip(
            "An opponent’s figures, and your hands with them. A click on their seat opens them too."
            if self._by_chair
            else "This hand’s players go by their seats, so nobody can be followed from one hand to the next."
        )

    def open_chair(self, chair: int) -> None:
        if person := self._by_chair.get(chair):
            go(self, ToOpponent(*person))

    def _offer(self) -> None:
        if len(self._by_chair) == 1:
            self.open_chair(*self._by_chair)
            return
        size, corner = self.names.sizeHint(), self.mapToGlobal(self.rect().topRight())
        self.names.popup(corner - QPoint(size.width(), size.height() + 4))
        self.names.setActiveAction(self.names.actions()[0])
