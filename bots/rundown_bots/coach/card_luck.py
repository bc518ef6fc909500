"""The cards' part of a result: what each deal changed in the hand's value.

A deal's luck is the value of the cards that came, less the average value of those that could have come. That averages
zero whoever plays how, and however rough the value is (White and Bowling, 2009). A better value only makes it explain
more of the result.

What is counted must be settled before the cards come. A site shows an opponent's cards only when the hand goes a
certain way, so there they are left out until nobody can fold any more.
"""

from functools import cache

import numpy as np

from rundown_bots.odds.all_in import expected_nets
from rundown_bots.odds.arrays import DECK_SIZE, Floats, Ints, masks_of
from rundown_bots.odds.ranking.grid import percentiles, strength_grid
from rundown_bots.odds.sampling import random_holes
from rundown_bots.odds.starting_hands import top_fraction
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.events import Acted, BoardDealt, Street, boards_in
from rundown_engine.games import FLOP_SIZE, FULL_BOARD, GAMES, ONE_BOARD_GAMES, Game, Limit
from rundown_engine.hand import Hand

_OTHER_FLOPS, _RUN_OUTS, _STARTING_BOARDS, _YARDSTICK_HANDS = 24, 60, 400, 40
# The value's constants were fitted to the bots' results at six seats of pot-limit Omaha, by least squares.
_STARTING_WORTH, _STARTING_CLASH = 2.0, 32.0
"""In big blinds: what the best starting hand wins over the worst, and what two of the best bet each other."""
_SMALL_BETS = 0.35
"""In pots: what the best cards go on to collect even from hands that do not look strong."""
_CLASH = {Street.FLOP: 3.8, Street.TURN: 3.5, Street.RIVER: 1.1}
"""In pots: what two hands that both look like the nuts put in from this street on."""
_FIXED_LIMIT_BETS = {Street.PREFLOP: 12, Street.FLOP: 9, Street.TURN: 7, Street.RIVER: 4}
"""The most that they put in, in big blinds, where the bets are fixed."""


def shows_every_hand(hand: Hand) -> bool:
    return all(hole and UNKNOWN not in hole for hole in hand.holes)


def card_luck(hand: Hand, seat: int, *, knows_every_hand: bool, seed: int = 0) -> float:
    """In chips. `knows_every_hand` is for a source that gives all cards, whatever happens in the hand."""
    if not hand.can_show(seat):
        return 0
    rng, game = np.random.default_rng(seed), hand.setup.game
    # Three-Board Omaha's cards are arranged after the flop, so until then they have no value to compare.
    is_ranked = game.name in ONE_BOARD_GAMES
    luck = _starting_luck(hand, seat, knows_every_hand, rng) if is_ranked else 0
    last_bet = max((place for place, event in enumerate(hand.log) if type(event) is Acted), default=0)
    state = BettingState.start(hand.setup)
    for place, event in enumerate(hand.log[:last_bet] if is_ranked else hand.log):
        if not state.round.live[seat]:
            return luck
        if type(event) is BoardDealt and (is_ranked or event.street > Street.FLOP):
            if UNKNOWN in event.cards:
                return luck
            luck += _board_luck(hand, seat, place, state, knows_every_hand, rng)
        state = state.after_event(event)
    if is_ranked and (fair := expected_nets(hand, quickly=True)):
        luck += hand.nets[seat] - fair[seat]
    return luck


def _starting_luck(hand: Hand, seat: int, knows_every_hand: bool, rng: np.random.Generator) -> float:
    """Every seat is as likely to get any of these hands, so what one hand gains on another averages zero."""
    setup, game = hand.setup, hand.setup.game
    if not knows_every_hand:
        own = 1 - float(top_fraction(game, np.array([hand.holes[seat]], dtype=np.uint8))[0])
        return setup.big_blind * _STARTING_WORTH * (own**4 - _usual_starting_worth(game))
    holes = np.array(hand.holes, dtype=np.uint8)
    strengths = 1 - top_fraction(game, holes)
    others = np.arange(len(holes)) != seat
    worth = _STARTING_WORTH * (strengths[seat] ** 4 - np.mean(strengths[others] ** 4))
    deck = np.setdiff1d(np.arange(DECK_SIZE), holes)
    boards = rng.permuted(np.tile(deck, (_STARTING_BOARDS, 1)), axis=1)[:, :FULL_BOARD]
    edges = _edges(game, strength_grid(game, holes, boards), seat).mean(axis=0)
    clash = _STARTING_CLASH * setup.big_blind * np.minimum(strengths, strengths[seat]) ** 12
    matched = np.minimum(clash, _most_matched(hand, np.array(setup.stacks), seat, Street.PREFLOP))
    return float(setup.big_blind * worth + (matched * edges)[others].sum())


@cache
def _usual_starting_worth(game: Game) -> float:
    holes = random_holes(game, np.arange(DECK_SIZE), 40_000, np.random.default_rng(0))
    return float(np.mean((1 - top_fraction(game, holes)) ** 4))


