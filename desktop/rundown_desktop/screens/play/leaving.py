"""The one question before a game is left, by whatever route: it is asked when something would be lost."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rundown_desktop.widgets.messages import Message
from rundown_engine.table.live import LiveGame
from rundown_engine.table.tournament import Tournament

_ONE_AT_A_TIME = "To start another game, you must leave the one in progress."
_IT_WAITS = "If you stay, the game is saved and waits for you, even when you go back or quit."


def holds_cards(game: LiveGame) -> bool:
    """For a game that is not on show. On a live table, only what the player has seen may count."""
    table, seat = game.table, game.table.human_seat
    return table.in_hand and seat is not None and table.current_hand.round.live[seat]


def question_before_leaving(
    parent: QWidget, game: LiveGame, leave: Callable[[], object], *, is_in_a_hand: bool, starts_another: bool = False
) -> Message | None:
    """None where nothing would be lost. The key that leaves is not Q, so that a double press gives nothing up."""
    if game.table.human.leaving or not (is_in_a_hand or isinstance(game, Tournament)):
        return None
    if isinstance(game, Tournament):
        title, answer = "Give up the tournament?", "Give up"
        loss = (
            f"You give up your chips in your {game.table.config.title} tournament, and finish behind everyone who is "
            f"still in. The buy-in of {game.state.config.buy_in:,} is not paid back."
        )
    else:
        title, answer = "Leave the table?", "Leave"
        loss = (
            f"You are in a hand of {game.table.config.title}. Leaving finishes it at once: you check where that is "
            "free, and fold to a bet."
        )
        if game.state.is_match:
            loss += " The hand counts in your duplicate match, which you can take up again from the next one."
        elif game.state.is_career:
            loss += " The hand counts in your career, and those checks and folds count in your rating."
    text = "\n\n".join([*([_ONE_AT_A_TIME] if starts_another else []), loss, _IT_WAITS])
    return Message(parent, title, text, {answer: leave, "Stay": None}, keys={answer: "Y", "Stay": "Return"})
