"""Practising a spot: hands are dealt from its ranges, and the opponents play the solution."""

from dataclasses import replace
from functools import partial
from itertools import groupby

import numpy as np
from PySide6.QtCore import Qt

from rundown_bots.study.practice import PracticeHand
from rundown_bots.study.preparing import target_of
from rundown_bots.study.streets import SolveRequest
from rundown_bots.study.walk import Walk
from rundown_desktop.figures import counted
from rundown_desktop.screens.tools.study.practice_frame import frame_of
from rundown_desktop.screens.tools.study.tiles import ActionButtons
from rundown_desktop.screens.tools.study.verdict_list import VerdictList
from rundown_desktop.screens.tools.study.words import REFUSED, refusal, short_name, value_text
from rundown_desktop.services.jobs import drop_jobs, has_jobs, run_job, send_to_window
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import Settings
from rundown_desktop.table.practice_table import PracticeTable
from rundown_desktop.widgets.basics import column, label, row
from rundown_desktop.widgets.buttons import GuardedButton, KeyButton
from rundown_desktop.widgets.form import Dropdown, scrolling
from rundown_engine.events import Street
from rundown_engine.naming import holding_name


def _ending(deal: PracticeHand) -> str:
    live, game, names = deal.state.round.live, deal.street.spot.game, deal.street.seat_names
    if not live[deal.student]:
        return "You fold."
    shown = (
        f"{names[seat]} shows {' and '.join(holding_name(game, deal.cards(seat), board) for board in deal.boards)}."
        for seat in deal.holes
        if live[seat] and seat != deal.student
    )
    return " ".join(shown) or "You take the pot."


class SolutionPractice(PracticeTable):
    _walk: Walk
    deal: PracticeHand

    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences, "Back to the solution")
        self.rng = np.random.default_rng()
        self._decisions = self._sound = 0
        self._lost = self._shown_at = 0.0
        self.tiles, self.verdicts = ActionButtons(), VerdictList()
        self.status, self.story, self.score = (
            label(wrap=True),
            label(kind="note", wrap=True),
            label(kind="quiet", wrap=True),
        )
        self.seat = Dropdown("seat to play", {None: ""})
        self.next_hand = KeyButton("Next hand", "Space", self._deal, kind="primary")
        for each in (self.status, self.next_hand):
            each.setFixedHeight(56)
        self.story.setFixedHeight(34)
        self.story.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        controls = row(self.tiles, self.status, self.next_hand)
        controls.setStretch(0, 1)
        controls.setStretch(1, 1)
        grades = column(row(label("Play as", "quiet"), self.seat), scrolling(self.verdicts), self.score, margin=12)
        self.lay_out(column(self.story, controls, spacing=4), grades)
        self.tiles.taken.connect(self._act)
        self.seat.chosen.connect(self._deal)

    @property
    def is_working(self) -> bool:
        return has_jobs(self)

    @property
    def settings(self) -> Settings:
        """A solution's amounts are always in big blinds."""
        return replace(super().settings, in_big_blinds=True)

    def refresh(self) -> None:
        to_act = self.deal.seat_to_act
        self.show_frame(frame_of(self.deal, self._walk.start.names), () if to_act is None else (to_act,))

    def start(self, walk: Walk) -> None:
        """Each hand begins at the decision that the walk is at."""
        self._walk, self._decisions, self._sound, self._lost = walk, 0, 0, 0.0
        seats = walk.street.solution.seats
        self._seats = [seats[player] for player in walk.street.live_at(walk.line)]
        self.seat.offer({**{seat: walk.start.names[seat] for seat in self._seats}, None: "Any seat"})
        self.seat.choose(seats[walk.street.player_at(walk.line) or 0])
        self._deal()

    def stop(self) -> None:
        drop_jobs(self)

    def _deal(self) -> None:
        student = int(self.rng.choice(self._seats)) if self.seat.value is None else self.seat.value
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
        rng = self.rng.spawn(1)[0]  # A job that has been dropped may still be drawing from its own.
        request = SolveRequest(
            target_of(self._walk.start, Street.TURN),
            lambda now: send_to_window(self._on_progress, now.exploitability),
        )
        play = partial(deal.played_on, rng, request)
        run_job(self, play, self._show, lambda error: self.status.setText(refusal(error)), key="play", catch=REFUSED)
        self._show(deal)

    def _on_progress(self, exploitability: float) -> None:
        self.status.setText(f"Solving the next street: exploitable for {exploitability:.1%} of the pot…")

    def _show(self, deal: PracticeHand) -> None:
        self.deal, names = deal, self._walk.start.names
        can_act = bool(deal.choices) and not self.is_working
        self._shown_at = GuardedButton.now()
        self.refresh()
        self.verdicts.show_verdicts(deal.verdicts)
        self.tiles.show_actions(list(deal.choices.values()) if can_act else ())
        self.tiles.setVisible(can_act)
        for each in (self.status, self.next_hand):
            each.setVisible(not can_act)
        if deal.net is not None:
            self.status.setText(f"{_ending(deal)} Your result: {value_text(deal.net)} bb.")
        else:
            self.status.setText("Solving the next street…" if deal.street.has_next_street(deal.line) else "")
        streets = (
            f"{street.label}: " + ", ".join(f"{names[each.seat]} {short_name(each.action).lower()}" for each in deeds)
            for street, deeds in groupby(deal.actions_taken, lambda deed: deed.street)
        )
        self.story.setText(". ".join(streets))
        decisions = counted(self._decisions, "decision")
        score = f"{self._sound} of {decisions} best or fine. Lost: {self._lost:,.2f} bb."
        self.score.setText(score if self._decisions else "Verdicts go by the solution, and not by how the cards fall.")
