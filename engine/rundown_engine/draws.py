"""What a player holds and draws to, in a player's words and by each half's own rule (G4)."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from rundown_engine.cards import RANK_NAMES, SUITS, UNKNOWN, Cards
from rundown_engine.games import Game, Half
from rundown_engine.kinds.blockers import BlockerKind, flush_blocker
from rundown_engine.kinds.flushes import FLUSH_DRAWS, FlushDrawKind, flush_draw
from rundown_engine.kinds.lows import LOW_DRAWS, LowKind, low_hand
from rundown_engine.kinds.made import FLUSHES, SETS, MadeHand, MadeKind, flush_suit, made_hand, stronger_hands
from rundown_engine.kinds.straights import StraightDrawKind, straight_draw
from rundown_engine.naming import high_name, listed, low_name, plural, rank_text, sentence_case
from rundown_engine.ranking import LOW_BITS, Category, category_of, ranks_of

SEPARATOR = " · "
_WARNING = "loses to"
_STRAIGHTS = [frozenset(rank % 13 for rank in range(low, low + 5)) for low in range(-1, 9)]
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_WITH_ARTICLE = {
    Category.STRAIGHT_FLUSH: "a straight flush",
    Category.FOUR_OF_A_KIND: "quads",
    Category.FULL_HOUSE: "a full house",
    Category.FLUSH: "a flush",
    Category.STRAIGHT: "a straight",
    Category.THREE_OF_A_KIND: "three of a kind",
    Category.TWO_PAIR: "two pair",
    Category.PAIR: "a pair",
    Category.HIGH_CARD: "a high card",
}
_PAIR_WORDS = {
    MadeKind.OVERPAIR: "pair of {}, an overpair",
    MadeKind.TOP_PAIR_TOP_KICKER: "top pair of {}, top kicker",
    MadeKind.TOP_PAIR: "top pair of {}",
    MadeKind.POCKET_PAIR: "pair of {}",
    MadeKind.MIDDLE_PAIR: "middle pair of {}",
    MadeKind.BOTTOM_PAIR: "bottom pair of {}",
    MadeKind.UNDERPAIR: "pair of {}, an underpair",
}
_STRAIGHT_DRAW_WORDS = {
    StraightDrawKind.WRAP: "wrap",
    StraightDrawKind.OPEN_ENDED: "straight draw",
    StraightDrawKind.GUTSHOT: "gutshot",
    StraightDrawKind.REDRAW: "redraw",
}


def describe(game: Game, hole: Cards, board: Cards) -> str:
    """One line for all of a game's halves.

    >>> from rundown_engine.cards import parse_cards
    >>> from rundown_engine.games import GAMES
    >>> describe(GAMES["omaha"], parse_cards("AsKsKdJc"), parse_cards("Kh9s2s"))
    'Top set of kings · nut flush draw'
    >>> describe(GAMES["omaha"], parse_cards("7s3sAhAd"), parse_cards("KsTs4s4d"))
    'Flush with the seven, sixth best · loses to a full house'
    """
    lines = [line for half in game.halves if (line := describe_half(half, hole, board))]
    return sentence_case(SEPARATOR.join(lines))


@lru_cache(maxsize=8)
def describe_by_board(game: Game, hole: Cards, boards: tuple[Cards, ...]) -> tuple[str, ...]:
    """A line for each board of a game with several. `hole` is in their order, and a hand may still have `UNKNOWN` gaps.

    A card of another hand or board is no out.

    >>> from rundown_engine.cards import parse_cards
    >>> from rundown_engine.games import GAMES
    >>> flops = tuple(map(parse_cards, ("Kh9s4s", "JdTc2h", "8c5d2c")))
    >>> describe_by_board(GAMES["omaha3b"], parse_cards("AsKdKc7s QsKs???? Ac??????"), flops)
    ('Top set of kings · nut flush draw', 'King high · straight draw, 5 outs', '')
    """
    seen, lines = [card for card in sum(boards, hole) if card != UNKNOWN], []
    for half, board in zip(game.hands, boards, strict=True):
        own = tuple(card for card in half.cards_of(hole) if card != UNKNOWN)
        elsewhere = tuple(card for card in seen if card not in own + board)
        own_first = replace(half, first_card=0, last_card=len(own))
        lines.append(sentence_case(describe_half(own_first, own + elsewhere, board)) if len(own) > 1 else "")
    return tuple(lines)


def describe_half(half: Half, hole: Cards, board: Cards) -> str:
    """Its `phrases`, with a warning where a hand looks stronger than the board lets it be."""
    words = phrases(half, hole, board)
    made = half.best(hole, board) if words and not half.low else None
    if made and made_hand(half, made.strength, board).kind not in (MadeKind.NO_PAIR, MadeKind.BOARD_PLAYS):
        category = category_of(made.strength)
        above = {category_of(other) for other in stronger_hands(half, made.strength, hole, board)}
        # Quads and straight flushes are too rare to warn of.
        threats = [each for each in (Category.STRAIGHT, Category.FLUSH, Category.FULL_HOUSE) if each > category]
        if category >= Category.THREE_OF_A_KIND and (found := [each for each in threats if each in above]):
            words.append(f"{_WARNING} {listed([_WITH_ARTICLE[each] for each in found], 'or')}")
    return SEPARATOR.join(words)


def without_warnings(description: str) -> str:
    """For a hand whose rivals are face up, where it no longer matters what they might have had.

    >>> without_warnings("Top set of kings · loses to a straight or a flush · no low")
    'Top set of kings · no low'
    """
    return re.sub(f"{SEPARATOR}{_WARNING}[a-z ,]*[a-z]", "", description)


def phrases(half: Half, hole: Cards, board: Cards) -> list[str]:
    """The made hand, then its draws and blockers."""
    if UNKNOWN in hole + board:
        return []
    own = half.cards_of(hole)
    if half.low:
        return [_low_phrase(half, own, board)]
    made = half.best(hole, board)
    if made is None:
        return _starting_phrases(own)
    category, suit = category_of(made.strength), flush_suit(board)
    found = [_made_phrase(made_hand(half, made.strength, board), made.strength)]
    found += _flush_draws(half, own, board, category) + _straight_draws(half, hole, board, category)
    if suit is not None and flush_blocker(half, own, board, category, suit) is BlockerKind.NUT_FLUSH:
        # In Hold'em the same card is a draw, until the river.
        found += [] if "nut flush draw" in found else ["nut flush blocker"]
    return found


def beaten_by(half: Half, hole: Cards, board: Cards) -> str:
    """All that another player could hold to beat a high hand as the board stands. Empty for the nuts.

    >>> from rundown_engine.cards import parse_cards
    >>> from rundown_engine.games import HIGH
    >>> beaten_by(HIGH, parse_cards("7s3sAhAd"), parse_cards("KsTs4s4d"))
    'a better flush, a full house or quads'
    """
    made = half.best(hole, board)
    if made is None or half.low:
        return ""
    categories = sorted({category_of(other) for other in stronger_hands(half, made.strength, hole, board)})
    names = [_WITH_ARTICLE[category] for category in categories]
    if category_of(made.strength) in categories:
        names[0] = f"a better {names[0][2:]}" if names[0].startswith("a ") else f"better {names[0]}"
    return listed(names, "or") if names else ""


def _nth_best(place: int) -> str:
    return f"{_ORDINALS[place - 2]} best" if place - 2 < len(_ORDINALS) else "one of the worst"


def _starting_phrases(own: Cards) -> list[str]:
    counts = Counter(card.rank for card in own)
    pairs = sorted((rank for rank, count in counts.items() if count > 1), reverse=True)
    found = []
    if len(pairs) > 1:
        found.append(listed([plural(rank) for rank in pairs], "and"))
    elif pairs:
        found.append(f"pair of {plural(pairs[0])}" + (" (only two play)" if counts[pairs[0]] > 2 else ""))
    suited = sum(count > 1 for count in Counter(card.suit for card in own).values())
    if len(own) == 2:
        joined = any({rank, (rank + 1) % 13} == set(counts) for rank in counts)
        ranks = "-".join(map(rank_text, sorted(counts, reverse=True)))
        return found or [f"{ranks} {'suited' if suited else 'offsuit'}{' connectors' if joined and suited else ''}"]
    found.append(("rainbow", "single-suited", "double-suited", "triple-suited")[suited])
    if any(len(straight & counts.keys()) >= 4 for straight in _STRAIGHTS):
        found.append("rundown")
    return found


def _made_phrase(made: MadeHand, strength: int) -> str:
    kind, name, category, ranks = made.kind, high_name(strength), category_of(strength), ranks_of(strength)
    if kind in _PAIR_WORDS and category is Category.TWO_PAIR:
        shared = ranks[2] if made.own_ranks[0] == ranks[0] else ranks[0]
        return f"two pair, {plural(made.own_ranks[0])} and the board’s {plural(shared)}"
    if kind in _PAIR_WORDS:
        return _PAIR_WORDS[kind].format(plural(ranks[0]))
    if kind in SETS:
        return f"{kind.value.lower()} of {plural(ranks[0])}"
    if kind in FLUSHES[1:]:
        # Not "seven-high": a showdown names a flush by its highest card, which is often the board's.
        name = f"flush with the {RANK_NAMES[made.own_ranks[0]]}"
    match kind:
        case MadeKind.BOARD_PLAYS:
            return f"{name}, the board plays"
        case MadeKind.NO_PAIR if category is not Category.HIGH_CARD:
            return f"{name} on the board"
        case MadeKind.TRIPS | MadeKind.TRIPS_TOP_KICKER:
            return f"trip {plural(ranks[0])}{'' if kind is MadeKind.TRIPS else ', top kicker'}"
        case MadeKind.TOP_TWO | MadeKind.BOTTOM_TWO:
            return f"{'top' if kind is MadeKind.TOP_TWO else 'bottom'} {name}"
        case MadeKind.NUT_STRAIGHT:
            return f"nut straight to the {RANK_NAMES[ranks[0]]}"
        case MadeKind.NUT_FLUSH:
            return "nut flush"
        case MadeKind.TOP_FULL_HOUSE:
            return f"top {name}"
        case MadeKind.UNDERFULL:
            return f"{name}, an underfull"
    return f"{name}, {_nth_best(made.place)}" if made.place else name


def _flush_draws(half: Half, own: Cards, board: Cards, made: Category) -> list[str]:
    kinds = [flush_draw(half, own, board, made, suit) for suit in range(len(SUITS))]
    found = [
        kind.value.lower() if kind in (FlushDrawKind.NUT, FlushDrawKind.SECOND) else "flush draw"
        for kind in FLUSH_DRAWS
        for _ in range(kinds.count(kind))
    ]
    return found if len(set(found)) == len(found) else [f"two {found[0]}s"]


def _straight_draws(half: Half, hole: Cards, board: Cards, made: Category) -> list[str]:
    kind, outs, nut_outs = straight_draw(half, hole, board, made)
    if not outs:
        return []
    words = f"{_STRAIGHT_DRAW_WORDS[kind]}, {outs} {'out' if outs == 1 else 'outs'}"
    if kind is not StraightDrawKind.WRAP:
        return [words]
    can_be_the_nuts = flush_suit(board) is None and len({card.rank for card in board}) == len(board)
    count = "all" if nut_outs == outs else nut_outs or "none"
    return [f"{words} ({count} to the {'nuts' if can_be_the_nuts else 'nut straight'})"]


def _low_phrase(half: Half, own: Cards, board: Cards) -> str:
    if not board:
        ranks = sorted({card.rank for card in own if LOW_BITS[card.rank]}, key=LOW_BITS.__getitem__)
        return "-".join(map(rank_text, ranks[:2])) + " for low" if len(ranks) > 1 else "no low possible"
    low = low_hand(own, board)
    if made := half.best(own, board):
        name = low_name(made.strength)
        return f"{name} (the nuts)" if low.kind is LowKind.NUT else f"{name}, {_nth_best(low.place)}"
    if low.kind in LOW_DRAWS:
        return low.kind.value.lower() + (" with a backup" if low.is_protected else "")
    return "no low yet" if low.kind is LowKind.BACKDOOR else "no low"
