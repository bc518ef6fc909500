"""Locking a player's play at a decision, and what solving again changed."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from rundown_bots.solver.tree import Line, Step
from rundown_bots.study.locks import MEANINGS, lock_rules_for
from rundown_bots.study.plan import ANY_BET, LockedPlay, LockRule
from rundown_bots.study.streets import Change, SolvedStreet
from rundown_bots.study.walk import Walk
from rundown_desktop.figures import counted
from rundown_desktop.screens.tools.study.measured_locks import measured_locks
from rundown_desktop.screens.tools.study.words import decision_words, full_name, refusal, short_name, value_text
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.widgets.basics import STRETCH, column, label, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.form import Dropdown
from rundown_engine.errors import InvalidInputError
from rundown_engine.library.opponents import SeenOpponent, everyone
from rundown_engine.library.search import Filter
from rundown_engine.library.store import Store
from rundown_engine.naming import listed

_NAMES = {habit: habit.value.capitalize() for habit in LockRule} | {
    LockRule.FREQUENCY: "Takes an action this often…",
    LockRule.NEVER_BETS: "Never bets or raises",
    LockRule.ALWAYS: "Always, with some hands…",
}
_MOST_OPPONENTS = 300
_NO_LOCKS = (
    "Nothing is locked on this street. Lock a leak that you have seen, and the solver finds how to answer it. "
    "The locked player plays as before everywhere else, unless you free them."
)


class LocksView(QWidget):
    locks_wanted = Signal(object, bool)
    """With all the locks that the street should have, and whether the locked players are free elsewhere."""
    line_wanted = Signal(object)

    _walk: Walk

    def __init__(self, hand_store: HandStore) -> None:
        super().__init__()
        self._hand_store = hand_store
        self._line: Line = ()
        self._steps: dict[Step, str] = {}
        self._locks: tuple[LockedPlay, ...] = ()
        self.title, self.meaning = label(kind="heading"), label(kind="quiet", wrap=True)
        self.habits = Dropdown("kind of lock", _NAMES)
        self.who = Dropdown("whose measured figures", {None: "The pool"})
        self.measured = KeyButton("Lock at their figures", "M", self._lock_at_measured)
        self._measured_title = label(kind="section")
        self.step, self.hands = (
            Dropdown("action", {"": ""}),
            QLineEdit(placeholderText="Any hand, or set+"),
        )
        self.hands.setAccessibleName("hands that always take the action")
        self.share = QLineEdit(placeholderText="60%", maxLength=8)
        self.share.setAccessibleName("how often the action is taken, in percent")
        self.share.returnPressed.connect(self._lock)
        self.free = QCheckBox("Free locked players to adjust elsewhere")
        self.free.clicked.connect(lambda: self._locks and self._want(self._locks))
        self.lock = KeyButton("Lock it", "L", self._lock)
        self.undo = KeyButton("Undo a lock", "U", self._undo)
        self.outcome, self.changes = label(wrap=True), QListWidget()
        self.changes.setAccessibleName("what the locks changed")
        self.changes.setProperty("kind", "lines")
        self.changes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.changes.setWordWrap(True)
        self.step.setMinimumWidth(130)
        always, measured = row(self.step, self.hands, self.share, self.lock), row(self.who, self.measured)
        left = column(self.title, self.habits, always, self.meaning, STRETCH, self._measured_title, measured, spacing=6)
        measured.setStretch(0, 1)
        right = column(label("What changed", "heading"), self.outcome, self.changes, row(self.free, STRETCH, self.undo))
        both = row(left, right, spacing=24)
        both.setStretch(0, 4)
        both.setStretch(1, 5)
        self.setLayout(both)
        self.habits.chosen.connect(self._show_habit)
        for signal in (self.changes.itemClicked, self.changes.itemActivated):
            signal.connect(lambda item: self.line_wanted.emit(self._changes[self.changes.row(item)].line))

    def show_walk(self, walk: Walk, changes: Sequence[Change]) -> None:
        self._walk, street, line, game = walk, walk.street, walk.line, walk.start.game
        self._hand_store.read(self, lambda store: everyone(store, Filter(game=game)), self._offer_people, key="people")
        self._measured_title.setText(f"OR {street.names[street.player_at(line) or 0].upper()} PLAYS THIS STREET LIKE")
        names = street.names
        self.free.setChecked(street.are_free)
        self._line, self._locks, self._changes = line, street.locks, changes
        actions = street.actions(line)
        self._steps = {step: full_name(action) for step, action in actions.items()}
        for each in (self.habits, self.who, self.measured, self.step, self.hands, self.share, self.lock):
            each.setEnabled(bool(actions))
        self.title.setText(f"Here {names[street.player_at(line) or 0]}…" if actions else "Go to a decision to lock it")
        if actions:
            chosen = self.habits.value
            self.habits.offer({habit: _NAMES[habit] for habit in lock_rules_for(list(actions))})
            self.habits.choose(chosen)
        self._show_habit()
        self.undo.setVisible(bool(street.locks))
        self.outcome.setText(_outcome(street) if street.is_changed else _NO_LOCKS)
        self.changes.clear()
        for change in changes:
            action = short_name(street.actions(change.line)[change.step]).lower()
            who = decision_words(street, change.line)
            QListWidgetItem(f"{who}: {action} goes from {change.before:.0%} to {change.after:.0%}", self.changes)

    def _show_habit(self) -> None:
        habit, chosen = self.habits.value, self.step.value
        is_frequency = habit is LockRule.FREQUENCY
        has_sizes = sum(isinstance(step, int) for step in self._steps) > 1
        self.step.offer(
            {**self._steps, **({ANY_BET: "Any bet or raise"} if is_frequency and has_sizes else {})} or {"": ""}
        )
        self.step.choose(chosen)
        self.meaning.setText(f"{MEANINGS[habit]} The other hands play as before.")
        set_kind(self.meaning, "quiet")
        self.step.setVisible(is_frequency or habit is LockRule.ALWAYS)
        self.hands.setVisible(habit is LockRule.ALWAYS)
        self.share.setVisible(is_frequency)

    def _lock(self) -> None:
        lock = LockedPlay(self._line, self.habits.value)
        if lock.habit is LockRule.ALWAYS:
            lock = LockedPlay(self._line, lock.habit, self.step.value, self.hands.text().strip())
        elif lock.habit is LockRule.FREQUENCY:
            typed = self.share.text().replace(",", ".").strip(" %")
            if not (re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", typed) and float(typed) <= 100):
                self.meaning.setText("Give how often, as a percent from 0 to 100.")
                set_kind(self.meaning, "warning")
                self.share.setFocus()
                return
            lock = LockedPlay(self._line, lock.habit, self.step.value, share=float(typed) / 100)
        self._want((*self._locks, lock))

    def _offer_people(self, people: list[SeenOpponent]) -> None:
        chosen = self.who.value
        names = {who: f"{who.name} ({who.source}, {counted(hands, 'hand')})" for who, hands in people[:_MOST_OPPONENTS]}
        self.who.offer({None: "The pool", **names})
        self.who.choose(chosen)

    def _lock_at_measured(self) -> None:
        walk, person = self._walk, self.who.value

        def find(store: Store) -> tuple[LockedPlay, ...] | InvalidInputError:
            try:
                return measured_locks(store, walk, person)
            except InvalidInputError as error:
                return error

        def found(locks: tuple[LockedPlay, ...] | InvalidInputError) -> None:
            if isinstance(locks, InvalidInputError):
                self.meaning.setText(refusal(locks))
                set_kind(self.meaning, "warning")
            elif walk is self._walk and self.isVisible():
                self._want(locks)

        self._hand_store.read(self, find, found, key="measured")

    def _undo(self) -> None:
        """The locks that one click on measured figures made go together."""
        *kept, last = self._locks
        player = self._walk.street.player_at
        self._want(
            tuple(each for each in kept if not (last.basis and each.basis and player(each.line) == player(last.line)))
        )

    def _want(self, locks: tuple[LockedPlay, ...]) -> None:
        self.locks_wanted.emit(locks, self.free.isChecked())


def _lock_words(street: SolvedStreet, lock: LockedPlay) -> str:
    action = street.actions(lock.line).get(lock.step)
    name = short_name(action).lower() if action else lock.step
    if lock.habit is LockRule.ALWAYS:
        return f"always {name} with {lock.hands or 'every hand'}"
    return (
        f"{name}, {100 * lock.share:.3g}% of the time"
        if lock.habit is LockRule.FREQUENCY
        else _NAMES[lock.habit].lower()
    )


def _outcome(street: SolvedStreet) -> str:
    names = street.names
    lines = [
        f"Locked: {decision_words(street, lock.line)}: {_lock_words(street, lock)}."
        for lock in street.locks
        if not lock.basis
    ]
    measured = {(names[street.player_at(lock.line) or 0], lock.basis): None for lock in street.locks if lock.basis}
    lines += [f"Locked for {name}: {basis}." for name, basis in measured]
    if street.inherited:
        lines.append("The locks of earlier streets changed the ranges that get here.")
    if held := [names[player] for player in sorted(street.held)]:
        lines.append(f"Elsewhere, {listed(held)} {'plays' if len(held) == 1 else 'play'} as before.")
    values = zip(names, street.solution.values, street.balanced.values, strict=True)
    gains = (
        f"{name} gets {now / street.big_blind:,.2f} bb ({value_text((now - then) / street.big_blind)})"
        for name, now, then in values
    )
    noise = max(street.solution.exploitability, street.balanced.exploitability) * street.spot.start.round.pot
    lines.append(f"Of the pot, {listed([*gains])}. The solves are good to about {noise / street.big_blind:.2f} bb.")
    return "\n".join(lines)
