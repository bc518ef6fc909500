"""A frame as the pictures that show it, each with its place."""

from collections.abc import Collection, Iterator, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from rundown_desktop import theme
from rundown_desktop.amounts import Amounts
from rundown_desktop.felt import layout, row_layout
from rundown_desktop.felt.faces import backdrop_of
from rundown_desktop.felt.frame import Frame, SeatFrame
from rundown_desktop.felt.items import BoardCaption, Caption, CardPicture, Chips, FeltPicture, Pill, Plate, PotPicture
from rundown_desktop.felt.markings import Band, DealerButton, EmptySeat, Lettering, Slot
from rundown_desktop.felt.playing_cards import playing_cards
from rundown_desktop.odds_figures import percent
from rundown_desktop.services.settings import Settings
from rundown_engine.cards import UNKNOWN, Card, Cards, sorted_for_reading
from rundown_engine.commentary import Commentator
from rundown_engine.draws import SEPARATOR, describe, describe_by_board, describe_half, without_warnings
from rundown_engine.events import Acted, Arranged, Award, CashedOut, Mucked, Posted, Verb
from rundown_engine.games import Game
from rundown_engine.history.record import BOTTOMLESS_STACK
from rundown_engine.naming import holding_name, made_name, rank_text, sentence_case, short_name

_LIFT = 0.05  # Of a winning card, as a share of its height.
_LONGEST_NAME = 10  # In the read-out, where the amount must not be pushed out.
_POTS_A_LINE = 3


class PictureKind(IntEnum):
    """In the order in which they are stacked."""

    TITLE = -2
    SLOT = -1
    EMPTY_SEAT = 0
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
    BOARD_NUMBER = 13
    COLOUR_TAG = 14
    STAMP = 15
    MOVED_FACE = 16
    FLYING = 17
    RIBBON = 18
    BUBBLE = 19


class PictureKey(NamedTuple):
    kind: PictureKind
    chair: int = 0
    place: int = 0


Placed = tuple[PictureKey, FeltPicture, QRectF]


def place_of(frame: Frame, chair: int) -> layout.SeatPlace:
    if frame.game.boards == 1:
        return layout.places(frame.chair_count)[(chair - frame.own_chair) % frame.chair_count]
    chairs = _chairs_drawn(frame)
    own = chairs.index(frame.own_chair) if frame.own_chair in chairs else 0
    return row_layout.places(len(chairs))[(chairs.index(chair) - own) % len(chairs)]


def _chairs_drawn(frame: Frame) -> list[int]:
    """A hand file may give three boards a table of more chairs than can play. Only the players are drawn then."""
    is_too_large = frame.game.boards > 1 and frame.chair_count > frame.game.max_players
    return sorted(frame.chairs) if is_too_large else list(range(frame.chair_count))


def middle_of(frame: Frame) -> layout.TableMiddle:
    return layout.OVAL if frame.game.boards == 1 else row_layout.MIDDLE


def compose(frame: Frame, settings: Settings, to_act: Collection[int] = ()) -> Iterator[Placed]:
    amounts, middle = frame.amounts(settings.in_big_blinds), middle_of(frame)
    if frame.game.boards == 1:  # Three boards leave no cloth free to write on.
        yield PictureKey(PictureKind.TITLE), Lettering(_title(frame)), middle.title
    for run, band in enumerate(row_layout.BANDS if frame.game.boards > 1 else ()):
        yield PictureKey(PictureKind.TITLE, place=run + 1), Band(), band
    yield from _boards(frame, settings)
    for chair in set(_chairs_drawn(frame)) - frame.seats.keys():
        yield PictureKey(PictureKind.EMPTY_SEAT, chair), EmptySeat(), place_of(frame, chair).plate
    for chair, seat in frame.seats.items():
        yield from _seat(frame, chair, seat, settings, chair in to_act)
    if frame.chairs:
        yield PictureKey(PictureKind.BUTTON), DealerButton(), place_of(frame, frame.chairs[-1]).button
    if frame.total_pot:
        pot = PotPicture(sum(frame.pots), f"Pot {amounts.text(frame.total_pot)}", frame.big_blind)
        yield PictureKey(PictureKind.POT), pot, middle.pot
    if banner := readout(frame, amounts):
        yield PictureKey(PictureKind.READOUT), banner, middle.readout
    if frame.game.boards == 1 and (words := caption(frame)):
        yield PictureKey(PictureKind.CAPTION), Caption(words), layout.CAPTION


def share_pictures(
    frame: Frame, shares: Mapping[int, float], arrows: Mapping[int, str] | None = None
) -> Iterator[Placed]:
    """Each is in its player's colour, and the favourite's is filled with it."""
    for chair, share in shares.items():
        colour = colour_of(frame, chair)
        look = (theme.GROUND, colour) if share == max(shares.values()) else (theme.TEXT, theme.ON_FELT, colour)
        text = (arrows or {}).get(chair, "") + percent(share, 0)
        yield PictureKey(PictureKind.SHARE, chair), Pill(text, 20, *look), place_of(frame, chair).share


