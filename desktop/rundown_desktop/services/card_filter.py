"""Picking stored hands by the player's cards, in range notation."""

from collections.abc import Sequence

import numpy as np

from rundown_bots.odds.notation.listing import ParsedRange, parse_range
from rundown_engine.cards import RANKS, SUITS
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES
from rundown_engine.library.search import CardTest

_NO_CARD = 100
_RANK_OF, _SUIT_OF = np.full(256, _NO_CARD), np.full(256, _NO_CARD)
_RANK_OF[list(RANKS.encode())] = range(len(RANKS))
_SUIT_OF[list(SUITS.encode())] = range(len(SUITS))


def card_test(text: str, only_game: str | None = None) -> CardTest:
    """A range that only some games can hold, such as five named cards, finds hands of those.

    In Three-Board Omaha it is a range of Omaha, which any one of the three hands may fit.
    """
    ranges: dict[str, ParsedRange] = {}
    errors = []
    for name in [only_game] if only_game else GAMES:
        try:
            ranges[name] = parse_range(text, GAMES["omaha" if GAMES[name].boards > 1 else name])
        except InvalidInputError as error:
            errors.append(error)
    if not ranges:
        raise InvalidInputError(f"the cards {text[:40]!r} are no range: {errors[-1]}")

    def test(game: str, holes: str) -> Sequence[bool]:
        if game not in ranges:
            return []
        hands, size = GAMES[game].boards, GAMES[game].hole_size
        text = holes.encode("ascii", "replace")
        letters = np.frombuffer(text, np.uint8, len(text) - len(text) % (2 * size)).reshape(-1, size // hands, 2)
        cards = 4 * _RANK_OF[letters[..., 0]] + _SUIT_OF[letters[..., 1]]
        fits = (cards < _NO_CARD).all(axis=1)  # Unknown cards are in no range.
        if fits.any():
            fits[fits] = ranges[game].matches(cards[fits])
        wanted: list[bool] = fits.reshape(-1, hands).any(axis=1).tolist()
        return wanted

    return test
