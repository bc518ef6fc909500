"""A spot from what a player types."""

import re
from collections.abc import Mapping, Sequence

from rundown_bots.odds.notation.holdem import with_commas
from rundown_bots.odds.notation.limits import check_length
from rundown_bots.odds.notation.listing import listed_range, parse_range
from rundown_bots.odds.notation.saved_ranges import text_named
from rundown_bots.odds.notation.scanner import RangeSyntaxError
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.spot import BoardHands, Halves, Holding, Part, Spot
from rundown_engine.cards import UNKNOWN, Cards, cards_text, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES, Game, game_named

_ANY_CARDS = re.compile(r"\s*(random|\*)\s*", re.IGNORECASE)
_LOOSE_CARDS = re.compile(r"\s*\((.*)\)\s*")
_ANY_FLOP = parse_cards("Ks7d2c")


class FieldError(InvalidInputError):
    def __init__(self, name: str, field: int, cause: Exception) -> None:
        super().__init__(f"{name}: {cause}")
        self.field = field
        """Its place among the hands, then the board, the dead cards, the second board and the third."""


def read_spot(
    game_name: str,
    hands: Sequence[str],
    board: str = "",
    dead: str = "",
    saved: Mapping[str, str] | None = None,
    second_board: str | None = None,
    third_board: str | None = None,
) -> Spot:
    """A hand is cards, `random` or a range. In SOHE it may also be `AsKs/QdJdTh9h`, with a range on either side.

    A `second_board`, even an empty one, makes it a double board. Kinds of hands such as `set+` are by the first.
    In Three-Board Omaha a hand is `random`, or three parts joined by `/`, each of which is read on its own board.
    Twelve cards in brackets are arranged for the player.
    """
    game = game_named(game_name)
    on_board = _field_cards("the board", len(hands), board)
    out_of_play = _field_cards("the dead cards", len(hands) + 1, dead)
    second = None if second_board is None else _field_cards("the second board", len(hands) + 2, second_board)
    third = None if third_board is None else _field_cards("the third board", len(hands) + 3, third_board)
    # Quick refusals come before ranges are listed.
    boards = Spot(game, (None,) * len(hands), on_board, out_of_play, second, third).boards
    holdings = []
    for number, text in enumerate(hands, 1):
        try:
            holdings.append(read_holding(text, game, on_board, saved, boards[1:]))
        except InvalidInputError as error:
            raise FieldError(f"hand {number}", number - 1, error) from error
    return Spot(game, tuple(holdings), on_board, out_of_play, second, third)


def read_holding(
    text: str, game: Game, board: Cards = (), saved: Mapping[str, str] | None = None, other_boards: Sequence[Cards] = ()
) -> Holding:
    """Kinds of hands such as `set+` need the board, and `#name` needs the `saved` texts by name."""
    if game.is_arranged and text.strip().startswith("#"):
        # A saved SOHE hand may have two sides, which the notation alone cannot read.
        named = text_named(text.strip()[1:], saved or {}) or ""
        text = named if "/" in named else text
    if game.boards > 1:
        return _read_board_hands(text, game, (board, *other_boards), saved)
    check_length(text, game.hole_size)
    if game.is_arranged and "/" in text:
        pair, rest = text.split("/", 1)
        holdem = _read_part(pair, GAMES["holdem"], "the Hold'em hand", board, saved)
        try:
            return Halves(holdem, _read_part(rest, GAMES["omaha"], "the Omaha hand", board, saved))
        except RangeSyntaxError as error:
            raise RangeSyntaxError(error.problem, error.position + len(pair) + 1) from error
    part = _read_part(text, game, f"a hand of {game.label}", board, saved)
    if game.is_arranged and isinstance(part, tuple):
        raise InvalidInputError(f"put a / after the Hold'em pair, as in {holding_text(part, game)}")
    return part


def check_range(text: str, game: Game, saved: Mapping[str, str]) -> None:
    """Refuse text that is no range on any board. It lists nothing, and so is quick."""
    sides = [(text, game)]
    if game.boards > 1:
        sides = [(side, GAMES["omaha"]) for side in text.split("/")]
    elif game.is_arranged and "/" in text:
        sides = list(zip(text.split("/", 1), (GAMES["holdem"], GAMES["omaha"]), strict=True))
    for side, rules in sides:
        if not _ANY_CARDS.fullmatch(side):
            parse_range(side, rules, _ANY_FLOP, saved)


def holding_text(hole: Cards, game: Game) -> str:
    """Known cards as `read_holding` takes them."""
    return "/".join(map(cards_text, game.hands_of(hole)))


def plain_cards(text: str) -> Cards | None:
    """None where the text is more than a list of cards."""
    try:
        return parse_cards(text)
    except InvalidInputError:
        return None


def _read_board_hands(text: str, game: Game, boards: Sequence[Cards], saved: Mapping[str, str] | None) -> Holding:
    sides, omaha = text.split("/"), GAMES["omaha"]
    if _ANY_CARDS.fullmatch(text) or plain_cards(text) == (UNKNOWN,) * game.hole_size:
        return None
    if (loose := _LOOSE_CARDS.fullmatch(text)) and (cards := plain_cards(loose[1])):
        if len(cards) != game.hole_size or UNKNOWN in cards:
            raise InvalidInputError(f"cards that are yet to be arranged are all {game.hole_size}, and known")
        return Range([cards])
    if len(sides) != game.boards:
        cards = plain_cards(text) or ()
        example = holding_text(cards, game) if len(cards) == game.hole_size else "AsKsQdJd/7h7c8h9c/random"
        raise InvalidInputError(f"give the word random, or a hand for each board with a / between, as in {example}")
    parts, start = [], 0
    for number, side in enumerate(sides):
        check_length(side, omaha.hole_size)
        board = boards[number] if number < len(boards) else ()
        try:
            parts.append(_read_part(side, omaha, f"the hand for board {number + 1}", board, saved))
        except RangeSyntaxError as error:
            raise RangeSyntaxError(error.problem, error.position + start) from error
        start += len(side) + 1
    return BoardHands(tuple(parts))


def _read_part(text: str, game: Game, what: str, board: Cards, saved: Mapping[str, str] | None) -> Part:
    size, cards = game.hole_size, plain_cards(text)
    if _ANY_CARDS.fullmatch(text) or "".join(text.split()) in ("*" * size, "??" * size):
        return None
    if cards == ():
        raise InvalidInputError("give cards, a range or the word random")
    pieces = (with_commas(text) if size == 2 else text).split(",")
    is_list_of_hands = len(pieces) > 1 and all(len(plain_cards(piece) or ()) > 1 for piece in pieces if piece.strip())
    if cards is None or (is_list_of_hands and len(cards) > size):
        return listed_range(text, game, board, saved)
    if len(cards) != size:
        hint = f"; {cards_text(cards)}{'*' * (size - len(cards))} leaves the rest open" if len(cards) < size else ""
        raise InvalidInputError(f"{what} has {size} cards, not {len(cards)}{hint}")
    return listed_range(cards_text(cards).replace("??", "*"), game) if UNKNOWN in cards else cards


def _field_cards(name: str, field: int, text: str) -> Cards:
    try:
        return parse_cards(text)
    except InvalidInputError as error:
        raise FieldError(name, field, error) from error
