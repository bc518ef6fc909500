"""Fresh puzzles, one after another, as hard as the player's level asks for."""

import random
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent

from rundown_bots.practice.drills import fresh
from rundown_bots.practice.drills.dealing import BLINDS
from rundown_bots.practice.drills.fresh import FreshPuzzle
from rundown_bots.practice.drills.rating import PuzzleRating, PuzzleRecord
from rundown_bots.practice.drills.scores import Scores
from rundown_bots.practice.drills.themes import THEMES
from rundown_desktop.coach.wrapping import size_text
from rundown_desktop.screens.learn.problem_view import ProblemView
from rundown_desktop.services.documents import StoredDocument
from rundown_desktop.services.jobs import drop_jobs, has_jobs, run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import Experience
from rundown_desktop.table.question_panel import Answer
from rundown_desktop.widgets.basics import column, label, row
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.game_choice import ONE_BOARD_LABELS
from rundown_engine.games import GAMES

_SCORES_KEY = "puzzles"
_OFFSETS = {0: "Normal", -300: "Easier", 300: "Harder"}
_FIRST_LEVELS: dict[Experience | None, int] = {Experience.NEW: 800, Experience.KNOWS_HOLDEM: 1200}
_LEVEL_EXPLAINED = "Right answers raise it, and bring harder puzzles."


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
        self._is_put_off = False
        self.rating, self.change = label(kind="heading"), label(_LEVEL_EXPLAINED, "note", wrap=True)
        self.theme = Dropdown("theme", {key: theme.title for key, theme in THEMES.items()}, self._on_chosen)
        self.game = Dropdown("game", ONE_BOARD_LABELS, self._on_chosen)
        self.level = Dropdown("difficulty", _OFFSETS, self._on_chosen)
        choices = row(self.game, self.level, spacing=6)
        choices.setStretch(0, 3)
        choices.setStretch(1, 2)
        self.heading.addLayout(column(self.rating, self.change, spacing=0))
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
        """With the last theme and game, unless they are given. A puzzle that was left unanswered is still there."""
        record, before = self._record.value, self._choices
        self.theme.choose(theme or (self.theme.value if self.is_unanswered else record.theme))
        self.level.choose(record.offset)
        last_game = self._scores.value.games.get(_SCORES_KEY, self._preferences.settings.table.game_name)
        self.game.choose(game or (self.game.value if self.is_unanswered else last_game))
        self._show_rating()
        is_under_way = self.problem or has_jobs(self, "puzzle")
        if self._choices != before or not is_under_way:
            self._start_afresh()
        elif self.verdict:
            self._show_next()

    def fit_text(self, pixels: int) -> None:
        super().fit_text(pixels)
        size_text(self.rating, pixels + 2)
        size_text(self.change, pixels - 3)

    def hideEvent(self, event: QHideEvent) -> None:
        """Finding a puzzle takes many solves, whose processor time and memory a table has more need of."""
        if not event.spontaneous() and has_jobs(self, "puzzle"):
            drop_jobs(self, "puzzle")
            self._is_put_off = True

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_put_off:
            self._order()

    @property
    def _choices(self) -> tuple[str, str, int]:
        return self.theme.value, self.game.value, self.level.value

    @property
    def _rating(self) -> PuzzleRating:
        """Before the first answer, it goes by what the player said of themselves."""
        rating, first = self._record.value.rating, _FIRST_LEVELS.get(self._preferences.settings.experience)
        return PuzzleRating(first) if first and rating.is_untried else rating

    def _on_chosen(self) -> None:
        self._record.change(replace(self._record.value, theme=self.theme.value, offset=self.level.value))
        self._scores.change(self._scores.value.with_game(_SCORES_KEY, self.game.value))
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._order()
        self._show_next()

    def _order(self) -> None:
        self._coming, self._is_put_off = None, False
        game, theme = GAMES[self.game.value], THEMES[self.theme.value]
        amount = self._preferences.settings.amounts(BLINDS[1]).text
        make = partial(fresh.deal, game, theme, self._rating.value + self.level.value, self.rng, amount)
        run_job(self, make, self._on_made, self._on_made, key="puzzle")

    def _on_made(self, made: FreshPuzzle | BaseException) -> None:
        self._coming = made
        if self.problem is None:
            self._show_next()

    def _show_next(self) -> None:
        coming, self._coming = self._coming, None
        self.change.setText(_LEVEL_EXPLAINED)
        if isinstance(coming, FreshPuzzle):
            self.puzzle = coming
            self.pose(coming.problem)
        elif coming:
            self.wait(f"Sorry, {coming}.")
            self._offer(Answer("Look again", "Return", self._start_afresh, "primary"))
        else:
            self.wait_long("Finding your next puzzle…")

    def _on_answered(self, right: bool) -> None:
        assert self.puzzle
        before = self._rating
        after = before.after(self.puzzle.rating, right)
        self._record.change(replace(self._record.value, rating=after))
        moved, level = abs(round(after.value) - round(before.value)), round(self.puzzle.rating, -1)
        why = f"Up {moved} for solving" if right else f"Down {moved} for missing"
        self.change.setText(f"{why} a puzzle of level {level}.")
        self._order()

    def _show_rating(self) -> None:
        self.rating.setText(f"Your puzzle level: {self._rating.text}")
