"""The lobby's listed cash tables (T1), and the buy-in (T3)."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QSizePolicy, QWidget

from rundown_desktop.amounts import Amounts
from rundown_desktop.services.library import Library
from rundown_desktop.widgets.amount_picker import AmountPicker
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.choices import Choices
from rundown_desktop.widgets.game_choice import GAME_LABELS, limit_for
from rundown_engine.hand_setup import RAKE_CAP_IN_BIG_BLINDS, RAKE_PERCENT
from rundown_engine.table.config import (
    LISTED_SIZES,
    LISTED_SPEEDS,
    LISTED_STAKES,
    TableConfig,
    listed_table,
    size_label,
)


class ListedTables(QWidget):
    """Each choice goes into the settings at once, which is where Play now finds it."""

    sit_down = Signal(TableConfig, int)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        short_names = {name: text.replace("Card Omaha Hi", "Card Hi") for name, text in GAME_LABELS.items()}
        self.game = Choices("game", short_names, columns=3)
        self.limit = limit_for(self.game, self._on_table_chosen)
        self.size_choice = Choices("size", {size: size_label(size) for size in LISTED_SIZES})
        speeds = {name: f"{name.capitalize()} {seconds:g} s" for name, seconds in LISTED_SPEEDS.items()}
        self.speed = Choices("speed", speeds)
        self.stakes = Choices("stakes", dict.fromkeys(LISTED_STAKES, ""), columns=1, kind="row", spacing=1)
        self.buy_in = AmountPicker("buy-in", self)
        self.note = label(kind="quiet")
        self.auto_rebuy = QCheckBox("Rebuy automatically")
        self.sit = KeyButton("Sit down", "S", self._sit_down, kind="primary")
        self._lay_out()

        settings = library.settings
        table = settings.table
        self.game.choose(table.game_name)
        self.limit.choose(table.limit)
        self.size_choice.choose(table.chairs)
        self.stakes.choose((table.small_blind, table.big_blind))
        self.speed.choose(next((name for name, time in LISTED_SPEEDS.items() if time == table.decision_seconds), ""))
        self.auto_rebuy.setChecked(settings.auto_rebuy)
        self._show_buy_in()
        self._check_buy_in()

        for choices in (self.size_choice, self.speed, self.stakes):
            choices.chosen.connect(self._on_table_chosen)
        self.buy_in.changed.connect(self._check_buy_in)
        self.buy_in.field.returnPressed.connect(self.sit.click)
        self.auto_rebuy.toggled.connect(lambda on: library.change_settings(auto_rebuy=on))
        library.refilled.connect(self._check_buy_in)

    def showEvent(self, event: QShowEvent) -> None:
        self._check_buy_in()

    def _lay_out(self) -> None:
        for stakes, button in self.stakes.buttons.items():
            table = listed_table(stakes=stakes)
            least, most = table.buy_in_range
            rake = f"{RAKE_PERCENT}%, max {RAKE_CAP_IN_BIG_BLINDS * table.big_blind:,}" if table.raked else "None"
            cells = label(table.stakes_label), label(f"{least:,} to {most:,}", "quiet"), label(rake, "quiet")
            for cell in cells:
                cell.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            button.setLayout(_table_row(*cells))
            button.setAccessibleName(f"stakes: {table.stakes_label}, rake {rake}")
            button.setMinimumHeight(32)
        self.buy_in.field.setFixedWidth(110)
        self.sit.setMinimumWidth(140)
        options = column(spacing=6, margin=18)
        sections = {"GAME": self.game, "LIMIT": self.limit, "TABLE": self.size_choice, "TIME TO ACT": self.speed}
        for heading, choices in sections.items():
            options.addSpacing(6 * bool(options.count()))
            options.addWidget(label(heading, "section"))
            options.addWidget(choices, 3 if choices is self.game else 1)
        for choices in (*sections.values(), self.stakes):
            for button in choices.buttons.values():
                button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        heads = _table_row(*(label(text, "section") for text in ("STAKES", "BUY-IN", "RAKE")))
        buy_in = row(label("Buy-in"), self.buy_in.slider, self.buy_in.field, spacing=12)
        stakes = column(heads, self.stakes, 6, buy_in, self.note, row(self.auto_rebuy, STRETCH, self.sit), margin=18)
        stakes.setStretch(1, 1)
        self.setLayout(row(panel(options), panel(stakes), spacing=12))

    @property
    def config(self) -> TableConfig:
        return listed_table(
            self.game.value, self.limit.value, self.stakes.value, self.size_choice.value, self.speed.value
        )

    def _on_table_chosen(self) -> None:
        self._library.change_settings(table=self.config)
        self._show_buy_in()

    def _sit_down(self) -> None:
        if chips := self.buy_in.value:
            self._library.change_settings(buy_in_big_blinds=chips // self.config.big_blind)
            self.sit_down.emit(self.config, chips)

    def _show_buy_in(self) -> None:
        config = self.config
        usual = self._library.settings.buy_in_big_blinds * config.big_blind
        self.buy_in.set_range(*config.buy_in_range, 2 * config.big_blind, Amounts(), usual)

    def _check_buy_in(self) -> None:
        chips, big_blind = self.buy_in.value, self.config.big_blind
        self.sit.setEnabled(chips is not None and chips <= self._library.bankroll)
        if chips is None:
            self.note.setText(self.buy_in.problem)
        elif chips > self._library.bankroll:
            self.note.setText("That is more than your bankroll. Refill it for free.")
        else:
            self.note.setText(f"{chips / big_blind:g} big blinds")
        set_kind(self.note, "quiet" if self.sit.isEnabled() else "warning")


def _table_row(*cells: QWidget) -> QBoxLayout:
    layout = row(*cells)
    layout.setContentsMargins(12, 0, 8, 0)
    for place, share in enumerate((3, 5, 4)):
        cells[place].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout.setStretch(place, share)
    return layout
