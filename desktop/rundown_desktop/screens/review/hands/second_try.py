"""A mistake put to the player again, before the coach's answer is shown."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from rundown_bots.coach.verdicts import Advice, GradedDecision, GradedOption
from rundown_desktop.coach.play_buttons import Facing, keys_for
from rundown_desktop.coach.words import action_in_past_tense, arrangement_name, option_name
from rundown_desktop.coach.wrapping import size_text, wrapping
from rundown_desktop.widgets.basics import column, label, set_kind
from rundown_desktop.widgets.buttons import KeyButton, large_button
from rundown_engine.history.record import HandRecord

_MOST_OFFERED, _ACROSS = 4, 2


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
        by_name.setdefault(arrangement_name(option) or str(option.answer), option)
    distinct = [option for option in wanted if option.played or option in by_name.values()][:_MOST_OFFERED]
    return sorted(distinct, key=lambda each: (each.action != "fold", each.to or 0, each.holdem, each.hands))


class SecondTry(QWidget):
    chosen = Signal(object)
    """With the option."""

    def __init__(self) -> None:
        super().__init__()
        self._options: dict[str, GradedOption] = {}
        self.question = wrapping("lead")
        self.buttons: dict[str, KeyButton] = {}
        """By key."""
        self._grid = QGridLayout()
        self._grid.setSpacing(8)
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)
        self.setLayout(column(label("Try it again", "title"), self.question, 4, self._grid))

    def ask(self, decision: GradedDecision, facing: Facing, *, is_first_look: bool) -> None:
        options = offered(decision.advice)
        keys = keys_for([option.action for option in options])
        self._options = {key: option for (key, _), option in zip(keys, options, strict=True)}
        done = action_in_past_tense(decision.played, facing.amounts)
        self.question.setText(
            f"You {done} here, and {'a first look finds' if is_first_look else 'there was'} a better play. Which is it?"
        )
        for place, (key, kind) in enumerate(keys):
            if key not in self.buttons:
                self.buttons[key] = large_button("", key, partial(self._choose, key))
            button = self.buttons[key]
            button.setText(option_name(self._options[key], facing))
            set_kind(button, kind)
            self._grid.removeWidget(button)
            self._grid.addWidget(button, *divmod(place, _ACROSS))
        for key, button in self.buttons.items():
            button.setVisible(key in self._options)

    def resizeEvent(self, event: QResizeEvent) -> None:
        size_text(self.question, max(16, self.width() // 25))

    def _choose(self, key: str) -> None:
        self.chosen.emit(self._options[key])
