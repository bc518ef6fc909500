"""The trainer's table: one spot played over and over, with the coach's grade for each decision."""

import random
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from rundown_bots.coach.verdicts import Advice, GradedDecision, GradedOption
from rundown_bots.practice.trainer.attempt import Attempt, Scenario, Way
from rundown_desktop.amounts import Amounts
from rundown_desktop.coach.wrapping import size_text
from rundown_desktop.felt.frame import Beat
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.felt.view import FeltView
from rundown_desktop.figures import counted
from rundown_desktop.screens.learn.choice_panel import ChoicePanel
from rundown_desktop.screens.learn.practice_dealer import PracticeDealer
from rundown_desktop.screens.learn.trainer_grades import Played, TrainerGrades
from rundown_desktop.screens.learn.trainer_record import TrainerRecord
from rundown_desktop.services.jobs import drop_jobs, has_jobs, run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import Settings
from rundown_desktop.services.sounds import Sounds, sound_of
from rundown_desktop.table.arrange_panel import ArrangePanel
from rundown_desktop.table.bet_panel import BetPanel
from rundown_desktop.table.question_panel import Answer, QuestionPanel
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.navigation import go_back
from rundown_desktop.widgets.waiting import progress_bar
from rundown_engine.actions import Action, Split
from rundown_engine.hand import Phase
from rundown_engine.naming import listed
from rundown_engine.view import action_for

_MARGIN, _BUTTON_HEIGHT = 10, 42
_SIDE_WIDTH, _SIDE_SHARE = 356, 0.27
_LARGE_FROM = 1600
_WAY_KEYS = "DNB"
_GETTING_READY = "Getting the first hand ready…"
_BB_EXPLAINED = "“bb” is big blinds: at blinds of 5-10, 3 bb is 30 chips."
_RETURN_EVERY = 3
"""Of so many hands, one is a missed spot while any is due."""


def _balanced_mix(advice: Advice) -> str:
    """A leak is often a play that costs little each time, and shows only in how often it is made."""
    shares: dict[str, float] = {}
    for option in advice.options:
        shares[option.action] = shares.get(option.action, 0) + option.frequency
    made = [
        f"{action}s {share:.0%}"
        for action, share in sorted(shares.items(), key=lambda each: -each[1])
        if share >= 0.005
    ]
    return f"With this hand, a balanced player {listed(made)} of the time."


