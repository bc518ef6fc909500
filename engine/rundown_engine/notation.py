"""A short notation for setting up and playing hands in tests, docs and scripts.

>>> hand = deal("omaha", stacks=[57, 600, 48, 600], limit="no").play("48 call 57 call")
>>> hand.turn.call, hand.turn.can_raise
(9, False)
"""

from collections.abc import Sequence
from typing import Any

from rundown_engine.actions import Action, Call, DealBoard, DealHole, Fold, Muck, Raise, Show, Split
from rundown_engine.cards import UNKNOWN, parse_cards
from rundown_engine.errors import IllegalActionError
from rundown_engine.games import Limit, game_named
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import standard_setup


def deal(
    game: str,
    stacks: Sequence[int],
    limit: str | None = None,
    blinds: tuple[int, int] = (5, 10),
    holes: str = "",
    **options: Any,
) -> Hand:
    """A dealt hand. `holes` has a word for each of the first seats; `options` are those of `standard_setup`."""
    rules = game_named(game)
    hand = Hand.start(standard_setup(rules, Limit(limit or rules.default_limit), tuple(stacks), *blinds, **options))
    known = [parse_cards(word) for word in holes.split()]
    for seat in range(len(stacks)):
        hand = hand.apply(DealHole(seat, known[seat] if seat < len(known) else (UNKNOWN,) * rules.hole_size))
    return hand


def play(hand: Hand, text: str) -> Hand:
    """Each word is the next step: `fold`, `check`, `call`, `pot`, an amount to raise to, `show`, `muck`, or cards.

    Cards are the board, or while arranging the next seat's Hold'em pair.
    """
    for word in text.split():
        hand = hand.apply(_action(hand, word))
    return hand


def _action(hand: Hand, word: str) -> Action:
    if word in ("show", "muck"):
        if not hand.to_show:
            raise IllegalActionError(f"nobody is due to {word}")
        return Show(hand.to_show[0]) if word == "show" else Muck(hand.to_show[0])
    if word not in ("fold", "check", "call", "pot") and not word.isdecimal():
        cards = parse_cards(word)
        return Split(hand.to_arrange[0], cards) if hand.phase is Phase.ARRANGING else DealBoard(cards)
    turn = hand.turn
    if turn is None:
        raise IllegalActionError(f"nobody is due to act, so {word!r} cannot be played")
    if word == "check" and turn.call:
        raise IllegalActionError(f"p{turn.seat + 1} cannot check facing {turn.call}")
    if word == "pot":
        return Raise(turn.seat, min(turn.max_to or 0, hand.round.current_bet + hand.round.pot + turn.call))
    if word.isdecimal():
        return Raise(turn.seat, int(word))
    return Fold(turn.seat) if word == "fold" else Call(turn.seat)
