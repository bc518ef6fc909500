"""A short notation for setting up and playing hands in tests, docs and scripts.

>>> hand = deal("omaha", stacks=[57, 600, 48, 600], limit="no").play("48 call 57 call")
>>> hand.turn.call, hand.turn.can_raise
(9, False)
>>> deal("omaha", [1000] * 4, straddle="utg").turn.allowed()
'p4 may fold, call 20 or make it 30 to 75'
>>> deal("omaha", [1000] * 3, bomb_ante=20, boards=2).play("Ad3s3h Ts5c4c").boards
((Ad, 3s, 3h), (Ts, 5c, 4c))
>>> deal("holdem", [50, 50], holes="AsAh KsKh").play("call check 2c7d9h 40 call twice show show 3c 4d Kd 5s").nets
(0, 0)
"""

from collections.abc import Sequence
from typing import Any

from rundown_engine.actions import DealHole
from rundown_engine.cards import UNKNOWN, parse_cards
from rundown_engine.errors import InvalidInputError, check_whole_number, member_named
from rundown_engine.games import Limit, game_named
from rundown_engine.hand import Hand
from rundown_engine.hand_setup import standard_setup

MOST_CHIPS = 10**15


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
    betting = member_named(Limit, limit or rules.default_limit, "a limit")
    for amount in (*stacks, *blinds):
        check_whole_number("a stack or a blind", amount, 0, MOST_CHIPS)
    hand = Hand.start(standard_setup(rules, betting, tuple(stacks), *blinds, **options))
    known = [parse_cards(word) for word in holes.split()]
    if len(known) > len(stacks):
        raise InvalidInputError(f"there are {len(stacks)} players but cards for {len(known)}")
    for seat in range(len(stacks)):
        hand = hand.apply(DealHole(seat, known[seat] if seat < len(known) else (UNKNOWN,) * rules.hole_size))
    return hand
