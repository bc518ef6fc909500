"""What an opponent is likely to hold, judged from their actions alone."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, Floats, Ints
from rundown_bots.odds.kernel import strength_grid
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.starting_hands import sensibly_arranged, top_fraction
from rundown_bots.play import tuning
from rundown_engine.cards import Cards
from rundown_engine.events import Acted, BoardDealt, Posted, Returned, Verb
from rundown_engine.games import GAMES, Game
from rundown_engine.view import SeatView


@dataclass(frozen=True, slots=True)
class Move:
    seat: int
    verb: Verb
    board_size: int
    pot_fraction: float
    """The bet, raise or call against the pot that it was made into, up to 1."""


def moves(view: SeatView) -> Iterator[Move]:
    pot = board_size = 0
    for event in view.log:
        if isinstance(event, Acted):
            before = pot - event.added if event.verb is Verb.CALL else pot
            yield Move(event.seat, event.verb, board_size, min(1, event.added / max(1, before)))
            pot += event.added
        elif isinstance(event, Posted):
            pot += event.amount
        elif isinstance(event, Returned):
            pot -= event.amount
        elif isinstance(event, BoardDealt):
            board_size += len(event.cards)


def opening_width(view: SeatView, seat: int) -> float:
    """The fraction of hands worth raising from a seat when nobody has come in."""
    count = len(view.live)
    if count == 2 and seat == 1:
        return tuning.HEADS_UP_OPEN_WIDTH
    big_blind = 1 if count > 2 else 0
    return tuning.OPEN_WIDTH_BY_PLAYERS_BEHIND[(big_blind - seat) % count]


def calling_width(view: SeatView, seat: int) -> float:
    """The fraction of hands worth calling one raise with."""
    if len(view.live) == 2:
        return tuning.HEADS_UP_DEFENCE_WIDTH
    return tuning.BIG_BLIND_DEFENCE_WIDTH if seat == 1 else tuning.COLD_CALL_WIDTH


def preflop_widths(view: SeatView) -> tuple[dict[int, float], float | None]:
    """The width of each seat that has put chips in by choice, and that of the last raise if there was one."""
    widths: dict[int, float] = {}
    raised = None
    for move in moves(view):
        if move.board_size or move.verb in (Verb.FOLD, Verb.CHECK):
            continue
        if move.verb is not Verb.CALL:
            width = raised = raised * tuning.RERAISE_WIDTH if raised else opening_width(view, move.seat)
        elif raised:
            width = min(calling_width(view, move.seat), raised / tuning.RERAISE_WIDTH)
        else:
            width = tuning.LIMP_WIDTH
        widths[move.seat] = min(width, widths.get(move.seat, 1))
    return widths, raised


def read_ranges(view: SeatView, seats: list[int], rng: np.random.Generator) -> list[Range]:
    game = GAMES[view.game]
    gone = view.hole + view.board
    candidates = sensibly_arranged(game, _dealt(tuning.CANDIDATE_HOLDINGS, game.hole_size, gone, rng))
    top = top_fraction(game, candidates)
    widths, _ = preflop_widths(view)
    later = [move for move in moves(view) if move.board_size]
    ranges = []
    for seat in seats:
        width = widths.get(seat, 1)
        played = _step(width - top, width * tuning.WIDTH_SOFTNESS) + width * tuning.SURPRISE_WEIGHT
        holes = rng.choice(candidates, tuning.RANGE_SIZE, p=played / played.sum() if seat in widths else None)
        weights: Floats = np.ones(len(holes))
        strength_by_board: dict[int, Floats] = {}
        for move in (move for move in later if move.seat == seat):
            if move.board_size not in strength_by_board:
                strength_by_board[move.board_size] = _strength(game, holes, view.board[: move.board_size], rng)
            weights = weights * _likelihood(move, _place_in_range(strength_by_board[move.board_size], weights))
        # Judged move by move, three bets would rule out a bluff. Some players bet every street with anything.
        ranges.append(Range(holes, weights / weights.mean() + tuning.RECKLESS_WEIGHT, arranged=True))
    return ranges


def _dealt(count: int, size: int, gone: Cards, rng: np.random.Generator) -> Ints:
    deck = np.delete(np.arange(DECK_SIZE), gone)
    cards: Ints = deck[rng.random((count, len(deck))).argsort()[:, :size]]
    return cards


def _strength(game: Game, holes: Ints, board: Cards, rng: np.random.Generator) -> Floats:
    """Each holding's share against others of the range, over a few run-outs of the board as it then stood."""
    count = 1 if len(board) == 5 else tuning.RUN_OUTS_A_HOLDING
    boards = np.hstack([np.tile(board, (count, 1)), _dealt(count, 5 - len(board), board, rng)])
    own = strength_grid(game, holes, boards)[..., None]
    rivals = own[:, :, None, : len(holes) if len(board) == 5 else tuning.RIVALS_A_HOLDING, 0]
    won = ((own > rivals) + ((own == rivals) & (own > 0)) / 2).sum(axis=0)
    shares = (won / (np.maximum(own, rivals) > 0).sum(axis=0).clip(1)).mean(axis=2).T
    possible = (holes[:, None, :, None] != boards[:, None, :]).all(axis=(2, 3))
    strength: Floats = (shares * possible).sum(axis=1) / np.maximum(1, possible.sum(axis=1))
    return strength


def _place_in_range(strength: Floats, weights: Floats) -> Floats:
    order = np.argsort(strength, kind="stable")
    place = np.empty(len(order))
    place[order] = (np.cumsum(weights[order]) - weights[order] / 2) / weights.sum()
    return place


def _likelihood(move: Move, place: Floats) -> Floats:
    """How likely each holding was to make this move."""
    if move.verb is Verb.CHECK:
        return 1 - (1 - tuning.STRONG_HANDS_THAT_CHECK) * _step(place - tuning.STRONG_CUT, tuning.CUT_SOFTNESS)
    cut = {Verb.BET: tuning.BET_CUT, Verb.RAISE: tuning.RAISE_CUT}.get(move.verb, tuning.CALL_CUT)
    bluffs = tuning.BLUFF_WEIGHT / (2 if move.verb is Verb.RAISE else 1)
    return bluffs + _step(place - cut - tuning.CUT_FOR_A_POT_BET * move.pot_fraction, tuning.CUT_SOFTNESS)


def _step(margin: Floats, softness: float) -> Floats:
    """Rises smoothly from 0 to 1 as the margin passes zero."""
    risen: Floats = (1 + np.tanh(margin / (2 * softness))) / 2
    return risen
