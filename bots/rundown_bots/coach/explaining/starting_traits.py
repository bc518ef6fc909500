"""What is good and bad about a starting hand, each with the cards that make it so."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rundown_bots.coach.explanation import CardGroup, Tone
from rundown_engine.cards import ACE, RANK_NAMES, Card, Cards, cards_text
from rundown_engine.games import Game
from rundown_engine.naming import plural, rank_text
from rundown_engine.ranking import LOW_BITS

_TEN, _QUEEN, _KING = ACE - 4, ACE - 2, ACE - 1
_STRAIGHTS = [frozenset(rank % 13 for rank in range(low, low + 5)) for low in range(8, -2, -1)]


class StartingTrait(NamedTuple):
    words: str
    """To follow "with"."""
    label: str
    cards: Cards
    is_good: bool

    @property
    def group(self) -> CardGroup:
        return CardGroup(self.label, cards_text(self.cards), Tone.GOOD if self.is_good else Tone.BAD)


def traits_of(game: Game, hole: Cards) -> list[StartingTrait]:
    """The weightiest first."""
    cards = tuple(sorted(hole, reverse=True))
    if len(cards) == 2:
        return list(_holdem_traits(*cards))
    lows = list(_low_traits(cards)) if game.halves[-1].low else []
    straights = list(_straight_traits(cards, has_low=bool(lows)))
    found = [*lows, *_pair_traits(cards), *straights, *_suit_traits(cards)]
    connected = {card for trait in straights if len(trait.cards) < len(cards) for card in trait.cards}
    ranks = {card.rank for card in cards}
    connected |= {card for card in cards if card.rank >= _TEN - 2 and card.rank + 1 in ranks}
    working = {card for trait in found if trait.is_good for card in trait.cards}
    # A card that makes a pair, a flush or a low with another is not idle, however weak those are.
    connected |= {card for trait in found if len(trait.cards) == 2 for card in trait.cards}
    connected |= {card for card in cards if sum(other.rank == card.rank for other in cards) == 2}
    idle = tuple(card for card in cards if card not in working | connected and card.rank < _TEN)
    if working and idle and len(cards) == 4 and len(idle) <= 2:
        words = "a card that helps" if len(idle) == 1 else "two cards that help"
        found.append(StartingTrait(f"{words} little", "Little help to the others", idle, False))
    return found


def holdem_name(hole: Cards) -> str:
    """Two cards are quicker named than described."""
    high, low = sorted(hole, reverse=True)
    if high.rank == low.rank:
        return f"pocket {plural(high.rank)}"
    return f"{RANK_NAMES[high.rank]}-{RANK_NAMES[low.rank]} {'suited' if high.suit == low.suit else 'offsuit'}"


def _holdem_traits(high: Card, low: Card) -> Iterator[StartingTrait]:
    def trait(label: str, is_good: bool, cards: Cards = (high, low)) -> StartingTrait:
        return StartingTrait(holdem_name((high, low)), label, cards, is_good)

    gap = high.rank - low.rank
    if not gap:
        yield trait("A big pair" if high.rank >= _TEN else "A pair, which can flop a set", True)
        return
    if low.rank >= _TEN:
        yield trait("Make top pair with a good kicker", True)
    elif high.rank >= _KING:
        yield trait("A high card", True, (high,))
        yield trait("A weak kicker", False, (low,))
    elif high.rank < _TEN:
        yield trait("Seldom make top pair", False)
    if high.suit == low.suit:
        yield trait("Can make a flush", True)
    if gap == 1 and low.rank < _TEN:
        yield trait("Can make straights", True)
    elif gap > 1 and high.suit != low.suit and low.rank < _TEN:
        yield trait("Neither suited nor connected", False)


def _low_traits(cards: Cards) -> Iterator[StartingTrait]:
    lows = sorted({card.rank: card for card in cards if LOW_BITS[card.rank]}.values(), key=lambda c: LOW_BITS[c.rank])
    if len(lows) < 2:
        yield StartingTrait("no way to make a low", "Cannot make a low", cards, False)
        return
    best = tuple(lows[:2])
    name = "-".join(rank_text(card.rank) for card in best)
    if name in ("A-2", "A-3", "2-3", "A-4"):
        yield StartingTrait(f"{name} for the low", "Often make the best low", best, True)
    else:
        yield StartingTrait("only a weak low", "Make only a weak low", best, False)


def _pair_traits(cards: Cards) -> Iterator[StartingTrait]:
    counts = Counter(card.rank for card in cards)
    pairs = [rank for rank, count in counts.items() if count > 1]
    if len(high := [rank for rank in pairs if rank >= _TEN and counts[rank] == 2]) > 1:
        paired = tuple(card for card in cards if card.rank in high[:2])
        yield StartingTrait("two high pairs", "Two high pairs, which make big sets", paired, True)
        return
    for rank in pairs:
        same = tuple(card for card in cards if card.rank == rank)
        if len(same) > 2:
            yield StartingTrait(f"more {plural(rank)} than can play", "Only two of these can play", same, False)
        if rank >= _TEN:
            yield StartingTrait(f"a pair of {plural(rank)}", "A high pair, which makes big sets", same[:2], True)
        elif len(pairs) == 1 and len(same) == 2 and rank < _TEN - 2:
            yield StartingTrait("a small pair", "A small pair, whose set is often beaten", same, False)
    if len(pairs) > 1 and min(pairs) < _TEN:
        paired = tuple(card for card in cards if card.rank in pairs)
        words = "three pairs" if len(pairs) > 2 else "a second pair" if max(pairs) >= _TEN else "two pairs"
        yield StartingTrait(words, "More ways to flop a set", paired, True)


def _straight_traits(cards: Cards, *, has_low: bool) -> Iterator[StartingTrait]:
    by_rank = {card.rank: card for card in cards}
    straight = max(_STRAIGHTS, key=lambda ranks: len(ranks & by_rank.keys()))
    linked = tuple(card for rank, card in by_rank.items() if rank in straight)
    if len(linked) < 3:
        if len(by_rank) > 3:
            yield StartingTrait("ranks too far apart for straights", "Too far apart for straights", cards, False)
        return
    count = ("three", "four", "five")[len(linked) - 3]
    if linked[-1].rank >= _TEN:
        yield StartingTrait(f"{count} high cards", "Make the highest straights", linked, True)
    elif max(straight - {ACE}) >= _TEN - 2 or has_low:
        yield StartingTrait(f"{count} connected cards", "Make straights together", linked, True)
    else:
        yield StartingTrait("low connected cards", "Make only low straights", linked, False)


def _suit_traits(cards: Cards) -> Iterator[StartingTrait]:
    suits = [held for suit in range(4) if len(held := tuple(card for card in cards if card.suit == suit)) > 1]
    suits.sort(reverse=True)
    if not suits:
        yield StartingTrait("no two cards of a suit", "Cannot make a flush", cards, False)
    elif len(suits) > 1:
        yield StartingTrait(
            "flush chances in two suits", "Can make a flush in two suits", suits[0][:2] + suits[1][:2], True
        )
    elif suits[0][0].rank == ACE:
        yield StartingTrait("a suited ace", "Can make the nut flush", suits[0][:2], True)
    elif suits[0][0].rank >= _QUEEN:
        yield StartingTrait("a high suit", "Can make a high flush", suits[0][:2], True)
    if suits and suits[0][0].rank < _QUEEN:
        yield StartingTrait("no high suit", "Make only a small flush", suits[0][:2], False)
    if suits and len(cards) == 4 and len(suits[0]) > 2:
        yield StartingTrait("too many cards of one suit", "Only two of a suit can play", suits[0], False)
