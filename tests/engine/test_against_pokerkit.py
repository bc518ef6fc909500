"""Random hands played in step with PokerKit, and our files loaded by it.

Where PokerKit follows other rules (see docs/architecture.md), a hand leaves the disputed choice alone.
"""

import random
from collections import Counter
from datetime import datetime

import pokerkit
import pytest

from rundown_engine.actions import Call, DealBoard, DealHole, Fold, Raise, RunTwice, Show
from rundown_engine.cards import cards_text
from rundown_engine.dealer import dealers_action, shuffled
from rundown_engine.events import Acted, Street
from rundown_engine.games import GAMES, ONE_BOARD_GAMES, Limit
from rundown_engine.hand import Hand
from rundown_engine.hand_setup import Straddler, standard_setup
from rundown_engine.history.formats.phh import write_hand
from rundown_engine.history.record import HandRecord

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

STRUCTURES = {
    Limit.POT: pokerkit.BettingStructure.POT_LIMIT,
    Limit.NO: pokerkit.BettingStructure.NO_LIMIT,
    Limit.FIXED: pokerkit.BettingStructure.FIXED_LIMIT,
}
MANUAL = {
    pokerkit.Automation.HOLE_DEALING,
    pokerkit.Automation.BOARD_DEALING,
    pokerkit.Automation.CARD_BURNING,
    pokerkit.Automation.RUNOUT_COUNT_SELECTION,
}
# Divisible by two boards, two halves and every number of winners, so that no odd chip arises.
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
    blinds = [setup.blinds[seat] for seat in setup.blind_order]
    return pokerkit.State(
        automations, pokerkit.Deck.STANDARD, hand_types, streets, STRUCTURES[setup.limit],
        True, setup.antes, blinds, 0, setup.stacks, len(setup.stacks),
        mode=pokerkit.Mode.CASH_GAME, starting_board_count=setup.boards,
    )  # fmt: skip


def catch_up(peer, runs):
    """It gives needless checks, to the last player with chips and before a bomb pot's flop, and it burns cards."""
    while peer.actor_index is not None:
        assert not peer.checking_or_calling_amount
        peer.check_or_call()
    while peer.can_select_runout_count():
        peer.select_runout_count(runs)
    if peer.can_burn_card():
        peer.burn_card("??")


def play_both(setup, rng, seen, run_twice=False):
    deck, hand, peer = shuffled(rng), Hand.start(setup), peer_state(setup)
    while not hand.finished:
        action = RunTwice() if run_twice and hand.can_run_twice else dealers_action(hand, deck)
        action = action or (decide(hand, peer, rng) if hand.turn else Show(hand.to_show[0]))
        match action:
            case DealHole(seat, cards):
                peer.deal_hole(cards_text(cards), seat)
            case DealBoard(cards):
                catch_up(peer, runs=len(hand.boards) // setup.boards)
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
        seen.update(
            split_boards=len({(award.run, award.seat) for award in hand.awards if award.made}) > 1 < len(hand.boards)
        )
    return hand


def decide(hand, peer, rng):
    turn = hand.turn
    assert (turn.seat, turn.call) == (peer.actor_index, peer.checking_or_calling_amount)
    theirs = peer.min_completion_betting_or_raising_to_amount, peer.max_completion_betting_or_raising_to_amount
    agreed = (turn.min_to, turn.max_to) == theirs
    if hand.setup.straddle and hand.street is Street.PREFLOP and turn.can_raise and theirs[1]:
        agreed = turn.max_to == theirs[1] and turn.min_to <= theirs[0]  # It wants a raise of a whole straddle.
        turn = turn._replace(min_to=theirs[0])
    # Its rules on reopening differ after an all-in.
    assert agreed or any(isinstance(event, Acted) and event.all_in for event in hand.log)
    roll = rng.random()
    if roll < 0.2 and turn.call:
        return Fold(turn.seat)
    if roll > 0.75 and turn.can_raise and agreed:
        return Raise(turn.seat, rng.choice([turn.min_to, turn.max_to]))
    return Call(turn.seat)


def random_setup(game, limit, rng, players=None, **options):
    stacks = tuple(CHIP * rng.randint(22, 400) for _ in range(players or rng.randint(2, game.max_players)))
    return standard_setup(game, limit, stacks, 5 * CHIP, 10 * CHIP, ante=CHIP * rng.choice([0, 1]), **options)


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("game", [name for name in ONE_BOARD_GAMES if name != "sohe"])
def test_random_hands_offer_and_pay_the_same(game, limit):
    rng, seen = random.Random(f"{game} {limit}"), Counter()
    for _ in range(25):
        play_both(random_setup(GAMES[game], limit, rng), rng, seen)
    assert seen["compared"] >= 6
    assert seen["showdowns"] >= 2


@pytest.mark.parametrize(
    "options",
    [
        pytest.param({"straddle": Straddler.UNDER_THE_GUN}, id="h1 straddle"),
        pytest.param({"straddle": Straddler.BUTTON}, id="h1 button straddle"),
        pytest.param({"bomb_ante": 20 * CHIP}, id="h2 bomb pot"),
        pytest.param({"bomb_ante": 20 * CHIP, "boards": 2}, id="h3 double-board bomb pot"),
        pytest.param({"boards": 2}, id="h3 double board"),
        pytest.param({}, id="h4 run twice"),
    ],
)
def test_house_options_offer_and_pay_the_same(options):
    rng, seen = random.Random(str(options)), Counter()
    for game in (game for game in ONE_BOARD_GAMES.values() if not game.is_arranged):
        for limit in [Limit.POT, Limit.NO] * 3:
            play_both(random_setup(game, limit, rng, rng.randint(3, 4), **options), rng, seen, run_twice=not options)
    assert seen["showdowns"] >= 10
    assert seen["split_boards"] >= 5 or (options and "boards" not in options)


@pytest.mark.parametrize("game, limit", [("omaha", "pot"), ("holdem", "no"), ("holdem", "fixed")])
def test_plain_hands_that_we_write_load_in_pokerkit(game, limit):
    rng = random.Random(3)
    for _ in range(15):
        hand = play_both(random_setup(GAMES[game], Limit(limit), rng), rng, Counter())
        count = len(hand.stacks)
        played_at = datetime.fromisoformat("2026-03-01T00:30:15+02:00")
        record = HandRecord("1", hand, ("x",) * count, tuple(range(count)), count, played_at=played_at)
        history = pokerkit.HandHistory.loads(write_hand(record))
        *_, end = history
        assert tuple(end.stacks) == hand.stacks
        date = (history.year, history.month, history.day, str(history.time), history.time_zone)
        assert date == (2026, 2, 28, "22:30:15", "UTC")
