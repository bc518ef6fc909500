"""The Help screen. Its pages are HTML in resources/help, where `{AsKs}` stands for drawn cards."""

import re

from PySide6.QtCore import QPointF, Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QShowEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from rundown_desktop import theme
from rundown_desktop.coach.glossary import Glossary
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.card_row import draw_row, row_width
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.destinations import ToAbout
from rundown_desktop.widgets.navigation import go
from rundown_desktop.widgets.page import Page, page_layout
from rundown_engine.cards import parse_cards
from rundown_engine.naming import spoken
from rundown_resources import FOLDER

_PAGES = {"hands": "Hand rankings", "rules": "Rules", "glossary": "Glossary", "keys": "Keys"}
_CARD_HEIGHT = 44
_TWO_COLUMNS_FROM = 1250


def _in_two_columns(page: str) -> str:
    """Parted at the heading nearest to the middle, since a line across the whole window is too long to read."""
    middle = min((found.start() for found in re.finditer("<h3>", page)), key=lambda at: abs(2 * at - len(page)))
    cell = "<td width='50%' style='vertical-align: top; padding-right: 32px'>"
    return f"<table width='100%'><tr>{cell}{page[:middle]}</td>{cell}{page[middle:]}</td></tr></table>"


class HelpScreen(Page):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__("Help")
        self._preferences = preferences
        self.pages = ChoiceButtons("help page", _PAGES, kind="tab")
        self.text = QTextBrowser()
        self.text.setAccessibleName("help")
        self.text.setProperty("kind", "reading")
        self.text.document().setDefaultStyleSheet(
            f"h3 {{ color: {theme.ACCENT}; margin-top: 18px; margin-bottom: 4px; }} p, li {{ line-height: 125%; }}"
            "td { padding: 4px 18px 4px 0; vertical-align: top; } .cards td { vertical-align: middle; }"
            f"i {{ color: {theme.QUIET}; font-style: normal; }}"
        )
        self.glossary = Glossary()
        self.glossary.hide()
        self.about = KeyButton("About Rundown", action=lambda: go(self, ToAbout()), kind="link")
        top = row(label("Help", "title"), 20, self.pages, STRETCH, self.about)
        self.setLayout(page_layout(top, panel(column(self.text, self.glossary, margin=18))))
        self.pages.chosen.connect(self._show_page)

    def showEvent(self, event: QShowEvent) -> None:
        self.text.setFocus()
        self._show_page()

    def turn_to(self, page: str) -> None:
        self.pages.choose(page)
        self._show_page()

    def _show_page(self) -> None:
        is_glossary = self.pages.value == "glossary"
        self.text.setVisible(not is_glossary)
        self.glossary.setVisible(is_glossary)
        if is_glossary:
            self.glossary.look_up(self.glossary.field.text(), self._preferences.settings)
            self.glossary.field.setFocus()
            return
        page = (FOLDER / "help" / f"{self.pages.value}.html").read_text(encoding="utf-8")
        page = _in_two_columns(page) if self.window().width() >= _TWO_COLUMNS_FROM else page
        self.text.setHtml(re.sub(r"\{(\w+)\}", lambda found: self._picture(found[1]), page))

    def _picture(self, text: str) -> str:
        cards, scale, four_colours = (
            parse_cards(text),
            self.devicePixelRatioF(),
            self._preferences.settings.four_colours,
        )
        width, height = row_width(len(cards), _CARD_HEIGHT), _CARD_HEIGHT + 3
        image = QImage(round(width * scale), round(height * scale), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(scale)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            draw_row(painter, QPointF(1, 1), cards, _CARD_HEIGHT, four_colours)
        name = f"cards:{text}-{four_colours}"
        self.text.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        return f'<img src="{name}" width="{width}" height="{height}" alt="{spoken(cards)}">'
