"""The coach's sentences as rich text: `[As Kd]` are cards, `*this*` is stressed, and all else is plain."""

import re
from html import escape

from rundown_bots.practice.glossary.finding import pieces
from rundown_desktop import theme
from rundown_desktop.felt.hand_log import cards_html
from rundown_desktop.services.settings import Settings
from rundown_engine.cards import parse_cards

_CARDS = re.compile(r"\[((?:[2-9TJQKA][cdhs] ?)+)\]")
_STRESS = re.compile(r"\*([^*]+)\*")
_LINK = "term:"


def marked_up(text: str, settings: Settings) -> str:
    return _with_cards_and_stress(escape(text), settings)


def with_terms(text: str, settings: Settings, but: str = "") -> str:
    """As `marked_up`, with the first mention of each term of the glossary as a link."""
    parts = (
        f'<a href="{_LINK}{escape(term.name)}" style="color: {theme.TEXT}">{escape(words)}</a>'
        if term and term.name != but
        else escape(words)
        for words, term in pieces(text)
    )
    return _with_cards_and_stress("".join(parts), settings)


def term_of_link(link: str) -> str:
    return link.removeprefix(_LINK)


def _with_cards_and_stress(html: str, settings: Settings) -> str:
    def coloured(found: re.Match[str]) -> str:
        return cards_html(settings, parse_cards(found[1]))

    return _CARDS.sub(coloured, _STRESS.sub(r"<b>\1</b>", html))
