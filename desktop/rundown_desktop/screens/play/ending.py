"""The page that ends a tournament: the player's place, their prize and the final standings."""

import random

from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QColor,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QRadialGradient,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_card, draw_text
from rundown_desktop.felt.face_parts import BACKDROPS
from rundown_desktop.felt.speech import announce
from rundown_desktop.screens.play.standings import PlacesList, ladder
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row
from rundown_desktop.widgets.buttons import GuardedButton
from rundown_desktop.widgets.page import Page, page_layout
from rundown_engine.cards import UNKNOWN
from rundown_engine.naming import ordinal
from rundown_engine.table.state import Finish
from rundown_engine.table.tournament import Tournament

# The light and the shade of each metal.
_METALS = {1: ("#ffe08a", "#c98d1c"), 2: ("#f1f5f9", "#93a1af"), 3: ("#f0b68a", "#a5602c")}
_UNPLACED = ("#8fa3b8", "#56677a")
_CONFETTI_MS = 2600


class _Trophy(QWidget):
    """A cup for the winner, a medal for any other prize, and else a mucked hand. It is drawn 300 high."""

    def __init__(self, finish: Finish, *, moves: bool) -> None:
        super().__init__()
        self._finish = finish
        self.award = "cup" if finish.place == 1 else "medal" if finish.prize else None
        self.setAccessibleName(self.award or "")
        self.setMinimumHeight(220)
        self._fall = QVariantAnimation(self, duration=_CONFETTI_MS if moves else 0, startValue=0.0, endValue=1.0)
        self._fall.valueChanged.connect(lambda: self.update())
        self._fall.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scale = self.height() / 300
            painter.translate(self.width() / 2, 0)
            painter.scale(scale, scale)
            light, shade = _METALS.get(self._finish.place, _UNPLACED) if self._finish.prize else _UNPLACED
            glow = QRadialGradient(0, 150, 150)
            glow.setColorAt(0, QColor(f"#48{light[1:]}"))
            glow.setColorAt(1, QColor(f"#00{light[1:]}"))
            painter.fillRect(QRectF(-150, 0, 300, 300), glow)
            if self.award is None:
                _paint_mucked_hand(painter)
                return
            self._paint_confetti(painter, self.width() / scale)
            metal = QLinearGradient(-70, 40, 80, 220)
            metal.setColorAt(0, QColor(light))
            metal.setColorAt(1, QColor(shade))
            (_paint_cup if self.award == "cup" else _paint_medal)(painter, metal, ordinal(self._finish.place))

    def _paint_confetti(self, painter: QPainter, width: float) -> None:
        rng, still_to_fall = random.Random(0), (1 - self._fall.currentValue()) ** 2
        for _ in range(90 if self._finish.place == 1 else 30):
            painter.save()
            painter.translate(
                rng.uniform(-0.48, 0.48) * width, rng.uniform(8, 290) - still_to_fall * rng.uniform(300, 600)
            )
            painter.rotate(rng.uniform(0, 180) + still_to_fall * rng.uniform(-500, 500))
            painter.fillRect(QRectF(-4, -2, 8, 4), QColor(rng.choice(BACKDROPS)))
            painter.restore()


def _paint_cup(painter: QPainter, metal: QLinearGradient, place: str) -> None:
    for side in (-1, 1):
        handle = QPainterPath(QPointF(side * 62, 66))
        handle.cubicTo(side * 122, 50, side * 112, 136, side * 44, 148)
        painter.strokePath(handle, QPen(metal, 11))
    cup = QPainterPath(QPointF(-70, 46))
    cup.lineTo(70, 46)
    cup.cubicTo(72, 130, 50, 168, 12, 180)
    cup.cubicTo(8, 212, 18, 222, 42, 232)
    cup.lineTo(-42, 232)
    cup.cubicTo(-18, 222, -8, 212, -12, 180)
    cup.cubicTo(-50, 168, -72, 130, -70, 46)
    painter.fillPath(cup, metal)
    draw_box(painter, QRectF(-77, 38, 154, 13), 6, _METALS[1][0])
    draw_box(painter, QRectF(-62, 230, 124, 32), 7, theme.PANEL, _METALS[1][1], 2)
    draw_text(painter, QRectF(-50, 70, 100, 64), place, 46, theme.GROUND, bold=True)


