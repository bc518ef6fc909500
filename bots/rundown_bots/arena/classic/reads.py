"""What has been seen of one player, and what it makes of the usual frequencies."""

from math import log
from typing import NamedTuple

from rundown_bots.arena.classic import habits, tuning
from rundown_bots.arena.classic.habits import UsualRate
from rundown_bots.arena.classic.story import Story
from rundown_bots.play.old_notes import HabitCounts, chance_of, log_odds
from rundown_engine.events import Street

_BET_SIZE = UsualRate(tuning.USUAL_BET_SIZE / tuning.LARGEST_SIZE, ("size",))


class Tendency(NamedTuple):
    """Shares of the range that a seat holds at that moment."""

    stay: float
    push: float
    bluffs: float
    """The share of the pushes that come from outside the best hands."""
    patience: float = tuning.PATIENCE["first"]
    """The share of the best hands that do not push, but lie in wait."""


class Read(HabitCounts):
    def note(self, habit: UsualRate, taken: float) -> None:
        for heading in habit.headings:
            chances, seen, usual = self.counts.get(heading, (0, 0, 0))
            kept = 1 - 1 / tuning.MEMORY  # Old hands fade, so a player who changes gear is followed.
            self.counts[heading] = (chances * kept + 1, seen * kept + taken, usual * kept + habit.usual)

    def note_size(self, size: float) -> None:
        self.note(_BET_SIZE, min(1, size / tuning.LARGEST_SIZE))

    def frequency(self, habit: UsualRate) -> float:
        shift = self.shift(habit.headings)
        return chance_of(log_odds(habit.usual) + shift) if shift else habit.usual

    def tendency(self, story: Story, seat: int, size: float | None = None) -> Tendency:
        """With `size`, `push` is the share of the range that a bet of just that size stands for."""
        stays, pushes = habits.habits(story, seat)
        stay = self.frequency(stays)
        push = stay * self.frequency(pushes)
        if not push:
            return Tendency(stay, 0, 0)
        if size is not None and size > tuning.HUGE_SIZE:
            push = chance_of(log_odds(push) - log(size / tuning.HUGE_SIZE))
        if story.street is Street.PREFLOP:
            return Tendency(stay, push, tuning.PREFLOP_BLUFFS, tuning.PATIENCE["pre-flop"])
        bluffing = self.bluffing(story, seat, size or self.bet_size, push / (stays.usual * pushes.usual))
        if size is not None and not story.raises:
            push = chance_of(log_odds(push) + tuning.SIZE_TELL * (self.bet_size - min(size, tuning.LARGEST_SIZE)))
        return Tendency(stay, push, self.frequency(bluffing), habits.patience(story, seat))

    @property
    def bet_size(self) -> float:
        return self.frequency(_BET_SIZE) * tuning.LARGEST_SIZE

    @staticmethod
    def bluffing(story: Story, seat: int, size: float, eagerness: float) -> UsualRate:
        size = min(size, story.size_of(seat, story.raise_to(seat, size)))
        return bluffing_of(story.street, size, story.raises, eagerness)


def bluffing_of(street: Street, size: float, raises: int, eagerness: float) -> UsualRate:
    """Good hands come no more often to one who bets more often, so `eagerness` tells much about the bluffs."""
    usual = habits.bluffs_in(street, size, raises)
    if eagerness < 1:
        usual *= eagerness**tuning.TIMID_BLUFFING
    else:
        usual += (1 - usual) * tuning.EAGER_BLUFFING * (1 - 1 / eagerness)
    return UsualRate(usual, habits.bluff_headings(size))


STRANGER = Read()
"""A player of whom nothing is known. It is shared, so never call `note` on it."""
