"""The story of the hand so far, beside the table."""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser

from rundown_desktop import theme
from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.settings import Settings
from rundown_engine.cards import SUIT_SYMBOLS, Card, Cards
from rundown_engine.commentary import Commentator
from rundown_engine.events import Award, BoardDealt, Collected, Event, Forced, Posted, Raked, Shown, Street, boards_in
from rundown_engine.naming import rank_text

_LONGEST_UNBROKEN = 6


class HandLog(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._html = ""
        self.setAccessibleName("hand log")
        self.setOpenLinks(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._pixels = 0
        self.set_large(False)
        self.verticalScrollBar().rangeChanged.connect(lambda _, end: self.verticalScrollBar().setValue(end))

    def set_large(self, large: bool) -> None:
        if (pixels := 17 if large else 14) != self._pixels:
            self._pixels = pixels
            self.document().setDefaultStyleSheet(
                f"p {{ margin: 0 0 5px 0; font-size: {pixels}px; color: {theme.QUIET}; }}"
                f".own {{ color: {theme.TEXT}; }} .award {{ color: {theme.TEXT}; font-weight: 600; }}"
                f".street {{ color: {theme.ACCENT}; font-weight: 600; font-size: {pixels - 1}px;"
                " margin: 9px 0 6px 0; }"
            )
            self.setHtml(self._html)

    def tell(self, frame: Frame, settings: Settings, news: Sequence[str] = (), afterword: Sequence[str] = ()) -> None:
        """`news` is what happened before this hand."""
        before, after = ([f"<p><i>{escape(line)}</i></p>" for line in lines] for lines in (news, afterword))
        html = "".join([*before, *_paragraphs(frame, settings), *after])
        if html != self._html:
            self._html = html
            self.setHtml(html)
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())


def card_symbols(card: Card) -> str:
    # U+FE0E asks for the plain symbol and not the emoji.
    return f"{rank_text(card.rank)}{SUIT_SYMBOLS[card.suit]}\ufe0e"


def cards_html(settings: Settings, cards: Cards) -> str:
    colours = theme.FOUR_COLOURS_ON_DARK if settings.four_colours else theme.TWO_COLOURS_ON_DARK
    separator = " " if len(cards) > _LONGEST_UNBROKEN else "&nbsp;"
    return separator.join(f'<span style="color: {colours[card.suit]}">{card_symbols(card)}</span>' for card in cards)


def _paragraphs(frame: Frame, settings: Settings) -> Iterator[str]:
    def amount_html(chips: int) -> str:
        return escape(frame.amounts(settings.in_big_blinds).text(chips))

    commentator = Commentator(
        frame.game, [escape(name) for name in frame.names], amount_html, partial(cards_html, settings)
    )

    def say(event: Event, place: int) -> str:
        first, *others = boards_in(frame.story[:place]) if isinstance(event, Shown) else ((),)
        return commentator.say(event, len(frame.pots), first, others)

    if frame.story:
        yield f'<p class="street">{"BOMB POT" if frame.is_bomb_pot else Street.PREFLOP.label.upper()}</p>'
    antes = [event for event in frame.story if isinstance(event, Posted) and event.kind is Forced.ANTE]
    same_for_all = len(antes) == len(frame.chairs) > 2 and all(
        each.amount == antes[0].amount and not each.all_in for each in antes
    )
    if same_for_all:
        yield f"<p>Everyone antes {amount_html(antes[0].amount)}</p>"
    pot = 0
    for place, event in enumerate(frame.story):
        if same_for_all and event in antes:
            continue
        if isinstance(event, Collected):
            pot = sum(each.amount for each in event.pots)
        elif isinstance(event, BoardDealt):
            numbered = event.run or event.board_count > 1
            street = event.street.label.upper() + (f"&nbsp;{event.run + 1}" if numbered else "")
            parts = street, cards_html(settings, event.cards), "" if event.run else f"pot&nbsp;{amount_html(pot)}"
            yield f'<p class="street">{" &nbsp;".join(parts)}</p>'
        elif isinstance(event, Raked):  # A fee's name comes from a file.
            yield f"<p>{escape(event.kind)} {amount_html(sum(event.by_pot))}</p>"
        elif sentence := say(event, place):
            seat = getattr(event, "seat", None)
            own = seat is not None and frame.chairs[seat] == frame.own_chair
            yield f'<p class="{"award" if isinstance(event, Award) else "own" if own else ""}">{sentence}</p>'
