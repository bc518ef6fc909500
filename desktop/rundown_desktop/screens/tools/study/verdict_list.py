"""The verdicts on a practice hand's decisions, the newest first."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_bots.study.practice import ActionGrade
from rundown_desktop import theme
from rundown_desktop.coach.words import GRADE_COLOURS
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text
from rundown_desktop.screens.tools.study.words import colours_of, short_name, value_text

_HEAD, _LINE, _GAP = 34, 21, 8


def verdict_words(verdict: ActionGrade) -> tuple[str, str]:
    loss = f", lost {verdict.loss:,.2f} bb" if verdict.grade.is_fault else ""
    return f"{verdict.street.label}: {short_name(verdict.actions[verdict.chosen])}", verdict.grade.capitalize() + loss


class VerdictList(QWidget):
    verdicts: Sequence[ActionGrade] = ()

    def show_verdicts(self, verdicts: Sequence[ActionGrade]) -> None:
        self.verdicts = verdicts[::-1]
        self.setMinimumHeight(sum(_height(each) + _GAP for each in verdicts))
        self.setAccessibleName(". ".join(": ".join(verdict_words(each)) for each in self.verdicts) or "verdicts")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, top = QPainter(self), 0
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not self.verdicts:
            draw_text(painter, QRectF(0, 0, self.width(), 60), "Each decision gets its verdict here.", 13, theme.QUIET)
        for verdict in self.verdicts:
            _draw(painter, QRectF(0, top, self.width() - 2, _height(verdict)), verdict)
            top += _height(verdict) + _GAP


def _height(verdict: ActionGrade) -> int:
    return _HEAD + _LINE * len(verdict.actions) + 8


def _draw(painter: QPainter, rect: QRectF, verdict: ActionGrade) -> None:
    draw_box(painter, rect, 9, theme.RAISED)
    played, grade = verdict_words(verdict)
    head = QRectF(10, rect.top(), rect.width() - 20, _HEAD)
    draw_text(painter, head.adjusted(0, 0, -0.55 * head.width(), 0), played, 14, bold=True, align=LEFT)
    colour = GRADE_COLOURS[verdict.grade]
    draw_text(painter, head.adjusted(0.45 * head.width(), 0, 0, 0), grade, 14, colour, bold=True, align=RIGHT)
    for place, (action, colour) in enumerate(zip(verdict.actions, colours_of(verdict.actions), strict=True)):
        line, is_chosen = QRectF(10, head.bottom() + place * _LINE, head.width(), _LINE), place == verdict.chosen
        ink, frequency = theme.TEXT if is_chosen else theme.QUIET, verdict.mix.frequencies[place]
        draw_text(painter, line, short_name(action), 13, ink, bold=is_chosen, align=LEFT)
        bar = QRectF(line.left() + 88, line.center().y() - 4, line.width() - 204, 8)
        draw_box(painter, bar, 3, theme.GROUND)
        bar.setWidth(bar.width() * frequency)
        draw_box(painter, bar, 3, colour)
        draw_text(painter, line.adjusted(0, 0, -72, 0), f"{frequency:.0%}", 13, ink, bold=is_chosen, align=RIGHT)
        draw_text(painter, line, f"{value_text(verdict.mix.values[place])} bb", 13, ink, bold=is_chosen, align=RIGHT)
