"""The player's sittings, one to a row."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rundown_bots.coach.scoring import Accuracy
from rundown_desktop import figures, theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text
from rundown_desktop.screens.review.sittings import wording
from rundown_desktop.screens.review.sittings.accuracy_ring import draw_ring
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.icons import draw_icon
from rundown_desktop.widgets.item_options import area_of, state_of
from rundown_engine.history.origin import RUNDOWN, TOURNAMENT_CHIPS
from rundown_engine.library.sittings import SittingRow

Index = QModelIndex | QPersistentModelIndex
_ROW_HEIGHT, _RING = 78, 54


def _grades_text(sitting: SittingRow) -> str:
    if sitting.reviewed < sitting.hands:
        return f"{sitting.reviewed:,} of {sitting.hands:,} graded" if sitting.reviewed else "Open it to have it graded"
    if not sitting.weight:
        return "Nothing to grade"
    return f"{figures.counted(sitting.faulty)} with a mistake" if sitting.faulty else "No mistake"


def _result(sitting: SittingRow, in_big_blinds: bool) -> tuple[str, str]:
    """With its colour. A tournament's own chips are no gain or loss, so they never stand here."""
    if sitting.purse != TOURNAMENT_CHIPS:
        unit = wording.SittingUnit(sitting, in_big_blinds)
        return unit.text(unit.result, signed=True), theme.result_colour(unit.result)
    if sitting.tournament is None or sitting.tournament.net is None:
        return "No result yet" if sitting.source == RUNDOWN else "Result not known", theme.QUIET
    return wording.money_result(sitting), theme.result_colour(float(sitting.tournament.net))


class _SittingsModel(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.rows: Sequence[SittingRow] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.AccessibleTextRole:
            return None
        sitting = self.rows[index.row()]
        result, _colour = _result(sitting, in_big_blinds=False)
        return f"{wording.title_of(sitting)}, {wording.when_and_where(sitting)}, {result}, {_grades_text(sitting)}"


class SittingList(QListView):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._model = _SittingsModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_RowPainter(self, preferences))
        self.setAccessibleName("sittings, the latest first")
        self.setUniformItemSizes(True)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QListView { background: transparent; border: none; }")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def rows(self) -> Sequence[SittingRow]:
        return self._model.rows

    @property
    def chosen(self) -> SittingRow | None:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def show_rows(self, rows: Sequence[SittingRow]) -> None:
        if [row.id for row in rows] == [row.id for row in self.rows]:
            self._model.rows = rows
            self.viewport().update()
            return
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.setCurrentIndex(self._model.index(0))


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: SittingList, preferences: Preferences) -> None:
        super().__init__(view)
        self._view, self._preferences = view, preferences

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        sitting, rect = self._view.rows[index.row()], area_of(option).adjusted(0, 0, 0, -6)
        is_marked = state_of(option) & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_box(painter, rect, 12, theme.LINE if is_marked else theme.PANEL)
        ring = QRectF(rect.left() + 12, rect.top() + 9, _RING, _RING)
        accuracy = Accuracy(sitting.points, sitting.weight).percent
        draw_box(painter, ring, _RING / 2, theme.GROUND)
        draw_ring(painter, ring, accuracy, 4.5)
        draw_text(painter, ring, figures.NOTHING if accuracy is None else f"{accuracy}%", 14, bold=True)
        upper = QRectF(ring.right() + 16, rect.top() + 12, rect.right() - ring.right() - 60, 26)
        lower, room = upper.translated(0, 23), -230
        draw_text(painter, upper.adjusted(0, 0, room, 0), wording.title_of(sitting), 17, bold=True, align=LEFT)
        draw_text(painter, lower.adjusted(0, 0, room, 0), wording.when_and_where(sitting), 14, theme.QUIET, align=LEFT)
        result, ink = _result(sitting, self._preferences.settings.in_big_blinds)
        draw_text(painter, upper, result, 19, ink, bold=True, align=RIGHT)
        draw_text(painter, lower, _grades_text(sitting), 13, theme.QUIET, align=RIGHT)
        draw_icon(painter, "forward", QPointF(rect.right() - 22, rect.center().y()), 16, theme.QUIET)
