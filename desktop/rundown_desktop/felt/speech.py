"""The table in words, for a screen reader."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop.felt.composition import caption, reading_order
from rundown_desktop.felt.frame import Beat, Frame
from rundown_desktop.services.settings import Settings
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.commentary import Commentator
from rundown_engine.events import BoardDealt, HoleDealt, Posted
from rundown_engine.naming import spoken


def announce(widget: QWidget, words: str) -> None:
    """A screen reader says them once it has finished what it is saying, wherever the focus is."""
    if words and widget.isVisible():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))


def beat_words(beat: Beat, settings: Settings) -> str:
    """What has just happened. New cards are followed by the name of the player's hand."""
    frame = beat.frame
    if not beat.events:
        return ". ".join(frame.announcement)
    commentator = Commentator(frame.game, frame.names, frame.amounts(settings.in_big_blinds).text, spoken)
    sentences = [commentator.say(event, len(frame.pots), *_boards_of(frame)) for event in beat.events]
    if frame.is_bomb_pot and isinstance(beat.events[0], Posted):
        sentences = ["Bomb pot: everyone antes"]
    if isinstance(beat.events[0], HoleDealt | BoardDealt) and len({len(board) for board in frame.boards}) < 2:
        sentences += caption(frame).splitlines()
    return ". ".join(filter(None, sentences))


def _boards_of(frame: Frame) -> tuple[Cards, tuple[Cards, ...]]:
    return (frame.boards[0], frame.boards[1:]) if frame.boards else (frame.board, ())


def description(frame: Frame, settings: Settings) -> str:
    """The whole table, for a player who asks."""
    amounts = frame.amounts(settings.in_big_blinds)
    parts = [frame.title, f"Pot {amounts.text(frame.total_pot)}"]
    if frame.boards:
        parts += [f"Board {number}: {spoken(board) or 'none'}" for number, board in enumerate(frame.boards, 1)]
    else:
        parts.append(f"Board: {spoken(frame.board) or 'none'}")
    for seat in frame.seats.values():
        cards = f", {spoken(reading_order(frame.game, seat))}" if seat.cards and UNKNOWN not in seat.cards else ""
        state = f"bet {amounts.text(seat.bet)}" if seat.in_hand else "out"
        parts.append(f"{seat.name} {seat.position}, stack {amounts.text(seat.stack)}, {state}{cards}")
    return ". ".join(filter(None, [*parts, *caption(frame).splitlines()]))
