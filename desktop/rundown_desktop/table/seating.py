"""Frames of a live table that no event of a hand brings about."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rundown_desktop.felt.frame import Frame, SeatFrame, opening_frame
from rundown_desktop.felt.hand_log import card_symbols
from rundown_desktop.services.settings import Settings
from rundown_engine.cards import Cards
from rundown_engine.commentary import Commentator
from rundown_engine.events import Award
from rundown_engine.table.players import Player
from rundown_engine.table.table import Table


def _note(player: Player) -> str:
    if player.leaving:
        return "Leaving"
    if player.away or player.sitting_out:
        return "Away" if player.away else "Sitting out"
    return "" if player.stack else "No chips"


def _onlookers(table: Table) -> dict[int, SeatFrame]:
    return {
        chair: SeatFrame(player.name, player.stack, in_hand=False, note=_note(player))
        for chair, player in table.players.items()
    }


def waiting_table(table: Table) -> Frame:
    config = table.config
    return Frame(config.game, config.big_blind, config.chairs, table.human_chair, _onlookers(table), title=config.title)


def _headlines(news: Sequence[str]) -> tuple[str, ...]:
    """The player's own news comes first, and the log has it all."""
    own_first = sorted(news, key=lambda line: not line.startswith(("You", "Level", "On the bubble", "In the money")))
    return tuple(own_first[:2])


def announcement(table: Table, news: Sequence[str]) -> Frame:
    """The table between hands, telling what has changed."""
    return replace(waiting_table(table), announcement=_headlines(news))


def button_draw(table: Table) -> Frame:
    """O1: draws the cards, and shows them."""
    cards = table.draw_for_button()
    seats = {
        chair: SeatFrame(player.name, player.stack, cards=(cards[chair],)) for chair, player in table.players.items()
    }
    button = table.state.first_button
    words = f"High card for the button: {table.players[button].name}"
    return replace(waiting_table(table), seats=seats, chairs=(button,), announcement=(words,))


def hand_opening(table: Table, news: Sequence[str] = ()) -> Frame:
    """The news stays on the felt until the flop."""
    waiting = {chair: _not_dealt_in(seat, table.players[chair]) for chair, seat in _onlookers(table).items()}
    return replace(opening_frame(table.record(), table.human_chair, waiting), announcement=_headlines(news))


def _not_dealt_in(seat: SeatFrame, player: Player) -> SeatFrame:
    if player.in_the_ring:
        return replace(seat, position="CO", note=seat.note or "Cut-off sits out")
    return replace(seat, note=seat.note or "Waiting")


def _with_symbols(cards: Cards) -> str:
    return "\xa0".join(map(card_symbols, cards))


def results_of(frame: Frame, settings: Settings) -> list[str]:
    """A finished hand in short, for the top of the next one's log."""
    commentator = Commentator(frame.game, frame.names, settings.amounts(frame.big_blind).text)
    awards = [event for event in frame.story if isinstance(event, Award)]
    winners = [seat for seat in frame.seats.values() if seat.won]
    if len(awards) == len(winners) <= 2:
        return ["Last hand: " + "; ".join(commentator.headline([award], len(frame.pots)) for award in awards)]
    return ["Last hand: " + ", ".join(f"{commentator.amount(seat.won)} to {seat.name}" for seat in winners)]


def undealt_words(ending: Frame, cards: Callable[[Cards], str] = _with_symbols) -> str:
    boards = zip(ending.boards or (ending.board,), ending.undealt, strict=True)
    told = (f"{cards(rest)} after {cards(board)}" if board else cards(rest) for board, rest in boards)
    return f"Would have come in the last hand: {'; '.join(told)}"
