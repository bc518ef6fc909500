"""Random hands played in step with PokerKit, and our files loaded by it.

Where PokerKit follows other rules (see docs/architecture.md), a hand leaves the disputed choice alone.
"""

import random
from collections import Counter

import pokerkit
import pytest

from rundown_engine.actions import Call, DealBoard, DealHole, Fold, Raise, Show
from rundown_engine.cards import cards_text
from rundown_engine.dealer import dealers_action, shuffled
from rundown_engine.events import Acted
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand import Hand
from rundown_engine.hand_setup import standard_setup
from rundown_engine.history.formats.phh import write_hand
from rundown_engine.history.record import HandRecord

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

STRUCTURES = {
    Limit.POT: pokerkit.BettingStructure.POT_LIMIT,
    Limit.NO: pokerkit.BettingStructure.NO_LIMIT,
    Limit.FIXED: pokerkit.BettingStructure.FIXED_LIMIT,
}
MANUAL = {pokerkit.Automation.HOLE_DEALING, pokerkit.Automation.BOARD_DEALING, pokerkit.Automation.CARD_BURNING}
# Divisible by 4 and by every number of winners, so that no odd chip arises.
CHIP = 10_080


def peer_state(setup):
    game = setup.game
    if game.name == "holdem":
        hand_types = (pokerkit.StandardHighHand,)
    else:
        hand_types = (pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand)[: len(game.halves)]
    fixed = setup.limit is Limit.FIXED
    late = setup.big_bet if fixed else setup.min_bet
    plan = [(game.hole_size, 0, setup.min_bet, 3), (0, 3, setup.min_bet, 4), (0, 1, late, 4), (0, 1, late, 4)]
    streets = tuple(
        pokerkit.Street(False, (False,) * holes, board, False, pokerkit.Opening.POSITION, bet, cap if fixed else None)
        for holes, board, bet, cap in plan
    )
    automations = tuple(set(pokerkit.Automation) - MANUAL)
    blinds = (setup.small_blind, setup.big_blind)
    return pokerkit.State(
        automations, pokerkit.Deck.STANDARD, hand_types, streets, STRUCTURES[setup.limit],
        True, setup.antes, blinds, 0, setup.stacks, len(setup.stacks),
    )  # fmt: skip


def play_both(setup, rng, seen):
    deck, hand, peer = shuffled(rng), Hand.start(setup), peer_state(setup)
    while not hand.finished:
        action = dealers_action(hand, deck) or (decide(hand, peer, rng) if hand.turn else Show(hand.to_show[0]))
        match action:
            case DealHole(seat, cards):
                peer.deal_hole(cards_text(cards), seat)
            case DealBoard(cards):
                if peer.actor_index is not None:  # It may give the last player with chips a needless check.
                    peer.check_or_call()
                peer.deal_board(cards_text(cards))
            case Fold():
                peer.fold()
            case Call():
                peer.check_or_call()
            case Raise(_, to):
                peer.complete_bet_or_raise_to(to)
        hand = hand.apply(action)
    if peer.actor_index is not None:
        peer.check_or_call()
    side_pots = len(hand.middle.pots) > 1
    if not (side_pots and len(setup.game.halves) > 1):
        assert hand.stacks == tuple(peer.stacks)
        seen.update(compared=1, showdowns=bool(hand.middle.shown))
    return hand


def decide(hand, peer, rng):
    turn = hand.turn
    assert (turn.seat, turn.call) == (peer.actor_index, peer.checking_or_calling_amount)
    theirs = peer.min_completion_betting_or_raising_to_amount, peer.max_completion_betting_or_raising_to_amount
    agreed = (turn.min_to, turn.max_to) == theirs
    # Its rules on reopening differ after an all-in.
    assert agreed or any(isinstance(event, Acted) and event.all_in for event in hand.log)
    roll = rng.random()
    if roll < 0.2 and turn.call:
        return Fold(turn.seat)
    if roll > 0.75 and turn.can_raise and agreed:
        return Raise(turn.seat, rng.choice([turn.min_to, turn.max_to]))
    return Call(turn.seat)


def random_setup(game, limit, rng):
    stacks = tuple(CHIP * rng.randint(12, 400) for _ in range(rng.randint(2, game.max_players)))
    return standard_setup(game, limit, stacks, 5 * CHIP, 10 * CHIP, ante=CHIP * rng.choice([0, 1]))


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("game", [name for name in GAMES if name != "sohe"])
def test_random_hands_offer_and_pay_the_same(game, limit):
    rng, seen = random.Random(f"{game} {limit}"), Counter()
    for _ in range(40):
        play_both(random_setup(GAMES[game], limit, rng), rng, seen)
    assert seen["compared"] >= 10
    assert seen["showdowns"] >= 3


@pytest.mark.parametrize("game, limit", [("omaha", "pot"), ("holdem", "no"), ("holdem", "fixed")])
def test_plain_hands_that_we_write_load_in_pokerkit(game, limit):
    rng = random.Random(3)
    for _ in range(15):
        hand = play_both(random_setup(GAMES[game], Limit(limit), rng), rng, Counter())
        count = len(hand.stacks)
        text = write_hand(HandRecord("1", hand, ("x",) * count, tuple(range(count)), count))
        *_, end = pokerkit.HandHistory.loads(text)
        assert tuple(end.stacks) == hand.stacks
