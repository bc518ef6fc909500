"""One spot played over and over against the bots, with the coach's grades."""

import random
from functools import partial

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget

from rundown_bots.practice.drills.attempt import Attempt, Scenario
from rundown_bots.practice.drills.problem import counted
from rundown_desktop import theme
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.screens.learn.practice_dealer import PracticeDealer
from rundown_desktop.screens.learn.practice_grades import PracticeGrades
from rundown_desktop.services.jobs import drop_jobs, run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.table.arrange_panel import ArrangePanel
from rundown_desktop.table.bet_panel import BetPanel
from rundown_desktop.table.practice_table import BUTTON_HEIGHT, PracticeTable
from rundown_desktop.table.question_panel import Answer, QuestionPanel
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_engine.actions import Action, Split
from rundown_engine.hand import Phase

_MARGIN = 10


class SpotPractice(PracticeTable):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences)
        self.rng = random.Random()
        self.dealer: PracticeDealer | None = None
        self._nets: dict[bool, list[int]] = {}
        """Of the finished attempts at this spot, by whether they had the same cards."""
        self._scenario: Scenario | None = None
        self._same_cards = self._counted = False
        self._deals = 0

        self.log, self.bets, self.question = HandLog(), BetPanel(), QuestionPanel()
        self.grades = PracticeGrades(self.log, preferences)
        self.title, self.subtitle = label(kind="heading"), label(kind="quiet", wrap=True)
        self.tally, self.all_cards = label(wrap=True), QCheckBox("Show their cards after (V)")
        self.same = KeyButton("Same cards", "D", partial(self._deal, same_cards=True))
        self.fresh = KeyButton("Fresh cards", "N", partial(self._deal, same_cards=False))
        self._lay_out()
        self.arrange = ArrangePanel(self)

        self.bets.chosen.connect(self._act)
        self.arrange.confirmed.connect(lambda pair: self.dealer and self._act(Split(self.dealer.attempt.seat, pair)))
        self.felt.resized.connect(self.refresh)
        self.all_cards.toggled.connect(self.refresh)
        add_shortcut(self, "V", self.all_cards.toggle)
        add_shortcut(self, "Space", self._on_space)

    def _lay_out(self) -> None:
        self._choices = QStackedWidget()
        self._choices.addWidget(self.question)
        self._choices.addWidget(self.bets)
        self._choices.setFixedSize(self.bets.width(), 108)
        self.log.document().setDocumentMargin(0)
        for small in (self.subtitle, self.tally):
            small.setFont(theme.font(12))
        words = column(self.title, self.subtitle, self.tally, self.grades, self.all_cards, spacing=2, margin=12)
        words.setStretch(3, 1)
        for button in (self.same, self.fresh):
            button.setFixedHeight(BUTTON_HEIGHT)
        self.lay_out(row(STRETCH, self._choices, STRETCH), words, row(self.same, self.fresh, spacing=6), margin=_MARGIN)

    def start(self, scenario: Scenario, title: str) -> None:
        self._scenario, self._nets = scenario, {True: [], False: []}
        self.grades.start_spot(scenario.left_out)
        self.title.setText(title)
        self.subtitle.setText(scenario.title)
        self.setWindowTitle(title)
        self.same.setVisible(scenario.same_cards is not None)
        self._deal(same_cards=scenario.same_cards is not None)

    def stop(self) -> None:
        drop_jobs(self)
        self.grades.clear()
        if self.dealer:
            self.dealer.stop()
            self.dealer.deleteLater()
            self.dealer = None

    def _deal(self, *, same_cards: bool) -> None:
        if (scenario := self._scenario) is None:
            return
        self.stop()
        self._same_cards, self._counted = same_cards, False
        self.arrange.hide()
        self._ask("Dealing…", quiet=True)
        self.felt.setFocus()
        deal = scenario.same_cards if same_cards and scenario.same_cards else scenario.deal
        run_job(self, partial(deal, self.rng), self._on_dealt, self._on_misdeal, key="deal")

    def _on_dealt(self, attempt: Attempt) -> None:
        self._deals += 1
        self.dealer = PracticeDealer(attempt, self._preferences, self)
        self.dealer.beat_shown.connect(self.show_beat)
        self.dealer.changed.connect(self.refresh)
        self.dealer.start()

    def _on_misdeal(self, error: BaseException) -> None:
        self._ask(f"This spot cannot be dealt for practice: {error}.")

    def _act(self, action: Action) -> None:
        if (dealer := self.dealer) and dealer.question:
            frame, place = dealer.frame, len(dealer.hand.log)
            dealer.act(action)
            self.grades.grade(dealer.hand, dealer.attempt.seat, place, frame)

    def _on_space(self) -> None:
        if self.dealer and self.dealer.is_over:
            self._deal(same_cards=self._same_cards)
        elif self.dealer:
            self.dealer.skip()

    def refresh(self) -> None:
        if (dealer := self.dealer) is None:
            return
        settings, view, nets = self.settings, dealer.question, self._nets[self._same_cards]
        frame = dealer.face_up if dealer.is_over and self.all_cards.isChecked() else dealer.frame
        amounts = frame.amounts(settings.in_big_blinds)
        arranging = view is not None and dealer.hand.phase is Phase.ARRANGING
        self.felt.hides_own_seat = arranging
        self.show_frame(frame, dealer.to_act)
        self.log.tell(frame, settings)
        if view and arranging:
            if self.arrange.isHidden():
                self.arrange.deal(frame)
            self.arrange.lie_over(self.felt, frame.chair_count, self.height() - _MARGIN)
            self.arrange.refresh(frame, None, settings)
        self.arrange.setVisible(arranging)

        if view and not arranging:
            self.question.ask("")
            self.bets.bet_sizes = settings.bet_sizes
            self.bets.offer(view, self._deals, amounts, my_turn=True)
            self._choices.setCurrentWidget(self.bets)
        elif dealer.is_over:
            net = dealer.hand.nets[dealer.attempt.seat]
            if not self._counted:
                nets.append(net)
            self._counted = True
            real = self._scenario.real_net if self._scenario else None
            words = f"This time: {amounts.signed(net)}." + (
                "" if real is None else f" The real hand: {amounts.signed(real)}."
            )
            again = f"Again, {'same' if self._same_cards else 'fresh'} cards"
            self._ask(words, Answer(again, "Space", self._on_space, "primary"))
        else:
            out = not frame.seats[frame.own_chair].in_hand
            self._ask("", *([Answer("Finish the hand", "Space", self._on_space)] if out else []))
        mean = amounts.signed(round(sum(nets) / len(nets))) if nets else ""
        played = f" · {counted(len(nets), 'hand')}, average {mean}" if nets else ""
        self.tally.setText(f"{'Same' if self._same_cards else 'Fresh'} cards{played}")

    def _ask(self, words: str, *answers: Answer, quiet: bool = False) -> None:
        self.bets.withdraw()
        self.question.ask(words, *answers, quiet=quiet)
        self._choices.setCurrentWidget(self.question)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.bets.picker.field.isVisible():
            self.bets.picker.roll(event)
