"""Which choices of cards are allowed, and the one that is made for a player who makes none (S1 to S4, X2, X4)."""

from rundown_engine.actions import Split, SplitBy
from rundown_engine.cards import UNKNOWN, Cards, cards_text
from rundown_engine.errors import IllegalActionError
from rundown_engine.games import Game


def check_choice(game: Game, seat: int, hole: Cards, chosen: Cards) -> None:
    """Unknown cards pass, since a recorded hand may keep a choice hidden."""
    known = [card for card in chosen if card != UNKNOWN]
    if len(chosen) != game.cards_chosen:
        fault = f"that is {len(chosen)}"
    elif twice := [card for card in known if known.count(card) > 1]:
        fault = f"{twice[0]} is used twice"
    elif strangers := tuple(card for card in known if card not in hole):
        fault = f"p{seat + 1} was not dealt {cards_text(strangers, ' ')}"
    else:
        return
    wanted = "an arrangement must be all twelve" if game.boards > 1 else "the Hold'em pair must be two"
    raise IllegalActionError(f"{wanted} of p{seat + 1}'s cards, not {cards_text(chosen)}: {fault}")


def split_without_confirming(game: Game, seat: int, hole: Cards, placed: Cards = ()) -> Split:
    """`placed` is in the order of a `Split`, with `UNKNOWN` in the empty places.

    >>> from rundown_engine.cards import parse_cards
    >>> from rundown_engine.games import GAMES
    >>> hole = parse_cards("2c3c4c5c 6c7c8c9c TcJcQcKc")
    >>> split_without_confirming(GAMES["omaha3b"], 0, hole, parse_cards("Kc?????? 2c")).cards
    (Kc, 3c, 4c, 5c, 2c, 6c, 7c, 8c, 9c, Tc, Jc, Qc)
    """
    size = game.cards_chosen
    places = (*placed, *[UNKNOWN] * size)[:size]
    known = [card for card in places if card != UNKNOWN]
    counts = len(known) == size or (game.arranging and game.arranging.keeps_placed_cards)
    if not (known and counts and len(set(known) & set(hole)) == len(known)):
        return Split(seat, hole[:size], SplitBy.DEFAULT)
    rest = (card for card in hole if card not in known)
    return Split(seat, tuple([next(rest) if card == UNKNOWN else card for card in places]), SplitBy.PICKED)
