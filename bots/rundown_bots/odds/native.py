"""Calls into kernel.c. ctypes lets go of the GIL for each. Only a `Plan` and checked arrays get this far."""

import ctypes
from ctypes import byref, c_int32, c_int64, c_uint8, c_uint64, c_void_p
from functools import cache
from math import comb

import numpy as np

from rundown_bots.odds.arrays import BOARD_SIZE, DECK_SIZE, Bools, Floats, Ints
from rundown_bots.odds.compiled import compiled_kernel
from rundown_bots.odds.plan import Plan
from rundown_bots.odds.tables import tables_of
from rundown_bots.odds.tally import OUTCOMES
from rundown_engine.games import Half

_LANES = 256
_MOST_RANGES = 14
_TABLES = ("rank_keys", "row_parts", "plain", "suited", "mask_bits", "by_masks")
_Cards = c_uint8 * DECK_SIZE


class _Half(ctypes.Structure):
    _fields_ = (
        *[(name, c_void_p) for name in _TABLES],
        *[(name, c_int32) for name in ("first_card", "card_count", "most_from_board")],
    )


class _Range(ctypes.Structure):
    _fields_ = (
        *[(name, c_void_p) for name in ("cards", "masks", "cumulative")],
        *[(name, c_int32) for name in ("count", "first_row", "size")],
    )


class _Plan(ctypes.Structure):
    _fields_ = (
        ("halves", _Half * 2),
        ("ranges", _Range * _MOST_RANGES),
        *[(name, c_int32) for name in ("halves_used", "ranges_used", "seats", "hole_size", "gone_used", "open_used")],
        *[(name, _Cards) for name in ("layout", "gone", "open_rows")],
    )


def _library() -> ctypes.CDLL:
    if (library := compiled_kernel()) is None:
        raise RuntimeError("the C kernel is not built")
    return library


def _at(array: np.ndarray | None) -> c_void_p:
    return c_void_p(None if array is None else array.ctypes.data)


@cache
def _half(half: Half, hole_size: int) -> _Half:
    tables = tables_of(half)
    cards = len(range(hole_size)[half.first_card : half.last_card])
    return _Half(*[_at(getattr(tables, name)) for name in _TABLES], half.first_card, cards, tables.most_from_board)


def _packed(plan: Plan) -> _Plan:
    game = plan.game
    halves = tuple([_half(half, game.hole_size) for half in game.halves])
    ranges = tuple(
        _Range(_at(each.holes), _at(each.masks), _at(each.cumulative), len(each), first_row, each.size)
        for first_row, each in plan.ranges
    )
    sizes = len(halves), len(ranges), plan.seat_count, game.hole_size, len(plan.gone), len(plan.open_rows)
    return _Plan(halves, ranges, *sizes, _Cards(*plan.layout), _Cards(*plan.gone), _Cards(*plan.open_rows))


def _count(function: str, plan: Plan, *arguments: object) -> Ints:
    library, counts = _library(), np.zeros((plan.seat_count, OUTCOMES**2), dtype=np.int64)
    workspace = np.empty(library.workspace_size(), dtype=np.uint8)  # Too large for a thread's stack on macOS.
    getattr(library, function)(byref(_packed(plan)), *arguments, _at(workspace), _at(counts))
    return counts


def sample(plan: Plan, stream: int, deals: int) -> Ints:
    return _count("sample", plan, c_uint64(stream), c_int64(deals))


def enumerate_boards(plan: Plan, seatings: Ints) -> Ints:
    numbers = np.ascontiguousarray(seatings, dtype=np.int32)
    deals = len(numbers) * comb(plan.cards_left, len(plan.open_rows))
    return _count("enumerate", plan, _at(numbers), c_int64(len(numbers)), c_int64(deals))


def rank_grid(half: Half, holes: Ints, boards: Ints) -> Ints:
    hands, size = holes.shape
    columns = np.empty((size, -(-hands // _LANES) * _LANES), dtype=np.uint8)
    columns[:, :hands], columns[:, hands:] = holes.T, holes[:1].T
    rows = np.ascontiguousarray(boards, dtype=np.uint8).reshape(-1, BOARD_SIZE)
    grid = np.empty((len(rows), columns.shape[1]), dtype=np.uint16)
    _library().rank_grid(byref(_half(half, size)), _at(columns), columns.shape[1], _at(rows), len(rows), _at(grid))
    return grid[:, :hands]


def percentiles(strengths: Ints, possible: Bools) -> Floats:
    boards, hands = strengths.shape
    rows, flags = np.ascontiguousarray(strengths, dtype=np.uint16), np.ascontiguousarray(possible, dtype=np.bool_)
    shares = np.empty(strengths.shape, dtype=np.float32)
    _library().percentiles(_at(rows), _at(flags), hands, boards, _at(shares))
    return shares
