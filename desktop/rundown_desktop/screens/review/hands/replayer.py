"""Stepping through one hand on the table."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtGui import QAction, QActionGroup, QHideEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from rundown_desktop.coach.prizes_bar import PrizesBar
from rundown_desktop.felt.frame import Beat
from rundown_desktop.felt.motion import hold_time, paced
from rundown_desktop.felt.speech import announce, beat_words
from rundown_desktop.felt.view import FeltView
from rundown_desktop.screens.review.hands import timeline, wording
from rundown_desktop.screens.review.hands.notes import edit_notes
from rundown_desktop.screens.review.hands.players_menu import PlayersMenu, menu_text
from rundown_desktop.screens.review.hands.replay_coach import ReplayCoach
from rundown_desktop.screens.review.hands.replay_heading import ReplayHeading
from rundown_desktop.screens.review.hands.replay_side import ReplaySide
from rundown_desktop.screens.review.hands.shares import counted_shares
from rundown_desktop.screens.review.hands.steps import replay_steps, street_starts
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import drop_jobs, run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, panel, row, set_kind
from rundown_desktop.widgets.buttons import add_shortcut, gold_button
from rundown_desktop.widgets.destinations import ToOdds, ToPlayAgain, ToStudy
from rundown_desktop.widgets.icon_button import IconButton
from rundown_desktop.widgets.navigation import go, go_back
from rundown_engine.events import Street
from rundown_engine.history.decisions import BettingDecision, decisions
from rundown_engine.history.record import HandRecord
from rundown_engine.library.search import HandSummary
from rundown_engine.naming import without_ids

_AUTOPLAY_PAUSE_MS = 600
_TABLE_AFTER_MS = 30


class Replayer(QWidget):
    export_requested = Signal(int)

    def __init__(self, preferences: Preferences, hand_store: HandStore) -> None:
        super().__init__()
        self._preferences, self._hand_store = preferences, hand_store
        self.record: HandRecord | None = None
        self.steps: list[Beat] = []
        self.step = self.seat = 0
        self.decisions: dict[int, BettingDecision] = {}
        """By the step at which each is due."""
        self.shares: dict[int, float] = {}
        self._is_asking = False
        self._autoplay = QTimer(self, singleShot=True)
        self._autoplay.timeout.connect(self._play_on)

        self.heading, self.felt, self.timeline = ReplayHeading(hand_store), FeltView(), timeline.Timeline()
        self.go_on = gold_button("", self._go_on)
        self.prizes = PrizesBar(hand_store)
        self.side = ReplaySide(self.go_on)
        self.coach, self.log = ReplayCoach(preferences, hand_store, self.side), self.side.log
        self.back = IconButton("back", "step back", "Left", lambda: self.go_to(self.step - 1), repeats=True)
        self.play = IconButton("play", "play", "Space", self._toggle_autoplay)
        self.forward = IconButton("forward", "step on", "Right", lambda: self.go_to(self.step + 1), repeats=True)
        self._fill_menu()
        self._lay_out()
        self._street_keys = [add_shortcut(self, str(each + 1), partial(self._go_to_street, each)) for each in Street]
        add_shortcut(self, "V", lambda: self._look_from((self.seat + 1) % len(self.seats.actions())))
        self._players_key = add_shortcut(self, "F", lambda: self.players.offer(self.heading.options))
        self.timeline.step_chosen.connect(self.go_to)
        self.coach.changed.connect(lambda: self._show_beside(self.step))
        self.felt.seat_clicked.connect(self.players.open_chair)
        self.heading.options.clicked.connect(self._open_menu)
        self.heading.marks_read.connect(self._show_marks)
        preferences.changed.connect(self._rebuild)
        hand_store.prizes_changed.connect(self._read_again)

    def _fill_menu(self) -> None:
        """All that is seldom needed. Each entry's key works without opening the menu."""
        self.menu = QMenu(self)

        def entry(text: str, key: str, action: Callable[[], object], *, is_switch: bool = False) -> QAction:
            made = self.menu.addAction(text)
            made.setShortcut(QKeySequence(key))
            made.setCheckable(is_switch)
            made.triggered.connect(lambda: action())
            self.addAction(made)
            return made

        self.all_cards = entry("Show everyone’s cards", "A", self._rebuild, is_switch=True)
        self.seats, self.players = self.menu.addMenu("Point of view\tV"), PlayersMenu(self)
        self.menu.addSeparator()
        entry("Go to the start", "Home", lambda: self.go_to(0))
        entry("Next decision", "D", lambda: self.go_to(self.coach.next_step(self.step, faults_only=False)))
        entry("Next mistake", "M", lambda: self.go_to(self.coach.next_step(self.step, faults_only=True)))
        entry("Go to the end", "End", lambda: self.go_to(len(self.steps) - 1))
        self.menu.addSeparator()
        entry("Play it again from here", "P", partial(self._leave_for, ToPlayAgain))
        entry("Study this spot", "S", partial(self._leave_for, ToStudy))
        entry("Work out the odds", "O", lambda: go(self, ToOdds(self.steps[self.step].frame)))
        self.menu.addMenu(self.players)
        self.menu.addSeparator()
        self.bookmark = entry("Bookmark", "B", lambda: self.heading.bookmark(self.bookmark.isChecked()), is_switch=True)
        entry("Tags and note…", "N", lambda: edit_notes(self, self._hand_store, [self.hand_id]))
        entry("Export…", "E", lambda: self.export_requested.emit(self.hand_id))

    def _lay_out(self) -> None:
        for button in (self.back, self.play, self.forward):
            button.setFixedSize(46, timeline.HEIGHT)
        stepping = panel(row(self.back, 6, self.timeline, 6, self.forward, self.play, spacing=6, margin=10))
        table = column(self.heading, self.prizes, self.felt, stepping)
        table.setStretchFactor(self.felt, 1)
        self.side.setMinimumWidth(370)
        self.side.setMaximumWidth(540)
        both = row(table, self.side, spacing=14, margin=14)
        both.setStretch(0, 15)
        both.setStretch(1, 8)
        self.setLayout(both)

    def show_hand(self, summary: HandSummary, record: HandRecord, walk: Sequence[int], *, asks_first: bool) -> None:
        self.record, self.step, self.coach.asks_first = record, 0, asks_first
        self.seat = summary.seat if summary.seat in range(len(record.names)) else record.hero or 0  # A damaged row.
        self._autoplay.stop()
        self.all_cards.setChecked(False)  # Each hand starts with only what the player could see.
        self.seats.clear()
        one_seat = QActionGroup(self.seats)
        for seat, (name, position) in enumerate(zip(without_ids(record.names), record.positions, strict=True)):
            action = self.seats.addAction(f"{menu_text(name)}\t{position}", partial(self._look_from, seat))
            action.setCheckable(True)
            one_seat.addAction(action)
        self.heading.show_hand(summary, record)
        self.heading.set_walk(walk)
        self.prizes.show_sitting(summary.sitting)
        self.players.show_hand(record)
        self.felt.seats_are_clickable = self.players.isEnabled()
        self._rebuild()

    @property
    def hand_id(self) -> int:
        return self.heading.hand_id

    def paint_the_table_later(self) -> None:
        """Its first painting is slow, and together with the rest would hold the window."""
        self.felt.setUpdatesEnabled(False)
        QTimer.singleShot(_TABLE_AFTER_MS, self, lambda: self.felt.setUpdatesEnabled(True))

    def go_to(self, step: int) -> None:
        self._autoplay.stop()
        self._show(max(0, min(len(self.steps) - 1, step)))

    def _rebuild(self) -> None:
        if not self.record:
            return
        hand = self.record.hand
        self.seats.actions()[self.seat].setChecked(True)
        steps = self.steps = replay_steps(self.record, self.seat, all_cards=self.all_cards.isChecked())
        before = {len(beat.frame.story): step for step, beat in enumerate(steps)}
        self.decisions = {before[each.place]: each for each in decisions(hand) if each.place in before}
        self.timeline.show_hand(len(steps), street_starts(steps))
        self.coach.show_hand(self.hand_id, self.record, self.seat, steps)
        self.shares = {}
        count = partial(counted_shares, hand, self.seat, [beat.frame for beat in steps])
        run_job(self, count, self._take_shares, key="shares")
        self._show(self.step)

    def _read_again(self) -> None:
        def take(record: HandRecord) -> None:
            if self.hand_id == hand_id:
                self.record = record
                self._rebuild()

        if hand_id := self.hand_id:
            drop_jobs(self.coach.grades)  # Or it would store a review that counts the old prizes.
            self._hand_store.read(self, lambda store: store.hand(hand_id), take, key="again")

    def _take_shares(self, shares: dict[int, float]) -> None:
        self.shares = shares
        self._show_shares()

    def _show(self, step: int) -> None:
        settings, beat = self._preferences.settings, self.steps[step]
        if step == self.step + 1:
            self.felt.show_beat(beat, settings)
        elif step != self.step:
            announce(self.felt, beat_words(beat, settings))
        self.step, at_end = step, step == len(self.steps) - 1
        due, frame = self.decisions.get(step), beat.frame
        self.felt.show_frame(frame, settings, [frame.chairs[due.event.seat]] if due else [])
        self.log.tell(frame, settings, afterword=wording.afterword(self.record) if at_end and self.record else ())
        amounts = frame.amounts(settings.in_big_blinds)
        self.side.pot_odds.setText(wording.pot_odds_text(frame.names[due.event.seat], due, amounts) if due else "")
        self.play.show_icon(*["pause" if self._autoplay.isActive() else "play"] * 2)
        self.back.setEnabled(step > 0)
        self.forward.setEnabled(not at_end)
        self._show_beside(step)

    def _show_beside(self, step: int) -> None:
        is_playing, all_cards = self._autoplay.isActive(), self.all_cards.isChecked()
        self._is_asking = self.coach.show_step(step, is_playing=is_playing, all_cards=all_cards)
        self.timeline.show_step(step, self.coach.stops)
        self._show_shares()
        for key in (*self._street_keys, self._players_key):  # The answers take these.
            key.setEnabled(not self._is_asking)
        for button in (self.play, self.heading.earlier, self.heading.later):
            button.setVisible(not self._is_asking)
        self.go_on.setText(self._next_move()[0])
        set_kind(self.go_on, "" if self._is_asking else "primary")

    def _show_shares(self) -> None:
        name = self.steps[0].frame.names[self.seat]
        self.side.shares.show_shares(name, self.shares, self.coach.equities, self.step, len(self.steps))

    def _next_move(self) -> tuple[str, Callable[[], object]]:
        """What the one large button says and does."""
        if self._is_asking:
            return "Show the answer", self.coach.show_answer
        graded = self.coach.by_step
        ahead = [step for step in graded if step > self.step]
        if self.coach.asks_first and self.step in graded:
            ahead = [step for step in ahead if self.coach.is_unanswered(graded[step])]
        if self.step in graded and graded[self.step].grade.is_fault and not self.coach.asks_first:
            return "Play it again from here", partial(self._leave_for, ToPlayAgain)
        if ahead:
            return "Next decision", partial(self.go_to, ahead[0])
        if self.step < len(self.steps) - 1:
            return "See how it ended", partial(self.go_to, len(self.steps) - 1)
        if self.heading.neighbours[1] is None:
            return "Done", partial(go_back, self)
        return "Next hand", partial(self.heading.go_to_neighbour, 1)

    def _go_on(self) -> None:
        self._next_move()[1]()

    def _open_menu(self) -> None:
        corner = self.heading.options.mapToGlobal(self.heading.options.rect().bottomRight())
        self.menu.popup(corner + QPoint(-self.menu.sizeHint().width(), 4))

    def _show_marks(self, is_bookmarked: bool, note: str) -> None:
        self.bookmark.setChecked(is_bookmarked)
        self.side.show_note(note)

    def _leave_for(self, destination: type[ToPlayAgain | ToStudy]) -> None:
        if self.record:
            go(self, destination(self.record, self.seat, len(self.steps[self.step].frame.story)))

    def _look_from(self, seat: int) -> None:
        self.seat = seat
        self._rebuild()

    def _go_to_street(self, street: Street) -> None:
        self.go_to(street_starts(self.steps).get(street, self.step))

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

    def showEvent(self, event: QShowEvent) -> None:
        self.coach.grades.set_in_sight(True)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.coach.grades.set_in_sight(False)
        if self.steps:
            self.go_to(self.step)
