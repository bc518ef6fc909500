"""Saving a spot under a name, with its solution, and the menu of those that are saved."""

from dataclasses import replace
from functools import partial
from math import ceil

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QMenu

from rundown_bots.study.plan import LONGEST_NAME, SAVED_SPOTS, SavedSpots, StudyPlan
from rundown_bots.study.solution_files import SolutionFiles
from rundown_bots.study.walk import Walk
from rundown_desktop.figures import game_label
from rundown_desktop.services.documents import Documents
from rundown_desktop.services.jobs import run_job
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.messages import Message
from rundown_desktop.widgets.name_dialog import ask_for_a_name

_WHAT_IS_KEPT = "The ranges, sizes and locks are kept, and the way to this decision."
_CAPS_IN_MB = (256, 512, 1024, 2048, 5120, 20480)


def _size_words(megabytes: float) -> str:
    return f"{megabytes / 1024:.3g} GB" if megabytes >= 1024 else f"{ceil(megabytes):,} MB"


class SavedSpotsButton(KeyButton):
    opened = Signal(object, str)
    """With the plan and its name."""

    def __init__(self, documents: Documents, files: SolutionFiles) -> None:
        super().__init__("Saved spots", "O", self._open_menu)
        self.spots, self.choices = documents.open(SAVED_SPOTS), QMenu(self)
        self._files = files

    def save(self, plan: StudyPlan, walk: Walk | None = None) -> None:
        """`walk` has the plan's solution, if it has been solved."""
        if not self.spots.is_loaded:
            Message(self.window(), "This spot cannot be saved", "Your saved spots could not be read.").open()
            return
        name = QLineEdit(plan.title, maxLength=LONGEST_NAME)
        name.setAccessibleName("name of the spot")

        def describe(typed: str) -> str:
            is_new = len(self.spots.value.with_plan(typed, plan).plans) > len(self.spots.value.plans)
            kept = f"{_WHAT_IS_KEPT} {'So is the solution.' if walk else 'Opening it solves it.'}"
            return kept if is_new else "This replaces the spot of that name."

        def save(typed: str) -> None:
            self._change(self.spots.value.with_plan(typed, plan))
            if walk:
                stored_name = next(iter(self.spots.value.plans))
                run_job(
                    self,
                    partial(self._files.save, stored_name, walk, self.spots.value.cap_in_mb << 20),
                    failed=self._on_failed,
                )

        ask_for_a_name(self.window(), "Save this spot", name, describe, save)

    def _change(self, spots: SavedSpots) -> None:
        """The solutions of spots that are gone go with them."""
        for name, plan in self.spots.value.plans.items():
            if spots.plans.get(name) != plan:
                run_job(self, partial(self._files.delete, name))
        self.spots.change(spots)

    def _set_cap(self, megabytes: int) -> None:
        self.spots.change(replace(self.spots.value, cap_in_mb=megabytes))
        run_job(self, partial(self._files.keep_within, megabytes << 20))

    def _on_failed(self, error: BaseException) -> None:
        text = f"The spot is saved, but {error}. Opening it will solve it again."
        Message(self.window(), "Its solution was not saved", text).open()

    def _open_menu(self) -> None:
        menu, plans = self.choices, self.spots.value.plans
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        # A single & would be taken for the mark of a key.
        shown = {name: name.replace("&", "&&") for name in plans}
        for name, plan in plans.items():
            state = "solved" if self._files.has(name) else "to be solved"
            menu.addAction(f"{shown[name]}\t{game_label(plan.game)}, {state}", partial(self.opened.emit, plan, name))
        if plans:
            menu.addSeparator()
            deleting = menu.addMenu("Delete")
            for name in plans:
                deleting.addAction(shown[name], partial(self._confirm_deleting, name))
        else:
            menu.addAction("None yet. Solve a spot, and save it.").setEnabled(False)
        cap = self.spots.value.cap_in_mb
        caps = menu.addMenu(
            f"Solutions use {_size_words(self._files.bytes_used / 2**20)} of {_size_words(cap)} on disk"
        )
        caps.addAction("Past the cap, those opened longest ago go. Their spots stay.").setEnabled(False)
        for each in _CAPS_IN_MB:
            choice = caps.addAction(f"At most {_size_words(each)}", partial(self._set_cap, each))
            choice.setCheckable(True)
            choice.setChecked(each == cap)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _confirm_deleting(self, name: str) -> None:
        answers = {"Delete": lambda: self._change(self.spots.value.without(name)), "Keep": None}
        Message(self.window(), "Delete this spot?", name, answers).open()
