"""The cards that a reason would otherwise have to name: outs, blockers, and the hands above and below one's own."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rundown_bots.coach.explaining.holding import HalfHolding, Out
from rundown_bots.coach.explanation import CardGroup, Meter, Picture, Tone
from rundown_bots.coach.verdicts import Advice
from rundown_engine.cards import DECK, Card, cards_text
from rundown_engine.games import FULL_BOARD
from rundown_engine.kinds.blockers import BlockerKind, flush_blocker, straight_blocker
from rundown_engine.kinds.lows import LOW_DRAWS, LowKind, low_hand
from rundown_engine.kinds.made import MadeKind, flush_suit, made_hand, pairs_by_strength
from rundown_engine.kinds.straights import rank_mask, straights_allowed
from rundown_engine.naming import sentence_case, short_name
from rundown_engine.ranking import Category, category_of, deciding_ranks

MOST_GROUPS = 3
_CATEGORY_NAMES = {
    Category.HIGH_CARD: "high card",
    Category.PAIR: "pair",
    Category.TWO_PAIR: "two pair",
    Category.THREE_OF_A_KIND: "three of a kind",
    Category.STRAIGHT: "straight",
    Category.FLUSH: "flush",
    Category.FULL_HOUSE: "full house",
    Category.FOUR_OF_A_KIND: "quads",
    Category.STRAIGHT_FLUSH: "straight flush",
}
_WITHOUT_ARTICLE = (Category.TWO_PAIR, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND)
_RARE = (Category.FOUR_OF_A_KIND, Category.STRAIGHT_FLUSH)


class _Example(NamedTuple):
    strength: int
    pair: tuple[Card, ...]


def outs_picture(outs: Sequence[Out], low: HalfHolding | None = None) -> Picture:
    groups = [
        _group(
            "Make the best high hand" if low else "Make the nuts", (out.card for out in outs if out.is_nuts), Tone.GOOD
        )
    ]
    for makes in sorted({out.makes for out in outs if not out.is_nuts}, reverse=True):
        cards = (out.card for out in outs if out.makes is makes and not out.is_nuts)
        groups.append(_group(f"Make {category_words(makes)} that can be beaten", cards))
    if low and len(low.board) < FULL_BOARD and low_hand(low.hole, low.board).kind in LOW_DRAWS:
        unseen = sorted(set(DECK) - {*low.hole, *low.board})
        nut_lows = (card for card in unseen if low_hand(low.hole, (*low.board, card)).kind is LowKind.NUT)
        groups.insert(1, _group("Make the nut low", nut_lows, Tone.GOOD))
    return Picture("Your outs", tuple(group for group in groups if group.cards)[:MOST_GROUPS])


def stronger_picture(holding: HalfHolding) -> Picture:
    """The kind of hand just above one's own, and the strongest that the board allows.

    Quads and straight flushes show only where nothing else wins.
    """
    examples = _examples(holding, stronger=True)
    usual = [each for each in examples if category_of(each.strength) not in _RARE] or examples
    groups = [_group(_compared(holding.strength, strength), pair, Tone.BAD) for strength, pair in sorted(usual)]
    return Picture("Hands that beat yours", (*groups[:1], *groups[1:][1 - MOST_GROUPS :]))


def weaker_picture(holding: HalfHolding) -> Picture:
    """The kinds of hand just below one's own, which are those that would pay."""
    groups = (
        _group(_compared(holding.strength, strength), pair, Tone.GOOD)
        for strength, pair in sorted(_examples(holding, stronger=False), reverse=True)
        if category_of(strength) > Category.HIGH_CARD
    )
    return Picture("Hands that you beat", tuple(groups)[:MOST_GROUPS])


def blocker_picture(holding: HalfHolding) -> Picture:
    """Empty without a card that keeps the nuts from the others."""
    own, board, made = holding.half.cards_of(holding.hole), holding.board, category_of(holding.strength)
    suit, is_paired = flush_suit(board), len({card.rank for card in board}) < len(board)
    blocks = None if suit is None or is_paired else flush_blocker(holding.half, own, board, made, suit)
    if blocks is BlockerKind.NUT_FLUSH:
        key = max(card for card in own if card.suit == suit)
        return Picture("Your blocker", (_group("Nobody can have the nut flush", [key], Tone.GOOD),))
    if straight_blocker(own, board, made) is BlockerKind.TWO_STRAIGHT:
        straights = straights_allowed(rank_mask(board))
        needed = straights[max(straights)] & ~rank_mask(board)
        held = (card for card in own if needed >> card.rank & 1)
        return Picture("Your blockers", (_group("The nut straight needs these ranks", held, Tone.GOOD),))
    return Picture()


def own_hands_picture(holdings: Sequence[HalfHolding]) -> Picture:
    """The five cards that play, for each half and board."""
    groups = []
    for holding in holdings:
        if made := holding.half.best(holding.hole, holding.board):
            is_named = not holding.half.low and holding.kind is not MadeKind.NO_PAIR
            name = holding.names[0] if is_named else short_name(holding.half, made)
            groups.append(_group(f"{name} {holding.where}".strip(), made.cards))
    return Picture("Your hand" if len(groups) == 1 else "Your hands", tuple(groups[:MOST_GROUPS]))


def price_picture(advice: Advice) -> Picture:
    return Picture(meter=Meter("Your share of the pot", advice.equity, "A call needs", advice.price))


def category_words(category: Category) -> str:
    return "a " * (category not in _WITHOUT_ARTICLE) + _CATEGORY_NAMES[category]


def _compared(own: int, other: int) -> str:
    """The name of the other strength, for a player who has their own."""
    category, how = category_of(other), "better" if other > own else "worse"
    if category is not category_of(own):
        return category_words(category)
    if deciding_ranks(own) == deciding_ranks(other):
        return f"a {how} kicker"
    return "a " * (category not in _WITHOUT_ARTICLE) + f"{how} {_CATEGORY_NAMES[category]}"


def _examples(holding: HalfHolding, *, stronger: bool) -> list[_Example]:
    """For each category on that side, two cards that make its best hand and that the player does not hold."""
    own, held, found = holding.strength, set(holding.hole), {}
    for strength, pairs in pairs_by_strength(holding.half, holding.board):
        category = category_of(strength)
        if strength == own or (strength > own) != stronger or category in found:
            continue
        if not stronger and made_hand(holding.half, strength, holding.board).kind is MadeKind.NO_PAIR:
            continue
        if pair := next(filter(held.isdisjoint, pairs), None):
            found[category] = _Example(strength, tuple(sorted(pair, reverse=True)))
    return list(found.values())


def _group(label: str, cards: Iterable[Card], tone: Tone = Tone.PLAIN) -> CardGroup:
    return CardGroup(sentence_case(label), cards_text(cards), tone)