def colour_of(frame: Frame, chair: int) -> str:
    return theme.ACCENT if place_of(frame, chair).is_own else backdrop_of(frame.seats[chair].name)


def hands_to_read(game: Game, seat: SeatFrame) -> list[Cards]:
    """Each of an arranged seat's hands, or else all of its cards as one."""
    return list(map(sorted_for_reading, game.hands_of(seat.cards) if seat.arranged else [seat.cards]))


def reading_order(game: Game, seat: SeatFrame) -> Cards:
    return sum(hands_to_read(game, seat), ())


def _title(frame: Frame) -> str:
    return (frame.title or frame.game.label) + (f"{SEPARATOR}Bomb pot" if frame.is_bomb_pot else "")


def _boards(frame: Frame, settings: Settings) -> Iterator[Placed]:
    """Each board has a row, but for the cards that all share."""
    boards = frame.boards or (frame.board,) * frame.game.boards  # A frame before the first deal has none.
    is_in_rows = frame.game.boards > 1
    rows = row_layout.BOARDS if is_in_rows else layout.board_rows(len(boards), frame.shared_cards)
    for run, (board, row) in enumerate(zip(boards, rows, strict=True)):
        cards = board + frame.undealt[run] if frame.undealt else board
        for index in range(frame.shared_cards if run else 0, len(row)):
            yield PictureKey(PictureKind.SLOT, run, index), Slot(), row[index]
            if index < len(cards):
                shown = _card(frame, cards[index], row[index], settings, dimmed=index >= len(board))
                yield PictureKey(PictureKind.BOARD, run, index), *shown
        if len(boards) > 1:
            paying = bool(frame.awards and frame.awards[0].made) and frame.awards[0].run == run
            look = (theme.GROUND, theme.ACCENT) if paying else (theme.TEXT, theme.ON_FELT)
            rect = row_layout.NUMBERS[run] if is_in_rows else layout.board_number(row)
            yield PictureKey(PictureKind.BOARD_NUMBER, run), Pill(str(run + 1), 13, *look), rect


def _seat(frame: Frame, chair: int, seat: SeatFrame, settings: Settings, to_act: bool) -> Iterator[Placed]:
    amounts, place = frame.amounts(settings.in_big_blinds), place_of(frame, chair)
    if seat.in_hand or UNKNOWN not in seat.cards:
        rects = place.cards(len(seat.cards), split=seat.arranged, face_down=set(seat.cards) == {UNKNOWN})
        for index, (card, rect) in enumerate(zip(reading_order(frame.game, seat), rects, strict=True)):
            shown = _card(frame, card, rect, settings, overlapped=not place.is_own, dimmed=not seat.in_hand)
            yield PictureKey(PictureKind.HOLE, chair, index), *shown
    if isinstance(place, row_layout.RowSeatPlace):
        for run, words in enumerate(_row_captions(frame, chair, seat)):
            yield PictureKey(PictureKind.CAPTION, chair, run + 1), Caption(words), place.names[run]
    stack = "All-in" if not seat.stack and seat.in_hand and frame.total_pot else amounts.text(seat.stack)
    stack = "Unknown" if seat.stack > BOTTOMLESS_STACK // 2 else stack
    yield (
        PictureKey(PictureKind.PLATE, chair),
        Plate(seat.name, stack, seat.position, colour_of(frame, chair), seat.in_hand or not frame.chairs, to_act),
        place.plate,
    )
    if tag := _tag(frame, seat, amounts, to_act):
        yield PictureKey(PictureKind.TAG, chair), tag, place.tag
    if chips := seat.won or seat.bet:
        yield (
            PictureKey(PictureKind.CHIPS, chair),
            Chips(chips, amounts.text(chips), bool(seat.won), frame.big_blind),
            place.bet,
        )


def _card(
    frame: Frame, card: Card, rect: QRectF, settings: Settings, *, overlapped: bool = False, dimmed: bool = False
) -> tuple[FeltPicture, QRectF]:
    winning, playing = frame.lit, playing_cards(frame) if settings.lights_playing_cards else {}
    lit = card in winning or card in playing
    dimmed = dimmed or bool(winning and not lit)
    picture = CardPicture(
        card, settings.four_colours, overlapped, lit, dimmed, settings.card_back, playing.get(card, "")
    )
    return picture, rect.translated(0, -_LIFT * rect.height()) if lit else rect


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
            text = "Auto-fold" if timed_out else "Fold"
        case _ if seat.shown:
            text, colour = _holding(frame, seat) if game.boards == 1 else "", theme.TEXT
        case _ if to_act:
            is_due = all(frame.boards) if game.boards > 1 else seat.last is None
            text = "Arranging" if game.is_arranged and not seat.arranged and is_due else ""
        case Acted(_, Verb.CHECK):
            text, colour = "Check", theme.TEXT
        case Acted(_, Verb.CALL, added):
            text, colour = f"Call {amounts.text(added)}", theme.GOOD
        case Acted(_, verb, _, to):
            text, colour = f"{'Bet' if verb is Verb.BET else 'Raise to'} {amounts.text(to)}", theme.BLUE
        case Arranged():
            text, colour = "Ready", theme.GOOD
        case Posted():
            text, colour = "Straddle", theme.BLUE
    return Pill(text, 14, colour, edge=colour) if text else None


