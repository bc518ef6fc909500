"""Stepping through one hand on the table."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from rundown_desktop.felt.frame import Beat
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.felt.motion import hold_time, paced
from rundown_desktop.felt.view import FeltView
from rundown_desktop.hands.steps import replay_steps, street_starts
from rundown_desktop.library import Library
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_engine.events import Acted, Street
from rundown_engine.history.record import HandRecord

_AUTOPLAY_PAUSE_MS = 600


class Replayer(QWidget):
    closed = Signal()
    hand_requested = Signal(int)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.record: HandRecord | None = None
        self.steps: list[Beat] = []
        self.step = 0
        self._neighbours: tuple[int | None, int | None] = (None, None)
        self._autoplay = QTimer(self, singleShot=True)
        self._autoplay.timeout.connect(self._play_on)

        self.felt, self.log = FeltView(), HandLog()
        self.title, self.subtitle, self.progress = (
            label(kind="heading"),
            label(kind="quiet", wrap=True),
            label(kind="quiet"),
        )
        self.close_button = KeyButton("All hands", "Esc", self.closed.emit)
        self.first = KeyButton("Start", "Home", lambda: self.go_to(0))
        self.back = KeyButton("Back", "Left", lambda: self.go_to(self.step - 1), repeats=True)
        self.play = KeyButton("Play", "Space", self._toggle_autoplay, kind="primary")
        self.forward = KeyButton("Step", "Right", lambda: self.go_to(self.step + 1), repeats=True)
        self.last = KeyButton("End", "End", lambda: self.go_to(len(self.steps) - 1))
        self.streets = {
            street: KeyButton(street.label, str(street + 1), partial(self._go_to_street, street)) for street in Street
        }
        self.earlier = KeyButton("Earlier hand", "PgUp", partial(self._go_to_neighbour, 0))
        self.later = KeyButton("Later hand", "PgDown", partial(self._go_to_neighbour, 1))
        self.all_cards = QCheckBox("Show everyone’s cards (A)")
        self._lay_out()
        add_shortcut(self, "A", self.all_cards.toggle)
        self.all_cards.toggled.connect(self._rebuild)
        library.settings_changed.connect(self._rebuild)

    def _lay_out(self) -> None:
        side = panel(column(self.title, self.subtitle, 6, self.log, spacing=4, margin=14))
        side.setFixedWidth(262)
        stepping = (self.first, self.back, self.play, self.forward, self.last)
        for button in (*stepping, *self.streets.values()):
            button.setFixedSize(96, 50)
        for button in (self.close_button, self.earlier, self.later):
            button.setMinimumSize(148, 44)
        for button in self.streets.values():
            button.setCheckable(True)
        top = row(self.close_button, STRETCH, self.progress, 8, self.all_cards, 8, self.earlier, self.later)
        bottom = row(*stepping, STRETCH, *self.streets.values())
        self.setLayout(column(row(self.felt, side), bottom, top, margin=10))

    def show_hand(self, hand_id: int, record: HandRecord, neighbours: tuple[int | None, int | None]) -> None:
        setup = record.hand.setup
        self.record, self.step, self._neighbours = record, 0, neighbours
        self.title.setText(f"Hand {hand_id}")
        self.subtitle.setText(f"{setup.title} · {setup.small_blind:,}-{setup.big_blind:,}")
        self.earlier.setEnabled(neighbours[0] is not None)
        self.later.setEnabled(neighbours[1] is not None)
        self._autoplay.stop()
        self.all_cards.setChecked(False)  # Each hand starts with only what the player could see.
        self._rebuild()

    def go_to(self, step: int) -> None:
        self._autoplay.stop()
        self._show(max(0, min(len(self.steps) - 1, step)))

    def _rebuild(self) -> None:
        if self.record:
            self.steps = replay_steps(self.record, all_cards=self.all_cards.isChecked())
            self._show(self.step)

    def _show(self, step: int) -> None:
        settings, beat = self._library.settings, self.steps[step]
        if step == self.step + 1:
            self.felt.show_beat(beat, settings)
        self.step, at_end = step, step == len(self.steps) - 1
        coming = () if at_end else self.steps[step + 1].events
        self.felt.show_frame(beat.frame, settings, [beat.frame.chairs[e.seat] for e in coming if isinstance(e, Acted)])
        self.log.tell(beat.frame, settings)
        self.progress.setText(f"Step {step + 1} of {len(self.steps)}")
        self.play.setText("Pause" if self._autoplay.isActive() else "Play")
        for button, possible in (
            (self.first, step),
            (self.back, step),
            (self.forward, not at_end),
            (self.last, not at_end),
        ):
            button.setEnabled(bool(possible))
        starts = street_starts(self.steps)
        current = max(street for street, start in starts.items() if start <= step)
        for street, button in self.streets.items():
            button.setEnabled(street in starts)
            button.setChecked(street is current)

    def _go_to_street(self, street: Street) -> None:
        self.go_to(street_starts(self.steps)[street])

    def _go_to_neighbour(self, side: int) -> None:
        if (hand_id := self._neighbours[side]) is not None:
            self.hand_requested.emit(hand_id)

    def _toggle_autoplay(self) -> None:
        if self._autoplay.isActive():
            self.go_to(self.step)
        else:
            self._play_on()

    def _play_on(self) -> None:
        step, speed = (self.step + 1) % len(self.steps), self._library.settings.speed
        if step < len(self.steps) - 1:
            self._autoplay.start(hold_time(self.steps[step], speed) + paced(_AUTOPLAY_PAUSE_MS, speed))
        self._show(step)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.steps:
            self.go_to(self.step)
