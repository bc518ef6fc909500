"""What a bot does with its turn. These run on a worker thread, so numpy loads there too."""

from rundown_engine.actions import Action, Split
from rundown_engine.view import SeatView, action_for


def warm_up() -> None:
    from rundown_bots.odds.tables import tables

    tables()


def decide(style: str, view: SeatView, arranging: bool, seed: int) -> Action:
    from rundown_bots.play.bot import Bot

    bot = Bot(style, seed)
    return Split(view.seat, bot.split(view)) if arranging else action_for(view.seat, bot.act(view))
