"""Fold, call and raise, their sizes, and the same buttons as pre-actions before the player's turn."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop.amounts import Amounts
from rundown_desktop.felt.speech import announce
from rundown_desktop.services.settings import BetSizes
from rundown_desktop.table import sizes
from rundown_desktop.widgets.amount_picker import AmountPicker
from rundown_desktop.widgets.basics import STRETCH, column, label, row, set_kind
from rundown_desktop.widgets.buttons import GuardedButton, KeyButton, add_shortcut
from rundown_engine.actions import BettingAction, Call, Fold, Raise
from rundown_engine.naming import sentence_case
from rundown_engine.view import SeatView

# These give up a hand or put chips in, so a slip of the finger while typing must not press them.
_KEYS_OFF_WHILE_TYPING = "fcw"
_LARGE = 1.25


class PreAction(NamedTuple):
    round: tuple[int, int]
    folds: bool
    """With a price of 0 this is "check or fold"."""
    price: int


class BetPanel(QWidget):
    """The amount sits between Call and Raise, so that an all-in is never beside Check.

    No button is gold, which would read as advice.
    """

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.bet_sizes = BetSizes()
        self._view: SeatView | None = None
        self._amounts = Amounts()
        self._round = (0, 0)
        self._turn: object = None
        self._offered: dict[str, int] = {}
        self._fold_armed = False
        self._pre_action: PreAction | None = None

        self.fold, self.call, self.bet = GuardedButton("F"), GuardedButton("C"), GuardedButton("R", "raise")
        self.picker = AmountPicker("bet amount", self)
        self.message = label(kind="warning")
        self.sizes = {key: KeyButton(text, key, partial(self._use_size, key)) for key, text in sizes.LABELS.items()}
        self._lay_out()

        self.fold.triggered.connect(self._on_fold)
        self.call.triggered.connect(self._on_call)
        self.bet.triggered.connect(self._on_raise)
        self.picker.changed.connect(self._show_amount)
        self.picker.field.returnPressed.connect(self.bet.click)
        self.picker.field.installEventFilter(self)
        for character in "0123456789.":
            add_shortcut(self.picker.field, character, partial(self._start_typing, character))
        self._pot_key = add_shortcut(self.picker.field, "P", partial(self._use_size, "P"))
        for key in self.sizes:
            add_shortcut(self.picker.field, f"Shift+{key}", partial(self._bet_size, key))
        for key, steps in (("Up", 1), ("Down", -1)):
            add_shortcut(self.picker.field, key, partial(self.picker.nudge, steps), repeats=True)

    def _lay_out(self) -> None:
        field = self.picker.field
        field.setProperty("large", True)
        for button in (self.fold, self.call, self.bet):
            button.setCheckable(True)
        for size in self.sizes.values():
            size.setProperty("tight", True)
        # What is hidden keeps its room, so that no action ever moves under the pointer.
        for widget in (self.bet, field):
            policy = widget.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            widget.setSizePolicy(policy)
        top = row(self.message, self.picker.slider, STRETCH, *self.sizes.values(), spacing=5)
        top.setStretch(1, 1000)
        self.setLayout(column(top, row(self.fold, self.call, field, self.bet)))
        self._scale = 0.0
        self.set_large(False)

    def set_large(self, large: bool) -> None:
        scale = _LARGE if large else 1
        if scale == self._scale:
            return
        self._scale = scale
        for widget, width in ((self.fold, 128), (self.call, 160), (self.picker.field, 116), (self.bet, 200)):
            widget.setFixedSize(QSize(width, 58) * scale)
            widget.setStyleSheet(f"font-size: {round(17 * scale)}px")
        for size in self.sizes.values():
            size.setFixedSize(QSize(62, 42) * scale)
            size.setStyleSheet(f"padding: 8px 0 0 0; font-size: {round(14 * scale)}px")
        self.setFixedSize(round(604 * scale) + 24, round(100 * scale) + 8)

    def offer(self, view: SeatView, hand_number: int, amounts: Amounts, *, my_turn: bool) -> None:
        """Safe to call again and again: what the player has entered stays while the spot is the same."""
        self._view, self._round = view, (hand_number, view.street)
        pending = self._pre_action
        if pending and (pending.round != self._round or (not pending.folds and pending.price != view.to_call)):
            self._pre_action = None
        turn = (hand_number, len(view.log), amounts) if my_turn else None
        if is_new := turn != self._turn:
            self._turn, self._amounts, self._fold_armed = turn, amounts, False
            self.picker.field.clearFocus()
            if my_turn and view.min_to and view.max_to:
                self.picker.set_range(
                    view.min_to, view.max_to, view.big_blind, amounts, sizes.starting_amount(view, self.bet_sizes)
                )
        self._amounts = amounts
        self._show(view)
        if is_new and my_turn:
            choices = ", or ".join(button.text().lower() for button in (self.call, self.bet) if not button.isHidden())
            announce(self.window(), f"Your turn. Pot {amounts.text(view.pot)}. {sentence_case(choices)}")

    def withdraw(self) -> None:
        """Call when the panel is hidden, so that the next offer starts afresh."""
        for button in (self.fold, self.call, self.bet):
            button.mean(None)

    def take_pre_action(self, view: SeatView, hand_number: int) -> BettingAction | None:
        """The action that the player preselected, if it is still possible at the same price."""
        pending, self._pre_action = self._pre_action, None
        if pending is None or pending.round != (hand_number, view.street):
            return None
        if pending.folds:
            return Fold(view.seat) if view.to_call else None if pending.price else Call(view.seat)
        return Call(view.seat) if pending.price == view.to_call else None

    def _show(self, view: SeatView) -> None:
        my_turn, price, pending = self._turn is not None, view.to_call, self._pre_action
        fold = "Really fold" if self._fold_armed else "Fold" if my_turn or price else "Check/Fold"
        call = f"{'All-in' if price == view.stack else 'Call'} {self._amounts.text(price)}" if price else "Check"
        for button, text, kind, picked in (
            (self.fold, fold, "fold" if price else "", bool(pending and pending.folds)),
            (self.call, call, "call", bool(pending and not pending.folds)),
        ):
            button.setText(text)
            button.setAccessibleName(text.lower() + ("" if my_turn else " when it is my turn"))
            button.setChecked(picked and not my_turn)
            button.mean((self._round, text))
            set_kind(button, kind if my_turn else "ahead")

        may_raise = my_turn and view.min_to is not None
        self.bet.setVisible(may_raise)
        self.bet.mean(self._turn)
        self.picker.field.setVisible(may_raise and view.min_to != view.max_to)
        own = sizes.own_sizes(view, self.bet_sizes)
        offered = self._offered = sizes.quick_sizes(view, own) if may_raise else {}
        labels = sizes.LABELS | dict(zip(sizes.OWN_KEYS, own, strict=True))
        self._pot_key.setEnabled(
            "A" in offered and "P" not in offered
        )  # With a stack smaller than the pot, P bets all of it.
        for key, size in self.sizes.items():
            size.setVisible(key in offered)
            if key in offered:
                size.setText(labels[key])
                spoken = labels[key] if key in sizes.OWN_KEYS else sizes.SPOKEN[key]
                size.setAccessibleName(f"size: {spoken}, {self._amounts.text(offered[key])}")
        self._show_amount()

    def _show_amount(self) -> None:
        view, to = self._view, self.picker.value
        if view is None:
            return
        verb = "Raise to" if view.current_bet else "Bet"
        if to == view.bets[view.seat] + view.stack:
            verb = "All-in"
        self.bet.setText(verb.removesuffix(" to") if to is None else f"{verb} {self._amounts.text(to)}")
        self.bet.setAccessibleName(self.bet.text().lower())
        self.bet.setEnabled(to is not None)
        sizing = not self.picker.field.isHidden()
        if self._turn is None:
            words = "Choose ahead, or wait for your turn"
        else:
            words = "Checking is free" if self._fold_armed else self.picker.problem if sizing else ""
        self._say(words)

    def _say(self, words: str) -> None:
        """In the slider's place."""
        self.message.setText(words)
        set_kind(self.message, "quiet" if self._turn is None else "warning")
        self.message.setVisible(bool(words))
        self.picker.slider.setVisible(not self.picker.field.isHidden() and not words)

    def _on_fold(self) -> None:
        if (view := self._view) is None:
            return
        if self._turn is None:
            self._choose_ahead(view, folds=True)
        elif view.to_call or self._fold_armed:
            self.chosen.emit(Fold(view.seat))
        else:
            self._fold_armed = True
            self._show(view)

    def _on_call(self) -> None:
        if (view := self._view) is None:
            return
        if self._turn is None:
            self._choose_ahead(view, folds=False)
        else:
            self.chosen.emit(Call(view.seat))

    def _on_raise(self) -> None:
        if self._view and self._turn and self.picker.value is not None:
            self.chosen.emit(Raise(self._view.seat, self.picker.value))

    def _choose_ahead(self, view: SeatView, *, folds: bool) -> None:
        again = self._pre_action is not None and self._pre_action.folds == folds
        self._pre_action = None if again else PreAction(self._round, folds, view.to_call)
        self._show(view)

    def _amount_for(self, key: str) -> int | None:
        return self._offered.get(key) or (self._offered.get("A") if key == "P" else None)

    def _use_size(self, key: str) -> None:
        if amount := self._amount_for(key):
            self.picker.field.clearFocus()
            self.picker.set_value(amount)

    def _bet_size(self, key: str) -> None:
        if self._amount_for(key):
            self._use_size(key)
            self.bet.click()

    def _start_typing(self, character: str) -> None:
        self.picker.field.setFocus()
        self.picker.field.setText(character)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While an amount is being typed, Esc leaves the field, and a letter is still the key of its button."""
        if not isinstance(event, QKeyEvent):
            return False
        letter, is_press = event.text().lower(), event.type() == QEvent.Type.KeyPress
        if event.key() == Qt.Key.Key_Escape:
            if is_press:
                self.picker.field.clearFocus()
        elif not letter.isalpha() or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        elif letter not in _KEYS_OFF_WHILE_TYPING:
            event.ignore()  # So Qt looks for a shortcut. A letter that has none is dropped.
            return True
        elif is_press:
            self._say(f"Press Esc, then {letter.upper()}")
        event.accept()
        return True