def _paint_medal(painter: QPainter, metal: QLinearGradient, place: str) -> None:
    for side, colour in ((-1, "#a3303a"), (1, "#c9454f")):
        ribbon = [QPointF(side * x, y) for x, y in ((74, 30), (30, 30), (-18, 120), (26, 120))]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawPolygon(ribbon)
    painter.setBrush(metal)
    painter.drawEllipse(QPointF(0, 184), 78, 78)
    draw_box(painter, QRectF(-64, 120, 128, 128), 64, None, "#50000000", 2.5)
    draw_text(painter, QRectF(-54, 150, 108, 68), place, 46, theme.GROUND, bold=True)


def _paint_mucked_hand(painter: QPainter) -> None:
    for x, y, degrees in ((-92, 160, -24), (-34, 142, -6), (30, 166, 17), (96, 148, 33)):
        painter.save()
        painter.translate(x, y)
        painter.rotate(degrees)
        draw_card(painter, QRectF(-42, -60, 84, 120), UNKNOWN, four_colours=True)
        painter.restore()


def _headline(finish: Finish, tournament: Tournament) -> str:
    if finish.place == 1:
        return "You won the tournament"
    return f"You finished {ordinal(finish.place)} of {tournament.state.config.entrants}"


def _outcome(finish: Finish, tournament: Tournament) -> str:
    if finish.prize:
        return f"Your prize of {finish.prize:,} is in your bankroll."
    short = finish.place - tournament.places_paid
    return "One place short of a prize." if short == 1 else f"{short} places short of a prize."


class TournamentEnding(Page):
    review_requested = Signal()
    again_requested = Signal()

    def __init__(self, tournament: Tournament, finish: Finish, *, moves: bool) -> None:
        super().__init__("Result")
        config = tournament.state.config
        self.headline, self.outcome = label(_headline(finish, tournament), "hero"), label(_outcome(finish, tournament))
        for words in (self.headline, self.outcome):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.trophy = _Trophy(finish, moves=moves)
        result = column(self.trophy, self.headline, self.outcome, 12, spacing=4, margin=12)
        result.setStretch(0, 1)
        facts = {
            "PRIZE": f"{finish.prize:,}",
            "BUY-IN": f"{config.buy_in:,}",
            "HANDS": f"{tournament.state.hands_played:,}",
            "OUTLASTED": f"{config.entrants - finish.place} of {config.entrants - 1}",
        }
        tiles = row(
            *(column(label(name, "section"), label(text, "title"), spacing=0) for name, text in facts.items()),
            margin=16,
        )
        self.ranking = PlacesList()
        self.ranking.show_places(ladder(tournament))
        kind = label(f"{tournament.table.config.title} · {config.kind_label}", "quiet", wrap=True)
        field = panel(column(label("Standings", "heading"), kind, self.ranking, spacing=4, margin=16))
        field.setMinimumWidth(350)

        self.review, self.again = GuardedButton("R"), GuardedButton("Return", "primary")
        # R and Enter are betting keys too, and a last press of one must not take this page away.
        for button, text, signal in (
            (self.review, "Review your play", self.review_requested),
            (self.again, f"Play again for {config.buy_in:,}", self.again_requested),
        ):
            button.setText(text)
            button.setMinimumWidth(260)
            button.mean(text)
            button.triggered.connect(signal)
        left = column(panel(result, "felt"), panel(tiles), spacing=12)
        left.setStretch(0, 1)
        both = row(left, field, spacing=12)
        both.setStretch(0, 2)
        both.setStretch(1, 1)
        self.setLayout(page_layout(both, row(STRETCH, self.review, self.again), grows=0))

    def showEvent(self, event: QShowEvent) -> None:
        announce(self, f"{self.headline.text()}. {self.outcome.text()}")
