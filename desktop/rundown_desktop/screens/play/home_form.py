"""The fields of a home game (T2)."""

from dataclasses import astuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from rundown_bots.play.cast import BOTS, level_of
from rundown_desktop.figures import counted
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.form import Dropdown, NumberField, field_grid, scrolling
from rundown_desktop.widgets.game_choice import CHAIR_LABELS, GAME_LABELS, limit_for
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand_setup import HouseRules, Straddler
from rundown_engine.table.config import MOST_CHAIRS, TableConfig, usual_arrange_seconds
from rundown_engine.table.home import HomeGame, HomeSeat
from rundown_engine.table.options import BOMB_ANTES_IN_BIG_BLINDS, ActionOptions, BombPots, DoubleBoard, When

_STRADDLES = {When.NEVER: "None", When.ASK: "Optional", When.ALWAYS: "Compulsory"}
_STRADDLERS = {Straddler.UNDER_THE_GUN: "Under the gun", Straddler.BUTTON: "The button"}


class _SeatRow(QWidget):
    def __init__(self, number: int, form: "HomeForm") -> None:
        super().__init__()
        bots = {"": "Any bot"} | {name: f"{name}: {level_of(name)}" for name in BOTS}
        self.bot = Dropdown(f"bot in seat {number}", bots if number > 1 else {"": "You"}, form.changed.emit)
        self.bot.setEnabled(number > 1)
        self.stack = NumberField(f"the stack of seat {number}", form.changed.emit)
        self.stack.setFixedWidth(100)
        seat = label(str(number), "quiet")
        seat.setFixedWidth(20)
        self.setLayout(row(seat, self.bot, self.stack))


class HomeForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        changed = self.changed.emit
        self.game = Dropdown("game", GAME_LABELS)
        self.game.chosen.connect(self._fit_the_game)
        self.limit = limit_for(self.game, changed)
        self.chairs = Dropdown("seats", CHAIR_LABELS, changed)
        self.small_blind = NumberField("the small blind", changed)
        self.big_blind = NumberField("the big blind", changed)
        self.ante = NumberField("the ante", changed)
        self.clock = NumberField("the betting clock", changed, "No clock")
        self.time_bank = NumberField("the time bank", changed, "None")
        self.timeouts = NumberField("the time-out limit", changed)
        self.arrange_clock = NumberField("the arranging clock", changed, "No clock")
        self.odd_chip = Dropdown("odd chip", {False: "To Hold’em", True: "To Omaha"}, changed)
        self.bet_first = Dropdown("arranging", {False: "Before betting", True: "After a round"}, changed)
        self.straddle = Dropdown("straddle", _STRADDLES, changed)
        self.straddler = Dropdown("who straddles", _STRADDLERS, changed)
        self.bomb_pots = Dropdown("bomb pots", {each: each.capitalize() for each in BombPots}, changed)
        antes = {count: counted(count, "big blind") for count in BOMB_ANTES_IN_BIG_BLINDS}
        self.bomb_ante = Dropdown("a bomb pot’s ante", antes, changed)
        self.double_board = Dropdown("double board", {each: each.capitalize() for each in DoubleBoard}, changed)
        self.run_it_twice = Dropdown("run it twice", {each: each.capitalize() for each in When}, changed)
        self.button_posts_big = QCheckBox("Heads-up, the button posts the big blind")
        self.no_cap = QCheckBox("No cap on raises in fixed-limit")
        self.seats = [_SeatRow(number, self) for number in range(1, MOST_CHAIRS + 1)]
        self.same_stacks = KeyButton("Give everyone my stack", action=self._copy_first_stack)
        for box in (self.button_posts_big, self.no_cap):
            box.clicked.connect(self.changed)
        self.changed.connect(self._show_what_applies)
        self._lay_out()

    def _lay_out(self) -> None:
        table = {
            "Game": self.game,
            "Limit": self.limit,
            "Seats": self.chairs,
            "Small blind": self.small_blind,
            "Big blind": self.big_blind,
            "Ante": self.ante,
            "Straddle": self.straddle,
            "Bomb pots": self.bomb_pots,
            "Double board": self.double_board,
            "Who straddles": self.straddler,
            "Bomb pot ante": self.bomb_ante,
            "Run it twice": self.run_it_twice,
        }
        clocks = {
            "Seconds to act": self.clock,
            "Time bank, seconds": self.time_bank,
            "Time-outs to sit out": self.timeouts,
            "Seconds to arrange": self.arrange_clock,
            "SOHE arranging": self.bet_first,
            "SOHE odd chip": self.odd_chip,
        }
        rules = QWidget()
        lines = (field_grid(table, 3), field_grid(clocks, 3), column(self.button_posts_big, self.no_cap, spacing=0))
        rules.setLayout(layout := column(*lines, spacing=10, margin=12))
        for place, share in enumerate((4, 2, 1)):
            layout.setStretch(place, share)
        seats = QWidget()
        heads = row(label("PLAYERS", "section"), STRETCH, label("STACK", "section"), 56)
        seats.setLayout(column(heads, *self.seats, 4, self.same_stacks, STRETCH, spacing=4, margin=12))
        both = row(panel(column(scrolling(rules), margin=4)), panel(column(scrolling(seats), margin=4)), spacing=12)
        both.setStretch(0, 3)
        both.setStretch(1, 2)
        self.setLayout(both)

    @property
    def _action_options(self) -> tuple[Dropdown, ...]:
        """In the order of the fields of `ActionOptions`."""
        return self.straddle, self.straddler, self.bomb_pots, self.bomb_ante, self.double_board, self.run_it_twice

    def plan(self) -> HomeGame:
        """Raises `InvalidInputError` with the reason why this table cannot be."""
        table = TableConfig(
            self.game.value,
            self.limit.value,
            self.chairs.value,
            self.small_blind.whole,
            self.big_blind.whole,
            self.ante.whole if self.ante.text().strip() else 0,
            decision_seconds=self.clock.seconds,
            time_bank=self.time_bank.seconds or 0,
            timeout_limit=self.timeouts.whole,
            arrange_seconds=self.arrange_clock.seconds
            if self.arrange_clock.isEnabled()
            else TableConfig().arrange_seconds,
            button_posts_big_blind=self.button_posts_big.isChecked(),
            house=HouseRules(not self.no_cap.isChecked(), self.odd_chip.value, self.bet_first.value),
            options=ActionOptions(*(dropdown.value for dropdown in self._action_options)),
        )
        return HomeGame(table, tuple(HomeSeat(seat.stack.whole, seat.bot.value) for seat in self.seats[: table.chairs]))

    def show_plan(self, plan: HomeGame) -> None:
        table = plan.table
        for dropdown, value in (
            (self.game, table.game_name),
            (self.limit, table.limit),
            (self.chairs, table.chairs),
            (self.odd_chip, table.house.odd_chip_to_omaha),
            (self.bet_first, table.house.bet_before_arranging),
        ):
            dropdown.choose(value)
        for dropdown, value in zip(self._action_options, astuple(table.options), strict=True):
            dropdown.choose(value)
        for field, number in (
            (self.small_blind, table.small_blind),
            (self.big_blind, table.big_blind),
            (self.ante, table.ante),
            (self.clock, table.decision_seconds),
            (self.time_bank, table.time_bank or None),
            (self.timeouts, table.timeout_limit),
            (self.arrange_clock, table.arrange_seconds),
        ):
            field.show_value(number)
        self.button_posts_big.setChecked(table.button_posts_big_blind)
        self.no_cap.setChecked(not table.house.cap_raises)
        for place, seat_row in enumerate(self.seats):
            seat = plan.seats[place] if place < table.chairs else HomeSeat(plan.seats[-1].stack)
            seat_row.bot.choose(seat.bot)
            seat_row.stack.show_value(seat.stack)
        self.changed.emit()

    def _copy_first_stack(self) -> None:
        for seat_row in self.seats[1:]:
            seat_row.stack.setText(self.seats[0].stack.text())
        self.changed.emit()

    def _fit_the_game(self) -> None:
        """A game with boards of its own has no use for the seats and the options that suit the others."""
        game = GAMES[self.game.value]
        if self.arrange_clock.text() in {f"{usual_arrange_seconds(each):g}" for each in GAMES.values()}:
            self.arrange_clock.show_value(usual_arrange_seconds(game))
        if game.boards > 1:
            self.chairs.choose(min(self.chairs.value, game.max_players))
            self.double_board.choose(DoubleBoard.NEVER)
            self.run_it_twice.choose(When.NEVER)

    def _show_what_applies(self) -> None:
        game = GAMES[self.game.value]
        self.arrange_clock.setEnabled(game.is_arranged)
        for field in (self.odd_chip, self.bet_first):
            field.setEnabled(game.is_arranged and game.boards == 1)
        for field in (self.double_board, self.run_it_twice):
            field.setEnabled(game.boards == 1)
        self.straddler.setEnabled(self.straddle.value is not When.NEVER)
        self.bomb_ante.setEnabled(self.bomb_pots.value is not BombPots.NEVER)
        self.no_cap.setEnabled(self.limit.value is Limit.FIXED)
        for place, seat_row in enumerate(self.seats):
            seat_row.setVisible(place < self.chairs.value)
