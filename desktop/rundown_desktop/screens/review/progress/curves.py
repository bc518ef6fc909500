"""Winnings hand by hand, as running totals."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rundown_engine.library import stats
from rundown_engine.library.store import Store

Floats = NDArray[np.float64]


class Lines(NamedTuple):
    """Each starts at zero, so item n is the total after n hands."""

    winnings: Floats
    adjusted: Floats
    showdown: Floats
    no_showdown: Floats


class Curves(NamedTuple):
    ids: NDArray[np.int64]
    amounts: Lines
    big_blinds: Lines


def curves(store: Store, scope: stats.Scope) -> Curves:
    """The scope must keep to one purse for the amounts to mean anything."""
    columns = [np.fromstring(text, np.int64, sep=",") for text in stats.result_columns(store, scope)]
    order = np.lexsort((columns[1], columns[0]))
    _, ids, net, luck, big_blind, decimals, showdown = (each[order] for each in columns)

    def lines(worth: Floats) -> Lines:
        won = net * worth
        by_hand = won, won - luck * worth / stats.LUCK_STEPS, won * (showdown > 0), won * (showdown == 0)
        return Lines(*(np.concatenate([[0], np.cumsum(each)]) for each in by_hand))

    return Curves(ids, lines(10.0 ** -decimals.clip(0, 20)), lines(1 / big_blind.clip(1)))
