"""The names of made hands and of players, and small helpers for sentences."""

import re
from collections.abc import Callable, Sequence

from rundown_engine.cards import ACE, RANK_NAMES, RANKS, UNKNOWN, Card, Cards
from rundown_engine.games import Game, Half, Made
from rundown_engine.ranking import Category, category_of, low_ranks_of, ranks_of

SECOND_PERSON = "You"
_WITH_ID = re.compile(r"(.*\S) +@ [\w-]{6,}")
_SHORT_NAMES = {Category.THREE_OF_A_KIND: "trips", Category.FOUR_OF_A_KIND: "quads"}


def plural(rank: int) -> str:
    return "sixes" if RANK_NAMES[rank] == "six" else RANK_NAMES[rank] + "s"


def rank_text(rank: int) -> str:
    return RANKS[rank].replace("T", "10")


def high_name(strength: int) -> str:
    """Such as `two pair, kings and nines`."""
    ranks = ranks_of(strength)
    top = ranks[0]
    match category_of(strength):
        case Category.HIGH_CARD:
            return f"{RANK_NAMES[top]} high"
        case Category.PAIR:
            return f"pair of {plural(top)}"
        case Category.TWO_PAIR:
            return f"two pair, {plural(top)} and {plural(ranks[2])}"
        case Category.THREE_OF_A_KIND:
            return f"three {plural(top)}"
        case Category.STRAIGHT:
            return f"{RANK_NAMES[top]}-high straight"
        case Category.FLUSH:
            return f"{RANK_NAMES[top]}-high flush"
        case Category.FULL_HOUSE:
            return f"full house, {plural(top)} full of {plural(ranks[3])}"
        case Category.FOUR_OF_A_KIND:
            return f"four {plural(top)}"
        case Category.STRAIGHT_FLUSH:
            return "royal flush" if top == ACE else f"{RANK_NAMES[top]}-high straight flush"


def low_name(strength: int) -> str:
    """Such as `7-5-4-2-A low`."""
    return "-".join(RANKS[rank] for rank in low_ranks_of(strength)) + " low"


def made_name(half: Half, made: Made) -> str:
    return low_name(made.strength) if half.low else high_name(made.strength)


def short_name(half: Half, made: Made) -> str:
    """Such as `two pair` or `7 low`."""
    if half.low:
        return f"{RANKS[low_ranks_of(made.strength)[0]]} low"
    category = category_of(made.strength)
    return _SHORT_NAMES.get(category, category.name.lower().replace("_", " "))


def holding_name(
    game: Game, hole: Cards, board: Cards, name: Callable[[Half, Made], str] = made_name, run: int = 0
) -> str:
    """What a shown hand makes in each half, on the board numbered `run` from 0. Empty before the flop."""
    if UNKNOWN in hole + board:
        return ""
    return " / ".join(name(half, made) for half in game.halves_on(run) if (made := half.best(hole, board)))


def spoken(cards: tuple[Card, ...]) -> str:
    """Cards as a screen reader should say them."""
    return ", ".join(card.name for card in cards)


def without_ids(names: Sequence[str]) -> tuple[str, ...]:
    """PokerNow's players are `name @ id`. The id is left out where the name alone tells who it is at the table.

    >>> without_ids(["Ada @ aaaaaaaaa1", "Bo @ bbbbbbbbb2", "Bo @ ccccccccc3"]), without_ids(["Ada @ anywhere", "Bo"])
    (('Ada', 'Bo @ bbbbbbbbb2', 'Bo @ ccccccccc3'), ('Ada @ anywhere', 'Bo'))
    """
    short = [found[1] for name in names if (found := _WITH_ID.fullmatch(name))]
    if len(short) < len(names):
        return tuple(names)
    taken = [*short, SECOND_PERSON]
    return tuple(alone if taken.count(alone) == 1 else name for name, alone in zip(names, short, strict=True))


def possessive(name: str) -> str:
    return "Your" if name == SECOND_PERSON else f"{name}’s"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def listed(words: Sequence[str], joint: str = "and") -> str:
    """Such as `a, b and c`."""
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if words[1:] else words[0]
