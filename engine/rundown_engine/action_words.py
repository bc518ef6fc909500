"""The words of the short notation, which `Hand.play` describes."""

from rundown_engine.actions import Action, Call, DealBoard, Fold, Muck, Raise, RunTwice, Show, Split
from rundown_engine.betting import Round, Turn
from rundown_engine.cards import parse_cards
from rundown_engine.errors import IllegalActionError

_MOST_DIGITS = 20


def action_named(
    word: str, betting: Round, turn: Turn | None, to_show: tuple[int, ...], to_split: int | None
) -> Action:
    """The action that a word stands for, given who is due to bet, to show and to split."""
    if word == "twice":
        return RunTwice()
    if word in ("show", "muck"):
        if not to_show:
            raise IllegalActionError(f"nobody is due to {word}")
        return Show(to_show[0]) if word == "show" else Muck(to_show[0])
    if word not in ("fold", "check", "call", "pot") and not word.isdecimal():
        cards = parse_cards(word)
        return DealBoard(cards) if to_split is None else Split(to_split, cards)
    if turn is None:
        raise IllegalActionError(f"nobody is due to act, so {word!r} cannot be played")
    if word == "check" and turn.call:
        raise IllegalActionError(f"p{turn.seat + 1} cannot check facing {turn.call}")
    if word == "pot":
        return Raise(turn.seat, min(turn.max_to or 0, betting.current_bet + betting.pot + turn.call))
    if word.isdecimal():
        if len(word) > _MOST_DIGITS:
            raise IllegalActionError(f"an amount has at most {_MOST_DIGITS} digits", turn.allowed())
        return Raise(turn.seat, int(word))
    return Fold(turn.seat) if word == "fold" else Call(turn.seat)
