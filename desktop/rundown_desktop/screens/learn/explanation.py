"""A verdict in words and figures."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser

from rundown_bots.practice.drills.problem import AnswerFigures, Verdict
from rundown_desktop import theme
from rundown_desktop.coach.glossary import open_glossary
from rundown_desktop.coach.markup import marked_up, with_terms
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.buttons import add_shortcut


class Explanation(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("explanation")
        self._settings = Settings()
        self.setOpenLinks(False)
        self.anchorClicked.connect(lambda link: open_glossary(self, link, self._settings))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().setDefaultStyleSheet(
            f"p {{ margin: 0 0 8px 0; }} .note {{ color: {theme.QUIET}; font-size: 12px; margin-top: 8px; }}"
            f".mark {{ font-size: 20px; font-weight: 600; margin-bottom: 2px; }}"
            f".headline {{ font-size: 15px; font-weight: 600; margin-bottom: 10px; }}"
            f".section {{ color: {theme.ACCENT}; font-size: 12px; font-weight: 600; margin: 4px 0; }}"
            f"th {{ color: {theme.QUIET}; font-size: 12px; font-weight: 600; }} b {{ font-weight: 600; }}"
        )
        bar = self.verticalScrollBar()
        for key, action in (("Up", bar.SliderAction.SliderPageStepSub), ("Down", bar.SliderAction.SliderPageStepAdd)):
            add_shortcut(self, key, partial(bar.triggerAction, action), repeats=True)

    def explain(self, verdict: Verdict, settings: Settings) -> None:
        self._settings = settings
        mark, colour = ("Right", theme.GOOD) if verdict.right else ("Not quite", theme.BAD)
        parts = [
            f'<p class="mark" style="color: {colour}">{mark}</p>',
            f'<p class="headline">{marked_up(verdict.headline, settings)}</p>',
            *(
                f'<p class="section">{escape(text[2:].upper())}</p>'
                if text.startswith("# ")
                else f"<p>{with_terms(text, settings)}</p>"
                for text in verdict.paragraphs
            ),
            _table(verdict.figures, settings) if verdict.figures else "",
            f'<p class="note">{escape(verdict.footnote)}</p>' if verdict.footnote else "",
        ]
        self.setHtml("".join(parts))


def _table(figures: AnswerFigures, settings: Settings) -> str:
    def cells(texts: tuple[str, ...], tag: str) -> str:
        sides = ["left", *["right"] * len(texts)]
        return "".join(
            f'<{tag} align="{side}">{marked_up(text, settings)}</{tag}>'
            for side, text in zip(sides, texts, strict=False)
        )

    marked = f' bgcolor="#38321f" style="color: {theme.ACCENT}; font-weight: 600"'
    rows = [
        f"<tr{marked if place == figures.marked else ''}>{cells(row, 'td')}</tr>"
        for place, row in enumerate(figures.rows)
    ]
    headings = f"<tr>{cells(figures.headings, 'th')}</tr>" if figures.headings else ""
    return (
        f'<table style="margin-top: 8px" width="100%" cellspacing="0" cellpadding="3">{headings}{"".join(rows)}</table>'
    )
