"""Practising a spot: hands are dealt from its ranges, and the opponent plays the solution."""

from itertools import groupby
from threading import Event

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from rundown_bots.study.practice import PracticeHand
from rundown_bots.study.preparing import target_of
from rundown_bots.study.streets import Watch
from rundown_bots.study.walk import Walk
from rundown_desktop.figures import counted
from rundown_desktop.screens.tools.study.latest import Latest
from rundown_desktop.screens.tools.study.practice_table import PracticeTable
from rundown_desktop.screens.tools.study.tiles import Tiles
from rundown_desktop.screens.tools.study.verdict_list import VerdictList
from rundown_desktop.screens.tools.study.words import refusal, short_name, value_text
from rundown_desktop.services.library import Library
from rundown_desktop.widgets.basics import column, label, panel, row
from rundown_desktop.widgets.buttons import GuardedButton, KeyButton
from rundown_desktop.widgets.choices import Choices
from rundown_desktop.widgets.form import scrolling
from rundown_engine.events import Street
from rundown_engine.naming import holding_name


def _ending(deal: PracticeHand, opponent: str) -> str:
    if not deal.state.round.live[deal.student]:
        return "You fold."
    if not all(deal.state.round.live):
        return f"{opponent} folds."
    game, hole = deal.street.spot.game, deal.cards(1 - deal.student)
    return f"{opponent} shows {' and '.join(holding_name(game, hole, board) for board in deal.boards)}."


class PracticePage(QWidget):
    closed = Signal()
    _progressed = Signal(object, float)
    _walk: Walk
    deal: PracticeHand

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.rng = np.random.default_rng()
        self._work, self._stop = Latest("practice", self), Event()
        self._decisions = self._sound = 0
        self._lost = self._shown_at = 0.0
        self.table, self.tiles, self.verdicts = PracticeTable(library), Tiles(), VerdictList()
        self.status, self.story, self.score = (
            label(wrap=True),
            label(kind="note", wrap=True),
            label(kind="quiet", wrap=True),
        )
        self.seat = Choices("seat to play", {0: "", 1: "", None: "Either"}, kind="small")
        self.next_hand = KeyButton("Next hand", "Space", self._deal, kind="primary")
        self.leave = KeyButton("Back to the solution", "Esc", self.closed.emit)
        for each in (self.status, self.next_hand):
            each.setFixedHeight(56)
        self.story.setFixedHeight(34)
        self.story.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        controls = row(self.tiles, self.status, self.next_hand)
        controls.setStretch(0, 1)
        controls.setStretch(1, 1)
        left = column(self.table, self.story, controls, spacing=4)
        left.setStretch(0, 1)
        side = panel(
            column(
                row(label("Play as", "quiet"), self.seat), scrolling(self.verdicts), self.score, self.leave, margin=12
            )
        )
        side.setFixedWidth(350)
        self.setLayout(row(left, side, spacing=10))
        self.tiles.taken.connect(self._act)
        self.seat.chosen.connect(self._deal)
        self._progressed.connect(self._on_progress, Qt.ConnectionType.QueuedConnection)

    @property
    def is_working(self) -> bool:
        return self._work.is_busy

    def start(self, walk: Walk) -> None:
        """Each hand begins at the decision that the walk is at."""
        self._walk, self._decisions, self._sound, self._lost = walk, 0, 0, 0.0
        for player, name in enumerate(walk.start.names):
            self.seat.buttons[player].setText(name)
            self.seat.buttons[player].setAccessibleName(f"play as {name}")
        self.seat.choose(walk.street.player_at(walk.line))
        self._deal()

    def stop(self) -> None:
        self._stop.set()
        self._work.drop()

    def shut_down(self) -> None:
        self.stop()
        self._work.shut_down()

    def _deal(self) -> None:
        student = int(self.rng.integers(2)) if self.seat.value is None else self.seat.value
        self._play_on(PracticeHand.dealt(self._walk.street, self._walk.line, student, self.rng))

    def _act(self, number: int) -> None:
        if GuardedButton.now() - self._shown_at < GuardedButton.GUARD_SECONDS:
            return  # That press was aimed at the decision before.
        deal = self.deal.after(list(self.deal.choices)[number])
        verdict = deal.verdicts[-1]
        self._decisions += 1
        if verdict.grade.is_fault:
            self._lost += verdict.loss
        else:
            self._sound += 1
        self._play_on(deal)

    def _play_on(self, deal: PracticeHand) -> None:
        self.stop()
        rng = self.rng.spawn(1)[0]  # A job that is overtaken may still be drawing.
        stop = self._stop = Event()
        until = target_of(self._walk.start, Street.TURN)
        watch = Watch(until, lambda now: self._progressed.emit(stop, now.exploitability), stop.is_set)
        self._work.run(
            lambda: deal.played_on(rng, watch), self._show, lambda error: self.status.setText(refusal(error))
        )
        self._show(deal)

    def _on_progress(self, stop: Event, exploitability: float) -> None:
        if stop is self._stop and self.is_working:
            self.status.setText(f"Solving the next street: exploitable for {exploitability:.1%} of the pot…")

    def _show(self, deal: PracticeHand) -> None:
        self.deal, names = deal, self._walk.start.names
        can_act = bool(deal.choices) and not self.is_working
        self._shown_at = GuardedButton.now()
        self.table.show_deal(deal, names)
        self.verdicts.show_verdicts(deal.verdicts)
        self.tiles.show_actions(list(deal.choices.values()) if can_act else ())
        self.tiles.setVisible(can_act)
        for each in (self.status, self.next_hand):
            each.setVisible(not can_act)
        if deal.net is not None:
            self.status.setText(f"{_ending(deal, names[1 - deal.student])} Your stack: {value_text(deal.net)} bb.")
        else:
            self.status.setText("Solving the next street…" if deal.street.has_next_street(deal.line) else "")
        streets = (
            f"{street.label}: " + ", ".join(f"{names[each.player]} {short_name(each.action).lower()}" for each in deeds)
            for street, deeds in groupby(deal.actions_taken, lambda deed: deed.street)
        )
        self.story.setText(". ".join(streets))
        decisions = counted(self._decisions, "decision")
        score = f"{self._sound} of {decisions} best or fine. Lost: {self._lost:,.2f} bb."
        self.score.setText(score if self._decisions else "Verdicts go by the solution, and not by how the cards fall.")
