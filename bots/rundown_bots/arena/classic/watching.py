"""Noting what each player did in a finished hand. Only cards that were turned up are looked at."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from rundown_bots.arena.classic import habits, tuning
from rundown_bots.arena.classic.pool import ranked_holdings
from rundown_bots.arena.classic.reads import Read
from rundown_bots.arena.classic.story import Story, StoryMove, follow
from rundown_bots.arena.classic.strength import Grid
from rundown_bots.odds.arrays import Ints, mask_of, masks_of
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.events import Shown, Street, Verb
from rundown_engine.games import Game
from rundown_engine.hand import Hand
from rundown_engine.view import SeenHand


def watch(hand: SeenHand | Hand, reads: Sequence[Read]) -> None:
    """`reads` has one for each seat."""
    setup = hand.setup
    moves, _ = follow(Story.start(setup.game, setup.limit, setup.big_blind, setup.stacks, setup), hand.log)
    shown = {event.seat: event.cards for event in hand.log if isinstance(event, Shown)}
    for move in moves:
        story, read = move.story, reads[move.seat]
        stays, pushes = habits.habits(story, move.seat)
        read.note(stays, move.verb is not Verb.FOLD)
        if move.verb is not Verb.FOLD:
            read.note(pushes, move.is_push)
        if move.verb is Verb.BET:
            read.note_size(move.size)
    # The last to bet the river must show first when called, so these hands are a fair sample of such bets.
    last = next((move for move in reversed(moves) if move.is_push and move.story.street is Street.RIVER), None)
    if last and last.seat in shown and UNKNOWN not in shown[last.seat] + hand.board:
        _note_bluff(last, reads[last.seat], shown[last.seat], hand.board)


def _note_bluff(move: StoryMove, read: Read, hole: Cards, board: Cards) -> None:
    stays, pushes = habits.habits(move.story, move.seat)
    if not pushes.usual:
        return
    eagerness = read.frequency(stays) * read.frequency(pushes) / (stays.usual * pushes.usual)
    game = move.story.game
    holes = np.vstack([np.array(hole, dtype=np.uint8), _any_hands(game)])
    holes = holes[masks_of(holes) & np.uint64(mask_of(board)) == 0]
    standing = Grid(game, holes, np.array([board], dtype=np.uint8)).worth(rivals=1)[0]
    read.note(read.bluffing(move.story, move.seat, move.size, eagerness), bool(standing < tuning.BLUFF_STANDING))


@cache
def _any_hands(game: Game) -> Ints:
    every = ranked_holdings(game)[0]
    return every[:: len(every) // 250]
