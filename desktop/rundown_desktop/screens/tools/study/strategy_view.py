"""One decision's strategy: its kinds of hands or Hold'em's grid, and beside them the single hands."""

from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QStackedWidget, QWidget

from rundown_bots.odds.breakdown import Sorting
from rundown_bots.study.charts import GridCell, grid_of
from rundown_bots.study.plays import Order, PlayRow, Plays
from rundown_desktop.screens.tools.study.hand_grid import HandGrid
from rundown_desktop.screens.tools.study.play_lists import HoldingList, PlayTree
from rundown_desktop.screens.tools.study.words import short_name
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, row, set_kind, show_page
from rundown_desktop.widgets.form import Dropdown

_TYPING_PAUSE_MS = 250


class Strategy(NamedTuple):
    """All that the view shows, worked out off the GUI thread."""

    plays: Plays
    rows: tuple[PlayRow, ...]
    cells: dict[tuple[int, int], GridCell]

    @classmethod
    def of(cls, plays: Plays, ways: list[Sorting], *, is_filtered: bool = False) -> "Strategy":
        rows = plays.rows(ways, "Hands that fit" if is_filtered else "All hands")
        return cls(plays, rows, grid_of(plays) if plays.game.hole_size == 2 else {})


class FilterField(QLineEdit):
    settled = Signal()
    """Typing has paused."""

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True)
        self.setAccessibleName("hand or range to show")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self.pause.timeout.connect(self.settled)
        self.textChanged.connect(lambda: self.pause.start())

    def fill(self, text: str) -> None:
        """Silently."""
        self.setText(text)
        self.pause.stop()

    def mark(self, *, invalid: bool) -> None:
        set_kind(self, "invalid" if invalid else "")


def under_heading(view: PlayTree | HoldingList) -> QWidget:
    page = QWidget()
    page.setLayout(column(view.heading, view, spacing=2))
    return page


class StrategyView(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.strategy: Strategy | None = None
        self._listed: PlayRow | GridCell | None = None
        self.order = Dropdown(
            "order of the hands", {Order.BEST: Order.BEST.value}, lambda: self._list_hands(self._listed)
        )
        """For its owner to place."""
        self.order.setFixedWidth(160)
        self.kinds, self.grid, self.hands = (
            PlayTree("kinds of hands", "Kind of hand", "Share"),
            HandGrid(),
            HoldingList(preferences),
        )
        self._left, self._kinds_page = QStackedWidget(), under_heading(self.kinds)
        self._left.addWidget(self._kinds_page)
        both = row(self._left, under_heading(self.hands), spacing=10)
        both.setStretch(0, 4)
        both.setStretch(1, 3)
        self.setLayout(both)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.kinds.chosen.connect(self._list_hands)
        self.grid.chosen.connect(self._list_hands)

    def show_left(self, page: QWidget | None) -> None:
        """None for the kinds."""
        show_page(self._left, page or self._kinds_page)

    def show_strategy(self, strategy: Strategy) -> None:
        self.strategy = strategy
        chosen, actions = self.order.value, strategy.plays.actions
        by_action = {place: f"{short_name(action)} first" for place, action in enumerate(actions)}
        self.order.offer({**{each: each.value for each in Order}, **by_action})
        self.order.choose(chosen)
        self._list_hands(strategy.rows[0])
        if self._left.currentWidget() is self._kinds_page:
            self.kinds.show_rows(actions, strategy.rows)
        elif self._left.currentWidget() is self.grid:
            self.grid.show_cells(actions, strategy.cells)

    def _list_hands(self, chosen: PlayRow | GridCell | None) -> None:
        if self.strategy and chosen and chosen.hands is not None:
            self._listed, plays = chosen, self.strategy.plays
            self.hands.show_hands(chosen.name, plays, plays.reordered(chosen.hands, self.order.value))
