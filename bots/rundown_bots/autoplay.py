"""Bots taking their turns at a table."""

import logging

from rundown_engine.actions import Action, Muck, Split
from rundown_engine.dealer import randomness
from rundown_engine.games import GAMES
from rundown_engine.hand import Phase
from rundown_engine.table.table import Table
from rundown_engine.view import SeatView, action_for, view_of

log = logging.getLogger(__name__)


class Question:
    """A bot's decision, cut loose from the table so that another thread can work it out from the view alone."""

    def __init__(self, table: Table, seat: int) -> None:
        hand, state = table.current_hand, table.state
        self.name, self.style = table.player_in(seat).name, table.player_in(seat).bot or ""
        self.view: SeatView = view_of(hand, seat)
        self.phase = hand.phase
        self.fallback = table.passive_action(seat)
        # Splits come in any order, so their seed must not depend on how many were made.
        moment = "split" if hand.phase is Phase.ARRANGING else len(hand.actions)
        self.seed = randomness(state.seed, f"bot {state.hand_number} {seat} {moment}").getrandbits(63)

    def answer(self) -> Action:
        """A legal action, whatever the bot does: one that fails checks or folds, and is logged."""
        if self.phase is Phase.SHOWDOWN:
            return Muck(self.view.seat)
        try:
            return self._ask_bot()
        except Exception:
            log.exception("The bot %s failed, so it checks or folds", self.name)
            return self.fallback

    def _ask_bot(self) -> Action:
        from rundown_bots.play.bot import Bot  # numpy loads on the thread that first needs it.

        bot, view = Bot(self.style, self.seed), self.view
        if self.phase is Phase.ARRANGING:
            pair = tuple(bot.split(view))
            if len(set(pair) & set(view.hole)) != 2 or len(pair) != 2:
                raise ValueError(f"{pair} is not two of its cards")
            return Split(view.seat, pair)
        answer = bot.act(view)
        if isinstance(answer, int) and not (view.min_to and view.max_to and view.min_to <= answer <= view.max_to):
            raise ValueError(f"it may not raise to {answer}")
        return action_for(view.seat, answer)


def warm_up() -> None:
    """Build the look-up tables before a decision waits for them."""
    from rundown_bots.odds import kernel

    for game in GAMES.values():
        kernel.warm_up(game)


def play_hand(table: Table) -> Table:
    """Deal and finish one hand at a table of bots."""
    table.deal()
    while table.in_hand:
        table.act(table.automatic_action() or Question(table, table.deciding[0]).answer())
    return table
