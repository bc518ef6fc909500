"""A cash game: buying in, topping up, and the bots that come and go (T3)."""

from collections.abc import Sequence
from dataclasses import replace

from rundown_engine.dealer import randomness
from rundown_engine.errors import IllegalActionError, InvalidInputError
from rundown_engine.table.config import USUAL_BUY_IN_BIG_BLINDS, TableConfig
from rundown_engine.table.news import TableNews
from rundown_engine.table.players import Player
from rundown_engine.table.state import MATCH_HANDS, CashState, TableState
from rundown_engine.table.table import Table

HUMAN_CHAIR = 0
# At a listed table the bots top up below this, so that practice stays deep-stacked.
BOT_TOP_UP_BIG_BLINDS = 40
BUSTED_BOT_LEAVES = 0.4


class CashGame:
    """The methods that take `bankroll` want every chip that the player owns, with those at this table."""

    def __init__(self, state: CashState) -> None:
        self.state = state
        self.table = Table(state.table)

    @classmethod
    def seat(
        cls,
        config: TableConfig,
        players: Sequence[Player],
        reserves: Sequence[Player] = (),
        *,
        bankroll: int | None,
        auto_rebuy: bool = True,
        seed: int | None = None,
        auto_top_up: bool = False,
    ) -> "CashGame":
        """A new table, with the human first among the players. With no bankroll it is a home game."""
        buy_in, (least, most) = players[HUMAN_CHAIR].stack, config.buy_in_range
        if bankroll is not None and not least <= buy_in <= most:
            raise InvalidInputError(f"a buy-in at {config.stakes_label} is {least:,} to {most:,}")
        if bankroll is not None and buy_in > bankroll:
            raise InvalidInputError(f"a buy-in of {buy_in:,} is more than the bankroll of {bankroll:,}")
        seated = {chair: replace(player, time_bank=config.time_bank) for chair, player in enumerate(players)}
        buy_ins = {chair: player.stack for chair, player in seated.items()}
        table = TableState(config, seated, seed)
        return cls(CashState(table, buy_ins, list(reserves), bankroll is not None, auto_rebuy, auto_top_up=auto_top_up))

    def snapshot(self) -> CashState:
        self.table.snapshot()
        return self.state

    @property
    def is_over(self) -> bool:
        is_played_out = self.state.is_match and self.table.state.hand_number >= MATCH_HANDS
        return (self.table.human.leaving or is_played_out) and not self.table.in_hand

    def settle(self) -> int:
        """Call once after each hand. Returns the change to the bankroll."""
        hand, seat = self.table.hand, self.table.human_seat
        net = 0 if hand is None or seat is None else hand.nets[seat]
        self.state.net += net
        return net if self.state.uses_bankroll and not self.state.is_career else 0

    def stack_limit(self, bankroll: int) -> int:
        """The most that a top-up can bring the player's stack to."""
        most = self.table.config.buy_in_range[1]
        return min(most, bankroll) if self.state.uses_bankroll else max(most, self._buy_in(self.table.human_chair))

    def request_top_up(self, stack: int, bankroll: int) -> None:
        """Bring the player's stack up to this before the next hand."""
        if stack > (most := self.stack_limit(bankroll)):
            raise InvalidInputError(f"a top-up can bring the stack to {most:,} at most")
        self.state.top_up_to = stack

    def prepare_next_hand(self, bankroll: int) -> TableNews:
        """Top-ups, rebuys and changes of bot."""
        if self.table.in_hand:
            raise IllegalActionError("chips are added only between hands (T3)")
        if self.is_over:
            return TableNews()
        if self.state.is_match:
            for chair, player in self.table.players.items():
                player.stack = self._buy_in(chair)
            return TableNews()
        news = self._top_up_human(bankroll)
        of_bots = [self._refresh_bot(chair) for chair, player in list(self.table.players.items()) if player.bot]
        return news._replace(others=tuple(filter(None, of_bots)))

    def _buy_in(self, chair: int) -> int:
        return self.state.buy_ins.get(chair, USUAL_BUY_IN_BIG_BLINDS * self.table.config.big_blind)

    def _top_up_human(self, bankroll: int) -> TableNews:
        state, human = self.state, self.table.human
        wanted, state.top_up_to = state.top_up_to, 0
        if state.auto_top_up or (state.auto_rebuy and not human.stack):
            wanted = wanted or self._buy_in(self.table.human_chair)
        added = min(wanted, self.stack_limit(bankroll)) - human.stack
        if added <= 0 or (not human.stack and state.uses_bankroll and added < self.table.config.buy_in_range[0]):
            return TableNews()
        is_rebuy = not human.stack
        human.stack += added
        if is_rebuy:
            return TableNews(own_rebuy=f"You rebuy for {added:,}")
        return TableNews(own_top_up=f"You top up with {added:,}")

    def _refresh_bot(self, chair: int) -> str:
        state, table = self.state, self.table
        bot, buy_in = table.players[chair], self._buy_in(chair)
        if bot.stack:
            if not state.uses_bankroll or bot.stack >= min(buy_in, BOT_TOP_UP_BIG_BLINDS * table.config.big_blind):
                return ""
            bot.stack = buy_in
            return f"{bot.name} tops up to {buy_in:,}"
        chance = randomness(state.table.seed, f"bust {state.table.hand_number} {chair}").random()
        if state.reserves and chance < BUSTED_BOT_LEAVES:
            newcomer = replace(state.reserves.pop(0), stack=buy_in)
            state.reserves.append(Player(bot.name, 0, bot.bot))
            table.seat_newcomer(chair, newcomer)
            return f"{bot.name} leaves, and {newcomer.name} sits down with {buy_in:,}"
        bot.stack = buy_in
        return f"{bot.name} rebuys for {buy_in:,}"
