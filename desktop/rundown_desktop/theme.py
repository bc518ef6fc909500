"""Colours and type. The widgets' style sheet is resources/theme.qss, which names these colours."""

import re
from functools import cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from rundown_resources import FOLDER

GROUND = "#11161c"
PANEL = "#1a222b"
RAISED = "#232e39"
LINE = "#2b3743"
EDGE = "#3a4856"
TEXT = "#e9eef3"
QUIET = "#93a1af"
DISABLED = "#66737f"
ACCENT = "#f0b84a"
GOOD = "#38b27a"
BAD = "#e2615a"
BLUE = "#74b2ff"
"""Among other things for a bet or raise, since gold is kept for the next step."""
FELT_CENTRE = "#22805f"
FELT_EDGE = "#124636"
CARD_FACE = "#fbfcfd"
ON_FELT = "#b80b1014"
"""The ground of a label on a felt of any colour."""


class Felt(NamedTuple):
    centre: str
    edge: str


# The first of each is the default.
FELTS = {
    "green": Felt(FELT_CENTRE, FELT_EDGE),
    "blue": Felt("#276c9e", "#132f4d"),
    "wine": Felt("#8c3045", "#42151f"),
    "slate": Felt("#4d5b6b", "#222a33"),
}
CARD_BACKS = {"navy": "#2f4b86", "red": "#a3303a", "black": "#262c35", "plum": "#663a8c"}

# By suit: clubs, diamonds, hearts, spades.
FOUR_COLOURS = ("#12803f", "#1c68d0", "#d02f2b", "#1d242c")
TWO_COLOURS = ("#1d242c", "#d02f2b", "#d02f2b", "#1d242c")
FOUR_COLOURS_ON_DARK = ("#5fd39a", "#74b2ff", "#ff8a83", TEXT)
TWO_COLOURS_ON_DARK = (TEXT, "#ff8a83", "#ff8a83", TEXT)

SIDE_PANEL_WIDTH = 262

_ICON_AFTER_MS = 250
TYPEFACE = "Inter"


@cache
def _load_typeface() -> None:
    for path in sorted((FOLDER / "fonts").glob("*.ttf")):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    _load_typeface()
    chosen = QFont(TYPEFACE)
    chosen.setPixelSize(pixels)
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Hinted letters keep their widths when the table is scaled, and would space unevenly.
    chosen.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    chosen.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return chosen


def result_colour(net: float) -> str:
    return GOOD if net > 0 else BAD if net < 0 else QUIET


def apply_theme(app: QApplication) -> None:
    app.setFont(font(14))
    palette = QPalette(QColor(RAISED), QColor(GROUND))
    role = QPalette.ColorRole
    for colour, roles in (
        (TEXT, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (PANEL, (role.Base, role.ToolTipBase)),
        (ACCENT, (role.Highlight, role.Link)),
        (GROUND, (role.HighlightedText,)),
        (QUIET, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    app.setPalette(palette)
    # The icon loads the SVG plug-in, which the first window need not wait for.
    QTimer.singleShot(_ICON_AFTER_MS, app, lambda: app.setWindowIcon(QIcon(str(FOLDER / "icon.svg"))))


@cache
def style_sheet(*, has_large_type: bool = False) -> str:
    """For a top-level widget, once it is built: under a sheet, each nesting of widgets would restyle all of them."""
    template = Template((FOLDER / "theme.qss").read_text(encoding="utf-8"))
    colours = {"ground": GROUND, "panel": PANEL, "raised": RAISED, "line": LINE, "text": TEXT, "quiet": QUIET}
    sheet = template.substitute(colours, accent=ACCENT, good=GOOD, bad=BAD, folder=FOLDER.as_posix())
    return sheet + _large_type_rules(sheet) if has_large_type else sheet


def _large_type_rules(sheet: str) -> str:
    """Its sizes of type and padding, a quarter larger, for all that lies on a `Page` which is marked as large."""
    rules = []
    for selectors, body in [("QWidget", "font-size: 14px;"), *re.findall(r"([^{}/]+)\{([^}]*)\}", sheet)]:
        if sizes := re.findall(r"(?:font-size|padding[-\w]*):[^;]*;", body):
            on_a_page = ", ".join(f'Page[large="true"] {each.strip()}' for each in selectors.split(","))
            rules.append(f"{on_a_page} {{ {' '.join(sizes)} }}")
    return re.sub(r"(\d+)px", lambda size: f"{round(int(size[1]) * 1.25)}px", "\n".join(rules))
