"""What stands out about a holding on a board, in a player's words."""

from itertools import combinations

from rundown_bots.coach.traps import best_by_holdem_rule, low_ranks, trap_words
from rundown_engine.cards import DECK, RANK_NAMES, SUIT_NAMES, Card, Cards
from rundown_engine.games import Game, Half
from rundown_engine.kinds.made import stronger_hands
from rundown_engine.naming import low_name, plural
from rundown_engine.ranking import LOW_BITS, Category, category_of

OFTEN_QUARTERED = 0.08
_FEWEST_OUTS = 4


def remark(game: Game, hole: Cards, board: Cards, quartered: float, *, bluffing: bool) -> str:
    """The one thing that matters most, or nothing."""
    if not board:
        return ""
    high = game.halves[-1] if game.is_arranged else game.halves[0]
    found = []
    if game.halves[-1].low:
        found += [_counterfeit(game.halves[-1], hole, board), _quarter(game.halves[-1], hole, board, quartered)]
    blocker = _blocker(high, hole, board)
    found += [_trap(high, hole, board), blocker if bluffing else "", _outs(high, hole, board), blocker]
    return next(filter(None, found), "")


def is_nuts(half: Half, hole: Cards, board: Cards) -> bool:
    """Whether no two unseen cards beat it as the board stands."""
    made = half.best(hole, board)
    if made is None:
        return False
    if half.low:
        lows = {card.rank: card for card in DECK if LOW_BITS[card.rank] and card not in hole + board}.values()
        others = (half.best(pair, board) for pair in combinations(lows, 2))
        return all(other is None or other.strength <= made.strength for other in others)
    return not stronger_hands(half, made.strength, hole, board)


def _trap(half: Half, hole: Cards, board: Cards) -> str:
    """Only the trap that Hold'em sets: a big hand from one private card or none, where the real one is small."""
    seeming, real = best_by_holdem_rule(half, hole, board), half.best(hole, board)
    if not (half.two_and_three and seeming and real) or sum(card in hole for card in seeming.cards) >= 2:
        return ""
    is_trap = category_of(seeming.strength) >= Category.STRAIGHT > category_of(real.strength)
    return trap_words(half, hole, board) if is_trap else ""


def _counterfeit(half: Half, hole: Cards, board: Cards) -> str:
    best_two, last = sorted(low_ranks(hole), key=LOW_BITS.__getitem__)[:2], board[-1].rank
    if len(board) < 4 or len(best_two) < 2 or last not in best_two or last in low_ranks(board[:-1]):
        return ""
    if len(low_ranks(board)) < 3 or is_nuts(half, hole, board):
        return ""
    if not (made := half.best(hole, board)):
        return f"The {RANK_NAMES[last]} counterfeited your low draw: it pairs your own, and makes you no low."
    left = f"only a {low_name(made.strength)}"
    return f"The {RANK_NAMES[last]} counterfeited your low, and leaves you {left.replace('a 8', 'an 8')}."


def _quarter(half: Half, hole: Cards, board: Cards, quartered: float) -> str:
    if quartered < OFTEN_QUARTERED or not half.best(hole, board):
        return ""
    return f"Your low is often shared: {quartered:.0%} of the time you get a quarter or less."


def _blocker(half: Half, hole: Cards, board: Cards) -> str:
    made = half.best(hole, board)
    if (
        made is None
        or category_of(made.strength) >= Category.STRAIGHT
        or len({card.rank for card in board}) < len(board)
    ):
        return ""
    suits = [card.suit for card in board]
    suit = max(range(4), key=suits.count)
    if suits.count(suit) >= 3:
        key = max(card for card in DECK if card.suit == suit and card not in board)
        return f"Your {RANK_NAMES[key.rank]} of {SUIT_NAMES[suit]} blocks the nut flush." * (key in hole)
    ranks = [card.rank for card in hole]
    for rank in sorted({rank for rank in ranks if ranks.count(rank) > 1}, reverse=True):
        if _straight_needs(rank, board):
            return f"Your pair of {plural(rank)} blocks the nut straight."
    return ""


def _straight_needs(rank: int, board: Cards) -> bool:
    out = {card.rank for card in board}
    straights = ({each % 13 for each in range(low, low + 5)} for low in range(8, -2, -1))
    return rank in next((straight - out for straight in straights if len(straight & out) >= 3), ())


def _outs(half: Half, hole: Cards, board: Cards) -> str:
    made = half.best(hole, board)
    if len(board) == 5 or made is None or category_of(made.strength) >= Category.THREE_OF_A_KIND:
        return ""
    outs = [card for card in DECK if card not in hole + board and _completes_a_draw(half, hole, board, card)]
    if len(outs) < _FEWEST_OUTS:
        return ""
    nuts = sum(is_nuts(half, hole, (*board, card)) for card in outs)
    if nuts == len(outs):
        return f"All {len(outs)} of your outs to a straight or flush make the nuts."
    return f"Of your {len(outs)} outs to a straight or flush, {nuts or 'none'} make{'s' * (nuts < 2)} the nuts."


def _completes_a_draw(half: Half, hole: Cards, board: Cards, card: Card) -> bool:
    made = half.best(hole, (*board, card))
    return made is not None and category_of(made.strength) in (
        Category.STRAIGHT,
        Category.FLUSH,
        Category.STRAIGHT_FLUSH,
    )
