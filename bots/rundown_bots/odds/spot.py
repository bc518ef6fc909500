"""A question of equity: a game, what each player holds, the board and the dead cards."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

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


Holding = Part | Halves
"""In SOHE, known cards have the Hold'em pair first, and six cards that vary are split as a good player would."""


@dataclass(frozen=True, slots=True)
class Spot:
    game: Game
    holdings: tuple[Holding, ...]
    board: Cards = ()
    dead: Cards = ()
    second_board: Cards | None = None
    """None for one board. On a double board (H3), it is empty before the flop as the first is."""

    def __post_init__(self) -> None:
        game, players = self.game, len(self.holdings)
        if players < 2:
            raise InvalidInputError("equity needs at least two hands")
        if players > game.max_players:
            raise InvalidInputError(f"the deck serves at most {game.max_players} {game.label} players, not {players}")
        for board in self.boards:
            if len(board) not in (0, 3, 4, 5):
                raise InvalidInputError(f"a board has 3, 4 or 5 cards, not {len(board)}")
        if any(self.boards) and not all(self.boards):
            raise InvalidInputError("on a double board, both have a flop or neither has")
        if not game.is_arranged and any(isinstance(holding, Halves) for holding in self.holdings):
            raise InvalidInputError(f"cards are not split in {game.label}")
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
        return (self.board,) if self.second_board is None else (self.board, self.second_board)

    def parts(self) -> Iterator[tuple[int, int, Part]]:
        """Each with its size, after the place of its first card among all the players' cards."""
        size = self.game.hole_size
        for seat, holding in enumerate(self.holdings):
            if isinstance(holding, Halves):
                pair = self.game.halves[1].first_card
                yield seat * size, pair, holding.holdem
                yield seat * size + pair, size - pair, holding.omaha
            else:
                yield seat * size, size, holding

    @property
    def has_sampled_range(self) -> bool:
        return any(isinstance(part, Range) and part.is_sample for _, _, part in self.parts())

    @property
    def known(self) -> Cards:
        """Every card that cannot be dealt."""
        held = [card for _, _, part in self.parts() if isinstance(part, tuple) for card in part]
        return (*held, *self.board, *(self.second_board or ()), *self.dead)
