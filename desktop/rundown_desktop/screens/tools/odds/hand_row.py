"""One player on the Odds screen: what they hold, and how it fares."""

from math import comb

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from rundown_bots.odds.ranges import Range
from rundown_bots.odds.ranking.tally import PlayerOdds
from rundown_bots.odds.spot import Holding
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text, text_width
from rundown_desktop.odds_figures import MEANINGS, error_text, figures, hands_text, headings, percent
from rundown_desktop.screens.tools.odds.from_replay import LIKELY, UnseenPlayer
from rundown_desktop.services.documents import Documents
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.card_field import CardField
from rundown_desktop.widgets.saved_ranges import SavedRangesButton
from rundown_engine.cards import DECK
from rundown_engine.games import GAMES, Game


class _Result(QWidget):
    """A bar of the equity, over the figures behind it."""

    def __init__(self) -> None:
        super().__init__()
        self.equity = 0.0
        self.figures: dict[str, str] = {}
        self.error = ""
        self.setFixedHeight(32)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_box(painter, QRectF(0, 2, self.width(), 6), 3, theme.LINE)
        draw_box(painter, QRectF(0, 2, self.width() * self.equity, 6), 3, theme.ACCENT)
        line = QRectF(0, 13, self.width(), 19)
        draw_text(painter, line, self.error, 13, theme.QUIET, align=RIGHT)
        words = " ".join([*self.figures, *self.figures.values(), self.error])
        room = self.width() - 10 * len(self.figures)
        pixels = next((size for size in (14, 13, 12, 11) if text_width(words, size, bold=True) <= room), 10)
        for heading, figure in self.figures.items():
            for text, colour, bold, gap in ((heading, theme.QUIET, False, 4), (figure, theme.TEXT, True, 12)):
                draw_text(painter, line, text, pixels, colour, bold=bold, align=LEFT)
                line.setLeft(line.left() + text_width(text, pixels, bold) + gap)


class HandRow(QFrame):
    def __init__(self, preferences: Preferences, documents: Documents) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self.player = ""
        """The name that the hand had in a replay."""
        self.unseen: UnseenPlayer | None = None
        self._game = GAMES["omaha"]
        self.field = CardField("", "Any cards. Or type AsKsQdJd, AA, 15%…", preferences, room=0)
        self.title, self.equity, self.result = label(kind="section"), label(kind="title"), _Result()
        self.size_note: QLabel = label(kind="section")
        for text in (self.title, self.size_note):
            text.setMinimumWidth(1)  # A long name is cut short, and pushes no figure out of sight.
        self.equity.setMinimumWidth(120)  # The field keeps its width as the figure changes. A wider one still fits.
        self.equity.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.remove = KeyButton("×", kind="row")
        self.remove.setFixedSize(24, 20)
        self.saved = SavedRangesButton(self.field, documents, lambda: self._game)
        self.saved.setFixedHeight(20)
        self.saved.setStyleSheet(f"QPushButton {{ font-size: 12px; color: {theme.ACCENT}; }}")
        heading = row(self.title, self.size_note, self.saved, self.remove)
        heading.setStretch(1, 1)
        cards = row(self.field, self.equity)
        cards.setStretch(0, 1)
        layout = column(heading, cards, self.result, spacing=3)
        layout.setContentsMargins(12, 6, 12, 6)
        self.setLayout(layout)

    @property
    def name(self) -> str:
        return self.title.text()

    def set_place(self, number: int, game: Game, boards: int = 1) -> None:
        self._game = game
        self.title.setText(f"Hand {number} · {self.player}" if self.player else f"Hand {number}")
        self.saved.setAccessibleName(f"saved ranges for hand {number}")
        self.field.setAccessibleName(f"hand {number}")
        self.remove.setAccessibleName(f"remove hand {number}")
        self.field.room, self.field.splits = game.hole_size, tuple(half.first_card for half in game.hands[1:])
        example = "AsKs/QdJdTh9h" if game.is_arranged else "AsKsQdJdTh9h"[: 2 * game.hole_size]
        examples = "AsKsQdJd/7h7c**/set" if game.boards > 1 else f"{example}, AA, 15%"
        self.field.setPlaceholderText(f"Any cards. Or {examples}…")
        self.result.setToolTip("\n".join(f"{heading}: {MEANINGS[heading]}" for heading in headings(game, boards)))

    def show_size(self, holding: Holding) -> None:
        if not isinstance(holding, Range) or len(holding) == 1:
            words = ""
        elif self.field.text().strip().lower() == LIKELY:
            words = "judged from their actions; sampled"
        elif holding.is_sample:
            words = "too many hands to list; sampled"
        else:
            words = f"{hands_text(len(holding))}, {percent(len(holding) / comb(len(DECK), holding.size), 1)} of all"
        self.size_note.setText(words)

    def show_odds(self, game: Game, odds: PlayerOdds | None) -> None:
        result = self.result
        self.equity.setText(percent(odds.equity) if odds else "–")
        result.equity, result.error = (odds.equity, error_text(odds) if odds.error else "") if odds else (0, "")
        values = [percent(figure, 1) for figure in figures(odds)] if odds else []
        result.figures = dict(
            zip(headings(game, len(odds.boards) if odds and odds.boards else 1), values, strict=False)
        )
        result.setAccessibleName(", ".join(" ".join(pair) for pair in result.figures.items()))
        result.update()
