"""A round of the player's own mistakes."""

import time
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal

from rundown_bots.practice.drills import puzzle
from rundown_bots.practice.drills.problem import Problem
from rundown_desktop.felt.frame import opening_frame
from rundown_desktop.figures import hand_name
from rundown_desktop.screens.learn.problem_view import ProblemView
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import drop_jobs
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.review_store import decision_of
from rundown_desktop.table.question_panel import Answer
from rundown_desktop.widgets.basics import label
from rundown_desktop.widgets.destinations import ToReplay
from rundown_desktop.widgets.navigation import go
from rundown_engine.library import puzzles
from rundown_engine.library.records import RecordError
from rundown_engine.library.reviews import Mistake
from rundown_engine.library.store import Store


def _problem(mistake: Mistake, in_big_blinds: bool, store: Store) -> Problem | RecordError:
    try:
        record = store.hand(mistake.hand_id)
        return puzzle.pose(record, decision_of(mistake), opening_frame(record, 0).amounts(in_big_blinds).text)
    except RecordError as error:
        return error


class PuzzlePage(ProblemView):
    finished = Signal(object)
    """With whether each answer was right."""

    def __init__(self, preferences: Preferences, hand_store: HandStore) -> None:
        super().__init__(preferences)
        self.setWindowTitle("Puzzle")
        self._hand_store = hand_store
        self._round: Sequence[Mistake] = ()
        self._place = 0
        self._marks: list[bool] = []
        self.count, self.source = label(), label(kind="quiet", wrap=True)
        for each in (label("Your mistakes", "title"), self.count, self.source):
            self.heading.addWidget(each)
        self.heading.setSpacing(3)
        self.also_offered = [Answer("Replay the hand", "R", self._replay)]
        self.answered.connect(self._on_answered)
        self.next_requested.connect(lambda: self._go_to(self._place + 1))

    def start(self, mistakes: Sequence[Mistake]) -> None:
        self._round, self._marks = mistakes, []
        self._go_to(0)

    def _go_to(self, place: int) -> None:
        self._place = place
        drop_jobs(self, "puzzle")
        self.wait()
        if place >= len(self._round):
            self.finished.emit(self._marks)
            return
        self.next_text = "Next" if place + 1 < len(self._round) else "Finish"
        self._show_count()
        mistake = self._round[place]
        self._hand_store.read(
            self,
            partial(_problem, mistake, self._preferences.settings.in_big_blinds),
            partial(self._on_read, mistake),
            key="puzzle",
        )

    def _on_read(self, mistake: Mistake, found: Problem | RecordError) -> None:
        if isinstance(found, RecordError):
            self._hand_store.notice.emit(str(found))
            self._go_to(self._place + 1)
        else:
            name = hand_name(mistake.hand_id, found.record.id, found.record.origin.source)
            self.source.setText(f"{name} · {found.record.hand.setup.title}")
            self.pose(found)

    def _on_answered(self, right: bool) -> None:
        self._marks.append(right)
        self._show_count()
        self._hand_store.mark(partial(puzzles.answer, mistake=self._round[self._place], right=right, now=time.time()))

    def _replay(self) -> None:
        mistake = self._round[self._place]
        go(self, ToReplay(mistake.hand_id, [mistake.hand_id], {mistake.hand_id: mistake.place}))

    def _show_count(self) -> None:
        self.count.setText(f"Puzzle {self._place + 1:,} of {len(self._round):,} · {sum(self._marks):,} right")
