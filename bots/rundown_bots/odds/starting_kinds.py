"""Kinds of starting hands. Every holding is of exactly one kind at each level of the tree.

>>> import numpy as np
>>> from rundown_engine.cards import parse_cards
>>> from rundown_engine.games import GAMES
>>> [kind] = starting_kinds(GAMES["omaha"], np.array([parse_cards("JsTh9s7h")]))
>>> [each.name for _, each in kind.walk()]
['Rundowns', 'One gap', 'Double-suited']
"""

from rundown_bots.odds.arrays import Ints
from rundown_bots.odds.kinds.starting import starting_levels
from rundown_bots.odds.kinds.tree import KindNode, tree_of
from rundown_bots.odds.ranges import check_hole_size
from rundown_engine.games import Game


def starting_kinds(game: Game, holes: Ints, arranged: bool = False) -> tuple[KindNode, ...]:
    """The tree for these rows of cards: by ranks, then by suits.

    Hi/Lo goes by the low cards first. SOHE goes by the Hold'em pair, then by the Omaha hand; its cards are split as
    a good player would, unless they are `arranged` with the pair first already.
    """
    check_hole_size(game, holes)
    return tree_of(starting_levels(game, holes, arranged))
