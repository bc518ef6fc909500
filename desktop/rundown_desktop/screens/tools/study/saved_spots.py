"""Saving a spot under a name, and the menu of those that are saved."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QMenu

from rundown_bots.study.plan import LONGEST_NAME, SAVED_SPOTS, StudyPlan
from rundown_desktop.figures import game_label
from rundown_desktop.services.documents import Documents
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.messages import Message
from rundown_desktop.widgets.name_dialog import ask_for_a_name

_WHAT_IS_KEPT = "The ranges, sizes and locks are kept, and the way to this decision. Opening it solves it again."


class SavedSpotsButton(KeyButton):
    opened = Signal(object)
    """With the plan."""

    def __init__(self, documents: Documents) -> None:
        super().__init__("Saved spots", "O", self._open_menu)
        self.spots, self.choices = documents.open(SAVED_SPOTS), QMenu(self)

    def save(self, plan: StudyPlan) -> None:
        if not self.spots.is_loaded:
            Message(self.window(), "This spot cannot be saved", "Your saved spots could not be read.").open()
            return
        name = QLineEdit(plan.title, maxLength=LONGEST_NAME)
        name.setAccessibleName("name of the spot")

        def describe(typed: str) -> str:
            is_new = len(self.spots.value.with_plan(typed, plan).plans) > len(self.spots.value.plans)
            return _WHAT_IS_KEPT if is_new else "This replaces the spot of that name."

        def save(typed: str) -> None:
            self.spots.change(self.spots.value.with_plan(typed, plan))

        ask_for_a_name(self.window(), "Save this spot", name, describe, save)

    def _open_menu(self) -> None:
        menu, plans = self.choices, self.spots.value.plans
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        # A single & would be taken for the mark of a key.
        shown = {name: name.replace("&", "&&") for name in plans}
        for name, plan in plans.items():
            menu.addAction(f"{shown[name]}\t{game_label(plan.game)}", partial(self.opened.emit, plan))
        if plans:
            menu.addSeparator()
            deleting = menu.addMenu("Delete")
            for name in plans:
                deleting.addAction(shown[name], partial(self._confirm_deleting, name))
        else:
            menu.addAction("None yet. Solve a spot, and save it.").setEnabled(False)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _confirm_deleting(self, name: str) -> None:
        answers = {"Delete": lambda: self.spots.change(self.spots.value.without(name)), "Keep": None}
        Message(self.window(), "Delete this spot?", name, answers).open()
