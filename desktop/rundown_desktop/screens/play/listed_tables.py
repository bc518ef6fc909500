"""The lobby's listed cash tables (T1), and the buy-in (T3)."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QSizePolicy, QWidget

from rundown_desktop.amounts import Amounts
from rundown_desktop.services.account import Account
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.amount_picker import AmountPicker
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.fitted_label import SEPARATOR
from rundown_desktop.widgets.game_choice import GAME_LABELS, limit_for
from rundown_engine.games import GAMES
from rundown_engine.hand_setup import RAKE_CAP_IN_BIG_BLINDS, RAKE_PERCENT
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


class ListedTables(QWidget):
    """Each choice goes into the settings at once, which is where Play now finds it."""

    sit_down = Signal(TableConfig, int)

    def __init__(self, preferences: Preferences, account: Account) -> None:
        super().__init__()
        self._preferences, self._account = preferences, account
        short_names = {
            name: text.replace("Card Omaha", "Card").replace("Three-Board Omaha", "3-Board")
            for name, text in GAME_LABELS.items()
        }
        self.game = ChoiceButtons("game", short_names, columns=5)
        self.limit = limit_for(self.game, self._on_table_chosen)
        self.size_choice = ChoiceButtons("size", {size: size_label(size) for size in listed_sizes(TableConfig().game)})
        speeds = {name: f"{name.capitalize()} {seconds:g} s" for name, seconds in LISTED_SPEEDS.items()}
        self.speed = ChoiceButtons("speed", speeds | {UNTIMED: "No clock"})
        self.kind = ChoiceButtons("house rules", {name: kind.label for name, kind in LISTED_KINDS.items()})
        self.rules = label(kind="quiet", wrap=True)
        self.time_bank = QCheckBox(f"Time bank of {LISTED_TIME_BANK:g} s")
        self.auto_top_up = QCheckBox("Top up before every hand")
        self.stakes = ChoiceButtons("stakes", dict.fromkeys(LISTED_STAKES, ""), columns=1, kind="row", spacing=1)
        self.buy_in = AmountPicker("buy-in", self)
        self.note = label(kind="quiet")
        self.auto_rebuy = QCheckBox("Rebuy automatically")
        self.sit = KeyButton("Sit down", "S", self._sit_down, kind="primary")
        self._lay_out()

        settings = preferences.settings
        table = settings.table
        self.game.choose(table.game_name)
        self.limit.choose(table.limit)
        self.size_choice.choose(table.chairs)
        self.stakes.choose((table.small_blind, table.big_blind))
        self.speed.choose(
            next((name for name, time in LISTED_SPEEDS.items() if time == table.decision_seconds), UNTIMED)
        )
        self.kind.choose(settings.table_kind)
        self.time_bank.setChecked(table.time_bank > 0)
        self._show_rules()
        self.auto_rebuy.setChecked(settings.auto_rebuy)
        self._show_buy_in()
        self._check_buy_in()

        for choices in (self.size_choice, self.speed, self.stakes, self.kind):
            choices.chosen.connect(self._on_table_chosen)
        self.buy_in.changed.connect(self._check_buy_in)
        self.buy_in.field.returnPressed.connect(self.sit.click)
        self.auto_rebuy.toggled.connect(lambda on: preferences.change(auto_rebuy=on))
        self.auto_top_up.clicked.connect(lambda on: preferences.change(auto_top_up=on))
        self.time_bank.toggled.connect(self._on_table_chosen)
        account.refilled.connect(self._check_buy_in)

    def showEvent(self, event: QShowEvent) -> None:
        self.auto_top_up.setChecked(self._preferences.settings.auto_top_up)  # The table can change it too.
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
            button.setMinimumHeight(30)
        self.buy_in.field.setFixedWidth(110)
        self.sit.setMinimumWidth(140)
        for choices in (self.game, self.limit, self.size_choice, self.kind, self.speed, self.stakes):
            for button in choices.buttons.values():
                button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
                if choices is not self.stakes:
                    button.setProperty("narrow", True)
                    button.setMaximumHeight(46)
        self.rules.setFixedHeight(36)
        self.rules.setAlignment(Qt.AlignmentFlag.AlignTop)
        limit_and_size = row(_section("LIMIT", self.limit), _section("TABLE", self.size_choice), spacing=16)
        options = column(
            _section("GAME", self.game),
            limit_and_size,
            _section("HOUSE RULES", self.kind, self.rules),
            _section("TIME TO ACT", self.speed, self.time_bank),
            spacing=10,
            margin=16,
        )
        for place, share in enumerate((8, 5, 8, 7)):
            options.setStretch(place, share)
        heads = _table_row(*(label(text, "section") for text in ("STAKES", "BUY-IN", "RAKE")))
        buy_in = row(label("Buy-in"), self.buy_in.slider, self.buy_in.field, spacing=12)
        stakes = column(
            heads,
            self.stakes,
            6,
            buy_in,
            self.note,
            row(column(self.auto_rebuy, self.auto_top_up, spacing=0), STRETCH, self.sit),
            margin=16,
        )
        stakes.setStretch(1, 1)
        self.setLayout(row(panel(options), panel(stakes), spacing=12))

    @property
    def config(self) -> TableConfig:
        return listed_table(
            self.game.value,
            self.limit.value,
            self.stakes.value,
            min(self.size_choice.value, listed_sizes(GAMES[self.game.value])[0]),
            self.speed.value,
            self.kind.value,
            LISTED_TIME_BANK if self.time_bank.isChecked() else 0,
        )

    def _on_table_chosen(self) -> None:
        self._preferences.change(table=self.config, table_kind=self.kind.value)
        self._show_rules()
        self._show_buy_in()

    def _show_rules(self) -> None:
        options = self.config.options
        words = SEPARATOR.join(options.labels) or "Blinds, one board and one run"
        if options.straddle != LISTED_KINDS[self.kind.value].options.straddle:
            words += f"{SEPARATOR}No straddle heads-up or in fixed-limit"
        self.rules.setText(words)
        self.time_bank.setEnabled(self.speed.value != UNTIMED)

    def _sit_down(self) -> None:
        if chips := self.buy_in.value:
            self._preferences.change(buy_in_big_blinds=chips // self.config.big_blind)
            self.sit_down.emit(self.config, chips)

    def _show_buy_in(self) -> None:
        config = self.config
        usual = self._preferences.settings.buy_in_big_blinds * config.big_blind
        self.buy_in.set_range(*config.buy_in_range, 2 * config.big_blind, Amounts(), usual)

    def _check_buy_in(self) -> None:
        chips, big_blind = self.buy_in.value, self.config.big_blind
        self.sit.setEnabled(chips is not None and chips <= self._account.bankroll)
        if chips is None:
            self.note.setText(self.buy_in.problem)
        elif chips > self._account.bankroll:
            self.note.setText("That is more than your bankroll. Refill it for free.")
        else:
            self.note.setText(f"{chips / big_blind:g} big blinds")
        set_kind(self.note, "quiet" if self.sit.isEnabled() else "warning")


def _section(heading: str, *parts: QWidget) -> QBoxLayout:
    section = column(label(heading, "section"), *parts, spacing=5)
    section.setStretch(1, 100)  # The buttons grow first, up to their limit.
    section.addStretch(1)
    return section


def _table_row(*cells: QWidget) -> QBoxLayout:
    layout = row(*cells)
    layout.setContentsMargins(12, 0, 8, 0)
    for place, share in enumerate((3, 5, 4)):
        cells[place].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout.setStretch(place, share)
    return layout
