"""Locking a player's play at a decision, and what solving again changed."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from rundown_bots.solver.tree import Line
from rundown_bots.study.locks import MEANINGS, lock_rules_for
from rundown_bots.study.plan import LockedPlay, LockRule
from rundown_bots.study.streets import Change, SolvedStreet
from rundown_desktop.screens.tools.study.words import decision_words, full_name, short_name, value_text
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.form import Dropdown, scrolling

_NAMES = {habit: habit.value.capitalize() for habit in LockRule} | {
    LockRule.NEVER_BETS: "Never bets or raises",
    LockRule.ALWAYS: "Always, with some hands…",
}
_NO_LOCKS = (
    "Nothing is locked on this street. Lock a leak that you have seen, and the solver finds how the other player "
    "should answer it. The locked player still plays well everywhere else."
)


class LocksView(QWidget):
    locks_wanted = Signal(object)
    """With all the locks that the street should have."""
    line_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._line: Line = ()
        self._locks: tuple[LockedPlay, ...] = ()
        self.title, self.meaning = label(kind="heading"), label(kind="quiet", wrap=True)
        self.habits = ChoiceButtons("habit", _NAMES, columns=2, kind="small")
        self.step, self.hands = (
            Dropdown("action", {"": ""}),
            QLineEdit(placeholderText="Any hand, or set+"),
        )
        self.hands.setAccessibleName("hands that always take the action")
        self.lock = KeyButton("Lock it, and solve", "L", self._lock, kind="primary")
        self.undo = KeyButton("Undo the last lock", "U", lambda: self.locks_wanted.emit(self._locks[:-1]))
        self.outcome, self.changes = label(wrap=True), QListWidget()
        self.changes.setAccessibleName("what the locks changed")
        self.changes.setProperty("kind", "lines")
        self.changes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.changes.setWordWrap(True)
        self.step.setMinimumWidth(130)
        self._form = QWidget()
        self._form.setLayout(column(self.habits, self.meaning, STRETCH))
        always = row(self.step, self.hands, self.lock)
        right = column(label("What changed", "heading"), self.outcome, self.changes, row(STRETCH, self.undo))
        both = row(column(self.title, scrolling(self._form), always), right, spacing=24)
        both.setStretch(0, 4)
        both.setStretch(1, 5)
        self.setLayout(both)
        self.habits.chosen.connect(self._show_habit)
        for signal in (self.changes.itemClicked, self.changes.itemActivated):
            signal.connect(lambda item: self.line_wanted.emit(self._changes[self.changes.row(item)].line))

    def show_street(self, street: SolvedStreet, line: Line, names: Sequence[str], changes: Sequence[Change]) -> None:
        self._line, self._locks, self._changes = line, street.locks, changes
        actions = street.actions(line)
        for each in (self._form, self.step, self.hands, self.lock):
            each.setEnabled(bool(actions))
        self.title.setText(f"Here {names[street.player_at(line) or 0]}…" if actions else "Go to a decision to lock it")
        if actions:
            possible = lock_rules_for(list(actions))
            for habit, button in self.habits.buttons.items():
                button.setEnabled(habit in possible)
            self.habits.choose(self.habits.value if self.habits.value in possible else possible[0])
            self.step.offer({step: full_name(action) for step, action in actions.items()})
        self._show_habit()
        self.undo.setVisible(bool(street.locks))
        self.outcome.setText(_outcome(street, names) if street.locks else _NO_LOCKS)
        self.changes.clear()
        for change in changes:
            action = short_name(street.actions(change.line)[change.step]).lower()
            who = decision_words(street, change.line, names)
            QListWidgetItem(f"{who}: {action} goes from {change.before:.0%} to {change.after:.0%}", self.changes)

    def _show_habit(self) -> None:
        self.meaning.setText(f"{MEANINGS[self.habits.value]} The other hands play as before.")
        for field in (self.step, self.hands):
            field.setVisible(self.habits.value is LockRule.ALWAYS)

    def _lock(self) -> None:
        lock = LockedPlay(self._line, self.habits.value)
        if lock.habit is LockRule.ALWAYS:
            lock = LockedPlay(self._line, lock.habit, self.step.value, self.hands.text().strip())
        self.locks_wanted.emit((*self._locks, lock))


def _outcome(street: SolvedStreet, names: Sequence[str]) -> str:
    lines = []
    for lock in street.locks:
        habit = _NAMES[lock.habit].lower()
        if lock.habit is LockRule.ALWAYS:
            habit = (
                f"always {short_name(street.actions(lock.line)[lock.step]).lower()} with {lock.hands or 'every hand'}"
            )
        lines.append(f"Locked: {decision_words(street, lock.line, names)}: {habit}.")
    values = zip(names, street.solution.values, street.balanced.values, strict=True)
    gains = (
        f"{name} gets {now / street.big_blind:,.2f} bb ({value_text((now - then) / street.big_blind)})"
        for name, now, then in values
    )
    noise = max(street.solution.exploitability, street.balanced.exploitability) * street.spot.start.round.pot
    lines.append(f"Of the pot, {' and '.join(gains)}. The solves are good to about {noise / street.big_blind:.2f} bb.")
    return "\n".join(lines)
