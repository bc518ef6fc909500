"""How strong a hand is (G3 to G5). A strength is a whole number, and the larger one wins, for lows too."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations, permutations

from rundown_engine.cards import ACE, DECK, RANKS, Card, Cards


class Category(IntEnum):
    HIGH_CARD = 1
    PAIR = 2
    TWO_PAIR = 3
    THREE_OF_A_KIND = 4
    STRAIGHT = 5
    FLUSH = 6
    FULL_HOUSE = 7
    FOUR_OF_A_KIND = 8
    STRAIGHT_FLUSH = 9


NO_HAND = 0
# A rank appears at most four times, so in base five the sum of these tells any set of ranks from any other.
RANK_KEYS = tuple(5**rank for rank in range(len(RANKS)))
# One bit a low rank, ace lowest. A smaller mask is a better low, since the highest card is the highest bit.
LOW_BITS = tuple(1 if rank == ACE else 2 << rank if rank <= RANKS.index("8") else 0 for rank in range(len(RANKS)))

_LOW_CEILING = 256
_CARD_KEYS = tuple(RANK_KEYS[card.rank] for card in DECK)
_WHEEL = (ACE, 3, 2, 1, 0)
# How often the deciding ranks come. Kickers make up the five.
_SHAPES = {
    Category.PAIR: (2,),
    Category.TWO_PAIR: (2, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4,),
}


def _pack(category: Category, ranks: Sequence[int]) -> int:
    strength = int(category)
    for rank in ranks:
        strength = strength << 4 | rank
    return strength


def category_of(strength: int) -> Category:
    return Category(strength >> 20)


def ranks_of(strength: int) -> tuple[int, ...]:
    """The five ranks of a high hand, the deciding ones first."""
    return strength >> 16 & 15, strength >> 12 & 15, strength >> 8 & 15, strength >> 4 & 15, strength & 15


def deciding_ranks(strength: int) -> tuple[int, ...]:
    """Those of a high hand without its kickers."""
    category = category_of(strength)
    return ranks_of(strength)[: sum(_SHAPES.get(category, (1,) if category is Category.HIGH_CARD else (5,)))]


def low_ranks_of(strength: int) -> tuple[int, ...]:
    """The five ranks of a low, from the highest down."""
    mask = _LOW_CEILING - strength
    return tuple(sorted((rank for rank, bit in enumerate(LOW_BITS) if mask & bit), key=lambda rank: -LOW_BITS[rank]))


@cache
def high_tables() -> tuple[dict[int, int], dict[int, int]]:
    """Strength by the sum of five `RANK_KEYS`: for mixed suits, and for five of one suit."""
    plain, suited = {}, {}
    downwards = range(ACE, -1, -1)
    for five in combinations(downwards, 5):
        key, is_straight = _key_of(five), five == _WHEEL or five[0] - five[4] == 4
        ranks = (*five[1:], ACE) if five == _WHEEL else five
        plain[key] = _pack(Category.STRAIGHT if is_straight else Category.HIGH_CARD, ranks)
        suited[key] = _pack(Category.STRAIGHT_FLUSH if is_straight else Category.FLUSH, ranks)
    for category, shape in _SHAPES.items():
        arrangements = permutations if category is Category.FULL_HOUSE else combinations
        for deciding in arrangements(downwards, len(shape)):
            first = tuple([rank for rank, count in zip(deciding, shape, strict=True) for _ in range(count)])
            for kickers in combinations([rank for rank in downwards if rank not in deciding], 5 - len(first)):
                plain[_key_of(first + kickers)] = _pack(category, first + kickers)
    return plain, suited


def _key_of(ranks: Sequence[int]) -> int:
    return sum(map(RANK_KEYS.__getitem__, ranks))


def high_strength(five: Sequence[Card]) -> int:
    a, b, c, d, e = five
    plain, suited = high_tables()
    table = suited if a & 3 == b & 3 == c & 3 == d & 3 == e & 3 else plain
    return table[_CARD_KEYS[a] + _CARD_KEYS[b] + _CARD_KEYS[c] + _CARD_KEYS[d] + _CARD_KEYS[e]]


def low_strength(five: Sequence[Card]) -> int:
    """`NO_HAND` unless the cards are five different ranks, eight or lower."""
    mask = 0
    for card in five:
        mask |= LOW_BITS[card >> 2]
    return low_of_mask(mask)


def low_of_mask(mask: int) -> int:
    return _LOW_CEILING - mask if mask.bit_count() == 5 else NO_HAND


def two_and_three(hole: Cards, board: Cards) -> Iterator[Cards]:
    """Every hand that the Omaha rule allows."""
    return (pair + triple for pair in combinations(hole, 2) for triple in combinations(board, 3))


@lru_cache(maxsize=8)
def _triples(board: Cards) -> list[tuple[int, int, Cards]]:
    """Each with its key, and its suit if it has only one. Every hand at a showdown asks for the same."""
    keys = _CARD_KEYS
    return [
        (keys[c] + keys[d] + keys[e], c & 3 if c & 3 == d & 3 == e & 3 else -1, (c, d, e))
        for c, d, e in combinations(board, 3)
    ]


def best_two_and_three(hole: Cards, board: Cards) -> tuple[int, Cards]:
    """The best high hand of `two_and_three`. This is the engine's hottest loop, so it adds up keys itself."""
    plain, suited = high_tables()
    keys = _CARD_KEYS
    triples = _triples(board)
    best: int = NO_HAND
    five: Cards = ()
    for a, b in combinations(hole, 2):
        pair_key = keys[a] + keys[b]
        pair_suit = a & 3 if a & 3 == b & 3 else -2
        for key, suit, triple in triples:
            strength = (suited if suit == pair_suit else plain)[pair_key + key]
            if strength > best:
                best, five = strength, (a, b, *triple)
    return best, five


def best_low(hole: Cards, board: Cards) -> tuple[int, Cards]:
    """The best low of `two_and_three`, or `NO_HAND`. Only cards of eight or lower need to be tried."""
    own, shared = (tuple([card for card in cards if LOW_BITS[card >> 2]]) for cards in (hole, board))
    five = max(two_and_three(own, shared), key=low_strength, default=())
    return low_strength(five), five