def _holding(frame: Frame, seat: SeatFrame) -> str:
    """A shown hand's name. The tag has room for two names, so with two halves it tells of one board."""
    names = [sentence_case(holding_name(frame.game, seat.cards, board, short_name)) for board in frame.boards]
    if frame.is_side_by_side and not frame.awards and len(frame.game.halves) == 1:
        return " | ".join(filter(None, names))
    name = sentence_case(holding_name(frame.game, seat.cards, frame.board, short_name))
    return f"{frame.boards.index(frame.board) + 1}: {name}" if name and len(set(frame.boards)) > 1 else name


def _prize(game: Game, award: Award) -> str:
    if award.pot:
        return "Side pot"
    if award.scoop:
        return "Scoop"
    verb = "Shares" if award.shared else "Wins"
    if award.made and len(game.halves) > 1:
        return f"{verb} {award.half.label}" + (f" on {award.run + 1}" if award.board_count > 1 else "")
    return f"{verb} board {award.run + 1}" if award.board_count > 1 else verb


def readout(frame: Frame, amounts: Amounts) -> BoardCaption | None:
    """The award that is being paid (P6), else the main and side pots."""
    if frame.awards:
        first = frame.awards[0]
        names = [name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…" for name in frame.names]
        headline = Commentator(frame.game, names, amounts.text).headline(frame.awards, len(frame.pots))
        if first.made is None:
            return BoardCaption(headline, is_award=True)
        name = sentence_case(made_name(first.half, first.made))
        five = "-".join(rank_text(card.rank) for card in first.made.cards)
        return BoardCaption(headline, name if first.half.low else name + SEPARATOR + five, is_award=True)
    if len(frame.pots) > 1:
        main, *sides = map(amounts.text, frame.pots)
        if len(frame.pots) > _POTS_A_LINE:
            half = (len(sides) - 1) // 2
            return BoardCaption(f"Main {main}{SEPARATOR}Sides {' / '.join(sides[:half])}", " / ".join(sides[half:]))
        return BoardCaption(SEPARATOR.join([f"Main {main}", *(f"Side {side}" for side in sides)]))
    if frame.is_bomb_pot and not frame.board:
        return BoardCaption("Bomb pot", "Everyone antes, and betting starts on the flop", is_award=True)
    return BoardCaption(*frame.announcement) if frame.announcement else None


def caption(frame: Frame) -> str:
    """The name of the player's own hand and draws, with a line for each of several boards."""
    return _as_things_stand(frame, _own_hand_words(frame))


def _as_things_stand(frame: Frame, words: str) -> str:
    is_showdown = frame.awards or any(seat.shown or seat.won for seat in frame.seats.values())
    return without_warnings(words) if is_showdown else words


def _own_hand_words(frame: Frame) -> str:
    seat = frame.seats.get(frame.own_chair)
    if seat is None or not (seat.in_hand and frame.names_own_hand) or len(seat.cards) != frame.game.hole_size:
        return ""
    if seat.arranged != frame.game.is_arranged:
        return ""
    if frame.game.boards > 1:
        named = enumerate(describe_by_board(frame.game, seat.cards, frame.boards), 1)
        return "\n".join(f"Board {number}: {words}" for number, words in named)
    if len(frame.boards) != 2 or frame.boards[0] == frame.boards[1]:
        return _words_for(frame.game, seat.cards, frame.board)
    numbered = enumerate(frame.boards, 1)
    return "\n".join(
        f"Board {number}: {_words_for(frame.game, seat.cards, board)}" for number, board in numbered if board
    )


def _row_captions(frame: Frame, chair: int, seat: SeatFrame) -> list[str]:
    """The player's own hands in full, and the others' in a word or two once they can be seen."""
    if not (seat.arranged and seat.in_hand and frame.names_own_hand) or UNKNOWN in seat.cards + sum(frame.boards, ()):
        return []
    if chair == frame.own_chair:
        return [_as_things_stand(frame, line) for line in describe_by_board(frame.game, seat.cards, frame.boards)]
    names = (holding_name(frame.game, seat.cards, board, short_name, run) for run, board in enumerate(frame.boards))
    return list(map(sentence_case, names))


@lru_cache(maxsize=8)
def _words_for(game: Game, hole: Cards, board: Cards) -> str:
    if not game.is_arranged:
        return describe(game, hole, board)
    return "     |     ".join(f"{half.label}: {describe_half(half, hole, board)}" for half in game.halves)
