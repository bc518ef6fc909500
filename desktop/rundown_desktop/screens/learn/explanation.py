"""What a teacher says: a headline, then sentences, cards and figures."""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from itertools import groupby
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from rundown_bots.coach.captioned_cards import CaptionedCards
from rundown_bots.practice.drills.problem import AnswerFigures, Paragraph, Verdict
from rundown_desktop import theme
from rundown_desktop.coach.card_groups import CardGroups
from rundown_desktop.coach.glossary import open_glossary
from rundown_desktop.coach.markup import marked_up, with_terms
from rundown_desktop.felt.drawing import draw_box
from rundown_desktop.screens.learn.classroom import text_size
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.buttons import add_shortcut

_SCROLL_BAR = 12


class _Content(NamedTuple):
    headline: str = ""
    paragraphs: Sequence[Paragraph] = ()
    verdict: Verdict | None = None
    given: str = ""


class Explanation(QTextBrowser):
    """Its type and its cards grow with its width."""

    def __init__(self, larger_by: int = 0) -> None:
        super().__init__()
        self._larger_by = larger_by
        self.setAccessibleName("explanation")
        self._settings, self._content = Settings(), _Content()
        self._pictures: dict[str, QImage] = {}
        self._pictures_made = self._width_written = 0
        self.setOpenLinks(False)
        self.anchorClicked.connect(lambda link: open_glossary(self, link, self._settings))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        bar = self.verticalScrollBar()
        for key, action in (("Up", bar.SliderAction.SliderPageStepSub), ("Down", bar.SliderAction.SliderPageStepAdd)):
            add_shortcut(self, key, partial(bar.triggerAction, action), repeats=True)

    def tell(self, headline: str, paragraphs: Sequence[Paragraph], settings: Settings) -> None:
        self._show(_Content(headline, paragraphs), settings)

    def explain(self, verdict: Verdict, given: str, settings: Settings) -> None:
        """`given` is the player's answer in words, if it has any."""
        self._show(_Content(verdict.headline, verdict.paragraphs, verdict, given), settings)

    def _show(self, content: _Content, settings: Settings) -> None:
        if (content, settings) != (self._content, self._settings):
            self._content, self._settings = content, settings
            self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._width_written != self.width():
            self._write()

    def loadResource(self, kind: int, name: QUrl | str) -> QImage | None:
        return self._pictures.get(QUrl(name).toString())

    def _write(self) -> None:
        headline, paragraphs, verdict, given = self._content
        self._width_written, self._pictures, pixels = self.width(), {}, text_size(self.width()) + self._larger_by
        self.document().setDefaultFont(theme.font(pixels))
        self.document().setDefaultStyleSheet(_style(pixels))
        parts = []
        if verdict:
            mark, colour = ("Right", theme.GOOD) if verdict.right else ("Not quite", theme.BAD)
            if verdict.is_a_guess and not verdict.right:
                mark, colour = "Only a guess", theme.TEXT
            said = f'<span class="said">&nbsp; {escape(given)}</span>' if given else ""
            parts.append(f'<p class="mark"><span style="color: {colour}">{mark}</span>{said}</p>')
        if headline:
            look, written = ("headline", with_terms) if verdict else ("title", marked_up)
            parts.append(f'<p class="{look}">{written(headline, self._settings)}</p>')
        parts += self._body(paragraphs, pixels)
        if verdict and verdict.figures:
            parts.append(_table(verdict.figures, self._settings))
        if verdict and verdict.footnote:
            parts.append(f'<p class="note">{escape(verdict.footnote)}</p>')
        self.setHtml("".join(parts))
        self.setAccessibleDescription(". ".join(str(each) for each in paragraphs if not isinstance(each, str)))

    def _body(self, paragraphs: Sequence[Paragraph], pixels: int) -> Iterator[str]:
        """Cards that follow one another share a picture."""
        for _, run in groupby(paragraphs, type):
            parts = list(run)
            if groups := [part for part in parts if isinstance(part, CaptionedCards)]:
                width, sharpness = self.width() - _SCROLL_BAR, self.devicePixelRatioF()
                self._pictures_made += 1  # The document keeps a picture by its name, so none is used twice.
                name = f"cards:{self._pictures_made}"
                picture = _picture_of(groups, width, pixels, sharpness, self._settings.four_colours)
                self._pictures[name] = picture
                yield f'<p><img src="{name}" width="{width}" height="{round(picture.height() / sharpness)}"></p>'
            for text in (part for part in parts if isinstance(part, str)):
                if text.startswith("# "):
                    yield f'<p class="section">{escape(text[2:].upper())}</p>'
                else:
                    yield f'<p class="words">{"<br>".join(with_terms(text, self._settings).splitlines())}</p>'


def _picture_of(
    groups: Sequence[CaptionedCards], width: int, pixels: int, sharpness: float, four_colours: bool
) -> QImage:
    """`pixels` is the size of the text around it, and `sharpness` the screen's device pixel ratio."""
    scale = pixels / 14
    drawn = CardGroups(groups, QRectF(10 * scale, 11 * scale, width - 20 * scale, 0), scale, step=32)
    height = ceil(drawn.bottom + 10 * scale)
    image = QImage(ceil(width * sharpness), ceil(height * sharpness), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(sharpness)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_box(painter, QRectF(0, 0, width, height), 10, theme.GROUND)
        drawn.draw(painter, four_colours)
    return image


def _style(pixels: int) -> str:
    small, large = f"font-size: {round(pixels * 0.8)}px", f"font-size: {round(pixels * 1.45)}px"
    return (
        f"p {{ margin: 0 0 {round(pixels * 0.65)}px 0; }} .words {{ line-height: 112%; }} b {{ font-weight: 600; }}"
        f".mark, .title {{ {large}; font-weight: 600; }} .mark {{ margin-bottom: 2px; }}"
        f".said {{ color: {theme.QUIET}; font-size: {round(pixels * 0.9)}px; font-weight: 400; }}"
        f".headline {{ font-size: {round(pixels * 1.12)}px; font-weight: 600; }}"
        f".note {{ color: {theme.QUIET}; {small}; margin-top: 8px; }}"
        f".section {{ color: {theme.ACCENT}; {small}; font-weight: 600; margin: 4px 0; }}"
        f"td {{ font-size: {round(pixels * 0.93)}px; }} th, .tag {{ {small}; font-weight: 600; }}"
        f"th {{ color: {theme.QUIET}; }}"
    )


def _table(figures: AnswerFigures, settings: Settings) -> str:
    """The right row is marked. Where the rows are choices, words say which was best and which was the player's."""

    def cells(texts: Sequence[str], tag: str) -> str:
        return "".join(f'<{tag} align="{"right" if n else "left"}">{text}</{tag}>' for n, text in enumerate(texts))

    rows = []
    for place, row in enumerate(figures.rows):
        first, *rest = (marked_up(text, settings) for text in row)
        if figures.given is not None and place == figures.marked:
            first += f' <span class="tag" style="color: {theme.GOOD}">Best</span>'
        if place == figures.given:
            first += f' <span class="tag" style="color: {theme.ACCENT}">You</span>'
        look = f' bgcolor="{theme.GROUND}" style="font-weight: 600"' if place == figures.marked else ""
        rows.append(f"<tr{look}>{cells([first, *rest], 'td')}</tr>")
    headings = f"<tr>{cells([escape(text) for text in figures.headings], 'th')}</tr>" if figures.headings else ""
    return f'<table width="100%" cellspacing="0" cellpadding="4">{headings}{"".join(rows)}</table>'
