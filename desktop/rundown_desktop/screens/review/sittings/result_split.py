"""A sitting's result as the sum of two parts, everyone's play and the cards, in figures and hand by hand."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text, text_width
from rundown_desktop.figures import hand_name
from rundown_desktop.screens.review.sittings.key_hands import LOOKS
from rundown_desktop.screens.review.sittings.reading import GameReview
from rundown_desktop.screens.review.sittings.wording import SittingUnit
from rundown_desktop.widgets.basics import row
from rundown_desktop.widgets.plot import Axis, Curve, Pin, Plot, round_ticks
from rundown_engine.games import GAMES, ONE_BOARD_GAMES
from rundown_engine.history.origin import TOURNAMENT_CHIPS
from rundown_engine.library.sittings import SittingHand

_DECISIONS_COLOUR = theme.BLUE
_PLAY = "Everyone’s play"
_USUAL_HEIGHT = 170
_MOST_LABELS, _CLOSEST_LABELS = 6, 1 / 14
"""The second is a share of the graph's width."""


class _Part(NamedTuple):
    name: str
    meaning: str
    text: str
    amount: float
    colour: str


class _Parts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading = self.result = ""
        self.parts: Sequence[_Part] = ()
        self.setMinimumWidth(240)

    def show_parts(self, heading: str, result: str, parts: Sequence[_Part]) -> None:
        self.heading, self.result, self.parts = heading, result, parts
        self.setAccessibleName("; ".join([f"{heading} {result}", *(f"{part.name} {part.text}" for part in parts)]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, height, width = min(1.4, self.height() / _USUAL_HEIGHT), self.height(), self.width()
        reach = max((abs(part.amount) for part in self.parts), default=0) or 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            line = QRectF(0, 0, width, height * 0.24)
            draw_text(painter, line, self.heading, round(15 * scale), bold=True, align=LEFT)
            draw_text(
                painter, line.adjusted(90 * scale, 0, 0, 0), self.result, round(27 * scale), bold=True, align=RIGHT
            )
            painter.fillRect(QRectF(0, line.bottom() + 2, width, 1), QColor(theme.LINE))
            for place, part in enumerate(self.parts):
                top, size = height * (0.31 + 0.36 * place), round(19 * scale)
                line = QRectF(0, top, width, 20 * scale)
                figure = min(width / 2, text_width(part.text, size, True) + 8)
                draw_text(painter, line.adjusted(0, 0, -figure, 0), part.name, round(14 * scale), bold=True, align=LEFT)
                draw_text(
                    painter, line.adjusted(width / 2, 0, 0, 0), part.text, size, part.colour, bold=True, align=RIGHT
                )
                meaning = line.translated(0, 19 * scale)
                draw_text(painter, meaning, part.meaning, round(12 * scale), theme.QUIET, align=LEFT)
                track, length = QRectF(0, meaning.bottom() + 4, width, 7 * scale), width / 2 * part.amount / reach
                draw_box(painter, track, 3.5, theme.RAISED)
                bar = QRectF(width / 2 + min(0, length), track.top(), abs(length), track.height())
                draw_box(painter, bar, 3, part.colour)
                painter.fillRect(QRectF(width / 2 - 1, track.top() - 3, 2, track.height() + 6), QColor(theme.TEXT))


def _hand_labels(hands: Sequence[SittingHand], pinned: Iterable[int]) -> dict[float, str]:
    """By place on the graph, from 1. A hand keeps its own number, which skips any that the player sat out."""
    labels: dict[float, str] = {}
    for place in (*pinned, *map(round, round_ticks(1, len(hands), _MOST_LABELS, 1))):
        if all(abs(place - other) >= _CLOSEST_LABELS * len(hands) for other in labels):
            hand = hands[place - 1]
            labels[place] = hand_name(hand.id, hand.number, hand.source).removeprefix("Hand ")
    return labels


class ResultSplit(QFrame):
    hand_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        self.figures, self.plot = _Parts(), Plot("the result and the part that play made, hand by hand")
        self._ids: Sequence[int] = ()
        self.hand_labels: Mapping[float, str] = {}
        self.plot.setToolTip("The gap between the lines is the cards’ part. Click to replay a hand.")
        layout = row(self.figures, self.plot, spacing=22)
        layout.setContentsMargins(20, 10, 12, 10)
        layout.setStretch(0, 3)
        layout.setStretch(1, 7)
        self.setLayout(layout)
        self.plot.pointed.connect(lambda x: self.plot.mark(None if x is None else self._number_at(x)))
        self.plot.clicked.connect(lambda x: self._ids and self.hand_chosen.emit(self._ids[self._number_at(x) - 1]))

    def _number_at(self, x: float) -> int:
        return max(1, min(len(self._ids), round(x)))

    def show_split(
        self, review: GameReview, unit: SittingUnit, lucks: Mapping[int, float], *, knows_every_hand: bool
    ) -> None:
        """`lucks` are by hand, and may still lack some."""
        hands, self._ids = review.hands, [hand.id for hand in review.hands]
        results = [0, *accumulate(unit.of(hand.net, hand) for hand in hands)]
        is_counted = all(hand.id in lucks for hand in hands)
        cards = [0, *accumulate(unit.of(lucks.get(hand.id, 0), hand) for hand in hands)]
        luck = unit.rounded(cards[-1]) if is_counted else 0
        rest = unit.rounded(results[-1]) - luck if is_counted else 0
        texts = [unit.text(each, signed=True) if is_counted else "…" for each in (rest, luck)]
        cost = sum(unit.of(review.losses.get(hand.id, 0) * hand.big_blind, hand) for hand in hands)
        whose = f"Opponents’ too. Your mistakes cost {unit.text(cost)}" if cost else "Your opponents’ as well as yours"
        meanings = (whose, "Luck, which evens out")
        if not knows_every_hand:
            meanings = ("Opponents’ too, with their hidden cards", "The luck of your cards and the board")
        if review.sitting.game in GAMES.keys() - ONE_BOARD_GAMES.keys():
            meanings = ("With the luck of the deal and the flops", "The luck of the turns and rivers")
        parts = [
            _Part(_PLAY, meanings[0], texts[0], rest, _DECISIONS_COLOUR),
            _Part("The cards", meanings[1], texts[1], luck, theme.QUIET),
        ]
        heading = "Chips" if review.sitting.purse == TOURNAMENT_CHIPS else "Result"
        self.figures.show_parts(heading, unit.text(results[-1], signed=True), parts)

        xs = range(len(results))
        curves = [Curve(xs, results, theme.TEXT, name=heading, has_end_dot=True)]
        if is_counted:
            decisions = [result - card for result, card in zip(results, cards, strict=True)]
            curves.append(Curve(xs, decisions, _DECISIONS_COLOUR, name=_PLAY, has_end_dot=True))
            between = [result - card / 2 for result, card in zip(results, cards, strict=True)]
            curves.append(Curve(xs, between, theme.QUIET, Qt.PenStyle.NoPen, margins=[card / 2 for card in cards]))
        low, high = min(min(each.ys) for each in curves), max(max(each.ys) for each in curves)
        margin = (high - low) * 0.08 or 1
        numbers = {kind: self._ids.index(key.hand.id) + 1 for kind, key in review.key_hands.items()}
        pins = [Pin(number, results[number], *LOOKS[kind]) for kind, number in reversed(numbers.items())]
        self.hand_labels = _hand_labels(hands, numbers.values())
        x, y = Axis(0, len(hands) * 1.02, self.hand_labels), Axis(low - margin, high + margin)
        self.plot.show_curves(curves, x, y, pins=pins, names_at_the_ends=True)
