"""The table whose charts are on show."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from rundown_bots.study.charts import ChartTable
from rundown_desktop.screens.tools.study.words import bb
from rundown_desktop.widgets.basics import row
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.game_choice import CHAIR_LABELS, ONE_BOARD_LABELS, limit_for
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand_setup import RAKE_CAP_IN_BIG_BLINDS, RAKE_PERCENT, Straddler

_STACKS = (6, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 150, 200, 250, 300)
_Forced = tuple[float, Straddler | None]
_USUAL_FORCED: tuple[_Forced, ...] = ((0, None), (0.1, None), (0.25, None), *((0, each) for each in Straddler))
_STRADDLES = {None: "", Straddler.UNDER_THE_GUN: "Straddle", Straddler.BUTTON: "Button straddle"}


class TableChoice(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.game = Dropdown("game", ONE_BOARD_LABELS)
        self.limit = limit_for(self.game, self._on_chosen)
        self.seats, self.stack, self.forced = (
            Dropdown(name, {0: ""}, self._on_chosen) for name in ("seats", "stack", "ante or straddle")
        )
        self.rake = QCheckBox("Rake")
        self.rake.setToolTip(f"{RAKE_PERCENT}% of the pot, up to {RAKE_CAP_IN_BIG_BLINDS} big blinds")
        self.rake.clicked.connect(self._on_chosen)
        layout = row(self.game, self.limit, self.seats, self.stack, self.forced, self.rake, spacing=6)
        for place, width in enumerate((16, 12, 10, 10, 13)):
            layout.setStretch(place, width)
        self.setLayout(layout)
        self.setMaximumWidth(800)
        self.show_table(ChartTable())

    @property
    def table(self) -> ChartTable:
        ante, straddle = self.forced.value
        chosen = self.game.value, self.limit.value, self.seats.value, self.stack.value
        return ChartTable(*chosen, ante, straddle, self.rake.isChecked())

    def show_table(self, table: ChartTable) -> None:
        """Only what is possible at that table is offered. A replay's odd stack or ante joins the usual ones."""
        seats = min(table.seats, GAMES[table.game].max_players)
        can_straddle = seats > 2 and table.limit is not Limit.FIXED and table.stack > 4
        forced = [
            (ante, straddle)
            for ante, straddle in (*_USUAL_FORCED, (table.ante, table.straddle))
            if (can_straddle or not straddle) and ante <= table.stack / 4
        ]
        self.seats.offer(
            {count: text for count, text in CHAIR_LABELS.items() if count <= GAMES[table.game].max_players}
        )
        self.stack.offer({stack: f"{bb(stack)} bb" for stack in sorted({*_STACKS, table.stack})})
        self.forced.offer({each: _forced_name(*each) for each in forced})
        self.game.choose(table.game)
        self.limit.choose(table.limit)
        self.seats.choose(seats)
        self.stack.choose(table.stack)
        self.forced.choose((table.ante, table.straddle))
        self.rake.setChecked(table.raked)

    def _on_chosen(self) -> None:
        self.show_table(self.table)
        self.changed.emit()


def _forced_name(ante: float, straddle: Straddler | None) -> str:
    return ", ".join(filter(None, [_STRADDLES[straddle], f"Ante {bb(ante)} bb" if ante else ""])) or "Blinds only"
