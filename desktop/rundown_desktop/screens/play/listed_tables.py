"""Every game as a tile, with the listed cash tables (T1) and the buy-in (T3)."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QGridLayout

from rundown_desktop.amounts import Amounts
from rundown_desktop.screens.play.game_tiles import GAME_LOOKS
from rundown_desktop.screens.play.level_choice import LevelChoice
from rundown_desktop.services.account import Account
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.amount_picker import AmountPicker
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton, gold_button
from rundown_desktop.widgets.fitted_label import SEPARATOR
from rundown_desktop.widgets.form import Dropdown, field_grid
from rundown_desktop.widgets.game_choice import GAME_LABELS
from rundown_desktop.widgets.page import Page, page_layout
from rundown_desktop.widgets.tiles import PictureTile
from rundown_engine.games import Limit
from rundown_engine.hand_setup import RAKE_CAP_IN_BIG_BLINDS, RAKE_PERCENT
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.table.config import (
    LISTED_KINDS,
    LISTED_SPEEDS,
    LISTED_STAKES,
    LISTED_TIME_BANK,
    UNTIMED,
    TableConfig,
    listed_sizes,
    listed_table,
    size_label,
)


def _speed_of(table: TableConfig) -> str:
    return next((name for name, seconds in LISTED_SPEEDS.items() if seconds == table.decision_seconds), UNTIMED)


def with_game(table: TableConfig, kind: str, game_name: str) -> TableConfig:
    """The same stakes, clock and house rules, at the game's usual limit (G1)."""
    if game_name == table.game_name:
        return table
    stakes, chairs = (table.small_blind, table.big_blind), 2 if table.chairs == 2 else None
    kind = kind if kind in LISTED_KINDS else next(iter(LISTED_KINDS))
    return listed_table(game_name, None, stakes, chairs, _speed_of(table), kind, table.time_bank)


