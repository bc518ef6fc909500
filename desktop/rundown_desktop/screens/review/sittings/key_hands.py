"""A key hand as a tile: its cards, what happened, and a click to step through it."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from rundown_bots.coach.verdicts import Grade, GradedDecision
from rundown_desktop import theme
from rundown_desktop.coach.words import GRADE_COLOURS, verb_in_past_tense
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_card, draw_text, text_width
from rundown_desktop.figures import hand_name
from rundown_desktop.screens.review.sittings.reading import KeyHand, KeyKind, cards_in
from rundown_desktop.screens.review.sittings.wording import SittingUnit
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.icons import draw_icon
from rundown_engine.cards import UNKNOWN, Cards, sorted_for_reading
from rundown_engine.events import STREET_BY_BOARD_SIZE
from rundown_engine.games import FULL_BOARD

LOOKS = {
    KeyKind.BEST: (theme.GOOD, "star"),
    KeyKind.MISTAKE: (GRADE_COLOURS[Grade.BLUNDER], "question"),
    KeyKind.POT: ("#c3ced9", "chips"),
}
"""Each kind's colour and icon."""
_BOARD_SIZES = {street: size for size, street in STREET_BY_BOARD_SIZE.items()}
_WITHOUT_ONE = {
    KeyKind.BEST: (
        "No play stood out",
        "No right decision gained clearly more than the next best. Hands with the coach’s advice do not count.",
    ),
    KeyKind.MISTAKE: ("No mistake", "The coach agrees with every decision of this sitting."),
    KeyKind.POT: ("", ""),
}
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft
_USUAL_SIZE = QSize(320, 215)


class KeyHandStory(NamedTuple):
    title: str
    words: str
    figure: str = ""
    hand: str = ""
    hole: Cards = ()
    board: Cards = ()


def story_without_a_hand(kind: KeyKind, *, is_graded: bool, has_decisions: bool) -> KeyHandStory:
    if not is_graded:
        return KeyHandStory("Not found yet", "This fills in as the coach grades the hands.")
    return (
        KeyHandStory(*_WITHOUT_ONE[kind])
        if has_decisions
        else KeyHandStory("Nothing to grade", "The coach found no decision of yours that it could grade.")
    )


def story_of(kind: KeyKind, key: KeyHand, unit: SittingUnit, luck: float | None) -> KeyHandStory:
    """A mistake's story keeps its answer back, since the player is to try it again."""
    hand, decision = key.hand, key.decision
    hole, board = sorted_for_reading(cards_in(hand.hole)), cards_in(hand.board)[:FULL_BOARD]
    name = hand_name(hand.id, hand.number, hand.source)
    if kind is KeyKind.POT or decision is None:
        return KeyHandStory(
            *_pot_words(key, unit, luck), f"Pot {unit.text(unit.of(hand.pot, hand))}", name, hole, board
        )
    amount = unit.text(unit.of(key.big_blinds * hand.big_blind, hand))
    if kind is KeyKind.BEST:
        gained = "Saved" if decision.played.action == "fold" else "Gained"
        words, figure = decision.advice.reason.sentence, f"{gained} {amount}"
    else:
        holding = decision.advice.reason.holding if decision.advice.street else ""  # Its traits would tell.
        words = f"{f'You had {holding}. ' if holding else ''}Try it again: can you find the better play?"
        figure = f"Cost {amount}"
    return KeyHandStory(_deed(decision), words, figure, name, hole, board[: _BOARD_SIZES[decision.advice.street]])


def _deed(decision: GradedDecision) -> str:
    if decision.played.sets_hands:
        return f"How you {'arranged' if decision.played.hands else 'split'} your cards"
    street = decision.advice.street
    return f"You {verb_in_past_tense(decision.played)} {f'on the {street.label.lower()}' if street else 'pre-flop'}"


def _pot_words(key: KeyHand, unit: SittingUnit, luck: float | None) -> tuple[str, str]:
    hand = key.hand
    net = unit.text(abs(unit.of(hand.net, hand)))
    title = f"You won {net}" if hand.net > 0 else f"You lost {net}" if hand.net else "You broke even"
    cards = "" if luck is None else f" The cards were worth {unit.text(unit.of(luck, hand), signed=True)} to you."
    if not hand.has_grades:
        return title, cards.strip()
    if key.decision:
        return title, f"{key.faults if key.faults > 1 else 'One'} of your decisions could have been better.{cards}"
    was_unlucky = hand.net < 0 and luck is not None and luck < hand.net / 2
    return title, ("Right play, wrong cards." if was_unlucky else "You made no mistake in it.") + cards


