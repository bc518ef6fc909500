"""The live table's Coach tab: the figures before acting, and why the bots played the last hand as they did."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rundown_bots.autoplay import habits_at, prize_pool_at
from rundown_bots.coach.verdicts import Advice
from rundown_bots.prize_pool import PrizePool
from rundown_desktop.coach.advice_view import AdviceView
from rundown_desktop.coach.coach_jobs import CoachJobs, can_sharpen
from rundown_desktop.coach.wrapping import wrapping
from rundown_desktop.screens.play.bot_reasons import BotReasons
from rundown_desktop.screens.play.table_facts import has_a_clock
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.table.director import Director, Prompt
from rundown_desktop.widgets.basics import STRETCH, column
from rundown_engine.view import SeatView

_WAITING = "The coach’s advice shows here on your turn{}. A hand in which you see it is tagged “hints”."


class LiveCoach(QWidget):
    """It works only while it is on show."""

    def __init__(self, director: Director, preferences: Preferences) -> None:
        super().__init__()
        self._director, self._preferences = director, preferences
        self._jobs = CoachJobs(self)
        self._asked: SeatView | None = None
        self.waiting, self.view, self.bots = wrapping("quiet"), AdviceView(), BotReasons(preferences)
        self.waiting.setText(_WAITING.format(", and your clock is held" if has_a_clock(director.table.config) else ""))
        self.view.hide()
        self.setLayout(column(self.waiting, self.view, self.bots, STRETCH, spacing=12))
        self.setContentsMargins(0, 0, 6, 0)
        director.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        director = self._director
        if not self.isVisible():
            self._withdraw()
            return
        view = director.view if director.prompt in (Prompt.BET, Prompt.ARRANGE) else None
        arranging = director.prompt is Prompt.ARRANGE
        if view != self._asked and not (arranging and self._asked and view and view.hole == self._asked.hole):
            self._withdraw()
            self._asked = view
            if view:
                self._ask(view, arranging)
        self.bots.explain(director.last_questions)

    def _ask(self, view: SeatView, arranging: bool) -> None:
        table = self._director.table
        look = partial(_advice, view, arranging, habits_at(table), prize_pool_at(self._director.game, table))

        def take_first(advice: Advice) -> None:
            sharpens = not arranging and can_sharpen(view)
            self._take(advice, is_sharpening=sharpens)
            if self._asked and sharpens:
                self._jobs.deeper(view, partial(look, is_deep=True), self._take)

        self._jobs.first(partial(look, is_deep=False), take_first)

    def _take(self, advice: Advice, *, is_sharpening: bool = False) -> None:
        if self.isVisible():
            self._director.note_hint()
            frame, settings = self._director.frame, self._preferences.settings
            self.view.show_advice(advice, None, frame, settings, is_sharpening=is_sharpening)
            self.view.show()
            self.waiting.hide()
        else:
            self._withdraw()

    def _withdraw(self) -> None:
        self._asked = None
        self._jobs.drop()
        self.view.hide()
        self.waiting.show()


def _advice(
    view: SeatView, arranging: bool, habits: tuple[str, ...], prizes: PrizePool | None, *, is_deep: bool
) -> Advice:
    from rundown_bots.coach.advice import advise, advise_split
    from rundown_bots.coach.balanced import Depth

    if arranging:
        return advise_split(view)
    depth = Depth.FINAL if is_deep else Depth.FIRST_LOOK
    return advise(view, habits=habits, prizes=prizes, depth=depth, threads=1)  # Play has little memory to spare.
