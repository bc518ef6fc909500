"""One spot as the coach sees it: why, the key figures, each option's worth, and the opponents' likely hands."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import CAVEAT, Advice, Grade, Option
from rundown_desktop import theme
from rundown_desktop.coach.bars import Bar, Bars, Tiles
from rundown_desktop.coach.markup import marked_up
from rundown_desktop.coach.words import GRADE_COLOURS, option_name, worth
from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.basics import column, label, row

_LIKELY_COLOUR = "#4f9cf0"
_DEEPEST_SHOWN = 99


def wrapping(kind: str = "") -> QLabel:
    made = label(kind=kind, wrap=True)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
    policy = made.sizePolicy()
    policy.setHeightForWidth(True)
    made.setSizePolicy(policy)
    return made


class AdviceView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading, self.grade, self.why = wrapping("heading"), label(), wrapping()
        self.why.setTextFormat(Qt.TextFormat.RichText)
        self.grade.setFixedHeight(24)
        self.tiles, self.options = Tiles(), Bars("what each choice is worth")
        self._options_heading = wrapping("section")
        self._likely_layout = column(spacing=4)
        self.likely: list[tuple[QLabel, Bars]] = []
        caveat = wrapping("quiet")
        caveat.setText(CAVEAT)
        caveat.setFont(theme.font(11))
        title = row(self.heading, self.grade)
        title.setStretch(0, 1)
        figures = (self.tiles, 2, self._options_heading, self.options, caveat, self._likely_layout)
        self.setLayout(column(title, self.why, 2, *figures, spacing=5))

    def show_advice(self, heading: str, advice: Advice, grade: Grade | None, frame: Frame, settings: Settings) -> None:
        self.heading.setText(heading)
        self.grade.setVisible(grade is not None)
        if grade:
            self.grade.setText(grade.value.capitalize())
            look = f"color: {theme.GROUND}; background: {GRADE_COLOURS[grade]}; font-weight: 600; font-size: 12px"
            self.grade.setStyleSheet(f"{look}; border-radius: 12px; padding: 0 10px")
        self.why.setText(marked_up(advice.why, settings))
        splitting = bool(advice.best.holdem)
        self.tiles.setVisible(not splitting)
        depth = f"{advice.stack_to_pot:.1f}" if advice.stack_to_pot < _DEEPEST_SHOWN else f"{_DEEPEST_SHOWN}+"
        price = [(f"{advice.price:.0%}", "needed to call")] * bool(advice.price)
        self.tiles.show_tiles([(f"{advice.equity:.0%}", "equity v. range"), *price, (depth, "stack to pot")])
        self._options_heading.setText("HOLD’EM · OMAHA · WHOLE POT" if splitting else "WHAT EACH CHOICE IS WORTH")
        self.options.show_bars([_bar(advice, option, frame, settings) for option in advice.options])
        self._show_likely(advice, frame.names)

    def _show_likely(self, advice: Advice, names: Sequence[str]) -> None:
        while len(self.likely) < len(advice.likely):
            self.likely.append((wrapping("section"), Bars("likely hands")))
            self.likely[-1][0].setContentsMargins(0, 6, 0, 0)
            for widget in self.likely[-1]:
                self._likely_layout.addWidget(widget)
        for place, (heading, bars) in enumerate(self.likely):
            for widget in (heading, bars):
                widget.setVisible(place < len(advice.likely))
        for likely, (heading, bars) in zip(advice.likely, self.likely, strict=False):
            heading.setText(f"{names[likely.seat]} likely holds{f', {likely.half}' * bool(likely.half)}".upper())
            bars.show_bars([Bar(kind, share, f"{share:.0%}", _LIKELY_COLOUR) for kind, share in likely.kinds])


def _bar(advice: Advice, option: Option, frame: Frame, settings: Settings) -> Bar:
    grade = grade_of(advice, option)
    colour = GRADE_COLOURS[grade] if option.played and grade.is_fault else "#56677a" if grade.is_fault else theme.GOOD
    name = option_name(option, frame.amounts(settings.in_big_blinds)) + " (played)" * option.played
    # Splits lie close together, so their bars start at the worst.
    value = option.share - advice.options[-1].share if option.holdem else option.ev_bb
    return Bar(name, value, worth(option), colour, option.played)
