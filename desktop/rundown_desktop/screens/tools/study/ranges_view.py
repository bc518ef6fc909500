"""Both ranges side by side: what they hold, their equity curves, and who has more of the nuts."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from rundown_bots.study.comparing import Held, RangeComparison
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text
from rundown_desktop.odds_figures import percent
from rundown_desktop.screens.tools.study.trees import Heading, PaintedTree
from rundown_desktop.screens.tools.study.words import PLAYER_COLOURS
from rundown_desktop.widgets.basics import column, label, row
from rundown_desktop.widgets.plot import Axis, Curve, Plot

_FIGURE_WIDTH = 50
_HANDS_AXIS = Axis(0, 1, {0: "Worst hand", 0.5: "Each hand’s equity", 1: "Best hand"})
_EQUITY_AXIS = Axis(0, 1, {quarter / 4: f"{25 * quarter}%" for quarter in range(5)})
_CLEAR_LEAD = 1.2
"""A player has more of the nuts with this many times as much."""


def _halves(rect: QRectF) -> list[QRectF]:
    left = 0.42 * rect.right()
    width = (rect.right() - left) / 2
    return [QRectF(left + player * width, rect.top(), width - 6, rect.height()) for player in (0, 1)]


class HeldTree(PaintedTree):
    def __init__(self) -> None:
        super().__init__("what both ranges hold")
        self.names: Sequence[str] = ("", "")
        self.heading = Heading(self._draw_heading)

    def _draw_heading(self, painter: QPainter, rect: QRectF) -> None:
        draw_text(painter, rect.adjusted(4, 0, 0, 0), "Share of each range", 11, theme.QUIET, bold=True, align=LEFT)
        for half, name, colour in zip(_halves(rect), self.names, PLAYER_COLOURS, strict=True):
            draw_text(painter, half.adjusted(_FIGURE_WIDTH + 6, 0, 0, 0), name, 12, colour, bold=True, align=LEFT)

    def draw_node(self, painter: QPainter, rect: QRectF, node: Held) -> None:
        if not node.shares:
            draw_text(painter, rect.adjusted(4, 0, 0, 0), node.name.upper(), 12, theme.QUIET, bold=True, align=LEFT)
            return
        halves = _halves(rect)
        draw_text(painter, rect.adjusted(4, 0, halves[0].left() - rect.right(), 0), node.name, 13, align=LEFT)
        for half, share, colour in zip(halves, node.shares, PLAYER_COLOURS, strict=True):
            has_more, figure = (
                share == max(node.shares) > 0,
                QRectF(half.left(), half.top(), _FIGURE_WIDTH, half.height()),
            )
            draw_text(
                painter, figure, f"{share:.1%}", 13, theme.TEXT if has_more else theme.QUIET, bold=has_more, align=RIGHT
            )
            width = (half.width() - _FIGURE_WIDTH - 6) * share
            draw_box(painter, QRectF(figure.right() + 6, half.center().y() - 5, max(1, width), 10), 2, colour)

    def words_for(self, node: Held) -> str:
        shares = (f"{name} {percent(share, 1)}" for name, share in zip(self.names, node.shares, strict=False))
        return ", ".join([node.name, *shares])


def _equity_curves(names: Sequence[str], comparison: RangeComparison) -> list[Curve]:
    return [
        Curve(
            [place / (len(equities) - 1) for place in range(len(equities))],
            list(equities),
            PLAYER_COLOURS[player],
            Qt.PenStyle.DashLine if player else Qt.PenStyle.SolidLine,
            name=f"{names[player]} {comparison.equities[player]:.1%}",
        )
        for player, equities in enumerate(comparison.curves)
    ]


class RangesView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tree, self.curves, self.summary = HeldTree(), Plot("equity curves"), label(wrap=True)
        right = column(self.summary, self.curves)
        right.setStretch(1, 1)
        both = row(column(self.tree.heading, self.tree, spacing=2), right, spacing=14)
        both.setStretch(0, 4)
        both.setStretch(1, 3)
        self.setLayout(both)

    def show_comparison(self, names: Sequence[str], comparison: RangeComparison) -> None:
        self.tree.names = names
        self.curves.show_curves(_equity_curves(names, comparison), _HANDS_AXIS, _EQUITY_AXIS)
        self.tree.show_nodes([Held("The top and the bottom", (), comparison.tops), *comparison.kinds])
        ahead = int(comparison.equities[1] > comparison.equities[0])
        sentences = [f"{names[ahead]} is ahead, with {comparison.equities[ahead]:.1%} of the equity."]
        nuts = comparison.tops[0]
        fewer, more = sorted(nuts.shares)
        if more >= max(0.001, _CLEAR_LEAD * fewer):
            sentences.append(f"{names[nuts.shares.index(more)]} has {nuts.name.lower()} more often:")
        else:
            sentences.append(f"Both have {nuts.name.lower()} about as often:")
        self.summary.setText(f"{' '.join(sentences)} {more:.1%} against {fewer:.1%}.")
        self.update()
