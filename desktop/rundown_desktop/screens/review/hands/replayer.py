"""Stepping through one hand on the table."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal, SignalInstance
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from rundown_desktop.felt.frame import Beat
from rundown_desktop.felt.motion import hold_time, paced
from rundown_desktop.felt.speech import announce, beat_words
from rundown_desktop.felt.view import FeltView
from rundown_desktop.screens.review.hands import wording
from rundown_desktop.screens.review.hands.players_button import PlayersButton
from rundown_desktop.screens.review.hands.replay_side import ReplaySide
from rundown_desktop.screens.review.hands.shares import PotShare, shares_of
from rundown_desktop.screens.review.hands.steps import replay_steps, street_starts
from rundown_desktop.screens.review.hands.timeline import Timeline
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_desktop.widgets.form import Dropdown
from rundown_engine.events import Street
from rundown_engine.history.decisions import BettingDecision, decisions
from rundown_engine.history.record import HandRecord
from rundown_engine.library.search import HandSummary
from rundown_engine.naming import without_ids

_AUTOPLAY_PAUSE_MS = 600
_BUTTON_HEIGHT = 44


class Replayer(QWidget):
    closed = Signal()
    hand_requested = Signal(int)
    export_requested = Signal(int)
    odds_requested = Signal(object)
    """With the frame on show."""
    again_requested = Signal(object, int, int)
    """With the record, the seat to take, and the number of events shown."""
    study_requested = Signal(object, int, int)
    """With the same."""

    def __init__(self, preferences: Preferences, hand_store: HandStore) -> None:
        super().__init__()
        self._preferences = preferences
        self.record: HandRecord | None = None
        self.steps: list[Beat] = []
        self.step = self.hand_id = 0
        self.decisions: dict[int, BettingDecision] = {}
        """By the step at which each is due."""
        self._shares: list[PotShare] = []
        self._neighbours: Sequence[int | None] = (None, None)
        self._autoplay = QTimer(self, singleShot=True)
        self._autoplay.timeout.connect(self._play_on)

        self.felt, self.timeline, self.side = FeltView(), Timeline(), ReplaySide(preferences, hand_store)
        self.log = self.side.log
        self.close_button = KeyButton("All hands", "Esc", self.closed.emit)
        self.first = KeyButton("Start", "Home", lambda: self.go_to(0))
        self.back = KeyButton("Back", "Left", lambda: self.go_to(self.step - 1), repeats=True)
        self.play = KeyButton("Play", "Space", self._toggle_autoplay, kind="primary")
        self.forward = KeyButton("Step", "Right", lambda: self.go_to(self.step + 1), repeats=True)
        self.last = KeyButton("End", "End", lambda: self.go_to(len(self.steps) - 1))
        self.earlier = KeyButton("Previous", "PgUp", partial(self._go_to_neighbour, 0))
        self.later = KeyButton("Next", "PgDown", partial(self._go_to_neighbour, 1))
        self.export = KeyButton("Export", "E", lambda: self.export_requested.emit(self.hand_id))
        self.odds = KeyButton("Odds", "O", lambda: self.odds_requested.emit(self.steps[self.step].frame))
        self.again = KeyButton("Play it again from here", "P", partial(self._ask, self.again_requested), kind="primary")
        self.study = KeyButton("Study", "S", partial(self._ask, self.study_requested))
        self.study.setToolTip("Solve this spot, with the ranges that the actions suggest")
        self.players = PlayersButton()
        self.seat = Dropdown("point of view", {0: ""}, self._rebuild)
        self.all_cards = QCheckBox("All cards (A)")
        self._lay_out()
        add_shortcut(self, "A", self.all_cards.toggle)
        add_shortcut(self, "V", self._next_seat)
        for street in Street:
            add_shortcut(self, str(street + 1), partial(self._go_to_street, street))
        self.timeline.step_chosen.connect(self.go_to)
        self.side.coach.step_chosen.connect(self.go_to)
        self.felt.seat_clicked.connect(self.players.open_chair)
        self.all_cards.toggled.connect(self._rebuild)
        preferences.changed.connect(self._rebuild)

    def _lay_out(self) -> None:
        stepping = (self.first, self.back, self.play, self.forward, self.last)
        walking = (self.close_button, self.earlier, self.later)
        using = (self.side.bookmark, self.side.notes, self.export, self.odds, self.players)
        for button in (*stepping, *walking, *using, self.again, self.study):
            button.setFixedHeight(_BUTTON_HEIGHT)
            button.setProperty("tight", True)
        for button in stepping:
            button.setFixedWidth(68)
        self.earlier.setAccessibleName("previous hand")
        self.later.setAccessibleName("next hand")
        self.all_cards.setAccessibleName("show everyone’s cards")
        self.seat.setFixedSize(176, _BUTTON_HEIGHT)
        self.seat.setToolTip("Whose point of view (V)")
        table = column(self.felt, self.timeline, row(*stepping, STRETCH, self.all_cards, self.seat, spacing=5))
        table.setStretch(0, 9)
        table.setStretch(1, 2)
        self.study.setFixedWidth(80)
        side = QWidget()
        side.setLayout(
            column(row(*walking, spacing=5), self.side, row(self.again, self.study, spacing=5), row(*using, spacing=5))
        )
        side.setMinimumWidth(330)
        side.setMaximumWidth(420)
        both = row(table, side, spacing=10, margin=10)
        both.setStretch(0, 9)
        both.setStretch(1, 4)
        self.setLayout(both)

    def show_hand(self, summary: HandSummary, record: HandRecord) -> None:
        self.record, self.hand_id, self.step, self.steps = None, summary.id, 0, []
        self._autoplay.stop()
        self.all_cards.setChecked(False)  # Each hand starts with only what the player could see.
        seats = enumerate(zip(without_ids(record.names), record.hand.setup.positions, strict=True))
        self.seat.offer({seat: f"As {position}, {name}" for seat, (name, position) in seats})
        self.seat.choose(summary.seat)
        self.side.show_hand(summary, record)
        self.players.show_hand(record)
        self.felt.seats_are_clickable = self.players.isEnabled()
        self.record = record
        self._rebuild()

    def set_walk(self, ids: Sequence[int]) -> None:
        """The hands that Previous and Next go through."""
        padded = [None, *ids, None] if self.hand_id in ids else [None, self.hand_id, None]
        place = padded.index(self.hand_id)
        self._neighbours = padded[place - 1], padded[place + 1]
        self.earlier.setEnabled(self._neighbours[0] is not None)
        self.later.setEnabled(self._neighbours[1] is not None)

    def go_to(self, step: int) -> None:
        self._autoplay.stop()
        self._show(max(0, min(len(self.steps) - 1, step)))

    def _rebuild(self) -> None:
        if not self.record:
            return
        hand, seat = self.record.hand, self.seat.value
        steps = self.steps = replay_steps(self.record, seat, all_cards=self.all_cards.isChecked())
        before = {len(beat.frame.story): step for step, beat in enumerate(steps)}
        self.decisions = {before[each.place]: each for each in decisions(hand) if each.place in before}
        own = [step for step, decision in self.decisions.items() if decision.event.seat == seat]
        self.timeline.show_hand(len(steps), street_starts(steps), own)
        self.side.coach.show_hand(self.record, seat, steps, all_cards=self.all_cards.isChecked())
        self._shares = []
        count = partial(shares_of, hand, seat, [beat.frame for beat in steps])
        run_job(self, count, self._take_shares, key="shares")
        self._show(self.step)

    def _take_shares(self, shares: list[PotShare]) -> None:
        self._shares, self.timeline.shares = shares, [share.value for share in shares]
        self._show_timeline()

    def _show(self, step: int) -> None:
        settings, beat = self._preferences.settings, self.steps[step]
        if step == self.step + 1:
            self.felt.show_beat(beat, settings)
        elif step != self.step:
            announce(self.felt, beat_words(beat, settings))
        self.step, at_end = step, step == len(self.steps) - 1
        due = self.decisions.get(step)
        self.felt.show_frame(beat.frame, settings, [beat.frame.chairs[due.event.seat]] if due else [])
        self.side.show_frame(beat.frame, at_end=at_end)
        self.side.coach.show_step(step, playing=self._autoplay.isActive())
        self._show_timeline()
        self.play.setText("Pause" if self._autoplay.isActive() else "Play")
        for back, forward in ((self.first, self.last), (self.back, self.forward)):
            back.setEnabled(step > 0)
            forward.setEnabled(not at_end)

    def _show_timeline(self) -> None:
        frame, due = self.steps[self.step].frame, self.decisions.get(self.step)
        share = wording.share_text(frame.names[self.seat.value], self._shares[self.step] if self._shares else None)
        amounts = frame.amounts(self._preferences.settings.in_big_blinds)
        odds = wording.pot_odds_text(frame.names[due.event.seat], due, amounts) if due else ""
        self.timeline.show_step(self.step, share, odds)

    def _ask(self, request: SignalInstance) -> None:
        request.emit(self.record, self.seat.value, len(self.steps[self.step].frame.story))

    def _next_seat(self) -> None:
        self.seat.choose((self.seat.value + 1) % self.seat.count())
        self._rebuild()

    def _go_to_street(self, street: Street) -> None:
        self.go_to(street_starts(self.steps).get(street, self.step))

    def _go_to_neighbour(self, side: int) -> None:
        if (hand_id := self._neighbours[side]) is not None:
            self.hand_requested.emit(hand_id)

    def _toggle_autoplay(self) -> None:
        if self._autoplay.isActive():
            self.go_to(self.step)
        else:
            self._play_on()

    def _play_on(self) -> None:
        step, speed = (self.step + 1) % len(self.steps), self._preferences.settings.speed
        if step < len(self.steps) - 1:
            self._autoplay.start(hold_time(self.steps[step], speed) + paced(_AUTOPLAY_PAUSE_MS, speed))
        self._show(step)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.steps:
            self.go_to(self.step)
