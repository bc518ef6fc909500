"""Telling a player who is still in a hand that they will not be dealt the next, and why."""

from collections.abc import Iterator

from PySide6.QtWidgets import QFrame

from rundown_desktop.felt import layout
from rundown_desktop.felt.composition import PictureKey, PictureKind, Placed
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.items import BoardCaption
from rundown_desktop.felt.speech import announce
from rundown_desktop.table.director import Director
from rundown_desktop.widgets.basics import column, label
from rundown_desktop.widgets.buttons import KeyButton
from rundown_engine.actions import SplitBy
from rundown_engine.events import Arranged
from rundown_engine.table.players import Player

_HOW_IT_WAS_SPLIT = {
    SplitBy.PICKED: "The cards play as you had placed them",
    SplitBy.DEFAULT: "Your cards were arranged as dealt",
}


def absence_words(human: Player) -> str:
    cause = "Your time ran out. " if human.timeouts else ""
    if human.away:
        return f"{cause}You are away."
    return cause + ("You sit out from the next hand." if human.in_the_ring else "You are sitting out.")


class AbsenceNotice(QFrame):
    """While the player still has a hand, the bet panel hides the table's own question."""

    def __init__(self, director: Director) -> None:
        super().__init__()
        self._director = director
        self.setProperty("kind", "alert")
        self.message = label(kind="warning", wrap=True)
        self.come_back = KeyButton("I’m back", "I", lambda: director.come_back(post=True))
        self.setLayout(column(self.message, self.come_back, margin=12))
        self.hide()

    def refresh(self) -> None:
        director, human = self._director, self._director.table.human
        words = absence_words(human) if director.plays_a_last_hand else ""
        if words != self.message.text():
            self.message.setText(words)
            announce(self.window(), words and f"{words} I’m back: I")
        self.setVisible(bool(words))

    def pictures(self, frame: Frame) -> Iterator[Placed]:
        """Under the board, where the player is looking, until they have made a decision again."""
        human, seat = self._director.table.human, self._director.table.human_seat
        if human.away or not self._director.is_live or frame.awards or len(frame.pots) > 1:
            return
        own = next((event for event in reversed(frame.story) if getattr(event, "seat", None) == seat), None)
        if isinstance(own, Arranged) and own.by in _HOW_IT_WAS_SPLIT:
            outcome = _HOW_IT_WAS_SPLIT[own.by]
        elif getattr(own, "timed_out", False):
            outcome = "The table checked for you"
        else:
            return
        headline = "Out of time: you sit out after this hand" if human.sitting_out else "Out of time"
        yield PictureKey(PictureKind.READOUT), BoardCaption(headline, outcome, is_award=True), layout.READOUT
