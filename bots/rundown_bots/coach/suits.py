"""A seat's view with its suits and cards in a fixed order, so that renaming the suits changes no figure."""

from dataclasses import replace

from rundown_engine.cards import DECK, UNKNOWN, Cards
from rundown_engine.events import Arranged, BoardDealt, Event, HoleDealt
from rundown_engine.games import FLOP_SIZE, GAMES
from rundown_engine.view import SeatView


def in_standard_suits(view: SeatView) -> SeatView:
    """Suits are ordered by the flops, then the seat's cards, then later cards. So every street renames them alike."""
    hands = GAMES[view.game].hands_of(view.hole) if view.has_arranged else (view.hole,)
    later = [board[place : place + 1] for place in range(FLOP_SIZE, len(view.board)) for board in view.boards]
    groups = [*[board[:FLOP_SIZE] for board in view.boards], *hands, *later]
    order = sorted(
        range(4), key=lambda suit: [sorted(card.rank for card in cards if card.suit == suit) for cards in groups]
    )

    def renamed(cards: Cards) -> Cards:
        return tuple(
            sorted(card if card == UNKNOWN else DECK[4 * card.rank + order.index(card.suit)] for card in cards)
        )

    def board_renamed(board: Cards) -> Cards:
        return renamed(board[:FLOP_SIZE]) + sum((renamed((card,)) for card in board[FLOP_SIZE:]), ())

    hole = sum(map(renamed, hands), ())

    def event_renamed(event: Event) -> Event:
        if isinstance(event, BoardDealt):
            return replace(event, cards=renamed(event.cards))
        if isinstance(event, HoleDealt | Arranged) and event.seat == view.seat:
            return replace(event, cards=hole[: len(event.cards)])
        return event

    return replace(
        view,
        hole=hole,
        pair=hole[: len(view.pair)],
        board=board_renamed(view.board),
        other_boards=tuple(map(board_renamed, view.other_boards)),
        log=tuple(map(event_renamed, view.log)),
    )
