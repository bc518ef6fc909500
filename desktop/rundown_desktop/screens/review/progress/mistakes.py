"""What the player's mistakes cost over time, by leak, street and position."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from rundown_bots.coach.verdicts import CAVEAT
from rundown_desktop import figures, theme
from rundown_desktop.felt.drawing import RIGHT, draw_box, draw_text
from rundown_desktop.screens.review.progress.losses import GROUPINGS, Losses, Trend, over_time
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.figure_table import draw_cell

_HEADER, _ROW, _FIGURE = 26, 52, 17
_NAME_WIDTH, _OVERALL_WIDTH, _GAP = 300, 60, 24
_WIDEST_BAR = 56


class _Trends(QWidget):
    """A row of bars for each group, all on one scale."""

    def __init__(self) -> None:
        super().__init__()
        self.trends: list[Trend] = []
        self._starts: tuple[int | None, ...] = ()
        self.setAccessibleName("loss for each 100 hands, over time")

    def show_trends(self, trends: list[Trend], starts: tuple[int | None, ...]) -> None:
        self.trends, self._starts = trends, starts
        self.setFixedHeight(_HEADER + _ROW * len(trends))
        spoken = (f"{each.name}: {', '.join(f'{rate:.0f}' for rate in each.by_period)}" for each in trends)
        self.setAccessibleDescription(". ".join(spoken))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        left = _NAME_WIDTH + _OVERALL_WIDTH + _GAP
        step = (self.width() - left) / max(1, len(self._starts))
        tallest = max((rate for trend in self.trends for rate in trend.by_period), default=0) or 1
        draw_text(painter, QRectF(_NAME_WIDTH, 0, _OVERALL_WIDTH, _HEADER), "bb/100", 12, theme.QUIET, align=RIGHT)
        for period, start in enumerate(self._starts):
            draw_text(painter, QRectF(left + period * step, 0, step, _HEADER), figures.day_text(start), 12, theme.QUIET)
        for place, trend in enumerate(self.trends):
            top, colour = _HEADER + place * _ROW, theme.BLUE if place else theme.ACCENT
            draw_box(painter, QRectF(0, top + _ROW - 1, self.width(), 1), 0, theme.LINE)
            count = figures.counted(trend.mistakes, "mistake")
            draw_cell(painter, QRectF(0, top, _NAME_WIDTH, _ROW), trend.name, count, theme.TEXT)
            overall = QRectF(_NAME_WIDTH, top, _OVERALL_WIDTH, _ROW)
            draw_text(painter, overall, f"{trend.overall:,.1f}", 17, bold=True, align=RIGHT)
            for period, rate in enumerate(trend.by_period):
                height, width = (_ROW - _FIGURE - 4) * rate / tallest, min(_WIDEST_BAR, step - 8)
                bar = QRectF(left + period * step + (step - width) / 2, top + _ROW - 1 - height, width, height)
                draw_box(painter, bar, 2, colour)
                figure = QRectF(bar.left(), bar.top() - _FIGURE, width, _FIGURE)
                draw_text(painter, figure, f"{rate:,.0f}", 12, theme.TEXT if rate else theme.QUIET)


class MistakesSection(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self._losses = over_time([], [])
        self.grouping = ChoiceButtons("mistakes by", {name: f"By {name}" for name in GROUPINGS}, kind="small")
        self.chart, self.note = _Trends(), label(kind="quiet", wrap=True)
        heading = row(label("What your mistakes cost, over time", "heading"), STRETCH, self.grouping)
        self.setLayout(column(heading, self.chart, self.note, margin=16))
        self.grouping.chosen.connect(self._draw)

    def show_losses(self, losses: Losses) -> None:
        self._losses = losses
        self._draw()

    def _draw(self) -> None:
        losses = self._losses
        for widget in (self.chart, self.grouping):
            widget.setVisible(losses.hands > 0)
        groups = losses.by_grouping[self.grouping.value]
        self.chart.show_trends([losses.whole, *groups], losses.starts)
        if not losses.hands:
            self.note.setText("The coach has not graded any of these hands yet.")
            return
        each = f", about {losses.hands // len(losses.starts):,} to a column" if len(losses.starts) > 1 else ""
        self.note.setText(
            f"Big blinds lost in 100 hands, without slips, over {figures.counted(losses.hands)}{each}. {CAVEAT}"
        )
