"""Bots taking their turns at a table."""

import logging
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rundown_bots.play.levels import persona
from rundown_bots.prize_pool import PrizePool
from rundown_engine.actions import Action, Muck, Split
from rundown_engine.arranging import check_choice
from rundown_engine.dealer import randomness
from rundown_engine.games import GAMES, Game
from rundown_engine.hand import Phase
from rundown_engine.table.table import Table
from rundown_engine.table.tournament import Tournament
from rundown_engine.view import Answer, SeatView, SeenHand, action_for, as_seen, view_of

if TYPE_CHECKING:
    from rundown_bots.play.options import BotOption

log = logging.getLogger(__name__)


class BotTurn:
    """A bot's decision, copied from the table so that another thread can work it out from the view alone."""

    def __init__(
        self,
        table: Table,
        seat: int,
        prize_pool: PrizePool | None = None,
        *,
        memory: str | None = None,
        bot: str | None = None,
        may_solve: bool = True,
    ) -> None:
        """`memory` is what this bot itself has seen of the human. `bot` plays in place of whoever has the seat.

        Without `may_solve` it plays from the trained tables, which takes no time worth waiting for.
        """
        hand, state = table.current_hand, table.state
        self.name, self.style = table.player_in(seat).name, bot or table.player_in(seat).bot or ""
        self.view: SeatView = view_of(hand, seat)
        self.notes = [table.player_in(each).notes for each in range(len(hand.holes))]
        if memory is not None and table.human_seat is not None:
            self.notes[table.human_seat] = memory
        self.phase, self.prize_pool = hand.phase, prize_pool
        self._is_watched, self._may_solve = table.human_seat is not None, may_solve
        self.answered: Answer | None = None
        self.weighed: list[BotOption] = []
        """Once answered: what the answer was chosen from."""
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
        from rundown_bots.play.effort import CAREFUL, QUICK

        # Against a person a bot pauses to think anyway, so it may as well use the time.
        effort, view = CAREFUL if self._is_watched else QUICK, self.view
        bot = Bot(self.style, self.seed, self.notes, self.prize_pool, effort, may_solve=self._may_solve)
        if self.phase is Phase.ARRANGING:
            game = GAMES[view.game]
            chosen = tuple(bot.arrange(view) if game.boards > 1 else bot.split(view))
            check_choice(game, view.seat, view.hole, chosen)
            return Split(view.seat, chosen)
        answer = bot.act(view)
        self.answered, self.weighed = answer, bot.weighed
        if isinstance(answer, int) and not (view.min_to and view.max_to and view.min_to <= answer <= view.max_to):
            raise ValueError(f"it may not raise to {answer}")
        return action_for(view.seat, answer)


def warm_up(game: Game) -> None:
    """Build the game's look-up tables before a decision waits for them."""
    from rundown_bots.odds.ranking import grid
    from rundown_bots.play import bot  # noqa: F401

    grid.warm_up(game)


def prize_pool_at(game: object, table: Table) -> PrizePool | None:
    """In a tournament, the prizes and the stacks at its other tables."""
    if not isinstance(game, Tournament):
        return None
    here = {player.name for player in table.players.values()}
    everyone = (player for each in game.tables.values() for player in each.players.values())
    return PrizePool(
        game.state.config.prizes, [each.stack for each in everyone if each.stack and each.name not in here]
    )


def habits_at(table: Table) -> tuple[str, ...]:
    """What the hands before this one showed of each seat, for the coach. Call it before `take_notes`."""
    from rundown_bots.play.learning import summaries, tendencies_in

    known = [tendencies_in(table.player_in(seat).notes) for seat in range(len(table.chairs))]
    return summaries(known)


def take_notes(table: Table) -> None:
    """Call once after each hand, so that the bots learn from what everyone could see of it."""
    players = [table.player_in(seat) for seat in range(len(table.chairs))]
    after = notes_after(as_seen(table.current_hand), [player.notes for player in players])
    for player, notes in zip(players, after, strict=True):
        player.notes = notes


def notes_after(hand: SeenHand, notes: Sequence[str]) -> list[str]:
    """The slow part of `take_notes`, by seat. It touches no table, so any thread may run it."""
    from rundown_bots.play.learning import learn_from, tendencies_in

    known = [tendencies_in(each) for each in notes]
    learn_from(hand, dict(enumerate(known)))
    return [tendencies.text() for tendencies in known]


def hand_in_steps(table: Table, prize_pool: PrizePool | None = None) -> Iterator[bool]:
    """Deal and finish one hand at a table of bots that nobody watches. It yields True after each decision."""
    table.deal()
    while table.in_hand:
        if action := table.automatic_action():
            table.act(action)
        else:
            table.act(BotTurn(table, table.deciding[0], prize_pool, may_solve=False).answer())
            yield True
    if table.hand and any(persona(player.bot).level.learns for player in table.players.values() if player.bot):
        take_notes(table)
