"""How many holdings hit a board: the kinds of rundown_engine.kinds, for a whole range at once.

The rules are the engine's alone. Each depends on little of a holding, such as its ranks or its cards of one suit, so
the engine is asked once for all the holdings that are alike in that.

>>> from rundown_engine.cards import parse_cards as cards
>>> from rundown_engine.games import HIGH
>>> hits = HighHits(HIGH, np.array([cards("KsKd7c2d"), cards("AsQsJhTh")]), cards("Kh9s2s"))
>>> hits.made.name_of(0), hits.flush_draws.name_of(1), hits.straight_draws.name_of(1)
('Top set', 'Nut flush draw', '9-card wrap')
"""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, Bools, Ints, mask_of, masks_of, pairs_of
from rundown_bots.odds.kinds.tree import Labels
from rundown_bots.odds.starting_hands import rank_set_numbers
from rundown_engine.cards import DECK, RANKS, SUITS, Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Half
from rundown_engine.kinds.blockers import BlockerKind, flush_blocker, straight_blocker
from rundown_engine.kinds.flushes import FlushDrawKind, flush_draw
from rundown_engine.kinds.lows import LowHand, LowKind, low_hand
from rundown_engine.kinds.made import MadeKind, made_hand, pairs_by_strength
from rundown_engine.kinds.straights import (
    FEWEST_WRAP_OUTS,
    StraightDraw,
    StraightDrawKind,
    rank_mask,
    straight_draw,
    straights_allowed,
)
from rundown_engine.ranking import LOW_BITS, Category, category_of

T = TypeVar("T")
_MOST_OUTS = 36
_KEY_DIGITS = 16 ** np.arange(6)[::-1]
WRAPS = {outs: f"{outs}-card wrap" for outs in range(_MOST_OUTS, FEWEST_WRAP_OUTS - 1, -1)}
STRAIGHT_DRAW_NAMES = (*WRAPS.values(), *(kind.value for kind in StraightDrawKind if kind is not StraightDrawKind.WRAP))


class _Hits:
    """`holes` has a row for each holding, in SOHE with its pair first. Each figure is worked out when first read."""

    def __init__(self, half: Half, holes: Ints, board: Cards) -> None:
        if len(board) not in (3, 4, 5) or len(set(board) & set(DECK)) < len(board):
            raise InvalidInputError("kinds of hands need a board of 3, 4 or 5 different, known cards")
        self.half, self.board = half, board
        self._holes = np.asarray(holes).astype(np.uint8, copy=False)
        self._own = self._holes[:, half.first_card : half.last_card]
        if (masks_of(self._holes) & np.uint64(mask_of(board))).any():
            raise InvalidInputError("a holding has a card that is on the board")

    def _cards(self, rows: Ints, cards: Ints | None = None) -> list[Cards]:
        return [tuple([DECK[card] for card in own]) for own in (self._own if cards is None else cards)[rows].tolist()]


