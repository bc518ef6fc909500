"""Asking for more chips (T3)."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from rundown_desktop.services.account import Account
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.table.director import Director
from rundown_desktop.widgets.amount_picker import AmountPicker
from rundown_desktop.widgets.basics import column, label, row
from rundown_desktop.widgets.messages import Message
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.table.cash import HUMAN_CHAIR, CashGame


def top_up_dialog(
    parent: QWidget, director: Director, game: CashGame, preferences: Preferences, account: Account
) -> Message:
    config = game.table.config
    amounts = preferences.settings.amounts(config.big_blind)
    stack, most = game.table.human.stack, game.stack_limit(director.recorder.bankroll)
    least = stack + 1 if stack or not game.state.uses_bankroll else config.buy_in_range[0]
    automatic = _automatic_box(director, game, preferences)
    if least > most:
        if stack >= config.buy_in_range[1] or not game.state.uses_bankroll:
            text = f"Your stack is at the table’s limit of {amounts.text(most)} or above."
            return Message(parent, "Top up", text, extra=automatic)
        if game.state.is_career:
            return Message(parent, "Top up", "All of your career’s bankroll is on the table.", extra=automatic)
        refill = {"Cancel": None, "Refill for free": partial(account.refill, STARTING_BANKROLL)}
        text = "Your bankroll has too few chips. They are play chips, so take more."
        return Message(parent, "Top up", text, refill, automatic)

    form = QWidget()
    picker, problem = AmountPicker("stack after the top-up", form), label(kind="warning")
    picker.field.setFixedWidth(130)
    form.setLayout(column(row(picker.slider, picker.field), problem, automatic))

    def top_up() -> None:
        director.rearrange(partial(game.request_top_up, picker.value or 0, director.recorder.bankroll))

    def check() -> None:
        problem.setText(picker.problem)
        dialog.buttons["Top up"].setEnabled(picker.value is not None)

    dialog = Message(
        parent, "Top up", "Before the next hand, bring my stack up to:", {"Cancel": None, "Top up": top_up}, form
    )
    picker.changed.connect(check)
    usual = game.state.buy_ins[HUMAN_CHAIR]
    picker.set_range(least, most, config.big_blind, amounts, usual if usual > stack else most)
    picker.field.setFocus()
    picker.field.selectAll()
    return dialog


def _automatic_box(director: Director, game: CashGame, preferences: Preferences) -> QCheckBox:
    """It takes effect as it is ticked, for this game and the next."""

    def choose(on: bool) -> None:
        preferences.change(auto_top_up=on)
        director.rearrange(partial(setattr, game.state, "auto_top_up", on))

    buy_in = preferences.settings.amounts(game.table.config.big_blind).text(game.state.buy_ins[HUMAN_CHAIR])
    box = QCheckBox(f"Always top up to {buy_in} before a hand")
    box.setChecked(game.state.auto_top_up)
    box.toggled.connect(choose)
    return box
