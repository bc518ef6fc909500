"""Home games: the form, its presets, and why a table cannot be."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from rundown_desktop.screens.play.home_form import HomeForm
from rundown_desktop.screens.play.level_choice import LevelChoice
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import label, row, set_kind
from rundown_desktop.widgets.buttons import KeyButton, gold_button
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.messages import Message
from rundown_desktop.widgets.page import Page, page_heading, page_layout
from rundown_engine.errors import InvalidInputError
from rundown_engine.naming import sentence_case
from rundown_engine.table.home import HomeGame, Presets


class HomeGames(Page):
    start_requested = Signal(HomeGame)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Home game")
        self._preferences = preferences
        self._plan: HomeGame | None = None
        self.form, self.note = HomeForm(), label(wrap=True)
        self.presets = Dropdown("presets", {}, self._load_preset)
        self.presets.setFixedWidth(200)
        self.save = KeyButton("Save as…", action=self._ask_for_name)
        self.delete = KeyButton("Delete", action=self._ask_to_delete)
        self.start, self.level = gold_button("Start the game", self._start), LevelChoice(preferences)
        self.level.setMinimumWidth(170)
        heading = page_heading("Home game", "Your rules and your line-up.", self.presets, self.save, self.delete)
        footer = row(self.note, label("“Any bot” is one of the", "quiet"), self.level, 8, self.start)
        footer.setStretch(0, 1)
        self.setLayout(page_layout(heading, self.form, footer, grows=1))
        self.form.changed.connect(self._check)
        self.form.show_plan(preferences.settings.home_game)
        self._list_presets("")

    def _check(self) -> None:
        try:
            self._plan = self.form.plan()
        except InvalidInputError as error:
            self._plan = None
            self.note.setText(sentence_case(f"{error}."))
        else:
            table = self._plan.table
            crowded = table.chairs > table.game.max_players
            self.note.setText(
                "With eight seats, the cut-off sits out each hand."
                if crowded
                else "No rake, and your bankroll is not touched."
            )
        set_kind(self.note, "quiet" if self._plan else "warning")
        self.start.setEnabled(self._plan is not None)
        self.save.setEnabled(self._plan is not None)

    def _start(self) -> None:
        if self._plan:
            self._preferences.change(home_game=self._plan)
            self.start_requested.emit(self._plan)

    def _list_presets(self, chosen: str) -> None:
        names = sorted(self._preferences.presets.home_games, key=str.casefold)
        self.presets.offer({"": "Presets" if names else "No presets yet"} | {name: name for name in names})
        self.presets.choose(chosen)
        self.presets.setEnabled(bool(names))
        self.delete.setEnabled(bool(chosen))

    def _load_preset(self) -> None:
        self.delete.setEnabled(bool(self.presets.value))
        if self.presets.value:
            self.form.show_plan(self._preferences.presets.home_games[self.presets.value])

    def _ask_for_name(self) -> None:
        name = QLineEdit(self.presets.value)
        name.setMaxLength(40)
        name.setAccessibleName("preset name")
        answers = {"Cancel": None, "Save": lambda: self._store(name.text().strip(), self._plan)}
        dialog = Message(self, "Save as a preset", "Give this home game a name.", answers, name)

        def check() -> None:
            taken = name.text().strip() in self._preferences.presets.home_games
            dialog.buttons["Save"].setText("Replace" if taken else "Save")
            dialog.buttons["Save"].setEnabled(bool(name.text().strip()))

        name.textChanged.connect(check)
        check()
        name.setFocus()
        dialog.open()

    def _ask_to_delete(self) -> None:
        name = self.presets.value
        Message(self, "Delete this preset?", name, {"Delete": lambda: self._store(name, None), "Keep": None}).open()

    def _store(self, name: str, plan: HomeGame | None) -> None:
        plans = {**self._preferences.presets.home_games, name: plan}
        self._preferences.change_presets(Presets({key: each for key, each in plans.items() if each}))
        self._list_presets(name if plan else "")
