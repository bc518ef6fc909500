"""One problem on the table: the answer first, the explanation after."""

from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QWidget

from rundown_bots.practice.drills.problem import Act, Arrange, Ask, Number, Pick, Problem, Verdict
from rundown_bots.practice.glossary.finding import pieces
from rundown_desktop import theme
from rundown_desktop.coach.glossary import CoachText
from rundown_desktop.coach.markup import with_terms
from rundown_desktop.coach.play_buttons import keys_for
from rundown_desktop.felt.composition import caption
from rundown_desktop.felt.frame import Beat, Frame, beats, opening_frame
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.screens.learn.classroom import LARGE_TEXT, MARGIN, Classroom
from rundown_desktop.screens.learn.close_up import CloseUp
from rundown_desktop.screens.learn.coach_answer import CoachAnswer
from rundown_desktop.screens.learn.explanation import Explanation
from rundown_desktop.screens.learn.number_answer import NumberAnswer
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import Settings
from rundown_desktop.table.arrange_panel import ArrangePanel
from rundown_desktop.table.bet_panel import BetPanel
from rundown_desktop.table.question_panel import Answer, QuestionPanel
from rundown_desktop.widgets.basics import STRETCH, column, label, row, set_kind
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_desktop.widgets.waiting import progress_bar
from rundown_engine.events import Acted
from rundown_engine.hand import Hand
from rundown_engine.view import seen_by, view_of

_LETTERS_A_LINE = 40
_MOST_ROOMY_ANSWERS = 4
_CROWDED = "font-size: 15px; padding: 9px 2px"


def _before_the_deal(problem: Problem) -> Frame:
    return opening_frame(problem.record, problem.record.chairs[problem.record.hero or 0])


def _beats(problem: Problem, hand: Hand) -> list[Beat]:
    events = (event if problem.face_up else seen_by(problem.record.hero, event) for event in hand.log)
    return list(beats(_before_the_deal(problem), events))


def _with_own_action(frame: Frame, played: Acted | None) -> Frame:
    """The player's tag would still tell of their action before the question, which reads as their answer to it."""
    if played:
        return next(beats(frame, [played])).frame
    return replace(frame, seats={**frame.seats, frame.own_chair: replace(frame.seats[frame.own_chair], last=None)})


