"""The coach's advice on a decision from one solve, which serves every hand that is dealt from it."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

import numpy as np

from rundown_bots.coach.advice import advise
from rundown_bots.coach.balanced import BalancedPlay, Errors, Replies
from rundown_bots.coach.solved_ranges import rivals_after, staying_after
from rundown_bots.coach.verdicts import Advice, Source
from rundown_bots.play.options import BotOption
from rundown_bots.practice.trainer.suits import renamed, undoing
from rundown_bots.solver.street_play import StreetPlay
from rundown_bots.solver.tree import Line
from rundown_engine.cards import Cards
from rundown_engine.events import Street
from rundown_engine.hand import Hand
from rundown_engine.view import view_of

_SAMPLING_ERRORS = Errors(0.05, 0.075), Errors(0.075, 0.09)
"""Of the pot once called, where the ranges are samples: with cards to come, and on the river.

They come from solving the same spots again on larger samples.
"""


class SolvedTurn(NamedTuple):
    """One decision of a solved street."""

    play: StreetPlay
    line: Line
    seats: Sequence[int]
    """By player, at the table."""
    exploitability: float = 0

    @property
    def errors(self) -> Errors:
        spot, state = self.play.spot, self.play.state_after(self.line)
        assert state.turn
        pot = (state.round.pot + state.turn.call) * any(each.is_sample for each in spot.ranges)
        unsolved = self.exploitability * spot.start.round.pot
        return Errors(*(hypot(unsolved, share * pot) for share in _SAMPLING_ERRORS[state.street is Street.RIVER]))

    def advice(self, hand: Hand, options: list[BotOption], renaming: Cards) -> Advice:
        """For the seat to act, whose cards have these options. `renaming` gives the hand's suits for the solve's."""
        assert hand.turn
        hole, names = hand.holes[hand.turn.seat], np.array(renaming, dtype=np.uint8)
        found = rivals_after(self.play, self.line, renamed(hole, undoing(renaming)))
        rivals = {player: each._replace(holes=names[each.holes]) for player, each in found.items()}
        bets, error = [each.answer for each in options if isinstance(each.answer, int)], self.errors
        solved = BalancedPlay(
            Source.SOLVE,
            options,
            {each.answer: error._replace(of_value=0) if each.answer == "fold" else error for each in options},
            {self.seats[player]: hands for player, hands in rivals.items()},
            {to: Replies.of(list(staying_after(self.play, (*self.line, to), rivals).values())) for to in bets},
        )
        return advise(view_of(hand, hand.turn.seat), prizes=self.play.spot.prizes, solved=solved)
