"""Made hands by what matters: top set or bottom set, the nut flush or the sixth best, and what beats them."""

from collections import Counter
from enum import StrEnum
from functools import lru_cache
from itertools import combinations, takewhile
from typing import NamedTuple

from rundown_engine.cards import ACE, DECK, Card, Cards
from rundown_engine.games import ANY_FIVE_HIGH, HIGH, Half
from rundown_engine.kinds.straights import rank_mask, straights_allowed
from rundown_engine.ranking import Category, category_of, high_strength, ranks_of


class MadeKind(StrEnum):
    """Only what the private cards add counts: a pair on the board is everybody's."""

    STRAIGHT_FLUSH = "Straight flush"
    QUADS = "Quads"
    TOP_FULL_HOUSE = "Top full house"
    LOWER_FULL_HOUSE = "Lower full house"
    UNDERFULL = "Underfull"
    NUT_FLUSH = "Nut flush"
    SECOND_FLUSH = "Second-nut flush"
    THIRD_FLUSH = "Third-nut flush"
    LOWER_FLUSH = "Lower flush"
    NUT_STRAIGHT = "Nut straight"
    SECOND_STRAIGHT = "Second-nut straight"
    LOWER_STRAIGHT = "Lower straight"
    TOP_SET = "Top set"
    MIDDLE_SET = "Middle set"
    BOTTOM_SET = "Bottom set"
    TRIPS_TOP_KICKER = "Trips with top kicker"
    TRIPS = "Trips with lower kicker"
    TOP_TWO = "Top two"
    TOP_AND_LOWER = "Top and lower pair"
    LOWER_TWO = "Lower two"
    BOTTOM_TWO = "Bottom two"
    OVERPAIR = "Overpair"
    TOP_PAIR_TOP_KICKER = "Top pair with top kicker"
    TOP_PAIR = "Top pair with lower kicker"
    POCKET_PAIR = "Middle pocket pair"
    MIDDLE_PAIR = "Middle pair"
    BOTTOM_PAIR = "Bottom pair"
    UNDERPAIR = "Underpair"
    NO_PAIR = "No pair"
    BOARD_PLAYS = "The board plays"


FULL_HOUSES = (MadeKind.TOP_FULL_HOUSE, MadeKind.LOWER_FULL_HOUSE, MadeKind.UNDERFULL)
FLUSHES = (MadeKind.NUT_FLUSH, MadeKind.SECOND_FLUSH, MadeKind.THIRD_FLUSH, MadeKind.LOWER_FLUSH)
STRAIGHTS = (MadeKind.NUT_STRAIGHT, MadeKind.SECOND_STRAIGHT, MadeKind.LOWER_STRAIGHT)
SETS = (MadeKind.TOP_SET, MadeKind.MIDDLE_SET, MadeKind.BOTTOM_SET)
MADE_GROUPS = {
    "Full house": FULL_HOUSES,
    "Flush": FLUSHES,
    "Straight": STRAIGHTS,
    "Set": SETS,
    "Trips": (MadeKind.TRIPS_TOP_KICKER, MadeKind.TRIPS),
    "Two pair": (MadeKind.TOP_TWO, MadeKind.TOP_AND_LOWER, MadeKind.LOWER_TWO, MadeKind.BOTTOM_TWO),
    "Top pair": (MadeKind.TOP_PAIR_TOP_KICKER, MadeKind.TOP_PAIR),
    "Lower pair": (MadeKind.POCKET_PAIR, MadeKind.MIDDLE_PAIR, MadeKind.BOTTOM_PAIR, MadeKind.UNDERPAIR),
}
"""A kind that is in none of these stands alone."""


class MadeHand(NamedTuple):
    kind: MadeKind
    own_ranks: tuple[int, ...]
    """The ranks that the private cards add to the best five, the deciding ones first."""
    place: int = 0
    """Among the straights, the flushes or the full houses that the board allows, where 1 is the best. Else 0."""


