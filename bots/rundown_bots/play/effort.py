"""How much work a bot or the coach puts into a solve, and the sizes that it offers."""

from itertools import compress
from math import sqrt
from typing import NamedTuple

from rundown_bots.solver.buckets import WIDE, Detail
from rundown_bots.solver.tree import ALL_IN, Sizes
from rundown_engine.betting_state import BettingState
from rundown_engine.events import Street
from rundown_engine.games import Limit

CROWD = 5
"""From so many players on, opponents raise only the solving seat and the bet that was really made."""
NEVER = Street.RIVER + 1
_HOLDINGS_BY_STREET = (0.75, 0.8, 1, 1.6)
_ROUNDS_BY_STREET = (1.5, 0.8, 1, 1.5)
_USUAL_DEPTH = 5
_FEWEST_ROUNDS, _MOST_ROUNDS = 0.75, {2: 2, 3: 1.5}
"""As parts of those at the usual depth. More players than these have too few raises for depth to matter."""
_HOLDINGS_BY_PLAYERS = {2: 1, 3: 0.8, 4: 0.65, 5: 0.55, 6: 0.5}
_LARGEST_SHOVE = 3
"""In pots. A larger all-in is an option only where somebody made it."""


class Effort(NamedTuple):
    """Counted in work and not in time, so that a seed repeats on a slow machine."""

    pool: int
    holdings: int
    """Of each of two players on the turn."""
    rounds: int
    detail: Detail
    most_cells: int
    """Nodes times buckets on one board of the later streets, with three players. Two have no limit."""
    heads_up_from: int = Street.TURN
    multiway_from: int = Street.TURN
    """The first streets that are solved."""

    def holdings_for(self, street: Street, players: int) -> int:
        return 16 * round(self.holdings * _HOLDINGS_BY_STREET[street] * _HOLDINGS_BY_PLAYERS[players] / 16)

    def rounds_for(self, start: BettingState) -> int:
        """Deeper stacks need more to come as near to balance: about as the root of the stack over the pot."""
        chips, most = start.round, _MOST_ROUNDS.get(sum(start.round.live), 1)
        behind = sorted(compress(chips.stacks, chips.live))[-2]
        is_bounded = chips.limit is Limit.FIXED or not start.street
        depth = 1 if is_bounded else min(most, max(_FEWEST_ROUNDS, sqrt((1 + behind / chips.pot) / _USUAL_DEPTH)))
        return round(self.rounds * _ROUNDS_BY_STREET[start.street] * depth)

    def detail_for(self, players: int) -> Detail:
        turns = max(3, 3 * self.detail.turns // max(3, players))
        return Detail(turns, max(WIDE, self.detail.rivers // (1 + (players > 3))))

    def nodes_for(self, players: int, buckets: int) -> int:
        """More players need many more for the same betting, and have fewer boards to pay for them."""
        return self.most_cells * players**2 // (9 * buckets)


QUICK = Effort(1600, 320, 45, Detail(4, 8), 450_000)
CAREFUL = Effort(4000, 640, 90, Detail(8, 16), 900_000, Street.FLOP)


class SolveSizes(NamedTuple):
    own: Sizes
    """At the decision that is asked about."""
    others: Sizes
    """At the street's other decisions."""
    later: Sizes


def sizes_for(state: BettingState, players: int, seat: int) -> SolveSizes:
    """For the decision in this state, where so many began the round. More players get fewer sizes and raises."""
    if state.street is Street.PREFLOP:
        return SolveSizes(*[Sizes((ALL_IN,), (ALL_IN,))] * 3)
    chips, is_river = state.round, state.street is Street.RIVER
    # With four or more, a war of raises on every branch, and not just the real one, makes a tree far larger.
    most_raises, beyond = (max(state.raises + 2, 3 if players == 2 or is_river else 2), 0) if players < 4 else (2, 1)
    if chips.limit is Limit.FIXED:
        most_raises = max(most_raises, {2: 5, 3: 3}.get(players, 2))
    bets = (0.3, 0.6, 1) if players < 4 else (0.45, 1)
    raises = (0.5, 1) if is_river and players == 2 else (1,)
    larger: tuple[float, ...] = ()
    if chips.limit is Limit.NO and state.turn:
        behind = state.most_to(state.turn.seat) - chips.current_bet
        larger = (ALL_IN,) if behind <= _LARGEST_SHOVE * (chips.pot + state.turn.call) else (1.75,) * (players == 2)
    others = (0.4, 1) if players == 2 or (is_river and players == 3) else (0.7,)
    later = Sizes((0.5, 1) if players == 2 and state.street is Street.TURN else (0.75,), (1,), 2)
    raised = None if players < CROWD else (seat, seat if chips.aggressor is None else chips.aggressor)
    own = Sizes((*bets, *larger), (*raises, *larger))
    return SolveSizes(own, Sizes(others, raises, most_raises, raised, beyond), later)