def _largest_font_that_fits(text: str, room: QRectF, pixels: int) -> QFont:
    fonts = [theme.font(size) for size in range(pixels, 9, -1)]
    fitting = (
        font for font in fonts if QFontMetricsF(font).boundingRect(room, _WRAPPED, text).height() <= room.height()
    )
    return next(fitting, fonts[-1])


class KeyHandTile(KeyButton):
    def __init__(self, kind: KeyKind) -> None:
        super().__init__(kind="tile")
        self.kind, self.story, self._settings = kind, KeyHandStory("", ""), Settings()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(190)

    def show_story(self, story: KeyHandStory, settings: Settings) -> None:
        self.story, self._settings = story, settings
        self.setEnabled(bool(story.hand))
        self.setAccessibleName(f"{self.kind}: {story.title}. {story.figure}. {story.words}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        QPushButton.paintEvent(self, event)
        scale = max(1, min(1.35, self.width() / _USUAL_SIZE.width(), self.height() / _USUAL_SIZE.height()))
        story, (colour, icon), inside = self.story, LOOKS[self.kind], QRectF(self.rect()).adjusted(14, 6, -14, -8)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            heading = QRectF(inside.left(), inside.top(), inside.width(), 34 * scale)
            self._draw_heading(painter, heading, colour, icon, scale)
            words = QRectF(inside.left(), inside.bottom() - 52 * scale, inside.width(), 52 * scale)
            title = QRectF(inside.left(), words.top() - 28 * scale, inside.width(), 26 * scale)
            self._draw_cards(
                painter, QRectF(QPointF(7, heading.bottom() + 2), QPointF(self.width() - 7, title.top() - 4))
            )
            figure = text_width(story.figure, round(14 * scale), True) + 8
            draw_text(painter, title.adjusted(0, 0, -figure, 0), story.title, round(15 * scale), bold=True, align=LEFT)
            draw_text(painter, title, story.figure, round(14 * scale), colour, bold=True, align=RIGHT)
            painter.setFont(_largest_font_that_fits(story.words, words, round(13 * scale)))
            painter.setPen(QColor(theme.QUIET))
            painter.drawText(words, _WRAPPED, story.words)

    def _draw_heading(self, painter: QPainter, line: QRectF, colour: str, icon: str, scale: float) -> None:
        size = 22 * scale
        disc = QRectF(line.left(), line.center().y() - size / 2, size, size)
        draw_box(painter, disc, size / 2, colour)
        draw_icon(painter, icon, disc.center(), size * 0.68, theme.GROUND)
        name = line.adjusted(size + 8, 0, 0, 0)
        draw_text(painter, name, self.kind.value, round(15 * scale), colour, bold=True, align=LEFT)
        if self.story.hand:
            draw_icon(painter, "forward", QPointF(line.right() - 5, line.center().y()), 14, theme.QUIET)
            draw_text(
                painter, line.adjusted(0, 0, -18, 0), self.story.hand, round(13 * scale), theme.QUIET, align=RIGHT
            )

    def _draw_cards(self, painter: QPainter, felt: QRectF) -> None:
        hole, board, settings = self.story.hole, self.story.board, self._settings
        draw_box(painter, felt, 8, theme.FELTS.get(settings.felt, theme.FELTS["green"]).edge if hole else theme.GROUND)
        if not hole:
            draw_icon(painter, LOOKS[self.kind][1], felt.center(), min(44, felt.height() * 0.5), theme.EDGE)
            return
        # In heights of a private card: those overlap, and the board's cards are smaller.
        hole_width, board_width = 0.72 + 0.44 * (len(hole) - 1), FULL_BOARD * 0.6
        height = min(felt.height() * 0.76, (felt.width() - 24) / (hole_width + 0.3 + board_width))
        left, middle = felt.center().x() - height * (hole_width + 0.3 + board_width) / 2, felt.center().y()
        for place, card in enumerate(hole):
            rect = QRectF(left + 0.44 * height * place, middle - height / 2, height * 0.72, height)
            draw_card(painter, rect, card, settings.four_colours, overlapped=card != UNKNOWN, back=settings.card_back)
        left += height * (hole_width + 0.3)
        for place in range(FULL_BOARD):
            rect = QRectF(left + 0.6 * height * place, middle - height * 0.39, height * 0.56, height * 0.78)
            if place < len(board):
                draw_card(painter, rect, board[place], settings.four_colours)
            else:
                draw_box(painter, rect, 3, None, "#40ffffff")
