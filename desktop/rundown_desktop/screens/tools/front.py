"""The front page of Tools: each tool as the question that it answers."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout

from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.destinations import ToPage
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.page import Page, page_heading, page_layout
from rundown_desktop.widgets.pictures import INK, Picture, draw_cards, groups
from rundown_desktop.widgets.tiles import PictureTile
from rundown_engine.cards import parse_cards

_TRACK = "#38000000"


def _bar(painter: QPainter, rect: QRectF, share: float, colour: str) -> None:
    draw_box(painter, rect, 4, _TRACK)
    draw_box(painter, QRectF(rect.left(), rect.top(), rect.width() * share, rect.height()), 4, colour)


def _charts(painter: QPainter, four_colours: bool) -> None:
    for place, (hand, play, colour) in enumerate(
        (("AsAhKsQh", "Raise", theme.BLUE), ("9h8h7d5d", "Call", theme.GOOD), ("Kc8d4s2h", "Fold", theme.BAD))
    ):
        top = 4 + 45 * place
        draw_cards(painter, QPointF(30, top), parse_cards(hand), 41, four_colours)
        pill = QRectF(172, top + 7, 78, 27)
        draw_box(painter, pill, 13, colour)
        draw_text(painter, pill, play, 14, theme.GROUND, bold=True)


def _solver(painter: QPainter, four_colours: bool) -> None:
    draw_cards(painter, QPointF(80, 6), parse_cards("Ks8h4h"), 52, four_colours)
    for place, (play, share, colour) in enumerate(
        (("Check", 0.55, theme.GOOD), ("Bet half", 0.3, theme.BLUE), ("Bet pot", 0.15, theme.BLUE))
    ):
        top = 70 + 22 * place
        draw_text(painter, QRectF(14, top, 70, 18), play, 13, INK, bold=True, align=RIGHT)
        _bar(painter, QRectF(94, top + 3, 160, 12), share, colour)


def _odds(painter: QPainter, four_colours: bool) -> None:
    for place, (hand, share, colour) in enumerate((("AsAhKsQh", 0.6, theme.ACCENT), ("JdTd9c8c", 0.4, theme.GOOD))):
        top = 18 + 58 * place
        right = draw_cards(painter, QPointF(8, top), parse_cards(hand), 46, four_colours)
        draw_text(painter, QRectF(right + 12, top + 2, 100, 20), ("You", "Them")[place], 14, INK, bold=True, align=LEFT)
        _bar(painter, QRectF(right + 12, top + 26, 112, 12), share, colour)


_TOOLS: dict[str, tuple[Picture, str, str]] = {
    "charts": (_charts, "Charts", "Which hands should I play before the flop, from each seat?"),
    "solver": (_solver, "Solver", "What is the best play after the flop, with every hand that I could hold?"),
    "odds": (_odds, "Odds", "How often does one hand, or one range, beat the others?"),
    "arrange": (
        groups({"Hold’em": "KhKc", "Omaha": "Ts9s8d7d"}),
        "Splits and arrangements",
        "How should I divide my cards in SOHE, or on three boards?",
    ),
}


class ToolsFront(Page):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Tools")
        self.tiles = {
            name: PictureTile(*look, preferences, str(number), partial(go, self, ToPage(name)))
            for number, (name, look) in enumerate(_TOOLS.items(), 1)
        }
        grid = QGridLayout()
        grid.setSpacing(14)
        for place, tile in enumerate(self.tiles.values()):
            grid.addWidget(tile, *divmod(place, 2))
        words = "Look up any spot. From a replay, one key brings that very moment here."
        self.setLayout(page_layout(page_heading("Tools", words), grid))
