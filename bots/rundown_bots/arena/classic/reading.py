"""What each opponent is likely to hold, judged from their actions alone."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from rundown_bots.arena.classic import tuning
from rundown_bots.arena.classic.pool import BAND_SIZES, draw_pool
from rundown_bots.arena.classic.reads import STRANGER, Read
from rundown_bots.arena.classic.replies import CALL, PUSH, reply_chances
from rundown_bots.arena.classic.story import StoryMove, story_of
from rundown_bots.arena.classic.strength import Grid, run_outs
from rundown_bots.odds.arrays import Floats, Ints, mask_of, masks_of
from rundown_bots.odds.starting_hands import sensibly_arranged
from rundown_engine.cards import Cards
from rundown_engine.events import Street
from rundown_engine.games import GAMES
from rundown_engine.view import SeatView

_BOARD_SIZES = {Street.FLOP: 3, Street.TURN: 4, Street.RIVER: 5}


class Reading:
    """One pool of holdings, best first as the board stands, with a row of weights for each live seat.

    The seat's own row is its range as others see it. So every row counts holdings that its own cards rule out, since
    nobody else knows that; `free` leaves them out, and that is how blockers come to matter.
    """

    def __init__(
        self,
        view: SeatView,
        rng: np.random.Generator,
        reads: Sequence[Read] = (),
        pool_size: int | None = None,
    ) -> None:
        self.view, self.game, self.hole = view, GAMES[view.game], playing_cards(view)
        self.reads = reads or [STRANGER] * len(view.live)
        moves, self.story = story_of(view)
        seats = [*self.story.rivals(view.seat), view.seat]
        bands = [starting_range(moves, seat, self._read_of(seat)) for seat in seats]
        size = pool_size or (tuning.POOL_SIZE if view.board else tuning.PREFLOP_POOL_SIZE)
        pool, weights = draw_pool(self.game, bands, view.board, size - 1, rng)
        # The seat's own cards ride along as the first holding, with no weight.
        holes = np.vstack([np.array(self.hole, dtype=np.uint8), pool])
        self.weights = dict(zip(seats, np.pad(weights, ((0, 0), (1, 0))), strict=True))
        self.grid = Grid(self.game, holes, run_outs(view.board, view.hole, tuning.RUN_OUT_ROUNDS[view.street], rng))

        at_the_flop = {seat: row.copy() for seat, row in self.weights.items()}
        order, self.worth = np.arange(len(holes)), np.zeros(len(holes), dtype=np.float32)
        for street in list(_BOARD_SIZES)[: view.street]:
            board = view.board[: _BOARD_SIZES[street]]
            grid = self.grid if street is view.street else Grid(self.game, holes, run_outs(board, view.hole, 1, rng))
            self.worth = grid.worth(rivals=2)
            order = np.argsort(-self.worth, kind="stable")
            self._narrow([move for move in moves if move.story.street is street and move.seat in seats], order)
        self.order: Ints = order
        """From the pool as drawn, which is how `grid` has it, to best first."""
        self.holes, self.worth = holes[order], self.worth[order]
        for seat, row in self.weights.items():
            wild = _wildness(moves, seat, self._read_of(seat))
            self.weights[seat] = ((1 - wild) / row.sum() * row + wild / at_the_flop[seat].sum() * at_the_flop[seat])[
                order
            ]
        self.free = masks_of(self.holes) & np.uint64(mask_of(view.hole)) == 0

    def _read_of(self, seat: int) -> Read:
        return STRANGER if seat == self.view.seat else self.reads[seat]

    def _narrow(self, moves: list[StoryMove], order: Ints) -> None:
        for move in moves:
            row = self.weights[move.seat]
            row[order] *= _likelihood(move, row[order], self._read_of(move.seat))

    @cached_property
    def own_place(self) -> float:
        """The share of the seat's own range that is better than what it holds. After the flop only."""
        return float(self.weights[self.view.seat][: int(self.order.argmin())].sum())


def starting_range(moves: Sequence[StoryMove], seat: int, read: Read) -> Floats:
    """Weights on the bands of starting hands. Their sum is the share of all hands that would have played so."""
    weights: Floats = BAND_SIZES
    for move in moves:
        if move.seat == seat and move.story.street is Street.PREFLOP:
            weights = weights * _likelihood(move, weights, read)
    return weights


def _likelihood(move: StoryMove, weights: Floats, read: Read) -> Floats:
    tendency = read.tendency(move.story, move.seat, move.size if move.is_push else None)
    # An action that happened needs a probability above zero.
    push = max(tendency.push, tuning.RAREST_MOVE) if move.is_push else min(tendency.push, 1 - tuning.RAREST_MOVE)
    tendency = tendency._replace(stay=min(1, max(tendency.stay, push + tuning.RAREST_MOVE)), push=push)
    chances = reply_chances(weights, tendency, move.story.street is Street.RIVER)[PUSH if move.is_push else CALL]
    # Anyone may turn up with anything, though less so after each raise.
    surprise = tuning.KNOWN_SURPRISE + (tuning.SURPRISE - tuning.KNOWN_SURPRISE) * read.strangeness
    surprise *= tuning.SURPRISE_IN_RAISES ** (move.story.raises * move.is_push)
    mixed: Floats = (1 - surprise) * chances + surprise * (float(weights @ chances / weights.sum()) + 1e-6)
    return mixed


def _wildness(moves: Sequence[StoryMove], seat: int, read: Read) -> float:
    """The chance that this is a player whose bets after the flop say nothing. Bet after bet makes that likelier."""
    odds = tuning.WILD_PLAYERS * read.strangeness
    for move in moves:
        if move.seat == seat and move.story.can_raise(seat):
            push = max(0.02, min(0.98, read.tendency(move.story, seat).push))
            wild = max(push, tuning.WILD_PUSHES[bool(move.story.to_call(seat))])
            odds *= min(tuning.WILDEST_MOVE, wild / push) if move.is_push else (1 - wild) / (1 - push)
    return min(tuning.MOST_WILDNESS, odds / (1 + odds))


def playing_cards(view: SeatView) -> Cards:
    """Where betting comes before arranging, the cards as the seat expects to split them."""
    if view.pair:
        return view.hole
    order = sensibly_arranged(GAMES[view.game], np.array([view.hole], dtype=np.intp))[0].tolist()
    return tuple(sorted(view.hole, key=order.index))
