"""One of the dealt drills, problem after problem."""

import random
from functools import partial

from rundown_bots.practice.drills.catalogue import DRILLS, Drill
from rundown_bots.practice.drills.scores import Scores
from rundown_desktop.screens.learn.problem_view import ProblemView
from rundown_desktop.screens.learn.score_strip import ScoreStrip
from rundown_desktop.services.documents import StoredDocument
from rundown_desktop.services.jobs import run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import label, row
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_desktop.widgets.form import Dropdown
from rundown_engine.games import GAMES


class DrillPage(ProblemView):
    def __init__(self, preferences: Preferences, scores: StoredDocument[Scores]) -> None:
        super().__init__(preferences)
        self._scores = scores
        self.rng = random.Random()
        self.drill = next(iter(DRILLS.values()))
        self.in_chips = True
        self.title, self.score = label(kind="title"), ScoreStrip()
        self.game, self._game_key = Dropdown("game", {"": ""}, self._on_game_chosen), label("G", "section")
        self.heading.addWidget(self.title)
        self.heading.addLayout(games := row(self.game, self._game_key))
        self.heading.addWidget(self.score)
        games.setStretch(0, 1)
        add_shortcut(self.game, "G", self.game.showPopup)
        self.next_requested.connect(self._deal)
        self.answered.connect(lambda right: scores.change(scores.value.after(self.drill.name, right)))
        scores.changed.connect(self._show_score)

    def start(self, drill: Drill, game: str = "") -> None:
        """A problem that was left unanswered is still there."""
        before, self.drill = (self.drill, self.game.value), drill
        self.title.setText(drill.title)
        self.setWindowTitle(drill.title)
        self.game.offer({name: GAMES[name].label for name in drill.games})
        self.game.choose(game or self._scores.value.games.get(drill.name, self._preferences.settings.table.game_name))
        for widget in (self.game, self._game_key):
            widget.setVisible(len(drill.games) > 1)
        self._show_score()
        if not (self.is_unanswered and before == (drill, self.game.value)):
            self._deal()

    def _on_game_chosen(self) -> None:
        self._scores.change(self._scores.value.with_game(self.drill.name, self.game.value))
        self._deal()

    def _deal(self) -> None:
        self.wait()
        deal = partial(self.drill.deal, GAMES[self.game.value], self.rng)
        run_job(self, deal, self.pose, key="deal")

    def _show_score(self) -> None:
        self.score.show_score(self._scores.value.of(self.drill.name))