class HighHits(_Hits):
    @property
    def strengths(self) -> Ints:
        """As `half.best` gives them."""
        return np.array([strength for strength, _ in pairs_by_strength(self.half, self.board)])[self._steps_from_best]

    @cached_property
    def made(self) -> Labels:
        hands = pairs_by_strength(self.half, self.board)
        rows, places = _one_of_each(self._steps_from_best)
        kinds = [made_hand(self.half, hands[step][0], self.board).kind for step in self._steps_from_best[rows].tolist()]
        return _labels(MadeKind, kinds, places)

    @cached_property
    def is_nuts(self) -> Bools:
        """Whether no two other cards beat it as the board stands."""
        nuts, masks = np.zeros(len(self._own), dtype=bool), masks_of(self._holes)
        unbeaten = np.arange(len(self._own))
        for step, (_, pairs) in enumerate(pairs_by_strength(self.half, self.board)):
            has_it = self._steps_from_best[unbeaten] == step
            nuts[unbeaten[has_it]] = True
            unbeaten = unbeaten[~has_it]
            for pair in pairs:
                unbeaten = unbeaten[masks[unbeaten] & np.uint64(mask_of(pair)) != 0]
            if not len(unbeaten):
                break
        return nuts

    @cached_property
    def flush_draws(self) -> Labels:
        """Of two draws, the better."""
        return _best_of(self._by_suit(FlushDrawKind, flush_draw))

    @cached_property
    def straight_draws(self) -> Labels:
        """Wraps are named by their outs."""
        draws, places = self._straight_draws
        names = [WRAPS[draw.outs] if draw.kind is StraightDrawKind.WRAP else draw.kind.value for draw in draws]
        return Labels(STRAIGHT_DRAW_NAMES, _spread([STRAIGHT_DRAW_NAMES.index(name) for name in names], places))

    @property
    def straight_outs(self) -> Ints:
        draws, places = self._straight_draws
        return _spread([draw.outs for draw in draws], places)

    @property
    def nut_straight_outs(self) -> Ints:
        draws, places = self._straight_draws
        return _spread([draw.nut_outs for draw in draws], places)

    @cached_property
    def blockers(self) -> Labels:
        """Of several, the one that matters most."""
        straights = self._ask(self._rank_sets, lambda own, made: straight_blocker(own, self.board, made))
        return _best_of([*self._by_suit(BlockerKind, flush_blocker), _labels(BlockerKind, *straights)])

    @cached_property
    def _steps_from_best(self) -> Ints:
        """Each holding's place in `pairs_by_strength`: that of its best two cards."""
        table = np.zeros((DECK_SIZE, DECK_SIZE), dtype=np.uint8)
        listed = [
            (step, *pair) for step, each in enumerate(pairs_by_strength(self.half, self.board)) for pair in each[1]
        ]
        steps, one, other = np.array(listed).T
        table[one, other] = table[other, one] = steps
        cards = self._own.T.astype(np.uint16)
        best: Ints = np.min([table.take(cards[a] * DECK_SIZE + cards[b]) for a, b in pairs_of(len(cards))], axis=0)
        return best

    @cached_property
    def _categories(self) -> Ints:
        hands = pairs_by_strength(self.half, self.board)
        return _spread([category_of(strength) for strength, _ in hands], self._steps_from_best)

    @cached_property
    def _rank_sets(self) -> Ints:
        return rank_set_numbers(np.sort(self._own >> 2, axis=1)[:, ::-1])

    @cached_property
    def _straight_draws(self) -> tuple[list[StraightDraw], Ints]:
        def ask(hole: Cards, made: Category) -> StraightDraw:
            return straight_draw(self.half, hole, self.board, made)

        keys = self._rank_sets
        if self._own.shape != self._holes.shape:
            # In SOHE the other half may hold outs. Only cards that fit a straight with two of the board can be any.
            board = rank_mask(self.board)
            fits = [bool(straights_allowed(board | 1 << rank)) for rank in range(len(RANKS))]
            others = np.delete(self._holes, np.s_[self.half.first_card : self.half.last_card], axis=1) >> 2
            held = np.sort(np.where(np.take(fits, others), others + 1, 0), axis=1)
            keys = np.unique(np.column_stack([keys, held]) @ _KEY_DIGITS[-1 - held.shape[1] :], return_inverse=True)[1]
        return self._ask(keys, ask, self._holes)

    def _by_suit(self, kinds: type[Enum], rule: Callable[[Half, Cards, Cards, Category, int], Enum]) -> list[Labels]:
        def ask(suit: int, own: Cards, made: Category) -> Enum:
            return rule(self.half, own, self.board, made, suit)

        found = []
        for suit in range(len(SUITS)):
            # All that counts of a suit is its highest card, and whether there is a second.
            in_suit = [(cards & 3 == suit) * (1 + (cards >> 2)) for cards in self._own.T]
            keys = 2 * np.max(in_suit, axis=0).astype(np.intp) + (np.count_nonzero(in_suit, axis=0) > 1)
            found.append(_labels(kinds, *self._ask(keys, partial(ask, suit))))
        return found

    def _ask(self, keys: Ints, rule: Callable[[Cards, Category], T], cards: Ints | None = None) -> tuple[list[T], Ints]:
        """One answer for all the holdings of one key and one category, and each holding's place among the answers.

        The rule gets the half's own cards, unless others are given.
        """
        rows, places = _one_of_each(keys * (max(Category) + 1) + self._categories)
        categories = map(Category, self._categories[rows].tolist())
        return [rule(own, made) for own, made in zip(self._cards(rows, cards), categories, strict=True)], places


class LowHits(_Hits):
    @cached_property
    def lows(self) -> Labels:
        hands, places = self._hands
        return _labels(LowKind, [hand.kind for hand in hands], places)

    @property
    def is_protected(self) -> Bools:
        """Whether it has the nut low after any low card that comes next."""
        hands, places = self._hands
        return _spread([hand.is_protected for hand in hands], places).astype(bool)

    @cached_property
    def _hands(self) -> tuple[list[LowHand], Ints]:
        rows, places = _one_of_each(low_masks(self._own))
        return [low_hand(own, self.board) for own in self._cards(rows)], places


def low_masks(holes: Ints) -> Ints:
    """Each holding's low ranks, as `LOW_BITS`."""
    masks: Ints = np.bitwise_or.reduce(np.array(LOW_BITS, dtype=np.uint8).take(holes.T >> 2))
    return masks


def _one_of_each(keys: Ints) -> tuple[Ints, Ints]:
    """A row for each different key, and each row's place among those. Keys are small, so no sorting is needed."""
    row_of_key = np.full(int(keys.max(initial=0)) + 1, -1)
    row_of_key[keys] = np.arange(len(keys))
    is_used = row_of_key >= 0
    return row_of_key[is_used], (np.cumsum(is_used) - 1).take(keys)


def _spread(answers: Sequence[int], places: Ints) -> Ints:
    return np.array(answers, dtype=np.uint8).take(places)


def _labels(kinds: type[Enum], answers: Sequence[Enum], places: Ints) -> Labels:
    order = list(kinds)
    return Labels(tuple(kind.value for kind in order), _spread([order.index(each) for each in answers], places))


def _best_of(several: list[Labels]) -> Labels:
    return Labels(several[0].names, np.min([labels.places for labels in several], axis=0))
