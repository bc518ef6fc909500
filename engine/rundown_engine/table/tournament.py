"""A tournament of one table or many, from the first seating to the human's finish (M)."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from rundown_engine.dealer import randomness
from rundown_engine.errors import IllegalActionError
from rundown_engine.naming import ordinal
from rundown_engine.pots import share_out
from rundown_engine.table.blinds import clockwise
from rundown_engine.table.news import TableNews
from rundown_engine.table.planner import TableChair, first_seating, plan_moves
from rundown_engine.table.players import Player
from rundown_engine.table.state import Finish, TableState, TournamentState
from rundown_engine.table.structures import PACES, TournamentConfig
from rundown_engine.table.table import Table


class TournamentPlace(NamedTuple):
    """A line of the standings."""

    place: int
    name: str
    stack: int
    """As of the player's last finished hand; 0 once they are out."""
    prize: int
    """What they have won if they are out, and otherwise what this place pays."""
    table: int | None
    is_human: bool


class Tournament:
    """The other tables play on copies, by `lend_table` and `take_back`, so they can run on any thread at any pace."""

    def __init__(self, state: TournamentState) -> None:
        self.state = state
        self.tables = {number: Table(table) for number, table in state.tables.items()}

    @classmethod
    def seat(cls, config: TournamentConfig, entrants: Sequence[Player], seed: int | None = None) -> "Tournament":
        """The human is the first of the entrants. Everyone gets the same stack, and a seat by lot."""
        rng, spots = randomness(seed, "seating"), first_seating(config.entrants, config.chairs)
        rng.shuffle(spots)
        tables: dict[int, TableState] = {}
        for entrant, (number, chair) in zip(entrants, spots, strict=True):
            if number not in tables:
                table_seed = None if seed is None else rng.getrandbits(60)
                tables[number] = TableState(config.table_at(1), {}, table_seed, missed_blinds_count=False)
            tables[number].players[chair] = replace(entrant, stack=PACES[config.pace].stack)
        tournament = cls(TournamentState(config, tables, spots[0].table))
        for table in tournament.tables.values():
            if table is not tournament.table:
                table.draw_for_button()
        return tournament

    def snapshot(self) -> TournamentState:
        self.state.tables = {number: table.snapshot() for number, table in self.tables.items()}
        return self.state

    @property
    def table(self) -> Table:
        return self.tables[self.state.own_table]

    @property
    def is_over(self) -> bool:
        return self.state.result is not None

    @property
    def stacks(self) -> list[int]:
        """Of everyone who is still in."""
        return [player.stack for table in self.tables.values() for player in table.players.values() if player.stack]

    @property
    def rank(self) -> int:
        return 1 + sum(stack > self.table.human.stack for stack in self.stacks)

    @property
    def standings(self) -> list[TournamentPlace]:
        """The whole field: those still in, by their stacks, then those who are out. Equal stacks share a place."""
        stacks, human = self.stacks, self.table.human
        places = []
        for number, table in self.tables.items():
            for player in table.players.values():
                if player.stack:
                    place = 1 + sum(stack > player.stack for stack in stacks)
                    prize = self._prizes_from(place, 1)
                    places.append(TournamentPlace(place, player.name, player.stack, prize, number, player is human))
        still_in = {place.name for place in places}  # The winner has chips and a finish.
        places += [
            TournamentPlace(finish.place, finish.name, 0, finish.prize, None, finish == self.state.result)
            for finish in self.state.finishes
            if finish.name not in still_in
        ]
        return sorted(places, key=lambda place: place.place)

    @property
    def places_paid(self) -> int:
        return len(self.state.config.prizes)

    @property
    def places_to_the_money(self) -> int:
        """How many more must go out before everyone left has a prize."""
        return max(0, len(self.stacks) - self.places_paid)

    @property
    def is_on_the_bubble(self) -> bool:
        """Whether the next player out is the last to win nothing. Where only the winner is paid, there is no bubble."""
        return self.places_to_the_money == 1 and self.places_paid > 1

    @property
    def prize_locked_up(self) -> int:
        """What the next player out wins, and so the least that anyone still in will."""
        return self._prizes_from(len(self.stacks), 1)

    @property
    def level_number(self) -> int:
        return 1 + self.state.hands_played // PACES[self.state.config.pace].hands_a_level

    @property
    def hands_left_in_level(self) -> int:
        length = PACES[self.state.config.pace].hands_a_level
        return length - self.state.hands_played % length

    def settle(self) -> int:
        """Call once after each hand at the human's table. Tournament chips never change the bankroll."""
        self.state.hands_played += 1
        self._knock_out(self.table)
        return 0

    def prepare_next_hand(self, bankroll: int = 0) -> TableNews:
        """Free the chairs of those who are out, move players and raise the blinds."""
        if self.table.in_hand:
            raise IllegalActionError("players move only between hands")
        human = self.table.human
        if human.leaving and not self.is_over:
            place = len(self.stacks)
            self.state.result = Finish(human.name, place, self._prizes_from(place, 1))
        if self.is_over:
            return TableNews()
        news = self._free_chairs() + self._balance() + self._news_of_the_money()
        config = self.state.config.table_at(self.level_number)
        if config != self.table.config:
            news.append(f"Level {self.level_number}: blinds {config.stakes_label}")
        for table in self.tables.values():
            table.state.config = config
        self.table.state.hand_number = self.state.hands_played
        return TableNews(tuple(news))

    def lend_table(self, number: int) -> Table:
        """A copy of another table, to play one hand on."""
        return self.tables[number].copy()

    def take_back(self, number: int, played: Table) -> bool:
        """Count a lent table's hand. It never happened if players have come or gone there since."""
        current = self.tables.get(number)
        if current is None or current is self.table or self.is_over or _seating(current) != _seating(played):
            return False
        self.tables[number] = played
        self._knock_out(played)
        return True

    def _knock_out(self, table: Table) -> None:
        """M4: the player who began the hand with more chips finishes higher, and equal stacks share the prizes."""
        if table.hand is None:
            return
        began = table.hand.setup.stacks
        out = sorted((seat for seat, stack in enumerate(table.hand.stacks) if not stack), key=lambda seat: -began[seat])
        place = len(self.stacks) + 1
        for _, equals in groupby(out, began.__getitem__):
            seats = list(equals)
            for seat, prize in zip(seats, share_out(self._prizes_from(place, len(seats)), len(seats)), strict=True):
                self._finish(table.player_in(seat), place, prize)
            place += len(seats)
        if len(self.stacks) == 1:
            self._finish(next(player for player in table.players.values() if player.stack), 1, self._prizes_from(1, 1))

    def _prizes_from(self, place: int, places: int) -> int:
        return sum(self.state.config.prizes[place - 1 : place - 1 + places])

    def _finish(self, player: Player, place: int, prize: int) -> None:
        self.state.finishes.append(Finish(player.name, place, prize))
        if player.bot is None:
            self.state.result = self.state.finishes[-1]

    def _news_of_the_money(self) -> list[str]:
        before, now = self.state.places_to_the_money, self.places_to_the_money
        self.state.places_to_the_money = now
        if before == now:
            return []
        if self.is_on_the_bubble:
            return [f"On the bubble: {len(self.stacks)} players are left, and {self.places_paid} are paid"]
        return [f"In the money: everyone left wins at least {self.prize_locked_up:,}"] if before and not now else []

    def _free_chairs(self) -> list[str]:
        places = {finish.name: finish.place for finish in self.state.finishes}
        gone = [player.name for player in self.table.players.values() if not player.stack]
        for table in self.tables.values():
            table.state.players = {chair: player for chair, player in table.players.items() if player.stack}
        return [f"{name} finishes {ordinal(places[name])}" for name in gone]

    def _balance(self) -> list[str]:
        # The player who is due for the big blind moves first, so that nobody gains or loses much by a move.
        order = {
            number: clockwise(table.players, table.state.lineup.big_blind if table.state.lineup else 0)
            for number, table in self.tables.items()
        }
        tables_before = len(self.tables)
        news = [self._move(*move) for move in plan_moves(order, self.table.config.chairs)]
        self.tables = {number: table for number, table in self.tables.items() if table.players}
        if len(self.tables) == 1 < tables_before:
            news.append("You are at the final table")
        return [sentence for sentence in news if sentence]

    def _move(self, source: TableChair, target: TableChair) -> str:
        player = self.tables[source.table].players.pop(source.chair)
        self.tables[target.table].seat_newcomer(target.chair, player)
        if player.bot is None:
            self.state.own_table = target.table
            return f"You move to table {target.table}"
        if source.table == self.state.own_table:
            return f"{player.name} moves to table {target.table}"
        return f"{player.name} joins from table {source.table}" if target.table == self.state.own_table else ""


def _seating(table: Table) -> dict[int, str]:
    return {chair: player.name for chair, player in table.players.items()}