class ListedTables(Page):
    """Each choice goes into the settings at once, which is where Play now finds it."""

    sit_down = Signal(TableConfig, int)

    def __init__(self, preferences: Preferences, account: Account) -> None:
        super().__init__("All games")
        self._preferences, self._account = preferences, account
        self.games = {
            name: PictureTile(GAME_LOOKS[name].picture, title, "", preferences) for name, title in GAME_LABELS.items()
        }
        self.title, self.words = label(kind="title"), label(kind="quiet", wrap=True)
        chosen = self._on_table_chosen
        self.stakes = Dropdown(
            "stakes", {each: listed_table(stakes=each).stakes_label for each in LISTED_STAKES}, chosen
        )
        self.limit = Dropdown("limit", {each: each.label for each in Limit}, chosen)
        self.size_choice, self.level = Dropdown("size", {}, chosen), LevelChoice(preferences)
        speeds = {name: f"{name.capitalize()}, {seconds:g} s" for name, seconds in LISTED_SPEEDS.items()}
        self.speed = Dropdown("time to act", {UNTIMED: "No clock"} | speeds, chosen)
        self.kind = Dropdown("house rules", {name: kind.label for name, kind in LISTED_KINDS.items()}, chosen)
        self.rules, self.note = label(kind="quiet", wrap=True), label(kind="quiet", wrap=True)
        self.time_bank = QCheckBox(f"Time bank of {LISTED_TIME_BANK:g} s")
        self.auto_rebuy, self.auto_top_up = QCheckBox("Rebuy automatically"), QCheckBox("Top up before every hand")
        self.buy_in = AmountPicker("buy-in", self)
        self.refill = KeyButton(f"Refill +{STARTING_BANKROLL:,}", action=lambda: account.refill(STARTING_BANKROLL))
        self.sit = gold_button("Sit down", self._sit_down)
        self._lay_out()

        self.buy_in.changed.connect(self._check_buy_in)
        self.auto_rebuy.clicked.connect(lambda on: preferences.change(auto_rebuy=on))
        self.auto_top_up.clicked.connect(lambda on: preferences.change(auto_top_up=on))
        self.time_bank.toggled.connect(chosen)
        account.refilled.connect(self._check_buy_in)

    def _lay_out(self) -> None:
        tiles, group = QGridLayout(), QButtonGroup(self)
        tiles.setSpacing(10)
        for place, (name, tile) in enumerate(self.games.items()):
            tile.setCheckable(True)
            tile.setToolTip(GAME_LOOKS[name].words)
            tile.clicked.connect(lambda _=False, name=name: self._on_game_chosen(name))
            group.addButton(tile)
            tiles.addWidget(tile, *divmod(place, 3))
        fields = {
            "Blinds": self.stakes,
            "Opponents": self.level,
            "Table": self.size_choice,
            "Time to act": self.speed,
            "Limit": self.limit,
            "House rules": self.kind,
        }
        self.buy_in.field.setFixedWidth(110)
        pairs = [list(fields.items())[first : first + 2] for first in range(0, len(fields), 2)]
        table = column(
            column(self.title, self.words, spacing=0),
            STRETCH,
            *(part for pair in pairs for part in (field_grid(dict(pair), 2), STRETCH)),
            self.rules,
            STRETCH,
            column(self.time_bank, self.auto_rebuy, self.auto_top_up, spacing=0),
            STRETCH,
            row(label("Buy-in"), self.buy_in.slider, self.buy_in.field, spacing=12),
            row(self.note, self.refill),
            self.sit,
            margin=16,
        )
        both = row(tiles, panel(table), spacing=14)
        both.setStretch(0, 13)
        both.setStretch(1, 8)
        self.setLayout(page_layout(both))

    def showEvent(self, event: QShowEvent) -> None:
        self._show_settings()

    def _show_settings(self) -> None:
        settings = self._preferences.settings
        table = settings.table
        self.games[table.game_name].setChecked(True)
        self.title.setText(table.game.label)
        self.words.setText(GAME_LOOKS[table.game_name].words)
        self.size_choice.offer({size: size_label(size) for size in listed_sizes(table.game)})
        for choice, value in (
            (self.limit, table.limit),
            (self.size_choice, table.chairs),
            (self.stakes, (table.small_blind, table.big_blind)),
            (self.speed, _speed_of(table)),
            (self.kind, settings.table_kind),
        ):
            choice.choose(value)
        with QSignalBlocker(self.time_bank):
            self.time_bank.setChecked(table.time_bank > 0)
        self.time_bank.setEnabled(table.decision_seconds is not None)
        self.auto_rebuy.setChecked(settings.auto_rebuy)
        self.auto_top_up.setChecked(settings.auto_top_up)
        self._show_rules(table)
        usual = settings.buy_in_big_blinds * table.big_blind
        self.buy_in.set_range(*table.buy_in_range, 2 * table.big_blind, Amounts(), usual)
        self._check_buy_in()

    def _show_rules(self, table: TableConfig) -> None:
        rake = f"Rake {RAKE_PERCENT}%, at most {RAKE_CAP_IN_BIG_BLINDS * table.big_blind:,}"
        rules = [rake if table.raked else "No rake", *table.options.labels]
        if table.options.straddle != LISTED_KINDS[self.kind.value].options.for_game(table.game).straddle:
            rules.append("No straddle heads-up or in fixed-limit")
        self.rules.setText(SEPARATOR.join(rules))

    def _on_game_chosen(self, name: str) -> None:
        self._preferences.change(table=with_game(self._preferences.settings.table, self.kind.value, name))
        self._show_settings()

    def _on_table_chosen(self) -> None:
        table = listed_table(
            self._preferences.settings.table.game_name,
            self.limit.value,
            self.stakes.value,
            self.size_choice.value,
            self.speed.value,
            self.kind.value,
            LISTED_TIME_BANK if self.time_bank.isChecked() else 0,
        )
        self._preferences.change(table=table, table_kind=self.kind.value)
        self._show_settings()

    def _sit_down(self) -> None:
        if chips := self.buy_in.value:
            table = self._preferences.settings.table
            self._preferences.change(buy_in_big_blinds=chips // table.big_blind)
            self.sit_down.emit(table, chips)

    def _check_buy_in(self) -> None:
        chips, big_blind = self.buy_in.value, self._preferences.settings.table.big_blind
        is_short = chips is not None and chips > self._account.bankroll
        self.sit.setEnabled(chips is not None and not is_short)
        self.refill.setVisible(is_short)
        if chips is None:
            self.note.setText(self.buy_in.problem)
        else:
            self.note.setText(
                "More than your bankroll. Chips are free." if is_short else f"{chips / big_blind:g} big blinds"
            )
        set_kind(self.note, "quiet" if self.sit.isEnabled() else "warning")