def made_hand(half: Half, strength: int, board: Cards) -> MadeHand:
    """For a strength from `half.best`. Two holdings of one strength are always of one kind.

    >>> from rundown_engine.cards import parse_cards
    >>> board = parse_cards("KsTs4s")
    >>> made_hand(HIGH, HIGH.best(parse_cards("7s3sAhAd"), board).strength, board)
    MadeHand(kind=<MadeKind.LOWER_FLUSH: 'Lower flush'>, own_ranks=(5, 1), place=6)
    """
    if not half.two_and_three and len(board) == 5 and strength == high_strength(board):
        return MadeHand(MadeKind.BOARD_PLAYS, ())
    category, five = category_of(strength), Counter(ranks_of(strength))
    is_suited = category in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    suit = flush_suit(board)
    shared = Counter(card.rank for card in board if not is_suited or card.suit == suit)
    own, top = tuple(five - shared), next(iter(five))
    match category:
        case Category.STRAIGHT_FLUSH:
            return MadeHand(MadeKind.STRAIGHT_FLUSH, own)
        case Category.FOUR_OF_A_KIND:
            return MadeHand(MadeKind.QUADS if top in own else MadeKind.NO_PAIR, own)
        case Category.FULL_HOUSE:
            better = {other for other, _ in pairs_by_strength(half, board) if other > strength}
            place = 1 + sum(category_of(other) is category for other in better)
            is_underfull = top in own and top < ranks_of(strength)[-1]
            return MadeHand(MadeKind.UNDERFULL if is_underfull else FULL_HOUSES[min(place, 2) - 1], own, place)
        case Category.FLUSH:
            place = 1 + sum(rank not in shared for rank in range(own[0] + 1, ACE + 1))
            return MadeHand(FLUSHES[min(place, len(FLUSHES)) - 1], own, place)
        case Category.STRAIGHT:
            place = 1 + sum(other > top for other in straights_allowed(rank_mask(board)))
            return MadeHand(STRAIGHTS[min(place, len(STRAIGHTS)) - 1], own, place)
    return MadeHand(_paired_kind(five, shared), own)


def _paired_kind(five: Counter[int], shared: Counter[int]) -> MadeKind:
    paired = [rank for rank, count in five.items() if count > max(1, shared[rank])]
    if not paired:
        return MadeKind.NO_PAIR
    rank, ranks = paired[0], sorted(shared, reverse=True)
    has_top_kicker = max(other for other in range(ACE + 1) if other not in shared) in five
    if five[rank] == 3 and shared[rank] == 2:
        return MadeKind.TRIPS_TOP_KICKER if has_top_kicker else MadeKind.TRIPS
    if five[rank] == 3:
        return MadeKind.TOP_SET if rank == ranks[0] else MadeKind.BOTTOM_SET if rank == ranks[-1] else SETS[1]
    if len(paired) == 2 and rank == ranks[0]:
        return MadeKind.TOP_TWO if paired == ranks[:2] else MadeKind.TOP_AND_LOWER
    if len(paired) == 2:
        return MadeKind.BOTTOM_TWO if paired == ranks[-2:] else MadeKind.LOWER_TWO
    if rank not in shared:
        return (
            MadeKind.OVERPAIR if rank > ranks[0] else MadeKind.UNDERPAIR if rank < ranks[-1] else MadeKind.POCKET_PAIR
        )
    if rank == ranks[0]:
        return MadeKind.TOP_PAIR_TOP_KICKER if has_top_kicker else MadeKind.TOP_PAIR
    return MadeKind.BOTTOM_PAIR if rank == ranks[-1] else MadeKind.MIDDLE_PAIR


def flush_suit(board: Cards) -> int | None:
    """The suit of which the board has three or more."""
    suit, length = Counter(card.suit for card in board).most_common(1)[0]
    return suit if length >= 3 else None


@lru_cache(maxsize=16)
def pairs_by_strength(half: Half, board: Cards) -> list[tuple[int, list[tuple[Card, Card]]]]:
    """Each high strength that the board allows, best first, with every two cards that make it."""
    rule, suit = HIGH if half.two_and_three else ANY_FIVE_HIGH, flush_suit(board)
    # Cards of one rank are all alike, but for the one that could make a flush.
    alike: dict[tuple[int, bool], list[Card]] = {}
    for card in DECK:
        if card not in board:
            alike.setdefault((card.rank, card.suit == suit), []).append(card)
    groups = [list(combinations(cards, 2)) for cards in alike.values()]
    groups += [[(one, other) for one in ones for other in others] for ones, others in combinations(alike.values(), 2)]
    found: dict[int, list[tuple[Card, Card]]] = {}
    for pairs in groups:
        if pairs and (made := rule.best(pairs[0], board)):
            found.setdefault(made.strength, []).extend(pairs)
    return sorted(found.items(), reverse=True)


def stronger_hands(half: Half, strength: int, hole: Cards, board: Cards) -> list[int]:
    """The high strengths that beat this one and need none of its cards, best first. Empty for the nuts."""
    held = set(hole)
    better = takewhile(lambda each: each[0] > strength, pairs_by_strength(half, board))
    return [other for other, pairs in better if any(map(held.isdisjoint, pairs))]
