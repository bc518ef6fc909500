"""The bar at the top of the window: Back, the four places, the rating and the bankroll, help and settings."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, draw_box, draw_suit, draw_text, text_width
from rundown_desktop.widgets.basics import label, row
from rundown_desktop.widgets.buttons import KeyButton, draw_key_cap, key_name
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.fitted_label import FittedLabel
from rundown_desktop.widgets.icons import draw_icon

PLACES = ("play", "learn", "review", "tools")
_HEIGHT = 54
_CORNER = QSize(168, 38)
"""Of the name, and of the Back button that takes its place, so that the places never move."""
_BACK_WORDS_WIDTH, _SMALLEST_BACK_TYPE = 94, 12


class _Brand(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_CORNER)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_box(painter, QRectF(6, 3, 32, 32), 8, theme.FELT_EDGE)
            for place, face in enumerate((theme.QUIET, theme.CARD_FACE, theme.ACCENT)):
                draw_box(painter, QRectF(11 + 4 * place, 7.5 + 2 * place, 14, 19), 2.5, face, theme.FELT_EDGE)
            draw_suit(painter, 3, 21.5, 16.5, 9, theme.GROUND)
            draw_text(painter, QRectF(48, 0, 120, self.height()), "Rundown", 19, bold=True, align=LEFT)


class _BackButton(KeyButton):
    """Esc is no shortcut of its own, so that a field or running work can take that key first."""

    def __init__(self) -> None:
        super().__init__()
        self.leads_to = ""
        self.setFixedSize(_CORNER)

    def lead_to(self, title: str) -> None:
        self.leads_to = title
        self.setToolTip(f"Back to {title}")
        self.setAccessibleName(f"back to {title}")
        self.setAccessibleDescription("key Esc")
        self.update()

    @property
    def words(self) -> str:
        """A name that would be too small to read is left to the tooltip."""
        return self.leads_to if text_width(self.leads_to, _SMALLEST_BACK_TYPE, True) <= _BACK_WORDS_WIDTH else "Back"

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            box = QRectF(self.rect())
            draw_icon(painter, "back", QPointF(16, box.center().y()), 16)
            draw_key_cap(painter, box.adjusted(0, 0, -8, 0), "Esc")
            draw_text(painter, QRectF(28, 0, _BACK_WORDS_WIDTH, box.height()), self.words, 14, bold=True, align=LEFT)


class _IconButton(KeyButton):
    def __init__(self, icon: str, name: str, key: str) -> None:
        super().__init__(kind="row")
        self._icon = icon
        self.setFixedSize(38, 38)
        self.setCheckable(True)
        self.setAccessibleName(name)
        self.setToolTip(f"{name} ({key_name(key)})")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            colour = theme.ACCENT if self.isChecked() else theme.TEXT
            draw_icon(painter, self._icon, QRectF(self.rect()).center(), 24, colour)


class _Figure(KeyButton):
    """A quiet name and its value. A click leads to where it comes from."""

    def __init__(self, name: str) -> None:
        super().__init__(kind="row")
        self._name, self.value = name, ""

    def show_value(self, value: str, meaning: str) -> None:
        self.value = value
        self.setToolTip(meaning)
        self.setAccessibleName(f"{self._name} {value}")
        self.setFixedSize(round(text_width(self._name, 14) + text_width(value, 16, True)) + 28, 38)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            box = QRectF(self.rect()).adjusted(9, 0, 0, 0)
            draw_text(painter, box, self._name, 14, theme.QUIET, align=LEFT)
            box.setLeft(box.left() + text_width(self._name, 14) + 8)
            draw_text(painter, box, self.value, 16, bold=True, align=LEFT)


class TopBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "bar")
        self.setFixedHeight(_HEIGHT)
        self._brand, self.back = _Brand(), _BackButton()
        self.places = ChoiceButtons("place", {name: name.capitalize() for name in PLACES}, kind="place", spacing=0)
        for number, button in enumerate(self.places.buttons.values(), 1):
            button.setToolTip(key_name(f"Ctrl+{number}"))
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.status, self.unsaved = FittedLabel(), label("Not saved", "warning")
        self.rating, self.bankroll = _Figure("Rating"), _Figure("Bankroll")
        self.help, self.settings = _IconButton("help", "Help", "F1"), _IconButton("gear", "Settings", "Ctrl+,")
        for hidden in (self.back, self.unsaved):
            hidden.hide()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        figures = (self.unsaved, self.rating, self.bankroll, self.help, self.settings)
        bar = row(self._brand, self.back, 8, self.places, self.status, 6, *figures, spacing=4)
        bar.setContentsMargins(12, 0, 12, 0)
        bar.setStretch(4, 1)
        self.setLayout(bar)
        self._row = bar

    def add_news(self, button: QWidget) -> None:
        self._row.insertWidget(self._row.indexOf(self.unsaved), button)

    def show_position(self, place: str, way_back: str) -> None:
        """`place` may also be "help" or "settings". `way_back` names where Back leads, if anywhere."""
        self.places.choose(place if place in PLACES else None)
        self.help.setChecked(place == "help")
        self.settings.setChecked(place == "settings")
        self.back.lead_to(way_back)
        self._brand.setVisible(not way_back)
        self.back.setVisible(bool(way_back))