class ProblemView(Classroom):
    """Its owner fills `heading`, deals the problems and keeps the score."""

    answered = Signal(bool)
    next_requested = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.problem: Problem | None = None
        self.verdict: Verdict | None = None
        self.next_text = "Next"
        self.also_offered: list[Answer] = []
        """Beside "Next", once the problem is answered."""
        self.in_chips = False
        """Whether amounts are in chips whatever the settings say."""
        self._answers: list[Any] = []
        self._empty_table: Frame | None = None
        self._frames: list[Frame] = []
        """The first is on show. A pot in halves has one for each."""

        self.log, self.explanation, self.close_up = HandLog(), Explanation(), CloseUp()
        self.coach = CoachAnswer()
        self.rule, self.complaint = CoachText(), label(kind="warning")
        self.rule.setProperty("kind", "quiet")
        self.buttons, self.number = QuestionPanel(button_width=100), NumberAnswer()
        self.busy = progress_bar("making the next problem")
        self._posed = 0
        self.heading: QBoxLayout = column(spacing=10)
        self._lay_out()
        self.arrange = ArrangePanel(self)
        self.arrange.suggest.hide()

        self.felt.resized.connect(self._place_arrange_panel)
        self.arrange.confirmed.connect(self._answer)
        self.number.given.connect(self._answer)
        self.number.refused.connect(self.complaint.setText)
        self.number.field.textChanged.connect(self.complaint.clear)
        add_shortcut(self.buttons, "Space", self._on_space)
        preferences.changed.connect(self._refresh)

    def _lay_out(self) -> None:
        self.complaint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.complaint.setFixedHeight(20)
        self.buttons.message.hide()
        self.busy.setMaximum(0)
        self.busy.setFixedWidth(220)
        self._inputs, self._working = QStackedWidget(), QWidget()
        self._working.setLayout(row(STRETCH, self.busy, STRETCH))
        self._inputs.addWidget(self.buttons)
        self._inputs.addWidget(self.number)
        self._inputs.addWidget(self._working)
        self._inputs.setFixedHeight(58)
        self.log.document().setDocumentMargin(0)
        self.teacher = column(self.heading, self.rule, spacing=14)
        for page in (self.log, self.close_up, self.explanation, self.coach):
            self.teacher.addWidget(page, 1000)
        self.teacher.addStretch(1)
        self._asking, self._betting, self._controls = QWidget(), QWidget(), QStackedWidget()
        self._asking.setLayout(column(STRETCH, self.complaint, self.prompt, self._inputs, spacing=4))
        self._controls.addWidget(self._asking)
        self._controls.addWidget(self._betting)
        self.lay_out(self._controls, self.teacher)

    def fit_text(self, pixels: int) -> None:
        self.rule.setFont(theme.font(pixels))
        self.log.set_large(pixels >= LARGE_TEXT)

    @cached_property
    def bets(self) -> BetPanel:
        """Made when first needed, since only lessons ask for a bet."""
        bets = BetPanel()
        bets.chosen.connect(self._answer)
        self._betting.setLayout(column(STRETCH, row(STRETCH, bets, STRETCH, spacing=0), spacing=0))
        return bets

    def wait(self, words: str = "Dealing…") -> None:
        """Nothing can be answered until the next problem."""
        self.problem = self.verdict = None
        self._offer()
        self._say(words, kind="quiet")
        for widget in (self.arrange, self.rule, self.explanation, self.coach, self.log, self.close_up):
            widget.hide()

    def wait_long(self, words: str) -> None:
        """The last hand's cards go, since they would look like a question that has stuck."""
        self.wait(words)
        self._inputs.setCurrentWidget(self._working)
        if self._empty_table:
            self.felt.show_frame(self._empty_table, self._settings)

    @property
    def is_unanswered(self) -> bool:
        return self.problem is not None and self.verdict is None

    def pose(self, problem: Problem) -> None:
        self.problem, self.verdict, self._answers = problem, None, []
        frame = _beats(problem, problem.record.hand)[-1].frame
        self._frames = [replace(frame, names_own_hand=problem.names_own_hand and not problem.face_up)]
        self._empty_table = _before_the_deal(problem)
        self._posed += 1
        question = [f"*{ask.prompt}*" for ask in problem.asks if isinstance(ask, Act)]
        held = self._terms_on_the_felt()
        parts = (with_terms(text, self._settings) for text in (*problem.rule.split("\n"), *held, *question))
        self.rule.show_html("".join(f"<p>{part}</p>" for part in parts), self._settings)
        self._ask(problem)

    def _terms_on_the_felt(self) -> list[str]:
        """The table cannot link its words for the player's hand, so a line that has terms is repeated here."""
        words = caption(self._frames[0]) if self._frames[0].game.boards == 1 else ""
        return [f"Your hand: {words[0].lower()}{words[1:]}."] if any(term for _, term in pieces(words)) else []

    @property
    def _settings(self) -> Settings:
        settings = self._preferences.settings
        return replace(settings, in_big_blinds=False) if self.in_chips else settings

    def _ask(self, problem: Problem) -> None:
        ask = problem.asks[len(self._answers)]
        self._say(ask.prompt)
        match ask:
            case Pick(_, options, actions):
                if sum(map(len, options)) > _LETTERS_A_LINE:
                    options = tuple("\n".join(text.rsplit(" ", 1)) for text in options)
                offered = enumerate(zip(options, keys_for(actions or [""] * len(options)), strict=True))
                self._offer(*(Answer(text, key, partial(self._answer, n), kind) for n, (text, (key, kind)) in offered))
            case Number():
                self._controls.setCurrentWidget(self._asking)
                self._inputs.setCurrentWidget(self.number)
                self.number.ask(ask)
            case Act():
                self._offer()
                settings, view = self._settings, view_of(problem.record.hand, problem.record.hero or 0)
                self.bets.withdraw()
                self.bets.bet_sizes = settings.bet_sizes
                self.bets.offer(view, self._posed, self._frames[0].amounts(settings.in_big_blinds), my_turn=True)
                self._controls.setCurrentWidget(self._betting)
            case Arrange():
                self._offer()
                self.arrange.deal(self._frames[0])
        self._refresh()

    def _answer(self, answer: Any) -> None:
        problem = self.problem
        if problem is None or self.verdict:
            return
        self._answers.append(answer)
        if len(self._answers) < len(problem.asks):
            self._ask(problem)
            return
        self.verdict = problem.judge(*self._answers)
        played = _beats(problem, self.verdict.outcome or problem.record.hand)
        self._frames = [beat.frame for beat in played if beat.frame.awards] or [played[-1].frame]
        if self.verdict.outcome is None:
            # The table counts the player's outs as if the other hand were hidden, and so would contradict the answer.
            frame = replace(played[-1].frame, names_own_hand=not problem.face_up)
            self._frames = [_with_own_action(frame, self.verdict.played)]
        if isinstance(problem.asks[-1], Act) and len(played) == len(_beats(problem, problem.record.hand)) + 1:
            self.felt.show_beat(played[-1], self._settings)
        self._say("" if isinstance(problem.asks[-1], Act) else problem.asks[-1].prompt, kind="quiet")
        self.answered.emit(self.verdict.right)
        self._offer_next()

    def _offer_next(self) -> None:
        other_half = [
            Answer(f"Light up {frame.awards[0].half.label}", "H", self._show_other_half) for frame in self._frames[1:2]
        ]
        self._offer(
            *other_half, *self.also_offered, Answer(self.next_text, "Return", self.next_requested.emit, "primary")
        )
        self.buttons.buttons["Return"].setMinimumWidth(220)
        self._refresh()

    def _on_space(self) -> None:
        if self.verdict:
            self.buttons.buttons["Return"].click()

    def _show_other_half(self) -> None:
        self._frames.reverse()
        self._offer_next()

    def _offer(self, *answers: Answer) -> None:
        self.buttons.ask("", *answers)
        for button in self.buttons.buttons.values():
            button.setStyleSheet(_CROWDED if len(answers) > _MOST_ROOMY_ANSWERS else "")
        self._controls.setCurrentWidget(self._asking)
        self._inputs.setCurrentWidget(self.buttons)
        self.felt.setFocus()

    def _say(self, text: str, kind: str = "") -> None:
        self.complaint.clear()
        self.prompt.setText(text)
        set_kind(self.prompt, kind)

    def _refresh(self) -> None:
        if (problem := self.problem) is None:
            return
        frame, settings, asking = self._frames[0], self._settings, self.verdict is None
        arranging = asking and isinstance(problem.asks[len(self._answers)], Arrange)
        self.felt.hides_own_seat = arranging
        self.felt.show_frame(frame, settings, [frame.own_chair] if asking and not problem.face_up else [])
        self.arrange.setVisible(arranging)
        if arranging:
            self._place_arrange_panel()
            self.arrange.refresh(frame, None, settings)
        self.rule.setVisible(asking)
        beside = None if arranging or not asking else self._beside_the_question(problem)
        self.log.setVisible(beside is self.log)
        self.log.tell(frame, settings)
        self.close_up.setVisible(beside is self.close_up)
        self.close_up.show_frame(frame, settings)
        advice = self.verdict and self.verdict.advice
        self.explanation.setVisible(not (asking or advice))
        self.coach.setVisible(bool(advice))
        if self.verdict and advice:
            self.coach.tell(advice, self.verdict.footnote, _beats(problem, problem.record.hand)[-1].frame, settings)
        elif self.verdict:
            self.explanation.explain(self.verdict, _as_given(problem, self._answers), settings)

    def _beside_the_question(self, problem: Problem) -> QWidget | None:
        return self.close_up if problem.face_up else self.log

    def _place_arrange_panel(self) -> None:
        if self._frames:
            self.arrange.lie_over(self.felt, self._frames[0].chair_count, self.height() - MARGIN)


def _as_given(problem: Problem, answers: list[Any]) -> str:
    if isinstance(problem.asks[0], Act):
        event = problem.record.hand.apply(answers[0]).log[len(problem.record.hand.log)]
        return f"You chose to {event.verb.name.lower()}" if isinstance(event, Acted) else ""
    said = [_in_words(ask, answer) for ask, answer in zip(problem.asks, answers, strict=True)]
    return f"You said {', then '.join(said)}" if all(said) else ""


def _in_words(ask: Ask, answer: Any) -> str:
    if isinstance(ask, Number):
        return f"{answer}%" if ask.unit == "%" else f"{answer:,}"
    return f"“{ask.options[answer]}”" if isinstance(ask, Pick) else ""
