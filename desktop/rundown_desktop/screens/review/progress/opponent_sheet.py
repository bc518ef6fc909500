"""One opponent: their figures, the player's result against them, and the way to the hands that they shared."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from rundown_bots.career.opponents import Opponent
from rundown_desktop import figures
from rundown_desktop.screens.review.progress.habit_rates import HabitRates
from rundown_desktop.screens.review.progress.sections import StatsTable, StatTiles, page_of
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import drop_jobs
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.widgets.basics import column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.face import Face
from rundown_desktop.widgets.hand_filters import Selection
from rundown_engine.history.origin import RUNDOWN
from rundown_engine.library.opponents import OpponentRecord, Person, record_of
from rundown_engine.library.search import Filter
from rundown_engine.library.stats import Scope


class OpponentSheet(QWidget):
    hands_requested = Signal(object)

    def __init__(self, profile: ProfileStore, hand_store: HandStore) -> None:
        super().__init__()
        self._profile, self._hand_store = profile, hand_store
        self.person: Person | None = None
        """Whose figures are on show."""
        self.record: OpponentRecord | None = None
        self.face, self.name, self.seen = Face(56), label(kind="title"), label(kind="quiet")
        self.note = label(kind="warning", wrap=True)
        for text in (self.name, self.seen, self.note):  # A long name is cut off.
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hands = KeyButton("All hands", "H", partial(self._ask_for_hands, flops_only=False))
        self.flops = KeyButton("Flops together", "F", partial(self._ask_for_hands, flops_only=True))
        self.hands.setToolTip("Every stored hand that they were dealt into")
        self.flops.setToolTip("The hands in which you both saw the flop")
        self.tiles = StatTiles("HANDS", "FLOPS WITH YOU", "YOU AGAINST THEM", "THEIR BB/100")
        self.tiles.values[2].setToolTip("A win is counted from the hand’s losers, and a loss to its winners, by shares")
        self.tiles.values[3].setToolTip("Against everyone, with its 95% interval")
        self.habits = HabitRates("How they play", is_narrow=True)
        self.by_position = StatsTable("By position", first_width=58)
        heading = row(self.face, column(self.name, self.seen, spacing=0), self.flops, self.hands, spacing=10)
        heading.setStretch(1, 1)
        top = panel(column(heading, self.note, self.tiles, spacing=12, margin=16))
        self.setLayout(column(page_of("their figures", top, self.habits, self.by_position)))

    def count(self, person: Person, wanted: Filter) -> None:
        show = partial(self._show, person, person.scope(wanted))
        self._hand_store.read(self, lambda store: record_of(store, person, wanted), show, key="record")

    def _show(self, person: Person, scope: Scope, record: OpponentRecord) -> None:
        self.person, self.record, tally = person, record, record.stats.overall
        marks = self._profile.opponents.of(person.name) if person.source == RUNDOWN else Opponent()
        self.face.show_player(person.name, colour=marks.colour)
        self.name.setText(person.name)
        self.seen.setText(f"{person.source} · {_when(record)}")
        self.note.setText(marks.note)
        self.note.setVisible(bool(marks.note))
        result = f"{figures.signed(record.won_bb)} bb" if record.hands_together else figures.NOTHING
        self.tiles.show_texts(f"{tally.hands:,}", f"{record.flops_together:,}", result, figures.win_rate_text(tally))
        self.hands.setEnabled(tally.hands > 0)
        self.flops.setEnabled(record.flops_together > 0)
        self.habits.show_tally(scope, tally)
        self.by_position.show_positions(scope, record.stats)
        self.by_position.setVisible(tally.hands > 0)
        self.show()

    def forget(self) -> None:
        self.person = self.record = None
        drop_jobs(self)
        self.hide()

    def _ask_for_hands(self, *, flops_only: bool) -> None:
        if self.person:
            source, name = self.person
            wanted = Filter(source=source, flop_with=name) if flops_only else Filter(source=source, dealt_in=name)
            caption = f"Hands in which you and {name} saw the flop" if flops_only else f"Hands with {name}"
            self.hands_requested.emit(Selection(caption, wanted, {"source": (Filter(source=source), source)}))


def _when(record: OpponentRecord) -> str:
    if not record.stats.overall.hands:
        return "No stored hand yet"
    return " to ".join(dict.fromkeys(map(figures.day_text, (record.first_seen, record.last_seen))))
