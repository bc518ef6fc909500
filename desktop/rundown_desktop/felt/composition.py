"""A frame as the pictures that show it, each with its place."""

from collections.abc import Collection, Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from rundown_desktop import theme
from rundown_desktop.amounts import Amounts
from rundown_desktop.felt import layout
from rundown_desktop.felt.frame import Frame, SeatFrame
from rundown_desktop.felt.items import Banner, Caption, CardPicture, Chips, Picture, Pill, Plate
from rundown_desktop.odds_figures import percent
from rundown_desktop.services.settings import Settings
from rundown_engine.cards import UNKNOWN, Card, Cards, sorted_for_reading
from rundown_engine.commentary import Commentator
from rundown_engine.draws import SEPARATOR, describe, phrases
from rundown_engine.events import Acted, Arranged, Award, CashedOut, Mucked, Verb
from rundown_engine.games import Game
from rundown_engine.history.record import BOTTOMLESS_STACK
from rundown_engine.naming import holding_name, made_name, rank_text, sentence_case, short_name

_AVATAR_COLOURS = (
    "#a3c96a",
    "#e58a86",
    "#6cc79a",
    "#b48ee0",
    "#e59c5c",
    "#5cc6d0",
    "#e08fc0",
    "#8fb0ee",
    "#c9b8a0",
    "#9aa7f5",
)
_LIFT = 7
_LONGEST_NAME = 10  # In the read-out, where the amount must not be pushed out.
_POTS_A_LINE = 3


class Kind(IntEnum):
    """In the order in which they are stacked."""

    BOARD = 1
    HOLE = 2
    PLATE = 3
    TAG = 4
    BUTTON = 5
    POT = 6
    READOUT = 7
    CAPTION = 8
    CHIPS = 9
    CLOCK = 10
    SHARE = 11
    HUD = 12


class Key(NamedTuple):
    kind: Kind
    chair: int = 0
    place: int = 0


Placed = tuple[Key, Picture, QRectF]


def place_of(frame: Frame, chair: int) -> layout.Place:
    return layout.places(frame.chair_count)[(chair - frame.own_chair) % frame.chair_count]


def compose(frame: Frame, settings: Settings, to_act: Collection[int] = ()) -> Iterator[Placed]:
    amounts = frame.amounts(settings.in_big_blinds)
    yield from _boards(frame, settings)
    for chair, seat in frame.seats.items():
        yield from _seat(frame, chair, seat, settings, chair in to_act)
    if frame.chairs:
        yield Key(Kind.BUTTON), Pill("D", 15, theme.GROUND, theme.CARD_FACE), place_of(frame, frame.chairs[-1]).button
    if frame.total_pot:
        yield Key(Kind.POT), Pill(f"Pot {amounts.text(frame.total_pot)}", 18, fill=theme.FELT_LABEL), layout.POT
    if banner := readout(frame, amounts):
        yield Key(Kind.READOUT), banner, layout.READOUT
    if words := caption(frame):
        yield Key(Kind.CAPTION), Caption(words), layout.CAPTION


def share_pictures(frame: Frame, shares: Mapping[int, float]) -> Iterator[Placed]:
    """In an all-in the bets are in the pot, so each share takes its bet's place. The favourite's is filled."""
    for chair, share in shares.items():
        look = (theme.GROUND, theme.ACCENT) if share == max(shares.values()) else (theme.TEXT, theme.FELT_LABEL)
        yield Key(Kind.SHARE, chair), Pill(percent(share, 0), 18, *look), place_of(frame, chair).bet


def reading_order(seat: SeatFrame) -> Cards:
    if seat.arranged:
        return sorted_for_reading(seat.cards[:2]) + sorted_for_reading(seat.cards[2:])
    return sorted_for_reading(seat.cards)


def _boards(frame: Frame, settings: Settings) -> Iterator[Placed]:
    """Where the runs of a board part, their cards share a slot, one above the other."""
    boards = frame.boards or (frame.board,)
    for index, slot in enumerate(layout.BOARD[: len(boards[0])]):
        if all(board[index : index + 1] == boards[0][index : index + 1] for board in boards):
            yield Key(Kind.BOARD, place=index), *_card(frame, boards[0][index], slot, settings)
            continue
        height = slot.height() / len(boards)
        for run, board in enumerate(boards):
            if index < len(board):
                picture, _ = _card(frame, board[index], slot, settings)
                part = QRectF(slot.left(), slot.top() + run * height, slot.width(), height - 2)
                yield Key(Kind.BOARD, run, index), picture, part


