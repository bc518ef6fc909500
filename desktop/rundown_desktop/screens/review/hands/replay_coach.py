"""What the replayer shows of the coach at each step: the story, a grade, or a mistake to try again."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import Advice, GradedDecision, GradedOption
from rundown_desktop.coach.play_buttons import Facing
from rundown_desktop.coach.words import action_in_past_tense
from rundown_desktop.felt.frame import Beat
from rundown_desktop.screens.review.hands import wording
from rundown_desktop.screens.review.hands.replay_grades import ReplayGrades
from rundown_desktop.screens.review.hands.replay_side import ReplaySide
from rundown_desktop.screens.review.hands.second_try import advice_if_played, nearest_option
from rundown_desktop.screens.review.hands.steps import step_before
from rundown_desktop.screens.review.hands.timeline import Stop
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import drop_jobs, run_job
from rundown_desktop.services.preferences import Preferences
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import sentence_case


class ReplayCoach(QObject):
    changed = Signal()

    def __init__(self, preferences: Preferences, hand_store: HandStore, side: ReplaySide) -> None:
        super().__init__(side)
        self._preferences, self._side = preferences, side
        self.grades = ReplayGrades(hand_store, self)
        self.asks_first = False
        self._record: HandRecord | None = None
        self._steps: Sequence[Beat] = ()
        self._seat = self._step = 0
        self._tries: dict[int, Advice | None] = {}
        """By place in the log, the advice on the player's second try, or None where the answer was asked for."""
        self.grades.changed.connect(self._on_graded)
        side.tried.connect(self._try)

    def show_hand(self, hand_id: int, record: HandRecord, seat: int, steps: Sequence[Beat]) -> None:
        if record is not self._record or seat != self._seat:
            drop_jobs(self)
            self._tries = {}
        self._record, self._seat, self._steps = record, seat, steps
        self.grades.grade(hand_id, record, seat)

    @property
    def by_step(self) -> dict[int, GradedDecision]:
        decisions = self.grades.review.decisions if self.grades.review else ()
        return {step_before(self._steps, decision.place): decision for decision in decisions}

    def is_unanswered(self, decision: GradedDecision) -> bool:
        is_own = self._record is not None and self._seat == self._record.hero
        return self.asks_first and is_own and decision.grade.is_fault and decision.place not in self._tries

    @property
    def stops(self) -> list[Stop]:
        amounts = self._steps[0].frame.amounts(self._preferences.settings.in_big_blinds)
        stops = []
        for step, decision in self.by_step.items():
            played = decision.played
            done = {"split": "split", "arrange": "arranged"}.get(played.action, action_in_past_tense(played, amounts))
            words = sentence_case(done)
            stops.append(Stop(step, words, decision.grade))
        return stops

    @property
    def equities(self) -> dict[int, float]:
        return {step: decision.advice.equity for step, decision in self.by_step.items()}

    def next_step(self, after: int, *, faults_only: bool) -> int:
        """Round to the first again. `after` itself where there is none."""
        steps = [step for step, decision in self.by_step.items() if decision.grade.is_fault or not faults_only]
        return next((step for step in steps if step > after), steps[0] if steps else after)

    def show_step(self, step: int, *, is_playing: bool, all_cards: bool) -> bool:
        """Returns whether the player is being asked."""
        self._step, side, settings, frame = step, self._side, self._preferences.settings, self._steps[step].frame
        summary, hint = wording.summary(self.grades.review, is_sharpening=self.grades.is_sharpening)
        side.summary.setText(summary)
        side.hint.setText(hint)
        decision, amounts = None if is_playing else self.by_step.get(step), frame.amounts(settings.in_big_blinds)
        if decision is None or self._record is None:
            side.show_story()
        elif self.is_unanswered(decision):
            facing = Facing.in_frame(frame, settings.in_big_blinds)
            side.show_question(decision, facing, is_first_look=self.grades.is_sharpening)
            return True
        else:
            aside = wording.really_held(self._record, self._seat, frame) if all_cards else []
            advice, grade = decision.advice, decision.grade
            if tried := self._tries.get(decision.place):
                advice, grade = tried, grade_of(tried, next(each for each in tried.options if each.played))
                aside.insert(0, wording.first_try(decision, amounts))
            side.show_advice(advice, grade, frame, settings, aside, self.grades.is_sharpening and bool(advice.street))
        return False

    def show_answer(self) -> None:
        self._keep(self.by_step[self._step].place, None)

    def _try(self, option: GradedOption) -> None:
        if self._record and (decision := self.by_step.get(self._step)):
            self._judge(self._record, decision, option)

    def _judge(self, record: HandRecord, decision: GradedDecision, option: GradedOption) -> None:
        work = partial(advice_if_played, record, self._seat, decision, option)
        run_job(self, work, partial(self._keep, decision.place), key=decision.place)

    def _on_graded(self) -> None:
        """A second try that a first look judged is judged again by the solve, as its nearest option there."""
        for decision in self.by_step.values():
            if self._record and (tried := self._tries.get(decision.place)):
                self._judge(self._record, decision, nearest_option(decision.advice, tried))
        self.changed.emit()

    def _keep(self, place: int, advice: Advice | None) -> None:
        self._tries[place] = advice
        self.changed.emit()
