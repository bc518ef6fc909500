"""Draws icon.svg in the formats that each system wants."""

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from project import ICONS
from rundown_resources import FOLDER
from tools import fresh_folder

SVG = FOLDER / "icon.svg"
PNG, ICO, ICNS = (ICONS / f"rundown.{suffix}" for suffix in ("png", "ico", "icns"))
PNG_SIZE = 256

_LARGEST = 1024
_MACOS_MARGIN = 72  # Icons in the Dock fill about four fifths of their square.


def draw_icons() -> None:
    fresh_folder(ICONS)
    icon = _drawn()
    icon.resize((PNG_SIZE, PNG_SIZE), Image.Resampling.LANCZOS).save(PNG)
    icon.save(ICO)
    _drawn(_MACOS_MARGIN).save(ICNS)


def _drawn(margin: int = 0) -> Image.Image:
    image = QImage(_LARGEST, _LARGEST, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter, image.rect().adjusted(margin, margin, -margin, -margin))
    return Image.frombytes("RGBA", (_LARGEST, _LARGEST), bytes(image.constBits()))
