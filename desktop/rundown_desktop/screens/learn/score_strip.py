"""A drill's score, over a row of its latest answers."""

from PySide6.QtWidgets import QWidget

from rundown_bots.practice.drills.scores import RECENT, DrillScore
from rundown_desktop.screens.learn.step_marks import StepMarks
from rundown_desktop.widgets.basics import STRETCH, column, label, row


def score_words(score: DrillScore) -> str:
    return f"{score.right:,} of {score.asked:,} right" if score.asked else ""


class ScoreStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.total, self.streak, self._marks = label(kind="note"), label(kind="note"), StepMarks()
        self.setLayout(column(row(self.total, STRETCH, self.streak), self._marks, spacing=5))

    def show_score(self, score: DrillScore) -> None:
        self.total.setText(score_words(score) or "Not tried yet")
        self.streak.setText(f"Streak {score.streak:,} · best {score.best_streak:,}" if score.asked else "")
        self._marks.show_marks(score.recent, RECENT)
