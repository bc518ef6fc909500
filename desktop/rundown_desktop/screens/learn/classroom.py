"""The page that every problem and the guided hand share: the table, what to do below it, and the teacher beside it."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.composition import Placed, compose
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.items import Caption, CardPicture, Pill
from rundown_desktop.felt.playing_cards import playing_cards
from rundown_desktop.felt.view import FeltView
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.basics import column, label, panel, row
from rundown_engine.naming import holding_name, sentence_case

MARGIN = 12
CONTROLS_HEIGHT = 124
LARGE_TEXT = 20
"""From this `text_size` on, the panel has room to spare."""
_PLAIN_NAMES = {"Trips": "Three of a kind", "Quads": "Four of a kind"}
_SIDE_SHARE, _NARROWEST_SIDE, _WIDEST_SIDE = 0.31, 352, 620


def text_size(width: int) -> int:
    """In pixels, for a column of text that is this wide."""
    return max(15, min(22, round(width / 24)))


def for_a_beginner(frame: Frame, settings: Settings) -> Iterator[Placed]:
    """For a felt's `extras`: the cards that do not play are dimmed, and hands have their plain names."""
    own, playing = frame.seats[frame.own_chair].cards, playing_cards(frame) if settings.lights_playing_cards else {}
    for key, picture, rect in compose(frame, settings):
        if isinstance(picture, Caption):
            yield key, Caption(sentence_case(holding_name(frame.game, own, frame.board) or "your cards")), rect
        elif isinstance(picture, Pill) and picture.text in _PLAIN_NAMES:
            yield key, replace(picture, text=_PLAIN_NAMES[picture.text]), rect
        elif playing and isinstance(picture, CardPicture) and picture.card in {*own, *frame.board} - playing.keys():
            yield key, replace(picture, dimmed=True), rect


class Classroom(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.felt = FeltView()
        self.prompt: QLabel = label()
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.prompt.setFixedHeight(34)

    def lay_out(self, controls: QWidget, teacher: QLayout) -> None:
        controls.setFixedHeight(CONTROLS_HEIGHT)
        self._side, self._teacher = panel(teacher), teacher
        both = row(column(self.felt, controls, spacing=0), self._side, margin=MARGIN, spacing=MARGIN)
        both.setStretch(0, 1)
        self.setLayout(both)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = max(_NARROWEST_SIDE, min(_WIDEST_SIDE, round(self.width() * _SIDE_SHARE)))
        self._side.setFixedWidth(width)
        self._teacher.setContentsMargins(*[width // 22] * 4)
        self.prompt.setFont(theme.font(text_size(width) + 2, bold=True))
        self.fit_text(text_size(width - 2 * (width // 22)))

    def fit_text(self, pixels: int) -> None:
        """For the teacher's own labels."""
