"""How a range plays one decision: as a whole, kind by kind, and hand by hand. All amounts are in big blinds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Bools, Floats, Ints
from rundown_bots.odds.breakdown import Sorting, sortings
from rundown_bots.odds.kinds.tree import KindNode
from rundown_engine.cards import DECK, Cards, sorted_for_reading
from rundown_engine.events import Verb
from rundown_engine.games import Game

RARE = 0.0005
"""A kind with less of the range than this is left out, as it would read 0.0%."""
SELDOM = 0.02
"""A hand that gets here less often than this is listed last."""


class Order(Enum):
    BEST = "Best first"
    WORST = "Worst first"
    CLOSEST = "Most mixed first"


class SizedAction(NamedTuple):
    verb: Verb
    to: float = 0
    """What is bet or raised to, or what a call adds. 0 where it stands for several amounts."""
    pot_share: float = 0
    """After the flop, its size as a part of the pot once called."""
    is_all_in: bool = False

    @property
    def is_aggressive(self) -> bool:
        return self.verb in (Verb.BET, Verb.RAISE)


class Mix(NamedTuple):
    """By action. A value counts from this moment on, so a fold is 0. It is NaN for an action that is not open."""

    frequencies: tuple[float, ...]
    values: tuple[float, ...]
    unlocked: tuple[float, ...] = ()
    """The frequencies before any play was locked."""
    equity: float | None = None
    value: float = 0
    """Of the hands as they are played."""


@dataclass(frozen=True, eq=False)
class PlayRow:
    name: str
    mix: Mix | None
    """None for a heading."""
    share: float | None = None
    """Of the hands on show."""
    children: tuple["PlayRow", ...] = ()
    hands: Ints | None = None
    """Their places in the `Plays`."""
    line: tuple[str, ...] | None = None
    """For a row that stands for another decision before the flop, the actions that lead to it."""


@dataclass(frozen=True, eq=False)
class Plays:
    """Each array has a column for each holding."""

    game: Game
    actions: tuple[SizedAction, ...]
    holes: Ints
    weights: Floats
    """How often each holding is here."""
    reach: Floats
    """How often the player gets here when dealt it."""
    strategy: Floats
    values: Floats
    equities: Floats | None = None
    unlocked: Floats | None = None
    unlocked_weights: Floats | None = None
    """The strategy and the weights before any play was locked."""

    def mix(self, hands: Ints | slice = slice(None)) -> Mix:
        def shares_of(weights: Floats) -> Floats:
            chosen = weights[hands].astype(np.float64) + 1e-30
            found: Floats = chosen / chosen.sum()
            return found

        shares = shares_of(self.weights)
        before = shares if self.unlocked_weights is None else shares_of(self.unlocked_weights)

        def mean(by_action: Floats | None, weights: Floats = shares) -> tuple[float, ...]:
            return () if by_action is None else tuple((by_action[:, hands] @ weights).tolist())

        equity = None if self.equities is None else float(self.equities[hands] @ shares)
        value = float(np.nansum(self.strategy[:, hands] * self.values[:, hands], axis=0) @ shares)
        return Mix(mean(self.strategy), mean(self.values), mean(self.unlocked, before), equity, value)

    def only(self, wanted: Bools) -> "Plays":
        return replace(
            self,
            holes=self.holes[wanted],
            weights=self.weights[wanted],
            reach=self.reach[wanted],
            strategy=self.strategy[:, wanted],
            values=self.values[:, wanted],
            equities=None if self.equities is None else self.equities[wanted],
            unlocked=None if self.unlocked is None else self.unlocked[:, wanted],
            unlocked_weights=None if self.unlocked_weights is None else self.unlocked_weights[wanted],
        )

    def rows(self, ways: Sequence[Sorting], name: str = "All hands") -> tuple[PlayRow, ...]:
        """A heading for each way to sort the holdings, with its kinds below. Each row lists its hands best first."""
        worth = np.nansum(self.strategy * self.values, axis=0)
        # Hands that hardly ever get here come last, whatever they would be worth.
        best_but_folding = np.nan_to_num(self.values[1:], nan=-1e9).max(axis=0, initial=-1e9)
        order = np.lexsort((-best_but_folding, -worth.round(2), self.reach < SELDOM))
        places, weights = np.argsort(order), self.weights.astype(np.float64) + 1e-30
        weights /= weights.sum()

        def rows_of(kinds: Iterable[KindNode]) -> tuple[PlayRow, ...]:
            return tuple(
                PlayRow(
                    kind.name, self.mix(kind.rows), share, rows_of(kind.children), order[np.sort(places[kind.rows])]
                )
                for kind in kinds
                if (share := float(weights[kind.rows].sum())) >= RARE
            )

        if len(ways) == 1:
            return (PlayRow(name, self.mix(), 1, rows_of(ways[0].kinds), order),)
        everything = PlayRow(name, self.mix(), 1, hands=order)
        return (everything, *(PlayRow(title, None, children=rows_of(kinds)) for title, kinds in ways))

    def reordered(self, hands: Ints, order: Order | int) -> Ints:
        """Of hands that are listed best first. A number puts those first that take that action most."""
        if order is Order.BEST:
            return hands
        if order is Order.WORST:
            keys = -np.arange(len(hands), dtype=np.float32)
        elif order is Order.CLOSEST:
            keys = self.strategy[:, hands].max(axis=0).round(2)
        else:
            keys = -self.strategy[order, hands].round(2)
        return hands[np.lexsort((keys, self.reach[hands] < SELDOM))]

    def cards(self, hand: int) -> Cards:
        return in_reading_order(self.game, self.holes[hand])


def in_reading_order(game: Game, hole: Ints) -> Cards:
    """In SOHE the Hold'em pair stays first."""
    cards, cut = [DECK[card] for card in hole.tolist()], game.halves[-1].first_card
    return sorted_for_reading(cards[:cut]) + sorted_for_reading(cards[cut:])


def board_sortings(game: Game, holes: Ints, boards: tuple[Cards, ...]) -> list[Sorting]:
    if len(boards) == 1:
        return sortings(game, holes, boards[0])
    return [
        Sorting(f"Board {number}: {title.lower()}", kinds)
        for number, board in enumerate(boards, 1)
        for title, kinds in sortings(game, holes, board)
    ]
