"""A question of equity: a game, what each player holds, the board and the dead cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rundown_bots.odds.arrays import BOARD_SIZE, DECK_SIZE
from rundown_bots.odds.ranges import Range
from rundown_engine.cards import DECK, Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Game

Part = Cards | Range | None
"""Known cards, a range, or None for any cards."""


@dataclass(frozen=True, slots=True)
class Halves:
    """A SOHE hand whose two games are given apart."""

    holdem: Part
    omaha: Part


@dataclass(frozen=True, slots=True)
class BoardHands:
    """A hand of Three-Board Omaha whose boards are given apart."""

    hands: tuple[Part, ...]


Holding = Part | Halves | BoardHands
"""Known cards are in the order of their hands. Where all of them vary, they are arranged as a good player would."""


@dataclass(frozen=True, slots=True)
class Spot:
    game: Game
    holdings: tuple[Holding, ...]
    board: Cards = ()
    dead: Cards = ()
    second_board: Cards | None = None
    """None for one board. On a double board (H3), it is empty before the flop as the first is."""
    is_mid_flop: bool = field(default=False, kw_only=True)
    """Allows one or two board cards, for a flop that is turned a card at a time. Anywhere else they are a slip."""
    third_board: Cards | None = None
    """Only in Three-Board Omaha, where None is an empty board."""

    def __post_init__(self) -> None:
        game, players = self.game, len(self.holdings)
        if game.boards == 1 and self.third_board is not None:
            raise InvalidInputError(f"{game.label} has no third board")
        if players < 2:
            raise InvalidInputError("equity needs at least two hands")
        if players > game.max_players:
            raise InvalidInputError(f"the deck serves at most {game.max_players} {game.label} players, not {players}")
        for board in self.boards:
            if len(board) not in ((1, 2) if self.is_mid_flop else (0, 3, 4, 5)):
                raise InvalidInputError(f"a board has 3, 4 or 5 cards, not {len(board)}")
        if any(self.boards) and not all(self.boards):
            raise InvalidInputError(
                f"all {game.boards} boards have a flop or none has"
                if game.boards > 1
                else "on a double board, both have a flop or neither has"
            )
        for holding in self.holdings:
            is_by_board = isinstance(holding, BoardHands)
            if isinstance(holding, Halves | BoardHands) and (len(_apart(holding)), is_by_board) != (
                len(game.hands),
                game.boards > 1,
            ):
                raise InvalidInputError(f"cards are not split in {game.label}" + " in that way" * game.is_arranged)
        for first_row, size, part in self.parts():
            if not (part is None or isinstance(part, tuple | Range)):
                raise InvalidInputError("a hand is a tuple of cards, a range or None")
            given = size if part is None else part.size if isinstance(part, Range) else len(part)
            if given != size:
                raise InvalidInputError(f"hand {first_row // game.hole_size + 1} needs {size} cards, not {given}")
        known = self.known
        if not all(isinstance(card, int) and 0 <= card < DECK_SIZE for card in known):
            raise InvalidInputError("every card must be known; write * in a range for any card")
        if len(set(known)) < len(known):
            raise InvalidInputError(f"{DECK[Counter(known).most_common(1)[0][0]]} is used twice")
        if players > (most := game.most_players(len(self.boards))):
            raise InvalidInputError(f"the deck holds two boards for {most} players of {game.label}, not {players}")
        if not game.deck_holds(players, BOARD_SIZE * len(self.boards) + len(self.dead)):
            raise InvalidInputError(f"the deck cannot serve {players} players with {len(self.dead)} cards dead")

    @property
    def boards(self) -> tuple[Cards, ...]:
        if self.game.boards > 1:
            return (self.board, self.second_board or (), self.third_board or ())
        return (self.board,) if self.second_board is None else (self.board, self.second_board)

    def on_boards(self, boards: Sequence[Cards]) -> "Spot":
        first, second, third = (*boards, None, None)[:3]
        return replace(self, board=first or (), second_board=second, third_board=third)

    def parts(self) -> Iterator[tuple[int, int, Part]]:
        """Each with its size, after the place of its first card among all the players' cards."""
        size = self.game.hole_size
        for seat, holding in enumerate(self.holdings):
            if isinstance(holding, Halves | BoardHands):
                for half, part in zip(self.game.hands, _apart(holding), strict=True):
                    yield seat * size + half.first_card, (half.last_card or size) - half.first_card, part
            else:
                yield seat * size, size, holding

    @property
    def has_sampled_range(self) -> bool:
        return any(isinstance(part, Range) and part.is_sample for _, _, part in self.parts())

    @property
    def has_twelve_to_arrange(self) -> bool:
        loose = (each is None or (isinstance(each, Range) and not each.arranged) for each in self.holdings)
        return self.game.boards > 1 and any(loose)

    @property
    def known(self) -> Cards:
        """Every card that cannot be dealt."""
        held = [card for _, _, part in self.parts() if isinstance(part, tuple) for card in part]
        return (*held, *sum(self.boards, ()), *self.dead)


def _apart(holding: Halves | BoardHands) -> tuple[Part, ...]:
    return (holding.holdem, holding.omaha) if isinstance(holding, Halves) else holding.hands
