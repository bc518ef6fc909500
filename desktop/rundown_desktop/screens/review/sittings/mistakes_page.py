"""All of a sitting's mistakes, the costliest first, to replay or to solve as puzzles."""

from functools import partial

from PySide6.QtGui import QShowEvent

from rundown_desktop.figures import counted
from rundown_desktop.screens.review.sittings.mistake_list import MistakeList, MistakeRow, rows_of
from rundown_desktop.screens.review.sittings.wording import SittingUnit
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, label, panel, row
from rundown_desktop.widgets.buttons import gold_button, large_button
from rundown_desktop.widgets.destinations import ToPuzzles, ToReplay
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.page import Page, page_layout
from rundown_engine.library.search import Filter
from rundown_engine.library.sittings import SittingRow


class MistakesPage(Page):
    def __init__(self, preferences: Preferences, hand_store: HandStore) -> None:
        super().__init__("Mistakes")
        self._preferences, self._hand_store = preferences, hand_store
        self._sitting: SittingRow | None = None
        self.list, self.title, self.words = MistakeList(preferences), label(kind="title"), label(kind="quiet")
        self.solve = large_button("Solve as puzzles", "P", self._solve)
        self.replay = gold_button("Replay", self._replay)
        heading = row(column(self.title, self.words, spacing=0), self.solve, self.replay)
        heading.setStretch(0, 1)
        self.setLayout(page_layout(heading, panel(column(self.list, margin=8))))
        self.setFocusProxy(self.list)
        self.list.clicked.connect(self._replay)
        hand_store.grades_changed.connect(self._refresh)

    def open(self, sitting: SittingRow) -> None:
        self._sitting = sitting
        self.list.show_rows([])
        self._refresh()
        self.list.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and self._sitting:
            unit = SittingUnit(self._sitting, self._preferences.settings.in_big_blinds)
            query = partial(rows_of, wanted=Filter(sitting=self._sitting.id), unit=unit)
            self._hand_store.read(self, query, partial(self._show, unit), key="mistakes")

    def _show(self, unit: SittingUnit, rows: list[MistakeRow]) -> None:
        self.list.show_rows(rows)
        self.title.setText(counted(len(rows), "mistake") if rows else "No mistake")
        cost = f"Together they cost about {unit.text(sum(each.cost for each in rows))}. The costliest is first."
        self.words.setText(cost if rows else "The coach agrees with every decision. Go back to the game review.")
        for button in (self.replay, self.solve):
            button.setEnabled(bool(rows))

    def _replay(self) -> None:
        if chosen := self.list.chosen:
            places: dict[int, int] = {}
            for each in self.list.rows:
                places.setdefault(each.mistake.hand_id, each.mistake.place)
            places[chosen.mistake.hand_id] = chosen.mistake.place
            go(self, ToReplay(chosen.mistake.hand_id, list(places), places))

    def _solve(self) -> None:
        go(self, ToPuzzles([each.mistake for each in self.list.rows]))
