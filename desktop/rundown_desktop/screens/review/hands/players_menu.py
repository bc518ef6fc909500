"""From a replayed hand to the page of one of its players."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from rundown_desktop.widgets.destinations import ToOpponent
from rundown_desktop.widgets.navigation import go
from rundown_engine.history.record import HandRecord
from rundown_engine.library.hand_kinds import is_anonymous
from rundown_engine.library.opponents import Person
from rundown_engine.naming import without_ids

_LONGEST_NAME = 40


def menu_text(name: str) -> str:
    """A menu reads `&` and tabs."""
    return " ".join(name[:_LONGEST_NAME].split()).replace("&", "&&")


class PlayersMenu(QMenu):
    """It is disabled where players go by their seats, since nobody can then be followed from hand to hand."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("An opponent’s figures\tF", parent)
        self._by_chair: dict[int, Person] = {}
        self.setAccessibleName("whose figures")

    def show_hand(self, record: HandRecord) -> None:
        self._by_chair = {}
        self.clear()
        self.addAction("Show the figures of").setEnabled(False)
        for seat, (name, chair) in enumerate(zip(without_ids(record.names), record.chairs, strict=True)):
            person = Person(record.origin.source, record.names[seat])
            if seat != record.hero and not (is_anonymous(record) or person.is_a_seat_number):
                self._by_chair[chair] = person
                words = f"{menu_text(name)}\t{record.positions[seat]}"
                self.addAction(words, partial(self.open_chair, chair))
        self.setEnabled(bool(self._by_chair))

    def open_chair(self, chair: int) -> None:
        if person := self._by_chair.get(chair):
            go(self, ToOpponent(*person))

    def offer(self, below: QWidget) -> None:
        if len(self._by_chair) == 1:
            self.open_chair(*self._by_chair)
        elif self._by_chair:
            self.popup(below.mapToGlobal(below.rect().bottomLeft()))
            self.setActiveAction(self.actions()[1])
