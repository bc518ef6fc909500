import random
from statistics import fmean, stdev

import pytest

from rundown_bots.coach.card_luck import card_luck
from rundown_engine.actions import Split
from rundown_engine.cards import DECK, UNKNOWN
from rundown_engine.dealer import dealt_on, shuffled
from rundown_engine.games import GAMES
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import standard_setup
from rundown_engine.notation import deal
from rundown_engine.ranking import Category, category_of
from rundown_engine.view import action_for, view_of


def answer(view):
    """Players who bet and stay by their cards, so that how a hand goes depends on every deal."""
    made = GAMES[view.game].halves[0].best(view.hole, view.board)
    strength = category_of(made.strength) if made else Category.PAIR + (max(view.hole) >= DECK[48])
    if strength >= Category.TWO_PAIR and view.max_to and not view.bets[view.seat]:
        return view.max_to
    return "fold" if view.to_call and strength < Category.PAIR else "call"


def played(game, seed):
    deck = shuffled(random.Random(seed))
    hand = dealt_on(Hand.start(standard_setup(GAMES[game], GAMES[game].default_limit, [600] * 3, 5, 10)), deck)
    while not hand.finished:
        if hand.phase is Phase.ARRANGING:
            seat = hand.to_arrange[0]
            hand = hand.apply(Split(seat, hand.holes[seat][: GAMES[game].cards_chosen]))
        elif hand.turn:
            view = view_of(hand, hand.turn.seat)
            hand = hand.apply(action_for(view.seat, answer(view)))
        else:
            hand = hand.play("show")
        hand = dealt_on(hand, deck)
    return hand


def as_a_site_tells_it(hand, seat):
    """Only those who reach the showdown have their cards given."""
    shown = [
        hole if live and sum(hand.round.live) > 1 else (UNKNOWN,) * len(hole)
        for hole, live in zip(hand.holes, hand.round.live, strict=True)
    ]
    shown[seat] = hand.holes[seat]
    return hand._replace(middle=hand.middle._replace(holes=tuple(shown)))


@pytest.mark.parametrize(
    "game, knows_every_hand, count",
    [
        ("omaha", True, 200),
        ("omaha", False, 200),
        ("omaha8", True, 100),
        ("holdem", False, 100),
        ("sohe", True, 100),
        ("omaha3b", True, 60),
    ],
)
def test_the_cards_part_averages_zero_and_explains_some_of_the_result(game, knows_every_hand, count):
    hands = [played(game, seed) for seed in range(count)]
    told = hands if knows_every_hand else [as_a_site_tells_it(hand, 0) for hand in hands]
    lucks = [card_luck(hand, 0, knows_every_hand=knows_every_hand, seed=seed) for seed, hand in enumerate(told)]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / count**0.5
    nets = [hand.nets[0] for hand in hands]
    assert stdev(net - luck for net, luck in zip(nets, lucks, strict=True)) < stdev(nets)


@pytest.mark.parametrize("knows_every_hand", [True, False])
def test_over_all_rivers_the_rivers_luck_is_exactly_zero(knows_every_hand):
    turn = deal("omaha", [1000] * 2, holes="AsKs8d3c QhQd7c6c").play("pot call Qs9s4d pot call 5h pot call")
    seen = {*turn.board, *turn.holes[0], *(turn.holes[1] if knows_every_hand else ())}
    if not knows_every_hand:
        turn = deal("omaha", [1000] * 2, holes="AsKs8d3c").play("pot call Qs9s4d pot call 5h pot call")
    before = card_luck(turn, 0, knows_every_hand=knows_every_hand)
    after = [
        card_luck(turn.play(f"{card} check"), 0, knows_every_hand=knows_every_hand) for card in DECK if card not in seen
    ]
    assert fmean(after) == pytest.approx(before, abs=0.01)
    assert max(after) - before > 100


def test_kings_into_aces_is_bad_luck_only_where_the_aces_are_known():
    hand = deal("holdem", [1000] * 2, holes="KsKh AsAh").play("30 fold")
    assert card_luck(hand, 0, knows_every_hand=True) < -100
    assert card_luck(hand, 0, knows_every_hand=False) > 0


def test_what_comes_after_a_fold_is_nobodys_luck():
    start = deal("omaha", [1000] * 3, holes="AsKs8d3c QhQd7c6c 9h9d2c2d").play("call fold check")
    first, second = (start.play(f"{flop} check check") for flop in ("QsJsTs", "2h7d7h"))
    assert card_luck(first, 0, knows_every_hand=True) == card_luck(second, 0, knows_every_hand=True)
