"""The coach's sentences as rich text: `[As Kd]` are cards, `*this*` is stressed, and all else is plain."""

import re
from html import escape

from rundown_desktop.felt.hand_log import cards_html
from rundown_desktop.services.settings import Settings
from rundown_engine.cards import parse_cards

_CARDS = re.compile(r"\[((?:[2-9TJQKA][cdhs] ?)+)\]")
_STRESS = re.compile(r"\*([^*]+)\*")
_LONGEST_UNBROKEN = 6


def marked_up(text: str, settings: Settings) -> str:
    def coloured(found: re.Match[str]) -> str:
        cards = parse_cards(found[1])
        return cards_html(settings, cards, " " if len(cards) > _LONGEST_UNBROKEN else "&nbsp;")

    return _CARDS.sub(coloured, _STRESS.sub(r"<b>\1</b>", escape(text)))
