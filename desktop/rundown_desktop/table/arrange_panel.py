"""Splitting six cards in SOHE (S2, S3)."""

from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_text
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.speech import announce
from rundown_desktop.felt.view import FeltView
from rundown_desktop.services.jobs import drop_jobs, run_job
from rundown_desktop.services.settings import Settings
from rundown_desktop.table.trays import Trays
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.fitted_label import FittedLabel
from rundown_engine.cards import Cards
from rundown_engine.table.clock import Clock

_DEALS_FOR_A_SUGGESTION = 20_000


class _Dial(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.clock: Clock | None = None
        self.setFixedSize(52, 52)

    def paintEvent(self, event: QPaintEvent) -> None:
        if clock := self.clock:
            painter = QPainter(self)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ring = QRectF(self.rect()).adjusted(3, 3, -3, -3)
            painter.setPen(QPen(QColor(theme.LINE), 4))
            painter.drawEllipse(ring)
            colour = QColor(theme.BAD if clock.is_low else theme.ACCENT)
            painter.setPen(QPen(colour, 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawArc(ring, 90 * 16, round(-360 * 16 * clock.left / clock.allowed))
            draw_text(painter, ring, str(ceil(clock.left)), 18, bold=True)


class ArrangePanel(QFrame):
    confirmed = Signal(object)
    suggested = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("kind", "sheet")
        self._dealt: Cards = ()
        self._opponents = 1
        self.trays, self._dial = Trays(), _Dial()
        self.own_seat, self.ready, self.expiry = label(), FittedLabel(), label(kind="quiet")
        self.reset = KeyButton("Reset", "R", lambda: self.trays.set_pair(()))
        self.suggest = KeyButton("Suggest", "S", self._suggest)
        self.confirm = KeyButton(
            "Confirm", "Return", lambda: self.confirmed.emit(self.trays.pair), kind="primary", large=True
        )
        self.confirm.setFixedSize(130, 56)
        title = row(label("Arrange your six cards", "heading"), self.own_seat, self.ready, spacing=16)
        title.setStretch(2, 1)
        buttons = column(STRETCH, row(self.suggest, self.reset), row(self._dial, self.confirm), STRETCH)
        middle = row(self.trays, buttons, spacing=12)
        middle.setStretch(0, 1)
        layout = column(title, middle, self.expiry, spacing=5)
        layout.setStretch(1, 1)
        layout.setContentsMargins(14, 8, 14, 8)
        self.setLayout(layout)
        self.trays.changed.connect(self._on_changed)
        self.hide()

    def lie_over(self, felt: FeltView, chair_count: int, bottom: int) -> None:
        """Over the player's own seat and the bet panel, leaving every opponent in sight."""
        top = felt.y() + felt.top_of_own_seat(chair_count) + 2
        width = min(felt.width(), 4 * (bottom - top))
        self.setGeometry(felt.x() + (felt.width() - width) // 2, top, width, bottom - top)

    def deal(self, dealt: Cards, picked: Cards) -> None:
        drop_jobs(self)
        self._dealt = dealt
        self.trays.deal(dealt, picked)
        announce(self.window(), "Your turn. Choose two cards for Hold’em with 1 to 6, then press Enter")

    def refresh(self, frame: Frame, clock: Clock | None, settings: Settings) -> None:
        own = frame.seats[frame.own_chair]  # The panel covers the player's own seat, so it says what that showed.
        self.own_seat.setText(f"{own.position} · {frame.amounts(settings.in_big_blinds).text(own.stack)}")
        others = [seat for chair, seat in frame.seats.items() if seat.in_hand and chair != frame.own_chair]
        self._opponents = max(1, len(others))
        waiting = [seat.name for seat in others if not seat.arranged]
        still = f"waiting for {', '.join(waiting)}" if len(waiting) <= 2 else f"{len(waiting)} still arranging"
        self.ready.set_text(f"{len(others) - len(waiting)} ready, {still}" if waiting else "Everyone else is ready")
        self.trays.four_colours = settings.four_colours
        self._dial.clock = clock
        self._dial.setAccessibleName(f"{ceil(clock.left)} seconds left" if clock else "")
        self._dial.update()
        self._on_changed()

    def _suggest(self) -> None:
        run_job(self, partial(_best_pair, self._dealt, self._opponents), self._take, key="suggestion")

    def _take(self, pair: Cards) -> None:
        if self.isVisible():
            self.trays.set_pair(pair)
            self.suggested.emit()

    def _on_changed(self) -> None:
        whole = len(self.trays.pair) == 2
        self.confirm.setEnabled(whole)
        first_two = " and the ".join(card.name for card in self._dealt[:2])
        outcome = "the pair you picked plays" if whole else f"the first two dealt play Hold’em, the {first_two}"
        self.expiry.setText(f"If time runs out, {outcome}." if self._dial.clock else "")


def _best_pair(dealt: Cards, opponents: int) -> Cards:
    from rundown_bots.odds.ranking.splits import rank_splits

    return rank_splits(dealt, opponents, seed=0, deals=_DEALS_FOR_A_SUGGESTION)[0].holdem