def _seat(frame: Frame, chair: int, seat: SeatFrame, settings: Settings, to_act: bool) -> Iterator[Placed]:
    amounts, place = frame.amounts(settings.in_big_blinds), place_of(frame, chair)
    if seat.in_hand or UNKNOWN not in seat.cards:
        rects = place.cards(len(seat.cards), split=seat.arranged)
        for index, (card, rect) in enumerate(zip(reading_order(seat), rects, strict=True)):
            shown = _card(frame, card, rect, settings, overlapped=not place.is_own, folded=not seat.in_hand)
            yield Key(Kind.HOLE, chair, index), *shown
    colour = theme.ACCENT if place.is_own else _AVATAR_COLOURS[chair % len(_AVATAR_COLOURS)]
    stack = "All-in" if not seat.stack and seat.in_hand and frame.total_pot else amounts.text(seat.stack)
    stack = "Unknown" if seat.stack > BOTTOMLESS_STACK // 2 else stack
    yield (
        Key(Kind.PLATE, chair),
        Plate(seat.name, stack, seat.position, colour, seat.in_hand or not frame.chairs, to_act),
        place.plate,
    )
    if tag := _tag(frame, seat, amounts, to_act):
        yield Key(Kind.TAG, chair), tag, place.tag
    if chips := seat.won or seat.bet:
        yield Key(Kind.CHIPS, chair), Chips(chips, amounts.text(chips), won=bool(seat.won)), place.bet


def _card(
    frame: Frame, card: Card, rect: QRectF, settings: Settings, *, overlapped: bool = False, folded: bool = False
) -> tuple[Picture, QRectF]:
    winning = frame.lit
    lit = card in winning
    picture = CardPicture(card, settings.four_colours, overlapped, lit, dimmed=folded or bool(winning and not lit))
    return picture, rect.translated(0, -_LIFT / (1 + overlapped) * lit)


def _tag(frame: Frame, seat: SeatFrame, amounts: Amounts, to_act: bool) -> Pill | None:
    game, text, colour = frame.game, seat.note, theme.QUIET
    match seat.last:
        case Award() as award:
            text, colour = _prize(game, award), theme.ACCENT
        case CashedOut():
            text, colour = "Cashed out", theme.ACCENT
        case Mucked():
            text = "Muck"
        case Acted(_, Verb.FOLD, timed_out=timed_out):
            text = "Out of time" if timed_out else "Fold"
        case _ if seat.shown:
            text, colour = sentence_case(holding_name(game, seat.cards, frame.board, short_name)), theme.TEXT
        case _ if to_act:
            text = "Arranging" if game.is_arranged and not seat.arranged and seat.last is None else ""
        case Acted(_, Verb.CHECK):
            text, colour = "Check", theme.TEXT
        case Acted(_, Verb.CALL, added):
            text, colour = f"Call {amounts.text(added)}", theme.GOOD
        case Acted(_, verb, _, to):
            text, colour = f"{'Bet' if verb is Verb.BET else 'Raise to'} {amounts.text(to)}", theme.ACCENT
        case Arranged():
            text, colour = "Ready", theme.GOOD
    return Pill(text, 14, colour, edge=colour) if text else None


def _prize(game: Game, award: Award) -> str:
    if award.pot:
        return "Side pot"
    if award.scoop:
        return "Scoop"
    verb = "Shares" if award.shared else "Wins"
    return f"{verb} {award.half.label}" if award.made and len(game.halves) > 1 else verb


def readout(frame: Frame, amounts: Amounts) -> Banner | None:
    """The award that is being paid (P6), else the main and side pots."""
    if frame.awards:
        first = frame.awards[0]
        names = [name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…" for name in frame.names]
        headline = Commentator(frame.game, names, amounts.text).headline(frame.awards, len(frame.pots))
        if first.made is None:
            return Banner(headline, is_award=True)
        name = sentence_case(made_name(first.half, first.made))
        five = "-".join(rank_text(card.rank) for card in first.made.cards)
        return Banner(headline, name if first.half.low else name + SEPARATOR + five, is_award=True)
    if len(frame.pots) > 1:
        main, *sides = map(amounts.text, frame.pots)
        if len(frame.pots) > _POTS_A_LINE:
            half = (len(sides) - 1) // 2
            return Banner(f"Main {main}{SEPARATOR}Sides {' / '.join(sides[:half])}", " / ".join(sides[half:]))
        return Banner(SEPARATOR.join([f"Main {main}", *(f"Side {side}" for side in sides)]))
    return Banner(*frame.announcement) if frame.announcement else None


def caption(frame: Frame) -> str:
    """The name of the player's own hand and draws."""
    seat = frame.seats.get(frame.own_chair)
    if seat is None or not (seat.in_hand and frame.names_own_hand) or len(seat.cards) != frame.game.hole_size:
        return ""
    return _words_for(frame.game, seat.cards, frame.board) if seat.arranged == frame.game.is_arranged else ""


@lru_cache(maxsize=8)
def _words_for(game: Game, hole: Cards, board: Cards) -> str:
    if not game.is_arranged:
        return describe(game, hole, board)
    return "     |     ".join(f"{half.label}: {SEPARATOR.join(phrases(half, hole, board))}" for half in game.halves)
