"""What each ending pays each player, in chips or in prizes, as terms that the loops can add up.

A term is an amount and some rivals. It pays the amount times the player's share of a pot against those rivals, so
with no rivals it pays whatever the cards.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.odds.icm import prize_values
from rundown_bots.prize_pool import PrizePool
from rundown_engine.betting_state import BettingState
from rundown_engine.events import Pot

SPLIT = 64
"""Beside the rivals' bits, it marks a term that pays in full for half of the pot, and nothing for all or none."""
Terms = dict[int, float]
"""Amounts by rivals, who are a bit for each player."""


class ChipPayoffs:
    charges_bets = True
    """Whether chips are charged as they go in, after which a player who has folded has nothing at stake."""

    def __init__(self, seats: Sequence[int], *, takes_rake: bool = True) -> None:
        self._seats, self._takes_rake = seats, takes_rake

    def terms(self, endings: Sequence[BettingState]) -> list[list[Terms]]:
        """By ending and player."""
        found = []
        for state in endings:
            terms: list[Terms] = [{} for _ in self._seats]
            raked = state if self._takes_rake else state._replace(setup=replace(state.setup, rake=None))
            for pot in raked.pots_after_rake():
                players = [self._seats.index(seat) for seat in pot.seats]
                everyone = sum([1 << player for player in players])
                for player in players:
                    rivals = everyone - (1 << player)
                    terms[player][rivals] = terms[player].get(rivals, 0) + pot.amount
            found.append(terms)
        return found

    def given_up(self, state: BettingState, player: int) -> float:
        """The value of leaving the pot to the others."""
        return 0


class PrizePayoffs:
    """Prizes are counted in chips of average worth, so a winner-takes-all tournament gives the same as chips."""

    charges_bets = False

    def __init__(self, start: BettingState, seats: Sequence[int], pool: PrizePool) -> None:
        self._seats, self._before = seats, start.setup.stacks
        self._pool = above_the_last_prize(pool, len(self._before))
        self._chips_a_prize = (sum(start.round.stacks) + start.round.pot + sum(pool.elsewhere)) / sum(self._pool.prizes)
        self._at_start = np.zeros(len(seats))
        self._at_start = np.array([self.given_up(start, player) for player in range(len(seats))])

    def terms(self, endings: Sequence[BettingState]) -> list[list[Terms]]:
        """A player's own place at the showdown counts. Those above come in any order, and so do those below."""
        outcomes = [self._outcomes(state) for state in endings]
        distinct = list({stacks: None for by_order in outcomes for stacks in by_order.values()})
        worth = dict(zip(distinct, self._worth(distinct).tolist(), strict=True)) if distinct else {}
        return [
            [
                _terms_of(player, {order: worth[stacks][player] for order, stacks in by_order.items()})
                for player in range(len(self._seats))
            ]
            for by_order in outcomes
        ]

    def given_up(self, state: BettingState, player: int) -> float:
        chips = state.round
        others = [seat for seat, live in enumerate(chips.live) if live and seat != self._seats[player]]
        return float(
            self._worth(np.array(chips.stacks) + chips.pot * np.eye(len(chips.live))[others])[:, player].mean()
        )

    def _worth(self, stacks: Floats | Sequence[Sequence[float]]) -> Floats:
        worth: Floats = prize_values(self._pool, stacks, self._before)[:, self._seats] * self._chips_a_prize
        return worth - self._at_start

    def _outcomes(self, state: BettingState) -> dict[tuple[tuple[int, ...], bool], tuple[float, ...]]:
        """The stacks for each order of the live players' hands, best first, and with the first two tied or not."""
        pots = state.pots_after_rake()
        live = [player for player, seat in enumerate(self._seats) if state.round.live[seat]]
        found = {(order, False): self._paid(state, pots, order) for order in permutations(live)}
        for first, second in permutations(live, 2):
            rest = [player for player in live if player not in (first, second)]
            both = found[(first, second, *rest), False], found[(second, first, *rest), False]
            found[(first, second, *rest), True] = tuple([(one + other) / 2 for one, other in zip(*both, strict=True)])
        return found

    def _paid(self, state: BettingState, pots: Sequence[Pot], order: Sequence[int]) -> tuple[float, ...]:
        stacks = list(state.round.stacks)
        for pot in pots:
            stacks[next(self._seats[player] for player in order if self._seats[player] in pot.seats)] += pot.amount
        return tuple(stacks)


Payoffs = ChipPayoffs | PrizePayoffs


def payoffs_of(start: BettingState, seats: Sequence[int], pool: PrizePool | None) -> Payoffs:
    """Where only first place pays more than the last, chips are as good as prizes."""
    if pool and any(above_the_last_prize(pool, len(start.put_in)).prizes[1:]):
        return PrizePayoffs(start, seats, pool)
    return ChipPayoffs(seats)


def above_the_last_prize(pool: PrizePool, seats: int) -> PrizePool:
    """What is still played for: everyone left is sure of the last place's prize."""
    field = seats + len(pool.elsewhere)
    sure = pool.prizes[field - 1] if len(pool.prizes) >= field else 0
    return pool._replace(prizes=[prize - sure for prize in pool.prizes[:field]])


def _terms_of(player: int, worth: dict[tuple[tuple[int, ...], bool], float]) -> Terms:
    by_beaten: dict[int, list[float]] = defaultdict(list)
    gains_from_ties = []
    for (order, is_tied), value in worth.items():
        if not is_tied:
            below = order[order.index(player) + 1 :] if player in order else ()
            by_beaten[sum([1 << other for other in below])].append(value)
        elif order[0] == player:
            gains_from_ties.append(value - (worth[order, False] + worth[(order[1], player, *order[2:]), False]) / 2)
    # From the worth of beating exactly these rivals, to what beating all of them adds to its subsets.
    terms = {beaten: sum(values) / len(values) for beaten, values in by_beaten.items()}
    rivals = max(terms)
    for bit in (1 << other for other in range(rivals.bit_length())):
        for beaten in terms:
            if beaten & bit:
                terms[beaten] -= terms[beaten - bit]
    if gains_from_ties:
        terms[rivals | SPLIT] = sum(gains_from_ties) / len(gains_from_ties)
    return terms
