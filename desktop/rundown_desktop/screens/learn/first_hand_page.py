"""The guided first hand: three plain buttons, no clock, and a guide who says what there is to see."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rundown_bots.practice.lessons import first_hand
from rundown_desktop.coach.play_buttons import KINDS
from rundown_desktop.felt.frame import Beat
from rundown_desktop.screens.learn.classroom import Classroom, for_a_beginner
from rundown_desktop.screens.learn.explanation import Explanation
from rundown_desktop.screens.learn.practice_dealer import PracticeDealer
from rundown_desktop.screens.learn.step_marks import StepMarks
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import Settings
from rundown_desktop.services.sounds import Sounds, sound_of
from rundown_desktop.table.question_panel import Answer, QuestionPanel
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_engine.actions import Action
from rundown_engine.events import Street
from rundown_engine.hand import Hand

_STAGES = ("BEFORE THE FLOP", "THE FLOP", "THE TURN", "THE RIVER", "THE SHOWDOWN")


class FirstHandPage(Classroom):
    played = Signal()
    skipped = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setWindowTitle("Your first hand")
        self._preferences, self._sounds = preferences, Sounds(preferences, self)
        self._sounds.load()
        self.dealer: PracticeDealer | None = None
        self.ways_on: list[Answer] = []
        """Offered once the hand is over. Its owner sets them on `played`."""
        self._knows_holdem = self._has_ended = False
        self._last_decision: Hand | None = None
        self.stage, self.marks, self.guide = label(kind="section"), StepMarks(), Explanation(larger_by=2)
        self.buttons = QuestionPanel(button_width=170)
        self.buttons.message.hide()
        self.skip = KeyButton("Skip this hand", "S", self.skipped.emit, kind="small")
        controls = QWidget()
        controls.setLayout(column(STRETCH, self.prompt, self.buttons, spacing=4))
        heading = row(label("YOUR FIRST HAND", "section"), STRETCH, self.stage)
        teacher = column(heading, self.marks, 4, self.guide, row(STRETCH, self.skip), spacing=10)
        self.lay_out(controls, teacher)
        self.felt.extras = lambda frame: for_a_beginner(frame, self._settings)
        add_shortcut(self, "Space", lambda: self.dealer.skip() if self.dealer else None)
        preferences.changed.connect(self._refresh)

    @property
    def _settings(self) -> Settings:
        return replace(self._preferences.settings, lights_playing_cards=True, in_big_blinds=False)

    def start(self, knows_holdem: bool) -> None:
        self._knows_holdem = knows_holdem
        self._deal(None)

    def stop(self) -> None:
        if self.dealer:
            self.dealer.stop()
            self.dealer.deleteLater()
            self.dealer = None

    def _deal(self, hand: Hand | None) -> None:
        self.stop()
        self._has_ended = False
        self.dealer = PracticeDealer(first_hand.attempt(hand), self._preferences, self)
        self.dealer.beat_shown.connect(self._show_beat)
        self.dealer.changed.connect(self._refresh)
        self.dealer.start()
        self.felt.setFocus()

    def _show_beat(self, beat: Beat) -> None:
        self.felt.show_beat(beat, self._settings)
        if self.isVisible():
            self._sounds.play(sound_of(beat))

    def _act(self, action: Action) -> None:
        if (dealer := self.dealer) and dealer.question:
            self._last_decision = dealer.hand
            dealer.act(action)

    def _refresh(self) -> None:
        if (dealer := self.dealer) is None:
            return
        hand = dealer.hand
        self.felt.show_frame(dealer.frame, self._settings, dealer.to_act)
        has_folded, has_ended = first_hand.has_folded(hand), bool(dealer.frame.awards)
        if not (dealer.question or has_folded or has_ended):
            self._ask("The hand goes on…")
            return
        tip, stage = first_hand.tip(hand, self._knows_holdem), 4 if has_ended else list(Street).index(hand.street)
        self.guide.tell(tip.title, tip.paragraphs, self._settings)
        self.stage.setText(_STAGES[stage])
        self.marks.show_marks([True] * (stage + has_ended), len(_STAGES), stage)
        self.skip.setVisible(not has_ended)
        if has_folded:
            dealer.stop()
            take_back = Answer("Take it back", "Return", partial(self._deal, self._last_decision), "primary")
            self._ask("In this hand, you may change your mind.", take_back)
        elif has_ended:
            if not self._has_ended:
                self._has_ended = True
                self.played.emit()
            self._ask(tip.advice, *self.ways_on)
        else:
            kinds = KINDS | {"R" if tip.suggests_raise else "C": "primary"}
            offered = zip(first_hand.choices(hand), kinds, kinds.values(), strict=True)
            self._ask(
                tip.advice,
                *(Answer(text, key, partial(self._act, action), kind) for (text, action), key, kind in offered),
            )

    def _ask(self, words: str, *answers: Answer) -> None:
        self.prompt.setText(words)
        self.buttons.ask(words, *answers)
