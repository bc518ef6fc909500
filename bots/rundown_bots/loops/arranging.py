"""Splits six cards into the two and the four whose scores add up to the most."""

from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.rundown_bots.loops.blocks import DECK, LANES, Dealer
from cython.cimports.rundown_bots.loops.pointers import int16s, int32, uint8, uint8s
from numpy.typing import NDArray

_SIZE = cython.declare(cython.const[cython.int], 6)
_SPLITS = cython.declare(cython.const[cython.int], 15)


@cython.final
@cython.cclass
class Arranger:
    """The scores are by a combination's number, which is the sum of `comb(card, place + 1)` over its sorted cards.

    `splits` has the orders of six sorted cards to try. Of equal scores the first is taken.
    """

    arrays: object
    pair_scores: cython.p_short
    four_scores: cython.p_short
    splits: cython.p_uchar

    def __init__(
        self,
        pair_scores: NDArray[np.int16],
        four_scores: NDArray[np.int16],
        splits: NDArray[np.uint8],
    ) -> None:
        self.arrays = pair_scores, four_scores, splits
        self.pair_scores, self.four_scores = int16s(pair_scores), int16s(four_scores)
        self.splits = uint8s(splits)

    def arranged(self, holes: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Rows of six cards, each with its pair first."""
        count: cython.Py_ssize_t = len(holes)
        blocks = np.zeros(((count + LANES - 1) // LANES * LANES, _SIZE), dtype=np.uint8)
        blocks[:count] = holes
        blocks = np.ascontiguousarray(blocks.reshape(-1, LANES, _SIZE).transpose(0, 2, 1))
        block_count: cython.Py_ssize_t = len(blocks)
        card_at = uint8s(blocks)
        with cython.nogil:
            for block in range(block_count):
                self.arrange(card_at + block * _SIZE * LANES)
        return blocks.transpose(0, 2, 1).reshape(-1, _SIZE)[:count]

    @cython.cfunc
    @cython.nogil
    def arrange(self, rows: cython.p_uchar) -> cython.void:
        cards = cython.declare(uint8[1536])  # Six rows.
        terms = cython.declare(int32[6144])  # By card and place in the combination: 24 rows.
        numbers = cython.declare(int32[512])
        best = cython.declare(int32[LANES])
        memcpy(cards, rows, _SIZE * LANES)
        for end in range(1, _SIZE):
            for place in range(end, 0, -1):
                _put_in_order(cards + (place - 1) * LANES, cards + place * LANES)
        for card in range(_SIZE):
            for lane in range(LANES):
                first: cython.uint = cards[card * LANES + lane]
                second: cython.uint = first * (first - 1) // 2
                third: cython.uint = second * (first - 2) // 3
                terms[4 * card * LANES + lane], terms[(4 * card + 1) * LANES + lane] = first, second
                terms[(4 * card + 2) * LANES + lane] = third
                terms[(4 * card + 3) * LANES + lane] = third * (first - 3) // 4
        for lane in range(LANES):
            best[lane] = -(1 << 30)
        pair_scores, four_scores = self.pair_scores, self.four_scores
        for split in range(_SPLITS):
            order = self.splits + split * _SIZE
            a, b = terms + 4 * order[0] * LANES, terms + (4 * order[1] + 1) * LANES
            c, d = terms + 4 * order[2] * LANES, terms + (4 * order[3] + 1) * LANES
            e, f = terms + (4 * order[4] + 2) * LANES, terms + (4 * order[5] + 3) * LANES
            for lane in range(LANES):
                numbers[lane], numbers[LANES + lane] = a[lane] + b[lane], c[lane] + d[lane] + e[lane] + f[lane]
            for lane in range(LANES):
                numbers[lane] = pair_scores[numbers[lane]] + four_scores[numbers[LANES + lane]]
            # The split's number rides in the low bits of its score.
            for lane in range(LANES):
                best[lane] = max(best[lane], numbers[lane] * 16 + _SPLITS - split)
        for lane in range(LANES):
            order = self.splits + (_SPLITS - (best[lane] & 15)) * _SIZE
            for place in range(_SIZE):
                rows[place * LANES + lane] = cards[order[place] * LANES + lane]


@cython.final
@cython.cclass
class ArrangingDealer(Dealer):
    """Another dealer's deals, with the hands that start at `first_rows` arranged."""

    dealer: Dealer
    arranger: Arranger
    hand_count: cython.int
    first_rows = cython.declare(int32[DECK])

    def __init__(self, dealer: Dealer, arranger: Arranger, first_rows: Sequence[int]) -> None:
        self.dealer, self.arranger, self.cards, self.hand_count = dealer, arranger, dealer.cards, len(first_rows)
        for index, row in enumerate(first_rows):
            self.first_rows[index] = row

    @cython.cfunc
    @cython.nogil
    def deal(self) -> cython.int:
        lanes = self.dealer.deal()
        for index in range(self.hand_count if lanes else 0):
            self.arranger.arrange(self.cards + self.first_rows[index] * LANES)
        return lanes


@cython.cfunc
@cython.nogil
def _put_in_order(lower: cython.restrict[cython.p_uchar], higher: cython.restrict[cython.p_uchar]) -> cython.void:
    for lane in range(LANES):
        lower[lane], higher[lane] = min(lower[lane], higher[lane]), max(lower[lane], higher[lane])
