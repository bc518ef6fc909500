"""In the bet panel's place, where the choices are set: a button for each, in the table's order and colours."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from rundown_bots.coach.verdicts import Advice, GradedOption, in_button_order
from rundown_desktop.amounts import Amounts
from rundown_desktop.coach.play_buttons import KINDS, Facing, keys_for
from rundown_desktop.coach.words import option_name
from rundown_desktop.felt.speech import announce
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import GuardedButton
from rundown_engine.view import SeatView

_SIZE_KEYS = "12345R"
_WIDEST_BUTTON = 190


class ChoicePanel(QWidget):
    """None is the gold button, which would be a hint."""

    chosen = Signal(GradedOption)

    def __init__(self) -> None:
        super().__init__()
        self.buttons = {key: GuardedButton(key, KINDS.get(key, KINDS["R"])) for key in f"FC{_SIZE_KEYS}"}
        self._offered: dict[str, GradedOption] = {}
        buttons = row(STRETCH, *self.buttons.values(), STRETCH, spacing=6)
        for place, (key, button) in enumerate(self.buttons.items(), 1):
            button.triggered.connect(partial(self._choose, key))
            button.setProperty("tight", True)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.setMaximumWidth(_WIDEST_BUTTON)
            button.setStyleSheet("padding: 8px 0 0 0; font-size: 15px")
            buttons.setStretch(place, 100)
        self.setLayout(column(STRETCH, buttons))

    def offer(self, advice: Advice, view: SeatView, amounts: Amounts) -> None:
        options = in_button_order(advice.options)
        keys = keys_for([option.action for option in options])
        offered = {key: option for (key, _), option in zip(keys, options, strict=True)}
        is_new, self._offered = offered != self._offered, offered
        for key, button in self.buttons.items():
            button.setVisible(key in offered)
            button.mean(offered.get(key))
            button.setText(_words(offered[key], view, amounts) if key in offered else "")
            button.setAccessibleName(button.text().lower().replace("\n", ", "))
        if is_new:
            choices = (f"{button.accessibleName()}: {key}" for key, button in self.buttons.items() if key in offered)
            announce(self.window(), f"Your turn. {'. '.join(choices)}")

    def _choose(self, key: str) -> None:
        self.chosen.emit(self._offered[key])


def _words(option: GradedOption, view: SeatView, amounts: Amounts) -> str:
    if option.to is None:
        return option_name(option, Facing(amounts, view.to_call, view.stack, view.bets[view.seat]))
    share = (option.to - view.current_bet) / (view.pot + view.to_call)
    size = "All-in" if option.to == view.bets[view.seat] + view.stack else f"{option.action.capitalize()} {share:.0%}"
    return f"{size}\n{'to ' * bool(view.current_bet)}{amounts.text(option.to)}"
