"""What a player holds and draws to, in a player's words and by each half's own rule (G4)."""

from collections import Counter
from itertools import combinations

from rundown_engine.cards import ACE, DECK, UNKNOWN, Cards
from rundown_engine.games import Game, Half, Made
from rundown_engine.naming import high_name, low_name, plural, rank_text, sentence_case
from rundown_engine.ranking import LOW_BITS, Category, category_of, low_of_mask, ranks_of

SEPARATOR = " · "
_STRAIGHTS = [frozenset(rank % 13 for rank in range(low, low + 5)) for low in range(-1, 9)]
_LOW_RANK_BITS = sorted(bit for bit in LOW_BITS if bit)


def describe(game: Game, hole: Cards, board: Cards) -> str:
    """One line for all of a game's halves.

    >>> from rundown_engine.cards import parse_cards
    >>> from rundown_engine.games import GAMES
    >>> describe(GAMES["omaha"], parse_cards("AsKsKdJc"), parse_cards("Kh9s2s"))
    'Set of kings · nut flush draw'
    """
    return sentence_case(SEPARATOR.join(phrase for half in game.halves for phrase in phrases(half, hole, board)))


def phrases(half: Half, hole: Cards, board: Cards) -> list[str]:
    if UNKNOWN in hole + board:
        return []
    own = half.cards_of(hole)
    if half.low:
        return _low_phrases(half, own, board)
    made = half.best(hole, board)
    if made is None:
        return _starting_phrases(own)
    category = category_of(made.strength)
    found = [_made_phrase(made, own, board)]
    if len(board) < 5:
        if category < Category.FLUSH:
            found += _flush_draws(half, own, board)
        if category < Category.STRAIGHT:
            found += _straight_draws(half, own, board)
    return found


def _starting_phrases(own: Cards) -> list[str]:
    counts = Counter(card.rank for card in own)
    pairs = sorted((rank for rank, count in counts.items() if count > 1), reverse=True)
    found = []
    if len(pairs) > 1:
        found.append(", ".join(map(plural, pairs[:-1])) + " and " + plural(pairs[-1]))
    elif pairs:
        found.append(f"pair of {plural(pairs[0])}" + (" (only two play)" if counts[pairs[0]] > 2 else ""))
    suited = sum(count > 1 for count in Counter(card.suit for card in own).values())
    if len(own) == 2:
        joined = any({rank, (rank + 1) % 13} == set(counts) for rank in counts)
        ranks = "-".join(map(rank_text, sorted(counts, reverse=True)))
        return found or [f"{ranks} {'suited' if suited else 'offsuit'}" + " connectors" * joined]
    found.append(("rainbow", "single-suited", "double-suited", "triple-suited")[suited])
    if any(len(straight & counts.keys()) >= 4 for straight in _STRAIGHTS):
        found.append("rundown")
    return found


def _made_phrase(made: Made, own: Cards, board: Cards) -> str:
    category, top = category_of(made.strength), ranks_of(made.strength)[0]
    name = high_name(made.strength)
    if category in (Category.PAIR, Category.THREE_OF_A_KIND):
        held = sum(card.rank == top and card in own for card in made.cards)
        if not held:
            return f"{name} on the board"
        if category is Category.THREE_OF_A_KIND:
            on_board = sum(card.rank == top for card in board)
            return f"set of {plural(top)}" if on_board == 1 else f"trip {plural(top)}"
    return name


def _flush_draws(half: Half, own: Cards, board: Cards) -> list[str]:
    found = []
    for suit in range(4):
        held = [card for card in own if card.suit == suit]
        out = [card for card in board if card.suit == suit]
        drawing = len(held) >= 2 and len(out) == 2 if half.two_and_three else held and len(held) + len(out) == 4
        if drawing:
            best_left = max(card for card in DECK if card.suit == suit and card not in out)
            found.append("nut flush draw" if best_left in held else "flush draw")
    return found if len(set(found)) == len(found) else [f"two {found[0]}s"]


def _straight_draws(half: Half, own: Cards, board: Cards) -> list[str]:
    held, out = {card.rank for card in own}, {card.rank for card in board}

    def makes_straight(ranks: set[int]) -> bool:
        if not half.two_and_three:
            return any(straight <= ranks | held and not straight <= ranks for straight in _STRAIGHTS)
        return any(
            straight - set(pair) <= ranks for straight in _STRAIGHTS for pair in combinations(straight & held, 2)
        )

    wanted = {rank for rank in range(ACE + 1) if makes_straight(out | {rank})}
    outs = sum(card.rank in wanted and card not in own + board for card in DECK)
    if not outs:
        return []
    kind = "gutshot" if len(wanted) == 1 else "straight draw" if len(wanted) == 2 else "wrap"
    return [f"{kind}, {outs} out{'s' * (outs > 1)}"]


def _low_phrases(half: Half, own: Cards, board: Cards) -> list[str]:
    held = sorted({LOW_BITS[card.rank] for card in own} - {0})
    out = sorted({LOW_BITS[card.rank] for card in board} - {0})
    if not board:
        names = ["A2345678"[bit.bit_length() - 1] for bit in held[:2]]
        return ["-".join(names) + " for low" if len(held) > 1 else "no low possible"]
    if made := half.best(own, board):
        return [low_name(made.strength) + " (the nuts)" * (made.strength == _best_low(_LOW_RANK_BITS, out))]
    if len(board) < 5:
        lows = {bit: _best_low(held, [*out, bit]) for bit in _LOW_RANK_BITS if bit not in out}
        if any(lows.values()):
            nuts = all(low == _best_low(_LOW_RANK_BITS, [*out, bit]) for bit, low in lows.items() if low)
            return ["nut low draw" if nuts else "low draw"]
    return ["no low yet" if len(board) == 3 and out and len(held) > 1 else "no low"]


def _best_low(held: list[int], out: list[int]) -> int:
    triples = [sum(triple) for triple in combinations(out, 3)]
    return max((low_of_mask(sum(pair) | triple) for pair in combinations(held, 2) for triple in triples), default=0)
