"""A puzzle's answer, as the coach tells it."""

from PySide6.QtWidgets import QWidget

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import Advice
from rundown_desktop.coach.advice_view import AdviceView, advice_area
from rundown_desktop.coach.glossary import CoachText
from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.basics import column


class CoachAnswer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view, self.footnote = AdviceView(), CoachText()
        self.footnote.setProperty("kind", "quiet")
        self.setLayout(column(advice_area(self.view, self.footnote)))

    def tell(self, advice: Advice, footnote: str, frame: Frame, settings: Settings) -> None:
        answer = next(option for option in advice.options if option.played)
        self.view.show_advice(advice, grade_of(advice, answer), frame, settings)
        self.footnote.say(footnote, settings)
