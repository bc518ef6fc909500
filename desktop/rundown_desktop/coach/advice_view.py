"""One spot as the coach tells it: a verdict, one sentence, one picture and the options. The rest is under More."""

from functools import cached_property

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import Advice, Grade, GradedOption, in_button_order
from rundown_desktop import theme
from rundown_desktop.coach import words
from rundown_desktop.coach.advice_details import AdviceDetails
from rundown_desktop.coach.glossary import CoachText
from rundown_desktop.coach.grade_marks import GradeMark
from rundown_desktop.coach.picture_view import PictureView
from rundown_desktop.coach.play_buttons import Facing
from rundown_desktop.coach.value_bars import ValueBar, ValueBars
from rundown_desktop.coach.wrapping import take_any_width, wrapping
from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.form import scrolling

_LEAST_SPAN_IN_POTS, _LEAST_SPAN_OF_SHARES = 0.3, 0.1
_SPLITS_SHOWN = 4
# From each width on, the sizes of the verdict, the sentence and the bars.
_TEXT_SIZES = ((430, (26, 21, 16)), (370, (23, 18, 15)), (300, (20, 16, 14)), (0, (17, 15, 13)))


class AdviceView(QWidget):
    unfolded = Signal()
    verdict_changed = Signal()
    """To another spot's, or to another on the same spot."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Advice, Frame, Settings] | None = None
        self.mark, self.verdict, self.better = GradeMark(), wrapping(), wrapping()
        self.caveat, self.sentence = wrapping("caution"), CoachText()
        self.picture, self.caption, self.options = PictureView(), wrapping("note"), ValueBars()
        self.more = KeyButton("More", action=self._show_details, kind="legend")
        self.more.setCheckable(True)
        self.more.setToolTip("The figures behind this, and what the opponents are likely to hold")
        take_any_width(self.sentence)
        heading = row(self.mark, column(self.verdict, self.better, spacing=0), spacing=12)
        heading.setStretch(1, 1)
        bars = column(self.caption, self.options, spacing=2)
        self._column = column(heading, self.sentence, self.picture, bars, self.caveat, row(self.more, STRETCH))
        self.setLayout(self._column)
        self._size_text()

    @cached_property
    def details(self) -> AdviceDetails:
        self._column.addWidget(details := AdviceDetails())
        return details

    def show_advice(
        self, advice: Advice, grade: Grade | None, frame: Frame, settings: Settings, *, is_sharpening: bool = False
    ) -> None:
        """Without a grade, nothing has been played yet."""
        reason, facing, before = advice.reason, Facing.in_frame(frame, settings.in_big_blinds), self._shown
        self._shown = advice, frame, settings
        self.mark.setVisible(grade is not None)
        self.mark.show_grade(grade or Grade.BEST)
        self.verdict.setText(words.with_all_in(reason.verdict, facing))
        self.better.setText(words.with_all_in(reason.better, facing))
        self.better.setVisible(bool(reason.better))
        ink = theme.GOOD if grade and grade.is_fault else theme.QUIET
        self.better.setStyleSheet(f"color: {ink}")
        self.sentence.say(words.in_own_unit(reason.sentence, facing.amounts), settings)
        self.picture.show_picture(reason.picture, settings.four_colours)
        if advice.best.sets_hands:
            self.caption.setText(f"Share of the pot, by the cards {'on each board' if advice.best.hands else 'kept'}")
            self.options.show_bars(_split_bars(advice, facing), _LEAST_SPAN_OF_SHARES)
        else:
            self.caption.setText("Average win or loss: longer is better")
            self.options.show_bars(_play_bars(advice, facing), _LEAST_SPAN_IN_POTS * advice.pot_bb)
        self.caveat.setText(words.caveat(advice, is_sharpening=is_sharpening))
        self.caveat.setVisible(bool(self.caveat.text()))
        self._show_details(by_hand=False)
        if before and (before[0].reason.verdict, before[1].story) != (reason.verdict, frame.story):
            self.verdict_changed.emit()

    def _show_details(self, *, by_hand: bool = True) -> None:
        is_open = self.more.isChecked()
        self.more.setText("Less  ↑" if is_open else "More  ↓")
        if is_open and self._shown:
            self.details.show_advice(*self._shown)
        if is_open or "details" in vars(self):
            self.details.setVisible(is_open)
        if is_open and by_hand:
            self.unfolded.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_text()

    def _size_text(self) -> None:
        verdict, sentence, bars = next(sizes for width, sizes in _TEXT_SIZES if self.width() >= width)
        self.verdict.setFont(theme.font(verdict, bold=True))
        self.better.setFont(theme.font(bars, bold=True))
        self.sentence.setFont(theme.font(sentence))
        self.mark.setFixedSize(2 * verdict, 2 * verdict)
        self.options.set_text_size(bars)
        self._column.setSpacing(sentence - 7)


def advice_area(view: AdviceView, *below: QWidget) -> QScrollArea:
    """It scrolls down to the details when they are opened, and back up for a new verdict."""
    page = QWidget()
    page.setLayout(column(view, *below, STRETCH))
    page.setContentsMargins(0, 0, 6, 0)
    area = scrolling(page)
    bar = area.verticalScrollBar()
    view.unfolded.connect(lambda: QTimer.singleShot(20, area, lambda: bar.setValue(view.more.y())))
    view.verdict_changed.connect(lambda: bar.setValue(0))
    return area


def _play_bars(advice: Advice, facing: Facing) -> list[ValueBar]:
    options = in_button_order(advice.options)
    return [_bar(advice, each, facing, each.ev_bb, words.amount_of(each.ev_bb, facing.amounts)) for each in options]


def _split_bars(advice: Advice, facing: Facing) -> list[ValueBar]:
    """The best few and the player's."""
    options = [each for place, each in enumerate(advice.options) if place < _SPLITS_SHOWN or each.played]
    return [_bar(advice, each, facing, each.share, f"{each.share:.1%}") for each in options]


def _bar(advice: Advice, option: GradedOption, facing: Facing, value: float, figure: str) -> ValueBar:
    name = words.option_name(option, facing)
    if option.played:
        return ValueBar(name, value, figure, words.GRADE_COLOURS[grade_of(advice, option)], "You")
    if option is advice.best:
        return ValueBar(name, value, figure, theme.GOOD, "Best")
    return ValueBar(name, value, figure, theme.QUIET)
