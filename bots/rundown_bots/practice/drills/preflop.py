"""What the drills before the flop share: a spot of the trained tables, hands that get there, and their right plays."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from rundown_bots.coach.grading import MIXED_IN
from rundown_bots.coach.traps import low_ranks
from rundown_bots.coach.wording import rank_words, shown
from rundown_bots.odds.starting_hands import rank_of
from rundown_bots.practice.drills.dealing import BLINDS, STACK, dealt, split_as_dealt
from rundown_bots.strategy.history import history_of
from rundown_bots.strategy.menu import Choice
from rundown_bots.strategy.pools import starting_pool
from rundown_bots.strategy.preflop import ACTIONS, PreflopSpot
from rundown_engine.cards import ACE, DECK, RANKS, UNKNOWN, Cards, sorted_for_reading
from rundown_engine.draws import describe
from rundown_engine.games import Game
from rundown_engine.hand import Hand
from rundown_engine.hand_setup import standard_setup

PLAYERS = 6
SMALL_BLIND, BIG_BLIND, UNDER_THE_GUN, MIDDLE, CUT_OFF, BUTTON = range(PLAYERS)
IN_ORDER = (UNDER_THE_GUN, MIDDLE, CUT_OFF, BUTTON, SMALL_BLIND, BIG_BLIND)
BORDER = 0.2
"""A play is also right with a hand that would make it if its share of the range were wider by this fraction."""
RULE = "Six players with 100 big blinds each, and no rake. With a close hand, more than one answer is right."
FOOTNOTE = "The balanced strategy of Rundown’s trained tables."
_RARE_PLAY = 0.02
_EIGHT, _TEN = RANKS.index("8"), RANKS.index("T")


def spot_after(game: Game, raisers: Sequence[int], seat: int) -> PreflopSpot:
    """These seats raise in turn and everyone else folds, until it is the turn of `seat`."""
    spot = PreflopSpot.start(standard_setup(game, game.default_limit, (STACK,) * PLAYERS, *BLINDS))
    for raiser in raisers:
        spot = _raised(_folded_to(spot, raiser))
    return _folded_to(spot, seat)


def _raised(spot: PreflopSpot) -> PreflopSpot:
    """By the usual size, but in no-limit by at most the pot: an all-in would leave nothing to play."""
    menu = spot.point.menu
    choice = min(menu.choice_of_raise(spot.raise_to or 0), Choice.POT)
    log = (*spot.log, spot.point.state.round.after(menu.turn, menu.action(choice))[1])
    return PreflopSpot(log, history_of(spot.history.setup, log))


def _folded_to(spot: PreflopSpot, seat: int) -> PreflopSpot:
    while spot.point.seat != seat:
        spot = spot.after("fold")
    return spot


def hand_at(spot: PreflopSpot, hole: Cards) -> Hand:
    """With these cards for the player to act, and all others unknown."""
    game = spot.history.setup.game
    unknown = (UNKNOWN,) * game.hole_size
    hand = split_as_dealt(dealt(game, [hole if seat == spot.point.seat else unknown for seat in range(PLAYERS)]))
    for move in spot.history.moves:
        hand = hand.apply(move.point.menu.action(move.choice))
    return hand


class SpotChart:
    """One spot's strategy for the whole range that gets there."""

    def __init__(self, spot: PreflopSpot) -> None:
        self.spot, self._pool = spot, starting_pool(spot.history.setup.game)
        self._chart = spot.chart(self._pool)
        weights = self._pool.prior.astype(np.float64) * self._chart.reach
        self._weights = weights / weights.sum()
        self.shares = dict(zip(ACTIONS, self._chart.overall(self._pool.prior).tolist(), strict=True))
        """Of the range, by action."""

    def draw_hole(self, rng: random.Random) -> Cards:
        """Each play is the answer about equally often, so that always folding scores no better than a guess."""
        action = rng.choice([action for action, share in self.shares.items() if share >= _RARE_PLAY])
        # The power favours hands that nearly always make the play.
        weights = self._weights * self._chart.frequencies[ACTIONS.index(action)].astype(np.float64) ** 8
        # Where most hands fold, most folds are too plain to teach anything. The pool has its best hands first.
        draws = 3 if action == "fold" and self.shares[action] > 0.6 else 1
        row = min(rng.choices(range(len(weights)), weights.tolist(), k=draws))
        return tuple(DECK[card] for card in self._pool.holes[row])

    def frequencies(self, hole: Cards) -> dict[str, float]:
        column = self.spot.chart(np.array([hole], dtype=np.uint8)).frequencies[:, 0]
        return dict(zip(ACTIONS, column.tolist(), strict=True))

    def right_plays(self, hole: Cards) -> list[str]:
        """The most frequent first."""
        own, right = self.frequencies(hole), []
        for action, others in zip(ACTIONS, self._chart.frequencies, strict=True):
            share, keener = self.shares[action], self._weights[others >= own[action]].sum()
            is_near = share >= _RARE_PLAY and keener <= share + BORDER * min(share, 1 - share)
            if own[action] >= MIXED_IN or is_near:
                right.append(action)
        return sorted(right, key=own.__getitem__, reverse=True)


def hand_rank_words(game: Game, hole: Cards) -> str:
    return f"{shown(sorted_for_reading(hole))} is in *{rank_words(rank_of(game, hole))}* of hands."


def merits(game: Game, hole: Cards) -> Iterator[str]:
    """What a player would notice. The tables, not this, give the answer."""
    if game.is_arranged:
        yield f"It splits into {shown(sorted_for_reading(hole[:2]))} and {shown(sorted_for_reading(hole[2:]))}."
        return
    yield describe(game, hole, ()) + "."
    if game.hole_size == 2:
        return
    ranks, suits = Counter(card.rank for card in hole), Counter(card.suit for card in hole)
    if any(card.rank == ACE and suits[card.suit] > 1 for card in hole):
        yield "The suited ace draws to the nut flush."
    elif max(suits.values()) > 1:
        yield "None of its flushes is ace-high, so a big pot can find a better one."
    if max(suits.values()) > 2:
        yield "Only two cards of a suit play, and each extra one takes away an out."
    if any(half.low for half in game.halves):
        if {ACE, 0} <= ranks.keys():
            yield "A-2 draws to the nut low" + (", with a spare if one is paired." if len(low_ranks(hole)) > 2 else ".")
        elif ACE not in ranks:
            yield "Without an ace it seldom makes the nut low, and seldom scoops."
        return
    if 0 < sum(count > 1 for count in ranks.values()) == sum(ranks[rank] > 1 for rank in range(_EIGHT + 1)):
        yield "A small pair flops the set that loses to a bigger one."
    for card in hole:
        distances = [min(abs(card.rank - other.rank), card.rank + 1 if other.rank == ACE else ACE) for other in hole]
        if card.rank < _TEN and sorted(distances)[1] > 4:
            yield f"The {shown([card])} is a dangler: it makes no straight with any other card."
