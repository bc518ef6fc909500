"""Arranging and equity in Three-Board Omaha, against plain counts by the engine's own ranking."""

import random
from itertools import combinations

import numpy as np
import pytest

from rundown_bots.odds.all_in import expected_nets
from rundown_bots.odds.arrays import combinations_of
from rundown_bots.odds.equity import equity, shares_over_boards
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.spot_breakdown import breakdown_of
from rundown_bots.odds.spot_text import read_spot
from rundown_bots.odds.three_boards.arrangements import ARRANGEMENT_COUNT, Arrangements
from rundown_bots.odds.three_boards.flops import GAME, flops_of
from rundown_engine.cards import DECK, cards_text, parse_cards
from rundown_engine.dealer import shuffled
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import HIGH
from rundown_engine.notation import deal

DECK_IN_USE = shuffled(random.Random(4))
HOLE, OTHER = DECK_IN_USE[:12], DECK_IN_USE[12:24]
FLOPS = (DECK_IN_USE[24:27], DECK_IN_USE[27:30], DECK_IN_USE[30:33])
BOARDS = dict(zip(("board", "second_board", "third_board"), map(cards_text, FLOPS), strict=True))


def counted(holes):
    """The first hand's share of each board, over every turn and river."""
    left = [card for card in DECK if card not in sum(holes, ()) + sum(FLOPS, ())]
    shares = []
    for number, flop in enumerate(FLOPS):
        made = [
            [HIGH.best(GAME.hands_of(hole)[number], flop + more).strength for hole in holes]
            for more in combinations(left, 2)
        ]
        shares.append(np.mean([(each[0] == max(each)) / each.count(max(each)) for each in made]))
    return shares


def test_every_arrangement_is_ranked_once_and_the_best_comes_first():
    ranked = Arrangements(HOLE, FLOPS)
    every = ranked.best(10**6)
    assert len({each.hands for each in every}) == ARRANGEMENT_COUNT
    assert all(sorted(each.cards) == sorted(HOLE) for each in every)
    assert (np.diff([each.share for each in every]) <= 1e-12).all()
    assert ranked.of(every[500].cards) == every[500]
    assert (ranked.place_of(every[0]), ranked.best(3)) == (1, every[:3])


@pytest.mark.parametrize("opponents", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_one_deal_gives_the_shares_that_the_engine_counts(opponents, seed):
    flops = flops_of(FLOPS)
    dealt = flops.dealt(np.random.default_rng(seed), 1, HOLE)[0, : 12 * opponents].reshape(opponents, 12)
    theirs = [tuple(DECK[card] for card in hole) for hole in flops.arranger(opponents).arranged(dealt)]
    assert Arrangements(HOLE, FLOPS, opponents, seed, deals=1).of(HOLE).shares == pytest.approx(
        counted([HOLE, *theirs])
    )


def test_an_opponent_takes_the_arrangement_with_the_highest_score():
    flops = flops_of(FLOPS)
    numbers = {frozenset(four): number for number, four in enumerate(flops.unseen[combinations_of(43, 4)].tolist())}
    scores = flops.scores(1).tolist()

    def score(*hands):
        return sum(scores[numbers[frozenset(hand)]][board] for board, hand in enumerate(hands))

    for hole in (HOLE, OTHER):
        every = (
            score(first, second, {*hole} - {*first, *second})
            for first in combinations(hole, 4)
            for second in combinations({*hole} - {*first}, 4)
        )
        assert score(*flops.arranger(1).arranged(np.array([hole], dtype=np.uint8)).reshape(3, 4).tolist()) == max(every)


def test_each_set_goes_to_its_board():
    flops = tuple(map(parse_cards, ("Ad7c2s", "Kd8h3c", "Qc9d4h")))
    (best,) = Arrangements(parse_cards("QsQhAsAhKsKh 2c2d3d3h4c4d"), flops).best()
    assert [cards_text(hand[:2]) for hand in best.hands] == ["AsAh", "KsKh", "QsQh"]


@pytest.mark.parametrize("opponents", [1, 2])
def test_equity_against_random_agrees_and_arranged_hands_are_far_stronger_than_random_fours(opponents):
    (best,) = Arrangements(HOLE, FLOPS, opponents).best()
    own = "/".join(map(cards_text, best.hands))

    def odds(text):
        return equity(read_spot("omaha3b", [own, *[text] * opponents], **BOARDS), trials=4000, seed=1).players[0]

    assert [board.share for board in odds("random").boards] == pytest.approx(best.shares, abs=0.03)
    assert odds("random/random/random").equity > best.share + 0.15


def test_known_hands_are_counted_exactly():
    odds = equity(Spot(GAME, (HOLE, OTHER)).on_boards(FLOPS), exact=True).players[0]
    assert [board.share for board in odds.boards] == pytest.approx(counted([HOLE, OTHER]))
    assert shares_over_boards(GAME, (HOLE, OTHER), FLOPS)[0] == pytest.approx(odds.equity)


def test_an_all_in_before_the_flops_is_settled_from_the_arrangements():
    holes, rest = f"{cards_text(HOLE)} {cards_text(OTHER)}", cards_text(DECK_IN_USE[33:39], " ")
    hand = deal("omaha3b", [30, 30], holes=holes).play(f"pot call {' '.join(BOARDS.values())} {holes} show show {rest}")
    assert expected_nets(hand)[0] == pytest.approx(60 * np.mean(counted([HOLE, OTHER])) - 30)


def test_a_part_may_be_a_range_on_its_own_board():
    spot = read_spot("omaha3b", ["set/set/2c2d**", "random"], "Ad7c2s", second_board="Kd8h3c", third_board="Qc9d4h")
    assert {card >> 2 for card in np.bincount(spot.holdings[0].hands[1].holes.ravel()).argsort()[-9:]} == {11, 6, 1}
    assert equity(spot, trials=1000, seed=1).players[0].boards[0].share > 0.55
    for seat in range(2):
        assert {section.title[:7] for section in breakdown_of(spot, seat).sections} == {"Board 1", "Board 2", "Board 3"}


@pytest.mark.parametrize(
    ("refused", "words"),
    [
        (lambda: Arrangements(HOLE[:11], FLOPS), "12 cards, not 11"),
        (lambda: Arrangements(HOLE[:11] + FLOPS[2][:1], FLOPS), f"{FLOPS[2][0]} is used twice"),
        (lambda: Arrangements(HOLE, (*FLOPS[:2], OTHER[:4])), "flop 3 needs 3 cards, not 4"),
        (lambda: Arrangements(HOLE, FLOPS, opponents=3), "opponents"),
        (lambda: read_spot("omaha3b", ["random"] * 4, **BOARDS), "at most 3"),
        (lambda: read_spot("omaha3b", [cards_text(HOLE), "random"], **BOARDS), "with a / between"),
        (lambda: read_spot("omaha3b", ["random"] * 2, "Ad7c2s"), "all 3 boards have a flop or none"),
        (lambda: read_spot("omaha", ["random"] * 2, **BOARDS), "no third board"),
        (lambda: equity(read_spot("omaha3b", ["random"] * 2, **BOARDS), exact=True), "too many"),
    ],
)
def test_bad_input_is_named(refused, words):
    with pytest.raises(InvalidInputError, match=words):
        refused()
