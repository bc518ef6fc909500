"""The large parts of a place's front page: a banner, and tiles to choose from. Their type grows with the window."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, draw_box, draw_text
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, Part, column, label, row
from rundown_desktop.widgets.buttons import KeyButton, draw_key_cap
from rundown_desktop.widgets.icons import draw_icon
from rundown_desktop.widgets.pictures import CLOTH, Picture, draw_picture

_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
_SMALLEST_TYPE = 11


def zoom(widget: QWidget) -> float:
    """1 in a window of 1280 by 800."""
    window = widget.window()
    return max(0.9, min(1.4, window.width() / 1280, window.height() / 800))


def _draw_words(painter: QPainter, room: QRectF, words: str, pixels: int) -> None:
    """On several lines, and smaller if they would not fit."""
    while pixels > _SMALLEST_TYPE:
        if QFontMetricsF(theme.font(pixels)).boundingRect(room, _WRAPPED, words).height() <= room.height():
            break
        pixels -= 1
    painter.setFont(theme.font(pixels))
    painter.setPen(QColor(theme.QUIET))
    painter.drawText(room, _WRAPPED, words)


class _Tile(KeyButton):
    def __init__(self, title: str, words: str, key: str, action: Callable[[], object] | None) -> None:
        super().__init__(key=key, action=action, kind="tile")
        self.title, self.words = title, ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.show_words(words)

    def show_words(self, words: str) -> None:
        self.words = words
        self.setAccessibleName(f"{self.title}. {words}")
        self.update()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _draw_title(self, painter: QPainter, line: QRectF, pixels: int) -> None:
        right = draw_key_cap(painter, line, self.key).left() - 4 if self.key else line.right()
        ink = theme.ACCENT if self.isChecked() else theme.TEXT
        draw_text(painter, line.adjusted(0, 0, right - line.right(), 0), self.title, pixels, ink, bold=True, align=LEFT)


class PictureTile(_Tile):
    """A picture on felt, over a title and up to two lines of words."""

    def __init__(
        self,
        picture: Picture,
        title: str,
        words: str,
        preferences: Preferences,
        key: str = "",
        action: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(title, words, key, action)
        self._picture, self._preferences = picture, preferences

    def sizeHint(self) -> QSize:
        return QSize(140, 150 if self.words else 100)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPushButton.paintEvent(self, event)
        size = zoom(self) * (1.15 if self.width() > 330 * zoom(self) else 1)
        box, words_height = QRectF(self.rect()).adjusted(7, 7, -7, -7), 38 * size if self.words else 0
        cloth = box.adjusted(0, 0, 0, -words_height - 38 * size)
        line = QRectF(box.left() + 9, cloth.bottom() + 8 * size, box.width() - 16, 26 * size)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_box(painter, cloth, 8, CLOTH)
            draw_picture(painter, cloth.adjusted(6, 4, -6, -4), self._picture, self._preferences.settings.four_colours)
            self._draw_title(painter, line, round((19 if self.words else 16) * size))
            room = QRectF(line.left(), line.bottom() + 2, line.width(), words_height + 2)
            _draw_words(painter, room, self.words, round(14 * size))


class IconTile(_Tile):
    """`icon` is a key of `ICONS`."""

    def __init__(
        self, icon: str, title: str, words: str, key: str = "", action: Callable[[], object] | None = None
    ) -> None:
        super().__init__(title, words, key, action)
        self._icon = icon

    def sizeHint(self) -> QSize:
        return QSize(140, 68)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPushButton.paintEvent(self, event)
        size, middle = zoom(self), self.height() / 2
        badge = QRectF(12 * size, middle - 23 * size, 46 * size, 46 * size)
        left = badge.right() + 12 * size
        line = QRectF(left, middle - 23 * size, self.width() - left - 12, 24 * size)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_box(painter, badge, 11 * size, theme.RAISED)
            draw_icon(painter, self._icon, badge.center(), 24 * size)
            self._draw_title(painter, line, round(17 * size))
            below = line.translated(0, 23 * size)
            draw_text(painter, below, self.words, round(14 * size), theme.QUIET, align=LEFT)


class Banner(QWidget):
    """The next step of a place, on felt: three lines of words and some buttons, beside a picture."""

    _WORDS_SHARE, _PICTURE_SHARE = 63, 37

    def __init__(self, preferences: Preferences, *buttons: Part) -> None:
        super().__init__()
        self._preferences = preferences
        self.picture: Picture | None = None
        self.kicker, self.headline, self.detail = label(kind="on-felt"), label(), label(kind="on-felt", wrap=True)
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        lines = (self.kicker, self.headline, self.detail, 10, row(*buttons, STRETCH, spacing=10))
        both = row(column(STRETCH, *lines, STRETCH, spacing=2), STRETCH, spacing=0)
        both.setStretch(0, self._WORDS_SHARE)
        both.setStretch(1, self._PICTURE_SHARE)
        both.setContentsMargins(32, 10, 16, 10)
        self.setLayout(both)
        self._zoom = 0.0

    def tell(self, kicker: str, headline: str, detail: str, picture: Picture) -> None:
        self.kicker.setText(kicker)
        self.headline.setText(headline)
        self.detail.setText(detail)
        self.picture = picture
        self.update()

    def _set_type(self, size: float) -> None:
        if size != self._zoom:
            self._zoom = size
            for line, pixels, weight in ((self.kicker, 15, 600), (self.headline, 36, 600), (self.detail, 17, 400)):
                line.setStyleSheet(f"font-size: {round(pixels * size)}px; font-weight: {weight}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_type(round(zoom(self), 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        box, outline = QRectF(self.rect()), QPainterPath()
        outline.addRoundedRect(box, 16, 16)
        cloth = QLinearGradient(0, 0, box.width(), 0)
        cloth.setColorAt(0.2, QColor("#123d30"))
        cloth.setColorAt(1, QColor("#1f7557"))
        room = box.adjusted(box.width() * self._WORDS_SHARE / 100, 0, -20, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, cloth)
            painter.setPen(QColor("#16ffffff"))
            for radius in (0.95, 1.3):
                size = radius * box.height()
                painter.drawEllipse(QPointF(room.center().x(), box.bottom() + 10), size, size)
            if self.picture:
                draw_picture(painter, room, self.picture, self._preferences.settings.four_colours)
