"""Divides private cards into the hands whose scores add up to the most: six into two and four, or twelve into fours.

Scores are by a combination's number, which is the sum of `comb(card, place + 1)` over its sorted cards.
"""

from collections.abc import Sequence

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.rundown_bots.loops.blocks import DECK, LANES, Dealer
from cython.cimports.rundown_bots.loops.pointers import int16s, int32, uint8, uint8s, uint16s
from numpy.typing import NDArray

_SIZE = cython.declare(cython.const[cython.int], 6)
_SPLITS = cython.declare(cython.const[cython.int], 15)
_TWELVE = cython.declare(cython.const[cython.int], 12)
_FOURS = cython.declare(cython.const[cython.int], 495)
_WAYS_TO_GO_ON = cython.declare(cython.const[cython.int], 70)  # From a first four.


@cython.cclass
class Arranger:
    size: cython.int

    def arranged(self, holes: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Rows of private cards, each in the order of its hands."""
        count: cython.Py_ssize_t = len(holes)
        blocks = np.zeros(((count + LANES - 1) // LANES * LANES, self.size), dtype=np.uint8)
        blocks[:count] = holes
        blocks = np.ascontiguousarray(blocks.reshape(-1, LANES, self.size).transpose(0, 2, 1))
        block_count: cython.Py_ssize_t = len(blocks)
        card_at = uint8s(blocks)
        with cython.nogil:
            for block in range(block_count):
                self.arrange(card_at + block * self.size * LANES, min(LANES, count - block * LANES))
        return blocks.transpose(0, 2, 1).reshape(-1, self.size)[:count]

    @cython.cfunc
    @cython.nogil
    def arrange(self, rows: cython.p_uchar, lanes: cython.int) -> cython.void:
        """In place. `rows` has a row of LANES for each card, and the first `lanes` of them count."""


@cython.final
@cython.cclass
class PairArranger(Arranger):
    """`splits` has the orders of six sorted cards to try. Of equal scores the first is taken."""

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
        self.splits, self.size = uint8s(splits), _SIZE

    @cython.cfunc
    @cython.nogil
    def arrange(self, rows: cython.p_uchar, lanes: cython.int) -> cython.void:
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
class FoursArranger(Arranger):
    """`scores` has a column for each of three boards. Its fours are numbered by their cards' `places`.

    `fours` lists the 495 among twelve cards. For each as the first, `ways` has the numbers of the 70 that can be the
    second. The third of each is the second of its mirror image, the way as far from the end.
    """

    arrays: object
    scores: cython.p_ushort
    places: cython.p_uchar
    fours: cython.p_uchar
    ways: cython.p_ushort

    def __init__(
        self, scores: NDArray[np.uint16], places: NDArray[np.uint8], fours: NDArray[np.uint8], ways: NDArray[np.uint16]
    ) -> None:
        self.arrays, self.size = (scores, places, fours, ways), _TWELVE
        self.scores, self.places, self.fours, self.ways = uint16s(scores), uint8s(places), uint8s(fours), uint16s(ways)

    @cython.cfunc
    @cython.nogil
    def arrange(self, rows: cython.p_uchar, lanes: cython.int) -> cython.void:
        cards = cython.declare(uint8[3072])  # Twelve rows.
        scores = cython.declare(int32[1485])  # By board and four.
        chosen = cython.declare(int32[3])
        memcpy(cards, rows, _TWELVE * LANES)
        for end in range(1, _TWELVE):
            for place in range(end, 0, -1):
                _put_in_order(cards + (place - 1) * LANES, cards + place * LANES)
        for lane in range(lanes):
            self.score(cards + lane, scores)
            self.choose(scores, chosen)
            for place in range(_TWELVE):
                rows[place * LANES + lane] = cards[self.fours[4 * chosen[place // 4] + place % 4] * LANES + lane]

    @cython.cfunc
    @cython.nogil
    def score(self, cards: cython.p_uchar, scores: cython.restrict[cython.p_int]) -> cython.void:
        terms = cython.declare(int32[48])  # By card and place in the combination.
        for card in range(_TWELVE):
            first: cython.int = self.places[cards[card * LANES]]
            terms[4 * card] = first
            for place in range(1, 4):
                terms[4 * card + place] = terms[4 * card + place - 1] * (first - place) // (place + 1)
        for four in range(_FOURS):
            number: cython.int = 0
            for place in range(4):
                number += terms[4 * self.fours[4 * four + place] + place]
            for board in range(3):
                scores[board * _FOURS + four] = self.scores[3 * number + board]

    @cython.cfunc
    @cython.nogil
    def choose(self, scores: cython.p_int, chosen: cython.restrict[cython.p_int]) -> cython.void:
        seconds, thirds = scores + _FOURS, scores + 2 * _FOURS
        best_first: cython.int = 0
        most_second: cython.int = 0
        most_third: cython.int = 0
        for four in range(_FOURS):
            best_first = four if scores[four] > scores[best_first] else best_first
            most_second, most_third = max(most_second, seconds[four]), max(most_third, thirds[four])
        best: cython.int = -1
        # Starting from the best first hand, most others cannot catch up even with the best on both other boards.
        for step in range(_FOURS):
            first = (best_first + step) % _FOURS
            if scores[first] + most_second + most_third <= best:
                continue
            ways = self.ways + first * _WAYS_TO_GO_ON
            most: cython.int = 0  # The way's number rides in the low bits of its score.
            for way in range(_WAYS_TO_GO_ON):
                most = max(most, (seconds[ways[way]] + thirds[ways[_WAYS_TO_GO_ON - 1 - way]]) * 128 + way)
            if scores[first] + (most >> 7) > best:
                best, chosen[0] = scores[first] + (most >> 7), first
                chosen[1], chosen[2] = ways[most & 127], ways[_WAYS_TO_GO_ON - 1 - (most & 127)]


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
            self.arranger.arrange(self.cards + self.first_rows[index] * LANES, lanes)
        return lanes


@cython.cfunc
@cython.nogil
def _put_in_order(lower: cython.restrict[cython.p_uchar], higher: cython.restrict[cython.p_uchar]) -> cython.void:
    for lane in range(LANES):
        lower[lane], higher[lane] = min(lower[lane], higher[lane]), max(lower[lane], higher[lane])
