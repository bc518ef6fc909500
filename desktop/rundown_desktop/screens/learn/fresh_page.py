"""Fresh puzzles, one after another, as hard as the player's level asks for."""

import random
from dataclasses import replace
from functools import partial

from rundown_bots.practice.drills import fresh
from rundown_bots.practice.drills.dealing import BLINDS
from rundown_bots.practice.drills.fresh import FreshPuzzle
from rundown_bots.practice.drills.rating import PuzzleRecord
from rundown_bots.practice.drills.scores import Scores
from rundown_bots.practice.drills.themes import THEMES
from rundown_desktop.amounts import sign_of
from rundown_desktop.screens.learn.problem_view import ProblemView
from rundown_desktop.services.documents import StoredDocument
from rundown_desktop.services.jobs import run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.table.question_panel import Answer
from rundown_desktop.widgets.basics import STRETCH, label, row
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.game_choice import ONE_BOARD_LABELS
from rundown_engine.games import GAMES

_SCORES_KEY = "puzzles"
_OFFSETS = {0: "Normal", -300: "Easier", 300: "Harder"}


class FreshPuzzlePage(ProblemView):
    """The next puzzle is made while the player reads about the last."""

    def __init__(
        self, preferences: Preferences, record: StoredDocument[PuzzleRecord], scores: StoredDocument[Scores]
    ) -> None:
        super().__init__(preferences)
        self.setWindowTitle("Puzzles")
        self._record, self._scores = record, scores
        self.rng = random.Random()
        self.puzzle: FreshPuzzle | None = None
        self._coming: FreshPuzzle | BaseException | None = None
        self.rating, self.change = label(kind="heading"), label(kind="quiet")
        self.theme = Dropdown("theme", {key: theme.title for key, theme in THEMES.items()}, self._on_chosen)
        self.game = Dropdown("game", ONE_BOARD_LABELS, self._on_chosen)
        self.level = Dropdown("difficulty", _OFFSETS, self._on_chosen)
        choices = row(self.game, self.level, spacing=6)
        choices.setStretch(0, 3)
        choices.setStretch(1, 2)
        self.heading.addLayout(row(self.rating, STRETCH, self.change))
        self.heading.addWidget(self.theme)
        self.heading.addLayout(choices)
        self.heading.setSpacing(6)
        for key, field in (("T", self.theme), ("G", self.game), ("D", self.level)):
            add_shortcut(field, key, field.showPopup)
            field.setToolTip(f"Choose the {field.accessibleName()} ({key})")
        self.answered.connect(self._on_answered)
        self.next_requested.connect(self._show_next)
        record.changed.connect(self._show_rating)

    def start(self, theme: str = "", game: str = "") -> None:
        """With the last theme and game, unless they are given."""
        record = self._record.value
        self.theme.choose(theme or record.theme)
        self.level.choose(record.offset)
        self.game.choose(game or self._scores.value.games.get(_SCORES_KEY, self._preferences.settings.table.game_name))
        self._show_rating()
        self._start_afresh()

    def _on_chosen(self) -> None:
        self._record.change(replace(self._record.value, theme=self.theme.value, offset=self.level.value))
        self._scores.change(self._scores.value.with_game(_SCORES_KEY, self.game.value))
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._order()
        self._show_next()

    def _order(self) -> None:
        self._coming = None
        game, theme = GAMES[self.game.value], THEMES[self.theme.value]
        amount = self._preferences.settings.amounts(BLINDS[1]).text
        make = partial(fresh.deal, game, theme, self._record.value.rating.value + self.level.value, self.rng, amount)
        run_job(self, make, self._on_made, self._on_made, key="puzzle")

    def _on_made(self, made: FreshPuzzle | BaseException) -> None:
        self._coming = made
        if self.problem is None:
            self._show_next()

    def _show_next(self) -> None:
        coming, self._coming = self._coming, None
        self.change.clear()
        if isinstance(coming, FreshPuzzle):
            self.puzzle = coming
            self.pose(coming.problem)
        elif coming:
            self.wait(f"Sorry, {coming}.")
            self._offer(Answer("Look again", "Return", self._start_afresh, "primary"))
        else:
            self.wait("Solving a spot…")

    def _on_answered(self, right: bool) -> None:
        assert self.puzzle
        before = self._record.value.rating
        after = before.after(self.puzzle.rating, right)
        self._record.change(replace(self._record.value, rating=after))
        gain = round(after.value) - round(before.value)
        self.change.setText(f"{sign_of(gain)}{abs(gain)} · puzzle {round(self.puzzle.rating, -1)}")
        self._order()

    def _show_rating(self) -> None:
        self.rating.setText(f"Your level: {self._record.value.rating.text}")
