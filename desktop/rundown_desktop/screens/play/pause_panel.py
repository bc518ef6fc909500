"""In the bet panel's place while the game is paused: every way to step away from the table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_text
from rundown_desktop.screens.play.table_facts import has_a_clock
from rundown_desktop.table.director import Director
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_engine.table.cash import CashGame


class _Choice(KeyButton):
    """A button with a second line that says what it does."""

    def __init__(self, text: str, key: str, action: Callable[[], object]) -> None:
        super().__init__(text, key, action)
        self._effect = ""
        self.setProperty("tight", True)
        self.setStyleSheet("padding: 0 4px 14px 4px")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def offer(self, effect: str, *, applies: bool = True, enabled: bool = True) -> None:
        self._effect = effect
        self.setAccessibleName(f"{self.text()}: {effect}")
        self.setVisible(applies)
        self.setEnabled(applies and enabled)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            line = QRectF(5, self.height() / 2 + 3, self.width() - 10, 18)
            pixels = self.font().pixelSize() - 2
            draw_text(painter, line, self._effect, pixels, theme.QUIET if self.isEnabled() else theme.DISABLED)


class PausePanel(QFrame):
    """It covers no card, since players also pause to think. Its keys work in play too."""

    def __init__(
        self,
        screen: QWidget,
        director: Director,
        *,
        top_up: Callable[[], object],
        show_undealt: Callable[[], object],
        leave: Callable[[], object],
    ) -> None:
        super().__init__()
        self._director = director
        self.setProperty("kind", "sheet")
        self.sit_out = _Choice("Sit out", "O", self._toggle_sitting_out)
        self.away = _Choice("Away", "W", self._go_away)
        self.top_up = _Choice("Top up", "U", top_up)
        self.undealt = _Choice("Rest of board", "X", show_undealt)
        self.undealt.setToolTip("The cards that would have come, had the last hand not ended early")
        self.leave = _Choice("Leave", "Q", leave)
        for choice in (self.sit_out, self.away, self.top_up, self.undealt, self.leave):
            choice.key_shortcut.setKeys([])
            add_shortcut(screen, choice.key, choice.click)
        is_timed = has_a_clock(director.table.config)
        self.note = label("The clock is stopped, and the game is saved." if is_timed else "The game is saved.", "quiet")
        title = row(label("Paused", "heading"), self.note, STRETCH)
        choices = row(self.sit_out, self.away, self.top_up, self.undealt, self.leave, spacing=6)
        layout = column(title, choices, spacing=6)
        layout.setContentsMargins(12, 8, 12, 10)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        director, game, human = self._director, self._director.game, self._director.table.human
        is_match, is_cash = director.recorder.is_match, isinstance(game, CashGame)  # A match has fixed stacks.
        self.sit_out.setText("Deal in" if human.sitting_out else "Sit out")
        self.sit_out.offer("from the next hand", applies=not is_match, enabled=not human.leaving)
        self.away.offer("check or fold now", applies=not is_match, enabled=not human.away)
        self.top_up.setText("Chips due" if isinstance(game, CashGame) and game.state.top_up_to else "Top up")
        self.top_up.offer("after this hand", applies=is_cash and not is_match, enabled=not human.leaving)
        self.undealt.offer("of the last hand", enabled=director.undealt is not None)
        self.leave.offer("give up your seat", enabled=not human.leaving)

    def _toggle_sitting_out(self) -> None:
        director, table = self._director, self._director.table
        if table.human.sitting_out:
            director.come_back(post=table.human.will_post)
        else:
            director.rearrange(partial(table.sit_out, table.human_chair))
        director.set_paused(False)

    def _go_away(self) -> None:
        director = self._director
        director.rearrange(partial(director.table.go_away, director.table.human_chair))
        director.set_paused(False)