class TrainerPage(QWidget):
    """No hand is stored, and the bankroll is not touched."""

    def __init__(self, preferences: Preferences, record: TrainerRecord) -> None:
        super().__init__()
        self.rng = random.Random()
        self.dealer: PracticeDealer | None = None
        self._preferences, self._record = preferences, record
        self._sounds = Sounds(preferences, self)
        self._sounds.load()
        self._scenario = Scenario("", "", ())
        self._way: Way | None = None
        self._nets: dict[str, dict[int, int]] = {}
        """Of the finished hands, by their way's key and their number."""
        self._deals = 0

        self.felt, self.log, self.busy = FeltView(), HandLog(), progress_bar("dealing the first hand")
        self.busy.setMaximum(0)
        self.busy.setFixedWidth(220)
        self.bets, self.choices, self.question = BetPanel(), ChoicePanel(), QuestionPanel()
        self.grades = TrainerGrades(self.log)
        self.title, self.subtitle = label(kind="heading", wrap=True), label(kind="quiet", wrap=True)
        self.tally, self.all_cards = label(wrap=True), QCheckBox("Their cards after (V)")
        self.unit = label(_BB_EXPLAINED, "quiet", wrap=True)
        self.seat = Dropdown("seat to play", {"": ""}, self._change_seats)
        self.ways = {key: KeyButton("", key, partial(self._take_way, key)) for key in _WAY_KEYS}
        self._lay_out()
        self.arrange = ArrangePanel(self)

        self.bets.chosen.connect(self._act)
        self.choices.chosen.connect(self._choose)
        self.arrange.confirmed.connect(lambda pair: self.dealer and self._act(Split(self.dealer.attempt.seat, pair)))
        self.grades.graded.connect(self._on_graded)
        for changed in (self.felt.resized, self.all_cards.toggled, preferences.changed):
            changed.connect(self.refresh)
        add_shortcut(self.all_cards, "V", self.all_cards.toggle)
        add_shortcut(self.seat, "S", self._next_seat)
        add_shortcut(self, "Space", self._on_space)

    def _lay_out(self) -> None:
        self._panels = QStackedWidget()
        for each in (self.question, self.bets, self.choices):
            self._panels.addWidget(each)
        self.log.document().setDocumentMargin(0)
        self.seat.setFixedWidth(150)
        foot = row(self.all_cards, STRETCH, self.seat, spacing=4)
        words = column(self.title, self.subtitle, self.unit, self.tally, self.grades, foot, spacing=2, margin=12)
        words.setStretchFactor(self.grades, 1)
        for button in self.ways.values():
            button.setFixedHeight(_BUTTON_HEIGHT)
        self._beside = QWidget()
        self._beside.setLayout(column(panel(words), row(*self.ways.values(), spacing=6), spacing=6))
        table = column(
            self.felt,
            STRETCH,
            row(STRETCH, self.busy, STRETCH),
            row(STRETCH, self._panels, STRETCH),
            STRETCH,
            spacing=0,
        )
        table.setStretch(0, 1000)  # Without the felt, the words are in the middle.
        both = row(table, self._beside, margin=_MARGIN)
        both.setStretch(0, 1)
        self.setLayout(both)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._beside.setFixedWidth(max(_SIDE_WIDTH, round(self.width() * _SIDE_SHARE)))
        is_large = self.width() >= _LARGE_FROM and self.height() >= _LARGE_FROM // 2
        self.bets.set_large(is_large)
        self.log.set_large(is_large)
        size_text(self.title, 24 if is_large else 17)
        for small in (self.subtitle, self.unit, self.tally, self.grades.status):
            size_text(small, 16 if is_large else 12)
        self._panels.setFixedSize(self.bets.size())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.bets.picker.field.isVisible():
            self.bets.picker.roll(event)

    @property
    def settings(self) -> Settings:
        settings = self._preferences.settings
        return replace(settings, in_big_blinds=True) if self._way is None or self._way.in_big_blinds else settings

    def start(self, scenario: Scenario) -> None:
        """One without ways deals the missed spots that are due."""
        self._set_up(scenario)
        self._deal(next(iter(scenario.ways), None))

    def expect(self, title: str) -> None:
        """While a scenario is being read from the library."""
        self._set_up(Scenario(title, "", ()))
        self.busy.show()
        self._ask(_GETTING_READY, quiet=True)

    def _set_up(self, scenario: Scenario) -> None:
        self.stop()
        self._scenario, self._deals, self._nets = scenario, 0, {key: {} for key in _WAY_KEYS}
        self.grades.start_spot(scenario.left_out)
        self.title.setText(scenario.title)
        self.setWindowTitle(scenario.title)
        self.seat.offer({name: f"Play as {name} (S)" for name in scenario.seats} or {"": ""})
        self.seat.choose(next((name for name, ways in scenario.seats.items() if ways is scenario.ways), ""))
        self.seat.setVisible(bool(scenario.seats))
        labels = {way.key: way.label if scenario.ways[1:] else "Skip" for way in scenario.ways}
        for key, button in self.ways.items():
            button.setText(labels.get(key, ""))
            button.setVisible(key in labels)
            set_kind(button, "small" if len(labels) > 2 else "")
        self.felt.hide()  # It still has the last spot's hand.
        self._beside.hide()

    def stop(self) -> None:
        """The solves of the spot are let go."""
        drop_jobs(self)
        self._end_hand()
        self._scenario, self._way = Scenario("", "", ()), None

    def _end_hand(self) -> None:
        self.grades.clear()
        if self.dealer:
            self.dealer.stop()
            self.dealer.deleteLater()
            self.dealer = None

    def _take_way(self, key: str) -> None:
        self._deal(next(way for way in self._scenario.ways if way.key == key))

    def _next_seat(self) -> None:
        self.seat.setCurrentIndex((self.seat.currentIndex() + 1) % self.seat.count())
        self._change_seats()

    def _change_seats(self) -> None:
        self._scenario = self._scenario._replace(ways=self._scenario.seats[self.seat.value])
        if self._way:
            self._take_way(self._way.key)

    def _deal(self, way: Way | None) -> None:
        if way is self._way and has_jobs(self, "deal"):
            return
        self._end_hand()
        self._way = way
        self.arrange.hide()
        self.setFocus()
        missed = self._record.begin_hand(self._scenario, may_return=not way or self._deals % _RETURN_EVERY == 0)
        deal = missed.deal if missed else way.deal if way else None
        self.busy.setVisible(bool(deal) and self.felt.isHidden())
        if deal:
            self._ask(_GETTING_READY if self.felt.isHidden() else "Dealing…", quiet=True)
            rng = random.Random(self.rng.getrandbits(64))  # A job that has been dropped may still draw from its own.
            run_job(self, partial(deal, rng), self._on_dealt, self._on_misdeal, key="deal")
        else:
            self._ask(self._record.outlook, Answer("Done", "Return", self._on_space, "primary"))

    def _on_dealt(self, attempt: Attempt) -> None:
        self._deals += 1
        self.subtitle.setText((self._way and self._way.about) or self._scenario.about)
        self.unit.setVisible(self.settings.in_big_blinds and not self._preferences.settings.in_big_blinds)
        self.all_cards.setVisible(not attempt.is_one_decision)
        self.dealer = PracticeDealer(attempt, self._preferences, self)
        self.dealer.beat_shown.connect(self._show_beat)
        self.dealer.changed.connect(self.refresh)
        self.dealer.failed.connect(self._on_misdeal)
        self.busy.hide()
        self.felt.show()
        self._beside.show()
        self.felt.setFocus()
        self.dealer.start()
        if self._way and self._way.work_ahead and not has_jobs(self, "ahead"):
            # Whatever goes wrong there goes wrong again in the deal that needs it, which says why.
            work = partial(self._way.work_ahead, random.Random(self.rng.getrandbits(64)))
            run_job(self, work, failed=lambda _: None, key="ahead")

    def _on_misdeal(self, error: BaseException) -> None:
        self._end_hand()
        self.busy.hide()
        self._record.forget_returned()
        self._ask(f"This spot cannot be dealt: {error}.")
        self._beside.setVisible(bool(self._scenario.ways))  # Another way of dealing may work.

    def _choose(self, option: GradedOption) -> None:
        if (dealer := self.dealer) and dealer.advice:
            self._act(action_for(dealer.attempt.seat, option.answer), (dealer.advice, option))

    def _act(self, action: Action, choice: tuple[Advice, GradedOption] | None = None) -> None:
        if (dealer := self.dealer) and dealer.question:
            frame, before = dealer.frame, dealer.hand
            self.grades.grade(Played(before, before.apply(action), dealer.attempt.seat, choice), frame, self.settings)
            dealer.act(action)

    def _on_graded(self, played: Played, decision: GradedDecision) -> None:
        if self.dealer:
            self._record.note(self.dealer.attempt, played.before, decision)
        if missed := self._record.returned:  # Only now, since a leak's name would give the answer away.
            self.subtitle.setText(f"You missed this before. {missed.title}.")
        self.refresh()

    def _on_space(self) -> None:
        if self.dealer is None:
            if self._way is None and not has_jobs(self):
                go_back(self)
        elif not self.dealer.is_over:
            self.dealer.skip()
        elif not has_jobs(self.grades.jobs) or self.grades.sharpening:  # The last verdict has been shown.
            self._deal(self._way)

    def _show_beat(self, beat: Beat) -> None:
        self.felt.show_beat(beat, self.settings)
        if self.isVisible():
            self._sounds.play(sound_of(beat))

    def refresh(self) -> None:
        if (dealer := self.dealer) is None:
            return
        settings, view = self.settings, dealer.question
        shows_all = dealer.is_over and self.all_cards.isChecked() and not dealer.attempt.is_one_decision
        frame = dealer.face_up if shows_all else dealer.frame
        amounts = frame.amounts(settings.in_big_blinds)
        arranging = view is not None and dealer.hand.phase is Phase.ARRANGING
        self.felt.hides_own_seat = arranging
        self.felt.show_frame(frame, settings, dealer.to_act)
        self.log.tell(dealer.for_the_log(frame), settings)
        if view and arranging:
            if self.arrange.isHidden():
                self.arrange.deal(frame)
            self.arrange.lie_over(self.felt, frame.chair_count, self.height() - _MARGIN)
            self.arrange.refresh(frame, None, settings)
        self.arrange.setVisible(arranging)

        if view and dealer.advice:
            self._ask("")
            self.choices.offer(dealer.advice, view, amounts)
            self._panels.setCurrentWidget(self.choices)
        elif view and dealer.attempt.weigh:
            self._ask("Solving…", quiet=True)
        elif view and not arranging:
            self.question.ask("")
            self.bets.bet_sizes = settings.bet_sizes
            self.bets.offer(view, self._deals, amounts, my_turn=True)
            self._panels.setCurrentWidget(self.bets)
        elif dealer.is_over:
            self._ask(self._ending(dealer, amounts), Answer("Next hand", "Return", self._on_space, "primary"))
        else:
            out = not frame.seats[frame.own_chair].in_hand
            self._ask("", *([Answer("Finish the hand", "Space", self._on_space)] if out else []))
        self._show_tally(amounts)

    def _ending(self, dealer: PracticeDealer, amounts: Amounts) -> str:
        if dealer.attempt.is_one_decision or self._way is None:
            return " ".join(_balanced_mix(each.advice) for each in self.grades.decisions.values())
        net = self._nets[self._way.key][self._deals] = dealer.net
        real = self._way.real_net
        return f"This time: {amounts.signed(net)}." + (
            "" if real is None else f" The real hand: {amounts.signed(real)}."
        )

    def _show_tally(self, amounts: Amounts) -> None:
        nets = list(self._nets[self._way.key].values()) if self._way else []
        parts = [self._way.label] if self._way and len(self._scenario.ways) > 1 else []
        if nets:
            parts.append(f"{counted(len(nets), 'hand')}, average {amounts.signed(round(sum(nets) / len(nets)))}")
        self.tally.setText(" · ".join(parts))
        self.tally.setVisible(bool(parts))

    def _ask(self, words: str, *answers: Answer, quiet: bool = False) -> None:
        self.bets.withdraw()
        self.question.ask(words, *answers, quiet=quiet)
        self._panels.setCurrentWidget(self.question)
