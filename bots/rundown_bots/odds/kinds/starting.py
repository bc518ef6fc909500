"""The levels of the tree of starting hands: ranks, suits and low cards."""

from functools import cache

import numpy as np

from rundown_bots.odds.arrays import Bools, Ints
from rundown_bots.odds.kinds.board import low_masks
from rundown_bots.odds.kinds.tree import Labels, first_that_fits
from rundown_bots.odds.ranking.tables import RANK_COUNT
from rundown_bots.odds.starting_hands import sensibly_arranged
from rundown_engine.cards import ACE, RANKS
from rundown_engine.games import Game
from rundown_engine.ranking import LOW_BITS

_KING, _TEN, _SIX = (RANKS.index(rank) for rank in "KT6")
_GAP_NAMES = ("No gap", "One gap", "Two gaps")


def starting_levels(game: Game, holes: Ints, arranged: bool = False) -> list[Labels]:
    if game.is_arranged:
        cards = holes if arranged else sensibly_arranged(game, holes)
        holdem, omaha = (high_levels(cards[:, half.first_card : half.last_card]) for half in game.halves)
        return [_titled("Hold’em", holdem[0]), _titled("Omaha", omaha[0]), omaha[-1]]
    family, detail, suits = high_levels(holes)
    return [low_cards(holes), family, suits] if any(half.low for half in game.halves) else [family, detail, suits]


def high_levels(holes: Ints) -> tuple[Labels, Labels, Labels]:
    """The family, the kind within it, and the suits, for the cards of one high hand."""
    hands = _Hands(holes)
    return _holdem_levels(hands) if holes.shape[1] == 2 else _omaha_levels(hands)


def low_cards(holes: Ints) -> Labels:
    """By the two best cards for a low."""
    held = low_masks(holes)

    def has(ranks: str) -> Bools:
        wanted = sum(LOW_BITS[RANKS.index(rank)] for rank in ranks)
        found: Bools = held & wanted == wanted
        return found

    tests = {
        "A-2 with a 3 or 4": has("A23") | has("A24"),
        "A-2": has("A2"),
        "A-3": has("A3"),
        "2-3": has("23"),
        "A-4 or A-5": has("A4") | has("A5"),
        "Weak low": np.bitwise_count(held) >= 2,
    }
    return first_that_fits(tests, "No low")


class _Hands:
    """What the kinds are told apart by. A set of ranks is a mask with a bit for each."""

    def __init__(self, holes: Ints) -> None:
        by_suit = np.zeros((4, len(holes)), dtype=np.int16)
        for cards in holes.T.astype(np.int16):
            for suit in range(4):
                by_suit[suit] |= (cards & 3 == suit) << (cards >> 2)
        self.ranks, self.pairs, self.trips = np.zeros((3, len(holes)), dtype=np.int16)
        for of_suit in by_suit:
            self.trips |= self.pairs & of_suit
            self.pairs |= self.ranks & of_suit
            self.ranks |= of_suit
        lengths = np.bitwise_count(by_suit)
        self.suits, self.longest_suit = (lengths >= 2).sum(axis=0), lengths.max(axis=0)
        self.has_suited_ace = np.count_nonzero((lengths >= 2) & (by_suit >> ACE > 0), axis=0) > 0
        self.broadways = np.bitwise_count(self.ranks >> _TEN)


def _omaha_levels(hands: _Hands) -> tuple[Labels, Labels, Labels]:
    gaps, pair_count = _fewest_gaps(4)[hands.ranks], np.bitwise_count(hands.pairs)
    is_connected = _fewest_gaps(3)[hands.ranks] <= 1
    family = first_that_fits(
        {
            "Aces": hands.pairs >> ACE > 0,
            "Kings": hands.pairs >> _KING > 0,
            "Two pairs": pair_count > 1,
            "Other pairs": pair_count == 1,
            "Broadways": hands.broadways >= 4,
            "Rundowns": gaps < len(_GAP_NAMES),
            "Suited aces": hands.has_suited_ace,
        },
        "Other hands",
    )
    is_in = {name: family.places == place for place, name in enumerate(family.names)}
    big_pair, lower_pair = is_in["Aces"] | is_in["Kings"], is_in["Two pairs"] | is_in["Other pairs"]
    unpaired = is_in["Suited aces"] | is_in["Other hands"]
    detail = first_that_fits(
        {
            **_pair_sizes(hands, lower_pair & (hands.trips == 0)),
            "With a second pair": big_pair & (pair_count > 1) & (hands.trips == 0),
            "With connected cards": big_pair & (is_connected | (hands.broadways >= 3)) & (hands.trips == 0),
            "With loose cards": big_pair & (hands.trips == 0),
            "Three of a kind": hands.trips > 0,
            **{name: is_in["Rundowns"] & (gaps == count) for count, name in enumerate(_GAP_NAMES)},
            "Three broadways": unpaired & (hands.broadways == 3),
            "Three connected": unpaired & is_connected,
            "Unconnected": unpaired,
        },
        "",
    )
    suits = first_that_fits(
        {
            "Triple-suited": hands.suits == 3,
            "Double-suited": hands.suits == 2,
            "Single-suited": hands.longest_suit == 2,
            "Three or more of a suit": hands.longest_suit > 2,
        },
        "Rainbow",
    )
    return family, detail, suits


def _holdem_levels(hands: _Hands) -> tuple[Labels, Labels, Labels]:
    is_pair, gaps = hands.pairs > 0, _fewest_gaps(2)[hands.ranks]
    tests = {
        "Pairs": is_pair,
        "Broadways": hands.broadways == 2,
        "Ace and a low card": hands.ranks >> ACE > 0,
        "Connectors": gaps < len(_GAP_NAMES),
    }
    family = first_that_fits(tests, "Other hands")
    is_connector = family.places == family.names.index("Connectors")
    details = {
        "Aces": hands.pairs >> ACE > 0,
        "Kings": hands.pairs >> _KING > 0,
        **_pair_sizes(hands, is_pair),
        **{name: is_connector & (gaps == count) for count, name in enumerate(_GAP_NAMES)},
    }
    return family, first_that_fits(details, ""), first_that_fits({"Suited": hands.suits > 0, "Offsuit": ~is_pair}, "")


def _pair_sizes(hands: _Hands, among: Bools) -> dict[str, Bools]:
    """By the highest pair."""
    return {
        "Queens to tens": among & (hands.pairs >> _TEN > 0),
        "Nines to sixes": among & (hands.pairs >> _SIX > 0),
        "Fives to twos": among,
    }


@cache
def _fewest_gaps(length: int) -> Ints:
    """By a mask of ranks: how many ranks are missing within its closest `length`. An ace is also the lowest rank."""
    masks = np.arange(1 << RANK_COUNT)
    with_low_ace = masks << 1 | masks >> ACE
    gaps = np.full(len(masks), RANK_COUNT, dtype=np.uint8)
    for missing in reversed(range(len(_GAP_NAMES))):
        window = (1 << length + missing) - 1
        for lowest in range(RANK_COUNT):
            gaps[np.bitwise_count(with_low_ace >> lowest & window) >= length] = missing
    return gaps


def _titled(title: str, labels: Labels) -> Labels:
    return Labels(tuple(f"{title}: {name.lower()}" for name in labels.names), labels.places)
