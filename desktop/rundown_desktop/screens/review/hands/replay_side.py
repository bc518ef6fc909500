"""Beside the replayer's table: the coach at each of the seat's decisions, and the hand's story in between."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QWidget

from rundown_bots.coach.verdicts import Advice, Grade, GradedDecision
from rundown_desktop.coach.advice_view import AdviceView, advice_area
from rundown_desktop.coach.play_buttons import Facing
from rundown_desktop.coach.wrapping import size_text, wrapping
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.hand_log import HandLog
from rundown_desktop.screens.review.hands.second_try import SecondTry
from rundown_desktop.screens.review.hands.shares import SharePlot
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.basics import column, label

_ROOM_FOR_BOTH = 900
_LARGE_FROM = QSize(500, 780)


class ReplaySide(QFrame):
    """The coach's parts are made when first shown, so that opening a hand does not hold the window."""

    tried = Signal(object)
    """With the option that the player chose on a second try."""

    def __init__(self, footer: QWidget) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self.summary, self.hint = label(kind="heading"), wrapping("quiet")
        self.note, self.pot_odds = wrapping("warning"), wrapping("note")
        self.log, self.shares = HandLog(), SharePlot()
        self.log.document().setDocumentMargin(0)
        self._heading = QWidget()
        self._heading.setLayout(column(self.summary, self.hint, spacing=2))
        self._on_top: QWidget = self._heading
        self._column = column(self._heading, self.note, self.log, self.pot_odds, self.shares, footer, spacing=10)
        self._column.setContentsMargins(18, 16, 14, 14)
        self._column.setStretchFactor(self.log, 1)
        self.setLayout(self._column)

    @cached_property
    def view(self) -> AdviceView:
        return AdviceView()

    @cached_property
    def aside(self) -> QLabel:
        """Below the advice: what the grade does not rest on."""
        return wrapping("quiet")

    @cached_property
    def advice_area(self) -> QScrollArea:
        self._column.insertWidget(0, area := advice_area(self.view, self.aside), 3)
        area.hide()
        return area

    @cached_property
    def second_try(self) -> SecondTry:
        self._column.insertWidget(0, second_try := SecondTry())
        second_try.chosen.connect(self.tried)
        second_try.hide()
        return second_try

    def show_story(self) -> None:
        self._put_on_top(self._heading)

    def show_question(self, decision: GradedDecision, facing: Facing, *, is_first_look: bool) -> None:
        self.second_try.ask(decision, facing, is_first_look=is_first_look)
        self._put_on_top(self.second_try)

    def show_advice(
        self, advice: Advice, grade: Grade, frame: Frame, settings: Settings, aside: Sequence[str], is_sharpening: bool
    ) -> None:
        self.view.show_advice(advice, grade, frame, settings, is_sharpening=is_sharpening)
        self.aside.setText("\n".join(aside))
        if self._on_top is not self.advice_area:
            self.advice_area.verticalScrollBar().setValue(0)
        self._put_on_top(self.advice_area)

    def _put_on_top(self, part: QWidget) -> None:
        if part is not self._on_top:
            self._on_top.hide()
            self._on_top = part
        part.show()
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_large = self.size().boundedTo(_LARGE_FROM) == _LARGE_FROM
        self.log.set_large(is_large)
        self.shares.plot.setFixedHeight(190 if is_large else 96)
        sizes = {self.summary: 17, self.hint: 14, self.note: 14, self.pot_odds: 12, self.shares.heading: 12}
        for text, pixels in sizes.items():
            size_text(text, round(pixels * 1.3) if is_large else pixels)
        self._fit()

    def _fit(self) -> None:
        has_advice = isinstance(self._on_top, QScrollArea)
        self.log.setVisible(not has_advice or self.height() >= _ROOM_FOR_BOTH)
        self.shares.setVisible(self._on_top is self._heading)
        for text in (self.note, self.pot_odds):
            text.setVisible(bool(text.text()) and not has_advice)

    def show_note(self, text: str) -> None:
        self.note.setText(text)
        self._fit()
