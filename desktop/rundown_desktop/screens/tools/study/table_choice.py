"""The table whose charts are on show."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rundown_bots.study.charts import OWN_GAME, ChartTable, OwnGame
from rundown_desktop.screens.tools.study.own_game import ask_for_own_game
from rundown_desktop.screens.tools.study.words import bb
from rundown_desktop.services.documents import Documents
from rundown_desktop.widgets.basics import row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.game_choice import CHAIR_LABELS, ONE_BOARD_LABELS, limit_for
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand_setup import Straddler

_STACKS = (6, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 150, 200, 250, 300)
_Forced = tuple[float, Straddler | None]
_USUAL_FORCED: tuple[_Forced, ...] = ((0, None), (0.1, None), (0.25, None), *((0, each) for each in Straddler))
_STRADDLES = {None: "", Straddler.UNDER_THE_GUN: "Straddle", Straddler.BUTTON: "Button straddle"}


class TableChoice(QWidget):
    changed = Signal()

    def __init__(self, documents: Documents) -> None:
        super().__init__()
        self._shown, self._own = ChartTable(), documents.open(OWN_GAME)
        self.game = Dropdown("game", ONE_BOARD_LABELS)
        self.limit = limit_for(self.game, self._on_chosen)
        self.seats, self.stack, self.forced = (
            Dropdown(name, {0: ""}, self._on_chosen) for name in ("seats", "stack", "ante or straddle")
        )
        self.own_game = KeyButton("Your game", action=lambda: ask_for_own_game(self.window(), self.table, self._use))
        self.own_game.setToolTip("Rake and cap, open size, ante and uneven stacks")
        layout = row(self.game, self.limit, self.seats, self.stack, self.forced, self.own_game, spacing=6)
        for place, width in enumerate((16, 12, 10, 10, 13)):
            layout.setStretch(place, width)
        self.setLayout(layout)
        self.setMaximumWidth(900)
        self.show_table(ChartTable(rake=self._own.value.rake, open_to=self._own.value.open_to))
        self._own.loaded.connect(self._on_loaded)

    @property
    def table(self) -> ChartTable:
        ante, straddle = self.forced.value
        chosen = self.game.value, self.limit.value, self.seats.value, self.stack.value
        shown = self._shown
        stacks = shown.stacks if (self.seats.value, self.stack.value) == (shown.seats, shown.stack) else ()
        return ChartTable(*chosen, ante, straddle, shown.rake, shown.open_to, stacks)

    def show_table(self, table: ChartTable) -> None:
        """Only what is possible at that table is offered. A replay's odd stack or ante joins the usual ones."""
        self._shown = table
        seats = min(table.seats, GAMES[table.game].max_players)
        can_straddle = seats > 2 and table.limit is not Limit.FIXED and table.stack > 4
        forced = [
            (ante, straddle)
            for ante, straddle in (*_USUAL_FORCED, *((table.ante, each) for each in (None, *Straddler)))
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

    def _on_loaded(self) -> None:
        """A replay that has been opened meanwhile keeps its own table."""
        if self._shown == ChartTable() and (own := self._own.value) != OwnGame():
            self.show_table(ChartTable(rake=own.rake, open_to=own.open_to))
            self.changed.emit()

    def _use(self, table: ChartTable) -> None:
        self._own.change(OwnGame(table.rake, table.open_to))
        self.show_table(table)
        self.changed.emit()

    def _on_chosen(self) -> None:
        self.show_table(self.table)
        self.changed.emit()


def _forced_name(ante: float, straddle: Straddler | None) -> str:
    return ", ".join(filter(None, [_STRADDLES[straddle], f"Ante {bb(ante)} bb" if ante else ""])) or "Blinds only"
