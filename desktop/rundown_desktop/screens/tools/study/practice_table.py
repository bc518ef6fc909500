"""The felt of a practice hand: two players, the board and the pot."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from rundown_bots.study.practice import PracticeHand
from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_text, text_width
from rundown_desktop.screens.tools.study.painting import draw_hand, hand_width
from rundown_desktop.screens.tools.study.words import bb, full_name
from rundown_desktop.services.preferences import Preferences
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.naming import holding_name, sentence_case, spoken


class PracticeTable(QFrame):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._deal: PracticeHand | None = None
        self._names: Sequence[str] = ()
        self.setProperty("kind", "felt")

    def show_deal(self, deal: PracticeHand, names: Sequence[str]) -> None:
        self._deal, self._names = deal, names
        said = f"You hold {spoken(deal.cards(deal.student))}. The board is {spoken(sum(deal.boards, ()))}."
        self.setAccessibleName(f"{said} {self._plate(deal, 1 - deal.student)}")
        self.update()

    def _plate(self, deal: PracticeHand, player: int) -> str:
        name = f"You, {self._names[player]}" if player == deal.student else self._names[player]
        parts = [name, f"{bb(deal.state.round.stacks[player] / deal.street.big_blind)} bb"]
        done = [each.action for each in deal.actions_taken if (each.street, each.player) == (deal.state.street, player)]
        return " · ".join([*parts, *map(full_name, done[-1:])])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (deal := self._deal) is None:
            return
        painter, game, height = QPainter(self), deal.street.spot.game, self.height()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        size = max(44, min(120, (height - 200) // (2 + len(deal.boards))))
        other, cut = 1 - deal.student, game.halves[-1].first_card
        is_shown = deal.net is not None
        self._draw_label(painter, 10, self._plate(deal, other))
        self._draw_cards(painter, 42, deal.cards(other) if is_shown else (UNKNOWN,) * game.hole_size, size, cut)
        top = (height - len(deal.boards) * (size + 4) + 20) / 2
        self._draw_label(painter, top - 32, f"Pot {bb(deal.state.round.pot / deal.street.big_blind)} bb", theme.ACCENT)
        for place, board in enumerate(deal.boards):
            self._draw_cards(painter, top + place * (size + 4), board, size)
        self._draw_cards(painter, height - 64 - size, deal.cards(deal.student), size, cut)
        held = " · ".join(holding_name(game, deal.cards(deal.student), board) for board in deal.boards)
        draw_text(painter, QRectF(10, height - 60, self.width() - 20, 20), sentence_case(held), 13)
        self._draw_label(painter, height - 36, self._plate(deal, deal.student))

    def _draw_cards(self, painter: QPainter, y: float, cards: Cards, size: int, cut: int = 0) -> None:
        x = (self.width() - hand_width(len(cards), size, cut)) / 2
        draw_hand(painter, x, y, cards, size, self._preferences.settings.four_colours, cut)

    def _draw_label(self, painter: QPainter, y: float, text: str, colour: str = theme.TEXT) -> None:
        width = min(self.width() - 20, text_width(text, 14, bold=True) + 24)
        rect = QRectF((self.width() - width) / 2, y, width, 26)
        draw_box(painter, rect, 13, theme.ON_FELT)
        draw_text(painter, rect, text, 14, colour, bold=True)
