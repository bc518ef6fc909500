"""The cards and the pots of a hand (G2, H3, H4, X1)."""

from typing import NamedTuple

from rundown_engine.betting import from_fields, with_item
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.errors import IllegalActionError
from rundown_engine.events import Pot
from rundown_engine.games import FULL_BOARD, Game, with_chosen_first
from rundown_engine.pots import Stake
from rundown_engine.showdown import Holding


class Middle(NamedTuple):
    """The part of a hand that changes only between betting rounds."""

    holes: tuple[Cards, ...]
    """In the order dealt; empty until then."""
    chosen: tuple[Cards, ...]
    """The cards of each seat's `Split`; empty until it has made one."""
    board: Cards
    stakes: tuple[Stake, ...]
    pots: tuple[Pot, ...]
    """Empty until the first round's bets are collected."""
    to_show: tuple[int, ...] | None = None
    """Who has yet to show or muck, in order. None while there can still be betting."""
    shown: tuple[tuple[int, Holding], ...] = ()
    other_boards: tuple[Cards, ...] = ()
    """A second run starts with the cards that it shares with the first."""

    @property
    def boards(self) -> tuple[Cards, ...]:
        return (self.board, *self.other_boards)

    @property
    def is_dealt_out(self) -> bool:
        """The last board is always the last to be completed."""
        return len(self.other_boards[-1] if self.other_boards else self.board) == FULL_BOARD

    @property
    def has_unknown_board_card(self) -> bool:
        return UNKNOWN in sum(self.other_boards, self.board)

    def next_board(self, *, side_by_side: bool) -> int:
        """Which board gets the next cards. H3 deals each street to every board, and H4 completes one run first."""
        if not self.other_boards:
            return 0
        sizes = [len(board) for board in self.boards]
        return sizes.index(min(sizes)) if side_by_side else sizes.count(FULL_BOARD)

    def with_board(self, index: int, board: Cards) -> "Middle":
        if index:
            return self._replace(other_boards=with_item(self.other_boards, index - 1, board))
        return from_fields(Middle, (self.holes, self.chosen, board, *self[3:]))

    def with_showing(self, to_show: tuple[int, ...], shown: tuple[tuple[int, Holding], ...]) -> "Middle":
        return from_fields(Middle, (*self[:5], to_show, shown, self.other_boards))

    def why_no_second_run(self, game: Game) -> str:
        """Empty where the betting, the boards and the deck allow one (H4)."""
        if self.to_show is None:
            return "there can still be betting"
        if self.other_boards:
            return "it has more than one board already"
        to_come = FULL_BOARD - len(self.board)
        if not to_come:
            return "the river has been dealt"
        return "" if game.deck_holds(len(self.holes), FULL_BOARD + to_come) else "the deck is too short"

    def playing_cards(self, seat: int) -> Cards:
        hole, chosen = self.holes[seat], self.chosen[seat]
        return with_chosen_first(hole, chosen) if chosen and UNKNOWN not in chosen else hole

    def holding(self, game: Game, seat: int) -> Holding:
        """Empty until every board is complete and known."""
        if not self.is_dealt_out or self.has_unknown_board_card:
            return ()
        cards = self.playing_cards(seat)
        return tuple([half.best(cards, board) for run, board in enumerate(self.boards) for half in game.halves_on(run)])

    def check_new_cards(self, cards: Cards) -> None:
        every_card = sum((self.board, *self.other_boards, *self.holes), cards)
        if len(set(every_card)) < len(every_card):
            for card in cards:
                if card != UNKNOWN and every_card.count(card) > 1:
                    raise IllegalActionError(f"{card} is dealt twice (G2)")
