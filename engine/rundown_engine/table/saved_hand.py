"""The hand in progress as a saved game holds it: its setup and its actions, as JSON (T6)."""

from dataclasses import replace
from typing import Any

import msgspec

from rundown_engine.actions import Action, Call, DealBoard, DealHole, Fold, Muck, Raise, RunTwice, Show, Split
from rundown_engine.cards import Card, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import game_named
from rundown_engine.hand import Hand
from rundown_engine.hand_setup import Setup

# Saved games hold these names and the classes' fields, so a change to either needs a migration in `saved`.
_ACTIONS: dict[str, type[Action]] = {
    "hole": DealHole,
    "board": DealBoard,
    "fold": Fold,
    "call": Call,
    "raise": Raise,
    "split": Split,
    "show": Show,
    "muck": Muck,
    "run twice": RunTwice,
}
_NAMES = {kind: name for name, kind in _ACTIONS.items()}


class _SavedHand(msgspec.Struct):
    game: str
    setup: dict[str, Any]
    actions: list[tuple[str, Any]]


def hand_text(hand: Hand) -> str:
    setup = msgspec.to_builtins(hand.setup)
    del setup["game"]
    saved = _SavedHand(hand.setup.game.name, setup, [(_NAMES[type(action)], action) for action in hand.actions])
    return msgspec.json.encode(saved, enc_hook=repr).decode()


def hand_from(text: str) -> Hand:
    """The inverse of `hand_text`. It also reads the PHH that version 0.1.0 saved."""
    if not text.startswith("{"):
        from rundown_engine.table.to_history import hand_from_phh

        return hand_from_phh(text)
    try:
        saved = msgspec.json.decode(text, type=_SavedHand)
        game = game_named(saved.game)
        setup = msgspec.convert(saved.setup | {"game": msgspec.to_builtins(game)}, Setup)
        actions = [msgspec.convert(fields, _ACTIONS[name], dec_hook=_card) for name, fields in saved.actions]
    except (msgspec.DecodeError, KeyError) as error:
        raise InvalidInputError(f"its hand is not as Rundown saves one ({error})") from error
    hand = Hand.start(replace(setup, game=game))
    for action in actions:
        hand = hand.apply(action)
    return hand


def _card(_: type, text: object) -> Card:
    (card,) = parse_cards(str(text))  # msgspec reports a ValueError as its own.
    return card
