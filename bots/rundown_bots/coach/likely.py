"""What an opponent is likely to hold, judged from the betting alone."""

import numpy as np

from rundown_bots.odds.ranges import Range
from rundown_bots.odds.three_boards.flops import flops_of
from rundown_bots.play.three_boards.solving import USUAL, ThreeBoardSolver
from rundown_bots.strategy.history import History, history_of
from rundown_bots.strategy.pools import pool_for
from rundown_engine.cards import DECK, UNKNOWN, Cards
from rundown_engine.view import SeatView, setup_of

_HOLDINGS = 4096
_DEALS = 600


def likely_range(view: SeatView, seat: int) -> Range:
    """A weighted sample for a seat, in SOHE with the pair first. No holding has a card of the board.

    The viewer's own cards may be unknown, and are not taken out: a `Spot` or a breakdown does that.
    """
    history = history_of(setup_of(view), view.log)
    pool = pool_for(history, _HOLDINGS)
    weights = pool.range_of(seat, history.moves, history.boards)
    return Range(pool.holes, weights, arranged=True, is_sample=history.setup.game.hole_size > 2)


def likely_holes(view: SeatView, seed: int | None = None) -> dict[int, Cards]:
    """A holding for each other live seat that fits its actions, with no card twice. In SOHE the pair comes first."""
    rng, history = np.random.default_rng(seed), history_of(setup_of(view), view.log)
    if history.setup.game.boards > 1:
        return _twelve_card_holes(view, history, rng)
    pool, gone, holes = pool_for(history, _HOLDINGS), {*view.hole, *sum(view.boards, ())} - {UNKNOWN}, {}
    ranges = pool.ranges(history)
    for seat in rng.permutation([seat for seat in ranges if seat != view.seat]).tolist():
        weights = ranges[seat].astype(np.float64) * pool.without(gone)
        if weights.any():
            cards = pool.holes[rng.choice(len(weights), p=weights / weights.sum())]
        else:  # At a full table, the last players get what is left.
            cards = rng.permutation([card for card in DECK if card not in gone])[: len(view.hole)]
        holes[seat] = tuple(DECK[card] for card in cards)
        gone.update(holes[seat])
    return dict(sorted(holes.items()))


def _twelve_card_holes(view: SeatView, history: History, rng: np.random.Generator) -> dict[int, Cards]:
    """Such ranges share too many cards to be drawn from, so whole deals are, by how well they fit."""
    seats, size = [seat for seat, live in enumerate(view.live) if live and seat != view.seat], len(view.hole)
    deck = np.array([card for card in DECK if card not in sum(view.boards, view.hole)], dtype=np.uint8)
    holes = rng.permuted(np.tile(deck, (_DEALS, 1)), axis=1)[:, : size * len(seats)].reshape(-1, size)
    if all(view.boards):
        holes = flops_of(view.boards).arranger(len(seats)).arranged(holes)
    fits = ThreeBoardSolver(USUAL).likelihoods(history.moves, seats, holes)
    weights = np.prod([each[place :: len(seats)] for place, each in enumerate(fits)], axis=0)
    deal = holes.reshape(_DEALS, len(seats), size)[rng.choice(_DEALS, p=weights / weights.sum())]
    return {seat: tuple(DECK[card] for card in cards) for seat, cards in zip(seats, deal.tolist(), strict=True)}
