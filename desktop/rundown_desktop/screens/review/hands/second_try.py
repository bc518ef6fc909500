"""A mistake put to the player again, before the coach's answer is shown."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from rundown_bots.coach.verdicts import Advice, GradedDecision, GradedOption
from rundown_desktop.amounts import Amounts
from rundown_desktop.coach.words import action_in_past_tense, option_name
from rundown_desktop.coach.wrapping import wrapping
from rundown_desktop.widgets.basics import column, label
from rundown_desktop.widgets.buttons import KeyButton, large_button
from rundown_engine.history.record import HandRecord

_MOST_OFFERED = 4


def advice_if_played(record: HandRecord, seat: int, decision: GradedDecision, option: GradedOption) -> Advice:
    from rundown_bots.coach.explaining.reasons import as_if_played  # numpy loads on the thread that first needs it.
    from rundown_bots.coach.review import moments_of

    view = next(moment.view for moment in moments_of(record, seat) if moment.place == decision.place)
    return as_if_played(decision.advice, view, option)


def nearest_option(advice: Advice, earlier: Advice) -> GradedOption:
    """To the one that is played in the earlier advice on the same spot."""
    tried = next(option for option in earlier.options if option.played)
    return min(
        advice.options,
        key=lambda each: (
            each.action != tried.action,
            (each.holdem, each.hands) != (tried.holdem, tried.hands),
            abs((each.to or 0) - (tried.to or 0)),
        ),
    )


def offered(advice: Advice) -> list[GradedOption]:
    """The best, the one that was played and each other kind of play, in an order that does not tell which is which."""
    first_of_a_kind = {option.action: option for option in reversed(advice.options)}.values()
    wanted = sorted(advice.options, key=lambda option: not (option.played or option in first_of_a_kind))
    by_name: dict[str, GradedOption] = {}
    for option in wanted:  # Two arrangements can differ only in suits, which their names leave out.
        by_name.setdefault(option_name(option, Amounts()), option)
    distinct = [option for option in wanted if option.played or option in by_name.values()][:_MOST_OFFERED]
    return sorted(distinct, key=lambda each: (each.action != "fold", each.to or 0, each.holdem, each.hands))


class SecondTry(QWidget):
    chosen = Signal(object)
    """With the option."""

    def __init__(self) -> None:
        super().__init__()
        self._options: list[GradedOption] = []
        self.question = wrapping("lead")
        self.buttons: list[KeyButton] = []
        grid = QGridLayout()
        grid.setSpacing(8)
        for place in range(_MOST_OFFERED):
            self.buttons.append(button := large_button("", str(place + 1), partial(self._choose, place)))
            button.setProperty("large", False)
            grid.addWidget(button, *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        self.setLayout(column(label("Try it again", "title"), self.question, 4, grid))

    def ask(self, decision: GradedDecision, amounts: Amounts, *, is_first_look: bool) -> None:
        self._options = offered(decision.advice)
        done = action_in_past_tense(decision.played, amounts)
        self.question.setText(
            f"You {done} here, and {'a first look finds' if is_first_look else 'there was'} a better play. Which is it?"
        )
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(self._options))
        for button, option in zip(self.buttons, self._options, strict=False):
            button.setText(option_name(option, amounts))

    def _choose(self, place: int) -> None:
        self.chosen.emit(self._options[place])