def _board_luck(
    hand: Hand, seat: int, place: int, state: BettingState, knows_every_hand: bool, rng: np.random.Generator
) -> float:
    event, setup = hand.log[place], hand.setup
    assert isinstance(event, BoardDealt)
    boards = boards_in(hand.log[:place], setup.boards)
    known = hand.holes if knows_every_hand else (hand.holes[seat],)
    deck = np.setdiff1d(np.arange(DECK_SIZE), [card for cards in (*known, *boards) for card in cards])
    rivals = [other for other, is_live in enumerate(state.round.live) if is_live and other != seat]
    players = [seat, *rivals] if knows_every_hand else [seat]
    game, holes = setup.game, [hand.playing_cards(each) for each in players]
    if game.boards > 1:
        game, holes = GAMES["omaha"], [game.halves_on(event.run)[0].cards_of(hole) for hole in holes]
    yardstick = random_holes(game, np.setdiff1d(np.arange(DECK_SIZE), boards[event.run]), _YARDSTICK_HANDS, rng)
    deals, full_boards = _possible_boards(boards[event.run], event.cards, deck, rng)
    hands = np.vstack([np.array(holes, dtype=np.uint8), yardstick])
    most = _most_matched(hand, np.array(state.round.stacks), seat, event.street)[rivals]
    pot = state.winnable(seat)
    values = _values(game, hands, len(players), full_boards, deals, pot, _CLASH[event.street] * pot, most)
    return float(values[0] - values[1:].mean()) / len(boards)


def _possible_boards(before: Cards, came: Cards, deck: Ints, rng: np.random.Generator) -> tuple[int, Ints]:
    """The number of deals, and as many full boards for each. The first is the one that came."""
    if len(came) == FLOP_SIZE:
        others = rng.permuted(np.tile(deck, (_OTHER_FLOPS, 1)), axis=1)[:, :FLOP_SIZE]
    else:
        others = deck[:, None]
    boards = []
    for dealt in [np.array(came), *others]:
        left, start = deck[~np.isin(deck, dealt)], np.array([*before, *dealt])
        if len(start) == FLOP_SIZE:
            turns = rng.integers(len(left), size=_RUN_OUTS)
            rivers = (turns + rng.integers(1, len(left), size=_RUN_OUTS)) % len(left)
            rest = np.stack([left[turns], left[rivers]], axis=1)
        else:
            rest = left[:, None] if len(start) < FULL_BOARD else np.empty((1, 0), dtype=left.dtype)
        boards.append(np.hstack([np.tile(start, (len(rest), 1)), rest]))
    return len(boards), np.vstack(boards).astype(np.uint8)


def _values(
    game: Game, hands: Ints, players: int, boards: Ints, deals: int, pot: int, clash: float, most: Floats
) -> Floats:
    """For each deal, what the first hand stands to win. The rows after the `players` are the yardstick's hands.

    With one player alone, the yardstick also stands in for the opponents, of whom `most` has an item each.
    """

    def by_deal(figures: Floats) -> Floats:
        means: Floats = figures.reshape(deals, -1, *figures.shape[1:]).mean(axis=1)
        return means

    small_bets = min(_SMALL_BETS * pot, float(most.max()))
    most = np.maximum(0, most - small_bets / 2)
    grid = strength_grid(game, hands, boards)
    possible = masks_of(boards)[:, None] & masks_of(hands) == 0
    beaten = np.mean([percentiles(half, possible) * (half > 0) for half in grid], axis=0)
    looks = by_deal(beaten**3)
    edges = by_deal(_edges(game, grid, 0) * possible)
    both_look = clash * np.minimum(looks, looks[:, :1]) ** 2
    if players == 1:
        share = by_deal(beaten[:, 0] ** len(most))
        later = sum((np.minimum(both_look, each) * edges)[:, 1:].mean(axis=1) for each in most)
    else:
        share = by_deal(_share_of_first(game, grid[:, :, :players]))
        later = (np.minimum(both_look[:, 1:players], most) * edges[:, 1:players]).sum(axis=1)
    values: Floats = (pot + small_bets) * share + later
    return values


def _most_matched(hand: Hand, stacks: Ints, seat: int, street: Street) -> Floats:
    most: Floats = np.minimum(stacks, stacks[seat]).astype(np.float32)
    if hand.setup.limit is Limit.FIXED:
        most = np.minimum(most, _FIXED_LIMIT_BETS[street] * hand.setup.big_blind)
    return most


def _edges(game: Game, grid: Ints, own: int) -> Floats:
    """By board and hand: from 1 where the hand at `own` takes all against it, to -1 where it gets nothing."""
    signs = np.sign(grid[:, :, own, None].astype(np.float32) - grid)
    if game.halves[-1].low:
        signs[-1] = np.where((grid[-1] == 0) & (grid[-1, :, own, None] == 0), signs[0], signs[-1])
    edges: Floats = signs.mean(axis=0)
    return edges


def _share_of_first(game: Game, grid: Ints) -> Floats:
    winners = grid == grid.max(axis=2, keepdims=True)
    shares = winners[:, :, 0] / winners.sum(axis=2)
    if game.halves[-1].low:
        shares[-1] = np.where(grid[-1].any(axis=1), shares[-1], shares[0])
    share: Floats = shares.mean(axis=0)
    return share
