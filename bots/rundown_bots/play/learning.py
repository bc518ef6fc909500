"""Learning from a finished hand what each player is like. It is given only what an onlooker saw."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, Floats, Ints
from rundown_bots.odds.sampling import random_holes, thinned
from rundown_bots.odds.starting_hands import top_fraction
from rundown_bots.play.old_notes import tendencies_from_old_notes
from rundown_bots.play.tendencies import FORMAT, Tendencies
from rundown_bots.strategy.history import history_of
from rundown_bots.strategy.pools import Pool, normalised
from rundown_bots.strategy.trained import trained_table
from rundown_engine.cards import UNKNOWN
from rundown_engine.events import Shown
from rundown_engine.games import Game
from rundown_engine.view import SeenHand

_POOL = 256


def learn_from(hand: SeenHand, players: Mapping[int, Tendencies]) -> None:
    """`players` is by seat. Tendencies are departures from a trained table, and Three-Board Omaha has none."""
    if hand.setup.game.boards > 1:
        return
    moves = [move for move in history_of(hand.setup, hand.log).moves if UNKNOWN not in sum(move.point.boards, ())]
    shown = {event.seat: event.cards for event in hand.log if type(event) is Shown and UNKNOWN not in event.cards}
    holes, prior = _sample(hand.setup.game)
    holes = np.vstack([*(np.array([cards], dtype=np.uint8) for cards in shown.values()), holes])
    pool = Pool(trained_table(hand.setup.game, hand.setup.boards), holes, np.concatenate([np.zeros(len(shown)), prior]))
    for seat, player in players.items():
        own = [move for move in moves if move.point.seat == seat and sum(move.point.menu.possible) > 1]
        plays = [(pool.play(move.point), pool.described(move.point.boards).strengths) for move in own]
        ranges = [normalised(pool.prior * pool.without(sum(own[-1].point.boards, ())))] if own else []
        for move, (play, strengths) in zip(own, plays, strict=True):
            ranges.append(
                normalised(ranges[-1] * (player.likelihoods(move.point, play, strengths)[move.choice] + 1e-6))
            )
        if own and seat in shown:
            ranges[-1] = (np.arange(len(holes)) == list(shown).index(seat)).astype(np.float32)
        for move, (play, strengths), before in zip(own, plays, ranges, strict=False):
            player.learn(move.point, play, strengths, move.choice, before, ranges[-1])


def summaries(players: Sequence[Tendencies]) -> tuple[str, ...]:
    """By seat, to be stored with the hand. They rest on earlier hands alone."""
    return tuple([player.summary() for player in players])


def tendencies_in(notes: str | Tendencies) -> Tendencies:
    """From the notes or summaries of any release."""
    if isinstance(notes, Tendencies):
        return notes
    return Tendencies(notes) if not notes or notes.startswith(f"{FORMAT} ") else tendencies_from_old_notes(notes)


@cache
def _sample(game: Game) -> tuple[Ints, Floats]:
    rng = np.random.default_rng(0)
    holes = random_holes(game, np.arange(DECK_SIZE), 8 * _POOL, rng)
    holes = holes[np.argsort(top_fraction(game, holes))]
    picks, chances = thinned(np.geomspace(4, 0.7, len(holes)), _POOL, rng)
    return holes[picks], 1 / chances
